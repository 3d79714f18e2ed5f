"""The one engine behind every question: style scores and context in, bounded likelihood ratios out."""

from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Flags, Floats, Ints
from stylotree.base.errors import StylotreeError
from stylotree.evidence.language import ENGLISH, language_name
from stylotree.features.presets import MASKED
from stylotree.likelihood import method as inputs
from stylotree.likelihood.bounds import Bounds, company_of
from stylotree.likelihood.calibration import Calibration, Weighed, as_arrays
from stylotree.likelihood.context import Scores, inputs_for, reach
from stylotree.likelihood.method import Method, StatedKinds
from stylotree.likelihood.rules import Rules
from stylotree.likelihood.shipped_tests import Design, ShippedTests, Situation
from stylotree.parsing.parsers import SPACY
from stylotree.style.embedding import Embedding, Population

_PAIRS_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class Ratios:
    """A row per text and a column per writer, in log10. Minus infinity for one who is absent."""

    score: Floats
    """What ranks: the log ratio before its bounds."""
    log10_lr: Floats
    situations: list[Situation]
    """This and the rest are for each text and its leader."""
    bounds: Floats
    chance_of_different_kinds: Floats
    """0 or 1 where that was stated."""
    scope: str
    """That of the tests for the known writing's own kind."""

    def bounds_of(self, text: int) -> tuple[float, float]:
        lower, upper = self.bounds[text].round(4).tolist()
        return lower, upper


