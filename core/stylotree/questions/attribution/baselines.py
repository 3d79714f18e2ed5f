"""Whether other methods, and other samples of the evidence, put the same candidate first."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.base.phrases import listed
from stylotree.base.progress import Progress, silent
from stylotree.features.counts import without_family
from stylotree.features.passages import passages
from stylotree.likelihood.panel import Writing
from stylotree.parsing.tree import Trees
from stylotree.published.recipe import PAPER, USUAL_C, USUAL_THRESHOLD, RecipeModel
from stylotree.questions.attribution.result import Baseline, Stability
from stylotree.questions.attribution.verdict import ranking
from stylotree.style.classifier.scorer import Scorer, contrast, scores
from stylotree.style.delta import Delta

RESAMPLINGS = 500
_RANKS_KEPT = 3
_RIVALS = 4
_FEATURE_BUCKETS = 499
_PIECES, _SHORTEST_PIECE_WORDS = 8, 25


def baselines(
    default: Scorer, writing: Writing, disputed: Sequence[Trees], progress: Progress = silent
) -> list[list[Baseline]]:
    """For each disputed text."""
    known, author = [text for _, text in writing], default.corpus.text_author[: len(writing)]
    authors = default.corpus.authors[: author.max() + 1]
    recipe = replace(PAPER, c=USUAL_C, threshold=USUAL_THRESHOLD)
    models = {"The case's classifier": default}
    if any(text.is_parsed for text in known):  # sn-grams take trees
        names = [authors[number] for number in author.tolist()]
        models["Posadas-Durán and others' SVM on mixed sn-grams"] = RecipeModel.fit(recipe, known, names, progress)
    delta = Delta([text.text for text in known]).cosine_scores(author, [text.text for text in disputed])
    found = []
    for number, text in enumerate(disputed):
        progress("Asking the other methods", number / len(disputed))
        methods = {name: scores(model, text) for name, model in models.items()} | {"Cosine Delta": delta[number]}
        found.append([Baseline(method, ranking(values, authors)[:_RANKS_KEPT]) for method, values in methods.items()])
    return found


def agreement(found: Sequence[Baseline]) -> str:
    leaders = list(dict.fromkeys(baseline.ranking[0].author for baseline in found))
    if len(leaders) == 1:
        return f"{'Both' if len(found) == 2 else 'All three'} methods put {leaders[0]} first."
    return f"The methods disagree: they put {listed(leaders)} first."


def baseline_rows(found: Sequence[Baseline]) -> list[dict[str, str]]:
    places = ("First", "Second", "Third")
    return [
        {"Method": baseline.method}
        | {
            place: f"{entry.author} ({entry.score:+.2f})"
            for place, entry in zip(places, baseline.ranking, strict=False)
        }
        for baseline in found
    ]


def stability(model: Scorer, text: Trees) -> Stability:
    corpus, random = model.corpus, np.random.default_rng(0)
    counts = corpus.count_passages(text)
    leader, *rivals = np.argsort(-model.row_scores(counts).mean(axis=0), kind="stable")[: 1 + _RIVALS].tolist()

    def resampled(rows: Floats) -> Floats:
        return np.asarray(random.multinomial(len(rows), np.full(len(rows), 1 / len(rows)), RESAMPLINGS) @ rows)

    # Features are resampled in hashed buckets, so that a word which two families count is in or out of both.
    bucket = (without_family(corpus.vocabulary) % np.uint64(_FEATURE_BUCKETS)).astype(int)
    leads = [contrast(model, leader, rival) for rival in rivals]
    by_bucket = np.column_stack([np.bincount(bucket, model.contributions(counts, lead)) for lead in leads]).astype(
        float
    )
    ahead = resampled(by_bucket) + [model.starting_point(lead) for lead in leads] > 0
    pieces = passages(text, min(corpus.passage_words, max(_SHORTEST_PIECE_WORDS, int(counts.words.sum()) // _PIECES)))
    first = resampled(model.row_scores(corpus.count(pieces))).argmax(axis=1) == leader
    return Stability(
        corpus.authors[leader], float(ahead.all(axis=1).mean()), float(first.mean()) if len(pieces) > 3 else None
    )
