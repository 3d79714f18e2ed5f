"""What the analysis would see of some files, and what intake finds in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.case.answers import evidence_of
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence.authors import doubts, submissions
from stylotree.evidence.choices import NO_CHOICES, Choices
from stylotree.evidence.document import Document, Finding, Role, Submission
from stylotree.evidence.lists import DISPUTED
from stylotree.evidence.sources import Delivery
from stylotree.workflow.intake import Intake


@dataclass(frozen=True)
class Removed:
    reason: str
    text: str


@dataclass(frozen=True)
class Inspected:
    file: str
    text: str
    words: int
    sha256: str
    author: str | None
    sender: str | None
    assignment: str | None
    date: str | None
    format: str
    encoding: str
    language: str | None
    used: bool
    excluded: list[Removed]


@dataclass(frozen=True)
class Inspection:
    documents: list[Inspected]
    findings: list[Finding]
    left_out: dict[str, int]
    """How many lines, messages and files of each kind became no text."""


def inspect(paths: Sequence[Path | str], progress: Progress = silent, choices: Choices = NO_CHOICES) -> Inspection:
    """Texts with an author are checked as known ones. Beside them, the others are checked as disputed."""
    files: list[Submission] = []
    findings: list[Finding] = []
    noted: list[Finding] = []
    left_out: Counter[str] = Counter()
    for delivery, role in _deliveries([Path(path) for path in paths], choices):
        found, refused = submissions(delivery, role)
        files += found
        findings += refused
        noted += [*(Finding(one.file, "doubt", one.message) for one in doubts(delivery, role)), *delivery.remarks]
        left_out += delivery.left_out
    if not files and not findings:
        raise StylotreeError(f"{', '.join(map(str, paths))} holds no file. Name the texts to inspect.")
    if any(file.author for file in files):
        files = [file if file.author else replace(file, role="disputed") for file in files]
    with Case.open_or_create(None, "Inspection") as case:
        intake = Intake.of_files(case, files, findings, "known", progress=progress)
        with case.transaction():  # texts with no author are shown too
            case.add(intake.new)
            case.add_refusals([*intake.refused, *intake.remarks], "known")
        screen(case, progress)
        evidence = evidence_of(case)
        documents = [_inspected(case, document) for document in evidence.all_documents]
        return Inspection(documents, [*noted, *evidence.kept_out(), *evidence.remarks()], dict(left_out.most_common()))


def _deliveries(paths: Sequence[Path], choices: Choices) -> Iterator[tuple[Delivery, Role]]:
    """Each folder is laid out on its own."""
    groups = [*([path] for path in paths if path.is_dir()), [path for path in paths if not path.is_dir()]]
    parts: list[tuple[Delivery, Role]] = []
    for group in filter(None, groups):
        delivery = Delivery.of_paths(group, choices)
        folder = group[0].resolve().name.lower() if group[0].is_dir() else ""
        names = (file.name for file in delivery.files if not delivery.listed)
        apart = {name for name in names if DISPUTED & {folder, *name.lower().split("/")[:-1]}}
        known = replace(delivery, files=[file for file in delivery.files if file.name not in apart])
        disputed = Delivery([file for file in delivery.files if file.name in apart], choices=choices)
        parts += [(known, "known"), (disputed, "disputed")]
    has_senders = [any(file.sender for file in delivery.files) for delivery, _ in parts]
    for (delivery, role), has_any in zip(parts, has_senders, strict=True):
        # A folder of plain texts may stand beside the chat that a sender is chosen from.
        is_beside = any(has_senders) and not has_any
        yield replace(delivery, choices=replace(choices, sender=None)) if is_beside else delivery, role


def _inspected(case: Case, document: Document) -> Inspected:
    content = case.content(document)
    return Inspected(
        document.name,
        content.canonical,
        document.words,
        document.sha256,
        document.author,
        document.sender,
        document.assignment,
        document.date,
        document.format,
        document.encoding,
        document.language,
        bool(document.admitted),
        [Removed(found.reason, content.text[found.start : found.end].strip()) for found in content.left_out],
    )
