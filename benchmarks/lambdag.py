"""Whether LambdaG (Nini and others, arXiv 2403.08462) would earn a place among the engine's inputs.

On the one-candidate cases of `benchmarks.genres`, it is fused with the engine's ratio by a logistic regression that
is fitted on the other genres. Its reference writers come from the nearest population, as a shipped one's would.
"""

import random
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.corpora import Corpora, arguments, print_row
from benchmarks.genres import KNOWN_TEXTS, MAX_WRITERS, WORDS, each_left_out, standard_cases
from stylotree.features.layers import LabelledTrees, combine
from stylotree.features.passages import opening
from stylotree.likelihood.metrics import cllr
from stylotree.likelihood.simulation import Kind

ORDER, DISCOUNT, REFERENCES, SYMBOLS, CASES = 10, 0.75, 30, 500, 60


def grams(text):
    """A row per order from 1 up, and a column per token: the keys of its history, and of that with the token."""
    tokens = LabelledTrees(text).keys("Masked")
    place = np.arange(len(tokens))
    start = text.sentence_starts[np.searchsorted(text.sentence_starts, place, side="right") - 1]
    histories = [np.ones(len(tokens), np.uint64)]
    for back in range(1, ORDER):
        histories.append(combine(histories[-1], np.where(place - back >= start, tokens[place - back], np.uint64(0))))
    return np.array([histories, [combine(~history, tokens) for history in histories]])


class KneserNey:
    def __init__(self, texts):
        histories, keys = np.concatenate(texts, axis=2)
        self.tables = []
        for order in range(ORDER):
            # Below the top order, a sequence counts once for each token that comes before it.
            counted = np.unique(keys[order + 1], return_index=True)[1] if order + 1 < ORDER else slice(None)
            kinds, first, counts = np.unique(keys[order, counted], return_index=True, return_counts=True)
            contexts, context = np.unique(histories[order, counted][first], return_inverse=True)
            self.tables.append(
                (kinds, counts, contexts, np.array([np.bincount(context, counts), np.bincount(context)]))
            )

    def log_likelihood(self, text):
        def find(keys, values, wanted):
            at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
            return values[..., at] * (keys[at] == wanted)

        probability = np.full(text.shape[2], 1 / SYMBOLS)
        for (kinds, counts, contexts, totals), history, key in zip(self.tables, *text, strict=True):
            total, followers = find(contexts, totals, history)
            mass = (find(kinds, counts, key) - DISCOUNT).clip(min=0) + DISCOUNT * followers * probability
            probability = np.where(total > 0, mass / total.clip(min=1), probability)
        return np.log10(probability).sum()


def rows_of(library, engine, pool, pools):
    """For each pair: whether it is one writer's, the engine's ratio, LambdaG, and LambdaG among the known texts."""
    draw, embedding = random.Random(0), engine.embeddings["en"]

    @cache
    def read(name, writer, number):
        return grams(opening(library.pools[name].writers[writer][number], WORDS))

    @cache
    def references(name):
        texts = [
            (name, w, n) for w, own in library.pools[name].parts["embedding"].texts.items() for n in range(len(own))
        ]
        return [KneserNey([read(*one) for one in draw.sample(texts, KNOWN_TEXTS)]) for _ in range(REFERENCES)]

    @cache
    def usual(name, key):
        return np.mean([model.log_likelihood(read(*key)) for model in references(name)])

    def lambda_g(name, model, key):
        return (model.log_likelihood(read(*key)) - usual(name, key)) / read(*key).shape[2] ** 0.5

    strangers = [other for other in pools if other is not pool]
    cases = standard_cases(pool, list(range(len(pool.writers)))[:MAX_WRITERS], strangers, 1)[:CASES]
    for case, scores in zip(cases, library.scores(cases, embedding), strict=True):
        name, known = embedding.nearest_population(scores.registers.writers).name, [t[0][:3] for t in case.writers[0]]
        within = np.mean([lambda_g(name, KneserNey([read(*k) for k in known if k != one]), one) for one in known])
        model = KneserNey([read(*key) for key in known])
        for one, ratio in zip(case.questioned, engine.ratios(scores, case.space).log10_lr[:, 0], strict=True):
            if one.kind != Kind.OUTSIDER_OF_ANOTHER_GENRE:
                yield one.kind == Kind.OWN, ratio, lambda_g(name, model, one.text[0][:3]), within


def cost(by_genre, name, columns):
    others = [rows for other, rows in by_genre.items() if other != name]
    training, test = np.concatenate(others), by_genre[name]
    fused = LogisticRegression(class_weight="balanced").fit(training[:, columns], training[:, 0])
    return cllr(fused.decision_function(test[:, columns]) / np.log(10), test[:, 0] > 0)


def main():
    options = arguments(__doc__).parse_args()
    each = each_left_out(Corpora(options.data, options.cache))
    by_genre = {found[2].title: np.array(list(rows_of(*found))) for found in each}
    print_row("Cllr", "Mean", "Worst genre", "Novels", header=True)
    for title, columns in (("The engine", [1]), ("LambdaG", [2, 3]), ("Both", [1, 2, 3])):
        costs = {name: cost(by_genre, name, columns) for name in by_genre}
        found = np.mean([*costs.values()]), max(costs.values()), costs["older English novels"]
        print_row(title, *(f"{value:.3f}" for value in found))


if __name__ == "__main__":
    main()
