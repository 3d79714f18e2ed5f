"""Changes of hand: how many are found, how many are claimed wrongly, and what the check costs an attribution."""

import time
from functools import partial
from itertools import product

import numpy as np

from benchmarks import genres
from benchmarks.corpora import Corpora, arguments, print_row, without_german
from benchmarks.left_out import LeftOut, add_fold_options
from stylotree.base.locations import shipped_engine
from stylotree.features.passages import passage_cuts, snippet_ranges
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.method import PARSED, StatedKinds
from stylotree.likelihood.weights import load_engine
from stylotree.parsing.parsers import SPACY
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.fitted import Fitted
from stylotree.questions.attribution.verdict import judge_all
from stylotree.questions.changes.rule import conclude
from stylotree.questions.changes.seams import Seams
from stylotree.questions.changes.search import panel_of, searches
from stylotree.style.reading import PASSAGE_WORDS
from stylotree.training.rules_fit import fit_changes, search, tried_splices
from stylotree.training.splices import splice_cases

SIDES, SPLICES = (400, 400, 800, 1200), 96
PAN12_SPLICES, SEGMENTS, SEGMENT_WORDS = 40, 4, 8000


def method_of(engine, language="en"):
    return engine.method(language, SPACY, DEFAULT, StatedKinds())


def changes_in(engine, texts, panel=None, language="en"):
    """The cuts that are claimed in each."""
    method = method_of(engine, language)
    found = searches(engine, method, list(map(Seams.of, texts)), panel)
    concluded = (conclude(engine.shipped_rules.changes[method.inputs], stages) for stages in found)
    return [stage.cuts if is_claimed else [] for stage, is_claimed in concluded]


