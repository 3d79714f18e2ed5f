"""The parts of a report that describe the case."""

from collections.abc import Iterator

from stylotree.phrases import counted
from stylotree.report.blocks import Block, bullets, facts, heading, paragraph, table
from stylotree.report.contents import Contents

DETAILS = {"reference": "Case reference", "analyst": "Analyst", "client": "Prepared for"}


def details(contents: Contents) -> Iterator[Block]:
    yield heading("Case details")
    filled = [(label, contents.details[key]) for key, label in DETAILS.items() if contents.details.get(key)]
    yield facts([*filled, ("Case opened", contents.details["created"]), ("Report written", contents.written)])
    if notes := contents.details.get("notes", "").strip():
        yield heading("The analyst's notes", 2)
        yield from (paragraph(" ".join(part.split())) for part in notes.split("\n\n"))


def evidence(contents: Contents) -> Iterator[Block]:
    yield heading("The evidence")
    known = [document for document in contents.documents if document.role == "known" and document.in_use]
    words: dict[str, list[int]] = {}
    for document in known:
        words.setdefault(str(document.author), []).append(document.words)
    yield paragraph(
        f"The case holds {counted(len(contents.documents), 'text')}. The appendix lists each with the SHA-256 hash "
        "of its file, a fingerprint that changes if a single byte of the file does."
    )
    if words:
        rows = ([author, f"{len(sizes):,}", f"{sum(sizes):,}"] for author, sizes in words.items())
        yield table("The known writing.", {"Candidate": "wide", "Texts": "number", "Words": "number"}, rows)
    left_out = [finding.message for finding in contents.refusals]
    left_out += [f"{document.name} was set aside." for document in contents.documents if not document.in_use]
    yield paragraph("These files were left out:" if left_out else "No file was refused or set aside.")
    if left_out:
        yield bullets(left_out)


def appendix(contents: Contents) -> Iterator[Block]:
    yield heading("Appendix")
    yield table("Software and models.", {"Part": "text", "Version": "wide"}, contents.software.items())
    yield table(
        "Every text in the case.",
        {"File": "wide", "Author": "text", "Words": "number", "SHA-256 of the file": "hash"},
        (
            [document.name, document.author or f"({document.role})", f"{document.words:,}", document.sha256]
            for document in contents.documents
        ),
    )
