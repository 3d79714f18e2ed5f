"""Which delivered texts the case already holds under their names, however the analyst has relabelled them since."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from stylotree.evidence.document import Document, Submission, sha256

Key = Callable[[Document | Submission], object]


def matches(files: Sequence[Submission], documents: Sequence[Document], exactly: bool = False) -> dict[int, Document]:
    """By the file's position, one document each. `exactly` asks for the same name, role and author too."""
    digests, found, taken = [sha256(file.data) for file in files], dict[int, Document](), set[int]()
    delivered = set(digests)
    documents = [document for document in documents if document.sha256 in delivered]

    def pair_up(key: Key, fits: Callable[[Submission, Document], bool] = lambda file, document: True) -> None:
        waiting = defaultdict(list)
        for document in (document for document in documents if document.id not in taken):
            waiting[document.sha256, document.role == "compared", key(document)].append(document)
        for number, file in enumerate(files):
            alike = [] if number in found else waiting[digests[number], file.role == "compared", key(file)]
            if (place := next((n for n, document in enumerate(alike) if fits(file, document)), None)) is not None:
                found[number] = alike.pop(place)
                taken.add(found[number].id)

    pair_up(lambda text: (text.name, text.role, text.author))
    if not exactly:
        pair_up(lambda text: (text.name, text.sender))
        pair_up(lambda text: (text.sender, bool(text.container)), _is_from_the_same_file)
        pair_up(lambda text: text.name)
    return found


def _is_from_the_same_file(file: Submission, document: Document) -> bool:
    """A zip and its folder differ in the folders around a file. A later export numbers its messages anew."""
    one, other = (PurePosixPath(text.name).parts[: -1 if text.container else None] for text in (file, document))
    return all(a == b for a, b in zip(reversed(one), reversed(other), strict=False))
