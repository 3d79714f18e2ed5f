"""The other writers behind a ratio: a shipped population, and the analyst's reference."""

import re
import shutil
from itertools import product

import numpy as np
import pytest

from builders import Writer, invented_prose, write_reference
from case_files import current_results, is_current, run_attribution
from engines import shipped
from samples import LETTER, MARJORIE
from stylotree import attribute, verify
from stylotree.case.settings import choose_kinds
from stylotree.case.store import Case
from stylotree.features.counts import describe_features
from stylotree.features.presets import FAMILIES
from stylotree.likelihood.habits import _rates
from stylotree.likelihood.method import StatedKinds
from stylotree.style.embedding import SURFACE, WORDS
from stylotree.style.reading import read
from stylotree.training.embedding_fit import MIN_WRITERS_PER_FEATURE, Genre, fit_embedding
from views import pdf_text


@pytest.fixture(scope="module")
def invented():
    """Writers, an embedding of them, and its single words by column."""
    writers = [Writer(seed) for seed in range(12)]
    texts = [[writer.write(words) for words in (40, 200)] for writer in writers]
    embedding = fit_embedding([Genre("g", "g", list(map(read, texts)), np.empty(0, np.uint64))], SURFACE)
    names = describe_features([text for own in texts for text in own], FAMILIES, embedding.vocabulary.tolist())
    start, stop = embedding.parts[WORDS]
    words = {column: names[embedding.vocabulary[column].item()].notation for column in range(start, stop)}
    return texts, embedding, {column: word for column, word in words.items() if " " not in word}


def test_a_usual_rate_is_the_true_mean_rate(invented):
    texts, embedding, words = invented
    everything = " ".join(text.text for own in texts for text in own).split()
    expected = [everything.count(word) / len(everything) for word in words.values()]
    assert min(expected) < 0.003
    np.testing.assert_allclose(embedding.populations[0].rates[list(words)], expected, rtol=1e-5)
    pooled = _rates(embedding, [text for own in texts for text in own])
    np.testing.assert_allclose(pooled, 1000 * embedding.populations[0].rates, rtol=1e-5)


def test_no_feature_is_kept_that_only_a_few_writers_use(invented):
    texts, _, words = invented
    used = [{word for text in own for word in text.text.split()} for own in texts]
    assert min(sum(word in own for own in used) for word in words.values()) == MIN_WRITERS_PER_FEATURE >= 5


def test_the_rates_that_are_shown_are_the_texts_and_the_populations():
    [result] = verify(MARJORIE, LETTER, parser="none", population="blogs").results
    embedding = shipped().embeddings["en"]
    [blogs] = (one for one in embedding.populations if one.name == "blogs")
    [habits] = (share.habits for share in result.families if share.family == WORDS)
    for habit in habits:
        assert habit.usual_rate == pytest.approx(1000 * blogs.rates[embedding.vocabulary.tolist().index(habit.key)])
    single = next(habit for habit in habits if habit.description.notation.isalpha())
    for rate, paths in ((single.known_rate, MARJORIE.iterdir()), (single.questioned_rate, [LETTER])):
        words = re.findall(r"\w+", " ".join(path.read_text() for path in paths).lower())
        assert rate == pytest.approx(1000 * words.count(single.description.notation) / len(words), rel=0.05)


def test_the_analysts_choice_is_used_and_reported_and_makes_results_stale(evidence, tmp_path):
    options = {"parser": "none", "case": tmp_path / "case"}
    suggested = attribute(evidence / "known", LETTER, **options)
    [pair] = verify(MARJORIE, LETTER, **options).results
    titles = shipped().populations("en")
    other = min(titles.keys() - {suggested.alternative.population, pair.alternative.population})
    assert not suggested.alternative.is_chosen
    assert titles[suggested.alternative.population] in suggested.alternative.summary
    with Case.open(tmp_path / "case") as case:
        choose_kinds(case, StatedKinds(other))
        assert (is_current(case), any(current_results(case).values())) == (False, False)
        rerun = run_attribution(case)
    chosen = attribute(evidence / "known", LETTER, parser="none", population=other, report=tmp_path / "r.pdf")
    assert rerun.results[0].ranking == chosen.results[0].ranking != suggested.results[0].ranking
    assert f"writers of {titles[other]} (the analyst's choice" in pdf_text(tmp_path / "r.pdf", pages=1)
    [again] = verify(MARJORIE, LETTER, population=other, **options).results
    assert (again.alternative.population, again.score != pair.score) == (other, True)


