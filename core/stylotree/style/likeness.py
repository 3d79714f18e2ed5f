"""How alike texts and accounts are, quickly enough to rank tens of thousands. It ranks, and gives no ratio.

Likeness is half the cosine in the embedding, and half the root of that of the rarer words and word pairs. The root
keeps a shared subject from outweighing all else. Some accounts are like everyone, so each side's likeness to its
nearest accounts is taken off (CSLS; Conneau and others 2018).
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

import numpy as np
from scipy import sparse

from stylotree.base.arrays import Floats, Ints, unit
from stylotree.base.workers import in_threads
from stylotree.features import presets
from stylotree.style.embedding import BLOCKS, Styles
from stylotree.style.reading import Reading
from stylotree.style.similarity import Grouping

_WORDING = [presets.FAMILIES.index(family) for family in (presets.SINGLE_WORDS, presets.WORD_PAIRS)]
_COLUMNS, _MOST_USES, _LEVELS = 1 << 22, 255, 127
# The embedding has the commoner ones, and they would take most of the time.
_RARE_SHARE, _RARE_ACCOUNTS = 0.1, 20
_NEAREST_SHARE, _FEWEST_NEAREST, _ROWS_AT_ONCE = 0.05, 5, 512
# A centre that is taken from a few accounts is mostly their own style.
_ACCOUNTS_FOR_HALF_A_CENTRE = 5
# The spread of a few scores is mostly noise, so it is drawn towards that of all, which is about 1.
_SCORES_FOR_HALF_A_SPREAD = 10


@dataclass(frozen=True, eq=False)
class Portraits:
    """A row for each account or text. They hold nothing of each other, so they can be stored as they come."""

    levels: np.ndarray
    """The style, at a byte a feature. It has no columns without an embedding, nor has `register`."""
    step: Floats
    """What one level is worth."""
    square: Floats
    register: Floats
    """Along the axes between genres."""
    sizes: Ints
    """How many of `wording` are each row's."""
    wording: Ints
    uses: np.ndarray

    @classmethod
    def of(cls, readings: Sequence[Reading], grouping: Grouping, styles: Styles | None, axes: int) -> "Portraits":
        style = register = np.zeros((len(grouping.sizes), 0), np.float32)
        if styles:
            style, register = grouping.means(styles.vectors), grouping.means(styles.register)[:, : axes or None]
            # A cosine's deviation by chance falls with the root of its dimensions.
            for block in (block for block in BLOCKS if block[0] in styles.parts):
                first, stop = styles.parts[block[0]][0], styles.parts[block[-1]][1]
                style[:, first:stop] *= (stop - first) ** 0.25
        step = (np.abs(style).max(axis=1, initial=1e-9) / _LEVELS).astype(np.float32)
        levels = np.rint(style / step[:, None])
        bags = [bag for reading in readings for bag in reading.bags]
        found = [(row, bag.of_family(n)) for row, bag in zip(grouping.group, bags, strict=True) for n in _WORDING]
        rows = np.repeat([row for row, _ in found], [len(bag.keys) for _, bag in found])
        columns = (np.concatenate([bag.keys for _, bag in found]) % _COLUMNS).astype(np.int32)
        counts = np.concatenate([bag.counts for _, bag in found], dtype=np.int32)
        used = sparse.csr_array((counts, (rows, columns)), (len(style), _COLUMNS))
        wording = np.diff(used.indptr), used.indices.astype(np.int32), used.data.clip(max=_MOST_USES).astype(np.uint8)
        return cls(levels.astype(np.int8), step, np.vecdot(levels, levels) * step**2, register, *wording)

    @classmethod
    def joined(cls, parts: Iterable["Portraits"], count: int) -> "Portraits":
        """Of so many rows in all. The levels are most of the memory, so they are never held twice."""
        levels, rest, done = np.empty((count, 0), np.int8), [], 0
        for part in parts:
            if not done:
                levels = np.empty((count, part.levels.shape[1]), np.int8)
            levels[done : (done := done + len(part.levels))] = part.levels
            rest.append([getattr(part, field.name) for field in fields(cls)[1:]])
        return cls(levels, *map(np.concatenate, zip(*rest, strict=True)))

    def rows(self, chosen: slice) -> "Portraits":
        own = slice(*np.append(0, self.sizes.cumsum())[[chosen.start, chosen.stop]])
        style = self.levels[chosen], self.step[chosen], self.square[chosen]
        return Portraits(*style, self.register[chosen], self.sizes[chosen], self.wording[own], self.uses[own])

    def style(self, rows: Ints | slice = slice(None)) -> Floats:
        return np.asarray(self.levels[rows] * self.step[rows, None])


@dataclass(frozen=True, eq=False)
class Probes:
    """Some portraits as unit vectors, with the collection's centre and weights."""

    style: Floats
    wording: sparse.csr_array

    def rows(self, chosen: Ints) -> "Probes":
        return Probes(self.style[chosen], self.wording[chosen])


