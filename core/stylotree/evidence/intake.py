"""One file to a document's text."""

from dataclasses import dataclass

from stylotree.evidence.canonical import words
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content
from stylotree.evidence.document import Document, Refusal, Submission, sha256
from stylotree.evidence.formats import extract, format_of
from stylotree.evidence.language import detect_language

MIN_WORDS = 20


@dataclass(frozen=True)
class Accepted:
    document: Document
    original: bytes
    content: Content


def examine(file: Submission, encoding: str | None = None) -> Accepted:
    """The document has no id until a case gives it one."""
    file_format = file.format or format_of(file.name, file.data)
    extracted = extract(file_format, file.data, encoding)
    content = cleaned(Content(extracted.text, extracted.exclusions))
    count = len(words(content.canonical))
    if count == 0 and not content.exclusions:
        raise Refusal("empty", "it holds no words. Check that it is the right file, and that it was saved.")
    document = Document(
        0,
        file.name,
        file.role,
        file.author,
        file.date,
        file_format,
        extracted.encoding,
        sha256(file.data),
        file.container,
        count,
        sha256(content.canonical),
        detect_language(content.canonical),
        sender=file.sender,
        assignment=file.assignment,
        unread=extracted.unread,
    )
    return Accepted(document, file.data, content)


def canonical_text(name: str, data: bytes) -> str:
    """What the analysis would see of a file on its own."""
    return examine(Submission(name, data, "compared")).content.canonical
