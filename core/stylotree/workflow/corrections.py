"""The analyst's corrections to a document: its description, its exclusions, its encoding and its language."""

import codecs
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from stylotree.base.errors import StylotreeError
from stylotree.case.jobs import changing
from stylotree.case.screening import screen_unless_working
from stylotree.case.store import Case
from stylotree.evidence.by_hand import carried_over
from stylotree.evidence.checks.screening import measured
from stylotree.evidence.cleaning.dialogue import without_dialogue
from stylotree.evidence.content import Content, Exclusion
from stylotree.evidence.dates import read_dates
from stylotree.evidence.document import NEEDS_AUTHOR, WITH_AUTHOR, Document, Refusal, Role, Submission
from stylotree.evidence.intake import examine
from stylotree.evidence.language import detect_language
from stylotree.workflow.dialogue import counts_dialogue

CORRECTED = "description corrected"
ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "windows-1252", "mac-roman", "cp850", "iso-8859-15", "windows-1250"),
    *("windows-1251", "koi8-r", "windows-1253", "windows-1254", "gb18030", "big5", "shift_jis", "euc-kr"),
)


@dataclass(frozen=True)
class Correction:
    document: Document
    author: str | None
    role: Role
    date: str | None
    assignment: str | None = None


def correct(case: Case, corrections: Sequence[Correction]) -> None:
    """All of them, or none."""
    revised = []
    for asked in corrections:
        try:
            [date] = read_dates([asked.date or ""])
        except ValueError as error:
            name = asked.document.name
            raise StylotreeError(f"The date of {name} cannot be used: {error}. Write it as 2024-03-25.") from error
        current = _current(case, asked.document)
        document = relabelled(current, asked.author, asked.role)
        if (document := replace(document, date=date, assignment=(asked.assignment or "").strip() or None)) != current:
            revised.append((document, case.content(document)))
    save_revisions(case, CORRECTED, revised)


def corrected_by_hand(case: Case) -> set[object]:
    """The ids of the documents whose description the analyst has seen to."""
    return {entry.facts.get("document") for entry in case.log(CORRECTED)}


def relabelled(document: Document, author: str | None, role: Role) -> Document:
    name = " ".join(unicodedata.normalize("NFC", author or "").split())
    if role in NEEDS_AUTHOR and not name:
        raise StylotreeError(f"{document.name} is a {role} text, so it needs an author. Type one, and save again.")
    if role in WITH_AUTHOR:
        return replace(document, role=role, author=name or None, batch=None)
    return replace(document, role=role, author=None)


def exclude(case: Case, document: Document, places: Sequence[Exclusion]) -> None:
    content = case.content(document)
    others = tuple(found for found in content.exclusions if replace(found, put_back=False) not in places)
    if (changed := replace(content, exclusions=others).adding(places)) != content:
        _change_content(case, "passage excluded", document, changed)


def put_back_exactly(case: Case, document: Document, chosen: Collection[int]) -> None:
    """`chosen` are positions among the document's exclusions. The others are left out."""
    content = case.content(document)
    exclusions = tuple(replace(found, put_back=n in chosen) for n, found in enumerate(content.exclusions))
    if exclusions != content.exclusions:
        _change_content(case, "exclusions changed", document, replace(content, exclusions=exclusions))


def reread(case: Case, document: Document, encoding: str) -> None:
    """What the analyst excluded or put back stays so."""
    file = Submission(document.name, case.original(document), document.role, format=document.format)
    try:
        again = examine(file, codecs.lookup(encoding).name)
    except Refusal as refusal:
        raise StylotreeError(f"{document.name} cannot be read as {encoding}: {refusal}") from refusal
    if (content := carried_over(case.content(document), again.content)) is None:
        raise StylotreeError(
            f"As {encoding}, {document.name} reads so differently that your exclusions cannot be kept. If that "
            "encoding is right, remove the text and add it again."
        )
    # The wrong encoding may have hidden its quotation marks.
    content = content if counts_dialogue(case) else without_dialogue(content)
    _change_content(case, "encoding changed", document, content, again.document.encoding)


def overrule_language(case: Case, documents: Sequence[Document], overruled: bool = True) -> None:
    changed = [replace(d, any_language=overruled) for d in documents if d.any_language != overruled]
    save_revisions(case, "language overruled", [(document, case.content(document)) for document in changed])


def _current(case: Case, document: Document) -> Document:
    """Another tab may have changed it since the page was drawn."""
    return next((other for other in case.all_documents() if other.id == document.id), document)


def _change_content(case: Case, action: str, document: Document, content: Content, encoding: str | None = None) -> None:
    document = measured(_current(case, document), content)
    language = document.language if document.is_judged_with_others else detect_language(content.canonical)
    save_revisions(
        case, action, [(replace(document, language=language, encoding=encoding or document.encoding), content)]
    )


def save_revisions(case: Case, action: str, revised: Sequence[tuple[Document, Content]]) -> None:
    if revised:
        with changing(case):
            case.revise(action, revised)
        screen_unless_working(case)
