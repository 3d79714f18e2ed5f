"""Taking files into a case, and out again."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from stylotree.base.phrases import counted, listed
from stylotree.base.progress import Progress, silent
from stylotree.case.cache import forget
from stylotree.case.details import UNREAD_AUTHORS
from stylotree.case.erasure import erase_quoting_results
from stylotree.case.jobs import changing, require_idle
from stylotree.case.pins import drop_pins_of
from stylotree.case.screening import screen, screen_unless_working
from stylotree.case.store import Case
from stylotree.evidence.authors import submissions
from stylotree.evidence.document import Document, Finding, Role, Submission
from stylotree.evidence.sources import Delivery, origin_of
from stylotree.workflow.corrections import corrected_by_hand
from stylotree.workflow.dialogue import as_chosen, counts_dialogue
from stylotree.workflow.intake import Intake, Label, Source, remarks_on, remember_left_out
from stylotree.workflow.matching import matches


@dataclass(frozen=True)
class Receipt:
    new: list[Document]
    present: list[Document]
    """Those that the case already held."""
    refused: list[Finding]
    """The files that could not be taken in."""
    updated: int
    """Of those present, how many the files gave a new date or assignment."""
    relabelled: list[Document]
    """Of those present, the ones that the case has set aside, or holds under another author or role."""
    remarks: list[Finding]

    @property
    def documents(self) -> list[Document]:
        return [*self.present, *self.new]


def summary(case: Case, receipts: Sequence[Receipt]) -> list[str]:
    """What became of some deliveries, once the intake checks have run."""
    new = {document.id for receipt in receipts for document in receipt.new}
    added = sum(document.id in new and bool(document.admitted) for document in case.all_documents())
    refused = len(new) - added + sum(len(receipt.refused) for receipt in receipts)
    present, updated = sum(len(one.present) for one in receipts), sum(one.updated for one in receipts)
    relabelled = [document.name for receipt in receipts for document in receipt.relabelled]
    sentences = {
        f"Added {counted(added, 'text')}." if added else "Nothing new counts.": True,
        f"Refused: {refused:,}.": refused,
        f"Already in the case: {present:,}.": present,
        f"New dates or assignments were taken for {updated:,} of those.": updated,
        f"The case's own author, role or setting aside still holds for {listed(relabelled, 3)}.": relabelled,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def add_delivery(
    case: Case,
    delivery: Delivery,
    role: Role,
    author: str | None = None,
    progress: Progress = silent,
    checked: bool = True,
) -> Receipt:
    """With the labels that intake proposes."""
    require_idle(case)
    intake = Intake.of(case, delivery, role, author, progress)
    receipt = take_in(case, intake, intake.labels(case.all_documents()))
    if checked and role != "compared":
        screen(case, progress)
    return receipt


def use_exactly(case: Case, deliveries: Mapping[Role, Delivery], progress: Progress = silent) -> list[Document]:
    """Adds deliveries and sets aside their roles' other texts, so that an earlier run cannot colour this one."""
    wanted = []
    for role, delivery in deliveries.items():
        case.clear_refusals(role)
        files, refused = submissions(delivery, role)
        intake = Intake.of_files(case, files, refused, role, remarks_on(delivery), progress, exactly=True)
        wanted += take_in(case, intake).documents
    numbers = {document.id for document in wanted}
    mark_in_use(case, wanted, True)
    mark_in_use(case, [d for d in case.all_documents() if d.role in deliveries and d.id not in numbers], False)
    return wanted


def take_in(case: Case, intake: Intake, labels: Mapping[Source, Label] | None = None) -> Receipt:
    """Without the checks that compare texts, which `screen` runs. What the case already holds keeps its labels."""
    intake = intake.labelled(labels or {})
    with changing(case):
        remember_left_out(case, labels or {})
        documents = {document.id: document for document in case.all_documents()}
        as_files = [Submission(d.name, item.original, d.role, d.author) for item in intake.new for d in [item.document]]
        added_since = matches(as_files, list(documents.values()), exactly=True)  # by another tab, or a second click
        new = case.add(item for number, item in enumerate(intake.new) if number not in added_since)
        new = new if counts_dialogue(case) else as_chosen(case, new)
        present = [(file, documents[old.id]) for file, old in intake.present if old.id in documents]
        updated = _update(case, present)
        read: list[Document | Submission] = [*(item.document for item in intake.new), *(file for file, _ in present)]
        read += updated
        case.add_refusals(
            [*intake.refused, *intake.remarks], intake.role, {name for t in read for name in (t.name, origin_of(t))}
        )
        _note_authors(case, intake)
    relabelled = [
        d for file, d in present if not d.in_use or (d.role, d.author) != (file.role, file.author or d.author)
    ]
    held = list(dict.fromkeys([*(d for _, d in present), *added_since.values()]))
    return Receipt(new, held, intake.refused, len(updated), list(dict.fromkeys(relabelled)), intake.remarks)


def set_in_use(case: Case, documents: Sequence[Document], in_use: bool) -> None:
    with changing(case):
        mark_in_use(case, documents, in_use)
    screen_unless_working(case)


def remove_documents(case: Case, documents: Sequence[Document]) -> None:
    with changing(case):
        drop_pins_of(case, documents)
        case.remove(documents)
        erase_quoting_results(case)
    forget()
    screen(case)


def _note_authors(case: Case, intake: Intake) -> None:
    """A submission that cannot be read is still someone's."""
    if intake.role == "claimed":
        named = json.loads(case.detail(UNREAD_AUTHORS) or "{}") | dict(intake.authors)
        unread = {one.file: named[one.file] for role, one in case.refusals() if role == "claimed" and one.file in named}
        case.set_detail(UNREAD_AUTHORS, json.dumps(unread) if unread else "")


def _update(case: Case, present: Sequence[tuple[Submission, Document]]) -> list[Document]:
    """A table may have been corrected since. A date that the analyst has seen to stays."""
    differing = [
        (file, d)
        for file, d in present
        if file.date not in (None, d.date) or file.assignment not in (None, d.assignment)
    ]
    by_hand = corrected_by_hand(case) if differing else set()
    revised = [
        new
        for file, old in differing
        if (
            new := replace(
                old,
                date=old.date if old.id in by_hand and old.date else file.date or old.date,
                assignment=file.assignment or old.assignment,
            )
        )
        != old
    ]
    case.revise("date or assignment updated", ((document, case.content(document)) for document in revised))
    return revised


def mark_in_use(case: Case, documents: Sequence[Document], in_use: bool) -> None:
    """Without the checks."""
    numbers = {document.id for document in documents}
    changed = [replace(d, in_use=in_use) for d in case.all_documents() if d.id in numbers and d.in_use != in_use]
    case.revise("document put back" if in_use else "document set aside", ((d, case.content(d)) for d in changed))
