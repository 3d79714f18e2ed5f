"""Grouping anonymous texts in one call, and turning a group into a batch."""

from typing import Unpack

from stylotree.base.errors import StylotreeError
from stylotree.case.answers import evidence_of, run
from stylotree.case.store import Case
from stylotree.evidence.document import Document
from stylotree.parsing.parsers import SPACY
from stylotree.questions.evidence import Evidence
from stylotree.questions.grouping.request import GroupingRequest
from stylotree.questions.grouping.result import Group, Grouping
from stylotree.questions.grouping.wording import texts_to_group
from stylotree.workflow.batches import mark_together, unused_name
from stylotree.workflow.casework import Casework, Options, Paths, as_paths


def group(paths: Paths, **options: Unpack[Options]) -> Grouping:
    """Sorts anonymous texts into groups by writer, and gives a range for the number of writers.

    `paths` is files or folders. In a chat, each sender's messages are one text.
    """
    given = as_paths(paths)
    if not given:
        raise StylotreeError("There is nothing to group. Name the texts: files or folders.")
    work = Casework({"parser": SPACY, "population": None, **options}, [given])
    delivery = work.read(given, "disputed")
    if not (delivery.files or delivery.findings):
        raise StylotreeError(f"{', '.join(map(str, given))} holds no file. Name the texts to be grouped.")
    with work.case({"disputed": delivery}) as case:
        return run(case, [GroupingRequest()], work.progress)[0]


def documents_of(evidence: Evidence, found: Group) -> list[Document]:
    """Without its copies, whose words would count twice."""
    own = (text for text in texts_to_group(evidence) if text.id in found.texts)
    return [evidence.by_id[document.id] for text in own for document in text.documents]


def make_batch(case: Case, found: Group) -> None:
    mark_together(case, documents_of(evidence_of(case), found), unused_name(case))
