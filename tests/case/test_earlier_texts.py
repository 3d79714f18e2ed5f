"""Texts that an earlier release read keep that reading, whatever the present readers and checks would do."""

from dataclasses import replace

import pytest

from case_files import exclude_passage, is_current, named, rows, run_attribution
from stylotree.base.version import VERSION
from stylotree.case.audit import alterations
from stylotree.case.cache import CaseCache
from stylotree.case.earlier import earlier_results
from stylotree.case.store import Case
from stylotree.evidence import content, intake
from stylotree.evidence.checks import screening as checks
from stylotree.evidence.content import Exclusion
from stylotree.evidence.document import Refusal
from stylotree.evidence.sources import Delivery
from stylotree.workflow import corrections
from stylotree.workflow.evidence import add_delivery
from stylotree.workflow.example import EXAMPLE_FOLDER

NOTICE = "This note was pinned to the board by the shed, and will be taken down after two weeks."


def change_reader(monkeypatch, change):
    extract = intake.extract

    def changed(*arguments):
        extracted = extract(*arguments)
        return replace(extracted, text=change(extracted.text))

    monkeypatch.setattr(intake, "extract", changed)


def refuse_fish(text):
    if "Fish" in text:
        raise Refusal("damaged", "it is damaged.")
    return text


@pytest.mark.parametrize(
    ("change", "fault"),
    [(lambda text: text.replace("Fish", "Cod"), "reads its file differently"), (refuse_fish, "refuses its file")],
)
def test_a_changed_reader_is_reported_as_that(edited, case_command, monkeypatch, change, fault):
    change_reader(monkeypatch, change)
    with Case.open(edited) as case:
        run_attribution(case)
    status, found = case_command("rerun", edited)
    assert (status, found["results"], found["differences"]) == (0, 2, [])
    assert found["notes"][4:] == [
        f"A change of reader: another version of Stylotree read quoting.txt, and this one {fault}. The file and the "
        "stored text are as the log sealed them, so the stored text stands."
    ]


def test_a_changed_fold_is_no_tampering_and_the_text_is_parsed_anew(edited, case_command, monkeypatch):
    fold, before = content.fold, rows(edited, "SELECT * FROM contents")
    with Case.read(edited) as case:
        document = named(case, "quoting.txt")
        words = checks.measured(document, case.content(document)).words
    monkeypatch.setattr(content, "fold", lambda text: fold(text).replace("by all.", "by one and all."))
    assert [case_command(action, edited)[0] for action in ("check", "rerun")] == [0, 0]
    with Case.open(edited) as case:
        parser = run_attribution(case).parser
        document = named(case, "quoting.txt")
        assert (document.words, is_current(case)) == (words + 2, True)
        assert CaseCache(case).trees(document.text_hash, parser).text == case.content(document).canonical
    assert rows(edited, "SELECT * FROM contents") == before
    assert [case_command(action, edited)[0] for action in ("check", "rerun")] == [0, 0]


def test_changed_cleaning_and_checks_leave_old_exclusions_alone(edited, case_command, monkeypatch):
    cleaned, check, before = intake.cleaned, checks.Screening.check_disputed, rows(edited, "SELECT * FROM contents")
    monkeypatch.setattr(intake, "cleaned", lambda text: cleaned(text).adding([Exclusion(0, 2, "signature")]))

    def stricter(screening, text):
        if text.document.name == "letter.txt":
            text.exclude([(0, 3)], "boilerplate")
        check(screening, text)

    monkeypatch.setattr(checks.Screening, "check_disputed", stricter)
    with Case.open(edited) as case:
        words = named(case, "letter.txt").words
        run_attribution(case)
        findings = case.findings()
        assert [finding.message for finding in findings[named(case, "letter.txt").id]] == [
            "letter.txt keeps the exclusions that it had in an earlier version of Stylotree, which leave "
            f"{words} words. The present checks would leave {words - 3} (boilerplate). To apply them, remove the text "
            "and add it again."
        ]
        assert [finding.kind for finding in findings[named(case, "quoting.txt").id]] == ["shared-passage"]
    assert rows(edited, "SELECT * FROM contents") == before
    assert [case_command(action, edited)[0] for action in ("check", "rerun")] == [0, 0]


def test_a_new_text_is_screened_against_old_ones_and_leaves_them_alone(edited):
    with Case.open(edited) as case:
        before = case.exclusions()
        letter = " ".join(case.content(named(case, "letter.txt")).text.split()[-50:])
        colin = (EXAMPLE_FOLDER / "known/Colin/5 hedge.txt").read_text()
        add_delivery(case, Delivery.of_text("new.txt", f"{colin}\n{letter}\n\n{NOTICE}"), "known", "Dev")
        after = case.exclusions()
        assert [found.reason for found in after.pop(named(case, "new.txt").id)] == ["boilerplate"]
        assert after == before
        [finding] = case.findings()[named(case, "letter.txt").id]
        assert (finding.kind, "(shared with a known text)" in finding.message) == ("earlier-exclusions", True)


def test_the_analysts_edits_to_an_old_text_hold(edited):
    with Case.open(edited) as case:
        dev, letter = named(case, "Dev 1 water.txt"), named(case, "letter.txt")
        corrections.put_back_exactly(case, dev, [0])
        exclude_passage(case, letter, " ".join(case.content(letter).text.split()[:3]))
        assert case.content(dev).exclusions == (Exclusion(850, 936, "boilerplate", put_back=True),)
        assert [found.reason for found in case.content(letter).exclusions] == ["excluded by hand"] * 2
        assert earlier_results(case).texts == 14
        corrections.reread(case, letter, "utf-8")
        assert (case.readers()[letter.id], earlier_results(case).texts, alterations(case)) == (VERSION, 13, [])
