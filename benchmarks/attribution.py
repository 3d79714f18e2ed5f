"""How often the top of the ranking is right, beside cosine Delta on the same texts."""

import numpy as np

from benchmarks.corpora import Corpora, arguments, print_row
from benchmarks.development import development_sets
from stylotree.arrays import group_means
from stylotree.attribution.corpus import Corpus
from stylotree.attribution.delta import Delta
from stylotree.attribution.model import Model
from stylotree.attribution.recipe import PAPER, RecipeModel
from stylotree.attribution.trials import WHOLE, run_trials
from stylotree.evidence.canonical import words
from stylotree.evidence.intake import MIN_WORDS
from stylotree.features.passages import passages
from stylotree.features.presets import DEFAULT

TARGET_SETS = {
    "Federalist": ["federalist"],
    "PAN12 A, C, I": ["pan12/A", "pan12/C", "pan12/I"],
    "PAN18 en1": ["pan18/en1"],
    "CCAT50": ["ccat50"],
    "German novels": ["german-novels"],
}


def delta_leaders(problem, candidates):
    author = np.array([candidates.index(by) for by, _ in problem.known])
    similarity = Delta([text for _, text in problem.known]).cosine_scores(
        author, [text for _, text in problem.questioned]
    )
    return [candidates[number] for number in similarity.argmax(axis=1)]


def first_ranked(model, texts):
    cut = [passages(text, model.corpus.passage_words) for text in texts]
    rows = model.row_scores(model.corpus.count([passage for text in cut for passage in text]))
    return group_means(rows, np.repeat(range(len(cut)), [len(text) for text in cut])).argmax(axis=1)


def measure(corpora, name, problems, validate, paper):
    rows, held_out = [], []
    for number, problem in enumerate(problems):
        known = corpora.trees([text for _, text in problem.known], problem.language)
        authors = [author for author, _ in problem.known]
        model = (
            RecipeModel.fit(PAPER, known, authors) if paper else Model.fit(Corpus.build(known, authors)).under(DEFAULT)
        )
        corpus = model.corpus
        if validate and not paper and (tests := run_trials(corpus, known)):
            trials = tests[DEFAULT].insiders
            held_out += trials.where(trials.length == WHOLE).is_right.tolist()
        questioned = corpora.trees([text for _, text in problem.questioned], problem.language)
        baseline = delta_leaders(problem, corpus.authors)
        leaders = first_ranked(model, questioned)
        for (author, text), leader, delta in zip(problem.questioned, leaders, baseline, strict=True):
            scored = len(words(text)) >= MIN_WORDS  # a refused text counts as wrong
            right = scored and corpus.authors[leader] == author
            rows.append((f"{number} {author}", scored, right, scored and delta == author))
    author, scored, right, delta_right = map(np.array, zip(*rows, strict=True))
    resampled = np.random.default_rng(0).choice(right, (2000, len(right))).mean(axis=1)
    print_row(
        name,
        f"{right.sum()} of {len(right)}",
        f"{right.mean():.1%}",
        "{:.0%} to {:.0%}".format(*np.quantile(resampled, [0.025, 0.975])),
        f"{np.mean([right[author == one].mean() for one in set(author)]):.1%}",
        f"{scored.mean():.1%}",
        f"{np.mean(held_out):.1%}" if held_out else "",
        f"{delta_right.mean():.1%}",
        f"{right.sum() / max(1, delta_right.sum()):.2f}",
    )


def main():
    parser = arguments(__doc__)
    parser.add_argument("--development", action="store_true", help="run the sets that settings are chosen on")
    parser.add_argument("--sets", nargs="+", default=TARGET_SETS, choices=TARGET_SETS, metavar="SET")
    parser.add_argument("--paper", action="store_true", help="rank by the paper's preset")
    options = parser.parse_args()
    corpora = Corpora(options.data, options.cache)
    targets = ((name, [corpora.screened(folder) for folder in TARGET_SETS[name]]) for name in options.sets)
    titles = ("Right", "Accuracy", "95% interval", "Per author", "Coverage", "Own estimate", "Delta", "Ratio to Delta")
    print_row("Set", *titles, header=True)
    for name, problems in development_sets(corpora) if options.development else targets:
        measure(corpora, name, problems, not options.development, options.paper)


if __name__ == "__main__":
    main()
