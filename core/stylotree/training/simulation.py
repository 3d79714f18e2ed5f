"""Drawing cases like those that analysts bring, from writers whose texts are known. This file holds their mix."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, TypeVar

from stylotree.style.encoder import WINDOW_WORDS
from stylotree.training.pools import Pool

Choice = TypeVar("Choice")
WHOLE = 0
# The two longest end where the encoder's windows do, and so cost it nothing.
SHORT_LENGTHS = (20, 45, 90, WINDOW_WORDS, 2 * WINDOW_WORDS)
MIDDLING_WORDS = 3 * WINDOW_WORDS
_CANDIDATES = {1: 28, 2: 14, 3: 24, 5: 12, 10: 11, 20: 7, 50: 4}
_REFERENCE_WRITERS = {0: 70, 2: 6, 5: 8, 10: 8, 20: 6, 40: 2}
_KNOWN_TEXTS = {1: 26, 2: 12, 3: 32, 50: 30}
_SHARES = {
    "encoder": 0.5,
    "unequal amounts": 0.25,
    "short known texts": 0.12,
    "one long known text": 0.12,
    "short questioned texts": 0.25,
    "long questioned texts": 0.15,
    "one subject": 0.15,
    "accident": 0.1,
    "other writers of another kind": 0.35,
    "reference with no authors": 0.25,
    "wrong population": 0.04,
    "offset": 0.15,
    "no parser": 0.15,
    "middling texts": 0.3,
}
# A new source adds up to several standard deviations to everyone's similarity, even where it looks like a population.
_MEAN_OFFSET = 2.5
_OWN_TEXTS, _OUTSIDERS = 10, 8
_ACCIDENT_WRITERS, _ENCODED_ACCIDENT_WRITERS, _ACCIDENT_TEXTS = 6, 3, 3
_STRANGER_POOLS, _STRANGERS = 3, 15
_FEWEST_WRITERS = 4


class Role(IntEnum):
    """Of a questioned text's writer, towards the writer whom it is weighed for."""

    OWN = 0
    OUTSIDER = 1
    OUTSIDER_ON_THE_SUBJECT = 2
    OUTSIDER_OF_ANOTHER_KIND = 3


class Excerpt(NamedTuple):
    pool: str
    writer: int
    text: int
    words: int = WHOLE
    accident: int | None = None


Text = tuple[Excerpt, ...]


class Asked(NamedTuple):
    text: int
    writer: int
    """Its author; for an outsider's text, the one who is suspected."""
    role: Role
    weight: float = 1
    """Beside the case's others of that role."""


@dataclass(frozen=True)
class Case:
    pool: str
    writers: list[list[Text]]
    """The candidates, the reference writers, and last any that are `anonymous`."""
    candidates: int
    questioned: list[Text]
    asked: list[Asked]
    has_encoder: bool = False
    has_parser: bool = True
    kinds_differ: bool = False
    anonymous: int = 0
    wrong_population: int | None = None
    offset: float = 0
    is_ordinary: bool = True
    """With no accident, no offset, and no writer or population of another kind."""
    claimed: list[int] = field(default_factory=list)
    """In a class, who handed each text in."""

    @property
    def excerpts(self) -> list[Excerpt]:
        return [excerpt for texts in [*self.writers, self.questioned] for text in texts for excerpt in text]


