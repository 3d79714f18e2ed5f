"""A table's rows as texts."""

import re
from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from stylotree.base.phrases import listed, shortened
from stylotree.evidence import columns
from stylotree.evidence.choices import Choices, Doubt
from stylotree.evidence.columns import Columns, columns_of
from stylotree.evidence.dates import dates_of
from stylotree.evidence.document import Finding, Refusal, Submission, sha256
from stylotree.evidence.formats.chats.chat import FORWARDED, OWNER, Chat, is_reaction
from stylotree.evidence.formats.chats.whatsapp import own_words
from stylotree.evidence.formats.mail_headers import split_sender
from stylotree.evidence.formats.tables import Sheet, plain_title
from stylotree.evidence.messages import NO_SENDER, lack_of
from stylotree.evidence.people import sender_of
from stylotree.evidence.unpacking import File

# A table is one of messages where its middle row is under the first, and a row is one if it is under the second.
_USUAL_MESSAGE_WORDS, _MESSAGE_WORDS = 30, 100
_MAIL = re.compile(r"^\W*(?:from|sent|subject): |original message|wrote:\s*$|^sent from my", re.I | re.MULTILINE)
_EMPTY_ROWS_NAMED = 3


@dataclass(frozen=True)
class Table:
    """A table or one of its sheets, and the titles of the columns that were read."""

    name: str
    columns: list[str]
    text: str | None
    author: str | None
    date: str | None


@dataclass
class Rows:
    files: list[Submission] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    is_phone: bool = False
    """Whether it holds what someone received as well as what they sent."""


def rows_of(file: File, sheets: list[Sheet], choices: Choices) -> Rows:
    found = Rows()
    for sheet in (sheet for sheet in sheets if sheet.rows):
        name = f"{file.name} (sheet {sheet.name})" if sheet.name else file.name
        used = columns_of(sheet, choices)
        prose = [] if used.text or choices.text_column == "" else columns.prose_columns(sheet)
        text = used.text or next(iter(prose), None)
        titles = (sheet.titles.get(title or "") for title in (text, used.author, used.date))
        found.tables.append(Table(name, list(sheet.titles.values()), *titles))
        if text is None:
            message = f"{name} was not read, since none of its columns holds texts. If one does, call it Text."
            found.remarks.append(Finding(file.name, "sheet", message))
            continue
        if prose:
            cause = f"No title in {name} says which column holds the texts{_unmet(choices.text_column)}."
            answers = [*_answers(sheet, prose), ("", "No column holds texts")]
            found.doubts.append(Doubt("text_column", cause, answers, name))
        found.doubts += [] if used.author else author_doubts(name, sheet, text, choices)
        _add_texts(found, file, sheet, text, used, choices)
    if not found.files:
        raise Refusal("unreadable", "no row has a text. Give the table a header with an author and a text column.")
    return found


def author_doubts(name: str, sheet: Sheet, text: str, choices: Choices) -> list[Doubt]:
    """For a sheet in which no title is known as the author's."""
    if choices.author_column == "" or not (titles := columns.name_columns(sheet, text)):
        return []
    cause = f"No title in {name} says which column, if any, names the writers{_unmet(choices.author_column)}."
    return [Doubt("author_column", cause, [*_answers(sheet, titles), ("", "No column names the writers")], name)]


def senders_in(sheet: Sheet, used: Columns, file: str) -> list[str | None]:
    typed = [" ".join(parts).strip() for parts in zip(*map(sheet.column, (used.author, used.surname)), strict=True)]
    if used.direction:
        is_own = used.author not in columns.CONTACT
        sent = map(columns.is_sent, sheet.column(used.direction))
        typed = [OWNER if out and not (is_own and cell) else cell for cell, out in zip(typed, sent, strict=True)]
    split = {cell: split_sender(cell) for cell in set(typed)}
    addresses = [cell.strip().lower() if "@" in cell else cell for cell in sheet.column(used.address)]
    return [
        sender_of(split[cell][0], split[cell][1] or address, file)
        for cell, address in zip(typed, addresses, strict=True)
    ]


