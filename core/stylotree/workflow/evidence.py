"""Taking files into a case, and out again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.case.cache import forget
from stylotree.case.jobs import changing, require_idle
from stylotree.case.pins import drop_pins_of
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence import limits
from stylotree.evidence.authors import submissions, unattributed
from stylotree.evidence.document import Document, Finding, Refusal, Role, Submission, sha256
from stylotree.evidence.intake import Accepted, examine
from stylotree.evidence.sources import Delivery


@dataclass(frozen=True)
class Receipt:
    added: int
    already_there: int
    refused: list[Finding]
    documents: list[Document]
    """The delivery's texts, new or not."""


def add_delivery(
    case: Case, delivery: Delivery, role: Role, author: str | None = None, progress: Progress = silent
) -> Receipt:
    receipt = take_in(case, *_attributed(delivery, role, author), role, progress)
    if role != "compared":
        screen(case, progress)
    return receipt


def use_exactly(case: Case, deliveries: dict[Role, Delivery], progress: Progress = silent) -> list[Document]:
    """Adds deliveries and sets aside their roles' other texts, so that an earlier run cannot colour this one."""
    wanted = []
    for role, delivery in deliveries.items():
        case.clear_refusals(role)
        wanted += take_in(case, *_attributed(delivery, role, None), role, progress).documents
    numbers = {document.id for document in wanted}
    _set_in_use(case, [d for d in case.all_documents() if d.role in deliveries and d.id not in numbers], False)
    return wanted


def set_in_use(case: Case, documents: Sequence[Document], in_use: bool) -> None:
    with changing(case):
        _set_in_use(case, documents, in_use)
    screen(case)


def remove_documents(case: Case, documents: Sequence[Document]) -> None:
    with changing(case):
        drop_pins_of(case, documents)
        case.remove(documents)
    forget()
    screen(case)


def take_in(
    case: Case, files: list[Submission], findings: list[Finding], role: Role, progress: Progress = silent
) -> Receipt:
    """Without the checks that compare texts, which `screen` runs."""
    require_idle(case)
    documents = case.all_documents()
    present, delivered = {_identity(d): d for d in documents}, {_identity(file): file for file in files}
    new = [file for identity, file in delivered.items() if identity not in present]
    refused: list[Finding] = []
    accepted = list(_examined(new, refused, limits.MAX_CASE_WORDS - sum(d.words for d in documents), progress))
    again = [present[identity] for identity in delivered if identity in present]
    with changing(case):
        added_since = {_identity(document) for document in case.all_documents()}  # by another tab
        case.add(item for item in accepted if _identity(item.document) not in added_since)
        _set_in_use(case, again, True)
        case.add_refusals([*findings, *refused], role)
    taken = [document for document in case.all_documents() if _identity(document) in delivered]
    return Receipt(len(accepted), len(again), [*findings, *refused], taken)


def _attributed(delivery: Delivery, role: Role, author: str | None) -> tuple[list[Submission], list[Finding]]:
    files, findings = submissions(delivery, role, author)
    nameless = {n for n, file in enumerate(files) if file.role in ("known", "reference") and file.author is None}
    return [f for n, f in enumerate(files) if n not in nameless], findings + [
        unattributed(files[n]) for n in sorted(nameless)
    ]


def _examined(files: Sequence[Submission], refused: list[Finding], room: int, progress: Progress) -> Iterator[Accepted]:
    for number, file in enumerate(files):
        progress(f"Reading {file.role} texts", number / len(files))
        try:
            accepted = examine(file)
        except Refusal as refusal:
            refused.append(refusal.about(file.name))
            continue
        if (room := room - accepted.document.words) < 0:
            raise StylotreeError(
                f"With {file.name} the case would pass {limits.MAX_CASE_WORDS:,} words, so nothing was added. "
                "Add a smaller selection of texts."
            )
        yield accepted


def _identity(file: Submission | Document) -> tuple[object, ...]:
    return file.role, file.author, file.name, file.sha256 if isinstance(file, Document) else sha256(file.data)


def _set_in_use(case: Case, documents: Sequence[Document], in_use: bool) -> None:
    numbers = {document.id for document in documents}
    changed = [replace(d, in_use=in_use) for d in case.all_documents() if d.id in numbers and d.in_use != in_use]
    case.revise("document put back" if in_use else "document set aside", ((d, case.content(d)) for d in changed))
