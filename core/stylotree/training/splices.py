"""Simulated texts with a known answer: one writer's work joined to another's, or to more of their own."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stylotree.likelihood.panel import Writing
from stylotree.parsing.tree import Trees

SIDES = (300, 400, 400, 400, 400, 800, 800, 1200, 1600, 3200)
_KNOWN_WRITERS = (1, 1, 1, 2, 3, 5, 10)
_KNOWN_TEXTS = (1, 2, 3, 6, 12)
_SHARE_BY_KNOWN_WRITERS = 0.6
_SPLICES_PER_CASE, _ATTEMPTS = 4, 50


@dataclass(frozen=True, eq=False)
class Splice:
    text: Trees
    change: int | None
    """The words before the second writer, if there is one."""


def splice_cases(
    writers: Sequence[Sequence[Trees]], count: int, sides: Sequence[int], has_known: bool, seed: str
) -> Iterator[tuple[Writing, list[Splice]]]:
    """Known writing, and splices that share no text with it. Half are in one hand, and are joined in the same way.

    A side is as few whole texts as reach one of the lengths in `sides`.
    """
    draw = random.Random(seed)
    for _ in range(count // _SPLICES_PER_CASE):
        spare = [draw.sample(own, len(own)) for own in writers]
        named = draw.sample(range(len(spare)), min(draw.choice(_KNOWN_WRITERS), len(spare) - 1)) if has_known else []
        known, size = [], draw.choice(_KNOWN_TEXTS)
        for writer in named:
            known += [(str(writer), spare[writer].pop()) for _ in range(max(1, min(size, len(spare[writer]) - 2)))]
        splices = (_splice(spare, named, sides, number % 2 == 0, draw) for number in range(_SPLICES_PER_CASE))
        yield known, list(filter(None, splices))


def _splice(
    spare: Sequence[Sequence[Trees]], named: Sequence[int], sides: Sequence[int], is_one_hand: bool, draw: random.Random
) -> Splice | None:
    def anyone() -> int:
        return draw.choice(named) if named and draw.random() < _SHARE_BY_KNOWN_WRITERS else draw.randrange(len(spare))

    for _ in range(_ATTEMPTS):
        first, second, lengths = anyone(), anyone(), draw.choices(sides, k=2)
        # Both kinds of text come from writers who could have supplied either, so that length gives nothing away.
        own, other = (iter(draw.sample(spare[writer], len(spare[writer]))) for writer in (first, second))
        before, more, others = _side(own, lengths[0]), _side(own, lengths[1]), _side(other, lengths[1])
        if before and more and others and first != second:
            change = None if is_one_hand else int(before.is_word().sum())
            return Splice(Trees.joined([before, more if is_one_hand else others]), change)
    return None


def _side(texts: Iterator[Trees], words: int) -> Trees | None:
    taken = []
    for text in texts:
        taken.append(text)
        if (words := words - int(text.is_word().sum())) <= 0:
            return Trees.joined(taken)
    return None
