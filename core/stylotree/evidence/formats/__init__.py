"""A file's bytes to its text. A new format is one function, and one row of `READERS`."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

from stylotree.evidence.document import Refusal
from stylotree.evidence.formats import docx, mail, markdown, markup, mhtml, odt, outlook, rtf
from stylotree.evidence.formats.plain import Extracted, decode, password_protected
from stylotree.evidence.limits import check_length, check_size


def _read_pdf(data: bytes, encoding: str | None) -> Extracted:
    from stylotree.evidence.formats.pdf import read_pdf  # which loads PDFium

    return read_pdf(data, encoding)


READERS: dict[str, Callable[[bytes, str | None], Extracted]] = {
    "txt": decode,
    "message": lambda data, encoding: decode(data, encoding or "utf-8"),
    "md": markdown.read_markdown,
    "html": markup.read_html,
    "mhtml": mhtml.read_mhtml,
    "rtf": rtf.read_rtf,
    "docx": docx.read_docx,
    "odt": odt.read_odt,
    "pdf": _read_pdf,
    "eml": mail.read_message,
    "msg": outlook.read_msg,
}
# Files are named ".msg" and ".message" by many programs, so those names say nothing.
_BY_SUFFIX = {
    **{name: name for name in READERS if name not in ("message", "msg")},
    **{"markdown": "md", "htm": "html", "xhtml": "html", "mht": "mhtml", "docm": "docx"},
}
_OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1")
_HEAD_BYTES = 20_000
_PROLOGUE = r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*+"
_WEB_PAGE = re.compile(rf"{_PROLOGUE}<(?:!doctype html|html|head|body|meta)[\s>]", re.IGNORECASE | re.DOTALL)
_WEB_FRAGMENT = re.compile(rf"{_PROLOGUE}<(?:p|div|span|table|h\d|style|font)[\s>]", re.IGNORECASE | re.DOTALL)
# These decode as text, but their markup would be scored as the author's style.
_UNREAD_SUFFIXES = {"xml", "tex", "svg"}
_UNREAD_MARKUP = {"XML": re.compile(r"\s*<\?xml\s"), "LaTeX": re.compile(r"\s*(?:%.*\n\s*)*+\\documentclass\b")}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower().removeprefix(".")


def format_of(name: str, data: bytes) -> str:
    """By its content where that tells, since a ".doc" is often RTF or HTML. Anything unknown is tried as plain text."""
    suffix = suffix_of(name)
    if outlook.is_message(data):
        return "msg"
    refuse_old_office(suffix, data)
    return _by_content(suffix, data) or _BY_SUFFIX.get(suffix, "txt")


def _by_content(suffix: str, data: bytes) -> str | None:
    if data.startswith(b"PK\x03\x04"):
        is_odt = b"application/vnd.oasis.opendocument.text" in data[:200]
        return "odt" if is_odt else "docx" if b"word/document" in data else None
    # Markup is ASCII, so this shows it in any encoding.
    head = data[:_HEAD_BYTES].lstrip(b"\xef\xbb\xbf\xfe\xff").replace(b"\0", b"").decode("latin-1")
    if head.lstrip().startswith(("%PDF-", "{\\rtf")):
        return "pdf" if head.lstrip().startswith("%") else "rtf"
    if suffix != "eml" and mhtml.is_archive(head):
        return "mhtml"
    if mail.is_message(data):
        return "eml"
    if _WEB_PAGE.match(head) or (suffix in ("doc", "docx", "rtf") and _WEB_FRAGMENT.match(head)):
        return "html"
    markup_name = next((name for name, opening in _UNREAD_MARKUP.items() if opening.match(head)), None)
    if suffix in _UNREAD_SUFFIXES or (markup_name and _BY_SUFFIX.get(suffix) != "html"):
        kind = markup_name or f".{suffix}"
        raise Refusal("unreadable", f"Stylotree does not read {kind} files. Save its prose as .txt or .docx.")
    return None


def refuse_old_office(suffix: str, data: bytes) -> None:
    if data.startswith(_OLD_OFFICE):
        # Office wraps a file with a password in its old container.
        if "EncryptedPackage".encode("utf-16-le") in data or suffix in ("docx", "xlsx"):
            raise password_protected()
        modern = {"xls": "xlsx", "msg": "eml"}.get(suffix, "docx")
        raise Refusal("old-format", f"it is an old .{suffix or 'doc'} file. Open it and save it as .{modern}.")


def extract(file_format: str, data: bytes, encoding: str | None = None) -> Extracted:
    check_size(len(data))
    if not data:
        return Extracted("")
    try:
        extracted = READERS[file_format](data, encoding)
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # each library fails on a damaged file in its own ways
        raise damaged(file_format) from error
    check_length(len(extracted.text))
    return replace(extracted, text=re.sub("[\0\ud800-\udfff]", "\u200b", extracted.text))


def damaged(file_format: str) -> Refusal:
    return Refusal("unreadable", f"it is damaged, or is not a real .{file_format} file. Open it and save it again.")
