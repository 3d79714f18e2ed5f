"""The style scores that are fitted to the case alone, and so work in any language."""

from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Floats, Ints, group_means
from stylotree.features.presets import DEFAULT, MASKED, PRESETS
from stylotree.style.classifier.corpus import Corpus, Counts
from stylotree.style.classifier.model import Model
from stylotree.style.classifier.scaling import Scaling
from stylotree.style.similarity import Grouping, Parts, Profiles, Similarities

DELTA = "Cosine Delta on the case's own features"
CLASSIFIERS = {DEFAULT: "The case's classifier", MASKED: "The case's classifier, content words masked"}


@dataclass(frozen=True, eq=False)
class CaseScorer:
    model: Model
    preset: str
    delta: Profiles

    @classmethod
    def fit(cls, corpus: Corpus, preset: str) -> "CaseScorer":
        model = Model.fit(corpus)
        writers = Grouping.of(corpus.counts.words, corpus.passage_text, corpus.text_author)
        return cls(model, preset, delta_profiles(model.known_vectors.standardised, model.scaling, writers, preset))

    def measure(self, counts: Counts, text: Ints) -> tuple[Similarities, dict[str, Floats]]:
        """`text` says which questioned text each passage is from. Also gives each preset's scores."""
        vectors, texts = self.model.scaling.apply(counts), Grouping.of(counts.words, text)
        scores = {preset: group_means(rows, text) for preset, rows in self.model.scores_of(vectors).items()}
        questioned = delta_profiles(vectors.standardised, self.model.scaling, texts, self.preset)
        return case_similarities(scores, questioned, self.delta, self.preset), scores


def delta_profiles(standardised: Floats, scaling: Scaling, grouping: Grouping, preset: str) -> Profiles:
    """Cosine Delta (Smith and Aldridge 2011), as the mean over the preset's families."""
    family = scaling.family[scaling.widespread]
    used = np.isin(family, PRESETS[preset])
    rows = standardised[:, used]
    rows /= (scaling.standardised_share * max(1, len(np.unique(family[used])))) ** 0.5
    return Profiles.of(rows, grouping, _whole(rows))


def case_similarities(scores: dict[str, Floats], questioned: Profiles, writers: Profiles, preset: str) -> Similarities:
    """`scores` holds each preset's classifier's, with a row per questioned text."""
    used = {CLASSIFIERS[name]: rows for name, rows in scores.items() if preset == DEFAULT or name == MASKED}
    delta = Similarities.of(questioned, writers, _whole(writers.means))
    return Similarities.joined([delta, Similarities.of_scores(used)])


def _whole(rows: Floats) -> Parts:
    return {DELTA: (0, rows.shape[1])}