class Likeness:
    def __init__(self, accounts: Portraits, sample: Ints) -> None:
        """What is usual comes from the accounts of the `sample`, so no query has any effect on another."""
        self._accounts, self._sample, count = accounts, sample, len(accounts.step)
        self._centre = accounts.style(sample).sum(axis=0) / (len(sample) + _ACCOUNTS_FOR_HALF_A_CENTRE)
        holders = np.bincount(accounts.wording, minlength=_COLUMNS).astype(np.float32)
        most = max(_RARE_ACCOUNTS, _RARE_SHARE * count) if accounts.levels.size else count
        self._idf = np.log((count + 2) / (holders + 1)) * (holders <= most)
        self._wording = self._weighted(accounts)
        cosines = self._cosines(self.of_accounts(sample))
        is_other = sample[:, None] != np.arange(count)
        spreads = np.array([own[is_other].std() if is_other.any() else 0 for own in cosines])
        self._weights = (spreads > 1e-6) / (spreads + 1e-6) / 2
        fused = np.where(is_other, self._fused(cosines), -np.inf).T
        self._usual = _of_the_nearest(fused)
        self._mean, self._spread = moments(fused - (self._usual[:, None] + self._usual[sample]) / 2)

    def probes(self, portraits: Portraits) -> Probes:
        return Probes(unit(portraits.style() - self._centre), self._weighted(portraits))

    def of_accounts(self, rows: Ints) -> Probes:
        return Probes(unit(self._accounts.style(rows) - self._centre), self._wording[rows])

    def scores(self, probes: Probes, own: Ints | None = None) -> Floats:
        """A row per probe and a column per account. Minus infinity for the account that each probe is from."""
        found = self._fused(self._cosines(probes))
        if own is not None:
            found[np.arange(len(own)), own] = -np.inf
        found -= (_of_the_nearest(found[:, self._sample])[:, None] + self._usual) / 2
        return found

    def between(self, one: Probes, other: Probes, own: Ints) -> Floats:
        """Of each two rows, which are both from that account, as `scores` would give it if `other` stood for it."""
        sample, is_other = self.of_accounts(self._sample), own[:, None] != self._sample
        usual = (
            _of_the_nearest(np.where(is_other, self._fused(_cosines_of(side, sample)), -np.inf))
            for side in (one, other)
        )
        cosines = np.vecdot(one.style, other.style), np.sqrt((one.wording * other.wording).sum(axis=1))
        return np.asarray(self._fused(cosines) - sum(usual) / 2)

    def mutual(self, scores: Floats, one: Ints, other: Ints) -> Floats:
        """Those between accounts, standardised for each of the two and averaged."""
        return np.asarray(sum((scores - self._mean[side]) / self._spread[side] for side in (one, other)) / 2)

    def _fused(self, cosines: tuple[Floats, Floats]) -> Floats:
        style, wording = self._weights.tolist()
        return np.asarray(style * cosines[0] + wording * cosines[1], np.float32)

    def _cosines(self, probes: Probes) -> tuple[Floats, Floats]:
        """The accounts stay in bytes, and are centred in the products."""
        accounts, columns = self._accounts, np.vstack([probes.style, self._centre]).T
        by_word = probes.wording.T.tocsr()

        def block(first: int) -> tuple[Floats, Floats]:
            rows = slice(first, first + _ROWS_AT_ONCE)
            products = accounts.levels[rows].astype(np.float32) @ columns * accounts.step[rows, None]
            squares = accounts.square[rows] - 2 * products[:, -1] + self._centre @ self._centre
            style = (products[:, :-1] - probes.style @ self._centre) / np.sqrt(squares.clip(min=1e-6))[:, None]
            return style, np.sqrt((self._wording[rows] @ by_word).toarray())

        style, wording = zip(*in_threads(block, range(0, len(accounts.step), _ROWS_AT_ONCE)), strict=True)
        return np.concatenate(style).T, np.concatenate(wording).T

    def _weighted(self, portraits: Portraits) -> sparse.csr_array:
        """By tf-idf, at unit length."""
        values = (1 + np.log(portraits.uses, dtype=np.float32)) * self._idf.take(portraits.wording)
        starts = np.append(0, portraits.sizes.cumsum()).astype(np.int32)
        lengths = np.sqrt(np.add.reduceat(np.append(values * values, np.float32(0)), starts[:-1]))
        values /= np.repeat(lengths.clip(min=1e-9), portraits.sizes)
        found = sparse.csr_array((values, portraits.wording.copy(), starts), (len(portraits.sizes), _COLUMNS))
        found.eliminate_zeros()
        return found


def moments(scores: Floats) -> tuple[Floats, Floats]:
    """Each row's mean and spread, without minus infinity, and without its best, who may be no stranger."""
    rest = np.sort(scores, axis=1)[:, : max(1, scores.shape[1] - 1)]
    is_there = np.isfinite(rest)
    count = is_there.sum(axis=1)
    mean = rest.sum(axis=1, where=is_there) / count.clip(min=1)
    squares = np.sum((rest - mean[:, None]) ** 2, axis=1, where=is_there) + _SCORES_FOR_HALF_A_SPREAD
    return mean, np.sqrt(squares / (count + _SCORES_FOR_HALF_A_SPREAD))


def _cosines_of(one: Probes, other: Probes) -> tuple[Floats, Floats]:
    return one.style @ other.style.T, np.sqrt((one.wording @ other.wording.T).toarray())


def _of_the_nearest(rows: Floats) -> Floats:
    """Each row's mean over its highest entries, but for the very highest, which may be the same person."""
    nearest = np.sort(rows, axis=1)[:, -1 - max(_FEWEST_NEAREST, round(_NEAREST_SHARE * rows.shape[1])) : -1]
    return np.asarray(np.nan_to_num(nearest, neginf=0).sum(axis=1) / max(1, nearest.shape[1]))
