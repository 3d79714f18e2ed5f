"""Which of a table's columns holds the text, the author and the date."""

import re
from dataclasses import dataclass
from itertools import chain

from stylotree.evidence.choices import Choices
from stylotree.evidence.formats.tables import Sheet, plain_title


def _titles(*groups: str) -> tuple[str, ...]:
    return tuple(", ".join(groups).split(", "))


# Each from the surest title to the least sure.
TEXT = _titles(
    "full text, text, body, content, message, message text, message body, body text, body content, message content",
    "text content, contents, post, tweet, essay, selftext, online text, extracted text",
    "nachricht, texte, corps, texto, mensaje",
)
# These may as well be someone's remarks on the text, so they count only where nothing holds more words.
_PERHAPS_TEXT = _titles("comment, comments, review, review text, answer, response, reply, letter, statement, msg")
_AUTHOR = _titles(
    "author, author name, writer, sender, sender name, from, from name, from email address name",
    "from user display name, user, username, user name, user screen name, author username, candidate, student",
    "student name, written by, posted by, sent by, screen name, speaker, autor, verfasser, absender, von, von name",
    "auteur, expéditeur, de nom, de nombre, remitente, full name, name, group author, group writer, group user",
)
_ADDRESS = _titles(
    "from address, from email, from email address, from email address address, sender address, sender email",
    "author email, von adresse, de adresse, de dirección, author id, authorid, sender id, from id, user id, student id",
)
_OWN_ADDRESS = _titles("email, e mail, email address")
_FIRST_NAME, _SURNAME = _titles("first name, firstname, given name"), _titles("last name, lastname, surname")
_DATE = _titles(
    "date, datetime, date time, timestamp, sent, date sent, sent at, message date, created at, created, created utc",
    "submitted, date submitted, datesent, datum, fecha, time, year",
)
_ASSIGNMENT = _titles("assignment, assignment name, task")
_DIRECTION = _titles("direction, type, message type, folder")
_SENT, _RECEIVED = {"sent", "outgoing", "out", "outbound"}, {"received", "incoming", "in", "inbound", "inbox"}
CONTACT = _titles("contact name, contact, name, address, number, phone, phone number")
FILE = _titles("file, filename, file name, path, filepath, file path, document, doc")
ROLE = _titles("role, status, set")
OTHERS = tuple(chain(_PERHAPS_TEXT, _AUTHOR, _ADDRESS, _FIRST_NAME, _SURNAME, _DATE, _ASSIGNMENT, FILE))
_NO_WRITER = re.compile(
    r"\b(?:to|cc|bcc|recipients?|subject|title|topic|genre|category|type|kind|status|role|language|lang|channel|url"
    r"|date|time|file|filename|grade|score|rating|importance|priority|sensitivity|split|assignment|task)\b|^id$"
)
_NAME_WORDS = 4


@dataclass(frozen=True)
class Columns:
    """By their plain titles."""

    text: str | None
    author: str | None
    surname: str | None
    address: str | None
    date: str | None
    assignment: str | None
    direction: str | None
    """Says which messages were sent. Beside those, a column of contacts names the reader."""


def columns_of(sheet: Sheet, choices: Choices) -> Columns:
    """A chosen column that the sheet lacks may be meant for another table."""

    def chosen(title: str | None, otherwise: str | None) -> str | None:
        return (
            None if title == "" else plain_title(title) if title and plain_title(title) in sheet.titles else otherwise
        )

    direction = next((title for title in _DIRECTION if _is_direction(sheet.column(title))), None)
    usual = first_filled(sheet, _AUTHOR)
    if usual in (None, "name") and (surname := first_filled(sheet, _SURNAME)):
        usual = first_filled(sheet, _FIRST_NAME) or usual or surname
    address = first_filled(sheet, _ADDRESS)
    if not address and usual not in ("from", "sender"):
        address = next((title for title in _OWN_ADDRESS if _are_addresses(sheet.column(title))), None)
    usual = usual or address or (direction and first_filled(sheet, CONTACT))
    author = chosen(choices.author_column, usual)
    return Columns(
        chosen(choices.text_column or None, _text(sheet)),
        author,
        first_filled(sheet, _SURNAME) if author in (*_FIRST_NAME, "name") else None,
        address if author == usual and author != address else None,
        chosen(choices.date_column, first_filled(sheet, _DATE)),
        first_filled(sheet, _ASSIGNMENT),
        direction,
    )


def first_filled(sheet: Sheet, titles: tuple[str, ...]) -> str | None:
    return next((title for title in titles if title in sheet.titles and any(map(str.strip, sheet.column(title)))), None)


def is_sent(direction: str) -> bool:
    return direction.strip().lower() in _SENT


def prose_columns(sheet: Sheet) -> list[str]:
    """Those that could hold texts, the wordiest first."""
    counts = {title: _words(sheet, title) for title in sheet.titles}
    longest = {title: max((len(cell.split()) for cell in sheet.column(title)), default=0) for title in sheet.titles}
    return sorted((title for title in sheet.titles if longest[title] > _NAME_WORDS), key=lambda title: -counts[title])


def name_columns(sheet: Sheet, text: str) -> list[str]:
    """Those that could tell several writers apart."""

    def could(title: str) -> bool:
        cells = [cell.strip() for cell in sheet.column(title) if cell.strip()]
        names = set(cells)
        if len(names) < 2 or names <= {"True", "False"} or any(len(name.split()) > _NAME_WORDS for name in names):
            return False
        if not any(re.search(r"[^\W\d]{2}|^[^\W\d]", name) for name in names):
            return title.endswith(" id") and len(names) < len(cells)
        return len(names) < len(cells) or not any(re.search(r"^[^@]*\d[^@]*$", name) for name in names)

    return [title for title in sheet.titles if title != text and not _NO_WRITER.search(title) and could(title)]


def _text(sheet: Sheet) -> str | None:
    counts = {title: _words(sheet, title) for title in TEXT if title in sheet.titles}
    # Beside a "body", a "message" may be only its number.
    if found := next((title for title, count in counts.items() if count > max(counts.values()) / 5), None):
        return found
    wordiest = max(sheet.titles, key=lambda title: _words(sheet, title), default=None)
    is_marking = sheet.titles.keys() & {"grade", "mark", "marks"}
    return wordiest if wordiest in _PERHAPS_TEXT and not is_marking else None


def _words(sheet: Sheet, title: str) -> int:
    return sum(len(cell.split()) for cell in sheet.column(title))


def _is_direction(cells: list[str]) -> bool:
    known = sum(cell.strip().lower() in _SENT or cell.strip().lower() in _RECEIVED for cell in cells)
    return 2 * known > len(cells)


def _are_addresses(cells: list[str]) -> bool:
    return any(cells) and all(re.fullmatch(r"(?:\S+@\S+)?", cell.strip()) for cell in cells)
