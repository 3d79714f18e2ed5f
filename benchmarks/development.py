"""The attribution problems that settings are chosen on. None holds a target's questioned text or a fitted writer."""

import numpy as np

from benchmarks.corpora import Problem


def _split(authors, known, questioned):
    return Problem(
        [(author, text) for author, texts in authors.items() for text in texts[known]],
        [(author, text) for author, texts in authors.items() for text in texts[questioned]],
    )


def _by_author(pairs):
    authors = {}
    for author, text in pairs:
        authors.setdefault(author, []).append(text)
    return authors


def development_sets(corpora):
    yield "PAN18 en2", [corpora.problem("pan18/en2")]
    for name, count in (("blogs", 160), ("lists", 120), ("usenet", 60), ("fanfic", 60)):
        writers = list(corpora.unfitted(name, count, texts=4).items())
        casts = (dict(writers[first : first + 30]) for first in range(0, len(writers) - 1, 30))
        yield name.capitalize(), [_split(cast, slice(0, 3), slice(3, 6)) for cast in casts]
    news, unequal = dict(list(_by_author(corpora.known("ccat50")).items())[::2]), []
    yield "CCAT50's known texts", [_split(news, slice(0, 30), slice(30, 50))]
    for first in range(0, len(news), 5):
        sizes = dict(zip(list(news)[first:], (16, 8, 4, 3, 2), strict=False))
        known = [(author, text) for author, size in sizes.items() for text in news[author][:size]]
        unequal.append(Problem(known, [(author, text) for author in sizes for text in news[author][40:]]))
    yield "The same, 16 texts against 2", unequal
    books = _by_author(corpora.known("pan12/I"))
    yield "PAN12 I's known texts", [_split(books, slice(n, n + 1), slice(1 - n, 2 - n)) for n in (0, 1)]


def open_sets(corpora):
    """Few candidates, drawn from a genre whose other writers supply the outsiders."""
    fan_fiction = _by_author(corpora.known("pan18/en1"))
    en2 = corpora.problem("pan18/en2")
    genres = {
        "Lists": _split(corpora.unfitted("lists", 60, texts=4), slice(0, 3), slice(3, 6)),
        "Blogs": _split(corpora.unfitted("blogs", 60, texts=5), slice(0, 4), slice(4, 6)),
        "CCAT50's known texts": _split(_by_author(corpora.known("ccat50")[:1250]), slice(0, 30, 2), slice(34, 50, 4)),
        "PAN18 en1's known texts": _split(fan_fiction, slice(0, 5), slice(5, 7)),
        "PAN18 en2": en2,
    }
    random = np.random.default_rng(0)
    for name, genre in genres.items():
        authors = list(_by_author(genre.known))
        for size, draws in ((2, 6), (3, 4), (9, 2)):
            if size < len(authors):
                yield (
                    f"{name}, {size} candidates",
                    [_among(genre, random.permutation(authors), size) for _ in range(draws)],
                )


def _among(problem, authors, size):
    candidates, outsiders = set(authors[:size]), set(authors[size : size + 10])
    return Problem(
        [(author, text) for author, text in problem.known if author in candidates],
        [(by if by in candidates else "", text) for by, text in problem.questioned if by in candidates | outsiders],
    )
