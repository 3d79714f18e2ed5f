"""Grouping: sets of 20 texts by 8 writers with each genre left out; PAN 2017; a class's essays; and the speed."""

import json
import random
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import stylotree
from benchmarks.corpora import Corpora, arguments, print_row
from benchmarks.genres import FIRST_ELEVEN, left_out
from benchmarks.left_out import LeftOut, add_fold_options
from benchmarks.timing import STYLOTREE, spacy_alone, timed
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.method import PARSED, Method
from stylotree.questions.grouping.groups import b_cubed
from stylotree.questions.grouping.reliability import Reliability
from stylotree.training.rules_fit import TriedSet, as_table, fit_grouping, set_outcome, tried_sets
from stylotree.training.sets import dealt, set_of

TEXTS, WRITERS, SETS, CLASSES, MANY_TEXTS = 20, 8, 40, 15, 1000
# The library compares every two passages of the sets that it is given together.
_SETS_AT_ONCE = 5


def outcomes(apart, fold, cast, count):
    """Neither the engine nor the rule has met this genre."""
    engine, method, draw = apart.folds.engine(fold), Method("en", DEFAULT, PARSED), random.Random(17)
    works = list(map(cast.work, cast.writers))
    texts = ([(one,) for one in dealt(draw.sample(works, WRITERS), TEXTS, draw)] for _ in range(count))
    sets = [set_of(own, cast.pool.name, draw) for own in texts]
    for cases in (sets[first : first + _SETS_AT_ONCE] for first in range(0, count, _SETS_AT_ONCE)):
        for case, scores in zip(cases, apart.folds.library.scores(cases, engine.embeddings["en"]), strict=True):
            yield set_outcome(apart.rule(fold), TriedSet.of(apart.folds.library, engine, method, case, scores))


def genres(corpora, apart):
    found = {
        cast.pool.name: list(outcomes(apart, fold, cast, corpora.sample or SETS))
        for fold in apart.chosen
        for cast in left_out(apart.folds, fold)
    }
    found |= {
        "All": [row for own in found.values() for row in own],
        "The first eleven": [row for name, own in found.items() if name in FIRST_ELEVEN for row in own],
    }
    titles = "B-cubed F", "Range held", "Right firm pairs in a set", "Firm pairs wrong", "Tentative pairs wrong"
    print_row("Genre left out", *titles, header=True)
    for name, rows in found.items():
        own = Reliability.of(as_table(rows))
        shares = (f"{wrong / max(1, every):.1%} of {every:,}" for wrong, every in (own.firm_pairs, own.tentative_pairs))
        right = (own.firm_pairs[1] - own.firm_pairs[0]) / own.sets
        print_row(name, f"{own.b_cubed:.3f}", f"{own.range_held:.0%}", f"{right:.1f}", *shares)


def scored(groups, truth):
    """A text that was refused stands alone."""
    number = {name: n for n, own in enumerate(groups) for name in own}
    found = np.array([number.get(name, -1 - n) for n, name in enumerate(truth)])
    return b_cubed(found, np.unique(list(truth.values()), return_inverse=True)[1])


def grouped(texts, **options):
    """`texts` is by file name."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            (Path(folder) / name).write_bytes(text)
        return stylotree.group(folder, **options)


def pan17(corpora, _):
    print_row("PAN 2017", "B-cubed F", "Range held", header=True)
    for parser in ("spacy", "none"):
        rows = []
        for problem in corpora.some(sorted((corpora.folder / "pan17-clustering").iterdir())):
            truth = json.loads((problem / "truth.json").read_text())
            result = stylotree.group(problem / "texts", parser=parser)
            writers = {name: n for n, own in enumerate(truth) for name in own}
            rows.append([scored(result.groups, writers), result.writers[0] <= len(truth) <= result.writers[1]])
        print_row(f"--parser {parser}", *(f"{value:.3f}" for value in np.mean(rows, axis=0)))


def classes(corpora, _):
    """The shipped model knows some of these students."""
    print_row("Essays on four assignments", "B-cubed F: students", "assignments", header=True)
    students, draw = sorted(path for path in (corpora.folder / "class").iterdir() if path.is_dir()), random.Random(0)
    for count, each in ((5, 4), (20, 1)):
        rows = []
        for _ in range(corpora.sample or CLASSES):
            paths = [path for one in draw.sample(students, count) for path in draw.sample(sorted(one.iterdir()), each)]
            result = grouped({f"{n}.txt": path.read_bytes() for n, path in enumerate(paths)})
            truths = ({f"{n}.txt": path.parts[part] for n, path in enumerate(paths)} for part in (-2, -1))
            rows.append([scored(result.groups, truth) for truth in truths])
        print_row(f"{count} students, {each} each", *(f"{value:.3f}" for value in np.mean(rows, axis=0)))


def speed(corpora, _):
    writers = corpora.unfitted("blogs", (corpora.sample or MANY_TEXTS) // 4)
    texts = [(writer, text) for writer, own in writers.items() for text in own[:4]]
    with tempfile.TemporaryDirectory() as folder:
        for number, (_, text) in enumerate(texts):
            (Path(folder) / f"{number}.txt").write_text(text, encoding="utf-8")
        parse, whole = spacy_alone(folder), timed(STYLOTREE, "group", folder, "--json")
    result, truth = json.loads(whole.output), {f"{n}.txt": writer for n, (writer, _) in enumerate(texts)}
    print(f"{len(texts):,} blog texts by {len(writers)} writers: {whole.seconds:.0f} s and {whole.gigabytes:.1f} GB,")
    print(f"{whole.seconds / parse:.2f} times spaCy's parse. B-cubed F {scored(result['groups'], truth):.3f};")
    print("between {} and {} writers.".format(*result["writers"]))


PARTS = {part.__name__: part for part in (genres, pan17, classes, speed)}


def main():
    parser = arguments(__doc__, "sets of each kind, or texts for the speed")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    add_fold_options(parser)
    options = parser.parse_args()
    corpora, tried = Corpora.of(options), partial(tried_sets, used=[PARSED])
    apart = LeftOut(corpora, options, tried, fit_grouping, lambda rules: rules.grouping[PARSED])
    for name in options.only:
        PARTS[name](corpora, apart)


if __name__ == "__main__":
    main()
