import json
import re
import shutil
from math import lgamma

import numpy as np
import pytest

from builders import Writer, chat_log, forest
from stylotree import StylotreeError, attribute, changes
from stylotree.case.answers import answers_of
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.likelihood.rules import ChangeRule
from stylotree.parsing.tree import Trees
from stylotree.questions.changes.rule import conclude, strength
from stylotree.questions.changes.seams import MAX_SEAMS, SHORTEST_PART, Seams
from stylotree.questions.changes.search import Stage
from stylotree.questions.changes.sides import Weighed
from stylotree.workflow.example import EXAMPLE_FOLDER
from views import pdf_text, shown, visit

CHAT = EXAMPLE_FOLDER / "takeover/disputed/chat with Helen.txt"
HELEN = re.findall(r"Helen Marsh: (.*)", CHAT.read_text())
OWN = 27


def writing(author, numbers):
    return [sorted((EXAMPLE_FOLDER / "known" / author).iterdir())[number] for number in numbers]


def joined(*sides):
    return "\n\n".join(file.read_text() for side in sides for file in side)


@pytest.fixture
def spliced(evidence):
    """Marjorie's words and then Dev's, neither of which is among their known texts."""
    sides = writing("Marjorie", range(3)), writing("Dev", range(3))
    for file in [*sides[0], *sides[1]]:
        (evidence / "known" / file.parent.name / file.name).unlink()
    (path := evidence / "spliced.txt").write_text(joined(*sides))
    return path, len(joined(sides[0]).split())


def test_a_shift_is_the_dirichlet_multinomial_gain():
    def log_probability(*counts):
        terms = (lgamma(n + prior) - lgamma(prior) for n, prior in zip(counts, (1.2, 0.6), strict=True))
        return sum(terms) - lgamma(sum(counts) + 1.8) + lgamma(1.8)

    text = forest([[(word, "NOUN", "r", 0)] for word in ["a", "a", "once", "a", "b", "b", "a"]])
    expected = log_probability(3, 0) + log_probability(1, 2) - log_probability(4, 2)
    assert Seams(text).shifts(0, 4, 7)[0] == pytest.approx(expected)


@pytest.mark.parametrize("lengths", [(400, 700), (900, 300), (500, 400, 600), (9000, 9000)])
def test_seams_lie_at_the_joins_and_leave_no_short_part(lengths):
    text = Trees.joined([Writer(number, 1.5).write(words) for number, words in enumerate(lengths)])
    cuts = Seams(text).found
    assert all(np.abs(np.array(cuts) - join).min() <= 20 for join in np.cumsum(lengths)[:-1])
    assert np.diff([0, *cuts, len(text)]).min() >= SHORTEST_PART
    assert len(cuts) <= MAX_SEAMS


def test_a_short_message_is_never_cut():
    text = Trees.joined([Writer(0, 1.5).write(450), Writer(1, 1.5).write(450)])
    assert Seams(text, np.arange(0, 900, 100)).found in ([400], [500])


def stage(*ratios, scope=""):
    """Five seams were tried, and those that are left crowd each other."""
    seams = [Weighed(np.log10(ratio), {"score": np.log(ratio)}, scope) for ratio in ratios]
    return Stage(list(range(len(seams))), seams, 5, np.full(len(seams), len(seams)))


def test_the_rule_allows_for_the_seams_tried_and_the_changes_claimed():
    rule, two, one = ChangeRule({"score": 1}, {"": np.log(10), "chat": 9}), stage(100, 10_000), stage(100)
    assert np.exp(strength(rule, two)) == pytest.approx([100 / 20, 10_000 / 20])
    assert [conclude(rule, [stage(100, scope=scope)])[1] for scope in ("mail", "chat")] == [True, False]
    assert conclude(rule, [two, one]) == (one, True)
    assert conclude(rule, [two]) == (two, False)
    assert conclude(rule, []) == (None, False)


def test_no_change_is_claimed_where_the_ratio_speaks_for_one_writer():
    assert [conclude(ChangeRule({"score": 1}, {"": -99}), [stage(ratio)])[1] for ratio in (0.9, 1.1)] == [False, True]


@pytest.mark.parametrize("parser", ["spacy", "none"])
def test_the_takeover_is_found_at_its_message(parser, capsys):
    assert main(["changes", str(CHAT), "--json", "--parser", parser]) == 0
    helen, tom = json.loads(capsys.readouterr().out)["results"]
    [change] = helen["changes"]
    assert (helen["file"], helen["sender"], change["message"]) == (CHAT.name, "Helen Marsh", OWN + 1)
    assert change["word"] == pytest.approx(len(" ".join(HELEN[:OWN]).split()), abs=2)
    assert change["date"].startswith("2024-03-23")
    assert change["log10_lr"] > 0.8
    assert any(habit["reading"] == "a comma" and habit["before"] > habit["after"] for habit in change["habits"])
    assert (tom["sender"], tom["verdict"], tom["changes"]) == ("Tom Okafor", "too-short", [])


