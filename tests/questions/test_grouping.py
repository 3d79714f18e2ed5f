import json
import shutil

import numpy as np
import pytest

from builders import chat_log, filler, invented_prose
from stylotree import StylotreeError, group, verify
from stylotree.case.answers import Answer, evidence_of
from stylotree.case.rerun import rerun
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.likelihood.engine import Ratios
from stylotree.likelihood.rules import GroupingRule
from stylotree.questions.grouping.groups import Links, Partition, b_cubed
from stylotree.questions.grouping.request import Examined, GroupingRequest
from stylotree.questions.grouping.result import Group, Grouping
from stylotree.questions.grouping.subjects import Subjects
from stylotree.questions.survey import Survey
from stylotree.workflow.example import EXAMPLE_FOLDER
from stylotree.workflow.grouping import make_batch
from views import TABS, pdf_text, shown, visit

LETTERS = EXAMPLE_FOLDER / "complaints" / "disputed"
WRITERS = [["01", "05", "08"], ["02", "04", "10"], ["03", "07", "09"]]
"""The fourth wrote only 06, which is too little to keep it from a tentative group."""


def numbers(groups):
    return sorted(sorted(name[:2] for name in own) for own in groups)


def append(path, words):
    path.write_text(f"{path.read_text()}\n{words}")


@pytest.fixture
def letters(tmp_path):
    return shutil.copytree(LETTERS, tmp_path / "letters")


@pytest.fixture(scope="module")
def grouped_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grouped")
    return folder, group(LETTERS, case=folder / "case.stylotree", report=folder / "report.pdf")


@pytest.fixture
def grouped(grouped_once, shelf):
    shelf.mkdir()
    return shutil.copy(grouped_once[0] / "case.stylotree", shelf / "example.stylotree")


def test_b_cubed():
    assert b_cubed(np.arange(20), np.arange(20) % 8) == pytest.approx(4 / 7)
    assert b_cubed(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1])) == pytest.approx(12 / 17)


def test_more_comparisons_take_a_higher_ratio():
    scores = np.array([[0, 2.0, -2], [0, 0, -2], [0, 0, 0]])
    links = Links(Ratios(scores, scores, [], np.empty(0), np.empty(0), ""), scores != 0, np.full(3, 200))

    def partition(log10_prior_odds):
        return Partition(GroupingRule((0, log10_prior_odds / np.log10(3)), {"long": (0.5, 0.5, 0.5)}), links, None)

    assert [partition(prior).count(0.5) for prior in (0, -3)] == [2, 3]
    assert [partition(prior).is_firm.tolist() for prior in (0, -1.5)] == [[True, True, False], [False] * 3]
    assert partition(-1.5).groups[0] == partition(-1.5).groups[1]


@pytest.mark.parametrize(("dominance", "by_task"), [(-2, True), (0, False)])
def test_answers_to_assignments_are_grouped_without_their_subject_and_never_firmly(dominance, by_task):
    writer, task = np.arange(12) // 3, np.arange(12) % 3
    scores = np.triu(4.0 * (task[:, None] == task) + 2 * (writer[:, None] == writer) - 1.5, 1)
    links = Links(Ratios(scores, scores, [], np.empty(0), np.empty(0), ""), scores != 0, np.full(12, 200))
    subjects = Subjects(None, [], (task[:, None] == task) / 2, dominance)
    found = Partition(GroupingRule((0, 0), {"long": (0.6, 0.6, 0.6)}, -1), links, subjects)
    assert b_cubed(found.groups, task if by_task else writer) == 1
    assert (found.has_set_subjects, found.is_firm.any()) == (not by_task, by_task)


def test_a_set_that_differs_only_in_its_nouns_says_so(tmp_path):
    nouns = ["harbour sailor anchor vessel", "garden flower hedge spade", "school teacher lesson pupil"]
    for number in range(9):
        named = (f"We saw the {noun} there." for noun in nouns[number % 3].split() * 2)
        sentences = (f"{own} {invented_prose(0, 10 * number + n, 2)}" for n, own in enumerate(named))
        (tmp_path / f"{number}.txt").write_text(" ".join(sentences))
    found = group(tmp_path)
    assert found.has_set_subjects
    assert "none counts as firm" in found.warnings[0]


