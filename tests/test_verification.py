import json
import shutil
import socket

import numpy as np
import pytest

from builders import Writer, write_reference
from stylotree import StylotreeError, verify
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.evidence.canonical import fold
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.verification.admission import objection
from stylotree.verification.card import read_card
from stylotree.verification.manner import Manner
from stylotree.verification.samples import ends_of
from stylotree.verification.siamese import Frame
from stylotree.verification.training import embed_pairs
from stylotree.verification.verifier import SiameseJudge
from stylotree.verification.weights import load_weights
from stylotree.workflow.cases import EXAMPLE_FOLDER
from stylotree.workflow.evidence import remove_documents
from stylotree.workflow.parses import CaseEncodings
from stylotree.workflow.verification import SHIPPED_MODEL, current_results, marked_sides
from test_report import pdf_text

LETTER = EXAMPLE_FOLDER / "disputed/letter about the treasurer.txt"
MARJORIE, DEV = EXAMPLE_FOLDER / "known/Marjorie", EXAMPLE_FOLDER / "known/Dev"
GERMAN = (
    "Der Vorstand hat am Dienstag beschlossen, dass die Hecke im Herbst geschnitten werden soll, weil sie den "
    "unteren Beeten das Licht nimmt und die Nachbarn sich schon mehrmals beschwert haben."
)
TEXT_SPEAK = "omg u r so l8 lol, i cant w8 4 the party n i no u luv it, c u 2moro k? dont 4get my stuff plz thx xx"


@pytest.fixture(scope="module")
def letter_result():
    return verify(MARJORIE, LETTER).results[0]


def test_the_true_writer_scores_higher(letter_result):
    assert letter_result.score > verify(DEV, LETTER).results[0].score + 0.2


def test_contributions_add_up_and_the_encoder_has_its_own(letter_result):
    assert sum(share.contribution for share in letter_result.families) == pytest.approx(letter_result.score, abs=1e-5)
    encoder, *explicit = letter_result.families
    assert (encoder.family, encoder.habits) == ("RoBERTa encoder", [])
    measures = explicit[-1]
    assert measures.remainder == pytest.approx(0, abs=1e-9)
    shared, _ = letter_result.telling_habits(40)
    assert "the word “which”" in [habit.description.reading for habit in shared]


def test_a_shared_manner_earns_nothing_and_a_different_one_costs():
    manner = Manner(np.array([[1.0], [0.0]]), usual=np.zeros(2))

    def score(one, other):
        return np.dot(one, other) + manner.discount(*manner.of(np.array([one, other])))

    assert score([0.6, 0.8], [0.6, 0.8]) == pytest.approx(0.64)
    assert score([0.0, 0.8], [0.0, 0.8]) == pytest.approx(0.64)
    assert score([0.6, 0.8], [-0.6, 0.8]) == pytest.approx(0.64 - 0.36)


def test_calibration_scores_a_pair_as_a_verification_does():
    texts = list(SpacyParser().parse([fold(path.read_text()) for path in (LETTER, DEV / "1 water.txt")]))
    with Case.create(None, "encodings") as case:
        judge = SiameseJudge(SHIPPED_MODEL, CaseEncodings(case))
        model = judge.weights.model
        for frame in (Frame(judge.weights.centre), judge.weights.populations[0].frame):
            [score] = model.scores(embed_pairs([texts], model, judge.reader, frame))
            assert model.compare(*map(judge.reader.read, texts), frame).score == pytest.approx(score, abs=1e-5)


