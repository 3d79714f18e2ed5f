"""The parts of a report that describe the case."""

from collections.abc import Iterator
from itertools import groupby

from stylotree.base.phrases import counted, listed, shortened
from stylotree.case.history import History
from stylotree.case.log import now
from stylotree.case.store import Case
from stylotree.evidence.content import Exclusion
from stylotree.evidence.document import Document
from stylotree.evidence.sources import by_sender
from stylotree.questions.evidence import Evidence
from stylotree.report.blocks import Block, bullets, facts, heading, lines, paragraph, table

DETAILS = {"reference": "Case reference", "analyst": "Analyst", "client": "Prepared for"}
_REMARKS_SHOWN = 40


def details(case: Case) -> Iterator[Block]:
    yield heading("Case details")
    filled = [(label, case.detail(key)) for key, label in DETAILS.items() if case.detail(key)]
    yield facts([*filled, ("Case opened", case.detail("created")), ("Report written", now())])
    if notes := case.detail("notes").strip():
        yield heading("The analyst's notes", 2)
        yield from (lines(part.splitlines()) for part in notes.split("\n\n") if part.strip())


def evidence(case: Case, found: Evidence) -> Iterator[Block]:
    yield heading("The evidence")
    documents, exclusions, remarks = _by_role(case), case.exclusions(), found.remarks()
    words: dict[str, list[int]] = {}
    for document in found.documents("known"):
        words.setdefault(str(document.author), []).append(document.words)
    yield paragraph(
        f"The case holds {counted(len(documents), 'text')}. The appendix lists each with the SHA-256 hash "
        "of its file, a fingerprint that changes if a single byte of the file does."
    )
    if words:
        totals = ([author, f"{len(sizes):,}", f"{sum(sizes):,}"] for author, sizes in words.items())
        yield table("The known writing.", {"Candidate": "wide", "Texts": "number", "Words": "number"}, totals)
    left_out = [finding.message for finding in found.kept_out()]
    left_out += [f"{document.name} was set aside." for document in documents if not document.in_use]
    yield paragraph("These files were left out:" if left_out else "No file was refused or set aside.")
    if left_out:
        yield bullets(left_out)
    passages: dict[str, list[str]] = {}
    for document in documents:
        for exclusion in exclusions.get(document.id, ()):
            passages.setdefault(_what(exclusion), []).append(document.name)
    if passages:
        caption = "Passages that were not counted as style. The appendix gives the place of each."
        rows = ([what, f"{len(names):,}", listed(list(dict.fromkeys(names)), 3)] for what, names in passages.items())
        yield table(caption, {"What": "text", "Passages": "number", "In": "wide"}, rows)
    if remarks:
        yield paragraph("The intake checks also noted:")
        more = [f"There are {len(remarks) - _REMARKS_SHOWN:,} more in the case file."]
        yield bullets([f.message for f in remarks[:_REMARKS_SHOWN]] + more * (len(remarks) > _REMARKS_SHOWN))


def _what(exclusion: Exclusion) -> str:
    return exclusion.reason + " (put back by the analyst)" * exclusion.put_back


def _by_role(case: Case) -> list[Document]:
    return sorted(case.all_documents(), key=lambda document: document.role)


def _document_rows(documents: list[Document]) -> Iterator[list[str]]:
    for name, own in by_sender(documents):
        first, words = own[0], sum(document.words for document in own)
        yield [name, first.author or f"({first.role})", f"{words:,}", str(first.container) if own[1:] else first.sha256]


def _exclusion_rows(case: Case) -> Iterator[list[str]]:
    exclusions = case.exclusions()
    for document in _by_role(case):
        places: dict[str, list[str]] = {}
        for found in exclusions.get(document.id, ()):
            places.setdefault(_what(found), []).append(f"{found.start + 1}–{found.end}")
        if places:
            yield [document.name, "; ".join(f"{what} {listed(ranges, 6)}" for what, ranges in places.items())]


def appendix(case: Case, history: History, settings: dict[str, str], software: dict[str, str]) -> Iterator[Block]:
    documents = _by_role(case)
    yield heading("Appendix")
    yield table("Settings.", {"Setting": "text", "Value": "wide"}, settings.items())
    yield table("Software and models.", {"Part": "text", "Version": "wide"}, software.items())
    yield table(
        "Every text in the case." + " A sender's messages share a row." * any(d.is_message for d in documents),
        {"File": "wide", "Author": "text", "Words": "number", "SHA-256 of the file": "hash"},
        _document_rows(documents),
    )
    if rows := list(_exclusion_rows(case)):
        caption = "Excluded passages, by their character positions in the extracted text."
        yield table(caption, {"File": "text", "Passages": "wide"}, rows)
    containers = {d.container: d.name.rpartition("/")[0] for d in documents if d.container}
    if containers:
        caption = "The mailboxes, chats and tables that texts were taken out of. The case keeps each message or row."
        yield table(
            caption,
            {"File": "wide", "SHA-256 of the file": "hash"},
            ((name, digest) for digest, name in containers.items()),
        )
    yield table(
        "The log, with runs of like entries on one line. Each entry's seal depends on all before it.",
        {"Entries": "short", "Time (UTC)": "short", "Action": "text", "Subject": "wide"},
        _log_lines(history),
    )
    yield paragraph(
        "The command “stylotree case check” compares the case file with its log, and “stylotree case rerun” computes "
        "its results again. Anyone who holds the file could write a new log, so the check proves most when it is "
        "given the seal below."
    )
    yield table(
        "The log's seal when this report was written.",
        {"Entry": "short", "Seal": "code"},
        [(e.number, e.hash) for e in history.log[-1:]],
    )


def _log_lines(history: History) -> Iterator[list[str]]:
    for action, run in groupby(history.rows(), key=lambda row: row["Action"]):
        rows = list(run)
        numbers = dict.fromkeys(str(row["Entry"]) for row in (rows[0], rows[-1]))
        subjects = [shortened(str(row["Subject"]), 200) for row in rows if row["Subject"]]
        yield ["–".join(numbers), str(rows[0]["Time"]).removesuffix(" UTC"), str(action), listed(subjects, 3)]
