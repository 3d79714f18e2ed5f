"""One file to a document's text."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from stylotree.base.phrases import listed
from stylotree.evidence.canonical import words
from stylotree.evidence.cleaning.quotations import quoted_runs
from stylotree.evidence.cleaning.rules import cleaned, without_insertions
from stylotree.evidence.content import Content, Exclusion
from stylotree.evidence.document import Document, Refusal, Submission, sha256
from stylotree.evidence.formats import extract, format_of
from stylotree.evidence.formats.chats import read_chat
from stylotree.evidence.formats.chats.chat import QUOTED, Source
from stylotree.evidence.formats.marks import joined
from stylotree.evidence.formats.quotation_tags import tagged_quotations
from stylotree.evidence.language import detect_language
from stylotree.evidence.not_prose import refuse_conversation, refuse_data, remark_on_speakers

MIN_WORDS = 20
_DOCUMENTS = ("docx", "odt", "rtf", "pdf", "html", "md")


@dataclass(frozen=True)
class Accepted:
    document: Document
    original: bytes
    content: Content


def examine(file: Submission, encoding: str | None = None) -> Accepted:
    """The document has no id until a case gives it one."""
    file_format = file.format or format_of(file.name, file.data)
    is_row = file.container and file_format == "txt"  # its table has been decoded already
    extracted = extract(file_format, file.data, "utf-8" if is_row else encoding)
    if file_format in _DOCUMENTS:
        _refuse_chat(extracted.text)
    is_own_file = not file.container and file_format in ("txt", *_DOCUMENTS)
    if is_own_file and file_format == "txt":
        refuse_data(extracted.text)
    content = Content(extracted.text, extracted.exclusions)
    if file_format in ("txt", "message"):
        content = content.adding(Exclusion(*span, "quoted reply") for span in tagged_quotations(content.text))
    content = without_insertions(_without_quotations(content)) if file_format == "message" else cleaned(content)
    if is_own_file:
        refuse_conversation(content)
    speakers = None if file_format == "message" else remark_on_speakers(content)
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
        None if file_format == "message" and file.sender else detect_language(content.canonical),  # told by sender
        sender=file.sender,
        assignment=file.assignment,
        unread=joined([extracted.unread, speakers]),
    )
    return Accepted(document, file.data, content)


def canonical_text(name: str, data: bytes) -> str:
    """What the analysis would see of a file on its own."""
    return examine(Submission(name, data, "compared")).content.canonical


def _without_quotations(message: Content) -> Content:
    """A chat has no signatures or banners: a "Thanks," or a phone number there is the writer's."""
    message = message.adding(Exclusion(*found.span(), "quoted reply") for found in QUOTED.finditer(message.text))
    return message.adding(Exclusion(*span, "long quotation") for span in quoted_runs(message.kept))


def _refuse_chat(text: str) -> None:
    """One that was pasted into a document would pass for a single writer's prose."""
    chat = read_chat(Source(PurePosixPath("pasted.txt"), text.encode()))
    if chat and len(senders := sorted({message.name for message in chat.messages})) > 1:
        step = "Save it as .txt, or add the export itself, so that each message keeps its sender."
        raise Refusal("unreadable", f"it holds a chat between {listed(senders)}. {step}")
