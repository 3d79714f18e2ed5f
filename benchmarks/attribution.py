"""How often the true author is ranked first, beside cosine Delta; and how often the verdict names whom."""

import numpy as np

from benchmarks.corpora import Corpora, arguments, print_row, without_german
from benchmarks.development import development_sets, open_sets
from stylotree.base.locations import shipped_engine
from stylotree.likelihood.weights import load_engine
from stylotree.published.recipe import PAPER, RecipeModel
from stylotree.questions.attribution.fitted import Fitted
from stylotree.questions.attribution.verdict import judge_all
from stylotree.style.classifier.scorer import scores
from stylotree.style.delta import Delta

TARGET_SETS = {
    "Federalist": lambda corpora: [corpora.screened("federalist")],
    "Federalist without Madison": lambda corpora: [corpora.screened("federalist").without("Madison")],
    "PAN12 A, C, I": lambda corpora: [corpora.screened(f"pan12/{task}") for task in "ACI"],
    "PAN12 B, D, J": lambda corpora: [corpora.screened(f"pan12/{task}", "-open") for task in "ACI"],
    "PAN18 en1": lambda corpora: [corpora.screened("pan18/en1")],
    "PAN19 en1–en3": lambda corpora: [corpora.screened(f"pan19/en{number}") for number in (1, 2, 3)],
    "CCAT50": lambda corpora: [corpora.screened("ccat50")],
    "German novels": lambda corpora: [corpora.screened("german-novels")],
    "Disguised texts": lambda corpora: [corpora.screened("disguised")],
}
_TEXTS_AT_ONCE = 500
ROW = np.dtype([(name, "U80") for name in ("writer", "author", "first", "named", "verdict", "delta")])


def outcomes(corpora, engine, problem, paper):
    """A row for each questioned text, and the case's own estimate of its accuracy."""
    authors = [author for author, _ in problem.known]
    known, names = corpora.trees([text for _, text in problem.known], problem.language), list(dict.fromkeys(authors))
    writing, questioned = list(zip(authors, known, strict=True)), corpora.some(problem.questioned)
    method, encoder = corpora.method(engine, writing, problem.language)
    fitted = Fitted.fit(engine, method, writing, encoder=encoder)
    texts = [text for _, text in questioned if text]
    trees = corpora.trees(texts, problem.language)
    batches = (trees[first : first + _TEXTS_AT_ONCE] for first in range(0, len(trees), _TEXTS_AT_ONCE))
    results = [result for batch in batches for result in judge_all(engine, fitted, batch, encoder)]
    first = [result.ranking[0].author for result in results]
    if paper:
        model = RecipeModel.fit(PAPER, known, authors)
        first = [names[scores(model, text).argmax()] for text in trees]
    delta = Delta([text for _, text in problem.known]).cosine_scores(np.array(list(map(names.index, authors))), texts)
    found = {
        text: (leader, result.author or "", result.verdict, names[closest])
        for text, leader, result, closest in zip(texts, first, results, delta.argmax(axis=1), strict=True)
    }
    rows = [(f"{id(problem)} {by}", by, *found.get(text, ("", "", "refused", ""))) for by, text in questioned]
    return np.array(rows, ROW), None if paper else fitted.validation(authors)


def ranking_row(name, rows, validations):
    right, delta = rows["first"] == rows["author"], rows["delta"] == rows["author"]
    writer = np.unique(rows["writer"], return_inverse=True)[1]
    draws = np.random.default_rng(0).integers(writer.max() + 1, size=(2000, writer.max() + 1))
    resampled = np.bincount(writer, right)[draws].sum(axis=1) / np.bincount(writer)[draws].sum(axis=1)
    tested = [(one.accuracy, one.texts) for one in validations if one]
    return (
        *(name, f"{right.sum()} of {len(right)}", f"{right.mean():.1%}"),
        "{:.0%} to {:.0%}".format(*np.quantile(resampled, [0.025, 0.975])),
        f"{np.mean(rows['verdict'] != 'refused'):.1%}",
        f"{np.average([one for one, _ in tested], weights=[texts for _, texts in tested]):.1%}" if tested else "",
        *(f"{delta.mean():.1%}", f"{right.sum() / max(1, delta.sum()):.2f}"),
    )


def verdict_row(name, own, outsiders):
    shares = (
        own["named"] == own["author"],
        (own["named"] != own["author"]) & (own["named"] != ""),
        own["verdict"] == "none-of-these",
        outsiders["named"] != "",
        outsiders["verdict"] == "none-of-these",
    )
    return name, *(f"{flags.sum()} of {len(flags)} ({flags.mean():.1%})" if len(flags) else "" for flags in shares)


def main():
    parser = arguments(__doc__, "questioned texts of each problem", encoder=True)
    parser.add_argument("--development", action="store_true", help="run the sets that settings are chosen on")
    parser.add_argument("--sets", nargs="+", default=TARGET_SETS, choices=TARGET_SETS, metavar="SET")
    parser.add_argument("--paper", action="store_true", help="rank by --preset paper")
    options = parser.parse_args()
    corpora, engine, verdicts = Corpora.of(options), load_engine(shipped_engine()), []
    engine = without_german(engine)
    targets = ((name, TARGET_SETS[name](corpora)) for name in options.sets)
    print_row(
        "Set", "Right", "Accuracy", "95% interval", "Coverage", "Own estimate", "Delta", "Ratio to Delta", header=True
    )
    for name, problems in [*development_sets(corpora), *open_sets(corpora)] if options.development else targets:
        found, validations = zip(*(outcomes(corpora, engine, one, options.paper) for one in problems), strict=True)
        rows = np.concatenate(found)
        own, outsiders = rows[rows["author"] != ""], rows[rows["author"] == ""]
        if len(own):
            print_row(*ranking_row(name, own, validations))
        verdicts.append(verdict_row(name, own, outsiders))
    print()
    titles = (
        "Named rightly",
        "Named wrongly",
        "Wrongly “none of these”",
        "Outsiders named",
        "Outsiders “none of these”",
    )
    print_row("Set", *titles, header=True)
    for row in verdicts:
        print_row(*row)


if __name__ == "__main__":
    main()
