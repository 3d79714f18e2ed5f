"""Line charts that a page and the report both draw."""

from dataclasses import dataclass

from stylotree.palette import OPPOSING, SUPPORTING
from stylotree.verification.result import Performance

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
