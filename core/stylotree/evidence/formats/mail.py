"""Mail messages and mailboxes."""

import email.errors
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC
from email.header import decode_header, make_header
from email.parser import BytesHeaderParser
from email.utils import parseaddr, parsedate_to_datetime

from stylotree.evidence.content import Exclusion
from stylotree.evidence.formats.markup import html_text
from stylotree.evidence.formats.plain import Extracted, decode

_SHOWN_HEADERS = ("From", "To", "Date", "Subject")
# The standard library's mailbox reads only from a path, and evidence is not written to temporary files.
_MBOX_SEPARATOR = re.compile(rb"^From [^\n]*\n(?=[!-9;-~]+:)", re.MULTILINE)
# Mail programs give these labels to any Western text.
_VAGUE_CHARSETS = ("us-ascii", "iso-8859-1", "unknown-8bit", "x-unknown")


def read_message(data: bytes, encoding: str | None) -> Extracted:
    message = email.message_from_bytes(_without_mark(data), policy=email.policy.default)
    headers = "".join(f"{name}: {_decoded(value)}\n" for name, value in message.raw_items() if name in _SHOWN_HEADERS)
    part = message.get_body(("plain", "html"))
    payload = part.get_payload(decode=True) if part is not None else None
    body = Extracted("")
    if part is not None and isinstance(payload, bytes) and payload:
        declared = part.get_content_charset()
        body = decode(payload, encoding or (None if declared in _VAGUE_CHARSETS else declared))
        if part.get_content_subtype() == "html":
            body = Extracted(html_text(body.text, is_mail=True), body.encoding)
    exclusions = (Exclusion(0, len(headers), "mail headers"),) if headers else ()
    return Extracted(f"{headers}\n{body.text}", body.encoding, exclusions)


def messages(mailbox: bytes) -> Iterator[bytes]:
    for message in _MBOX_SEPARATOR.split(_without_mark(mailbox))[1:]:
        yield re.sub(rb"(?m)^>(>*From )", rb"\1", message)


def envelope(data: bytes) -> tuple[str, str, str | None]:
    """The sender's name and address, either of which may be empty, and the date in UTC."""
    headers = {name.lower(): value for name, value in BytesHeaderParser().parsebytes(_without_mark(data)).raw_items()}
    name, address = parseaddr(headers.get("from", ""))
    date = None
    with suppress(ValueError, OverflowError):
        sent = parsedate_to_datetime(headers.get("date", ""))
        date = (sent.astimezone(UTC) if sent.tzinfo else sent).strftime("%Y-%m-%d %H:%M:%S")
    return _decoded(name), _decoded(address).lower(), date


def _decoded(header: str) -> str:
    text = " ".join(header.encode(errors="surrogateescape").decode(errors="replace").split())
    with suppress(ValueError, LookupError, email.errors.HeaderParseError):
        return str(make_header(decode_header(text)))
    return text


def _without_mark(data: bytes) -> bytes:
    return data.removeprefix(b"\xef\xbb\xbf").lstrip()