def test_each_file_and_sender_is_judged_alone(tmp_path):
    for name, said in (("a.txt", HELEN[:OWN]), ("b.txt", HELEN[OWN:])):
        (tmp_path / name).write_text(chat_log(("Tom", "Hello there"), *(("Helen", message) for message in said)))
    apart = changes(sorted(tmp_path.glob("*.txt")), sender="Helen").results
    assert [(one.name, one.verdict) for one in apart] == [(f"{n}.txt, from Helen", "too-short") for n in "ab"]


def test_one_writers_changes_of_subject_are_no_change_of_hand(tmp_path):
    for author in ("Colin", "Dev", "Marjorie"):
        (tmp_path / f"{author}.txt").write_text(joined(writing(author, range(6))))
    for result in changes(sorted(tmp_path.glob("*.txt"))).results:
        assert (result.verdict, result.changes) == ("no-change", [])
        assert "likeliest place" in result.reason


def test_excluded_words_count_towards_the_place(spliced):
    path, words = spliced
    [plain] = changes(path).results[0].changes
    path.write_text("> one two three four five\n> six seven eight nine ten\n\n" + path.read_text())
    [quoted] = changes(path).results[0].changes
    assert plain.word == pytest.approx(words, abs=30)
    assert quoted.word == plain.word + 10


def test_known_writing_says_whom_each_part_is_like(spliced, evidence, shelf):
    shelf.mkdir()
    options = {"case": shelf / "example.stylotree", "report": evidence / "report.pdf"}
    [result] = changes(spliced[0], known=evidence / "known", **options).results
    assert [part.closest for part in result.parts] == ["Marjorie", "Dev"]
    assert "1 change of hand found" in pdf_text(options["report"], 1)
    assert "1 change of hand found" in shown(visit("Changes of hand"))
    with Case.open(options["case"]) as case:
        assert answers_of(case)[0].result.results == [result]


@pytest.mark.parametrize("others", [[], ["Colin", "Dev"]])
def test_a_text_in_two_hands_is_attributed_only_part_by_part(others, spliced, evidence, shelf):
    for file in (file for author in others for file in (evidence / "known" / author).iterdir()):
        file.unlink()
    shelf.mkdir()
    options = {"case": shelf / "example.stylotree", "report": evidence / "report.pdf", "parser": "none"}
    [result] = attribute(evidence / "known", spliced[0], **options).results
    assert (result.verdict, result.author) == ("inconclusive", None)
    first, second = result.parts
    assert first.ranking[0].author == "Marjorie"
    assert first.ranking[0].log10_lr > 0 > next(e.log10_lr for e in second.ranking if e.author == "Marjorie")
    assert "Part 2 (words" in pdf_text(options["report"], 1)
    assert all("not look like one hand" in shown(visit(page)) for page in ("Attribution", "Cross-checks"))


@pytest.mark.parametrize("absent", [[], ["Colin", "Dev"]])
def test_a_batch_in_two_hands_is_warned_of(absent, spliced, evidence):
    for name in absent:
        shutil.rmtree(evidence / "known" / name)
    files = [*writing("Marjorie", range(3)), *writing("Dev", range(3))]
    for number, file in enumerate(files):
        (evidence / f"note {number}.txt").write_text(file.read_text())
    [result] = attribute(evidence / "known", sorted(evidence.glob("note *")), together=True, encoder=False).results
    assert result.reason.startswith("These were taken as one writer's, but do not look like one hand")
    assert [change.message for change in result.hands.changes] == [4]
    assert result.batch.assumption.endswith("The change of hand speaks against that.")


@pytest.mark.parametrize(
    ("content", "options", "verdicts"),
    [
        ("", {}, ["refused"]),
        ("Far too few words.", {}, ["refused"]),
        ("la " * 900, {"language": "en", "any_language": True}, ["refused"]),
        (" ".join(HELEN[:OWN]), {}, ["too-short"]),
        (" ".join(HELEN[:OWN] * 2), {}, ["too-short"]),
        (
            " ".join(f"Mi vecino pinta la puerta {n} cuando no llueve, y luego descansa." for n in range(70)),
            {"parser": "none"},
            ["no-change"],
        ),
    ],
    ids=["empty", "tiny", "one word", "short", "a copy of itself", "Spanish"],
)
def test_awkward_texts_get_a_true_sentence(content, options, verdicts, tmp_path):
    (tmp_path / "text.txt").write_text(content)
    found = changes(tmp_path / "text.txt", report=tmp_path / "report.pdf", **options)
    assert [result.verdict for result in found.results] == verdicts


def test_one_persons_known_writing_needs_no_sub_folder(spliced, evidence):
    [result] = changes(spliced[0], known=evidence / "known/Marjorie", parser="none").results
    assert [(part.closest, part.log10_lr > 0) for part in result.parts] == [("Marjorie", True), ("Marjorie", False)]


def test_no_text_is_an_error(tmp_path):
    with pytest.raises(StylotreeError, match="holds no file"):
        changes(tmp_path)
