"""The analyst's corrections to a document: its description, its exclusions, its encoding and its language."""

import codecs
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from stylotree.base.errors import StylotreeError
from stylotree.case.jobs import changing
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence.canonical import fold, source_end, source_offsets
from stylotree.evidence.checks.screening import measured
from stylotree.evidence.content import Content, Exclusion
from stylotree.evidence.dates import read_dates
from stylotree.evidence.document import Document, Refusal, Role, Submission
from stylotree.evidence.intake import examine
from stylotree.evidence.language import detect_language

ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "windows-1252", "mac-roman", "cp850", "iso-8859-15"),
    *(
        "windows-1250",
        "windows-1251",
        "koi8-r",
        "windows-1253",
        "windows-1254",
        "gb18030",
        "big5",
        "shift_jis",
        "euc-kr",
    ),
)


@dataclass(frozen=True)
class Correction:
    document: Document
    author: str | None
    role: Role
    date: str | None


def correct(case: Case, corrections: Sequence[Correction]) -> None:
    """All of them, or none."""
    revised = []
    for asked in corrections:
        name, needs_author = asked.document.name, asked.role in ("known", "reference")
        author = " ".join((asked.author or "").split()) or None
        if needs_author and author is None:
            raise StylotreeError(f"{name} is a {asked.role} text, so it needs an author. Type one, and save again.")
        try:
            [date] = read_dates([asked.date or ""])
        except ValueError as error:
            raise StylotreeError(f"The date of {name} cannot be used: {error}. Write it as 2024-03-25.") from error
        document = replace(
            _current(case, asked.document), author=author if needs_author else None, role=asked.role, date=date
        )
        if document != asked.document:
            revised.append((document, case.content(document)))
    _save(case, "description corrected", revised)


def exclude_passage(case: Case, document: Document, passage: str) -> None:
    """Every occurrence of it. Three dots with a space on each side stand for whatever lies between."""
    content = case.content(document)
    ends = [fold(part) for part in re.split(r"\s(?:\.\.\.|…)\s", passage.strip(), maxsplit=1)]
    patterns = [re.escape(fold(passage)), ".*?".join(map(re.escape, ends))] if all(ends) else []
    spans = next(filter(None, ([found.span() for found in re.finditer(p, content.canonical)] for p in patterns)), None)
    if not spans:
        raise StylotreeError(f"That passage is not in what is kept of {document.name}. Copy it from the preview.")
    offsets = source_offsets(content.kept).tolist()
    by_hand = (
        Exclusion(offsets[start], source_end(content.kept, offsets[end - 1]), "excluded by hand")
        for start, end in spans
    )
    _change_content(case, "passage excluded", document, content.adding(by_hand))


def put_back_exactly(case: Case, document: Document, chosen: Collection[int]) -> None:
    """`chosen` are positions among the document's exclusions. The others are left out."""
    content = case.content(document)
    exclusions = tuple(replace(found, put_back=n in chosen) for n, found in enumerate(content.exclusions))
    if exclusions != content.exclusions:
        _change_content(case, "exclusions changed", document, replace(content, exclusions=exclusions))


def reread(case: Case, document: Document, encoding: str) -> None:
    """Passages that were excluded by hand must be excluded again."""
    file = Submission(document.name, case.original(document), document.role, format=document.format)
    try:
        again = examine(file, codecs.lookup(encoding).name)
    except Refusal as refusal:
        raise StylotreeError(f"{document.name} cannot be read as {encoding}: {refusal}") from refusal
    _change_content(case, "encoding changed", document, again.content, again.document.encoding)


def overrule_language(case: Case, documents: Sequence[Document], overruled: bool = True) -> None:
    changed = [replace(d, any_language=overruled) for d in documents if d.any_language != overruled]
    _save(case, "language overruled", [(document, case.content(document)) for document in changed])


def _current(case: Case, document: Document) -> Document:
    """Another tab may have changed it since the page was drawn."""
    return next((other for other in case.all_documents() if other.id == document.id), document)


def _change_content(case: Case, action: str, document: Document, content: Content, encoding: str | None = None) -> None:
    document = measured(_current(case, document), content)
    language = detect_language(content.canonical)
    _save(case, action, [(replace(document, language=language, encoding=encoding or document.encoding), content)])


def _save(case: Case, action: str, revised: Sequence[tuple[Document, Content]]) -> None:
    with changing(case):
        case.revise(action, revised)
    screen(case)
