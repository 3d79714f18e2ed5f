"""Searching an archive: how high the true account comes, how true the numbers by chance are, and the time."""

import csv
import random
import tempfile
from functools import cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

import stylotree
from benchmarks.corpora import Corpora, arguments, print_row, read, write_texts
from benchmarks.pair_sets import pan_pairs
from benchmarks.timing import STYLOTREE, spacy_alone, timed
from stylotree.case.answers import evidence_of
from stylotree.case.store import Case
from stylotree.evidence.document import sha256
from stylotree.evidence.intake import canonical_text
from stylotree.likelihood.metrics import cllr
from stylotree.parsing.tree import Trees
from stylotree.questions.search.collection import Collection
from stylotree.questions.search.trials import Trials, expected_by_chance, standardised, trial_words
from stylotree.style import reading
from stylotree.training.pool_files import _usable_writers, pool_files

BLOGGERS, PLANTED, MANY, FEW, ADDED, OTHER_STUDENTS, STUDENTS = 1000, 12, 30_000, 300, 10, 100, 40
EXPECTED = (0.1, 1, 10)


def table(path, texts):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("author", "text"), *texts])
    return path


def archive_of(corpora, folder, name, texts):
    """From pairs of author and canonical text. It takes the cache's parses, and leaves its own there."""
    path = folder / f"{name}.stylotree"
    with Case.open_or_create(path, name) as case:
        case.copy_parses(corpora.cache, map(sha256, (text for _, text in texts)))
    stylotree.archive(path, table(folder / f"{name}.csv", texts))
    with Case.read(path) as case:
        corpora.cache.copy_parses(case, {document.text_hash for document in case.all_documents()})
    return path


def ranked(corpora, title, path, queries):
    """`queries` gives each writer's late texts. It ranks as the product does, and leaves out the slower ratios."""
    with Case.copy_in_memory(path) as case:
        collection = Collection.of(evidence_of(case))
        parses = iter(corpora.trees([text for own in queries.values() for text in own]))
        texts = [Trees.joined(list(islice(parses, len(own)))) for own in queries.values()]
        probes = collection.likeness.probes(collection.portrayed(reading.read(texts), [1] * len(texts)))
        trials, rows = cache(partial(Trials.of, collection)), []
        for writer, text, scores in zip(queries, texts, standardised(collection.likeness.scores(probes)), strict=True):
            own, is_own = trials(trial_words(int(text.is_word().sum()))), np.array(collection.names) == writer
            expected = expected_by_chance(scores[~is_own], own.chance, len(scores))
            above = np.sum(scores > scores[is_own]) if is_own.any() else len(scores)
            promised = [own.found_in_top(n) if own.count else np.nan for n in (1, 10)]
            rows.append([above < 1, above < 10, *promised, *(np.sum(expected <= limit) for limit in EXPECTED)])
    means = np.mean(rows, axis=0)
    shares = ("" if np.isnan(share) else f"{share:.1%}" for share in means[:4])
    print_row(title, f"{len(collection.names):,}", *shares, *(f"{count:.2f}" for count in means[4:]))


def accuracy(corpora, folder):
    chance = (f"Strangers, where {limit} were expected" for limit in EXPECTED)
    print_row("Search", "Accounts", "First", "In the first ten", "Own tests: first", "In ten", *chance, header=True)
    writers = corpora.unfitted("blogs", corpora.sample or BLOGGERS, texts=4)
    path = archive_of(corpora, folder, "blogs", [(name, text) for name, own in writers.items() for text in own[:3]])
    ranked(corpora, "Bloggers: one late text", path, {name: own[-1:] for name, own in writers.items()})
    ranked(corpora, "Bloggers: three late texts", path, {name: own[3:] for name, own in writers.items()})
    pairs = {f"pair {n}": one for n, one in enumerate(pan_pairs(corpora.folder / "blog-pairs")) if one.same}
    path = archive_of(corpora, folder, "pairs", [(name, canonical(one.known[0])) for name, one in pairs.items()])
    ranked(corpora, "blog-pairs", path, {name: [canonical(one.questioned)] for name, one in pairs.items()})
    for name in ("lists", "tweets", "usenet"):
        writers = corpora.unfitted(name, FEW, texts=4)
        path = archive_of(
            corpora, folder, name, [(writer, text) for writer, own in writers.items() for text in own[:3]]
        )
        ranked(corpora, f"{name.capitalize()}: one late text", path, {w: own[-1:] for w, own in writers.items()})


def pairs(corpora, folder):
    """Some writers' late texts become a second account."""
    titles = (
        "Planted pairs listed",
        "Standing out",
        "Strangers standing out",
        "Strangers listed",
        "Expected at the last",
    )
    print_row("Pairs", "Accounts", *titles, header=True)
    for name, count in (("blogs", 139), ("blogs", BLOGGERS), ("lists", FEW), ("tweets", FEW), ("usenet", FEW)):
        writers = corpora.unfitted(name, count, texts=4)
        texts = [(writer, text) for writer, own in writers.items() for text in own[:3]]
        texts += [(f"{writer} again", text) for writer, own in islice(writers.items(), PLANTED) for text in own[3:6]]
        found = stylotree.search(archive_of(corpora, folder, f"{name} {count} pairs", texts), pairs=True)
        true = [pair for pair in found.pairs if len({one.removesuffix(" again") for one in pair.authors}) == 1]
        standing = sum(pair in true for pair in found.standing_out)
        counts = f"{len(true)} of {PLANTED}", standing, len(found.standing_out) - standing, found.count - len(true)
        print_row(name.capitalize(), f"{found.accounts:,}", *counts, found.pairs[-1].expected_by_chance)