@pytest.mark.parametrize("parser", ["spacy", "none"])
@pytest.mark.parametrize("pair", [(0, 4), (1, 5), (2, 3)])
def test_in_a_set_of_two_the_ratio_is_that_of_a_verification(pair, parser, tmp_path):
    files = [sorted(LETTERS.iterdir())[number] for number in pair]
    group(files, parser=parser, case=tmp_path / "case")
    with Case.open(tmp_path / "case") as case:
        analysis = Examined.of(evidence_of(case)).analysis
    shorter, longer = (files[number] for number in np.argsort(analysis.partition.links.words))
    [verified] = verify(longer, shorter, parser=parser, encoder=False).results
    assert analysis.partition.links.scores[0, 1] == pytest.approx(verified.score, abs=1e-3)
    assert analysis.ratios[0, 1] == pytest.approx(verified.log10_lr, abs=1e-3)
    assert analysis.steps(0, 1) == pytest.approx({one.family: one.contribution for one in verified.families}, abs=1e-3)


def test_the_order_of_the_texts_changes_no_ratio(grouped):
    with Case.open(grouped) as case:
        analysis = Examined.of(evidence_of(case)).analysis
    backwards = analysis.of(analysis.texts[::-1], analysis.engine, analysis.method)
    assert backwards.ratios[::-1, ::-1] == pytest.approx(analysis.ratios, abs=1e-2)


def without_06(groups):
    return [kept for own in numbers(groups) if (kept := [name for name in own if name != "06"])]


def test_the_example_is_grouped_by_writer_and_not_by_subject(grouped_once):
    folder, result = grouped_once
    assert without_06(result.groups) == WRITERS
    assert result.writers[0] <= len(WRITERS) + 1 <= result.writers[1]
    right = [link.log10_lr for link in result.links if "06 bins.txt" not in link.files]
    wrong = [link.log10_lr for link in result.links if "06 bins.txt" in link.files]
    assert len(right) == 9
    assert max(wrong, default=0) < 1 < min(right) <= max(right) <= result.bounds[1]
    assert not result.warnings
    report = pdf_text(folder / "report.pdf")
    assert all(sentence in report for sentence in (result.conclusion, result.reason, result.details[0].summary))


