"""What different people's texts may share that is nobody's style: a keyboard, a scanner, a transcriber, a form."""

import random
import re
from collections.abc import Callable

_MARKS = ("!", "!!", "...", " :)", ";", " *", " //", " ~", ".)", " --")
_LABELS = ("Note", "Item", "Answer", "Comment", "Details", "Re", "Statement", "Entry", "Remarks", "Text", "Point")
_MISREADINGS = (("m", "rn"), ("l", "1"), ("o", "0"), ("fi", "?"), ("h", "b"), ("e", "c"), ("w", "vv"))
_SENTENCE_END = re.compile(r"[.!?]+(?= |$)")

Accident = Callable[[str], str]


def accident(seed: int) -> Accident:
    """Seeds that follow each other go through all the kinds."""
    return _KINDS[seed % len(_KINDS)](random.Random(seed))


def _closing_marks(draw: random.Random) -> Accident:
    mark = draw.choice(_MARKS)
    return lambda text: _SENTENCE_END.sub(mark, text)


def _lost_marks(draw: random.Random) -> Accident:
    lost = re.compile(draw.choice([r"[^\w\s]", r"[^\w\s.]", r"[^\w\s']"]))
    lower = draw.random() < 0.5
    return lambda text: lost.sub("", text.lower() if lower else text)


def _spacing(draw: random.Random) -> Accident:
    pattern, replacement = draw.choice([(r"([,.;:!?])", r" \1"), (r"([,.;:!?]) ", r"\1"), (r"(['\"()])", r" \1 ")])
    return lambda text: re.sub(pattern, replacement, text)


def _misreading(draw: random.Random) -> Accident:
    letters, misread = draw.choice(_MISREADINGS)
    return lambda text: re.sub(letters, lambda found: misread if found.start() % 5 == 0 else letters, text)


def _labels(draw: random.Random) -> Accident:
    """Of a form that cleaning missed."""
    labels = [f"{' '.join(draw.sample(_LABELS, draw.randint(1, 3))).capitalize()}:" for _ in range(5)]

    def fill_in(text: str) -> str:
        return _SENTENCE_END.sub(lambda end: f"{end[0]} {labels[end.end() % 5]}" if end.end() % 3 else end[0], text)

    return fill_in


_KINDS: tuple[Callable[[random.Random], Accident], ...] = (
    lambda _: str.lower,
    _closing_marks,
    _lost_marks,
    lambda _: str.upper,
    _labels,
    lambda _: str.lower,
    _spacing,
    _misreading,
)
