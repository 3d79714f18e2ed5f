"""The one form of a text that the analysis sees.

Line wraps, quote and dash styles and ligatures come from the software that saved a text. Left in,
they would let the model recognise a word processor and call it an author.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

import numpy as np

from stylotree.arrays import Ints

_PLAIN_FORMS = {
    **dict.fromkeys("‘’‚‛′´ʼ‹›", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑−", "-"),
    **dict.fromkeys("—―⸺⸻", "--"),
    "‒": "–",
    "œ": "oe",
    "Œ": "Oe",
    "æ": "ae",
    "Æ": "Ae",
}
_WORD = re.compile(r"\w+(?:['-]\w+)*")


@cache
def _plain(character: str) -> str:
    if character in _PLAIN_FORMS:
        return _PLAIN_FORMS[character]
    if character.isspace():
        return " "
    if unicodedata.category(character[0]) in ("Cc", "Cf", "Cs"):
        return ""
    return unicodedata.normalize("NFKC", character)


def _always(replacement: str) -> Callable[[str], str]:
    return lambda _: replacement


_RULES: list[tuple[re.Pattern[str], Callable[[str], str]]] = [
    (re.compile(r"\u00ad\s*"), _always("")),
    (re.compile(r"\w[\u0300-\u036f]+|[^ -~]"), _plain),
    (re.compile(r"  +"), _always(" ")),
    (re.compile(r"``|''"), _always('"')),
    (re.compile(r"`"), _always("'")),
    (re.compile(r"\. \.(?: \.)+"), lambda dots: dots.replace(" ", "")),
    (re.compile(r"(?<=\d)–(?=\d)"), _always("-")),
    # A dash is a run of hyphens, an en dash, or a hyphen that touches no word.
    (re.compile(r" ?(?:[-–](?: ?[-–])+|–) ?|(?:^| )-(?: |$)"), _always(" - ")),
    # A line may break after any hyphen, so a space there says nothing.
    (re.compile(r"(?<=[^ ])- "), _always("-")),
    (re.compile(r"^ | $"), _always("")),
]


def fold(text: str) -> str:
    for pattern, replace in _RULES:
        text = _substitute(pattern, replace, text)
    return text


def source_offsets(text: str) -> Ints:
    """For each position in `fold(text)`, its end included, the position in `text` that it came from."""
    offsets = np.arange(len(text) + 1)
    for pattern, replace in _RULES:
        pieces, kept_from = [], 0
        for match in pattern.finditer(text):
            start, end = match.span()
            replaced = np.minimum(start + np.arange(len(replace(match[0]))), end - 1)
            pieces += [offsets[kept_from:start], offsets[replaced]]
            kept_from = end
        offsets = np.concatenate([*pieces, offsets[kept_from:]])
        text = _substitute(pattern, replace, text)
    return offsets


def words(canonical: str) -> list[str]:
    return _WORD.findall(canonical)


def _substitute(pattern: re.Pattern[str], replace: Callable[[str], str], text: str) -> str:
    return pattern.sub(lambda match: replace(match[0]), text)
