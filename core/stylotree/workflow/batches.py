"""Disputed texts that the analyst takes to be one writer's, and that are judged as one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from stylotree.base.errors import StylotreeError
from stylotree.case.store import Case
from stylotree.evidence.document import Document
from stylotree.evidence.language import detect_language, language_of_all
from stylotree.questions.texts import SHORT_WORDS
from stylotree.workflow.corrections import save_revisions


def mark_together(case: Case, documents: Sequence[Document], name: str | None) -> None:
    """The name is the batch's, and None takes the texts apart again."""
    numbers = {document.id for document in documents}
    own = [document for document in case.all_documents() if document.id in numbers]
    if name is not None and (other := next((d for d in own if d.role not in ("disputed", "compared")), None)):
        raise StylotreeError(f"{other.name} is a {other.role} text. Only disputed texts can be taken together.")
    changed = [replace(document, batch=name) for document in own if document.batch != name]
    if name is None:
        changed = [
            d if d.is_message else replace(d, language=detect_language(case.content(d).canonical)) for d in changed
        ]
    save_revisions(case, "taken apart" if name is None else "taken together", [(d, case.content(d)) for d in changed])
    if name is not None:
        judge_language_together(case, [d for d in case.all_documents() if d.batch == name and d.in_use])


def judge_language_together(case: Case, documents: Sequence[Document]) -> None:
    """A short text is in its batch's language, as a message is in its sender's."""
    numbers = {document.id for document in documents}
    own = [document for document in case.all_documents() if document.id in numbers]
    language = language_of_all([case.content(document).canonical for document in own])
    short = (d for d in own if d.words < SHORT_WORDS and not d.is_message and d.language not in (None, language))
    save_revisions(case, "language judged together", [(replace(d, language=language), case.content(d)) for d in short])


def unused_name(case: Case) -> str:
    taken = {document.batch for document in case.all_documents()}
    return next(name for number in count(1) if (name := f"Batch {number}") not in taken)