@dataclass(frozen=True, eq=False)
class Engine:
    embeddings: dict[str, Embedding]
    """By language."""
    calibration: Calibration
    familiarity: list[float]
    """The weights of `typicality`, in the log odds that some writing is of the population that it is nearest to."""
    bounds: Bounds
    tests: ShippedTests
    rules: Rules | None = None
    """None in a verifier of the analyst's own."""

    @property
    def shipped_rules(self) -> Rules:
        assert self.rules is not None, "only verification takes another model than the shipped one"
        return self.rules

    def populations(self, language: str) -> dict[str, str]:
        """Titles by name."""
        embedding = self.embeddings.get(language)
        return {population.name: population.title for population in embedding.populations} if embedding else {}

    def method(self, language: str, parser: str, preset: str, kinds: StatedKinds, encoder: bool = False) -> Method:
        """`encoder` asks for it, wherever it can serve."""
        names = self.populations(language)
        for name in (name for name in (kinds.population, kinds.questioned_population) if name and name not in names):
            choice = f"Choose one of {', '.join(names)}." if names else "Leave it out: that language has none."
            raise StylotreeError(f"There is no population {name!r} for {language_name(language)}. {choice}")
        # The embedding knows spaCy's English labels, and no other parser's.
        used = (
            inputs.CASE_ALONE
            if not names
            else inputs.PARSED
            if (language, parser) == (ENGLISH, SPACY)
            else inputs.UNPARSED
        )
        encoder = encoder and bool(names) and bool(self.embeddings[language].projections)
        method = Method(
            language, preset, inputs.ALL_INPUTS if encoder and used == inputs.PARSED else used, encoder, kinds
        )
        return method.topic_masked if preset == MASKED else method

    def ratios(
        self, scores: Scores, method: Method, wanted: Flags | None = None, chance: float | None = None
    ) -> Ratios:
        """Of each text against each candidate; or else against the `wanted` writers, while the rest get the bound.

        A question that can tell the `chance` of different kinds better than one comparison can gives it for all.
        """
        width = scores.candidates if wanted is None else wanted.shape[1]
        is_there = np.arange(width) != scores.gone[:, None]
        text, writer = np.nonzero(is_there if wanted is None else is_there & wanted)
        weighed, kinds_differ = self.weigh(scores, method, text, writer), stated_difference(scores, method)
        if chance is not None:
            weighed = weighed._replace(chance=np.full(len(text), chance))
        score, chances = np.full(is_there.shape, -np.inf), np.zeros(is_there.shape)
        score[text, writer] = weighed.scores(kinds_differ)
        chances[text, writer] = weighed.chance if kinds_differ is None else kinds_differ
        leader = score.argmax(axis=1)
        chances = chances[np.arange(len(leader)), leader]
        scope = self.scope(method.language, method.inputs, self._typical_population(scores))
        scopes = scopes_of(scope, chances, kinds_differ)
        words, known_words = scores.questioned_sizes[:, 0], scores.writer_sizes[leader, 0]
        in_a_class = (leader < scores.named) & (scores.anonymous > 0)
        company = company_of(scores.others, in_a_class)
        bounds = self.bounds_for(scope, chances, kinds_differ, method.inputs, company, words, known_words)
        columns = (own.tolist() for own in (scopes, words, known_words, in_a_class))
        situations = [
            Situation(own, method.inputs, scores.candidates, scores.others, *rest)
            for own, *rest in zip(*columns, strict=True)
        ]
        log10_lr = np.where(is_there, score.clip(bounds[:, :1], bounds[:, 1:]), -np.inf)
        return Ratios(score, log10_lr, situations, bounds, chances, scope)

    def bounds_for(self, scope: str, chance: Floats, stated: bool | None, used: str, *sizes: Ints) -> Floats:
        """`sizes` are those of `bands`. Mere doubt about the kinds never widens the bounds for one kind."""
        found = self.bounds.of(scopes_of(scope, chance, stated), used, *sizes)
        lower, upper = self.bounds.of(np.full(len(chance), scope), used, *sizes).T[..., None]
        return found if stated else found.clip(lower, upper)

    def weigh(self, scores: Scores, method: Method, text: Ints, writer: Ints) -> Weighed:
        if not len(text):
            return Weighed(*np.zeros((3, 0)))
        blocks = (slice(first, first + _PAIRS_AT_ONCE) for first in range(0, len(text), _PAIRS_AT_ONCE))
        rows = (as_arrays(inputs_for(scores, method.families, text[block], writer[block])) for block in blocks)
        return Weighed(*map(np.concatenate, zip(*map(self.calibration.weigh, rows), strict=True)))

    def scope(self, language: str, used: str, population: str | None) -> str:
        """Of the tests within one kind of writing. With no embedding, every kind in every language is unseen alike."""
        has_embedding = used not in (inputs.CASE_ALONE, inputs.CASE_ALONE_MASKED)
        return self.tests.scope(language, population) if has_embedding else self.tests.scope(ENGLISH, None)

    def is_typical(self, population: Population, registers: Floats, sizes: Ints) -> bool:
        return bool(typicality(population, registers, sizes) @ np.array(self.familiarity) > 0)

    def _typical_population(self, scores: Scores) -> str | None:
        if scores.registers is None:
            return None
        population, own = scores.registers.population, slice(scores.candidates)
        is_typical = self.is_typical(population, scores.registers.writers[own], scores.writer_sizes[own])
        return population.name if is_typical else None


def scopes_of(scope: str, chance: Floats, stated: bool | None) -> np.ndarray:
    """Of the tests that speak for each comparison, given its chance of different kinds."""
    across: Design = "across, judged" if stated is None else "across, stated"
    return np.where(chance > 0.5, across, scope)


def typicality(population: Population, registers: Floats, sizes: Ints) -> Floats:
    """How far some writers lie from a population, together and one by one, and how well that can be measured."""
    gaps, (words, passages, _) = population.deviations(registers), sizes.sum(axis=0).clip(min=1)
    distances = np.log([np.mean(gaps.mean(axis=0) ** 2) + 0.05, np.mean(gaps**2) + 0.05])
    amounts = passages**-0.5, len(sizes) ** -0.5, len(sizes) / passages, passages / words * 20
    return np.array([1, *distances, reach(population, registers.mean(axis=0)), *amounts])


def stated_difference(scores: Scores, method: Method) -> bool | None:
    """Whether the kinds differ, as far as the analyst has said. To name the questioned text's kind is to say."""
    kinds = method.kinds
    if kinds.differ is None and kinds.questioned_population and scores.registers:
        return kinds.questioned_population != scores.registers.population.name
    return kinds.differ
