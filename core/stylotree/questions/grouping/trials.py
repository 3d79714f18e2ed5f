"""Measuring simulated sets, with each text read and embedded once."""

import random
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.base.progress import Progress, silent
from stylotree.evidence.canonical import fold
from stylotree.features.passages import opening, snippet_ranges
from stylotree.likelihood.accidents import accident
from stylotree.likelihood.pools import Part, Pool
from stylotree.parsing.tree import Trees
from stylotree.questions.grouping.assignments import answer_to
from stylotree.questions.grouping.measures import Measures, of_the_set, with_embedding, with_unusual_wording
from stylotree.questions.grouping.simulation import Piece, Sets
from stylotree.style.embedding import CAPITALS, PARSED, SURFACE, Embedding, spaces_for
from stylotree.style.reading import read

Parse = Callable[[Sequence[str]], Iterable[Trees]]
_SPACES = (PARSED, SURFACE)
_SETS: dict[Part, int] = {"not tested": 220, "calibration": 180, "test": 70}


@dataclass(frozen=True, eq=False)
class Trial:
    pools: frozenset[str]
    """All those that it has a word from."""
    writer: Ints
    pairs: Ints
    """A number for each pair: the same for any two texts of two writers, or for one writer's text with any other."""
    measures: dict[str, Measures]
    """By the embedding's space, and under "" without one."""


def simulated(
    pools: Sequence[Pool],
    whole: Embedding,
    unseen: Callable[[Pool], Embedding],
    parse: Parse,
    progress: Progress = silent,
) -> tuple[list[Trial], list[Trial]]:
    """Sets to fit on, and sets to test on. `unseen` gives an embedding that was fitted without a pool."""
    training, test, by_name = list[Trial](), list[Trial](), {pool.name: pool for pool in pools}
    for number, pool in enumerate(pools):
        progress("Simulating sets of anonymous texts", number / len(pools))
        plan: list[tuple[Embedding, Part]] = [(whole, "calibration"), (unseen(pool), "not tested")]
        for embedding, fitted in plan:
            for found, part in ((training, fitted), (test, "test")):
                sets = Sets(
                    pool.parts[part], [other.parts[part] for other in pools if other is not pool], fitted + part
                )
                found += trials_of([sets.draw() for _ in range(_SETS[part])], by_name, embedding, parse)
    return training, test


def trials_of(
    sets: Sequence[Sequence[Piece]], pools: Mapping[str, Pool], embedding: Embedding, parse: Parse
) -> Iterator[Trial]:
    cut = {piece: _cut(piece, pools) for piece in dict.fromkeys(piece for one in sets for piece in one)}
    texts = {piece: text for piece, text in cut.items() if text is not None}
    changed = {piece: fold(accident(piece.accident)(text.text)) for piece, text in texts.items() if piece.accident}
    texts |= dict(zip(changed, parse(list(changed.values())) if changed else (), strict=True))
    readings, number = read(list(texts.values())), {piece: n for n, piece in enumerate(texts)}
    styles = embedding.embed(readings, [*_SPACES, CAPITALS])
    starts = np.searchsorted(styles.text, np.arange(len(texts) + 1))
    for drawn in sets:
        pieces = sorted((piece for piece in drawn if piece in texts), key=number.__getitem__)
        if len(pieces) < 2:
            continue
        rows = np.concatenate([np.arange(starts[number[piece]], starts[number[piece] + 1]) for piece in pieces])
        own = [readings[number[piece]] for piece in pieces]
        bare = of_the_set(own, [texts[piece].text for piece in pieces])
        worded = with_unusual_wording(bare, own, embedding)
        measures = {s: with_embedding(worded, embedding, styles.rows(rows, spaces_for(s, False))) for s in _SPACES}
        writer, text = (np.array([zlib.crc32(str(piece[:n]).encode()) for piece in pieces]) for n in (2, 3))
        first, second = np.triu_indices(len(pieces), 1)
        yield Trial(
            frozenset(one.pool for piece in pieces for one in (piece, *(piece.assignment or ())[:2])),
            np.unique(writer, return_inverse=True)[1],
            np.where(writer[first] == writer[second], text[second], writer[first] * writer[second]),
            {"": bare, **measures},
        )


def _cut(piece: Piece, pools: Mapping[str, Pool]) -> Trees | None:
    """None where the text is too short to have such a stretch."""

    def whole(one: Piece) -> Trees:
        return pools[one.pool].writers[one.writer][one.text]

    if piece.number:
        stretches = snippet_ranges(whole(piece), piece.words)[piece.number :]
        return whole(piece).excerpt(*stretches[0]) if stretches else None
    text, task = opening(whole(piece), piece.words) if piece.words else whole(piece), piece.assignment
    return (
        answer_to(text, whole(task.subject), whole(task.form), task.share, random.Random(str(piece))) if task else text
    )
