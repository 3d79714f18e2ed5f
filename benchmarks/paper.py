"""The mixed sn-gram paper's Tables 5, 7, 8, 9 and 11, with our accuracy beside its own in brackets.

Every cell has C = 0.1 and a variance threshold of 0.001. With --cache it resumes where it was stopped.
"""

from functools import cache

from benchmarks import published
from benchmarks.corpora import Corpora, arguments, print_row
from stylotree.case.cache import CaseCache
from stylotree.features.parts import Part
from stylotree.published.experiments.bench import Bench, Labelled, Run
from stylotree.published.recipe import Recipe


def main():
    options = arguments(__doc__).parse_args()
    corpora = Corpora(options.data, options.cache)

    @cache
    def bench(name):
        problem = corpora.problem(name)
        sides = (
            zip(side, corpora.trees([text for _, text in side]), strict=True)
            for side in (problem.known, problem.questioned)
        )
        return Bench(*([Labelled("", author, trees) for (author, _), trees in side] for side in sides))

    def cell(name, theirs, *recipe, **choices):
        setting = Recipe(tuple(Part(*part) for part in recipe), **choices)
        run = CaseCache(corpora.cache).kept(
            f"{name} {setting}", corpora.parser.version, Run, lambda: bench(name).run(setting)
        )
        return f"{100 * run.outcome.accuracy:.1f} ({theirs:.1f})"

    def table(title, *columns):
        print(f"\n### {title}\n")
        print_row(*columns, header=True)

    table(
        "Table 5: PAN12, at size 4 for homogeneous types and 3 for mixed",
        "Type",
        *(f"{t} {c}" for t in "ACI" for c in ("MNB", "SVM")),
    )
    for name, theirs in published.TABLE_5.items():
        columns = zip(((task, classifier) for task in "ACI" for classifier in ("bayes", "svm")), theirs, strict=True)
        part = (name, (3,) if "-" in name else (4,))
        print_row(name, *(cell(f"pan12/{task}", value, part, classifier=kind) for (task, kind), value in columns))
    bench.cache_clear()

    for title, rows, choice, columns in (
        (
            "Table 7: CCAT50, SVM by selection",
            published.TABLE_7,
            "selection",
            {"All": "none", "Variance": "variance", "3-PCA": "pca"},
        ),
        (
            "Table 8: CCAT50, homogeneous",
            published.TABLE_8,
            "classifier",
            {"LR": "logistic", "SVM": "svm", "MNB": "bayes"},
        ),
        ("Table 9: CCAT50, mixed", published.TABLE_9, "classifier", {"LR": "logistic", "SVM": "svm", "MNB": "bayes"}),
    ):
        table(title, "Type", "Sizes", *columns)
        for name, by_size in rows.items():
            for sizes, theirs in zip(published.SIZES, by_size, strict=True):
                cells = (
                    cell("ccat50", value, (name, sizes), **{choice: kind})
                    for kind, value in zip(columns.values(), theirs, strict=True)
                )
                print_row(name, Part(name, sizes).size_label, *cells)

    table("Table 11: CCAT50, POS-Word 2+3 with a second type", "Second type", "SVM")
    for second, theirs in published.TABLE_11.items():
        print_row(Part(*second).title, cell("ccat50", theirs, ("POS-Word", (2, 3)), second))


if __name__ == "__main__":
    main()