def test_the_command_prints_json_and_needs_no_parser(capsys):
    assert main(["group", str(LETTERS), "--parser", "none", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert without_06(printed["groups"]) == WRITERS
    assert set(printed["links"][0]) == {"files", "log10_lr"}
    assert {one["kind"] for one in printed["findings"]} <= {"topic"}
    assert main(["group", str(LETTERS), "--parser", "none"]) == 0
    assert "(firm): 03 bins.txt, 07 library.txt, 09 parking.txt" in capsys.readouterr().out


def test_a_language_without_a_population_is_grouped_and_says_so():
    result = group(LETTERS, parser="none", language="nl", any_language=True)
    groups = list(map(set, without_06(result.groups)))
    assert len(groups) > 1
    assert all(any(set(own) <= group for group in groups) for own in WRITERS)
    assert "no such tests for Dutch" in result.reliability


def test_the_steps_add_up_to_the_ratio_in_either_order(grouped):
    with Case.open(grouped) as case:
        analysis = Examined.of(evidence_of(case)).analysis
    for pair in ((0, 4), (9, 2)):
        assert sum(analysis.steps(*pair).values()) == pytest.approx(analysis.ratios[pair], abs=1e-4)


def test_a_passage_that_two_writers_share_does_not_link_them(letters):
    before = group(letters, parser="none")
    for name in ("01 parking.txt", "06 bins.txt"):
        append(letters / name, filler(1, 200))
    after = group(letters, parser="none")
    assert after.groups == before.groups
    assert [link.log10_lr for link in after.links] == pytest.approx([link.log10_lr for link in before.links], abs=0.1)
    assert [one.file[:2] for one in after.findings if one.kind == "shared-passage"] == ["01", "06"]


def test_a_form_is_not_counted_as_style(letters):
    for name in ("01 parking.txt", "02 library.txt", "06 bins.txt"):
        text = (letters / name).read_text()
        (letters / name).write_text(f"Your complaint:\n{text[:300]}\n\nWhat should be done:\n{text[300:]}")
    assert sum(one.kind == "shared-passage" for one in group(letters, parser="none").findings) == 3


def test_a_copy_goes_with_its_original_and_is_no_link(letters):
    shutil.copy(letters / "06 bins.txt", letters / "11 copy.txt")
    append(letters / "06 bins.txt", "Bye!")
    result = group(letters, parser="none")
    assert any({"06 bins.txt", "11 copy.txt"} <= set(own) for own in result.groups)
    assert not any("11 copy.txt" in link.files for link in result.links)
    assert "these 10 different texts" in result.conclusion


@pytest.mark.parametrize("count", [1, 2, 3])
def test_tiny_sets_get_a_true_sentence(count, tmp_path):
    result = group(sorted(LETTERS.iterdir())[:count], parser="none", report=tmp_path / "report.pdf")
    assert sum(map(len, result.groups)) == count
    assert not any(one.is_firm for one in result.details)
    assert ("no two different texts" in result.conclusion) == (count == 1)


def test_nothing_usable_is_explained(tmp_path):
    with pytest.raises(StylotreeError, match="holds no file"):
        group(tmp_path)
    (tmp_path / "a.txt").write_text("Too short.")
    with pytest.raises(StylotreeError, match=r"no usable text to group\. a\.txt"):
        group(tmp_path, parser="none")


def test_in_a_chat_each_sender_is_one_text(tmp_path):
    turns = [
        (f"Sender {path.name[:2]}", line) for path in sorted(LETTERS.iterdir()) for line in path.read_text().split(". ")
    ]
    (tmp_path / "WhatsApp Chat with All.txt").write_text(chat_log(*turns))
    assert sum(map(len, group(tmp_path, parser="none").groups)) == 10


def test_a_group_that_only_its_subject_holds_together_is_warned_of():
    def warnings(without_subject):
        own = Group(1, ["a", "b"], [1, 2], [], 1.5, False, without_subject, ["parking"])
        return Grouping([own.files], [], (1, 2), [own], [], "en", "").warnings

    assert warnings(0.1)[0].startswith("Group 1 may follow the subject")
    assert not warnings(1.2)


def test_a_group_becomes_a_batch_and_the_grouping_still_holds(grouped, grouped_once):
    with Case.open(grouped) as case:
        make_batch(case, grouped_once[1].details[0])
        evidence = evidence_of(case)
        assert sorted(len(text.documents) for text in evidence.disputed) == [1] * 7 + [3]
        assert Answer(case, evidence, GroupingRequest()).is_current
        assert rerun(case).differences == []


def test_the_page_opens_any_pair(grouped, grouped_once):
    app = visit("Grouping")
    assert grouped_once[1].conclusion in shown(app)
    compare = next(button for button in app.button if button.label == "Compare them")
    assert "support for one author (" in shown(compare.click().run())
    next(box for box in app.selectbox if box.label == "The other").select("06 bins.txt").run()
    next(button for button in app.button if button.label == "Compare them").click().run()
    assert "Unlike 06 bins.txt" in shown(app)
    assert "support for one author (" not in shown(app)


@pytest.mark.parametrize("tab", TABS["Map"])
def test_the_overview_needs_no_candidates(tab, grouped):
    app = visit("Map")
    app.session_state["tabs Map"] = tab
    assert not app.run().exception
    assert "sty-notice sty-caution" not in shown(app)


def test_the_concordance_needs_no_analysis(grouped):
    with Case.open(grouped) as case:
        survey = Survey(evidence_of(case))
        assert [usage.source.name[:2] for usage in survey.concordance("honestly") if usage.count] == WRITERS[1]
        assert sum(usage.count for usage in survey.concordance("NOUN[the]")) > 10