def _add_texts(found: Rows, file: File, sheet: Sheet, title: str, used: Columns, choices: Choices) -> None:
    senders = senders_in(sheet, used, file.name)
    texts = {n: text for n, text in enumerate(sheet.column(title)) if text.strip() or senders[n]}
    forwarded = sheet.column("forwarded from")
    lacks = {n: FORWARDED for n, text in texts.items() if forwarded[n] or text.startswith("RT @")}
    lacks |= {n: "reaction" for n, text in texts.items() if is_reaction(text)}
    if used.direction:  # what was received is not the work of whoever's folder it is in
        found.is_phone = True
        lacks |= {n: NO_SENDER for n in texts if not senders[n]}
    found.left_out.update(lacks.values())
    texts = {n: text for n, text in texts.items() if n not in lacks}
    lengths = {n: len(text.split()) for n, text in texts.items()}
    has_subjects = 2 * sum(map(bool, sheet.column("subject"))) > len(sheet.rows)
    if is_chat := not has_subjects and median(lengths.values() or [0]) < _USUAL_MESSAGE_WORDS:
        texts = _as_messages(texts, found.left_out)
    typed, assignments = _with_times(sheet, used.date), sheet.column(used.assignment)
    dates = dates_of(file.name, [typed[n] for n in texts], choices.day_first, found.remarks)
    digest = sha256(file.data)
    for (n, text), date in zip(texts.items(), dates, strict=True):
        name = f"{file.name}/{f'{sheet.name} row'.strip()} {sheet.rows[n].number}"
        kind = "message" if is_chat and lengths[n] < _MESSAGE_WORDS and not _MAIL.search(text) else "txt"
        data, assignment = text.encode(errors="replace"), assignments[n].strip() or None
        found.files.append(Submission(name, data, "known", senders[n], date, kind, digest, senders[n], assignment))


def _as_messages(texts: dict[int, str], left_out: Counter[str]) -> dict[int, str]:
    """A few empty rows are slips, and stay to be refused by name. More are a chat's pictures and emoji."""
    chat = Chat(left_out=left_out)
    own = {n: text.strip() and own_words(text, chat) for n, text in texts.items()}
    own = {n: text for n, text in own.items() if text or not texts[n].strip()}
    lacks = {n: lack for n, text in own.items() if (lack := lack_of(text))}
    if len(lacks) <= _EMPTY_ROWS_NAMED:
        return own
    left_out.update(lacks.values())
    return {n: text for n, text in own.items() if n not in lacks}


def _with_times(sheet: Sheet, title: str | None) -> list[str]:
    days = [day.removesuffix(" 00:00:00") for day in sheet.column(title)]
    times = sheet.column("time" if title == "date" else None)
    return [
        f"{day} {time}" if day and ":" not in day and re.match(r"\d\d?:\d\d", time) else day
        for day, time in zip(days, times, strict=True)
    ]


def _answers(sheet: Sheet, titles: list[str]) -> list[tuple[str, str]]:
    def examples(title: str) -> str:
        cells = dict.fromkeys(" ".join(cell.split()) for cell in sheet.column(title) if cell.strip())
        return shortened(", ".join(list(cells)[:3]), 60)

    return [(sheet.titles[title], f"{sheet.titles[title]}: {examples(title)}") for title in titles]


def _unmet(chosen: str | None) -> str:
    return f', and it has no column "{chosen}"' if chosen else ""


def unused_choices(tables: list[Table], choices: Choices) -> list[Finding]:
    """A title that no table has is most likely mistyped."""
    titles = {plain_title(title) for table in tables for title in table.columns}
    chosen = filter(None, (choices.text_column, choices.author_column, choices.date_column))
    return [
        Finding(first.name, "columns", f'{first.name} has no column "{title}". It has {listed(first.columns, 12)}.')
        for title in chosen
        for first in tables[:1]
        if plain_title(title) not in titles
    ]
