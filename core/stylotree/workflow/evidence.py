"""Taking files into a case, and out again."""

from collections.abc import Sequence
from dataclasses import dataclass

from stylotree.case.store import Case
from stylotree.evidence.document import Document, Finding, Refusal, Role, Submission, sha256
from stylotree.evidence.intake import examine
from stylotree.evidence.sources import Delivery
from stylotree.progress import Progress, silent
from stylotree.workflow.fitting import forget_models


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
    """Known and reference texts without an `author` take theirs from their folders."""
    return _add(case, _submissions(delivery, role, author), delivery.findings, role, progress)


def use_exactly(case: Case, delivery: Delivery, role: Role, progress: Progress = silent) -> None:
    """Adds a delivery and sets aside the role's other texts, so that an earlier run cannot colour this one."""
    case.clear_refusals(role)
    wanted = set(add_delivery(case, delivery, role, progress=progress).documents)
    case.set_in_use([document for document in case.documents(role) if document not in wanted], False)


def remove_documents(case: Case, documents: Sequence[Document]) -> None:
    case.remove(documents)
    forget_models()


def _submissions(delivery: Delivery, role: Role, author: str | None) -> list[Submission]:
    return (
        delivery.by_author_folder(role)
        if role in ("known", "reference") and author is None
        else delivery.submissions(role, author)
    )


def _identity(file: Submission | Document) -> tuple[object, ...]:
    return file.role, file.author, file.name, file.sha256 if isinstance(file, Document) else sha256(file.data)


def _add(case: Case, submissions: list[Submission], findings: list[Finding], role: Role, progress: Progress) -> Receipt:
    present = {_identity(document): document for document in case.all_documents()}
    accepted, again, refused = [], [], list(findings)
    delivered = {_identity(file): file for file in submissions}
    for number, (identity, submission) in enumerate(delivered.items()):
        progress(f"Reading {role} texts", number / len(submissions))
        if identity in present:
            again.append(present[identity])
            continue
        try:
            accepted.append(examine(submission))
        except Refusal as refusal:
            refused.append(refusal.about(submission.name))
    case.add(accepted)
    case.set_in_use(again, True)
    case.add_refusals(refused, role)
    documents = [document for document in case.documents(role) if _identity(document) in delivered]
    return Receipt(len(accepted), len(again), refused, documents)