def test_the_questioned_text_has_no_say_in_the_population(tmp_path):
    (tmp_path / "q.txt").write_text(invented_prose(0, 0))
    one, other = verify(MARJORIE, [LETTER, tmp_path / "q.txt"], parser="none").results
    assert one.alternative == other.alternative


INTRUDERS = {
    "the questioned text": ("X", LETTER.read_text()),
    "in capitals": ("X", LETTER.read_text().upper()),
    "a known text": ("X", min(MARJORIE.iterdir()).read_text()),
    "a candidate's name": ("marjorie", invented_prose(50, 0)),
}


# The known side of a pair has no name.
@pytest.mark.parametrize(("question", "intruder"), list(product(["several", "one", "pair"], INTRUDERS))[:-1])
def test_the_cases_own_writing_is_left_out_of_the_reference(question, intruder, evidence, tmp_path):
    if question != "several":
        for name in ("Colin", "Dev"):
            shutil.rmtree(evidence / "known" / name)

    def ask():
        options = {"parser": "none", "reference": tmp_path / "reference"}
        if question == "pair":
            found = verify(MARJORIE, LETTER, **options)
            return found.results[0].score, found.results[0].alternative, found.findings
        found = attribute(evidence / "known", LETTER, **options)
        return found.results[0].ranking, found.alternative, found.findings

    write_reference(tmp_path / "reference", writers=3)
    *clean, _ = ask()
    writer, text = INTRUDERS[intruder]
    (tmp_path / "reference" / writer).mkdir()
    (tmp_path / "reference" / writer / "a.txt").write_text(text)
    *mixed, findings = ask()
    assert [finding.file for finding in findings].count(f"{writer}/a.txt") == 1
    assert mixed == clean


@pytest.mark.parametrize("writers", [3, 19])
def test_reference_writers_of_another_kind_get_no_outsider_named(writers, evidence, tmp_path):
    outsider = shutil.move(evidence / "known/Colin", tmp_path)
    write_reference(tmp_path / "reference", writers)
    alone, helped = (attribute(evidence / "known", outsider, reference=one) for one in (None, tmp_path / "reference"))
    assert helped.alternative.reference_writers == writers
    assert [result.author for result in [*alone.results, *helped.results]] == [None] * 12


def test_a_result_says_when_the_known_writing_is_not_typical_of_its_population(evidence):
    closest, wrong = (
        attribute(evidence / "known", LETTER, parser="none", population=name).alternative for name in (None, "specs")
    )
    assert ("not typical" in closest.summary) != closest.is_typical
    assert wrong.summary.endswith("(the analyst's choice, though the known writing is not typical of it).")
    [population] = (one for one in shipped().embeddings["en"].populations if one.name == "specs")
    step = np.linalg.inv(population.whitening).sum(axis=0)
    far, near = (np.tile(population.register + n * step, (3, 1)) for n in (3, 0.3))
    assert [shipped().is_typical(population, own, np.tile([1350, 3, 3], (3, 1))) for own in (near, far)] == [
        True,
        False,
    ]
    quoted = attribute(evidence / "known", LETTER, parser="none", population="specs", different_kinds=False).results[0]
    assert "kinds of English writing that it had not met" in quoted.shipped_error_rates.scope
    assert "(by kind, from " in quoted.shipped_error_rates.summary(3)
