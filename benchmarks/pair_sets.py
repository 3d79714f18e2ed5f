"""The verification problems: PAN's, and those built from CCAT50."""

from dataclasses import dataclass, field
from itertools import count

import numpy as np

from benchmarks.corpora import read


@dataclass(frozen=True)
class Pair:
    known: list[str]
    questioned: str
    same: bool


@dataclass(frozen=True)
class PairSet:
    name: str
    pairs: list[Pair]
    reference: list[tuple[str, str]] = field(default_factory=list)


def pan_pairs(folder):
    truth = (
        line.split() for line in (folder / "truth.txt").read_text(encoding="utf-8-sig").splitlines() if line.strip()
    )
    return [
        Pair(
            [read(path) for path in sorted((folder / name).glob("known*"))],
            read(folder / name / "unknown.txt"),
            answer == "Y",
        )
        for name, answer in truth
    ]


def as_reference(pairs):
    return [(str(n), text) for n, pair in enumerate(pairs) if pair.same for text in [*pair.known, pair.questioned]]


def news_set(name, known, questioned, tested, per_author):
    """A known against a questioned text of the tested authors. The others' known texts are the reference."""
    random, pairs = np.random.default_rng(0), []
    for author in tested:
        own = [text for by, text in known if by == author]
        for number in random.permutation(len(own))[:per_author]:
            rival = random.choice([other for other in tested if other != author])
            for writer in (author, rival):
                later = [text for by, text in questioned if by == writer][:: 50 // per_author]
                pairs.append(Pair([own[number]], later[random.integers(len(later))], writer == author))
    return PairSet(name, pairs, [(author, text) for author, text in known if author not in tested])


def target_sets(corpora):
    pan = corpora.folder / "pan-verification"
    yield PairSet("blog-pairs", pan_pairs(corpora.folder / "blog-pairs"))
    yield PairSet("PAN15", pan_pairs(pan / "2015-test"))
    yield PairSet("PAN14 novels", pan_pairs(pan / "2014-novels-test"))
    yield PairSet("PAN14 essays", pan_pairs(pan / "2014-essays-train"))
    yield PairSet("PAN13", pan_pairs(pan / "2013-test"))
    yield PairSet("PAN15 with a reference", pan_pairs(pan / "2015-test"), as_reference(pan_pairs(pan / "2015-train")))
    news = corpora.problem("ccat50")
    authors = sorted({author for author, _ in news.known})
    yield news_set("CCAT50 with a reference", news.known, news.questioned, authors[::2], per_author=10)


def development_sets(corpora):
    for name in ("2015-train", "2014-novels-train", "2013-train"):
        yield PairSet(name, pan_pairs(corpora.folder / "pan-verification" / name))
    for name in ("blogs", "reviews", "mail"):
        yield PairSet(f"Unseen {name}", _early_against_late(_unseen_authors(corpora.pool(name))))
    for name, step in (("ccat50", 49), ("federalist", 4), ("pan18/en2", 2)):
        authors = {}
        for author, text in corpora.known(name):
            authors.setdefault(author, []).append(" ".join(text.split()[:900]))
        spaced = [
            texts[start : start + step + 1] for texts in authors.values() for start in range(0, len(texts) - step, step)
        ]
        names = [author for author, texts in authors.items() for _ in range(0, len(texts) - step, step)]
        yield PairSet(f"{name}'s known texts", _early_against_late(spaced, names))


def _unseen_authors(pool):
    """Those that training sets aside for its own test."""
    authors = list(pool.values())
    return [authors[n] for n in np.random.default_rng(0).permutation(len(authors))[: len(authors) // 13]]


def _early_against_late(authors, names=None):
    names, pairs = names or range(len(authors)), []
    for number, texts in enumerate(authors):
        rival = next(n % len(authors) for n in count(number + 1) if names[n % len(authors)] != names[number])
        pairs += [Pair([texts[0]], texts[-1], True), Pair([texts[0]], authors[rival][-1], False)]
    return pairs
