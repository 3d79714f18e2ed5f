"""Line charts that a page and the report both draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log10

from stylotree.attribution.rule import ErrorRates
from stylotree.palette import NEUTRAL, OPPOSING, SUPPORTING, author_colour
from stylotree.proportions import Rate
from stylotree.verification.result import Performance

LENGTH_AXES = ("Length of the text in words", "Share of held-out texts")
LENGTH_CAPTION = "Accuracy against length, on excerpts of known texts that were hidden from the model."
TIPPETT_AXES = ("log10 of the likelihood ratio", "Pairs with at least this ratio")
TIPPETT_CAPTION = (
    "A Tippett plot. The further apart the curves, the better the method tells one writer from two. "
    "The vertical line is this pair."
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


def by_length(rates: Sequence[ErrorRates]) -> tuple[list[Curve], dict[float, str]]:
    """On a log scale, with its ticks."""

    def curve(name: str, values: list[Rate | None], colour: str) -> Curve:
        points = [(log10(one.words), rate.value) for one, rate in zip(rates, values, strict=True) if rate]
        return Curve(name, [x for x, _ in points], [y for _, y in points], colour)

    series = [
        curve("True author ranked first", [one.ranked_first for one in rates], SUPPORTING),
        curve("Named rightly", [one.named_rightly for one in rates], author_colour(0)),
        curve("Wrong candidate named", [one.named_wrongly for one in rates], OPPOSING),
        curve("Named for an outsider's text", [one.outsiders_named for one in rates], NEUTRAL),
    ]
    return [curve for curve in series if curve.x], {log10(one.words): f"{one.words:,}" for one in rates}


def length_rows(rates: Sequence[ErrorRates]) -> list[dict[str, str]]:
    def shown(rate: Rate | None) -> str:
        return rate.briefly if rate else "–"

    return [
        {
            "Words": f"{one.words:,}",
            "Texts": f"{one.ranked_first.texts:,}",
            "Ranked first": shown(one.ranked_first),
            "Named rightly": shown(one.named_rightly),
            "Named wrongly": shown(one.named_wrongly),
            "Wrongly “none of these”": shown(one.excluded_wrongly),
            "Outsider named": shown(one.outsiders_named),
        }
        for one in rates
    ]
