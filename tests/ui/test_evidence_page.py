"""The analyst's choices on the Evidence page and Home hold, and the counts there are of what is used."""

import pytest

from builders import filler
from case_files import named
from stylotree.case import shelf
from stylotree.evidence.sources import Delivery
from stylotree.ui import memory
from stylotree.workflow.evidence import add_delivery, set_in_use
from views import shown, visit


def one(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


@pytest.fixture
def name():
    return shelf.create_case("Hedge")


def test_one_more_file_undoes_no_merge(name):
    files = [(f"{author}_{n}.txt", filler(n).encode(), "text/plain") for n, author in enumerate(["Jay", "John", "Kim"])]
    app, label = visit("Evidence", name), "Files, zips, chats, mailboxes or tables"
    one(app.file_uploader, label).set_value(files[:2]).run()
    one(app.text_input, "Name").set_value("John").run()
    one(app.file_uploader, label).set_value(files).run()
    one(app.button, "Add to the case").click().run()
    with shelf.open_case(name) as case:
        assert [document.author for document in case.all_documents()] == ["John", "John", "Kim"]


def test_the_question_outlives_a_restart():
    app, asks = visit("Home", ""), "How many people wrote these texts?"
    app.radio[0].set_value(asks).run()
    one(app.button, "Create case").click().run()
    memory.forget(name := shelf.shelf()[0].name)
    assert one(visit("Evidence", name).selectbox, "Your question").value == asks


def test_what_is_set_aside_is_counted_apart(name):
    files = {"Ann/1.txt": filler(1), "Ann/2.txt": filler(2), "Ben/1.txt": filler(3)}
    with shelf.open_case(name) as case:
        add_delivery(case, Delivery.of_uploads((file, text.encode()) for file, text in files.items()), "known")
        set_in_use(case, [named(case, "Ann/2.txt"), named(case, "Ben/1.txt")], False)
    assert shelf.shelf()[0].description.endswith(" · 1 text · 1 candidate · 2 more not counted")
    app = visit("Evidence", name)
    app.session_state["tabs Add texts"] = "People"
    table = next(frame.value for frame in app.run().dataframe if "Texts" in frame.value)
    assert table[["Name", "Texts", "Words", "Not counted"]].values.tolist() == [["Ann", 1, 60, 1], ["Ben", 0, 0, 1]]


@pytest.mark.parametrize("page", ["Home", "Evidence"])
def test_an_empty_name_is_refused_in_words(name, page):
    app = visit(page, name)
    one(app.text_input, "New name").set_value(" ")
    one(app.button, "Save the name").click().run()
    assert (list(app.exception), shelf.shelf()[0].title) == ([], "Hedge")
    assert "A case needs a name." in shown(app)