def screened(corpora, path, sides, reference):
    """In a new case, which takes the cache's encodings and leaves its own there."""

    def copy_encodings(source, target):
        rows = source.connection.execute("SELECT * FROM results WHERE name GLOB 'encoding *'")
        with target.transaction() as transaction:
            transaction.executemany("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?)", rows)

    with Case.open_or_create(path, "") as case:
        copy_encodings(corpora.cache, case)
    found = stylotree.screen(*sides, reference=reference, case=path, encoder=corpora.use_encoder)
    with Case.read(path) as case:
        copy_encodings(case, corpora.cache)
    path.unlink()
    return found.results[0].log10_lr or 0


def student(corpora, folder):
    """Their own essay or a stranger's, against three earlier ones. The shipped model has met these students.

    A few at a time are outside the archive, and are each other's strangers.
    """
    folders = sorted((corpora.folder / "class").iterdir())
    work = {one.name: [read(path) for path in sorted(one.iterdir())] for one in folders}
    names, outside, rows = random.Random(0).sample(list(work), len(work)), len(work) - OTHER_STUDENTS, []
    for first in range(0, corpora.sample or STUDENTS, outside):
        tested = names[first : first + outside]
        held = [(name, text) for name in names if name not in tested for text in work[name]]
        path = archive_of(corpora, folder, f"essays {first}", held)
        for number, (name, stranger) in enumerate(zip(tested, [*tested[1:], tested[0]], strict=True)):
            known = [(name, text) for n, text in enumerate(work[name]) if n != number % 4]
            for by in (name, stranger):
                sides = {"known": known, "claimed": [(name, work[by][number % 4])]}
                sides = [write_texts(folder / f"{name} {by} {side}", texts) for side, texts in sides.items()]
                ratios = (screened(corpora, folder / "student.stylotree", sides, one) for one in (None, path))
                rows.append([by == name, *ratios])
    is_own, alone, with_archive = np.array(rows).T
    print_row("Students", "Cllr alone", "With the archive", header=True)
    print_row(len(rows) // 2, *(f"{cllr(ratios, is_own > 0):.3f}" for ratios in (alone, with_archive)))


def speed(corpora, folder):
    """Each pool text is an account."""
    print_row("Work", "Seconds", "Baseline", "Its seconds", "Ratio", "Memory", header=True)

    def show(work, whole, baseline, seconds):
        print_row(
            work,
            f"{whole.seconds:.1f}",
            baseline,
            f"{seconds:.1f}",
            f"{whole.seconds / seconds:.2f}",
            f"{whole.gigabytes:.1f} GB",
        )

    # Only an account's sample is parsed. That is all of a student's work, and about a fifth of a journalist's.
    for title, name in (("`class`", "class"), ("CCAT50's known texts", "ccat50/known")):
        whole = timed(STYLOTREE, "archive", folder / f"{Path(name).stem}.stylotree", corpora.folder / name)
        show(f"An archive of {title}", whole, "spaCy alone", spacy_alone(corpora.folder / name))
    pools = [about for about in pool_files() if about.language == "en"]
    writers = (own for about in pools for own in _usable_writers(about.path_in(corpora.folder), about))
    texts = list(dict.fromkeys(one.text for own in writers for one in own if len(one.text) < 8000))
    texts += [text for own in corpora.unfitted("blogs", BLOGGERS).values() for text in own]
    texts = [(f"account {n}", text) for n, text in enumerate(random.Random(0).sample(texts, len(texts)))]
    (query := folder / "query.txt").write_text(texts.pop()[1], encoding="utf-8")
    new, times = table(folder / "new.csv", [texts.pop() for _ in range(ADDED)]), []
    for count in (FEW, min(len(texts), corpora.sample or MANY)):
        path = archive_of(corpora, folder, str(count), texts[:count])
        times.append((timed(STYLOTREE, "search", path, query, "--json"), timed(STYLOTREE, "archive", path, new)))
    for work, few, many in zip(("A query against", "Ten texts added to"), *times, strict=True):
        show(f"{work} {count:,} accounts", many, f"The same with {FEW}", few.seconds)


def canonical(text):
    return canonical_text("text.txt", text.encode())


PARTS = {part.__name__: part for part in (accuracy, pairs, student, speed)}


def main():
    parser = arguments(__doc__, "accounts or students", encoder=True)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--keep", type=Path, help="leave the archives in this empty folder")
    options = parser.parse_args()
    corpora = Corpora.of(options)
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            PARTS[name](corpora, options.keep or Path(folder))
            print()


if __name__ == "__main__":
    main()
