"""The attribution problems that settings are chosen on. None holds a target set's questioned text."""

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
    novels = corpora.pool("novels")
    yield "PAN18 en2", [corpora.problem("pan18/en2")]
    yield "Novels, one book to another", [_split(novels, slice(0, 8), slice(8, 24))]
    unequal = []
    for first in range(0, len(novels), 5):
        sizes = dict(zip(list(novels)[first:], (16, 8, 4, 3, 2), strict=False))
        known = [(author, text) for author, size in sizes.items() for text in novels[author][:size]]
        unequal.append(Problem(known, [(author, text) for author in sizes for text in novels[author][16:]]))
    yield "Novels, 16 texts against 2", unequal
    mail = {author: texts for author, texts in corpora.pool("mail").items() if len(texts) >= 8}
    yield "Mail", [_split(mail, slice(0, 5), slice(5, None))]
    blogs = list(corpora.pool("blogs", 0, 160).items())
    yield "Blogs", [_split(dict(blogs[n : n + 40]), slice(0, 3), slice(3, 6)) for n in range(0, 160, 40)]
    reviews = [entry for entry in corpora.pool("reviews").items() if len(entry[1]) >= 3]
    yield "Reviews", [_split(dict(reviews[n : n + 30]), slice(0, 2), slice(2, 6)) for n in range(0, 120, 30)]
    news = dict(list(_by_author(corpora.known("ccat50")).items())[::2])
    yield "CCAT50's known texts", [_split(news, slice(0, 30), slice(30, 50))]
    books = _by_author(corpora.known("pan12/I"))
    yield "PAN12 I's known texts", [_split(books, slice(n, n + 1), slice(1 - n, 2 - n)) for n in (0, 1)]


def open_sets(corpora):
    """Few candidates, drawn from a genre whose other writers supply the outsiders."""
    fan_fiction = _by_author(corpora.known("pan18/en1"))
    en2 = corpora.problem("pan18/en2")
    genres = {
        "Novels": _split(corpora.pool("novels"), slice(0, 11, 2), slice(16, 24, 2)),
        "Mail": _split({a: t for a, t in corpora.pool("mail").items() if len(t) >= 8}, slice(0, 6), slice(6, 10)),
        "Blogs": _split(corpora.pool("blogs", 0, 60), slice(0, 4), slice(4, 6)),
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
