"""Files that have been read and do not count yet: who was found in them, and what the analyst makes of that."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from joblib import delayed

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import counted, listed
from stylotree.base.progress import Progress, silent
from stylotree.base.workers import worker_pool
from stylotree.case.store import Case
from stylotree.evidence import limits
from stylotree.evidence.authors import submissions
from stylotree.evidence.document import NEEDS_AUTHOR, WITH_AUTHOR, Document, Finding, Refusal, Role, Submission, sha256
from stylotree.evidence.intake import Accepted, examine
from stylotree.evidence.language import language_of_all
from stylotree.evidence.people import name_and_address, people_of
from stylotree.evidence.sources import Delivery, origin_of
from stylotree.questions.texts import MANY_MESSAGES, SHORT_WORDS
from stylotree.workflow.copies import without_copies
from stylotree.workflow.matching import matches

_LEFT_OUT = "left out"
# Below this, starting workers takes longer than they save.
_LEAST_SHARED_BYTES = 3_000_000


class Source(NamedTuple):
    """Texts that the analyst labels together: one author's, under one address."""

    role: Role
    author: str | None
    sender: str | None
    file: str | None
    """Where there is nothing else to tell a writer by."""


class Label(NamedTuple):
    name: str | None
    role: Role | None
    """None to leave the texts out."""


@dataclass(frozen=True)
class Intake:
    role: Role
    new: list[Accepted]
    present: list[tuple[Submission, Document]]
    """The files that the case already holds."""
    refused: list[Finding]
    remarks: list[Finding]
    left_out: frozenset[str] = frozenset()
    """Digests of the sources that the analyst has left out before."""
    authors: Mapping[str, str] = field(default_factory=dict)
    """By the name of each file that has one."""

    @classmethod
    def of(
        cls, case: Case, delivery: Delivery, role: Role, author: str | None = None, progress: Progress = silent
    ) -> "Intake":
        return cls.of_files(case, *submissions(delivery, role, author), role, remarks_on(delivery), progress)

    @classmethod
    def of_files(
        cls,
        case: Case,
        files: Sequence[Submission],
        refused: Sequence[Finding],
        role: Role,
        remarks: Sequence[Finding] = (),
        progress: Progress = silent,
        exactly: bool = False,
    ) -> "Intake":
        """Only what is new is read."""
        documents, refusals = case.all_documents(), list(refused)
        files = list(dict.fromkeys(files))
        present = matches(files, documents, exactly)
        new = [file for number, file in enumerate(files) if number not in present]
        room = limits.MAX_CASE_WORDS - sum(document.words for document in documents)
        accepted = _in_their_senders_language(list(_examined(new, refusals, room, progress)))
        held = [(files[n], document) for n, document in present.items()]
        found = without_copies(case, accepted, held, exactly)
        held += [(_as_file(copy, original), original) for copy, original in found.held]
        authors = {file.name: file.author for file in files if file.author}
        return cls(role, found.new, held, refusals, [*remarks, *found.remarks], _left_out(case), authors)

    def sources(self) -> dict[Source, list[Document]]:
        found = defaultdict(list)
        for item in self.new:
            found[source_of(item.document)].append(item.document)
        return found

    def labels(self, documents: Sequence[Document]) -> dict[Source, Label]:
        """What intake proposes for each source. Earlier decisions on the same people, in `documents`, hold."""
        decided, authors, addresses = defaultdict(set), defaultdict(set), defaultdict(set)
        for file, document in self.present:
            decided[source_of(file)].add(Label(document.author, document.role))
        for document in (document for document in documents if document.sender and document.role in WITH_AUTHOR):
            authors[document.sender].add(document.author)
            addresses[document.author].add(name_and_address(str(document.sender))[1])
        sources = self.sources()
        people = people_of(source.sender for source in sources if source.sender)

        def label(source: Source) -> Label:
            person = people.get(source.sender or "")
            if len(decided[source]) == 1:
                [earlier] = decided[source]
                return Label(earlier.name or person, earlier.role)
            if source.sender and source.author == person and source.role in WITH_AUTHOR:
                if len(authors[source.sender]) == 1:
                    return Label(next(iter(authors[source.sender])), source.role)
                # Two addresses are two people, though they come in two deliveries.
                address, known = name_and_address(source.sender)[1], addresses[source.author] - {""}
                if address and known and address not in known:
                    return Label(source.sender, source.role)
            return Label(source.author or (None if source.role in WITH_AUTHOR else person), source.role)

        return {
            source: Label(label(source).name, None) if _digest(source) in self.left_out else label(source)
            for source in sources
        }

    def labelled(self, labels: Mapping[Source, Label]) -> "Intake":
        """A text that needs an author, and still has none, is refused."""
        new, refused = [], list(self.refused)
        for item in self.new:
            name, role = labels.get(source_of(item.document), (item.document.author, item.document.role))
            if role in NEEDS_AUTHOR and not name:
                refused.append(_unattributed(item.document))
            elif role:
                author = name if role in WITH_AUTHOR else None
                new.append(replace(item, document=replace(item.document, role=role, author=author)))
        return replace(self, new=new, refused=refused)


