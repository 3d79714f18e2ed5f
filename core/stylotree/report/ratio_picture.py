"""Ratios on the verbal scale, over where true authors and outsiders fell in tests.

The picture is laid out once, as plain shapes. The page and the report's template only draw them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, floor, log10
from typing import Literal

import numpy as np

from stylotree.base.phrases import counted, told_apart
from stylotree.likelihood.performance import Performance
from stylotree.likelihood.scale import NEUTRAL_UP_TO, OF_A_PAIR, STRENGTHS, as_ratio, rounded
from stylotree.questions.attribution.result import VERDICT_NAMES, Attribution, TextResult
from stylotree.questions.verification.result import PairResult
from stylotree.report.palette import NEUTRAL, OPPOSING, SUPPORTING, author_colours, side_colour

CANDIDATE_SIDES = ("the candidate", "another writer")
NAMED_TEXTS, _NAMED_CANDIDATES, _LONGEST_NAME = 12, 5, 30
# Across, places are shares of the width. Down, they are points of type.
_LEFT, _RIGHT, _GAP = 0.25, 0.925, 0.012
_HEAD, _TICKS, _HILL = 32.0, 13.0, 25.0
_BARS_PER_POWER = 5


@dataclass(frozen=True)
class Row:
    name: str
    marks: Sequence[tuple[float, str]]
    """Each a log10 ratio and a colour."""
    is_crowd: bool = False
    """Otherwise it has one mark."""
    needed: float | None = None
    """The log10 ratio that it takes to be named."""
    note: str = ""


@dataclass(frozen=True)
class Shape:
    kind: Literal["area", "line", "dot", "text"]
    x: float
    y: float
    width: float
    height: float
    colour: str = ""
    """Empty for the ink of the page."""
    text: str = ""
    size: float = 8.5
    align: Literal["left", "center", "right"] = "center"
    bold: bool = False


@dataclass(frozen=True)
class Picture:
    rows: Sequence[Row]
    sides: tuple[str, str]
    """Whom a ratio above 1 supports, and whom one below it."""
    tests: Performance | None = None
    tested: tuple[str, str] = ("True authors", "Outsiders")
    about: str = "Each mark is a likelihood ratio"
    has_one_subject: bool = True
    """Whether the first row is what is in question, to be followed down through the tests."""

    @property
    def caption(self) -> str:
        sentences = [f"{self.about}, on the verbal scale of the ENFSI guideline."]
        if any(row.needed is not None for row in self.rows):
            sentences.append("The short upright bar is the ratio that it takes to name the candidate.")
        if any(row.is_crowd for row in self.rows):
            sentences.append("A figure in brackets counts a row's marks.")
        if self.tests:
            sentences.append(
                f"Below are the ratios of {self.tests.same_pairs + self.tests.different_pairs:,} comparisons with "
                "known answers, from the model's own tests on English texts."
            )
        return " ".join(sentences)

    @property
    def height(self) -> float:
        return self._foot + _TICKS + (2 * _HILL + 2) * bool(self.tests)

    @property
    def shapes(self) -> list[Shape]:
        names = told_apart([row.name for row in self.rows], _LONGEST_NAME)
        notes = list(dict.fromkeys(row.note for row in self.rows))
        short = dict(zip(notes, told_apart(notes, _LONGEST_NAME), strict=True))
        named = (replace(row, name=name, note=short[row.note]) for row, name in zip(self.rows, names, strict=True))
        rows = (shape for n, row in enumerate(named) for shape in self._row(row, _HEAD + 3 + n * self._step))
        return [*self._scale(), *self._tests(), *dict.fromkeys(rows)]

    @property
    def _step(self) -> float:
        return 16 if len(self.rows) <= _NAMED_CANDIDATES + 1 else 12

    @property
    def _foot(self) -> float:
        return _HEAD + 6 + self._step * len(self.rows)

    @property
    def _span(self) -> tuple[int, int]:
        drawn = [-2.0, 2.0, *(ratio for row in self.rows for ratio, _ in row.marks)]
        drawn += [row.needed for row in self.rows if row.needed is not None]
        drawn += self.tests.thresholds if self.tests else []
        return floor(min(drawn)), ceil(max(drawn))

    def _across(self, log10_lr: Sequence[float]) -> list[float]:
        return np.interp(log10_lr, self._span, (_LEFT, _RIGHT)).round(4).tolist()

    def _scale(self) -> Iterator[Shape]:
        (low, high), [middle] = self._span, self._across([0])
        edges = [log10(ratio) for ratio in (NEUTRAL_UP_TO, *(limit for limit, _ in STRENGTHS[:-1]))] + [np.inf]
        bands = [(-edges[0], edges[0], "none", f"{NEUTRAL}14")]
        for depth, ((start, end), (_, word)) in enumerate(zip(pairwise(edges), STRENGTHS, strict=True), 1):
            alpha = f"{4 + 14 * depth:02x}"
            bands += [(start, end, word, SUPPORTING + alpha), (-end, -start, word, OPPOSING + alpha)]
        for start, end, word, fill in sorted(bands):
            left, right = self._across([start, end])
            if right > left:
                yield Shape("area", left, 14, right - left, self._foot - 14, fill)
                yield Shape("text", left, 15, right - left, _HEAD - 15, text=word, size=7)
        against, favouring = f"← support for {self.sides[1]}", f"support for {self.sides[0]} →"
        yield Shape("text", 0, 0, middle - _GAP, 13, text=against, align="right", bold=True)
        yield Shape("text", middle + _GAP, 0, 1 - middle - _GAP, 13, text=favouring, align="left", bold=True)
        yield Shape("text", _RIGHT, 15, 1 - _RIGHT, _HEAD - 15, text="Ratio", size=7, align="right")
        yield Shape("line", middle, _HEAD, 0, self._foot - _HEAD, NEUTRAL, size=0.5)
        powers = range(low, high + 1)
        for power, x in zip(powers, self._across(powers), strict=True):
            yield Shape("text", x - 0.05, self._foot + 1, 0.1, 10, text=as_ratio(power), size=7.5)

    def _row(self, row: Row, top: float) -> Iterator[Shape]:
        ratios, y = [ratio for ratio, _ in row.marks], top + self._step / 2
        middle, *places = self._across([0, *ratios])
        yield Shape("text", 0, top, _LEFT - _GAP, self._step, text=row.name, align="right")
        if row.is_crowd:
            yield Shape("text", _RIGHT, top, 1 - _RIGHT, self._step, text=f"({len(ratios):,})", align="right")
            # Marks that would print on top of each other become equal, and are drawn once.
            for x, (_, colour) in zip(places, row.marks, strict=True):
                yield Shape("line", round(x * 400) / 400, y - 4.5, 0, 9, colour, size=1.2)
        else:
            colour = row.marks[0][1]
            yield Shape("area", min(middle, places[0]), y - 1, abs(places[0] - middle), 2, colour)
            if row.note:  # on the side of the row that its mark leaves free
                note, start = row.note, middle + _GAP
                end = _RIGHT if row.needed is None else self._across([row.needed])[0] - _GAP
                if ratios[0] >= 0:
                    yield Shape("text", _LEFT, top, middle - _GAP - _LEFT, self._step, "", note, 7.5, "right")
                else:
                    yield Shape("text", start, top, end - start, self._step, "", note, 7.5, "left")
            yield Shape("dot", places[0], y, 0, 9, colour)
            yield Shape("text", _RIGHT, top, 1 - _RIGHT, self._step, text=as_ratio(ratios[0]), align="right", bold=True)
        if row.needed is not None:
            yield Shape("line", self._across([row.needed])[0], y - 5, 0, 10, size=1.2)

    def _tests(self) -> Iterator[Shape]:
        if not self.tests:
            return
        tests, top = self.tests, self._foot + _TICKS
        first, last = round(tests.thresholds[0]), round(tests.thresholds[-1])
        edges = np.linspace(first, last, _BARS_PER_POWER * (last - first) + 1)
        places, sides = self._across(edges.tolist()), (tests.same_above, tests.different_above)
        # The last bar also takes the ratios at its upper edge.
        shares = [-np.diff([*np.interp(edges[:-1], tests.thresholds, above), 0]) for above in sides]
        tallest = float(np.max(shares))
        for n, (name, own, colour) in enumerate(zip(self.tested, shares, (SUPPORTING, OPPOSING), strict=True)):
            base = top + (n + 1) * _HILL
            yield Shape("text", 0, base - 14, _LEFT - _GAP, 14, text=f"{name}, in tests", align="right")
            yield Shape("area", _LEFT, base, _RIGHT - _LEFT, 0.5, NEUTRAL)
            for (left, right), share in zip(pairwise(places), own.tolist(), strict=True):
                if share > 0:
                    height = max(0.6, (_HILL - 4) * share / tallest)
                    yield Shape("area", left + 0.001, base - height, right - left - 0.002, height, f"{colour}cc")
        if self.has_one_subject:
            ratio, colour = self.rows[0].marks[0]
            yield Shape("line", self._across([ratio])[0], top - 2, 0, 2 * _HILL + 4, colour, size=1.4)


def of_candidates(attribution: Attribution, result: TextResult, tests: Performance | None) -> Picture | None:
    """None for a text that has no ratio. One in several hands is drawn part by part."""
    if result.parts:
        return of_texts(attribution, result.parts, None)
    colours, weighed = author_colours(attribution.authors), _weighed(result)
    if not weighed:
        return None
    rows = [Row(author, [(ratio, colours[author])]) for author, ratio in weighed]
    rows[0] = replace(rows[0], needed=result.needed)
    about = "The marks are the candidates' likelihood ratios" + ", by the default method" * bool(attribution.recipe)
    return Picture(with_a_crowd(rows, _NAMED_CANDIDATES), CANDIDATE_SIDES, tests, about=about)


def of_texts(attribution: Attribution, results: Sequence[TextResult], tests: Performance | None) -> Picture | None:
    """Each text's highest ratio. Many texts are drawn by outcome."""
    colours = author_colours(attribution.authors)
    best = [(result, *own[0]) for result in results if not result.parts and (own := _weighed(result))]
    if len(best) <= NAMED_TEXTS:
        rows = [Row(r.file, [(ratio, colours[name])], needed=r.needed, note=name) for r, name, ratio in best]
    else:
        named = [name for name, _ in Counter(r.author for r, _, _ in best if r.author).most_common()]
        shown = named if len(named) <= _NAMED_CANDIDATES + 1 else named[:_NAMED_CANDIDATES]
        others = counted(len(named) - len(shown), "other candidate")
        marks: dict[str, list[tuple[float, str]]] = {f"To {name}": [] for name in [*shown, others]}
        for result, name, ratio in best:
            outcome = f"To {name if name in shown else others}" if result.author else VERDICT_NAMES[result.verdict]
            marks.setdefault(outcome, []).append((ratio, colours[name] if result.author in shown else NEUTRAL))
        rows = [Row(outcome, own, is_crowd=True) for outcome, own in marks.items() if own]
    about = "Each mark is one text's likelihood ratio for its closest candidate"
    return Picture(rows, CANDIDATE_SIDES, tests, about=about, has_one_subject=False) if rows else None


