"""The parts of a report that describe the case."""

from collections.abc import Iterator
from itertools import groupby

from stylotree.base.phrases import counted, listed, shortened
from stylotree.case.history import log_rows
from stylotree.evidence.content import Exclusion
from stylotree.report.blocks import Block, bullets, facts, heading, paragraph, table
from stylotree.report.contents import Contents

DETAILS = {"reference": "Case reference", "analyst": "Analyst", "client": "Prepared for"}
_REMARKS_SHOWN = 40
_PASSAGE_CHARACTERS = 300


def details(contents: Contents) -> Iterator[Block]:
    yield heading("Case details")
    filled = [(label, contents.details[key]) for key, label in DETAILS.items() if contents.details.get(key)]
    yield facts([*filled, ("Case opened", contents.details["created"]), ("Report written", contents.written)])
    if notes := contents.details.get("notes", "").strip():
        yield heading("The analyst's notes", 2)
        yield from (paragraph(" ".join(part.split())) for part in notes.split("\n\n"))


def evidence(contents: Contents) -> Iterator[Block]:
    yield heading("The evidence")
    known = [
        document
        for document in contents.documents
        if document.role == "known" and document.in_use and document.admitted
    ]
    words: dict[str, list[int]] = {}
    for document in known:
        words.setdefault(str(document.author), []).append(document.words)
    yield paragraph(
        f"The case holds {counted(len(contents.documents), 'text')}. The appendix lists each with the SHA-256 hash "
        "of its file, a fingerprint that changes if a single byte of the file does."
    )
    if words:
        totals = ([author, f"{len(sizes):,}", f"{sum(sizes):,}"] for author, sizes in words.items())
        yield table("The known writing.", {"Candidate": "wide", "Texts": "number", "Words": "number"}, totals)
    left_out = [finding.message for finding in contents.refusals]
    left_out += [f"{document.name} was set aside." for document in contents.documents if not document.in_use]
    yield paragraph("These files were left out:" if left_out else "No file was refused or set aside.")
    if left_out:
        yield bullets(left_out)
    passages: dict[str, list[str]] = {}
    for document in contents.documents:
        for found in contents.exclusions.get(document.id, ()):
            passages.setdefault(_what(found), []).append(document.name)
    if passages:
        caption = "Passages that were not counted as style. The appendix gives the place of each."
        rows = ([what, f"{len(names):,}", listed(list(dict.fromkeys(names)), 3)] for what, names in passages.items())
        yield table(caption, {"What": "text", "Passages": "number", "In": "wide"}, rows)
    if contents.shared_passages:
        caption = "Passages that both sides of a verification hold, which it did not count as style."
        shared = ([name, shortened(passage, _PASSAGE_CHARACTERS)] for name, passage in contents.shared_passages)
        yield table(caption, {"Questioned text": "text", "Passage": "wide"}, shared)
    if not passages and not contents.shared_passages:
        yield paragraph("No passage was excluded.")
    if contents.remarks:
        yield paragraph("The intake checks also noted:")
        more = [f"There are {len(contents.remarks) - _REMARKS_SHOWN:,} more in the case file."]
        yield bullets(
            [f.message for f in contents.remarks[:_REMARKS_SHOWN]] + more * (len(contents.remarks) > _REMARKS_SHOWN)
        )


def _what(exclusion: Exclusion) -> str:
    return exclusion.reason + " (put back by the analyst)" * exclusion.put_back


def _exclusion_rows(contents: Contents) -> Iterator[list[str]]:
    for document in contents.documents:
        places: dict[str, list[str]] = {}
        for found in contents.exclusions.get(document.id, ()):
            places.setdefault(_what(found), []).append(f"{found.start + 1}–{found.end}")
        if places:
            yield [document.name, "; ".join(f"{what} {listed(ranges, 6)}" for what, ranges in places.items())]


def appendix(contents: Contents) -> Iterator[Block]:
    yield heading("Appendix")
    yield table("Settings.", {"Setting": "text", "Value": "wide"}, contents.settings.items())
    yield table("Software and models.", {"Part": "text", "Version": "wide"}, contents.software.items())
    yield table(
        "Every text in the case.",
        {"File": "wide", "Author": "text", "Words": "number", "SHA-256 of the file": "hash"},
        (
            [document.name, document.author or f"({document.role})", f"{document.words:,}", document.sha256]
            for document in contents.documents
        ),
    )
    if rows := list(_exclusion_rows(contents)):
        caption = "Excluded passages, by their character positions in the extracted text."
        yield table(caption, {"File": "text", "Passages": "wide"}, rows)
    containers = {d.container: d.name.rpartition("/")[0] for d in contents.documents if d.container}
    if containers:
        caption = "The mailboxes and tables that texts were taken out of. The case keeps each message or row."
        yield table(
            caption,
            {"File": "wide", "SHA-256 of the file": "hash"},
            ((name, digest) for digest, name in containers.items()),
        )
    yield table(
        "The log, with runs of like entries on one line. Each entry's seal depends on all before it.",
        {"Entries": "short", "Time (UTC)": "short", "Action": "text", "Subject": "wide"},
        _log_lines(contents),
    )
    yield paragraph(
        "The command “stylotree case check” compares the case file with its log, and “stylotree case rerun” computes "
        "its results again. Anyone who holds the file could write a new log, so the check proves most when it is "
        "given the seal below."
    )
    yield table(
        "The log's seal when this report was written.",
        {"Entry": "short", "Seal": "code"},
        [(e.number, e.hash) for e in contents.log[-1:]],
    )


def _log_lines(contents: Contents) -> Iterator[list[str]]:
    for action, run in groupby(log_rows(contents.log, contents.names), key=lambda row: row["Action"]):
        rows = list(run)
        numbers = dict.fromkeys(str(row["Entry"]) for row in (rows[0], rows[-1]))
        subjects = [shortened(str(row["Subject"]), 200) for row in rows if row["Subject"]]
        yield ["–".join(numbers), str(rows[0]["Time"]).removesuffix(" UTC"), str(action), listed(subjects, 3)]
