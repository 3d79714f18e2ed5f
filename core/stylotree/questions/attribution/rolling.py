"""Rolling attribution: the closest candidate for each passage of a long text."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.base.phrases import listed
from stylotree.features.family import Span
from stylotree.features.passages import passage_cuts, passages
from stylotree.parsing.tree import Trees
from stylotree.style.classifier.scorer import Scorer

SHORTEST_PASSAGE_WORDS = 250
_WANTED_PASSAGES = 8
# What each change of author, and each further author, must gain: in standard deviations of a passage's scores.
_SWITCH_COST, _AUTHOR_COST = 1.0, 4.0


@dataclass(frozen=True)
class Passage:
    span: Span
    """In the canonical text."""
    words: int
    author: str
    """Read together with its neighbours."""
    closest_alone: str
    lead: float
    """That of `author` over the closest other candidate, in this passage alone."""


def rolling_attribution(model: Scorer, text: Trees) -> list[Passage]:
    """Empty for a text of under three passages."""
    corpus = model.corpus
    length = min(corpus.passage_words, max(SHORTEST_PASSAGE_WORDS, int(text.is_word().sum()) // _WANTED_PASSAGES))
    cuts = passage_cuts(text, length)
    if len(cuts) <= 3:
        return []
    counts = corpus.count(passages(text, length))
    scores = model.row_scores(counts)
    noise = float(np.sqrt(np.mean(np.diff(scores, axis=0) ** 2) / 2))
    return [
        Passage(
            (int(text.start[cuts[n]]), int(text.end[cuts[n + 1] - 1])),
            int(counts.words[n]),
            corpus.authors[author],
            corpus.authors[scores[n].argmax()],
            float(scores[n, author] - np.delete(scores[n], author).max()),
        )
        for n, author in enumerate(simplest_path(scores, _SWITCH_COST * noise, _AUTHOR_COST * noise).tolist())
    ]


def simplest_path(scores: Floats, switch_cost: float, author_cost: float) -> Ints:
    """The best path, with authors dropped from it one by one for as long as they do not earn their cost."""

    def among(authors: Ints) -> tuple[float, Ints]:
        path = authors[best_path(scores[:, authors], switch_cost)]
        costs = switch_cost * np.count_nonzero(np.diff(path)) + author_cost * len(set(path))
        return float(scores[np.arange(len(path)), path].sum() - costs), path

    worth, path = among(np.arange(scores.shape[1]))
    while len(authors := np.unique(path)) > 1:
        fewer = max((among(authors[authors != dropped]) for dropped in authors), key=lambda found: found[0])
        if fewer[0] <= worth:
            break
        worth, path = fewer
    return path


def best_path(scores: Floats, switch_cost: float) -> Ints:
    """An author for each row, with the highest total score less a cost for each change."""
    totals = scores.astype(float)
    for row in range(1, len(totals)):
        totals[row] += np.maximum(totals[row - 1], totals[row - 1].max() - switch_cost)
    path = [int(totals[-1].argmax())]
    for before in totals[-2::-1]:
        path.append(path[-1] if before[path[-1]] >= before.max() - switch_cost else int(before.argmax()))
    return np.array(path[::-1])


def stretches(found: list[Passage]) -> list[tuple[str, int, int]]:
    """Runs of passages with one author, as (author, first, last), counting from 1."""
    runs = [list(run) for _, run in groupby(enumerate(found, 1), key=lambda item: item[1].author)]
    return [(run[0][1].author, run[0][0], run[-1][0]) for run in runs]


def summary(found: list[Passage]) -> str:
    if not found:
        return f"The text is too short to compare its parts: that takes about {3 * SHORTEST_PASSAGE_WORDS} words."
    runs = stretches(found)
    if len(runs) == 1:
        alone = sum(passage.closest_alone == passage.author for passage in found)
        return (
            f"No change of author shows. Read together, all {len(found):,} passages are closest to {runs[0][0]}; "
            f"read alone, {alone:,} are."
        )
    parts = [
        f"{author} ({first:,} to {last:,})" if last > first else f"{author} ({first:,})" for author, first, last in runs
    ]
    return f"The style changes along the text. Its {len(found):,} passages are closest, in turn, to {listed(parts)}."
