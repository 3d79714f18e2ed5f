"""Single parts of a report, from results and cases that are built by hand."""

from dataclasses import replace
from types import SimpleNamespace

from builders import filler
from stylotree.base.progress import silent
from stylotree.case.answers import Answer, evidence_of
from stylotree.case.store import Case
from stylotree.evidence.sources import Delivery
from stylotree.questions.changes.result import Change, Changes, Hands, Part
from stylotree.questions.grouping.request import GroupingRequest
from stylotree.report import case_sections, changes
from stylotree.workflow.corrections import put_back_exactly
from stylotree.workflow.evidence import add_delivery


def test_page_one_quotes_the_tests_of_the_text_whose_hand_changes():
    change, parts = Change(400, 2.0, "And then"), [Part(1, 400, (0, 9)), Part(401, 800, (9, 20))]
    steady = Hands("a", "no-change", "", parts=parts[:1], likeliest=replace(change, log10_lr=-1), reliability="Of a.")
    changed = Hands("b", "changed", "", [change], parts=parts, reliability="Of b.")
    with Case.open_or_create(None, "") as case:
        for results in ([steady, changed], [changed, steady]):
            answer = SimpleNamespace(result=Changes(results, [], "", "en"), evidence=evidence_of(case))
            assert changes.section([answer], silent).opening.error_rates == ["Of b."]


def test_the_table_of_exclusions_keeps_names_and_owns_up_to_what_was_put_back():
    def table(case):
        blocks = case_sections.materials(case, [Answer(case, evidence_of(case), GroupingRequest())])
        return next(block for block in blocks if block.get("caption", "").startswith("Passages"))

    text = f"*** START OF THE PROJECT GUTENBERG EBOOK ***\n{filler(1)}"
    with Case.open_or_create(None, "") as case:
        [document] = add_delivery(case, Delivery.of_text("a.txt", text), "disputed").new
        assert table(case)["rows"] == [["Project Gutenberg's text", "1", "a.txt"]]
        assert "put them back" not in table(case)["caption"]
        put_back_exactly(case, document, [0])
        assert "unless the analyst put them back" in table(case)["caption"]
