"""Measuring simulated sets, with each text read and embedded once."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.evidence.canonical import fold
from stylotree.features.passages import opening, snippet_ranges
from stylotree.likelihood.accidents import accident
from stylotree.likelihood.pools import Pool
from stylotree.parsing.tree import Trees
from stylotree.questions.grouping.assignments import on_the_subject_of
from stylotree.questions.grouping.measures import Measures, of_the_set, with_embedding
from stylotree.questions.grouping.simulation import Piece
from stylotree.style.embedding import CAPITALS, PARSED, SURFACE, TOPIC_MASKED, Embedding, spaces_for
from stylotree.style.reading import read

Parse = Callable[[Sequence[str]], Iterable[Trees]]
SPACES = (PARSED, SURFACE, TOPIC_MASKED)


@dataclass(frozen=True, eq=False)
class Trial:
    pool: str
    pools: frozenset[str]
    """All those that it has a text from."""
    writer: Ints
    measures: dict[str | None, Measures]
    """By the embedding's space, and under None without one."""


def trials_of(
    sets: Sequence[Sequence[Piece]], pools: Mapping[str, Pool], embedding: Embedding, parse: Parse
) -> Iterator[Trial]:
    cut = {piece: _cut(piece, pools) for one in sets for piece in one}
    texts = {piece: text for piece, text in cut.items() if text is not None}
    changed = {piece: fold(accident(piece.accident)(text.text)) for piece, text in texts.items() if piece.accident}
    texts |= dict(zip(changed, parse(list(changed.values())) if changed else (), strict=True))
    readings, number = read(list(texts.values())), {piece: n for n, piece in enumerate(texts)}
    spaces = [space for space in SPACES if space in embedding.spaces]
    styles = embedding.embed(readings, [*spaces, CAPITALS])
    starts = np.searchsorted(styles.text, np.arange(len(texts) + 1))
    for drawn in sets:
        pieces = sorted((piece for piece in drawn if piece in texts), key=number.__getitem__)
        if len(pieces) < 2:
            continue
        rows = np.concatenate([np.arange(starts[number[piece]], starts[number[piece] + 1]) for piece in pieces])
        bare = of_the_set([readings[number[piece]] for piece in pieces], [texts[piece].text for piece in pieces])
        embedded = {s: with_embedding(bare, embedding, styles.rows(rows, spaces_for(s, False))) for s in spaces}
        writer = np.unique([f"{piece.pool} {piece.writer}" for piece in pieces], return_inverse=True)[1]
        yield Trial(drawn[0].pool, frozenset(piece.pool for piece in pieces), writer, {None: bare, **embedded})


def _cut(piece: Piece, pools: Mapping[str, Pool]) -> Trees | None:
    """None where the text is too short to have such a stretch."""
    text = pools[piece.pool].writers[piece.writer][piece.text]
    if piece.assignment and (source := _cut(piece.assignment[0], pools)):
        text = opening(text, piece.words) if piece.words else text
        return on_the_subject_of(text, source, piece.assignment[1], random.Random(str(piece)))
    if not piece.number:
        return opening(text, piece.words) if piece.words else text
    stretches = snippet_ranges(text, piece.words)[piece.number :]
    return text.excerpt(*stretches[0]) if stretches else None
