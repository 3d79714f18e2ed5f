"""Outlook's .msg files."""

import re
from contextlib import suppress
from dataclasses import replace
from email.message import Message
from email.parser import HeaderParser
from typing import TYPE_CHECKING

from stylotree.evidence.formats.mail import shown
from stylotree.evidence.formats.mail_headers import Envelope, decoded, delegation, envelope_of, in_utc
from stylotree.evidence.formats.mail_html import read_html_body
from stylotree.evidence.formats.plain import Extracted, decode
from stylotree.evidence.formats.rtf import read_rtf

if TYPE_CHECKING:
    import oxmsg

_CONTAINER = bytes.fromhex("d0cf11e0a1b11ae1")
# Property numbers of [MS-OXPROPS]. A person has a name, an Internet address, and one that may be Exchange's own.
_FROM, _SENDER = (0x0042, 0x5D02, 0x0065), (0x0C1A, 0x5D01, 0x0C1F)
_TRANSPORT_HEADERS, _DISPLAY_TO, _RTF, _HTML, _CODE_PAGE = 0x007D, 0x0E04, 0x1009, 0x1013, 0x3FDE
_OWN_CODE_PAGE, _LOCALE = 0x3FFD, 0x3FF1
# Windows' code pages, each with the numbers of its languages. All others have 1252.
_LANGUAGES = {
    874: (0x1E,),
    932: (0x11,),
    936: (0x0804, 0x1004),
    949: (0x12,),
    950: (0x04,),
    1250: (0x05, 0x0E, 0x15, 0x18, 0x1A, 0x1B, 0x1C, 0x24),
    1251: (0x02, 0x19, 0x22, 0x23, 0x2F, 0x3F, 0x0C1A, 0x281A),
    1253: (0x08,),
    1254: (0x1F, 0x2C),
    1255: (0x0D,),
    1256: (0x01, 0x20, 0x29),
    1257: (0x25, 0x26, 0x27),
    1258: (0x2A,),
}
_CODE_PAGES = {language: page for page, languages in _LANGUAGES.items() for language in languages}


def is_message(data: bytes) -> bool:
    """Old Word and Excel files have the same container, but not this stream."""
    return data.startswith(_CONTAINER) and "__properties_version1.0".encode("utf-16-le") in data


def envelope(data: bytes) -> Envelope:
    """Empty for a damaged file, which is refused when its text is read."""
    try:
        return _envelope(_load(data))
    except Exception:  # the container's library fails on a damaged file in its own ways
        return Envelope("", "", None)


def read_msg(data: bytes, encoding: str | None) -> Extracted:
    message = _load(data, encoding)
    headers = _headers(message)
    values = {
        "From": decoded(headers.get("from", "")),
        "To": message.properties.str_prop_value(_DISPLAY_TO),
        "Date": (date := _envelope(message).date) and f"{date} UTC",
        "Subject": message.subject,
    }
    body = _body(message, encoding)
    return shown(
        [(name, value.rstrip("\0")) for name, value in values.items() if value],
        [body] if body.text.strip() else [],
        [name.rstrip("\0") for attachment in message.attachments if (name := attachment.file_name)],
        delegation(headers),
    )


def _load(data: bytes, encoding: str | None = None) -> "oxmsg.Message":
    """The library reads a body that is not Unicode in the code page that it travelled in, and lacks some pages."""
    import oxmsg

    message = oxmsg.Message.load(data)
    own, locale, travelled = (
        found.value if (found := message.properties._cherry_pick_int_prop(number)) else None
        for number in (_OWN_CODE_PAGE, _LOCALE, _CODE_PAGE)
    )
    if not own and locale and travelled not in _LANGUAGES:
        own = _CODE_PAGES.get(locale) or _CODE_PAGES.get(locale & 0x3FF, 1252)
    codec = encoding or _codec(own or travelled) or "cp1252"
    vars(message.properties).update(_str_prop_encoding=codec, body_encoding=codec)
    return message


def _codec(code_page: int | None) -> str | None:
    from oxmsg.domain.encodings import encoding_from_codepage

    if code_page in _LANGUAGES:
        return f"cp{code_page}"
    with suppress(Exception):  # the library's errors for a page that it lacks
        return encoding_from_codepage(code_page or 0)
    return None


def _envelope(message: "oxmsg.Message") -> Envelope:
    found = envelope_of(_headers(message))
    return found._replace(date=in_utc(message.sent_date)) if message.sent_date and not found.date else found


def _headers(message: "oxmsg.Message") -> Message:
    """Mail that was sent from here, or never left its Exchange server, has its people in properties alone."""

    def value(number: int) -> str:
        return (message.properties.str_prop_value(number) or "").strip("\0 ")

    headers = HeaderParser().parsestr(re.sub(r"\AMicrosoft Mail Internet Headers.*\n", "", value(_TRANSPORT_HEADERS)))
    if "from" not in headers:
        people = [(value(name), value(smtp) or value(own)) for name, smtp, own in (_FROM, _SENDER)]
        mailboxes = [f'"{name}" <{address}>' for name, address in people if name or address]
        for header, mailbox in zip(("From", "Sender"), mailboxes, strict=False):
            headers[header] = mailbox
    return headers


def _body(message: "oxmsg.Message", encoding: str | None) -> Extracted:
    """The richest form that holds text, as with any mail."""
    from compressed_rtf import decompress

    properties = message.properties
    source = Extracted(properties.str_prop_value(_HTML) or "")
    if html := properties.binary_prop_value(_HTML):
        source = decode(html, encoding or _codec(properties.int_prop_value(_CODE_PAGE)))
    if (body := read_html_body(source.text)).text.strip():
        return replace(body, encoding=source.encoding)
    if (plain := (message.body or "").rstrip("\0")).strip() or not (rtf := properties.binary_prop_value(_RTF)):
        return Extracted(plain)
    return read_rtf(decompress(rtf).rstrip(b"\0"), encoding)
