"""Drawing cases like those that analysts bring, from writers whose texts are known. This file holds their mix."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.features.presets import DEFAULT, MASKED
from stylotree.parsing.tree import Trees
from stylotree.style.embedding import PARSED, SURFACE, TOPIC_MASKED

Choice = TypeVar("Choice")
WHOLE = 0
SHORT_LENGTHS = (20, 45, 90, 180, 270)
_CANDIDATES = {1: 56, 2: 10, 3: 13, 5: 8, 10: 7, 20: 4, 50: 2}
_REFERENCE_WRITERS = {0: 76, 2: 4, 5: 6, 10: 6, 20: 5, 40: 3}
_KNOWN_TEXTS = {1: 28, 2: 14, 3: 30, 6: 10, 50: 18}
_SPACES = {PARSED: 68, SURFACE: 18, TOPIC_MASKED: 6, None: 16}
_SHARES = {
    "unequal amounts": 0.3,
    "short known texts": 0.1,
    "one long known text": 0.12,
    "short questioned texts": 0.22,
    "long questioned texts": 0.15,
    "one subject": 0.15,
    "accident": 0.14,
    "other writers of another genre": 0.16,
    "wrong population": 0.06,
    "no parser": 0.7,
}
_SHARE_OF_PAIRS_WITH_ONE_TEXT = 0.3
_OWN_TEXTS, _OUTSIDERS = 8, 8
_ACCIDENT_GROUP, _ACCIDENT_GROUPS = 8, 6


class Kind(IntEnum):
    OWN = 0
    DISGUISED = 1
    """A disguise or a change of genre leaves little of the writer, so a stranger's text of another genre stands in."""
    OUTSIDER = 2
    OUTSIDER_ON_THE_SUBJECT = 3
    OUTSIDER_OF_ANOTHER_GENRE = 4


KIND_SHARES = (0.475, 0.025, 0.4, 0.05, 0.05)
"""How much each kind counts in the fit. The candidates' own texts make up half."""
NEAR_STRANGERS, NEAR_WEIGHTS = 0.2, {Kind.DISGUISED: 3, Kind.OUTSIDER_OF_ANOTHER_GENRE: 20}
"""Pools lie further apart than a change of subject or a disguise takes a writer, and it is the small steps that send a
text to whichever writer leans that way. So where there are other writers, the nearest such texts count more."""


class Excerpt(NamedTuple):
    pool: str
    writer: int
    text: int
    words: int = WHOLE
    accident: int | None = None


Text = tuple[Excerpt, ...]


class Questioned(NamedTuple):
    text: Text
    kind: Kind
    candidate: int
    """Its author; for an outsider's text, the candidate who is suspected."""


@dataclass(frozen=True)
class Case:
    pool: str
    writers: list[list[Text]]
    """The candidates, and then the reference writers."""
    candidates: int
    questioned: list[Questioned]
    space: str | None = PARSED
    """None for a language that the engine has no embedding for."""
    has_parser: bool = True
    has_encoder: bool = False
    wrong_population: int | None = None
    is_ordinary: bool = True
    """With no accident, and no writer or population of another genre."""

    @property
    def preset(self) -> str:
        return MASKED if self.space == TOPIC_MASKED else DEFAULT

    @property
    def excerpts(self) -> list[Excerpt]:
        texts = [*(text for own in self.writers for text in own), *(one.text for one in self.questioned)]
        return [excerpt for text in texts for excerpt in text]


@dataclass(frozen=True, eq=False)
class Writers:
    """Some of a pool's writers, by number. Each has two or more texts, in the order of writing."""

    pool: str
    texts: dict[int, list[Trees]]

    @cached_property
    def by_subject(self) -> dict[int, list[int]]:
        """For each writer the others, the closest in their less common words first."""
        from sklearn.feature_extraction.text import TfidfVectorizer

        numbers: Ints = np.array(list(self.texts))
        works = [" ".join(text.text for text in own) for own in self.texts.values()]
        weights = TfidfVectorizer(sublinear_tf=True, token_pattern=r"\w{5,}|$").fit_transform(works)
        order = numbers[np.argsort(-(weights @ weights.T).toarray(), kind="stable")].tolist()
        return {writer: [n for n in row if n != writer] for writer, row in zip(self.texts, order, strict=True)}


def simulate(writers: Writers, strangers: Sequence[Writers], count: int, seed: str, pairs: int = 0) -> list[Case]:
    """`strangers` are writers of other genres. `pairs` adds cases of a lone writer, which are quick to score."""
    draws = (_Draw(writers, strangers, f"{seed} {writers.pool} {number}") for number in range(count + pairs))
    return [draw.case(is_pair=number >= count) for number, draw in enumerate(draws)]


