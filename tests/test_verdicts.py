from dataclasses import replace

import numpy as np
import pytest

from builders import Writer, forest, known_texts, write_reference
from stylotree import attribute
from stylotree.attribution.fitted import Fitted
from stylotree.attribution.opinions import agreement, opinions, stability
from stylotree.attribution.rule import Bars, Rule
from stylotree.attribution.standing import Standing
from stylotree.attribution.strip import best_path, simplest_path, stretches, strip
from stylotree.attribution.trials import Tests as Sides
from stylotree.attribution.trials import Trials
from stylotree.attribution.verdict import judge_all
from stylotree.features.counts import count_features
from stylotree.features.presets import FAMILIES, MASKED, PRESETS
from stylotree.parsing.tree import Trees

BARS = Bars(candidates=3, to_name=0.3, unlike_strength=0.05, unlike_likeness=0.0, usual_distance=1.0)


def standing(rows=1, **values):
    usual = {"leader": 0, "score": 0.5, "runner_up_score": 0, "likeness": 0, "best_likeness": 0.1, "distance": 0}
    return Standing(
        **{key: np.resize(value, rows) for key, value in (usual | {"survives_masking": True} | values).items()}
    )


def fit(sizes, reference=(), **options):
    writers, texts, authors = known_texts(sizes, **{"habits": 1.0, "words": 300} | options)
    return writers, texts, Fitted.fit(list(zip(authors, texts, strict=True)), reference)


@pytest.fixture(scope="module")
def case():
    return fit((9,) * 5)


def verdict(fitted, text):
    return judge_all(fitted, [(text, len(text))])[0]


@pytest.mark.parametrize(
    ("values", "named", "excluded"),
    [
        ({}, True, False),
        ({"score": 0.29}, False, False),
        ({"score": 0.29, "likeness": 0.02}, True, False),
        ({"runner_up_score": 0.4}, False, False),
        ({"survives_masking": False}, False, False),
        ({"distance": 1.5}, True, False),
        ({"distance": 1.5, "score": 0.39}, False, False),
        ({"distance": 1.7, "score": 9}, False, False),
        ({"score": 0.01}, False, False),
        ({"score": 0.01, "best_likeness": -0.1}, False, True),
        ({"score": 0.01, "best_likeness": -0.1, "distance": 1.1}, False, False),
    ],
)
def test_the_rule_on_hand_built_standings(values, named, excluded):
    assert (BARS.names(standing(**values))[0], BARS.excludes_all(standing(**values))[0]) == (named, excluded)


