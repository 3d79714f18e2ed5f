import json
import shutil
import socket

import pytest

from builders import filler, invented_prose, write_reference
from case_files import current_results
from samples import DEV, FORMS, GERMAN, LETTER, MARJORIE, TEXT_SPEAK
from stylotree import attribute, verify
from stylotree.case.answers import evidence_of
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.evidence.canonical import fold
from stylotree.likelihood.comparison import ENCODER_FAMILY, telling_habits
from stylotree.questions.side_by_side.view import pair_side_by_side
from stylotree.questions.verification.admission import objection
from stylotree.questions.verification.preparation import Preparation
from stylotree.style.embedding import CAPITALS, COUNTED
from stylotree.workflow.evidence import remove_documents
from stylotree.workflow.example import EXAMPLE_FOLDER
from views import first_sheet, pdf_text


@pytest.fixture(scope="module")
def letter_result():
    """With the encoder, as by default."""
    return verify(MARJORIE, LETTER).results[0]


def test_the_true_writer_is_supported_and_another_is_not(letter_result):
    assert letter_result.verbal.endswith("support for one author")
    assert letter_result.log10_lr > 0 > verify(DEV, LETTER).results[0].log10_lr


def test_the_steps_add_up_to_the_ratio_and_the_encoder_has_its_own(letter_result):
    steps = {share.family: share for share in letter_result.families}
    assert sum(share.contribution for share in steps.values()) == pytest.approx(letter_result.log10_lr, abs=1e-3)
    assert set(letter_result.inputs) == {*COUNTED, ENCODER_FAMILY} < set(steps)
    assert [bool(steps[name].habits) for name in letter_result.inputs] == [n in COUNTED for n in letter_result.inputs]
    shared, _ = telling_habits(letter_result.families, 40)
    assert shared
    assert all(min(habit.known_rate, habit.questioned_rate) > habit.usual_rate for habit in shared)


