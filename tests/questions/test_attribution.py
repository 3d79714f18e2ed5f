import shutil
from dataclasses import replace

import numpy as np
import pytest

from builders import Writer, known_texts, retold, write_reference
from engines import INVENTED, fit, shipped
from samples import NEWS
from stylotree import StylotreeError, attribute
from stylotree.cli import main
from stylotree.features.counts import count_features
from stylotree.features.presets import FAMILIES, MASKED, PRESETS
from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.scale import as_ratio
from stylotree.likelihood.verdict import ODDS_TO_CONCLUDE
from stylotree.parsing.tree import Trees
from stylotree.published.experiments.bench import Labelled
from stylotree.published.recipe import PAPER
from stylotree.questions.attribution.baselines import agreement, baselines, stability
from stylotree.questions.attribution.fitted import Fitted
from stylotree.questions.attribution.recipe_fit import RecipeFit
from stylotree.questions.attribution.result import Score
from stylotree.questions.attribution.verdict import concluded, judge_all


@pytest.fixture(scope="module")
def case():
    return fit((9,) * 5)


def verdict(fitted, text):
    return judge_all(shipped(), fitted, [text])[0]


def test_candidates_come_first_and_outsiders_are_seldom_named(case):
    writers, _, fitted = case
    first = [verdict(fitted, writer.write(300)).ranking[0] for writer in writers]
    assert [entry.author for entry in first] == [f"A{n}" for n in range(5)]
    assert sum(entry.log10_lr for entry in first) > 0
    outsiders = [verdict(fitted, Writer(seed, 1.0).write(300)) for seed in range(1000, 1040)]
    assert sum(result.author is not None for result in outsiders) <= 3


def test_writers_who_cannot_be_told_apart_are_never_named():
    writers, _, fitted = fit((9,) * 3, habits=0)
    assert {verdict(fitted, writers[0].write(300)).author for _ in range(20)} == {None}


@pytest.mark.parametrize(("words", "tested"), [(20, 20), (60, 40), (140, 150), (5000, 250)])
def test_the_error_rate_is_that_at_the_texts_length(case, words, tested):
    writers, _, fitted = case
    assert verdict(fitted, writers[0].write(words)).error_rates.words == tested


@pytest.mark.parametrize("sizes", [(40,) * 3, (120, 6, 6, 6), (3,) * 30])
def test_short_lengths_are_tested_where_the_excerpts_come_from_a_sample_of_the_texts(sizes, monkeypatch):
    monkeypatch.setattr("stylotree.questions.attribution.trials._SNIPPETS_PER_LENGTH", 24)
    _, _, fitted = fit(sizes, words=100)
    assert [rates.words for rates in fitted.by_length] == [20, 40, 80]


def test_too_few_texts_give_ratios_and_only_the_models_error_rates():
    writers, _, fitted = fit((2, 2, 1), habits=2)
    result = verdict(fitted, writers[0].write(300))
    assert (result.ranking[0].author, result.error_rates, result.shipped_error_rates.source) == ("A0", None, "shipped")
    assert result.ranking[0].log10_lr > 0 > result.ranking[-1].log10_lr


@pytest.mark.parametrize("sizes", [(1, 1), (1, 1, 1), (1, 4)])
def test_a_lone_long_text_is_split_and_its_tests_are_said_to_flatter(sizes):
    writers, _, fitted = fit(sizes, words=1500)
    result, validation = verdict(fitted, writers[0].write(300)), fitted.validation(list("abcde"))
    assert (result.ranking[0].author, result.ranking[0].log10_lr > 0) == ("A0", True)
    assert (result.error_rates, validation.by_length) == (None, [])
    assert validation.split_texts == list("abc")[: sizes.count(1)]
    assert "These tests flatter" in validation.summary
    assert fitted.panel.writers.sizes[:, 2].tolist() == list(sizes)


def test_texts_that_are_judged_together_do_not_affect_each_other(case):
    writers, _, fitted = case
    texts = [writer.write(words) for writer, words in zip(writers, [20, 300, 1300, 60, 300], strict=True)]
    for text, together in zip(texts, judge_all(shipped(), fitted, texts), strict=True):
        alone = verdict(fitted, text)
        assert (alone.verdict, alone.author) == (together.verdict, together.author)
        assert [one.score for one in alone.ranking] == pytest.approx([one.score for one in together.ranking], abs=1e-3)


def test_fifty_candidates_are_ranked_by_the_unbounded_score():
    writers, _, fitted = fit((3,) * 50, habits=1.5)
    result = verdict(fitted, writers[7].write(600))
    scores, ratios = zip(*((entry.score, entry.log10_lr) for entry in result.ranking), strict=True)
    assert (result.ranking[0].author, len(set(scores))) == ("A7", 50)
    assert (list(scores), list(ratios)) == (sorted(scores, reverse=True), sorted(ratios, reverse=True))
    assert result.bounds[0] <= ratios[-1] < ratios[0] <= result.bounds[1]


