"""The style scores that are fitted to the case alone, and so work in any language.

The classifier's are geometric margins: its scores over the length of its coefficients. The scores themselves grow with
the known writing, for outsiders too, so in a large case they would leave the range that the calibration has met.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Floats, Ints, group_means
from stylotree.features.presets import DEFAULT, MASKED, PRESETS
from stylotree.style.classifier.corpus import Corpus, Counts
from stylotree.style.classifier.model import Model
from stylotree.style.classifier.scaling import Scaling
from stylotree.style.classifier.training import Rows, Training
from stylotree.style.similarity import Grouping, Profiles, Similarities

DELTAS = {DEFAULT: "Cosine Delta on the case's own features", MASKED: "Cosine Delta, content words masked"}
CLASSIFIERS = {DEFAULT: "The case's classifier", MASKED: "The case's classifier, content words masked"}


@dataclass(frozen=True, eq=False)
class CaseScorer:
    model: Model
    deltas: dict[str, Profiles]
    """By preset."""

    @classmethod
    def fit(cls, corpus: Corpus) -> "CaseScorer":
        model, deltas = Model.fit(corpus), {}
        writers = Grouping.of(corpus.counts.words, corpus.passage_text, corpus.text_author)
        for preset in PRESETS:
            rows = _delta_rows(model.known_vectors.standardised, model.scaling, preset)
            deltas[preset] = Profiles.of(rows, writers, {preset: (0, rows.shape[1])})
        return cls(model, deltas)

    def measure(self, counts: Counts, text: Ints) -> Similarities:
        """`text` says which questioned text each passage is from."""
        scaling, texts = self.model.scaling, Grouping.of(counts.words, text)
        vectors, deltas = scaling.apply(counts), []
        for preset, writers in self.deltas.items():
            questioned = texts.means(_delta_rows(vectors.standardised, scaling, preset))
            deltas.append(Similarities.of(questioned, writers, {DELTAS[preset]: (0, questioned.shape[1])}))
        margins = {
            preset: group_means(rows, text) / self.model.solutions[preset].length(self.model.corpus.passage_author)
            for preset, rows in self.model.scores_of(vectors).items()
        }
        return _joined(deltas, margins)


def scored_once(
    corpus: Corpus, rows: Ints, questioned: Sequence[Rows], text: Ints, absent: Sequence[Ints | None]
) -> list[Similarities]:
    """As `CaseScorer` would if it were fitted on those rows of the corpus, but with no model kept.

    `text` says which text each questioned row is from. There is a result for each of `absent`, which gives for each
    text a writer to take out of the classifier.
    """
    writers = Grouping.of(corpus.counts.words[rows], corpus.passage_text[rows], corpus.text_author)
    texts = Grouping.of(np.concatenate([counts.words[own] for counts, own in questioned]), text)

    def of_rows(standardised: Floats) -> list[Floats]:
        known, tried = np.split(np.ascontiguousarray(standardised), [len(rows)])
        whole = {"": (0, standardised.shape[1])}
        return Similarities.of(texts.means(tried), Profiles.of(known, writers, whole), whole).arrays

    # Delta is added up a family at a time, so that no rows are kept.
    totals = {preset: of_rows(np.zeros((len(rows) + len(text), 1), np.float32)) for preset in PRESETS}

    def add(family: int, standardised: Floats) -> None:
        found = of_rows(standardised)
        for preset in (preset for preset, families in PRESETS.items() if family in families):
            totals[preset] = [total + part for total, part in zip(totals[preset], found, strict=True)]

    training, scores = Training(corpus, rows, questioned, add), [dict[str, Floats]() for _ in absent]
    for preset in PRESETS:
        ridge, similarity = training.take_ridge(preset), training.similarities.pop(preset)
        for own, gone in zip(scores, absent, strict=True):
            found = ridge.solution.scores(similarity) if gone is None else ridge.scores_without(gone[text], similarity)
            length = ridge.solution.length(corpus.passage_author[rows])
            own[preset] = group_means(np.nan_to_num(found, neginf=0), text) / length
        del ridge, similarity
    deltas = [
        Similarities((DELTAS[preset],), *(total / _squared_length(training.scaling, preset) for total in own))
        for preset, own in totals.items()
    ]
    return [_joined(deltas, own) for own in scores]


def scored_among_themselves(corpus: Corpus, first: int) -> Similarities:
    """The writers from `first` on, each as a questioned text against a classifier that lacks it."""
    rows = np.flatnonzero(corpus.passage_author >= first)
    text, absent = corpus.passage_author[rows] - first, np.arange(first, len(corpus.authors))
    return scored_once(corpus, np.arange(len(corpus.passage_text)), [(corpus.counts, rows)], text, [absent])[0]


def _delta_rows(standardised: Floats, scaling: Scaling, preset: str) -> Floats:
    """Their dot product is Cosine Delta (Smith and Aldridge 2011), as the mean over the preset's families."""
    rows = standardised.compress(np.isin(scaling.family[scaling.widespread], PRESETS[preset]), axis=1)
    rows /= _squared_length(scaling, preset) ** 0.5
    return rows


def _joined(deltas: Sequence[Similarities], scores: dict[str, Floats]) -> Similarities:
    return Similarities.joined([*deltas, Similarities.of_scores({CLASSIFIERS[name]: scores[name] for name in PRESETS})])


def _squared_length(scaling: Scaling, preset: str) -> float:
    return scaling.standardised_share * max(1, len(np.intersect1d(scaling.family[scaling.widespread], PRESETS[preset])))
