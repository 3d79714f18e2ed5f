"""The verdict on one disputed text, with its reason."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.features.presets import DEFAULT, MASKED
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.panel import kinds_of
from stylotree.likelihood.performance import error_rates
from stylotree.likelihood.scale import as_ratio, in_a_sentence, verbal
from stylotree.likelihood.shapley import inputs_named
from stylotree.likelihood.verdict import NONE_OF_THESE, decide, ratio_needed
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.fitted import Fitted
from stylotree.questions.attribution.result import Score, TextResult, TopicCheck
from stylotree.questions.verification.result import PairResult
from stylotree.style.encoder import Encoder
from stylotree.style.reading import read

_SHOWN_SIDE_BY_SIDE = 5


def judge_all(
    engine: Engine, fitted: Fitted, texts: Sequence[Trees], encoder: Encoder | None = None, searched: int = 0
) -> list[TextResult]:
    """The results have no file names yet."""
    method, authors = fitted.panel.method, fitted.candidates
    scores = fitted.panel.measure(engine, texts, read(texts, encoder))[0]
    ratios, shipped, results = engine.ratios(scores, method), cache(partial(error_rates, engine.tests)), []
    for number, situation in enumerate(ratios.situations):
        score, kinds = ratios.score[number], kinds_of(engine, method, scores, ratios, number)
        results.append(
            replace(
                concluded(ranking(score, authors, ratios.log10_lr[number]), kinds, ratios.bounds_of(number), searched),
                error_rates=None if kinds.differ else fitted.error_rates(situation.words),
                shipped_error_rates=shipped(situation.rounded),
                topic=_topic_check(scores.classified(DEFAULT)[number], scores.classified(MASKED)[number], authors),
                inputs=inputs_named(scores, method, number, int(score.argmax())),
                situation=situation,
            )
        )
    return results


def of_one_candidate(author: str, pair: PairResult, searched: int = 0) -> TextResult:
    if pair.score is None:
        return TextResult("", "refused", None, pair.reason, [])
    entry = Score(author, pair.score, pair.log10_lr)
    result = TextResult("", "inconclusive", None, pair.reason, [entry])
    if pair.kinds and pair.population:
        result = concluded([entry], pair.kinds, pair.population.bounds, searched)
    return replace(
        result, shipped_error_rates=pair.shipped_error_rates, inputs=pair.inputs, pair=pair, batch=pair.batch
    )


def concluded(ranked: list[Score], kinds: Kinds, bounds: tuple[float, float], searched: int = 0) -> TextResult:
    needed = ratio_needed(np.array([entry.log10_lr for entry in ranked], dtype=float), searched)
    reachable = round(needed, 4) if needed <= bounds[1] else None
    result = _verdict(ranked, reachable, bounds[1], searched)
    return replace(result, reason=f"{result.reason} {kinds.summary}", kinds=kinds, bounds=bounds, needed=reachable)


def _verdict(ranked: list[Score], threshold: float | None, highest: float, searched: int) -> TextResult:
    """From the ratios as they are printed, so that anyone can check the verdict."""
    ratios = np.array([entry.log10_lr for entry in ranked], dtype=float)
    verdict, name, best = int(decide(ratios[None], len(ranked), searched)[0]), ranked[0].author, float(ratios[0])
    weight = in_a_sentence(best, f"{name} is the author", "someone else is the author")
    weight = f"{weight[:-1]}: {verbal(best, (name, 'another writer'))}."
    if verdict == NONE_OF_THESE:
        closest = f"Even the closest candidate, {name}, is unlike the text. " * (len(ranked) > 1)
        return TextResult("", "none-of-these", None, closest + weight, ranked)
    needed = f"Naming {name} would take more than the {as_ratio(highest)} that the tests support for a case like this"
    if threshold is not None:
        needed = f"Naming {name} takes a ratio of about {as_ratio(threshold)}"
    if threshold is not None and searched:
        needed += f", after a search of {searched:,} accounts"
    elif threshold is not None and len(ranked) > 1 and ratios[1] > 0:
        needed += f", since {ranked[1].author} has one of {as_ratio(float(ratios[1]))}"
    if verdict == 0:
        return TextResult("", "attributed", name, f"{weight} {needed}.", ranked)
    closest = f"The text is closest to {name}, but nobody is named. " * (len(ranked) > 1)
    return TextResult("", "inconclusive", None, f"{closest}{weight} {needed}.", ranked)


def ranking(scores: Floats, authors: Sequence[str], log10_lr: Floats | None = None) -> list[Score]:
    values = scores.astype(float).round(6).tolist()
    ratios = [None] * len(values) if log10_lr is None else log10_lr.round(4).tolist()
    return [Score(authors[n], values[n], ratios[n]) for n in np.argsort(-scores, kind="stable").tolist()]


def _topic_check(default: Floats, masked: Floats, authors: Sequence[str]) -> TopicCheck:
    best = np.argsort(-default, kind="stable")[:_SHOWN_SIDE_BY_SIDE].tolist()
    leader, rival = best[:2]
    kept = (masked[leader] - masked[rival]) / max(default[leader] - default[rival], 1e-9)
    shown = list(dict.fromkeys([*best, int(masked.argmax())]))
    return TopicCheck(
        [authors[n] for n in shown],
        default[shown].astype(float).round(6).tolist(),
        masked[shown].astype(float).round(6).tolist(),
        round(float(np.clip(1 - kept, 0, 1)), 4),
    )