def splice_table(title, apart, casts_of, count):
    """So many splices from each cast, and a quarter as many with known writing."""
    outcomes = {}
    for fold in apart.chosen:
        engine, rule = apart.folds.engine(fold), apart.rule(fold)
        for cast, has_known in product(casts_of(apart.folds, fold), (False, True)):
            writers, seed = [cast.pool.writers[n] for n in cast.writers], f"benchmark {cast.pool.name} {fold}"
            for known, own in splice_cases(writers, max(4, count // 4) if has_known else count, SIDES, has_known, seed):
                for one in search(engine, method_of(engine), known, own, [Seams.of(one.text) for one in own]):
                    row = one.outcome(rule)
                    columns = outcomes.setdefault(cast.pool.name, [[], [], [], []])
                    columns[2 * has_known + (not row["is_spliced"])].append(row["outcome"])
    print_row(title, "Found", "Claimed wrongly", "With known writing: found", "Claimed wrongly", header=True)
    table = {name: [np.mean(own) if own else np.nan for own in columns] for name, columns in outcomes.items()}
    eleven = [row for name, row in table.items() if name in genres.FIRST_ELEVEN]
    table |= {"Mean": np.nanmean(list(table.values()), axis=0), "The first eleven": np.nanmean(eleven, axis=0)}
    for name, row in table.items():
        print_row(name, *(f"{share:.1%}" for share in row))


def pools(corpora, _, apart):
    """The engine knows the genre, and none of these writers. Four folds each have some of a pool's."""
    splice_table("Genre shipped", apart, genres.shipped, max(4, (corpora.sample or SPLICES) // 4))


def unseen(corpora, _, apart):
    splice_table("Genre left out", apart, genres.left_out, corpora.sample or SPLICES)


def known_writing(corpora, problem):
    texts = corpora.trees([text for _, text in problem.known], problem.language)
    return [(author, text) for (author, _), text in zip(problem.known, texts, strict=True)]


def pan12(corpora, engine, _):
    """Two novelists in turn, twice. A passage is right if its part is closest to the one who wrote its middle."""
    problem, works = corpora.problem("pan12/I"), {}
    panel = panel_of(engine, method_of(engine), known_writing(corpora, problem))
    for (author, _), text in zip(problem.questioned, corpora.trees([t for _, t in problem.questioned]), strict=True):
        works.setdefault(author, []).append(text)
    works = {author: Trees.joined(texts) for author, texts in works.items()}
    random, right, false_claims = np.random.default_rng(0), [], []

    def segment(author, words):
        ranges = snippet_ranges(works[author], words)
        return works[author].excerpt(*ranges[random.integers(len(ranges))])

    for _ in range(corpora.sample or PAN12_SPLICES):
        authors = random.choice(list(works), 2, replace=False).tolist() * (SEGMENTS // 2)
        segments = [segment(author, int(SEGMENT_WORDS * random.uniform(0.5, 1.5))) for author in authors]
        text = Trees.joined(segments)
        [cuts], edges = changes_in(engine, [text], panel), passage_cuts(text, PASSAGE_WORDS)
        parts = [text.excerpt(*ends) for ends in zip([0, *cuts], [*cuts, len(text)], strict=True)]
        scores = panel.ratios(engine, parts).score
        middles, closest = (edges[1:] + edges[:-1]) / 2, np.array(panel.names)[scores.argmax(axis=1)]
        truth = np.array(authors)[np.searchsorted(np.cumsum(list(map(len, segments))), middles)]
        right += list(closest[np.searchsorted(cuts, middles)] == truth)
        false_claims.append(any(changes_in(engine, [segment(authors[0], 2 * SEGMENT_WORDS)], panel)))
    print_row("Set", "Passages", "Right", "Unspliced texts given a change", header=True)
    print_row("PAN12 I", len(right), f"{np.mean(right):.1%}", f"{np.mean(false_claims):.1%}")


def whole(corpora, engine, _):
    """One writer's real texts, with their quotations, dialogue and changes of subject, and no known writing."""
    print_row("Whole texts", "Given a change", header=True)
    sets = {
        "Federalist Papers": ([text for _, text in corpora.known("federalist")], "en"),
        "Novels of PAN12 I": ([text for _, text in corpora.problem("pan12/I").questioned], "en"),
        "German novels' excerpts": ([text for _, text in corpora.known("german-novels")], "de"),
    }
    for name, (texts, language) in sets.items():
        claimed = [
            any(changes_in(engine, [one], None, language)) for one in corpora.trees(corpora.some(texts), language)
        ]
        print_row(name, f"{sum(claimed)} of {len(claimed)}")


def attribution(corpora, engine, _):
    print_row("Set", "Texts", "Named", "Of those, given a change", "The check's time, to the rest's", header=True)
    for name in ("federalist", "pan18/en1", "pan19/en1", "pan19/en2", "pan19/en3", "ccat50"):
        problem = corpora.problem(name)
        known, texts = known_writing(corpora, problem), corpora.trees([t for _, t in corpora.some(problem.questioned)])
        started = time.process_time()
        fitted = Fitted.fit(engine, method_of(engine), known)
        batches = (judge_all(engine, fitted, texts[first : first + 500]) for first in range(0, len(texts), 500))
        is_named, judged = np.array([bool(one.author) for batch in batches for one in batch]), time.process_time()
        batches = (changes_in(engine, texts[first : first + 500], fitted.panel) for first in range(0, len(texts), 500))
        is_changed = np.array([bool(cuts) for batch in batches for cuts in batch])
        share = (time.process_time() - judged) / (judged - started)
        print_row(name, len(texts), is_named.sum(), (is_named & is_changed).sum(), f"{share:.2f}")


def main():
    tables = {table.__name__: table for table in (pools, unseen, pan12, whole, attribution)}
    parser = arguments(__doc__, "splices of each pool, or texts of each set")
    parser.add_argument("--tables", nargs="+", default=tables, choices=tables)
    add_fold_options(parser)
    options = parser.parse_args()
    corpora, engine = Corpora.of(options), without_german(load_engine(shipped_engine()))
    tried = partial(tried_splices, used=[PARSED])
    apart = LeftOut(corpora, options, tried, fit_changes, lambda rules: rules.changes[PARSED])
    for name in options.tables:
        tables[name](corpora, engine, apart)
        print()


if __name__ == "__main__":
    main()
