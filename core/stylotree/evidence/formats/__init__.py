"""A file's bytes to its text. A new format is one function, and one row of `READERS`."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

from stylotree.evidence.document import Refusal
from stylotree.evidence.formats import mail, markup, office, pdf
from stylotree.evidence.formats.plain import Extracted, decode
from stylotree.evidence.limits import check_length, check_size

READERS: dict[str, Callable[[bytes, str | None], Extracted]] = {
    "txt": decode,
    "md": markup.read_markdown,
    "html": markup.read_html,
    "rtf": office.read_rtf,
    "docx": office.read_docx,
    "odt": office.read_odt,
    "pdf": pdf.read_pdf,
    "eml": mail.read_message,
}
_OTHER_SUFFIXES = {"markdown": "md", "htm": "html", "xhtml": "html", "docm": "docx"}
_SIGNATURES = {b"%PDF-": "pdf", b"{\\rtf": "rtf"}
_OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1")
# These decode as text, but their markup would be scored as the author's style.
_UNREAD_MARKUP = {"xml", "tex", "mht", "mhtml", "svg"}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower().removeprefix(".")


def format_of(name: str, data: bytes) -> str:
    """By its first bytes where those tell, since a ".doc" is often RTF. Anything unknown is tried as plain text."""
    suffix = suffix_of(name)
    refuse_old_office(suffix, data)
    if suffix in _UNREAD_MARKUP:
        raise Refusal("unreadable", f"Stylotree does not read .{suffix} files. Save its prose as .txt or .docx.")
    named = _OTHER_SUFFIXES.get(suffix, suffix if suffix in READERS else "txt")
    return next((found for signature, found in _SIGNATURES.items() if data.startswith(signature)), named)


def refuse_old_office(suffix: str, data: bytes) -> None:
    if data.startswith(_OLD_OFFICE):
        # Office wraps a file with a password in its old container.
        if "EncryptedPackage".encode("utf-16-le") in data or suffix in ("docx", "xlsx"):
            raise Refusal("password", "it is protected by a password. Save a copy without one, and add that.")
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
