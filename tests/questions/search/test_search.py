"""What an investigator gets, on the invented forum."""

import csv
import json
import shutil

import pytest

import stylotree
from builders import invented_prose, write_reference
from stylotree.base.errors import StylotreeError
from stylotree.case.answers import answers_of
from stylotree.case.jobs import wait_for_job
from stylotree.case.rerun import rerun
from stylotree.case.shelf import open_case
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.report.outline import make_report
from stylotree.workflow.example import EXAMPLE_FOLDER
from stylotree.workflow.search import case_of_leads
from views import pdf_text, shown, visit

KNOWN, DISPUTED = EXAMPLE_FOLDER / "forum/known", EXAMPLE_FOLDER / "forum/disputed"
LETTER = EXAMPLE_FOLDER / "disputed/letter about the treasurer.txt"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forum")
    case = folder / "forum.stylotree"
    found = stylotree.search(KNOWN, DISPUTED, case=case, report=folder / "leads.pdf", csv=folder / "leads.csv")
    return found, stylotree.search(KNOWN, pairs=True, case=case, report=folder / "both.pdf"), folder


def test_the_true_account_comes_first_and_alone_stands_out(finished):
    [result] = finished[0].results
    assert (result.conclusion, len(result.leads)) == ("millrace stands out", 13)
    assert result.leads[0].log10_lr > 0.5 > 0 > result.leads[-1].log10_lr
    assert (expected := [lead.expected_by_chance for lead in result.leads]) == sorted(expected)
    assert (list(result.found_in_top), result.tests) == (["1", "10"], 13)


def test_the_two_accounts_of_one_person_are_the_first_pair(finished):
    assert [set(pair.authors) for pair in finished[1].standing_out] == [{"oldforge", "Ratepayer_62"}]
    assert finished[1].pairs[0].log10_lr > 0.5


def test_the_report_and_the_csv_hold_the_leads(finished):
    found, pairs, folder = finished
    first_page = pdf_text(folder / "leads.pdf", 1)
    assert all(words in first_page for words in ("millrace stands out", "never an attribution", "In 13 tests"))
    assert pairs.conclusion in pdf_text(folder / "both.pdf")
    rows = list(csv.DictReader((folder / "leads.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["author"] for row in rows] == [lead.author for lead in found.results[0].leads]


def test_a_query_is_judged_alone_however_many_leads_are_listed(finished):
    found = stylotree.search(KNOWN, [DISPUTED, LETTER], top=3)
    [ours] = [result for result in found.results if "review" in result.file]
    for lead, alone in zip(ours.leads, finished[0].results[0].leads[:3], strict=True):
        assert vars(lead) == pytest.approx(vars(alone), abs=1e-3)


def test_both_searches_are_computed_again_the_same(finished):
    with Case.read(finished[2] / "forum.stylotree") as case:
        again = rerun(case)
    assert (again.results, again.differences, again.notes) == (21, [], [])


def test_the_json_has_the_published_names(capsys):
    assert main(["search", str(KNOWN), str(DISPUTED), "--top", "2", "--json", "--parser", "none"]) == 0
    [result] = json.loads(capsys.readouterr().out)["results"]
    assert {"author", "log10_lr", "expected_by_chance"} <= set(result["leads"][0])
    assert (len(result["leads"]), list(result["found_in_top"])) == (2, ["1", "2", "10"])
    assert main(["search", str(KNOWN), "--pairs", "--top", "1", "--json", "--parser", "none"]) == 0
    [pair] = json.loads(capsys.readouterr().out)["pairs"]
    assert set(pair) == {"authors", "log10_lr", "expected_by_chance"}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("writers", "texts"), [(3, 1), (4, 2), (45, 1)])
def test_any_collection_can_be_searched_and_too_few_tests_give_no_rate(tmp_path, writers, texts, language):
    write_reference(tmp_path / "known", writers, texts)
    (query := tmp_path / "query.txt").write_text(invented_prose(2, 99, 40))
    options = {"parser": "none", "language": language, "any_language": True, "top": 25}
    [result] = stylotree.search(tmp_path / "known", query, **options).results
    assert (result.leads[0].author, len(result.leads), result.found_in_top) == ("writer 2", min(25, writers), {})
    assert "Too few accounts" in result.reliability
    assert stylotree.search(tmp_path / "known", pairs=True, **options).count == min(25, writers * (writers - 1) // 2)


@pytest.mark.parametrize(
    ("known", "arguments", "options", "cause"),
    [
        (KNOWN, [], {}, "questioned texts, or else --pairs"),
        (KNOWN, [DISPUTED], {"pairs": True}, "one of the two"),
        (KNOWN, [DISPUTED], {"top": 0}, "cannot list 0 leads"),
        (EXAMPLE_FOLDER / "known/Dev", [DISPUTED], {}, "takes 3 accounts"),
    ],
)
def test_what_cannot_be_searched_says_why(known, arguments, options, cause):
    with pytest.raises(StylotreeError, match=cause):
        stylotree.search(known, *arguments, **options)


def test_a_case_of_the_first_leads_has_their_ratios_and_allows_for_the_search(finished):
    [result] = finished[0].results
    with Case.read(finished[2] / "forum.stylotree") as source:
        name = case_of_leads(source, result, 3)
    with open_case(name) as case:
        wait_for_job(case, 120)
        found = answers_of(case, "attribution")[0].result
        assert "came first in a search of 13 accounts" in pdf_text(make_report(case), 1)
    ratios = {entry.author: entry.log10_lr for entry in found.results[0].ranking}
    assert ratios == pytest.approx({lead.author: lead.log10_lr for lead in result.leads[:3]}, abs=0.3)
    assert "a chance of 42%" in found.policy


def test_the_pages_open_with_the_answer_and_the_first_lead_side_by_side(finished, shelf):
    shelf.mkdir()
    shutil.copy(finished[2] / "forum.stylotree", shelf / "example.stylotree")
    assert all(words in shown(visit("Search")) for words in ("millrace stands out", "beside millrace"))
    assert finished[1].conclusion in shown(visit("Linked accounts"))
