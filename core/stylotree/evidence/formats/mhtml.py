"""A web page in one file, as browsers save it, and as Word and wikis do under the name .doc."""

import email.policy
import re

from stylotree.evidence.formats.markup import read_html
from stylotree.evidence.formats.plain import Extracted


def is_archive(head: str) -> bool:
    """It is laid out as mail is, but nobody sent it."""
    headers = re.split(r"\n\r?\n", head.lower(), maxsplit=1)[0]
    return bool(
        re.match(r"[\w-]+:", headers)
        and re.search(r"^mime-version:", headers, re.MULTILINE)
        and re.search(r"^content-type:\s*(?:multipart/related|text/html)", headers, re.MULTILINE)
        and not re.search(r"^(?:to:|from:(?! *[<\"]saved by))", headers, re.MULTILINE)
    )


def read_mhtml(data: bytes, encoding: str | None) -> Extracted:
    archive = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)
    page = next(part for part in archive.walk() if part.get_content_type() == "text/html")
    source = page.get_payload(decode=True)
    assert isinstance(source, bytes)
    return read_html(source, encoding)
