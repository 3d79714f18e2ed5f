"""The one form of a text that the analysis sees.

Line wraps, quote and dash styles and ligatures come from the software that saved a text. Left in,
they would let the model recognise a word processor and call it an author.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.evidence.escapes import ENTITY, TAG, unescaped, untagged
from stylotree.evidence.lexicon import Hyphens

_PLAIN_FORMS = {
    **dict.fromkeys("‘’‚‛′´ʼ‹›", "'"),
    # Greek marks elision with any of these. NFKC would make each a space and a loose accent.
    **dict.fromkeys("\u1fbd\u1fbf\u1ffe\u1ffd\u0384", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑−", "-"),
    **dict.fromkeys("—―⸺⸻", "--"),
    "‒": "–",
    "œ": "oe",
    "Œ": "Oe",
    "æ": "ae",
    "Æ": "Ae",
}
FILLER = "\u200b"
"""Stands for text that is left out. It has no width, and folds to nothing."""
# Chinese and Japanese put no spaces between words, so each character counts as one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[^\W{_UNSPACED}]+(?:['-][^\W{_UNSPACED}]+)*|[{_UNSPACED}]")
_ASCII_WORD = re.compile(r"\w+(?:['-]\w+)*", re.ASCII)


@cache
def _plain(character: str) -> str:
    if character in _PLAIN_FORMS:
        return _PLAIN_FORMS[character]
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return ""
    return unicodedata.normalize("NFKC", character)


def _plain_run(run: re.Match[str]) -> str:
    return "".join(map(_plain, run[0]))


_Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], str] | str]

_ESCAPES: list[_Rule] = [(ENTITY, unescaped), (TAG, untagged)]
_MARK, _MAX_MARKS = r"[!-/:-@\[-`{-~¡-©\u2010-\u2bff\U0001f000-\U0001faff]", 100
_ACCENTED = re.compile(r".[\u0300-\u036f]+")
_RULES: list[_Rule] = [
    (re.compile(rf"\u00ad[\s{FILLER}]*"), ""),
    (re.compile(r"[^ -~]+"), _plain_run),
    (_ACCENTED, lambda letter: unicodedata.normalize("NFC", letter[0])),
    (re.compile(r"  +"), " "),
    (re.compile(r"``|''"), '"'),
    (re.compile(r"`"), "'"),
    (re.compile(r"\. \.(?: \.)+"), lambda dots: dots[0].replace(" ", "")),
    (re.compile(r"–(?<=\d–)(?=\d)"), "-"),
    # A dash is a run of hyphens, an en dash, or a hyphen that touches no word.
    (re.compile(r"–(?: ?[-–])*|-(?:(?: ?[-–])+|(?<![^ ]-)(?= |$))"), " - "),
    (re.compile(r"  +"), " "),
    # A line may break after any hyphen, so a space there says nothing.
    (re.compile(r"-(?<=[^ ]-) "), "-"),
    # Tokenizers peel marks off one at a time, which takes the square of their number.
    (re.compile(rf"{_MARK}{{{_MAX_MARKS + 1},}}"), lambda marks: marks[0][:_MAX_MARKS]),
    (re.compile(r" (?:(?<=\A )|\Z)"), ""),
]
_LINE_END_HYPHEN = re.compile(rf"[-‐](?<=[^\W\d][-‐])[ \t{FILLER}]*[\r\n\f][\s{FILLER}]*(?=[^\W\d])")


def _rules_for(text: str) -> list[_Rule]:
    return [
        (_LINE_END_HYPHEN, Hyphens(text).at_line_end),
        *(rule for rule in _RULES if rule[0] is not _ACCENTED or not text.isascii()),
    ]


def fold(text: str) -> str:
    text = _applied(_ESCAPES, text)
    return _applied(_rules_for(text), text)


def source_offsets(text: str) -> Ints:
    """For each position in `fold(text)`, its end included, the position in `text` that it came from."""
    text, moved = unescaped_with_offsets(text)
    return _traced(_rules_for(text), text, np.arange(len(text) + 1) if moved is None else moved)[1]


def source_end(text: str, last: int) -> int:
    """Where the character of `text` at `last` ends: further on than the next position, if it is an entity."""
    entity = ENTITY.match(text, last)
    return entity.end() if entity else last + 1


def unescaped_with_offsets(text: str) -> tuple[str, Ints | None]:
    """The text without entities and tags, and where each position came from. None where it has neither."""
    if not any(pattern.search(text) for pattern, _ in _ESCAPES):
        return text, None
    return _traced(_ESCAPES, text, np.arange(len(text) + 1))


def _applied(rules: Iterable[_Rule], text: str) -> str:
    for pattern, replace in rules:
        text = pattern.sub(replace, text)
    return text


def _traced(rules: Iterable[_Rule], text: str, offsets: Ints) -> tuple[str, Ints]:
    for pattern, replace in rules:
        pieces, kept_from = [], 0
        for match in pattern.finditer(text):
            start, end = match.span()
            if replace is _plain_run:
                replaced = start + np.repeat(np.arange(end - start), [len(_plain(one)) for one in match[0]])
            else:
                length = len(replace if isinstance(replace, str) else replace(match))
                replaced = np.minimum(start + np.arange(length), end - 1)
            pieces += [offsets[kept_from:start], offsets[replaced]]
            kept_from = end
        offsets = np.concatenate([*pieces, offsets[kept_from:]])
        text = pattern.sub(replace, text)
    return text, offsets


def words(canonical: str) -> list[str]:
    return (_ASCII_WORD if canonical.isascii() else WORD).findall(canonical)
