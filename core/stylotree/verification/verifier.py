"""Judging a pair: score it, find a population that fits it, and only then give a ratio."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from stylotree.errors import StylotreeError
from stylotree.evidence.canonical import words
from stylotree.evidence.overlap import duplicate_groups
from stylotree.parsing.tree import Trees
from stylotree.phrases import counted
from stylotree.progress import Progress, silent
from stylotree.verification.admission import without_quotations
from stylotree.verification.card import read_card
from stylotree.verification.comparison import Comparison
from stylotree.verification.population import GENRE_CEILING, MIN_AUTHORS, MIN_AUTHORS_FOR_A_GENRE, Population
from stylotree.verification.pretrained import pretrained_folder
from stylotree.verification.reading import Encodings, Reader, Reading
from stylotree.verification.resemblance import shared_niche
from stylotree.verification.result import PairResult, PopulationUsed
from stylotree.verification.samples import Writers, ends_of
from stylotree.verification.scale import in_a_sentence, verbal
from stylotree.verification.siamese import Frame
from stylotree.verification.weights import load_weights

NamedTrees = tuple[str, Trees]
# How strange the two sides may be on average, and either alone, in standard deviations. The analyst vouches
# for a reference population, so that is held to a looser test. The shipped limits turn away up to a quarter of a
# population's own pairs: a neighbouring genre, such as essays beside blogs, would otherwise get its ratios.
SHIPPED_LIMITS = (0.6, 2.0)
REFERENCE_LIMITS = (3.0, 4.0)
# What both sides share against a population only ever raises their score. A ratio below 1 is then understated,
# which is safe, so it is held to a looser test too.
_LIMITS_BELOW_ONE = (1.5, 2.0)
# Without a population to set the scale: long texts would otherwise score higher for their length alone.
_CHUNK_WORDS = 2000
_SUPPLY = (
    f"To get a ratio, supply a reference population: texts of the same kind by at least {MIN_AUTHORS} other writers, "
    "two or more from each."
)


def load_verifier(folder: Path, encodings: Encodings, progress: Progress = silent) -> "SiameseJudge | HybridJudge":
    return (
        HybridJudge(folder, progress)
        if read_card(folder).kind == "hybrid"
        else SiameseJudge(folder, encodings, progress)
    )


class SiameseJudge:
    def __init__(self, folder: Path, encodings: Encodings, progress: Progress = silent) -> None:
        card = read_card(folder)
        self.weights = load_weights(folder)
        self.reader = Reader(pretrained_folder(card.encoder, progress), self.weights.model.vocabulary, encodings)
        self._about = f"The model is a siamese verifier on {card.encoder}. The data behind its weights: {card.terms}"
        self._reference: Population | None = None

    def use_reference(self, texts: Sequence[NamedTrees], progress: Progress = silent) -> None:
        """Each text comes with its author's name."""
        by_author: dict[str, list[Trees]] = {}
        for author, text in texts:
            by_author.setdefault(author, []).append(text)
        ends = [found for own in by_author.values() if (found := ends_of(own))]
        if len(ends) < MIN_AUTHORS:
            raise StylotreeError(
                f"The reference population has {counted(len(ends), 'writer')} with two different texts, and a ratio "
                f"takes at least {MIN_AUTHORS}. Add more writers, or go without a reference."
            )
        writers = Writers.read(ends, self.reader, progress)
        self._reference = Population.fit(
            "the analyst's reference population", writers, self.weights.model, self.weights.space, is_reference=True
        )

    def judge(self, name: str, known: Sequence[NamedTrees], questioned: Trees) -> PairResult:
        _, originals = np.unique(duplicate_groups([text.text for _, text in known]), return_index=True)
        texts = [known[n][1] for n in originals.tolist()]
        own = [without_quotations(texts, [questioned]), without_quotations([questioned], texts)]
        result = self._weigh(name, known, [[self.reader.read(text) for text in side] for side in own])
        if shared := len(words(questioned.text)) - len(words(own[1][0].text)):
            reason = f"{result.reason} Passages that both sides hold ({shared:,} words) are not counted as style."
            return replace(result, reason=reason, shared_words=shared)
        return result

    def _weigh(self, name: str, known: Sequence[NamedTrees], sides: list[list[Reading]]) -> PairResult:
        joined = [Reading.joined(side) for side in sides]
        model, lengths = self.weights.model, [side.length for side in joined]
        population = self._reference or self._nearest_population([*sides[0], *sides[1]])
        # Texts longer than any in the calibration are compared a chunk at a time, to stay on its scale.
        comparison = model.compare(joined[0], joined[1], population.frame, population.calibration.longest)
        log10_lr = round(
            float(population.calibration.log10_lr(np.array([comparison.score]), np.array([lengths]))[0]), 4
        )
        if misfit := self._misfit(population, sides, joined, supports_two=log10_lr < 0):
            comparison = model.compare(joined[0], joined[1], Frame(self.weights.centre), _CHUNK_WORDS)
            reason = f"{misfit}, so there is no telling how rare their likeness is. {_SUPPLY}"
            return _scored(name, known, comparison, reason, self._about)
        bounds = population.calibration.bounds_for(lengths)
        used = PopulationUsed(population.name, population.authors, bounds, population.performance(lengths))
        reason = (
            f"{in_a_sentence(log10_lr)} The other possible writers are taken to be like those in {population.name}."
        )
        if not self._reference and log10_lr >= GENRE_CEILING:
            reason += " That is a guess from how the texts look, so stronger support takes a reference population."
        result = _scored(name, known, comparison, reason, self._about)
        return replace(result, log10_lr=log10_lr, verbal=verbal(log10_lr), population=used)

    def _nearest_population(self, texts: list[Reading]) -> Population:
        space = self.weights.space
        return min(self.weights.populations, key=lambda own: space.distances(texts, own.frame.centre)[0].sum())

    def _misfit(
        self, population: Population, sides: list[list[Reading]], joined: list[Reading], supports_two: bool
    ) -> str | None:
        """Why the population's ratio does not hold for the pair."""
        space, centre = self.weights.space, population.frame.centre
        strangeness = [population.resemblance.strangeness(space, side, centre) for side in sides]
        shipped_limits = _LIMITS_BELOW_ONE if supports_two else SHIPPED_LIMITS
        on_average, alone = REFERENCE_LIMITS if self._reference else shipped_limits
        if sum(strangeness) / 2 > on_average or max(strangeness) > alone:
            return f"These texts are unlike {population.name if self._reference else 'any that the model knows'}"
        if self._reference:
            return None
        if population.authors < MIN_AUTHORS_FOR_A_GENRE:
            return f"These texts are like {population.name}, of which the model knows too few writers"
        niche = shared_niche(*space.positions(joined, centre))
        if not supports_two and (niche > population.usual_niche([side.length for side in joined])).any():
            return f"These texts share a manner or subject that is unusual in {population.name}"
        return None


class HybridJudge:
    def __init__(self, folder: Path, progress: Progress = silent) -> None:
        from stylotree.verification.hybrid import HybridVerifier

        self._model = HybridVerifier(folder, progress)

    def use_reference(self, texts: Sequence[NamedTrees], progress: Progress = silent) -> None:
        raise StylotreeError("The joined-pair hybrid gives no ratio, so it takes no reference. Use a siamese model.")

    def judge(self, name: str, known: Sequence[NamedTrees], questioned: Trees) -> PairResult:
        card = self._model.card
        return _scored(
            name,
            known,
            self._model.compare(" ".join(text.text for _, text in known), questioned.text),
            "This model reads only the first 512 tokens of a pair, and its score is not calibrated. "
            "Use the shipped verifier to get a ratio.",
            f"The model is the joined-pair hybrid on {card.encoder}. The data behind its weights: {card.terms}",
        )


def _scored(name: str, known: Sequence[NamedTrees], comparison: Comparison, reason: str, about: str) -> PairResult:
    files = [file for file, _ in known]
    return PairResult(name, round(comparison.score, 6), None, None, reason, files, None, comparison.families, about)