def test_the_order_of_the_pair_cannot_matter_and_needs_no_network(letter_result, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", None)
    one, other = DEV / "1 water.txt", DEV / "2 show.txt"
    forward, backward = verify(one, other).results[0], verify(other, one).results[0]
    assert (forward.score, forward.log10_lr) == pytest.approx((backward.score, backward.log10_lr), abs=1e-4)


def test_the_end_of_a_long_text_counts(tmp_path):
    opening = " ".join(path.read_text() for path in sorted(EXAMPLE_FOLDER.glob("known/Colin/*")))
    for name, ending in (("a.txt", DEV), ("b.txt", MARJORIE)):
        (tmp_path / name).write_text(opening + " ".join(path.read_text() for path in sorted(ending.iterdir())))
    unlike, alike = verify(LETTER, [tmp_path / "a.txt", tmp_path / "b.txt"]).results
    assert alike.score > unlike.score + 0.1


def test_writing_unlike_any_population_gets_a_score_and_no_ratio():
    colin = EXAMPLE_FOLDER / "known/Colin"
    [result] = verify(colin / "1 water.txt", colin / "4 rents.txt").results
    assert result.score > 0
    assert (result.log10_lr, result.verbal, result.conclusion) == (None, None, "No conclusion")
    assert "supply a reference population" in result.reason


@pytest.mark.parametrize(
    ("questioned", "reason"),
    [
        ("only a few words", "too short"),
        (GERMAN, "does not read as English"),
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


def test_a_passage_that_both_sides_hold_is_not_style(tmp_path):
    passage = "Members are reminded that hosepipes, sprinklers and bonfires need the written consent of the committee; "
    passage += "see rule nine, which was amended (unanimously!) at the annual meeting."
    sides = [DEV / "1 water.txt", LETTER]
    for name, side in zip("ab", sides, strict=True):
        (tmp_path / name).write_text(f"{passage} {side.read_text()}")
    quoting = verify(tmp_path / "a", tmp_path / "b", case=tmp_path / "case", report=tmp_path / "r.pdf")
    assert quoting.results[0].score == pytest.approx(verify(*sides).results[0].score, abs=0.01)
    assert (quoting.results[0].shared_words, [finding.kind for finding in quoting.findings]) == (26, ["shared-passage"])

    report = pdf_text(tmp_path / "r.pdf")
    assert "Members are reminded" in report
    assert "No passage was excluded" not in report
    with Case.open(tmp_path / "case") as case:
        [(request, result)] = current_results(case).items()
        for side in marked_sides(case, request, [habit for share in result.families for habit in share.habits], 0):
            assert min(mark.span[0] for mark in side.marks) >= len(passage)


def test_each_problem_is_judged_as_it_would_be_alone(letter_result, tmp_path, capsys):
    for name, known, unknown in (("P1", MARJORIE, LETTER.read_text()), ("P2", DEV, "Too short."), ("P3", DEV, "")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "unknown.txt").write_text(unknown)
        for number, path in enumerate(sorted(known.iterdir())):
            shutil.copy(path, tmp_path / name / f"known{number:02}.txt")
    assert main(["verify", "--problems", str(tmp_path), "--json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    assert [(result["name"], result["score"]) for result in results] == [
        ("P1", letter_result.score),
        ("P2", None),
        ("P3", None),
    ]
    assert "P3/unknown.txt was refused" in results[2]["reason"]


def test_a_reference_gives_a_bounded_ratio_that_reaches_the_case_and_the_report(tmp_path):
    write_reference(tmp_path / "all", writers=13)
    pair = shutil.move(tmp_path / "all/writer 0", tmp_path)
    case, report = tmp_path / "c.stylotree", tmp_path / "r.pdf"
    [result] = verify(f"{pair}/0.txt", f"{pair}/1.txt", reference=tmp_path / "all", case=case, report=report).results
    assert np.log10(2) < result.log10_lr <= np.log10(12 * 11 / 2)
    assert result.population.authors == 12
    assert result.population.performance.cllr < 0.8
    text = pdf_text(report)
    for expected in (result.conclusion, "Tippett plot", "moderately strong support", "non-commercial research only"):
        assert expected in text

    [unlike] = verify(DEV / "1 water.txt", DEV / "2 show.txt", reference=tmp_path / "all", case=case).results
    assert unlike.log10_lr is None
    with Case.open(case) as opened:
        assert all(current_results(opened).values())
        remove_documents(opened, opened.documents("reference")[:1])
        assert list(current_results(opened).values()) == [None, None]


def test_too_small_a_reference_is_explained():
    with pytest.raises(StylotreeError, match="has 3 writers"):
        verify(DEV / "1 water.txt", LETTER, reference=EXAMPLE_FOLDER / "known")


def test_test_pairs_span_a_writers_work_and_skip_copies():
    texts = [Writer(seed).write(50) for seed in range(6)]
    assert ends_of([*texts, texts[0]]) == (texts[:2], texts[:3:-1])
    assert ends_of([texts[0], texts[0]]) is None


def test_a_population_that_nobody_vouched_for_gives_weak_support_at_most():
    for population in load_weights(SHIPPED_MODEL).populations:
        ratios = population.calibration.log10_lr(np.ones(3), np.array([[20, 20], [20, 5000], [5000, 5000]]))
        assert 0 < ratios.max() <= 1
        assert population.tested_log10_lr.max() <= 1


def test_the_shipped_model_is_small_and_states_its_terms():
    assert {path.suffix for path in SHIPPED_MODEL.iterdir()} <= {".json", ".safetensors", ".md"}
    assert sum(path.stat().st_size for path in SHIPPED_MODEL.iterdir()) < 20e6
    assert [p.name for p in load_weights(SHIPPED_MODEL).populations] == [
        s.name for s in read_card(SHIPPED_MODEL).sources
    ]
