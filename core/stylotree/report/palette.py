"""Colours that the pages and the report share. All can be told apart with colour-blindness."""

from collections.abc import Sequence

SUPPORTING = "#0072B2"
OPPOSING = "#D55E00"
NEUTRAL = "#8A8F98"
DISPUTED = "#222222"
_AUTHORS = ("#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#7B5FC4", "#999933", "#AA4466", "#44AA99")


def author_colour(number: int) -> str:
    return _AUTHORS[number % len(_AUTHORS)]


def author_colours(authors: Sequence[str]) -> dict[str, str]:
    return {author: author_colour(number) for number, author in enumerate(authors)}


def side_colour(contribution: float) -> str:
    return SUPPORTING if contribution >= 0 else OPPOSING
