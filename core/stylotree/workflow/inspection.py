"""What the analysis would see of some files, and what intake finds in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.case.answers import evidence_of
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence.authors import submissions
from stylotree.evidence.document import Document, Finding, Submission
from stylotree.evidence.sources import Delivery
from stylotree.workflow.evidence import take_in

_DISPUTED_FOLDERS = {"questioned", "disputed", "unknown"}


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


def inspect(paths: Sequence[Path | str], progress: Progress = silent) -> Inspection:
    """Texts with an author are checked as known ones. Beside them, the others are checked as disputed."""
    files, findings = _submitted([Path(path) for path in paths])
    if not files and not findings:
        raise StylotreeError(f"{', '.join(map(str, paths))} holds no file. Name the texts to inspect.")
    if any(file.author for file in files):
        files = [file if file.author else replace(file, role="disputed") for file in files]
    with Case.open_or_create(None, "Inspection") as case:
        take_in(case, files, findings, "known", progress)
        screen(case, progress)
        evidence = evidence_of(case)
        return Inspection(
            [_inspected(case, d) for d in evidence.all_documents], [*evidence.kept_out(), *evidence.remarks()]
        )


def _submitted(paths: Sequence[Path]) -> tuple[list[Submission], list[Finding]]:
    files, findings = [], []
    groups = [*([path] for path in paths if path.is_dir()), [path for path in paths if not path.is_dir()]]
    for group in filter(None, groups):
        delivery = Delivery.of_paths(group)
        folder = group[0].resolve().name.lower() if group[0].is_dir() else ""
        names = (file.name for file in delivery.files if not delivery.listed)
        apart = {name for name in names if _DISPUTED_FOLDERS & {folder, *PurePosixPath(name.lower()).parts[:-1]}}
        known = replace(delivery, files=[file for file in delivery.files if file.name not in apart])
        disputed = Delivery([file for file in delivery.files if file.name in apart])
        for found, refused in (submissions(known, "known"), submissions(disputed, "disputed")):
            files += found
            findings += refused
    return files, findings


def _inspected(case: Case, document: Document) -> Inspected:
    content = case.content(document)
    return Inspected(
        document.name,
        content.canonical,
        document.words,
        document.sha256,
        document.author,
        document.date,
        document.format,
        document.encoding,
        document.language,
        bool(document.admitted),
        [Removed(found.reason, content.text[found.start : found.end].strip()) for found in content.left_out],
    )