@dataclass(frozen=True, eq=False)
class Cast:
    """Those of a pool's writers who may meet in a case, and writers of other kinds who are out of the same fits."""

    pool: Pool
    writers: list[int]
    strangers: Sequence["Cast"] = ()
    is_encoded: bool = False

    @classmethod
    def of(cls, pool: Pool, fold: int, pools: Sequence[Pool]) -> "Cast | None":
        """None where the fold has too few of its writers."""
        others = [
            cls(other, other.writers_in(fold + pool.fold - other.fold)[:_STRANGERS])
            for other in pools
            if other is not pool and other.language == pool.language and other.fold in (fold, pool.fold)
        ]
        possible = [one for one in others if len(one.writers) >= _FEWEST_WRITERS and not one.pool.kinds]
        strangers = random.Random(f"{pool.name} {fold}").sample(possible, min(len(possible), _STRANGER_POOLS))
        return cls(pool, writers, strangers) if len(writers := pool.writers_in(fold)) >= _FEWEST_WRITERS else None

    @cached_property
    def encoded(self) -> "Cast | None":
        """Those whom the encoder has read."""
        writers = [writer for writer in self.writers if self.pool.encoded_texts(writer)]
        strangers = [other.encoded for other in self.strangers if other.encoded]
        return Cast(self.pool, writers, strangers, True) if len(writers) >= _FEWEST_WRITERS else None

    def work(self, writer: int) -> list[Excerpt]:
        texts = self.pool.encoded_texts(writer) if self.is_encoded else range(len(self.pool.writers[writer]))
        return [Excerpt(self.pool.name, writer, text) for text in texts]

    def ends(self, writer: int, known: int, backwards: bool = False) -> tuple[list[Excerpt], list[Excerpt]]:
        """Up to so many texts to be known, and some from the other end of the writer's work, or of their other kind."""
        texts = self.work(writer)[:: -1 if backwards else 1]
        if self.pool.kinds:
            kinds = self.pool.kinds[writer]
            early = [one for one in texts if kinds[one.text] == kinds[texts[0].text]]
            return early[:known], [one for one in texts if one not in early]
        early = texts[: min(known, len(texts) - max(1, len(texts) // 3 * (len(texts) > 4)))]
        return early, texts[len(early) :][-max(2, len(texts) // 3) :]

    def middling(self, whole: Excerpt) -> Excerpt:
        is_longer = self.pool.writers[whole.writer][whole.text].is_word().sum() > MIDDLING_WORDS
        return whole._replace(words=MIDDLING_WORDS) if is_longer else whole

    def nearest(self, writer: int) -> list[int]:
        """The others, the closest in subject first."""
        among = set(self.writers)
        return [other for other in self.pool.by_subject[writer] if other in among]


def simulate(cast: Cast, lone: int, with_others: int, seed: str) -> list[Case]:
    """Cases of a lone writer are quick to score, since they have no classifier."""
    draws = (_Draw(cast, f"{seed} {cast.pool.name} {number}") for number in range(with_others + lone))
    cases = [draw.case(is_lone=number >= with_others) for number, draw in enumerate(draws)]
    # An irrelevant reference must count for nothing, which takes more such cases than their share would give.
    if cast.strangers and not cast.pool.kinds:
        misled = (_Draw(cast, f"{seed} {cast.pool.name} misled {number}") for number in range(with_others // 2))
        cases += [draw.with_irrelevant_reference() for draw in misled]
    return cases


class _Draw:
    def __init__(self, cast: Cast, seed: str) -> None:
        self._random = random.Random(seed)
        self._has = {name: self._random.random() < share for name, share in _SHARES.items()}
        self._cast = (self._has["encoder"] and cast.encoded) or cast
        self._backwards, self._known_texts = self._random.random() < 0.5, pick(self._random, _KNOWN_TEXTS)
        self._accident = None
        if self._has["accident"] and not cast.pool.kinds:
            # A few writers keep one accident, so that few texts must be parsed and encoded again.
            self._accident = random.Random(f"{cast.pool.name} {cast.writers[0]}").randrange(1, 10**6)

    def case(self, is_lone: bool) -> Case:
        draw, cast, has = self._random, self._cast, self._has
        sharing = cast.writers[: _ENCODED_ACCIDENT_WRITERS if cast.is_encoded else _ACCIDENT_WRITERS]
        first = draw.choice(sharing if self._accident else cast.writers)
        rest = cast.nearest(first)
        room = 0 if is_lone else len(rest) - max(2, len(rest) // 5)
        candidates = min(pick(draw, _CANDIDATES), 1 + room)
        reference = pick(draw, _REFERENCE_WRITERS | ({0: 0} if candidates == 1 else {}))
        others = min(candidates - 1 + reference, room)
        if has["one subject"] and not self._accident:
            rest = rest[: others + 2 * _OUTSIDERS]
        draw.shuffle(rest)
        rest.sort(key=lambda writer: bool(self._accident) and writer in sharing)
        rivals, outsiders = rest[:others], [w for w in rest[others:] if w in sharing or not self._accident]
        known = [self._known(cast, first, self._accident), *(self._known(cast, writer) for writer in rivals)]
        suspects = [first] if self._accident else [first, *rivals[: candidates - 1]]
        if cast.pool.kinds:  # the reference may be of either side's kind, or of both
            share = draw.choice([0, 0.5, 1])
            for number in (n for n in range(candidates, len(known)) if draw.random() < share):
                known[number] = self._known(cast, rivals[number - 1], is_turned=True)
        is_mixed = bool(has["other writers of another kind"] and cast.strangers and others)
        if is_mixed:
            # Some or all of the reference is irrelevant; or else every rival's known writing is of another kind.
            kept = draw.choice([candidates, candidates, (candidates + len(known)) // 2]) if reference else 1
            strangers = draw.choice(cast.strangers)
            chosen = draw.sample(strangers.writers, min(reference or others, len(strangers.writers)))
            known[kept:] = [self._known(strangers, writer) for writer in chosen]
            candidates, suspects = min(candidates, len(known)), suspects[:kept]
        if has["reference with no authors"]:
            known[candidates:] = [[text] for own in known[candidates:] for text in own[:3]]
        case = Case(cast.pool.name, known, candidates, *self._questioned(suspects, outsiders), cast.is_encoded)
        offset = draw.expovariate(1 / _MEAN_OFFSET) if has["offset"] and not cast.pool.kinds else 0
        return replace(
            case,
            has_parser=not has["no parser"] or is_lone,
            kinds_differ=bool(cast.pool.kinds),
            wrong_population=draw.randrange(1000) if has["wrong population"] else None,
            offset=offset,
            is_ordinary=not (self._accident or is_mixed or has["wrong population"] or offset),
        )

    def with_irrelevant_reference(self) -> Case:
        lone, strangers = self.case(is_lone=True), self._random.choice(self._cast.strangers or [self._cast])
        count = min(pick(self._random, _REFERENCE_WRITERS | {0: 0}), len(strangers.writers))
        reference = [self._known(strangers, writer) for writer in self._random.sample(strangers.writers, count)]
        return replace(lone, writers=[*lone.writers, *reference], is_ordinary=False)

    def _questioned(self, suspects: list[int], outsiders: list[int]) -> tuple[list[Text], list[Asked]]:
        draw, cast = self._random, self._cast
        own = [(text, n) for n, writer in enumerate(suspects) for text in self._disputed(cast, writer)]
        found = [(text, n, Role.OWN) for text, n in draw.sample(own, min(len(own), _OWN_TEXTS))]

        def add(source: Cast, writer: int, role: Role, suspect: int) -> None:
            found.append((draw.choice(self._disputed(source, writer)), suspect, role))

        for writer in outsiders[: min(_OUTSIDERS, len(found) + 3)]:
            add(cast, writer, Role.OUTSIDER, draw.randrange(len(suspects)))
        suspect = draw.randrange(len(suspects))
        for writer in [writer for writer in cast.nearest(suspects[suspect]) if writer in outsiders][:1]:
            add(cast, writer, Role.OUTSIDER_ON_THE_SUBJECT, suspect)
        if cast.strangers and not cast.pool.kinds:
            strangers = draw.choice(cast.strangers)
            add(strangers, draw.choice(strangers.writers), Role.OUTSIDER_OF_ANOTHER_KIND, draw.randrange(len(suspects)))
        return [text for text, _, _ in found], [Asked(n, writer, role) for n, (_, writer, role) in enumerate(found)]

    def _known(self, source: Cast, writer: int, accident: int | None = None, is_turned: bool = False) -> list[Text]:
        if accident:
            return [(one,) for one in self._afflicted(writer)[:-1]]
        count = pick(self._random, _KNOWN_TEXTS) if self._has["unequal amounts"] else self._known_texts
        if self._has["one long known text"]:
            return [tuple(source.ends(writer, max(2, count), self._backwards != is_turned)[0])]
        early = source.ends(writer, count, self._backwards != is_turned)[0]
        return [(shortened(one) if self._has["short known texts"] else self._usual(source, one),) for one in early]

    def _disputed(self, source: Cast, writer: int) -> list[Text]:
        if self._accident and source is self._cast:
            return [(self._afflicted(writer)[-1],)]
        late = source.ends(writer, max(_KNOWN_TEXTS), self._backwards)[1]
        if self._has["short questioned texts"]:
            return [(shortened(one),) for one in late[-2:]]
        if self._has["long questioned texts"]:
            return [tuple(late)]
        return [(self._usual(source, one),) for one in late[-2:]]

    def _usual(self, source: Cast, whole: Excerpt) -> Excerpt:
        """So that a pool of long texts has tests of middling ones too."""
        return source.middling(whole) if self._has["middling texts"] else whole

    def _afflicted(self, writer: int) -> list[Excerpt]:
        *early, last = self._cast.work(writer)
        words = WINDOW_WORDS * (1 if self._cast.is_encoded else 2 + writer // 2 % 2)
        return [one._replace(words=words, accident=self._accident) for one in [*early[: _ACCIDENT_TEXTS - 1], last]]


def pick(draw: random.Random, shares: dict[Choice, int]) -> Choice:
    return draw.choices(list(shares), list(shares.values()))[0]


def shortened(whole: Excerpt) -> Excerpt:
    """Each text has one short form, so that few excerpts must be read."""
    return whole._replace(words=SHORT_LENGTHS[(whole.writer // 2 + 2 * whole.text) % len(SHORT_LENGTHS)])