class _Draw:
    def __init__(self, writers: Writers, strangers: Sequence[Writers], seed: str) -> None:
        self._writers, self._strangers, self._random = writers, strangers, random.Random(seed)
        self._has = {name: self._random.random() < share for name, share in _SHARES.items()}
        self._backwards, self._known_texts = self._random.random() < 0.5, self._pick(_KNOWN_TEXTS)

    def case(self, is_pair: bool) -> Case:
        draw, writers, has = self._random, self._writers, self._has
        if is_pair and draw.random() < _SHARE_OF_PAIRS_WITH_ONE_TEXT:
            self._known_texts = 1
        everyone = list(writers.texts)
        accident, sharing = self._accident() if has["accident"] else (None, everyone)
        first = draw.choice(sharing)
        rest = writers.by_subject[first][:]
        room = 0 if is_pair else max(0, len(rest) - max(2, len(rest) // 4))
        candidates = min(self._pick(_CANDIDATES), 1 + room)
        others = min(candidates - 1 + self._pick(_REFERENCE_WRITERS), room)
        if has["one subject"]:
            rest = rest[: others + 2 * _OUTSIDERS]
        draw.shuffle(rest)
        rest.sort(key=lambda writer: accident is not None and writer in sharing)
        rivals, outsiders = rest[:others], [writer for writer in rest[others:] if writer in sharing]
        known = [self._known(writers, first, accident), *(self._known(writers, writer) for writer in rivals)]
        suspects = [first, *rivals[: candidates - 1]] if accident is None else [first]
        is_mixed = bool(has["other writers of another genre"] and self._strangers and others)
        if is_mixed:
            strangers = draw.choice(self._strangers)
            # The whole reference is irrelevant, or else every rival's known writing is of another kind.
            kept = candidates if others >= candidates else 1
            chosen = draw.sample(list(strangers.texts), min(len(known) - kept, len(strangers.texts)))
            known[kept:] = [self._known(strangers, writer) for writer in chosen]
            candidates, suspects = min(candidates, len(known)), suspects[:kept]
        space = self._pick({space: share for space, share in _SPACES.items() if space or others})
        has_parser = space in (PARSED, TOPIC_MASKED) or not has["no parser"]
        return Case(
            writers.pool,
            known,
            candidates,
            self._questioned(suspects, outsiders, accident),
            space,
            has_parser,
            candidates == 1 and has_parser and space in (PARSED, SURFACE),
            draw.randrange(1000) if has["wrong population"] else None,
            accident is None and not is_mixed and not has["wrong population"],
        )

    def _accident(self) -> tuple[int, list[int]]:
        """A few groups each keep one accident, so that few texts must be parsed again."""
        everyone = list(self._writers.texts)
        group = self._random.randrange(max(1, min(_ACCIDENT_GROUPS, len(everyone) // _ACCIDENT_GROUP)))
        seed = random.Random(f"{self._writers.pool} {everyone[0]}").randrange(1, 10**6) + group
        return seed, everyone[group * _ACCIDENT_GROUP :][:_ACCIDENT_GROUP]

    def _questioned(self, suspects: list[int], outsiders: list[int], accident: int | None) -> list[Questioned]:
        draw, writers = self._random, self._writers
        own = [(text, n) for n, writer in enumerate(suspects) for text in self._disputed(writers, writer, accident)]
        found = [Questioned(text, Kind.OWN, n) for text, n in draw.sample(own, min(len(own), _OWN_TEXTS))]

        def add(source: Writers, writer: int, kind: Kind, suspect: int, shared: int | None = accident) -> None:
            found.append(Questioned(draw.choice(self._disputed(source, writer, shared)), kind, suspect))

        for writer in outsiders[: min(_OUTSIDERS, len(found) + 2)]:
            add(writers, writer, Kind.OUTSIDER, draw.randrange(len(suspects)))
        suspect = draw.randrange(len(suspects))
        for writer in [writer for writer in writers.by_subject[suspects[suspect]] if writer in outsiders][:1]:
            add(writers, writer, Kind.OUTSIDER_ON_THE_SUBJECT, suspect)
        for kind in (Kind.DISGUISED, Kind.OUTSIDER_OF_ANOTHER_GENRE) if self._strangers else ():
            strangers = draw.choice(self._strangers)
            add(strangers, draw.choice(list(strangers.texts)), kind, draw.randrange(len(suspects)), None)
        return found

    def _ends(self, source: Writers, writer: int, accident: int | None) -> tuple[list[Excerpt], list[Excerpt]]:
        """Texts to be known, and the third at the other end of the writer's work, which shares the least topic."""
        texts = [Excerpt(source.pool, writer, n, WHOLE, accident) for n in range(len(source.texts[writer]))]
        texts = texts[::-1] if self._backwards and accident is None else texts
        late = max(1, len(texts) // 3)
        return (texts[:-late], texts[-late:]) if accident is None else (texts[:-1][:3], texts[-1:])

    def _known(self, source: Writers, writer: int, accident: int | None = None) -> list[Text]:
        early, late = self._ends(source, writer, accident)
        if self._has["one long known text"]:
            return [tuple(early[: max(2, len(late))])]
        count = self._pick(_KNOWN_TEXTS) if self._has["unequal amounts"] else self._known_texts
        chosen = sorted(self._random.sample(early, min(count, len(early))))
        return [(_shortened(one) if self._has["short known texts"] else one,) for one in chosen]

    def _disputed(self, source: Writers, writer: int, accident: int | None) -> list[Text]:
        late = self._ends(source, writer, accident)[1]
        if self._has["short questioned texts"]:
            return [(_shortened(one),) for one in late[-2:]]
        return [tuple(late)] if self._has["long questioned texts"] else [(one,) for one in late[-2:]]

    def _pick(self, shares: dict[Choice, int]) -> Choice:
        return pick(self._random, shares)


def pick(draw: random.Random, shares: dict[Choice, int]) -> Choice:
    return draw.choices(list(shares), list(shares.values()))[0]


def _shortened(whole: Excerpt) -> Excerpt:
    """Each text has one short form, so that few excerpts must be read."""
    return whole._replace(words=SHORT_LENGTHS[(whole.writer + 2 * whole.text) % len(SHORT_LENGTHS)])
