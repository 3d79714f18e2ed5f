"""A recipe as a case's ranking. It has no scale of its own for outsiders, so the default's bar still guards it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylotree.arrays import Ints
from stylotree.attribution.fitted import Writing
from stylotree.attribution.recipe import Recipe, RecipeModel
from stylotree.attribution.result import TextResult
from stylotree.attribution.scorer import scores
from stylotree.attribution.trials import testable_folds
from stylotree.attribution.validation import Validation, summarise
from stylotree.attribution.verdict import ranking
from stylotree.parsing.tree import Trees
from stylotree.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class RecipeFit:
    model: RecipeModel
    fold: Ints
    """Of each known text; negative where it was never held out."""
    ranked_first: Ints

    @classmethod
    def fit(cls, recipe: Recipe, known: Writing, progress: Progress = silent) -> "RecipeFit":
        texts = [text for _, text in known]
        model = RecipeModel.fit(recipe, texts, [author for author, _ in known], progress)
        counts, author = model.corpus.counts.matrix, model.corpus.text_author
        fold, first = testable_folds(texts, author), np.zeros(len(texts), dtype=int)
        for number in np.unique(fold[fold >= 0]).tolist():
            progress("Validating the classifier", number / (fold.max() + 1))
            training, held_out = np.flatnonzero(fold != number), np.flatnonzero(fold == number)
            first[held_out] = (
                model.recipe.fit(counts[training], author[training]).scores(counts[held_out]).argmax(axis=1)
            )
        return cls(model, fold, first)

    def validation(self, files: Sequence[str], default: Validation | None) -> Validation | None:
        if default is None:
            return None
        tested, corpus = np.flatnonzero(self.fold >= 0), self.model.corpus
        names, folds = [files[n] for n in tested.tolist()], len(set(self.fold[tested]))
        own = summarise(corpus.authors, names, corpus.text_author[tested], self.ranked_first[tested], folds)
        return replace(own, by_length=default.by_length)

    def judge(self, default: TextResult, text: Trees) -> TextResult:
        """Someone is named only where the default names them too, so its rates of wrong naming are upper bounds."""
        result = replace(default, ranking=ranking(scores(self.model, text), self.model.corpus.authors))
        leader, guard = result.ranking[0].author, default.ranking[0].author
        if leader == guard or default.verdict == "none-of-these":
            return result
        reason = f"The text is closest to {leader}, but nobody is named. The default method puts {guard} first."
        return replace(result, verdict="inconclusive", author=None, reason=reason)
