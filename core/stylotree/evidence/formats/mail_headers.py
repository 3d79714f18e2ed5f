"""Who wrote a message and when, from its headers."""

import email.errors
import re
from contextlib import suppress
from datetime import UTC, datetime
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from stylotree.evidence.formats.plain import decode

_MAX_SENDER_CHARACTERS = 1000
# List archives write "ann at example.org". Exchange has paths for addresses.
_ADDRESS = r"[^\s<>()\[\]\",;:]+(?:@| at (?=[\w-]+\.\w))[^\s<>()\[\]\",;]+"
_SENDERS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<name>(?:\"[^\"]*\"|[^<\"])*?)(?:<(?:mailto:)?|\[(?:mailto|smtp):)(?P<address>[^<>\[\]]*[@/][^<>\[\]]*)[>\]].*",
        rf"(?P<name>[^<]*)<(?P<address>{_ADDRESS}|\S*)>",
        rf"(?P<address>{_ADDRESS}|[^()]*@[^()]*?) ?\((?P<name>.*)\)",
        rf"(?P<name>)(?:mailto:)?(?P<address>{_ADDRESS}|/o=.*)",
        r"(?P<name>.*?) [(\[]?(?P<address>[\w.+'-]+@[\w-]+\.[\w.-]+)[)\]]?",
    )
]
# As Mailman, Google Groups, groups.io and Sympa rewrite a name, and as Yahoo Groups did.
_VIA = re.compile(r"(.+?)(?: \(?| \((\S+@\S+) )via .+|(.*?) ?(\S+@\S+) \[[^\]]+\]")
_ON_BEHALF = re.compile(r".+ (?:on behalf of|im auftrag von|de la part de|en nombre de|per conto di|namens) ", re.I)
_LIST_HEADERS = ("list-post", "x-beenthere", "mailing-list", "x-mailing-list")
_ORIGINAL_SENDERS = ("x-original-from", "original-from", "x-original-sender", "x-mailfrom")
_RELAY = re.compile(r"(?:[\w.-]*[.-])?(?:no-?reply|do-?not-?reply|notifications?)@")


class Envelope(NamedTuple):
    name: str
    address: str
    """Empty where it is not known, or is one that a list or a relay gives to all its writers."""
    date: str | None
    """In UTC."""


def envelope_of(message: Message) -> Envelope:
    headers = {name.lower(): value for name, value in reversed(list(message.raw_items()))}
    date = None
    with suppress(ValueError, OverflowError):
        date = in_utc(parsedate_to_datetime(headers.get("date", "")))
    return Envelope(*_writer(headers), date)


def in_utc(sent: datetime) -> str:
    return (sent.astimezone(UTC) if sent.tzinfo else sent).strftime("%Y-%m-%d %H:%M:%S")


def split_sender(text: str) -> tuple[str, str]:
    """The name and the address, either of which may be empty.

    The standard library's parser is for lists of addresses, and reads "Reed, Ann <ann@example.org>" as "Reed".
    """
    name, address = _as_written(text)
    if via := _VIA.fullmatch(name):
        return _unquoted(via[1] or via[3]), (via[2] or via[4] or "").lower()
    return name, address


def decoded(header: str) -> str:
    """On one line, from encoded words or from the raw bytes that older programs sent."""
    if re.search("[\udc80-\udcff]", header):
        header = decode(header.encode(errors="surrogateescape")).text
    text = " ".join(header.split())
    with suppress(ValueError, LookupError, email.errors.HeaderParseError):
        return str(make_header(decode_header(text))) if text.isascii() else text
    return text


def delegation(message: Message) -> str | None:
    """A sentence on a message that one person sent in another's name."""
    sender, named = (_as_written(str(message.get(header, ""))) for header in ("sender", "from"))
    is_list = "list-id" in message or any(header in message for header in _LIST_HEADERS)
    if is_list or not sender[0] or not any(named) or sender[0] == named[0] or sender[1] == named[1]:
        return None
    return f"was sent by {sender[0]} on behalf of {named[0] or named[1]}. Check which of them wrote it."


def _writer(headers: dict[str, str]) -> tuple[str, str]:
    written, shared = _as_written(headers.get("from", ""))
    name, address = split_sender(headers.get("from", ""))
    lists = re.findall(r"[^\s<>:;]{1,64}@[^\s<>;?]+", " ".join(headers.get(one, "") for one in _LIST_HEADERS).lower())
    if name == written and shared not in lists and not _RELAY.match(shared):
        return name, address
    for header in (*_ORIGINAL_SENDERS, "reply-to", "cc"):
        for mailbox in re.split(r"(?<=>)\s*,", headers.get(header, "")):
            other, own = _as_written(mailbox)
            # Anyone may be asked to receive replies, so there the name must be the writer's.
            is_writer = header in _ORIGINAL_SENDERS or (other and (other == name or name.startswith(f"{other} ")))
            if is_writer and own and own not in (shared, *lists):
                return other or name, own
    return name, "" if address == shared else address


def _as_written(text: str) -> tuple[str, str]:
    text = decoded(text[:_MAX_SENDER_CHARACTERS])
    if agent := _ON_BEHALF.match(text):
        text = text[agent.end() :]
    found = next(filter(None, (form.fullmatch(text) for form in _SENDERS)), None)
    if found is None:
        return _unquoted(text), ""
    name, address = _unquoted(found["name"]), found["address"].replace(" at ", "@").strip("' ").lower()
    return "" if name.lower().replace(" at ", "@") == address else name, address


def _unquoted(name: str) -> str:
    name = re.sub(r'\\(.)|"', r"\1", name).strip()
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] == "'" else name
