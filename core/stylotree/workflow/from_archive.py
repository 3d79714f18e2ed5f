"""A case's texts from an archive. The case keeps its own copies, so it stands without the archive."""

from collections.abc import Collection as Among
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.base.progress import Progress, silent
from stylotree.case.answers import evidence_of
from stylotree.case.archive import TAKEN, as_written, sharing_wording
from stylotree.case.jobs import changing
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence.document import Document, Role
from stylotree.evidence.intake import Accepted
from stylotree.parsing.no_parser import NoParser
from stylotree.questions.search.collection import Collection
from stylotree.style.reading import read
from stylotree.workflow.dialogue import as_chosen
from stylotree.workflow.evidence import mark_in_use

# The engine's simulated cases have up to so many reference writers.
REFERENCE_WRITERS = 40
_TEXTS_OF_A_SIDE, _CHARACTERS_OF_A_TEXT = 40, 6000


def take_known(case: Case, archive: Case, progress: Progress = silent, exactly: bool = False) -> list[Document]:
    """The earlier work of those who handed something in; or, where nobody did, all of it."""
    screen(archive, progress)
    students = {d.author for d in case.all_documents() if d.role == "claimed" and d.in_use}
    wanted = [d for d in _known(archive) if d.author in students or not students]
    return take(case, archive, wanted, "known", exactly)


def take_reference(case: Case, archive: Case, progress: Progress = silent, exactly: bool = False) -> list[Document]:
    """The writers whose kind of writing is nearest to each side's, and any text that a questioned one may copy.

    Those who are nearest in style would be no fair sample of other writers.
    """
    screen(archive, progress)
    own = [d for d in case.all_documents() if d.in_use and d.role != "reference"]
    inside, questioned = {document.author for document in own}, [d for d in own if d.role != "known"]
    collection = Collection.of(evidence_of(archive), progress)
    sides = [[as_written(case, d) for d in side] for side in (questioned, [d for d in own if d.role == "known"])]
    writers = _kindred(collection, [side for side in sides if side], inside) if collection.names else []
    sources = [d for d in sharing_wording(archive, _known(archive), sides[0]) if d.author not in inside]
    wanted = dict.fromkeys([*(document for name in writers for document in collection.accounts[name]), *sources])
    return take(case, archive, list(wanted), "reference", exactly)


def take(case: Case, source: Case, documents: Sequence[Document], role: Role, exactly: bool = False) -> list[Document]:
    """With their exclusions and parses. `exactly` sets the role's other texts aside."""

    def identity(document: Document) -> object:
        return document.sha256, document.name, document.author, document.sender

    with changing(case):
        held = {identity(document): document for document in case.all_documents() if document.role == role}
        new = dict(enumerate((d for d in documents if identity(d) not in held), case.next_id()))
        read_by = source.readers()
        added = case.add(
            (Accepted(replace(d, id=n, role=role), source.original(d), source.content(d)) for n, d in new.items()),
            {number: read_by.get(document.id) for number, document in new.items()},
        )
        if added:
            case.copy_parses(source, {document.text_hash for document in added})
            case.record(TAKEN, texts=len(added), role=role, seal=source.origin or source.last_seal())
        wanted = [*(held[identity(d)] for d in documents if identity(d) in held), *as_chosen(case, added)]
        if exactly:
            mark_in_use(case, wanted, True)
            mark_in_use(case, list(set(held.values()) - set(wanted)), False)
    return wanted


def _known(archive: Case) -> list[Document]:
    """With those that its checks keep out, since a case makes its own."""
    return [document for document in archive.all_documents() if document.role == "known" and document.in_use]


def _kindred(collection: Collection, sides: Sequence[Sequence[str]], inside: Among[str | None]) -> list[str]:
    """From each side's nearest in turn."""
    orders = [np.argsort(_distances(collection, side), kind="stable").tolist() for side in sides]
    names = (collection.names[n] for n in dict.fromkeys(chain(*zip(*orders, strict=True))))
    return list(
        islice((name for name in (names if sides else collection.names) if name not in inside), REFERENCE_WRITERS)
    )


def _distances(collection: Collection, texts: Sequence[str]) -> Floats:
    """Between genres; or with no embedding, in wording. Neither needs a parser."""
    sample = [text[:_CHARACTERS_OF_A_TEXT] for text in texts[:: -(-len(texts) // _TEXTS_OF_A_SIDE)]]
    side = collection.portrayed(read(list(NoParser(collection.method.language).parse(sample))), [len(sample)])
    if not side.register.size:
        return np.asarray(-collection.likeness.scores(collection.likeness.probes(side))[0])
    return np.asarray(np.sum((collection.portraits.register - side.register) ** 2, axis=1))
