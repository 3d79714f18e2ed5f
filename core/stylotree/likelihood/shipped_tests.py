"""The model's tests on writers outside its fit, and which of them a case is quoted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from stylotree.base.arrays import Flags
from stylotree.base.phrases import counted
from stylotree.evidence.language import ENGLISH, language_name

Table = dict[str, np.ndarray]
"""Columns by name. The first axis of each is the test."""
Design = Literal["shipped", "unseen", "across, judged", "across, stated"]
"""Whether the model knew the kind of writing; or, where the sides differed in kind, whether it was told so."""
ANY_SHIPPED = "any shipped kind"


@dataclass(frozen=True, eq=False)
class PoolTests:
    name: str
    title: str
    language: str
    design: Design
    tables: dict[str, Table]
    """Of single comparisons, and of the questions that have a decision rule of their own."""

    @property
    def scope(self) -> str:
        """Tests with one scope are quoted together."""
        if self.design == "shipped":
            return self.name
        return f"unseen {self.language}" if self.design == "unseen" else self.design


@dataclass(frozen=True)
class Situation:
    """What makes one comparison like another."""

    scope: str
    inputs: str
    candidates: int
    others: int
    words: int
    known_words: int
    in_a_class: bool = False

    @property
    def rounded(self) -> "Situation":
        """So that texts of about one length are quoted the same tests."""
        words, known_words = (round(2 ** (round(2 * np.log2(max(n, 1))) / 2)) for n in (self.words, self.known_words))
        return replace(self, words=words, known_words=known_words)


@dataclass(frozen=True, eq=False)
class Chosen:
    """Some tests of one scope, pool by pool."""

    pools: list[PoolTests]
    tables: list[Table]

    @cached_property
    def table(self) -> Table:
        return joined(self.tables)

    def opening(self, *details: str) -> str:
        """Of a sentence that quotes them."""
        first, kinds = self.pools[0], counted(len(self.pools), "kind")
        writing = f"{kinds} of {language_name(first.language)} writing that it had not met"
        if first.design == "shipped":
            writing = first.title if len(self.pools) == 1 else f"{kinds} of writing that it was fitted on"
        elif first.design != "unseen":
            told = "" if first.design == "across, stated" else "not "
            writing = f"people with two kinds of English writing, where it was {told}told that the kinds differ"
        return f"In the model's own tests, not on this case ({'; '.join([writing, *details])}),"


@dataclass(frozen=True, eq=False)
class ShippedTests:
    pools: list[PoolTests]

    @cached_property
    def by_scope(self) -> dict[str, list[PoolTests]]:
        found: dict[str, list[PoolTests]] = {}
        for pool in self.pools:
            found.setdefault(pool.scope, []).append(pool)
        # A model that was trained on one kind of writing has met every kind that it was tested on.
        if not any(pool.design == "unseen" for pool in self.pools):
            found[ANY_SHIPPED] = [pool for pool in self.pools if pool.design == "shipped"]
        return found

    def scope(self, language: str, population: str | None) -> str:
        """Within one kind of writing. `population` is None for writing that is typical of none."""
        wanted = (population, f"unseen {language}", f"unseen {ENGLISH}")
        return next((scope for scope in wanted if scope in self.by_scope), ANY_SHIPPED)

    def nearest(self, scope: str, table: str, nearness: "Nearness") -> Chosen | None:
        """None where no pool of that scope has tests of every class."""
        pools = [pool for pool in self.by_scope.get(scope, []) if table in pool.tables]
        found = [(pool, nearness.choose(pool.tables[table], len(pools))) for pool in pools]
        kept = [(pool, own) for pool, own in found if own]
        return Chosen([pool for pool, _ in kept], [own for _, own in kept]) if kept else None


@dataclass(frozen=True)
class Nearness:
    """Which of a table's tests are most like a case."""

    sizes: dict[str, tuple[int, float]]
    """By column: the case's own number, and how much a difference in its logarithm counts."""
    fewest: tuple[int, int]
    """Of each class: from all the pools together, and from each, since the range among them is quoted."""
    classes: str | None = None
    """A column of flags. Both of its classes are needed."""
    alike: tuple[tuple[str, int, bool], ...] = ()
    """Columns that must lie on the case's side of a limit: each with that limit, and whether the case is above it."""

    def choose(self, table: Table, pools: int) -> Table | None:
        distance = sum(
            weight * np.log((1.0 + table[name]) / (1 + own)) ** 2 for name, (own, weight) in self.sizes.items()
        )
        is_alike = np.ones(len(np.asarray(distance)), dtype=bool)
        for name, limit, is_above in self.alike:
            is_alike &= (table[name] > limit) == is_above
        chosen = []
        for side in (table[self.classes], ~table[self.classes]) if self.classes else (is_alike,):
            rows = np.flatnonzero(is_alike & side)
            if not len(rows):
                return None
            count = max(self.fewest[0] // pools, self.fewest[1])
            chosen.append(rows[np.argsort(np.asarray(distance)[rows], kind="stable")[:count]])
        return rows_of(table, np.concatenate(chosen))


def rows_of(table: Table, chosen: Flags | np.ndarray) -> Table:
    return {name: column[chosen] for name, column in table.items()}


def joined(tables: Sequence[Table]) -> Table:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def span(values: np.ndarray) -> str:
    return " to ".join(dict.fromkeys(f"{int(end):,}" for end in (values.min(), values.max())))
