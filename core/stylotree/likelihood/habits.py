"""The single features beneath each family's step of a ratio."""

from collections.abc import Sequence

import numpy as np

from stylotree.base.arrays import Floats, Keys
from stylotree.features.counts import count_features, describe_features
from stylotree.features.presets import DEFAULT, FAMILIES
from stylotree.likelihood.comparison import FamilyShare, Habit
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.panel import Panel
from stylotree.likelihood.shapley import split_ratio
from stylotree.parsing.tree import Trees
from stylotree.style.classifier.explanation import KnownTexts, explain
from stylotree.style.classifier.scores import CLASSIFIERS
from stylotree.style.embedding import Embedding
from stylotree.style.reading import Reading

_HABITS_PER_FAMILY = 12
Beneath = dict[str, tuple[list[Habit], float]]
"""By family: its strongest features, and what all its features add up to."""


def explain_ratio(
    engine: Engine, panel: Panel, candidate: int, own: Sequence[Trees], text: Trees, reading: Reading, known: KnownTexts
) -> list[FamilyShare]:
    """`own` is the candidate's writing, and `known` fetches any of the panel's."""
    scores, questioned = panel.measure(engine, [text], [reading])
    beneath = _of_the_classifier(panel, candidate, text, known)
    if scores.registers and panel.writers.embedded and questioned.embedded:
        # A family's similarity is a dot product, so each feature has exactly one term of it.
        terms = panel.writers.embedded.profiles.means[candidate] * questioned.embedded.profiles.means[0]
        embedding = engine.embeddings[panel.method.language]
        rates = np.array([_rates(embedding, own), _rates(embedding, [text]), 1000 * scores.registers.population.rates])
        for family in embedding.parts.keys() & questioned.embedded.parts.keys():
            its, columns = terms[slice(*questioned.embedded.parts[family])], slice(*embedding.parts[family])
            habits = _strongest(its, embedding.vocabulary[columns], rates[:, columns], [text, *own])
            beneath[family] = habits, float(its.sum())
    log10_lr = float(engine.ratios(scores, panel.method).log10_lr[0, candidate])
    steps = split_ratio(engine, scores, panel.method, 0, candidate, log10_lr)
    return [FamilyShare(name, step, *beneath.get(name, ([], None))) for name, step in steps.items()]


def _strongest(terms: Floats, keys: Keys, rates: Floats, sources: Sequence[Trees]) -> list[Habit]:
    """The model holds no words, so a feature that neither side uses has no name, and stays in the remainder."""
    is_used = rates[:2].any(axis=0) & (terms != 0)
    chosen = np.argsort(-np.abs(terms) * is_used, kind="stable")[: min(_HABITS_PER_FAMILY, is_used.sum())].tolist()
    names = describe_features(sources, FAMILIES, keys[chosen].tolist())
    return [
        Habit(names[key], float(terms[n]), float(rates[0, n]), float(rates[1, n]), float(rates[2, n]), key)
        for n, key in zip(chosen, keys[chosen].tolist(), strict=True)
    ]


def _rates(embedding: Embedding, texts: Sequence[Trees]) -> Floats:
    bags = list(count_features(texts, FAMILIES))
    return np.asarray(1000 * embedding.lookup.matrix(bags).sum(axis=0) / max(1, sum(bag.words for bag in bags)))


def _of_the_classifier(panel: Panel, candidate: int, text: Trees, known: KnownTexts) -> Beneath:
    if not panel.scorer:
        return {}
    found = explain(
        panel.scorer.model.under(panel.method.preset), text, candidate, None, known, _HABITS_PER_FAMILY // 2
    )
    habits = [
        Habit(
            item.feature.description,
            item.feature.contribution,
            item.feature.rates[candidate],
            item.rate,
            float(np.delete(item.feature.rates, candidate).mean()),
            item.feature.key,
        )
        for item in [*found.supporting, *found.opposing]
    ]
    return {CLASSIFIERS[DEFAULT]: (habits, found.lead)}
