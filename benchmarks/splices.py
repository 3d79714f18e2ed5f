"""How many passages of a text spliced from two authors go to the right one."""

import numpy as np

from benchmarks.corpora import Corpora, Problem, arguments, print_row
from benchmarks.development import development_sets
from stylotree.features.passages import snippet_ranges
from stylotree.features.presets import DEFAULT
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.rolling import rolling_attribution, stretches
from stylotree.style.classifier.corpus import Corpus
from stylotree.style.classifier.model import Model

SPLICES = 40
SEGMENTS = 4


def measure(corpora, name, problem, segment_words):
    known = corpora.trees([text for _, text in problem.known])
    model = Model.fit(Corpus.build(known, [author for author, _ in problem.known])).under(DEFAULT)
    works = {}
    for (author, _), text in zip(problem.questioned, corpora.trees([t for _, t in problem.questioned]), strict=True):
        works.setdefault(author, []).append(text)
    works = {author: Trees.joined(texts) for author, texts in works.items()}
    random, right, alone, false_seams = np.random.default_rng(0), [], [], []

    def segment(author, words):
        ranges = snippet_ranges(works[author], words)
        return works[author].excerpt(*ranges[random.integers(len(ranges))])

    for _ in range(SPLICES):
        authors = random.choice(list(works), 2, replace=False).tolist() * (SEGMENTS // 2)
        parts = [segment(author, int(segment_words * random.uniform(0.5, 1.5))) for author in authors]
        ends = np.cumsum([len(part.text) + 1 for part in parts])
        for passage in rolling_attribution(model, Trees.joined(parts)):
            truth = authors[np.searchsorted(ends, sum(passage.span) / 2)]
            right.append(passage.author == truth)
            alone.append(passage.closest_alone == truth)
        false_seams.append(len(stretches(rolling_attribution(model, segment(authors[0], 2 * segment_words)))) > 1)
    print_row(name, len(right), *(f"{np.mean(values):.1%}" for values in (right, alone, false_seams)))


def main():
    parser = arguments(__doc__)
    parser.add_argument("--development", action="store_true", help="run the sets that settings are chosen on")
    options = parser.parse_args()
    corpora = Corpora(options.data, options.cache)
    print_row("Set", "Passages", "Right", "Right when read alone", "Unspliced texts given a seam", header=True)
    if not options.development:
        measure(corpora, "PAN12 I", corpora.problem("pan12/I"), 8000)
        return
    sets = dict(development_sets(corpora))
    measure(corpora, "PAN12 I's known texts", sets["PAN12 I's known texts"][0], 8000)
    measure(corpora, "CCAT50's known texts", sets["CCAT50's known texts"][0], 2000)
    papers = corpora.known("federalist")
    measure(corpora, "The known Federalist papers", Problem(papers[::2], papers[1::2]), 1500)


if __name__ == "__main__":
    main()
