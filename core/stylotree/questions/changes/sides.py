"""The two sides of a seam, as a comparison: the engine's ratio for them as a pair, and whom each resembles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import Panel, Side, compare, embed, grouping_of
from stylotree.likelihood.verdict import outsider_weight
from stylotree.questions.changes.seams import SHIFTING, SHORTEST_PART, Seams
from stylotree.style.reading import read

# The engine counts a longer text as about this long.
LONGEST_SIDE = 4000
Seam = tuple[int, int, int]
"""In tokens: where the part before it starts, the seam itself, and where the part after it ends."""
_Range = tuple[int, int]


@dataclass(frozen=True)
class Weighed:
    """One seam."""

    log10_lr: float
    """Two writers against one."""
    measures: dict[str, float]
    """What the decision rule sees."""
    scope: str
    """Of the tests for this kind of writing."""

    @property
    def likeness(self) -> float:
        """What orders a text's seams: the score for one hand, and failing that a gentle shift.

        Short sides are joined sooner, as there are more places at which a text could be cut into them.
        """
        own = self.measures
        apart = own["score"] or sum(own[family.title] for family in SHIFTING)
        return -apart - own["shorter side"] - own["longer side"]


@dataclass(frozen=True, eq=False)
class _Part:
    side: Side
    leanings: Floats | None
    """A row of scores and a row of bounded ratios, with a column for each known writer, in log10."""


class Sides:
    def __init__(self, engine: Engine, method: Method, seams: Seams, panel: Panel | None) -> None:
        self._engine, self._method, self._seams, self._panel = engine, method, seams, panel
        # Two parts of one text or conversation are one kind of writing.
        self._as_one_kind = replace(method, kinds=replace(method.kinds, differ=False))
        self._parts: dict[_Range, _Part] = {}
        self._weighed: dict[Seam, Weighed] = {}

    def weighed(self, seams: Sequence[Seam]) -> list[Weighed]:
        near = list(map(self._near, seams))
        self.measure([(self, seams)])
        self._weighed |= {seam: self._weigh(*seam) for seam in near if seam not in self._weighed}
        return [self._weighed[seam] for seam in near]

    def _near(self, seam: Seam) -> Seam:
        first, cut, stop = seam
        before = self._seams.words_before
        earliest, latest = np.searchsorted(before, [before[cut] - LONGEST_SIDE, before[cut] + LONGEST_SIDE]).tolist()
        return max(first, earliest), cut, min(stop, latest)

    @staticmethod
    def measure(wanted: Sequence[tuple["Sides", Sequence[Seam]]]) -> None:
        """Of texts that share a panel. Each call to the panel is slow, however little it is given."""
        near = ((own, own._near(seam)) for own, seams in wanted for seam in seams)
        new = list(dict.fromkeys((own, s) for own, seam in near for s in (seam[:2], seam[1:]) if s not in own._parts))
        if not new:
            return
        texts, first = [own._seams.text.excerpt(*side) for own, side in new], new[0][0]
        engine, method, panel, leanings = first._engine, first._method, first._panel, None
        unread = [n for n, (own, side) in enumerate(new) if side not in own._seams.readings]
        for number, reading in zip(unread, read([texts[n] for n in unread]), strict=True):
            new[number][0]._seams.readings[new[number][1]] = reading
        readings = [own._seams.readings[side] for own, side in new]
        if panel:
            scores, sides = panel.measure(engine, texts, readings)
            ratios = engine.ratios(scores, panel.method)
            leanings = np.stack([ratios.score, ratios.log10_lr], axis=1)
        if not panel or panel.method.inputs != method.inputs:
            sides = Side.of(embed(engine, method, readings), grouping_of(readings))
        for number, (own, side) in enumerate(new):
            own._parts[side] = _Part(
                sides.rows(slice(number, number + 1)), None if leanings is None else leanings[number]
            )

    def _weigh(self, first: int, cut: int, stop: int) -> Weighed:
        shorter, longer = sorted(
            [self._parts[first, cut], self._parts[cut, stop]], key=lambda own: own.side.sizes[0, 0]
        )
        scores = compare(self._engine, self._as_one_kind, shorter.side, longer.side, 1, None)
        pair = self._engine.ratios(scores, self._as_one_kind)
        score, log10_lr = alone = [-float(pair.score[0, 0]), -float(pair.log10_lr[0, 0])]
        with_known = {"known writing": 0.0, "score with known writing": 0.0, "pair's score": 0.0, "best known": 0.0}
        if shorter.leanings is not None and longer.leanings is not None:
            score, log10_lr = map(_with_known_writers, alone, shorter.leanings, longer.leanings)
            # No more is claimed than the tests support for any one of the ratios that it is made of.
            reach = max(abs(alone[1]), np.abs(shorter.leanings[1]).max(), np.abs(longer.leanings[1]).max())
            log10_lr = float(np.clip(log10_lr, -reach, reach))
            best = float(max(shorter.leanings[0].max(), longer.leanings[0].max()))
            with_known = dict(zip(with_known, (1.0, score, alone[0], best), strict=True))
        words = np.array([shorter.side.sizes[0, 0], longer.side.sizes[0, 0]])
        shifts = self._seams.shifts(first, cut, stop) * np.sum(1 / words)
        measures = {"score": score * np.log(10), "shorter side": np.log(words[0]), "longer side": np.log(words[1])}
        measures |= with_known | {"score by length": measures["score"] * np.log(words[0] / SHORTEST_PART)}
        measures |= dict(zip((family.title for family in SHIFTING), shifts, strict=True))
        return Weighed(log10_lr + 0.0, measures, pair.scope)


def _with_known_writers(pair: float, before: Floats, after: Floats) -> float:
    """Two writers against one, where each side may be a known writer's or an outsider's. All are in log10."""
    weights = np.append(np.ones(len(before)), outsider_weight(len(before)))
    prior = weights / weights.sum()
    first, second = (10.0 ** np.append(side, 0).clip(-30, 30) for side in (before, after))
    one_hand = prior[:-1] @ (first * second)[:-1] + prior[-1] * 10.0**-pair
    # Two outsiders are two people, but a known writer on both sides is not.
    two = np.outer(prior, prior) * (1 - np.diag(np.append(np.ones(len(before)), 0)))
    return float(np.log10(first @ two @ second / two.sum() / one_hand))
