"""The people of a case, and renaming, merging or splitting them in one step."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from stylotree.case.store import Case
from stylotree.evidence.document import Document, Role
from stylotree.evidence.people import name_and_address, people_of
from stylotree.workflow.corrections import relabelled, save_revisions


@dataclass(frozen=True)
class Person:
    name: str
    documents: list[Document]

    @property
    def counted(self) -> list[Document]:
        return [document for document in self.documents if document.in_use and document.admitted]

    @property
    def roles(self) -> list[Role]:
        return list(dict.fromkeys(document.role for document in self.documents))

    @property
    def by_sender(self) -> dict[str | None, list[Document]]:
        found = defaultdict(list)
        for document in self.documents:
            found[document.sender].append(document)
        return found

    @property
    def addresses(self) -> list[str]:
        """Or the names that their messages came under, where those differ."""
        parts = map(name_and_address, filter(None, self.by_sender))
        return list(dict.fromkeys(address or name for name, address in parts if (address or name) != self.name))


def people_in(documents: Sequence[Document]) -> list[Person]:
    """The authors, and the senders of disputed texts."""
    senders = people_of(document.sender for document in documents if document.sender)
    found = defaultdict(list)
    for document in (document for document in documents if document.role != "compared"):
        sender = None if document.role == "reference" else senders.get(document.sender or "")
        if name := document.author or sender:
            found[name, document.author is None].append(document)
    return [Person(name, own) for (name, _), own in found.items()]


def take_matches(case: Case, matches: Mapping[str, str]) -> None:
    """Each of those authors becomes the one that they are matched with."""
    own = (document for document in case.all_documents() if document.author in matches)
    revised = [(relabelled(d, matches[str(d.author)], d.role), case.content(d)) for d in own]
    save_revisions(case, "person renamed", revised)


def rename(case: Case, documents: Sequence[Document], name: str, role: Role | None = None) -> None:
    """A name that the case already has merges the two. Without a role, each text keeps its own."""
    numbers = {document.id for document in documents}
    own = [document for document in case.all_documents() if document.id in numbers]
    revised = [new for old in own if (new := relabelled(old, name, role or old.role)) != old]
    save_revisions(case, "person renamed", [(document, case.content(document)) for document in revised])
