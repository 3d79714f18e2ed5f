"""Drawing sets of anonymous texts from writers who are known. This file holds their mix."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.likelihood.simulation import WHOLE, Writers, pick
from stylotree.questions.grouping.measures import subject_weights

SIZES = {2: 8, 3: 8, 5: 12, 8: 14, 12: 16, 20: 28, 40: 10, 120: 4}
_LENGTHS = {(WHOLE,): 30, (450,): 25, (150,): 12, (50,): 20, (25,): 3, (WHOLE, 450, 150, 50): 10}
_KINDS = {"any": 60, "set subjects": 8, "assignments": 14, "one subject": 8, "two genres": 9, "accident": 6}
_ONE_ALL_OR_SOME = 12, 8, 80
"""The shares of sets by one writer, by as many writers as texts, and by any number of them."""
_MAX_WRITERS, _MAX_TEXTS = 130, 24
_ACCIDENT_WRITERS, _ACCIDENT_TEXTS, _ACCIDENT_WORDS = 14, 3, 150
_PARAGRAPHS, _PARAGRAPH_WORDS = 3, 50
_ASSIGNED_SHARE, _MAX_ASSIGNMENTS = (0.15, 0.7), 12


class Piece(NamedTuple):
    pool: str
    writer: int
    text: int
    words: int = WHOLE
    number: int = 0
    """Which stretch of that many words."""
    accident: int | None = None
    assignment: "Assignment | None" = None


class Assignment(NamedTuple):
    subject: Piece
    """All the answers take words from this text."""
    form: Piece
    """Each answer takes a stretch from another text of one genre, since an assignment also sets a kind of writing."""
    share: float


class Sets:
    def __init__(self, writers: Writers, strangers: Sequence[Writers], seed: str) -> None:
        """`strangers` are writers of other genres."""
        self._writers, self._strangers, self._random = writers, strangers, random.Random(f"{seed} {writers.pool}")
        self._texts = _texts_of(writers)
        self._accident = self._random.randrange(1, 10**6)

    def draw(self) -> list[Piece]:
        """Where its writers have too few texts, a set is smaller than was drawn."""
        draw = self._random
        size, lengths, kind = pick(draw, SIZES), pick(draw, _LENGTHS), pick(draw, _KINDS)
        count = draw.choices([1, size, draw.randint(1, size)], _ONE_ALL_OR_SOME)[0]
        if kind == "set subjects":
            return [one._replace(words=draw.choice(lengths)) for one in self._on_set_subjects(size, count)]
        works = self._works(kind, count)
        if kind != "accident":
            works = [[one._replace(words=draw.choice(lengths)) for one in own] for own in works]
        if kind == "assignments":
            works = self._assigned(works, size)
        elif max(lengths) == _PARAGRAPH_WORDS and kind != "accident":  # short notes often come several to a subject
            works = [[one._replace(number=n) for one in own for n in range(_PARAGRAPHS)] for own in works]
        return dealt(works, size, draw, is_even=draw.random() < 0.5)

    def _works(self, kind: str, count: int) -> list[list[Piece]]:
        draw, works = self._random, list(self._texts.values())
        if kind == "accident":
            works = [
                [one._replace(words=_ACCIDENT_WORDS, accident=self._accident) for one in own[:_ACCIDENT_TEXTS]]
                for own in works[:_ACCIDENT_WRITERS]
            ]
        elif kind == "one subject":
            first = draw.choice(list(self._texts))
            closest = [first, *(writer for writer in self._writers.by_subject[first] if writer in self._texts)]
            works = [self._texts[writer] for writer in closest[:count]]
        elif kind == "two genres" and self._strangers:
            others = list(_texts_of(draw.choice(self._strangers)).values())[:_ACCIDENT_WRITERS]
            works = [*draw.sample(works, min(len(works), max(count, len(others)))), *others]
        return draw.sample(works, min(count, len(works)))

    def _assigned(self, works: list[list[Piece]], size: int) -> list[list[Piece]]:
        """No writer answers one assignment twice."""
        draw, share = self._random, self._random.uniform(*_ASSIGNED_SHARE)
        count = min(_MAX_ASSIGNMENTS, -(-size // len(works)) + draw.randint(0, 3))
        genres = [list(_texts_of(draw.choice([self._writers, *self._strangers])).values()) for _ in range(count)]
        tasks = [(draw.choice(draw.choice(genre)), genre) for genre in genres]
        return [
            [
                one._replace(assignment=Assignment(subject, draw.choice(draw.choice(genre)), share))
                for one, (subject, genre) in zip(draw.sample(own, len(own)), draw.sample(tasks, count), strict=False)
            ]
            for own in works
        ]

    def _on_set_subjects(self, size: int, count: int) -> list[Piece]:
        """Like answers to a few assignments: for each subject, each writer's closest text that is still free."""
        draw, every = self._random, [one for own in self._texts.values() for one in own]
        subjects = draw.sample(range(len(every)), min(len(every), -(-size // count) + draw.randint(0, 3)))
        starts = np.cumsum([0, *map(len, self._texts.values())]).tolist()
        fits, works = [], []
        for first, own in zip(starts, self._texts.values(), strict=False):
            free, chosen = self._subjects[subjects, first : first + len(own)].copy(), {}
            for row in free[: len(own)]:
                chosen[int(row.argmax())] = float(row.max())
                free[:, row.argmax()] = -1
            fits.append(-np.mean(list(chosen.values())))
            works.append([own[n] for n in chosen])
        return dealt([works[n] for n in np.argsort(fits)[:count]], size, draw)

    @cached_property
    def _subjects(self) -> Floats:
        texts = [self._writers.texts[one.writer][one.text].text for own in self._texts.values() for one in own]
        weights = subject_weights(texts)[0]
        return np.asarray((weights @ weights.T).toarray() * (1 - np.eye(len(texts))))


def dealt(works: Sequence[Sequence[Piece]], size: int, draw: random.Random, is_even: bool = True) -> list[Piece]:
    """One text from each writer, and the rest from writers drawn at random: alike, or the busy ones more often."""
    left, taken = [draw.sample(own, len(own)) for own in works], [1] * len(works)
    chosen = [own.pop() for own in left]
    while len(chosen) < size and any(left):
        shares = [bool(own) * (1 if is_even else count) for own, count in zip(left, taken, strict=True)]
        writer = draw.choices(range(len(left)), shares)[0]
        taken[writer] += 1
        chosen.append(left[writer].pop())
    return chosen


def _texts_of(writers: Writers) -> dict[int, list[Piece]]:
    return {
        writer: [Piece(writers.pool, writer, n) for n in range(0, len(own), -(-len(own) // _MAX_TEXTS))]
        for writer, own in list(writers.texts.items())[:_MAX_WRITERS]
    }
