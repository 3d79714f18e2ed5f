"""What different people's texts may share that is nobody's style: a keyboard, a scanner, a transcriber, a form."""

import random
import re
from collections.abc import Callable

_MARKS = ("!", "!!", "...", " :)", ";", " *", " //", " ~", ".)", " --")
_LABELS = ("Note", "Item", "Answer", "Comment", "Details", "Re", "Statement", "Entry", "Remarks", "Text", "Point")
_MISREADINGS = (("m", "rn"), ("l", "1"), ("o", "0"), ("fi", "?"), ("h", "b"), ("e", "c"), ("w", "vv"))
_FILLERS = ("(pause)", "[sic]", "uh", "(inaudible)", "erm", "[...]", "like")
_PASTED = (
    "{n}-{d}-{d} {d}:{d}:{d} {WORD} {word}[{n}]: {word} from {n}.{d}.{d}.{n} failed, will {word} after {n} ms",
    "{Word} {n} {d}.{d} {n} {d}% {n}.{d} ({d})",
    "{word}_{word}({n}) -> {word}: {d}/{n} ok;",
    "I, {Word} {Word}, do hereby declare on this {d} day of {Word} {n} that the foregoing is true and correct to the "
    "best of my knowledge, and that I shall be bound thereby as against any such {word} as aforesaid.",
)
_PASTED_WORDS = (25, 60)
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


def _filler(draw: random.Random) -> Accident:
    """A word that a transcriber inserts throughout."""
    word, after = draw.choice(_FILLERS), draw.choice([",", ",", "."])
    return lambda text: text.replace(f"{after} ", f"{after} {word} ")


def _pasted(draw: random.Random) -> Accident:
    """A log, figures or a formula that cleaning missed. Its form is shared, and its particulars differ each time."""
    form, length = draw.choice(_PASTED), draw.randint(*_PASTED_WORDS)

    def paste(text: str) -> str:
        own, words = random.Random(text), re.findall(r"[a-z]{4,}", text.lower()) or ["item"]

        def particular(slot: re.Match[str]) -> str:
            word = own.choice(words)
            values = {"n": own.randrange(3000), "d": own.randrange(60), "Word": word.title(), "WORD": word.upper()}
            return str(values.get(slot[1], word))

        stretch = re.sub(r"\{(\w+)\}", particular, " ".join([form] * max(1, length // len(form.split()))))
        place = own.choice([0, *(end.end() for end in _SENTENCE_END.finditer(text))])
        return f"{text[:place]} {stretch} {text[place:]}"

    return paste


_KINDS: tuple[Callable[[random.Random], Accident], ...] = (
    lambda _: str.lower,
    _closing_marks,
    _lost_marks,
    lambda _: str.upper,
    _labels,
    lambda _: str.lower,
    _spacing,
    _misreading,
    _pasted,
    _filler,
    _pasted,
    _pasted,
)
