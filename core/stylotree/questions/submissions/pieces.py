"""Which of a student's files are one piece of work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from stylotree.evidence.checks.overlap import first_copies
from stylotree.evidence.document import Document
from stylotree.questions.texts import Text

# A cover sheet, a note or the like is under a quarter of the longest file, or under both half of it and a page.
_PAGE_CHARACTERS = 1800


@dataclass(frozen=True)
class Piece:
    documents: tuple[Document, ...]
    """The longest first."""
    enclosures: tuple[Document, ...] = ()
    """These and drafts are not weighed."""

    @property
    def main(self) -> Document:
        return self.documents[0]

    @property
    def text(self) -> Text:
        """Without what the checks keep out."""
        return Text(tuple(document for document in self.documents if document.admitted))


def pieces_of(documents: Sequence[Document], as_written: Callable[[Document], str]) -> list[Piece]:
    """Files of like length are joined only where their assignment is stated, since they may be two essays."""
    groups: dict[object, list[Document]] = {}
    for document in documents:
        groups.setdefault((document.author, document.assignment), []).append(document)
    pieces = []
    for own in groups.values():
        own.sort(key=lambda document: -len(as_written(document)))
        longest = len(as_written(own[0]))
        least = max(longest / 4, min(longest / 2, _PAGE_CHARACTERS))
        long = [document for document in own if len(as_written(document)) >= least]
        if own[0].assignment:
            long = [long[number] for number in first_copies(list(map(as_written, long)))]
        rest = tuple(document for document in own if document not in long)
        first, *others = [tuple(long)] if own[0].assignment else [(document,) for document in long]
        pieces += [Piece(first, rest), *map(Piece, others)]
    return pieces
