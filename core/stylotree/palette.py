"""Colours that the pages and the report share. All can be told apart with colour-blindness."""

SUPPORTING = "#0072B2"
OPPOSING = "#D55E00"
NEUTRAL = "#8A8F98"
_AUTHORS = ("#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#7B5FC4", "#999933", "#AA4466", "#44AA99")


def author_colour(number: int) -> str:
    return _AUTHORS[number % len(_AUTHORS)]


def side_colour(contribution: float) -> str:
    return SUPPORTING if contribution >= 0 else OPPOSING