@pytest.mark.parametrize("others", [0, 20])
def test_two_candidates_get_an_answer_with_a_reference_or_without(others):
    writers, _, fitted = fit((9, 9), [(f"R{seed}", Writer(seed, 1.0).write(300)) for seed in range(50, 50 + others)])
    ranking = verdict(fitted, writers[0].write(300)).ranking
    assert [(entry.author, entry.log10_lr > 0) for entry in ranking] == [("A0", True), ("A1", False)]
    assert sum(verdict(fitted, Writer(seed, 1.0).write(300)).author is not None for seed in range(200, 240)) <= 4


def on_topic(text, topic):
    return retold(text, lambda word, pos: f"{topic * 3}{int(word[1:]) % 7}" if pos in ("NOUN", "VERB") else word)


def test_no_masked_feature_holds_a_content_word():
    text, families = Writer(1).write(200), [FAMILIES[n] for n in PRESETS[MASKED]]
    one, other = count_features([on_topic(text, topic) for topic in "ab"], families)
    assert (one.keys.tolist(), one.counts.tolist()) == (other.keys.tolist(), other.counts.tolist())


def test_a_lead_that_masking_reverses_names_nobody_for_their_topic():
    writers, texts, authors = known_texts((9, 9, 9), habits=0.7, words=300)
    known = [(author, on_topic(text, "xyz"[int(author[1])])) for author, text in zip(authors, texts, strict=True)]
    result = verdict(Fitted.fit(shipped(), INVENTED, known), on_topic(writers[1].write(300), "x"))
    assert (result.topic.authors[0], result.topic.masked_leader, result.topic.content_share) == ("A0", "A1", 1)
    assert "puts A0 first, but A1 once content words and names are masked" in result.topic.summary
    assert result.author != "A0"


def test_another_kind_of_writing_gets_modest_ratios_and_names_nobody(tmp_path):
    write_reference(tmp_path / "known", writers=4, texts=4)
    (tmp_path / "minutes.txt").write_text(NEWS)
    [result] = attribute(tmp_path / "known", tmp_path / "minutes.txt").results
    assert result.author is None
    assert max(entry.log10_lr for entry in result.ranking) < np.log10(ODDS_TO_CONCLUDE)


def test_other_methods_and_resampling(case):
    writers, texts, fitted = case
    model, text = fitted.model.under("default"), writers[2].write(600)
    [found] = baselines(model, [(f"A{n // 9}", known) for n, known in enumerate(texts)], [text])
    assert agreement(found) == "All three methods put A2 first."
    clear, mixed = (
        stability(model, text),
        stability(model, Trees.joined([writers[0].write(200), writers[1].write(200)])),
    )
    assert (clear.leader, clear.features, clear.passages) == ("A2", 1, 1)
    assert mixed.passages < 0.9


@pytest.mark.parametrize("leader", [0, 3])
def test_under_a_recipe_each_ratio_stays_with_its_own_candidate(case, leader):
    writers, texts, _ = case
    known = [Labelled("", f"A{n // 9}", text) for n, text in enumerate(texts)]
    recipe = RecipeFit.fit(replace(PAPER, c=0.1, threshold=0.001), (), known)
    ratios = {"A2": -1.2, "A0": 3.0, "A4": -1.5, "A1": -1.0, "A3": -2.0}
    ranked = [Score(name, ratios[name], ratios[name]) for name in sorted(ratios, key=ratios.get)[::-1]]
    default = concluded(ranked, Kinds(False, False), (-3, 3))
    result = recipe.judge(default, writers[leader].write(600))
    assert (default.author, result.ranking[0].author, result.strongest.author) == ("A0", f"A{leader}", "A0")
    assert {entry.author: entry.log10_lr for entry in result.ranking} == ratios
    assert result.author == ("A0" if leader == 0 else None)
    assert "default method" in result.reason


def test_the_papers_preset_keeps_the_default_methods_ratios_and_labels_them(evidence, capsys):
    sides = evidence / "known", evidence / "disputed"
    default, paper = (attribute(*sides, preset=preset) for preset in ("default", "paper"))
    assert main(["attribute", *map(str, sides), "--preset", "paper"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    for one, other in zip(default.results, paper.results, strict=True):
        assert {e.author: e.log10_lr for e in one.ranking} == {e.author: e.log10_lr for e in other.ranking}
        for entry in other.ranking:
            assert (
                f"{entry.author}: score {entry.score:+.3f}, default method's ratio {as_ratio(entry.log10_lr)}"
                in printed
            )
    assert (default.whose_figures, paper.whose_figures in printed) == ("", True)


@pytest.mark.parametrize(
    ("removed", "parser", "cause"), [("Colin Dev", "spacy", "at least two"), ("", "none", "parser")]
)
def test_what_the_papers_preset_lacks_is_explained(removed, parser, cause, evidence):
    for name in removed.split():
        shutil.rmtree(evidence / "known" / name)
    with pytest.raises(StylotreeError, match=cause):
        attribute(evidence / "known", evidence / "disputed", preset="paper", parser=parser)