def source_of(text: Document | Submission) -> Source:
    is_nameless = text.role in WITH_AUTHOR and not (text.author or text.sender)
    return Source(text.role, text.author, text.sender, origin_of(text) if is_nameless else None)


def remember_left_out(case: Case, labels: Mapping[Source, Label]) -> None:
    """As digests, since the case is to hold nothing of those people."""
    now = _left_out(case) - set(map(_digest, labels))
    now |= {_digest(source) for source, label in labels.items() if label.role is None}
    case.set_detail(_LEFT_OUT, " ".join(sorted(now)))


def _left_out(case: Case) -> frozenset[str]:
    return frozenset(case.detail(_LEFT_OUT).split())


def _digest(source: Source) -> str:
    return sha256(json.dumps([source.role, source.sender or source.author or source.file]))


def _as_file(copy: Accepted, original: Document) -> Submission:
    """A copy may bring a corrected date. Its assignment may only be the name of another download."""
    d, assignment = copy.document, original.assignment or copy.document.assignment
    return Submission(d.name, copy.original, d.role, d.author, d.date, d.format, d.container, d.sender, assignment)


def remarks_on(delivery: Delivery) -> list[Finding]:
    if not delivery.left_out or not delivery.files:
        return list(delivery.remarks)
    origins = list(dict.fromkeys(origin_of(file) for file in delivery.files if origin_of(file) in delivery.kinds))
    amounts = listed([counted(count, kind) for kind, count in delivery.left_out.most_common()], 12)
    names = origins or [origin_of(delivery.files[0])]
    return [*delivery.remarks, Finding(names[0], "left-out", f"Left out in reading {listed(names, 3)}: {amounts}.")]


def _unattributed(document: Document) -> Finding:
    cause = "it is in no author's folder. Move it into a folder named after its author, or name it Author_Title."
    if document.container:
        cause = "it has no author. Fill in its author column, or its sender."
    return Refusal("no-author", cause).about(document.name)


def _examined(files: Sequence[Submission], refused: list[Finding], room: int, progress: Progress) -> Iterator[Accepted]:
    outcomes: Iterable[Accepted | Finding] = map(_outcome, files)
    if len(files) > 1 and sum(len(file.data) for file in files) >= _LEAST_SHARED_BYTES:
        outcomes = worker_pool(-1, return_as="generator")(map(delayed(_outcome), files))
    for number, (file, accepted) in enumerate(zip(files, outcomes, strict=True)):
        progress(f"Reading {file.role} texts", number / len(files))
        if isinstance(accepted, Finding):
            refused.append(accepted)
            continue
        if (room := room - accepted.document.words) < 0:
            raise StylotreeError(
                f"With {file.name} the case would pass {limits.MAX_CASE_WORDS:,} words, so nothing was added. "
                "Add a smaller selection of texts."
            )
        yield accepted


def _outcome(file: Submission) -> Accepted | Finding:
    try:
        return examine(file)
    except Refusal as refusal:
        return refusal.about(file.name)


def _in_their_senders_language(accepted: list[Accepted]) -> list[Accepted]:
    """One message is too short to tell by, and so is each of the many short texts that an author's are pooled from."""
    groups: defaultdict[tuple[str | None, str | None], list[int]] = defaultdict(list)
    for number, item in enumerate(accepted):
        if item.document.is_message:
            groups[item.document.sender, None].append(number)
        elif item.document.role in WITH_AUTHOR and item.document.words < SHORT_WORDS:
            groups[None, item.document.author].append(number)
    for (sender, _), own in groups.items():
        if sender or len(own) >= MANY_MESSAGES:
            language = language_of_all([accepted[number].content.canonical for number in own])
            for n in own:
                accepted[n] = replace(accepted[n], document=replace(accepted[n].document, language=language))
    return accepted