def of_pairs(results: Sequence[PairResult]) -> Picture | None:
    """The tests are those that are most like the first pair."""
    weighed = [(result, result.log10_lr) for result in results if result.log10_lr is not None]
    if not weighed:
        return None
    rows, population = [plain_row(result.name, ratio) for result, ratio in weighed], weighed[0][0].population
    if len(rows) > NAMED_TEXTS:
        rows = [Row("The pairs", [row.marks[0] for row in rows], is_crowd=True)]
    tests, tested = population.performance if population else None, ("One author", "Different authors")
    return Picture(rows, OF_A_PAIR, tests, tested, has_one_subject=len(weighed) == 1)


def plain_row(name: str, log10_lr: float, note: str = "") -> Row:
    """Of something that is no author, and so has no colour of its own."""
    is_neutral = rounded(log10_lr) <= NEUTRAL_UP_TO
    return Row(name, [(log10_lr, NEUTRAL if is_neutral else side_colour(log10_lr))], note=note)


def with_a_crowd(rows: Sequence[Row], named: int) -> list[Row]:
    """The first rows as they are, and the rest in one."""
    if len(rows) <= named + 1:
        return list(rows)
    return [*rows[:named], Row("The others", [(row.marks[0][0], NEUTRAL) for row in rows[named:]], is_crowd=True)]


def _weighed(result: TextResult) -> list[tuple[str, float]]:
    ratios = ((entry.author, entry.log10_lr) for entry in result.ranking if entry.log10_lr is not None)
    return sorted(ratios, key=lambda entry: -entry[1])
