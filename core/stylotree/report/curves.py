"""Line charts that a page and the report both draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from stylotree.base.proportions import Rate
from stylotree.likelihood.error_rates import ErrorRates
from stylotree.likelihood.performance import Performance
from stylotree.likelihood.scale import as_ratio
from stylotree.questions.batch import Batch
from stylotree.report.palette import NEUTRAL, OPPOSING, SUPPORTING, author_colour

LENGTH_AXES = ("Length of the text in words", "Share of held-out texts")
LENGTH_CAPTION = "Accuracy against length, on excerpts of known texts that were hidden from the model."
OUTSIDER_NOTE = "An outsider's text is one whose author was taken out of the case."
GROWTH_AXES = ("Words, as texts are added in order", "Likelihood ratio")
TIPPETT_AXES = ("log10 of the likelihood ratio", "Pairs with at least this ratio")
TIPPETT_CAPTION = (
    "A Tippett plot of the model's own tests. The further apart the curves, the better the method tells one writer "
    "from two. The vertical line is this text."
)


@dataclass(frozen=True)
class Curve:
    name: str
    x: list[float]
    y: list[float]
    colour: str


def tippett(performance: Performance) -> list[Curve]:
    return [
        Curve("Pairs by one writer", performance.thresholds, performance.same_above, SUPPORTING),
        Curve("Pairs by two writers", performance.thresholds, performance.different_above, OPPOSING),
    ]


def growth(batch: Batch, colours: Mapping[str, str]) -> list[Curve]:
    words = [float(step.words) for step in batch.growth]
    return [
        Curve(name, words, [step.log10_lr[name] for step in batch.growth], colours.get(name, SUPPORTING))
        for name in batch.growth[-1].log10_lr
    ]


def ratio_ticks(series: Sequence[Curve]) -> dict[float, str]:
    """The powers of ten that enclose some log ratios."""
    values = [-1, 1, *(value for curve in series for value in curve.y)]
    return {power: as_ratio(power) for power in range(floor(min(values)), ceil(max(values)) + 1)}


def by_length(rates: Sequence[ErrorRates]) -> tuple[list[Curve], dict[float, str]]:
    """On a log scale, with its ticks."""

    def curve(name: str, values: list[Rate], colour: str) -> Curve:
        return Curve(name, [log10(one.words) for one in rates], [rate.value for rate in values], colour)

    series = [
        curve("True author ranked first", [one.ranked_first for one in rates], SUPPORTING),
        curve("Named rightly", [one.named_rightly for one in rates], author_colour(0)),
        curve("Wrong candidate named", [one.named_wrongly for one in rates], OPPOSING),
        curve("Named for an outsider's text", [one.outsiders_named for one in rates], NEUTRAL),
    ]
    return series, {log10(one.words): f"{one.words:,}" for one in rates}


def length_rows(rates: Sequence[ErrorRates]) -> list[dict[str, str]]:
    return [
        {
            "Words": f"{one.words:,}",
            "Texts": f"{one.ranked_first.texts:,}",
            "Ranked first": one.ranked_first.briefly,
            "Named rightly": one.named_rightly.briefly,
            "Named wrongly": one.named_wrongly.briefly,
            "Wrongly “none of these”": one.excluded_wrongly.briefly,
            "Outsider named": one.outsiders_named.briefly,
        }
        for one in rates
    ]