def test_a_second_run_needs_no_network_and_gives_the_same(letter_result, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", None)
    assert verify(MARJORIE, LETTER).results == [letter_result]


def test_the_end_of_a_long_text_counts(tmp_path):
    opening = " ".join(path.read_text() for path in sorted(EXAMPLE_FOLDER.glob("known/Colin/*")))
    for name, ending in (("a.txt", DEV), ("b.txt", MARJORIE)):
        (tmp_path / name).write_text(opening + " ".join(path.read_text() for path in sorted(ending.iterdir())))
    unlike, alike = verify(LETTER, [tmp_path / "a.txt", tmp_path / "b.txt"], encoder=False).results
    assert alike.score > unlike.score + 0.1


def test_writing_unlike_any_population_still_gets_a_ratio():
    colin = EXAMPLE_FOLDER / "known/Colin"
    [result] = verify(colin / "1 water.txt", colin / "4 rents.txt", encoder=False).results
    lower, upper = result.population.bounds
    assert lower < 0 < result.log10_lr <= upper


@pytest.mark.parametrize(
    ("questioned", "reason"),
    [
        ("only a few words", "too short"),
        (LETTER.read_text().upper(), "copies"),
        (LETTER.read_text()[200:500], "copies"),
        (" ".join(word if n % 10 else "thing" for n, word in enumerate(LETTER.read_text().split())), "copies"),
        (TEXT_SPEAK, None),
    ],
)
def test_which_pairs_are_refused(questioned, reason):
    first, second = ("a.txt", fold(LETTER.read_text())), ("b.txt", fold(questioned))
    for found in (objection([first], second), objection([second], first)):
        assert found is None if reason is None else reason in found


def test_a_pair_in_two_languages_is_refused(tmp_path):
    (tmp_path / "de.txt").write_text(GERMAN)
    for sides in ((LETTER, tmp_path / "de.txt"), (tmp_path / "de.txt", LETTER)):
        [result] = verify(*sides).results
        assert (result.conclusion, "de.txt reads as German" in result.reason) == ("Refused", True)


def test_a_passage_that_both_sides_hold_is_not_style(tmp_path):
    passage = "Members are reminded that hosepipes, sprinklers and bonfires need the written consent of the committee; "
    passage += "see rule nine, which was amended (unanimously!) at the annual meeting."
    sides = [DEV / "1 water.txt", LETTER]
    for name, side in zip("ab", sides, strict=True):
        (tmp_path / name).write_text(f"{passage} {side.read_text()}")
    quoting = verify(tmp_path / "a", tmp_path / "b", case=tmp_path / "case", report=tmp_path / "r.pdf", encoder=False)
    assert quoting.results[0].score == pytest.approx(verify(*sides, encoder=False).results[0].score, abs=0.05)
    assert (quoting.results[0].shared_words, [finding.kind for finding in quoting.findings]) == (26, ["shared-passage"])

    report = pdf_text(tmp_path / "r.pdf")
    assert "Members are reminded" in report
    with Case.open(tmp_path / "case") as case:
        [(request, result)] = current_results(case).items()
        evidence = evidence_of(case)
        view = pair_side_by_side(evidence, Preparation(evidence).of(request.pair(evidence)), result)
        for side in view.sides.counted:
            shown = "".join(stretch.text for stretch in first_sheet(side, view.features))
            assert shown.startswith("[…]") and "Members are reminded" not in shown


def test_a_text_that_is_too_short_without_what_it_shares_is_refused(tmp_path):
    known = " ".join(path.read_text() for path in sorted(DEV.iterdir()))
    headings = [
        "Summary of the week:",
        "Background to the matter:",
        "Next steps for us all:",
        "Any other business today:",
    ]
    (tmp_path / "known.txt").write_text("\n".join(f"{one}\n{known[n * 900 :][:900]}" for n, one in enumerate(headings)))
    (tmp_path / "q.txt").write_text("\n".join(f"{one}\nNothing at all." for one in headings))
    [result] = verify(tmp_path / "known.txt", tmp_path / "q.txt").results
    assert (result.score, "q.txt is too short to measure: 12 of at least 20" in result.reason) == (None, True)


def test_each_problem_is_judged_as_it_would_be_alone(tmp_path, capsys):
    for name, known, unknown in (("P1", MARJORIE, LETTER.read_text()), ("P2", DEV, "Too short."), ("P3", DEV, "")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "unknown.txt").write_text(unknown)
        for number, path in enumerate(sorted(known.iterdir())):
            shutil.copy(path, tmp_path / name / f"known{number:02}.txt")
    assert main(["verify", "--problems", str(tmp_path), "--no-encoder", "--json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    assert [(result["name"], result["score"]) for result in results] == [
        ("P1", verify(MARJORIE, LETTER, encoder=False).results[0].score),
        ("P2", None),
        ("P3", None),
    ]
    assert "P3/unknown.txt was refused" in results[2]["reason"]


def test_a_reference_gives_a_bounded_ratio_that_reaches_the_case_and_the_report(tmp_path):
    write_reference(tmp_path / "all", writers=13)
    pair = shutil.move(tmp_path / "all/writer 0", tmp_path)
    case, report = tmp_path / "c.stylotree", tmp_path / "r.pdf"
    options = {"reference": tmp_path / "all", "case": case, "encoder": False}
    [result] = verify(f"{pair}/0.txt", f"{pair}/1.txt", report=report, **options).results
    assert 0 < result.log10_lr <= result.population.bounds[1]
    assert result.alternative.reference_writers == 12
    assert "12 reference writers" in result.reason
    assert result.population.performance.cllr < 1
    text = pdf_text(report)
    for expected in (result.conclusion, "Tippett plot", "moderately strong support", "non-commercial research only"):
        assert expected in text

    [unlike] = verify(DEV / "1 water.txt", DEV / "2 show.txt", **options).results
    assert unlike.log10_lr is not None
    with Case.open(case) as opened:
        assert all(current_results(opened).values())
        remove_documents(opened, opened.documents("reference")[:1])
        assert list(current_results(opened).values()) == [None, None]


def in_a_form(text):
    sentences = text.split(". ")
    return "\n\n".join(f"{line}{'. '.join(sentences[n::3])}." for n, line in enumerate(FORMS[1]))


def short_messages(texts):
    words = " ".join(texts).split()
    return [" ".join(words[start : start + 9]) for start in range(0, len(words), 9)]


SETTINGS = {
    "plain": lambda known, letter: (known, letter),
    "a shared passage": lambda known, letter: (
        [f"{filler(1, 30)} {known[0]}", *known[1:]],
        f"{letter} {filler(1, 30)}",
    ),
    "a form": lambda known, letter: (list(map(in_a_form, known)), in_a_form(letter)),
    "a form in one known text": lambda known, letter: ([in_a_form(known[0]), *known[1:]], in_a_form(letter)),
    "a footer": lambda known, letter: (
        [f"{text}\n\n{filler(1, 18)}" for text in known],
        f"{letter}\n\n{filler(1, 18)}",
    ),
    "a copied known text": lambda known, letter: ([*known, known[0].replace("the", "a", 1)], letter),
    "many short messages": lambda known, letter: (short_messages(known), letter),
    "a few short messages": lambda known, letter: ([known[0], *short_messages(known[1:])[:6]], letter),
}


@pytest.mark.parametrize(
    ("setting", "parser", "has_reference"),
    [("plain", "spacy", False), ("a form", "spacy", True)]
    + [(setting, "none", has_reference) for setting in SETTINGS for has_reference in (False, True)],
)
def test_attributing_to_one_candidate_is_verifying(setting, parser, has_reference, tmp_path):
    known, letter = SETTINGS[setting]([path.read_text() for path in sorted(MARJORIE.iterdir())[:3]], LETTER.read_text())
    (tmp_path / "known/Marjorie").mkdir(parents=True)
    for number, text in enumerate(known):
        (tmp_path / f"known/Marjorie/{number:03}.txt").write_text(text)
    (tmp_path / "q.txt").write_text(letter)
    write_reference(tmp_path / "reference", writers=3)
    (tmp_path / "reference/writer 0/form.txt").write_text(in_a_form(invented_prose(1, 7)))
    options = {"parser": parser, "reference": tmp_path / "reference" if has_reference else None}
    options["encoder"] = False if has_reference else None
    [pair] = verify(tmp_path / "known/Marjorie", tmp_path / "q.txt", **options).results
    [result] = attribute(tmp_path / "known", tmp_path / "q.txt", **options).results
    assert (pair.log10_lr is None, pair.alternative.reference_writers) == (False, 3 * has_reference)
    assert [(entry.score, entry.log10_lr) for entry in result.ranking] == [(pair.score, pair.log10_lr)]
    assert (result.inputs, result.pair.alternative) == (pair.inputs, pair.alternative)
    assert (ENCODER_FAMILY in result.inputs) == (parser != "none" and not has_reference)


def test_a_text_in_capitals_is_explained_without_its_capitals(tmp_path):
    (tmp_path / "q.txt").write_text(LETTER.read_text().upper())
    [result] = verify(MARJORIE, tmp_path / "q.txt", parser="none").results
    assert CAPITALS not in [*result.inputs, *(share.family for share in result.families)]
