"""The kinds of writing and the encoder: what is suggested, corrected, advised and refused."""

import html

import pytest

import stylotree
from samples import LETTER, MARJORIE
from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.case.answers import answers_of, evidence_of
from stylotree.case.settings import settings_of
from stylotree.case.shelf import open_case
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.likelihood.method import StatedKinds
from stylotree.likelihood.weights import load_engine
from stylotree.workflow.example import EXAMPLE_FOLDER, open_example
from views import pdf_text, shown, visit

KNOWN, QUESTIONED, *_ = load_engine(shipped_engine()).populations("en").items()
"""Each a name and a title."""
CLASS = EXAMPLE_FOLDER / "class/known", EXAMPLE_FOLDER / "class/claimed"
ASKED = {
    "Attribution": (stylotree.attribute, EXAMPLE_FOLDER / "known", LETTER),
    "Verification": (stylotree.verify, MARJORIE, LETTER),
    "Submissions": (stylotree.screen, *CLASS),
}


def one(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


@pytest.fixture
def judged_to_differ(monkeypatch):
    monkeypatch.setattr("stylotree.likelihood.calibration.PRIOR_OF_DIFFERENT_KINDS", 1 - 1e-15)


@pytest.mark.parametrize("page", ASKED)
def test_the_kinds_are_suggested_said_once_and_can_be_corrected(page, shelf, judged_to_differ):
    shelf.mkdir()
    question, *sides = ASKED[page]
    kinds = question(*sides, parser="none", case=shelf / "example.stylotree").results[0].kinds
    app = visit(page)
    assert html.unescape(shown(app)).count(kinds.summary) == 1
    assert "to get the full ratio" in shown(app)
    assert one(app.selectbox, "The known writing").value == f"Suggested: like {kinds.known}"
    assert one(app.selectbox, "The two sides").value == "Suggested: they differ in kind"
    choices = {
        "The known writing": f"Like {KNOWN[1]}",
        "The questioned writing": f"Like {QUESTIONED[1]}",
        "The two sides": "They are of one kind",
        "Use the encoder": "Never",
    }
    for label, choice in choices.items():
        one(app.selectbox, label).select(choice)
    assert "Drop one of the two" in shown(one(app.run().button, "Use these choices").click().run())
    one(app.selectbox, "The two sides").select("They differ in kind").run()
    assert "This result is out of date" in shown(one(app.button, "Use these choices").click().run())
    with Case.open(shelf / "example.stylotree") as case:
        assert (settings_of(case).kinds, settings_of(case).encoder) == (
            StatedKinds(KNOWN[0], QUESTIONED[0], True),
            False,
        )


@pytest.mark.parametrize("page", ASKED)
def test_a_command_advises_confirming_only_what_was_not_stated(page, judged_to_differ, capsys):
    question, *sides = ASKED[page]
    for options, times in (([], 1), (["--different-kinds"], 0)):
        assert main([question.__name__, *map(str, sides), "--parser", "none", *options]) == 0
        assert " ".join(capsys.readouterr().out.split()).replace("- ", "-").count("with --different-kinds") == times


def test_a_class_report_and_each_sheet_state_the_kinds(tmp_path):
    kinds = {"population": KNOWN[0], "questioned_population": QUESTIONED[0]}
    stylotree.screen(*CLASS, parser="none", report=tmp_path / "r.pdf", sheets=tmp_path / "sheets", **kinds)
    for path in (tmp_path / "r.pdf", min((tmp_path / "sheets").glob("*.pdf"))):
        first = pdf_text(path, pages=1)
        assert f"the student, who is known from writing most like {KNOWN[1]}" in first
        assert f"another writer of that kind of text (most like {QUESTIONED[1]})" in first
        assert first.count("On the analyst's word") == 1


@pytest.mark.parametrize(
    ("options", "cause"), [({"preset": "topic-masked"}, "topic-masked"), ({"language": "de"}, "are in German")]
)
def test_the_encoder_is_refused_where_it_cannot_serve_before_the_case_is_touched(options, cause, tmp_path):
    with pytest.raises(StylotreeError, match=f"The encoder cannot be used.*{cause}"):
        stylotree.attribute(*ASKED["Attribution"][1:], parser="none", encoder=True, case=tmp_path / "c", **options)
    assert not (tmp_path / "c").exists()


def test_a_failed_download_offers_to_do_without(monkeypatch):
    def fail(*_):
        raise StylotreeError("The model could not be downloaded.")

    monkeypatch.setattr("stylotree.case.cache.pretrained_folder", fail)
    with Case.open_or_create(None, "") as case, pytest.raises(StylotreeError, match=r"downloaded.*--no-encoder"):
        evidence_of(case).encoder(settings_of(case).verifier, print)


def test_an_example_needs_no_encoder():
    with open_case(open_example()) as case:
        assert settings_of(case).encoder is False
        assert [answer.request.question for answer in answers_of(case)] == ["attribution"]
