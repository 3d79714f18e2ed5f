"""A sender's messages are judged together, and no chat passes for one person's prose."""

import json
import re

import pytest

from builders import chat_log, chatter, filler, invented_prose
from case_files import examined
from samples import DEV, LETTER, MARJORIE
from stylotree import attribute, verify
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.workflow.example import EXAMPLES, open_example
from views import first_sheet, pdf_text, shown, visit


def as_messages(sender, *paths):
    return [
        (sender, one)
        for path in sorted(paths)
        for one in re.split(r"(?<=[.!?])\s+", " ".join(path.read_text().split()))
    ]


UNKNOWN = f"{len(as_messages('', LETTER))} messages from +44 7700 900123"


@pytest.fixture
def chat(tmp_path):
    turns = [*as_messages("Ann", *MARJORIE.iterdir()), *as_messages("Ben", *DEV.iterdir())]
    turns += as_messages("+44 7700 900123", LETTER)
    (tmp_path / "chat.txt").write_text(chat_log(*turns))
    return tmp_path / "chat.txt"


def test_an_unknown_sender_of_a_chat_gets_one_result_among_the_others(chat, tmp_path):
    found = attribute(chat, chat, sender="+44 7700 900123", case=tmp_path / "case", report=tmp_path / "r.pdf")
    [result] = found.results
    assert (found.authors, result.file, result.ranking[0].author) == (
        ["Ann", "Ben"],
        UNKNOWN,
        "Ann",
    )
    assert not [finding for finding in found.findings if "refused" in finding.message]
    with Case.open(tmp_path / "case") as case:
        examination = examined(case)
        trees, messages = examination.trees_of(result), [case.content(d).text for d in case.documents("disputed")]
        starts = {trees.text[trees.start[token] :][:20] for token in trees.sentence_starts}
        assert all(message[:20] in starts for message in messages)
        view = examination.side_by_side(result)
        shown = first_sheet(view.sides.questioned, view.features)
        assert "".join(stretch.text for stretch in shown).split("\n") == messages
        assert any(stretch.reasons for stretch in shown)
    assert main(["case", "rerun", str(tmp_path / "case")]) == 0


@pytest.mark.parametrize("kind", ["chat", "table"])
def test_each_disputed_sender_is_one_text_and_only_a_whole_one_is_too_short(kind, chat, tmp_path):
    turns = [*chatter("X", 2, 8, number=2), ("Y", "ok then"), ("Y", "see you")]
    table = "sender,message\n" + "".join(f'{who},"{said}"\n' for who, said in turns)
    (path := tmp_path / {"chat": "q.txt", "table": "q.csv"}[kind]).write_text(
        chat_log(*turns) if kind == "chat" else table
    )
    results = attribute(chat, path, parser="none").results
    assert [(one.file, one.verdict == "refused") for one in results] == [
        ("8 messages from X", False),
        ("2 messages from Y", True),
    ]


def test_verification_takes_one_sender_from_each_side(chat, capsys):
    assert main(["verify", str(chat), str(chat), "--sender", "+44 7700 900123"]) == 2
    assert "holds messages from Ann and Ben. Choose one with --known-sender." in capsys.readouterr().err
    scores = {}
    for name in ("Ann", "Ben"):
        [result] = verify(chat, chat, sender="+44 7700 900123", known_sender=name, parser="none").results
        assert result.name == UNKNOWN
        scores[name] = result.score
    assert scores["Ann"] > scores["Ben"]


def test_a_guessed_author_stops_the_command_with_the_option_that_settles_it(tmp_path, capsys):
    rows = "".join(f"{name},{filler(10 * len(name) + n)}\n" for name in ("Jay", "Kimberley") for n in range(3))
    (tmp_path / "t.csv").write_text(f"who did it,text\n{rows}")
    command = ["attribute", str(tmp_path / "t.csv"), str(LETTER), "--parser", "none", "--json"]
    assert main(command) == 2
    assert '--author-column "who did it"' in capsys.readouterr().err
    assert main([*command, "--author-column", "who did it"]) == 0
    assert json.loads(capsys.readouterr().out)["authors"] == ["Jay", "Kimberley"]


@pytest.mark.parametrize("command", ["attribute", "verify"])
def test_short_files_are_judged_together_on_the_analysts_word(command, tmp_path, capsys):
    sentences = [said for _, said in as_messages("", LETTER)]
    for number, said in enumerate(sentences):
        (tmp_path / f"{number}.txt").write_text(said)
    known, files = MARJORIE.parent if command == "attribute" else MARJORIE, sorted(tmp_path.iterdir())
    assert main([command, *map(str, [known, *files, "--together", "--json", "--report", tmp_path / "r.pdf"])]) == 0
    [result] = json.loads(capsys.readouterr().out)["results"]
    *earlier, last = result["batch"]["growth"]
    ratio = result["ranking"][0]["log10_lr"] if command == "attribute" else result["log10_lr"]
    assert (last["texts"], last["words"], next(iter(last["log10_lr"].values()))) == (len(sentences), 176, ratio)
    assert f"These {len(sentences)} texts were, on the analyst's word, taken to have one" in pdf_text(
        tmp_path / "r.pdf", 1
    )
    # A step is what those texts alone would give.
    step, ask_for = earlier[-1], attribute if command == "attribute" else verify
    [part] = ask_for(known, [tmp_path / f"{n}.txt" for n in range(step["texts"])], together=True).results
    assert part.batch.growth[-1].log10_lr == pytest.approx(step["log10_lr"], abs=1e-3)


def test_the_example_opens_with_the_sender_closest_and_shows_the_growth(monkeypatch):
    monkeypatch.setattr("stylotree.workflow.example._SECONDS_TO_WAIT", 600)
    name = open_example(next(example for example in EXAMPLES if example.title == "the unknown number"))
    page = shown(visit("Attribution", name))
    for sentence in ("closest to Kez", "These 20 messages all came from +44 7700 900123", "The ratio for Kez is"):
        assert sentence in page


def test_a_batch_in_which_two_candidates_take_turns_is_doubted(tmp_path):
    for name, numbers in (("known", range(40)), ("asked", range(40, 55))):
        turns = [
            (sender, invented_prose(writer, n, 3)) for n in numbers for writer, sender in enumerate(["Kez", "Tom"])
        ]
        (tmp_path / f"{name}.txt").write_text(chat_log(*turns))
    [result] = attribute(tmp_path / "known.txt", tmp_path / "asked.txt", together=True).results
    assert (result.verdict, sorted(result.batch.two_hands)) == ("inconclusive", ["Kez", "Tom"])
    assert "They do not look like one hand" in result.batch.assumption
