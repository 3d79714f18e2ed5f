"""A recipe as a case's ranking. It gives no ratios, so those of the default method still guard it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.base.progress import Progress, silent
from stylotree.likelihood.folds import testable_folds
from stylotree.likelihood.panel import Writing
from stylotree.likelihood.validation import Validation, summarise
from stylotree.parsing.tree import Trees
from stylotree.published.recipe import Recipe, RecipeModel
from stylotree.questions.attribution.result import TextResult
from stylotree.questions.attribution.verdict import ranking
from stylotree.style.classifier.scorer import scores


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
        if not (self.fold >= 0).any():
            return None
        tested, corpus = np.flatnonzero(self.fold >= 0), self.model.corpus
        names, folds = [files[n] for n in tested.tolist()], len(set(self.fold[tested]))
        own = summarise(corpus.authors, names, corpus.text_author[tested], self.ranked_first[tested], folds)
        return replace(own, by_length=default.by_length if default else [])

    def judge(self, default: TextResult, text: Trees) -> TextResult:
        """Someone is named only where the default names them too, so its rates of wrong naming are upper bounds."""
        ratios = {entry.author: entry.log10_lr for entry in default.ranking}
        ranked = ranking(scores(self.model, text), self.model.corpus.authors)
        result = replace(default, ranking=[replace(entry, log10_lr=ratios[entry.author]) for entry in ranked])
        leader, guard = ranked[0].author, default.ranking[0].author
        if leader == guard:
            both = f"This setting and the default method both put {leader} first."
            return replace(result, reason=f"{both} By the default method: {default.reason}")
        if default.verdict == "attributed":
            reason = f"This setting puts {leader} first, and the default method puts {guard} first, so nobody is named."
            return replace(result, verdict="inconclusive", author=None, reason=reason)
        return replace(result, reason=f"This setting puts {leader} first. By the default method: {default.reason}")