def test_a_fold_is_judged_by_bars_that_it_did_not_set():
    rows = np.arange(30)
    own = Trials(rows, rows % 3, rows // 10, np.full(30, 100), standing(30, leader=rows % 3, score=0.9))
    outsiders = replace(own, standing=standing(30, score=np.where(rows < 10, 0.8, 0.1)))
    tested = Rule(Sides(own, outsiders), 3, has_likeness=True).by_length[100]
    assert tested.bars.to_name == pytest.approx(0.8)
    assert (tested.rates.outsiders_named.value, tested.rates.outsiders_named.texts) == (pytest.approx(1 / 3), 30)


def test_candidates_are_named_and_outsiders_seldom(case):
    writers, _, fitted = case
    assert [verdict(fitted, writer.write(300)).author for writer in writers] == [f"A{n}" for n in range(5)]
    outsiders = [verdict(fitted, Writer(seed, 1.0).write(300)) for seed in range(1000, 1040)]
    assert sum(result.author is not None for result in outsiders) <= 3


def test_writers_who_cannot_be_told_apart_are_never_named():
    writers, _, fitted = fit((9,) * 3, habits=0)
    assert {verdict(fitted, writers[0].write(300)).verdict for _ in range(20)} == {"inconclusive"}


@pytest.mark.parametrize(("words", "tested"), [(20, 20), (60, 40), (140, 150), (5000, 250)])
def test_the_error_rate_is_that_at_the_texts_length(case, words, tested):
    writers, _, fitted = case
    assert verdict(fitted, writers[0].write(words)).error_rates.words == tested


@pytest.mark.parametrize("sizes", [(40,) * 3, (120, 6, 6, 6), (3,) * 30])
def test_short_lengths_are_tested_where_the_excerpts_come_from_a_sample_of_the_texts(sizes, monkeypatch):
    monkeypatch.setattr("stylotree.attribution.trials._SNIPPETS_PER_LENGTH", 24)
    _, _, fitted = fit(sizes, words=100)
    assert list(fitted.rules["default"].by_length) == [20, 40, 80]


def test_too_few_texts_give_no_error_rate_and_no_name():
    writers, _, fitted = fit((2, 2, 1), habits=2)
    result = verdict(fitted, writers[0].write(300))
    assert (result.ranking[0].author, result.author, result.error_rates) == ("A0", None, None)
    assert "cannot show how often the method errs" in result.reason


def test_two_candidates_need_the_verifier_or_a_reference():
    writers, _, alone = fit((9, 9))
    assert "reference texts" in verdict(alone, writers[0].write(300)).reason
    others = [(f"R{seed}", Writer(seed, 1.0).write(300)) for seed in range(50, 70)]
    writers, _, helped = fit((9, 9), others)
    result = verdict(helped, writers[0].write(300))
    assert (result.author, result.error_rates.outsiders_named.texts) == ("A0", 20)
    assert sum(verdict(helped, Writer(seed, 1.0).write(300)).author is not None for seed in range(200, 240)) <= 4


def retold(text, change):
    """The same trees, with `change` applied to each word and its part of speech."""
    labels, sentences = text.labels, map(text.sentence_range, range(len(text.sentence_starts)))
    return forest(
        [
            [
                (
                    change(labels[text.word[n]], labels[text.pos[n]]),
                    labels[text.pos[n]],
                    labels[text.relation[n]],
                    text.head[n] - tokens[0],
                )
                for n in tokens
            ]
            for tokens in sentences
        ]
    )


def on_topic(text, topic):
    return retold(text, lambda word, pos: f"{topic * 3}{int(word[1:]) % 7}" if pos in ("NOUN", "VERB") else word)


def test_no_masked_feature_holds_a_content_word():
    text, families = Writer(1).write(200), [FAMILIES[n] for n in PRESETS[MASKED]]
    one, other = count_features([on_topic(text, topic) for topic in "ab"], families)
    assert (one.keys.tolist(), one.counts.tolist()) == (other.keys.tolist(), other.counts.tolist())


def test_a_lead_that_masking_reverses_is_inconclusive():
    writers, texts, authors = known_texts((9, 9, 9), habits=0.7, words=300)
    fitted = Fitted.fit([(a, on_topic(text, "xyz"[int(a[1])])) for a, text in zip(authors, texts, strict=True)])
    result = verdict(fitted, on_topic(writers[1].write(300), "x"))
    assert (result.ranking[0].author, result.topic.masked_leader, result.verdict) == ("A0", "A1", "inconclusive")
    assert result.topic.content_share == 1
    assert "masked A1 leads" in result.reason


def test_another_kind_of_writing_names_nobody_and_quotes_no_rate(tmp_path):
    write_reference(tmp_path / "known", writers=4, texts=4)
    (tmp_path / "minutes.txt").write_text(
        "Net revenue of the consolidated group for the third quarter of the fiscal year rose 4.2 percent to 310 "
        "million dollars, Acme Holdings said in a statement on Tuesday. Shares of Acme Holdings closed 12 cents "
        "higher at 41.50 dollars on the Northern Exchange. Analysts at Brown Securities said operating margins of "
        "the chemicals division, hit by higher feedstock costs in Asia, fell to 7.1 percent from 8.4 percent."
    )
    [result] = attribute(tmp_path / "known", tmp_path / "minutes.txt").results
    assert (result.verdict, result.error_rates) == ("inconclusive", None)
    assert "another kind of writing" in result.reason


@pytest.mark.parametrize("share", [0.2, 0.5, 1])
def test_distance_grows_with_the_share_of_words_that_the_known_texts_lack(case, share):
    writers, _, fitted = case
    corpus = fitted.model.corpus
    counts = corpus.count([writers[0].write(300)])
    is_word = np.isin(counts.columns, fitted.kind.known_words)
    fewer = replace(counts, values=np.where(is_word, (1 - share) * counts.values, counts.values))
    known = counts.values[is_word].sum() / 300
    assert fitted.kind.distance(fewer) - fitted.kind.distance(counts) == pytest.approx(5 * share * known, rel=0.05)


def test_other_methods_and_resampling(case):
    writers, texts, fitted = case
    model, text = fitted.model.under("default"), writers[2].write(600)
    [found] = opinions(model, texts, [text])
    assert agreement(found) == "All three methods put A2 first."
    clear, mixed = (
        stability(model, text),
        stability(model, Trees.joined([writers[0].write(200), writers[1].write(200)])),
    )
    assert (clear.leader, clear.features, clear.passages) == ("A2", 1, 1)
    assert mixed.passages < 0.9


def test_a_change_of_author_must_pay_for_itself():
    scores = np.array([[1, 0], [1, 0], [0, 1], [1, 0], [0, 1], [0, 1], [0, 1]])
    assert best_path(scores, 0).tolist() == [0, 0, 1, 0, 1, 1, 1]
    assert best_path(scores, 1.5).tolist() in ([0, 0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 1, 1, 1])
    assert best_path(scores, 9).tolist() == [1] * 7
    assert simplest_path(scores, 0, author_cost=2.9).tolist() == [0, 0, 1, 0, 1, 1, 1]
    assert simplest_path(scores, 0, author_cost=3.1).tolist() == [1] * 7


@pytest.mark.parametrize("order", [(0, 1), (3, 2, 3), (4,)])
def test_the_strip_finds_known_seams(case, order):
    writers, _, fitted = case
    found = strip(fitted.model.under("default"), Trees.joined([writers[n].write(4000) for n in order]))
    assert stretches(found) == [(f"A{n}", 8 * place + 1, 8 * place + 8) for place, n in enumerate(order)]
