"""A case's reference texts, on the page of a question that uses them."""

from stylotree.base.phrases import counted, listed
from stylotree.case.answers import evidence_of
from stylotree.case.store import Case
from stylotree.ui import frame, text
from stylotree.ui.evidence import adding, from_archive
from stylotree.workflow.evidence import set_in_use


def show(case: Case, busy: bool) -> None:
    documents = case.documents("reference")
    if documents:
        authors = [document.author for document in documents if document.author]
        parts = {
            f"{counted(len(authors), 'text')} by {counted(len(set(authors)), 'writer')}": len(authors),
            f"{counted(len(documents) - len(authors), 'text')} with no named author": len(documents) - len(authors),
        }
        text.sentence(f"In use: {listed([part for part, count in parts.items() if count])}.")
        frame.button("Set the reference aside", set_in_use, case, documents, False, disabled=busy)
    if aside := [d for d in case.all_documents() if d.role == "reference" and not d.in_use]:
        text.sentence(f"Set aside: {counted(len(aside), 'reference text')}.")
        frame.button("Put the reference back", set_in_use, case, aside, True, disabled=busy)
    from_archive.show(case, busy, ["reference"])
    adding.show(case, busy, ["reference"], ["reference"])
    for finding in evidence_of(case).kept_out("reference")[:5]:
        text.notice(finding.message, "problem")
