"""The net under the readers: a conversation or data in a form that none of them knows is not one person's prose."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from stylotree.base.phrases import listed
from stylotree.evidence.content import Content, Reason
from stylotree.evidence.document import Refusal
from stylotree.evidence.escapes import TAG
from stylotree.evidence.formats.chats.headings import LOG, headings, is_conversation
from stylotree.evidence.formats.chats.lines import is_transcript, lines_of
from stylotree.evidence.lexicon import english_words

_AS_TABLE = "a table with an author and a text column"
_SAMPLE_CHARACTERS = 200_000
_NOT_THE_WRITERS: tuple[Reason, ...] = (
    "mail headers",
    "quoted reply",
    "block quotation",
    "block quotation or code",
    "Project Gutenberg's text",
    "running head, page number or watermark",
)
_MOST_LINES, _NEARLY_ALL_LINES, _TURNS_SHARE = 0.6, 0.8, 0.25
_MIN_LINES, _LABEL_WORDS = 3, 4
# A line of JSON, XML, a calendar or card, SQL, or settings.
_DATA_LINE = re.compile(
    r"""[\[{ ]*(["'])[\w .-]+\1 ?:[ "'\[{\d]|[\[\]{}]+[,;]?$|<[/!?]?[\w:-]+(?:[\s/][^<>]*)?>(?:.*</[\w:-]+>)?$"""
    r"|[A-Z-]{2,}[;:]\S|INSERT INTO |[\w.]+=\S"
)
_CUE = re.compile(r"^[\d:.,]+ --> [\d:.,]+", re.MULTILINE)
# Prose has a space after its commas and semicolons.
_DELIMITERS = [re.compile(one) for one in (r"\t", r"\|", r",(?! )", r";(?! )", "[\x01\x14\x1f¦^~]")]
_NAME = r"[^\W\d][\w.'’-]*+(?: [^\W\da-z][\w.'’-]*+){0,2}"
_STAMP = r"[\[(]?\d[\d:./, -]*:\d\d(?: ?[AaPp][Mm])?[\])]?[ \t-]*"
_TURN = re.compile(
    rf"(?:{_STAMP}|- |\d+\.? +)?(?:<({_NAME})>|\[({_NAME})\]"
    rf"|({_NAME})(?: said| wrote| says)?(?::(?: |$)|\t| ?> |(?<=\w)$))"
)
_AFTER_STAMP = re.compile(rf"{_STAMP}([^\W\da-z]\w+) ")


def refuse_data(text: str) -> None:
    sample = text[:_SAMPLE_CHARACTERS]
    lines = [line for found in lines_of(TAG.sub("", sample)) if (line := found.strip())]
    if len(_CUE.findall(sample)) > 1:
        raise Refusal("unreadable", f"it holds subtitles or a meeting's captions. Put the words into {_AS_TABLE}.")
    if lines and sum(bool(_DATA_LINE.match(line)) for line in lines) >= _MOST_LINES * len(lines):
        raise Refusal("unreadable", f"it holds data or markup, not prose. Put its texts into {_AS_TABLE}.")
    if len(lines) >= _MIN_LINES and any(_are_rows(lines, delimiter) for delimiter in _DELIMITERS):
        raise Refusal(
            "unreadable", "it is laid out as a table. Save it as .csv or .xlsx, with a title over each column."
        )


def refuse_conversation(content: Content) -> None:
    """Where several people's messages are most of it."""
    lines = _lines(content)
    layout, found = headings(lines)
    named = [one for one in found if one.entry.name]
    names = list(dict.fromkeys(one.entry.name for one in named))
    if len(names) < 2 or (layout == LOG and is_transcript([one.entry for one in named])):
        return
    if sum("<" in name for name in names) > 1:
        step = "Add the messages themselves, as .eml files or a mailbox, or save each writer's words apart."
        raise Refusal("unreadable", f"it holds a thread of mail from {listed(names)}. {step}")
    if is_conversation(found) and 2 * sum(map(len, lines[named[0].first : named[-1].last + 2])) > sum(map(len, lines)):
        step = f"Save only the messages as .txt, add the program's own export, or put them into {_AS_TABLE}."
        raise Refusal("unreadable", f"it holds a chat between {listed(names)}, in a form that is not read. {step}")


def remark_on_speakers(content: Content) -> str | None:
    """To follow a file's name. A play or a story looks like this too, so the text stays."""
    lines = _lines(content)
    names = Counter(one.entry.name for one in headings(lines)[1] if one.entry.name and one.entry.name[0].isupper())
    if len(names) < 2 or (names.total() == len(names) and not all(" " in name for name in names)):
        filled = [line for found in lines if (line := found.strip())]
        names = Counter(filter(None, map(_speaker, filled)))
        recurring = sum(count for count in names.values() if count > 1)
        if (
            len(names) < 2
            or 2 * recurring < names.total()
            or names.total() < max(_MIN_LINES, _TURNS_SHARE * len(filled))
        ):
            return None
    return (
        f"has passages under the labels {listed(list(names), 4)}, as a conversation or a list of records has, and they "
        f"were read as one person's writing. If they are not, exclude the others' words, or put all into {_AS_TABLE}."
    )


def _lines(content: Content) -> list[str]:
    """Without what is known to be quoted, but with the stamps and names that cleaning takes for a program's."""
    quoted = tuple(found for found in content.exclusions if found.reason in _NOT_THE_WRITERS)
    return lines_of(Content(content.text, quoted).kept[:_SAMPLE_CHARACTERS])


def _speaker(line: str) -> str | None:
    if turn := _TURN.match(line):
        name = turn[1] or turn[2] or turn[3]
        return None if name == line and name.islower() else name  # a wrapped line's last word
    word = _AFTER_STAMP.match(line)
    return word[1] if word and word[1].lower() not in english_words() else None


def _are_rows(lines: Sequence[str], delimiter: re.Pattern[str]) -> bool:
    """Nearly all have as many cells, three or more, and a column beside the fullest holds names or the like."""
    width, count = Counter(1 + len(delimiter.findall(line)) for line in lines).most_common(1)[0]
    if width < 3 or count < _NEARLY_ALL_LINES * len(lines):
        return False
    rows = [cells for line in lines if len(cells := delimiter.split(line)) == width]
    *columns, _ = sorted(zip(*rows, strict=True), key=lambda column: sum(map(len, column)))
    return any(
        median(len(cell.split()) for cell in column) <= _LABEL_WORDS
        and len({cell for cell in column if re.search(r"[^\W\d]{3}", cell)}) > 1
        for column in columns
    )
