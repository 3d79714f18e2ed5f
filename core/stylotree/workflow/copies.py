"""Keeping copies out of a case: of its own texts, and of others in the same delivery."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from stylotree.base.phrases import counted, listed
from stylotree.case.store import Case
from stylotree.evidence.by_hand import is_edited
from stylotree.evidence.document import Document, Finding, Submission
from stylotree.evidence.identity import Originals, Piece, repeats_within
from stylotree.evidence.intake import Accepted
from stylotree.evidence.sources import origin_of
from stylotree.workflow.corrections import corrected_by_hand


@dataclass(frozen=True)
class Sorted:
    new: list[Accepted]
    held: list[tuple[Accepted, Document]]
    """Each copy of a text that the case holds, with that text."""
    remarks: list[Finding]


def without_copies(
    case: Case, accepted: Sequence[Accepted], present: Sequence[tuple[Submission, Document]], exactly: bool
) -> Sorted:
    """`present` are the delivery's files that the case holds under their own names."""
    if all(item.document.role == "compared" and not item.document.container for item in accepted):
        return Sorted(list(accepted), [], [])  # each pair counts its own sides once
    items, originals = {Piece.of(item.document, item.content): item for item in accepted}, Originals()
    writers = {writer for piece in items for writer in _writers(piece)}
    held = _held(case, originals, {document.id for _, document in present}, writers, exactly)
    taken, files = (defaultdict[tuple[str, str | None], list[Piece]](list) for _ in range(2))
    for file, document in present:
        if document.id in held and file.container:
            taken[origin_of(file), file.container].append(held[document.id])
    for piece in items:
        files[origin_of(piece.document), piece.document.container].append(piece)
    copies: dict[Piece, Piece] = {}
    # The fullest export is the original, and of equals the one without "(1)" or "copy" in its name.
    for origin, pieces in sorted(files.items(), key=lambda file: (-len(file[1]), len(file[0][0]), file[0][0])):
        repeats = repeats_within(pieces)
        pieces = [piece for piece in pieces if piece not in repeats]
        copies |= originals.of(pieces, _writers, taken[origin])
        copies |= {copy: copies.get(first, first) for copy, first in repeats.items()}
        for piece in pieces:
            if piece not in copies and not _has_own_result(piece.document):
                originals.add(piece, [_as_filed(piece.document)])
    return Sorted(
        [item for piece, item in items.items() if piece not in copies],
        [(items[copy], original.document) for copy, original in copies.items() if original not in items],
        _remarks(copies),
    )


def _held(
    case: Case, originals: Originals, delivered: set[int], theirs: set[Hashable], exactly: bool
) -> dict[int, Piece]:
    """Adds the case's texts that stand for their copies. A command takes its files anew, unless that loses edits."""
    pieces, dated = {}, corrected_by_hand(case)
    for document in (d for d in case.all_documents() if d.role != "compared" or d.id in delivered):
        if document.id not in delivered and theirs.isdisjoint([_as_filed(document), *_as_it_came(document)]):
            continue
        content = case.content(document)
        if exactly and document.id not in delivered and not is_edited(content):
            continue
        writers = [] if exactly else _as_it_came(document)
        if not _has_own_result(document) or is_edited(content) or not (exactly or document.in_use):
            writers.append(_as_filed(document))
        pieces[document.id] = Piece.of(document, content, document.id in dated)
        originals.add(pieces[document.id], writers)
    return pieces


def _has_own_result(document: Document) -> bool:
    """A file in question is answered under its own name, and a grouping lists it beside its original."""
    return not (document.author or document.container or document.role == "reference")


def _as_filed(document: Document) -> Hashable:
    return document.role, document.author, document.sender


def _writers(piece: Piece) -> list[Hashable]:
    document = piece.document
    if document.role == "compared" or _has_own_result(document):
        return [_as_filed(document)]
    return [_as_filed(document), _by_sender(document) if document.sender else ("folder", document.author)]


def _as_it_came(document: Document) -> list[Hashable]:
    """Its sender, its folder or the start of its name, whatever the analyst has made of it since."""
    if document.sender:
        return [_by_sender(document)]
    folder = document.name.partition("/" if "/" in document.name else "_")[0]
    return [] if folder == document.author else [("folder", folder)]


def _by_sender(document: Document) -> Hashable:
    """Earlier work that is handed in again is a matter for the checks, and no second delivery."""
    return "sender", document.sender, document.role == "claimed"


def _remarks(copies: dict[Piece, Piece]) -> list[Finding]:
    by_file: defaultdict[str, Counter[str]] = defaultdict(Counter)
    whole = {copy.document.name for copy in copies if not copy.document.container}
    for copy, original in copies.items():
        name = origin_of(copy.document)
        by_file[name][original.document.name if name in whole else origin_of(original.document)] += 1
    remarks = []
    for name, sources in by_file.items():
        others = listed(["the same file" if source == name else source for source in sources], 3)
        if name in whole:
            message = f"{name} was not added, since it is a copy of {listed(list(sources), 3)}."
        else:
            message = f"Not added from {name}: {counted(sources.total(), 'text')} already taken from {others}."
        remarks.append(Finding(name, "repeated", message))
    return remarks
