"""Parsing and encoding each text of a case once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Generic

import numpy as np

from stylotree.base.progress import Progress
from stylotree.case.codec import Value
from stylotree.case.store import Case
from stylotree.evidence.document import Document, sha256
from stylotree.parsing.parsers import Parser
from stylotree.parsing.tree import Trees
from stylotree.style.encoder import Encoder
from stylotree.style.pretrained import pretrained_folder

# Saved as they come, so that a cancelled run resumes; in groups, since each save waits for the disk.
_TEXTS_PER_SAVE = 25


def parse_documents(case: Case, documents: Sequence[Document], parser: Parser, progress: Progress) -> None:
    texts = {document.text_hash: partial(_canonical, case, document) for document in documents}
    parse_missing(case, texts, parser, progress)


def parse_missing(case: Case, texts: Mapping[str, Callable[[], str]], parser: Parser, progress: Progress) -> None:
    """`texts` maps the hash of each canonical text to a way of getting that text."""
    parsed = case.parsed(parser.version)
    parses = parser.parse([text() for text_hash, text in texts.items() if text_hash not in parsed], progress)
    while group := list(islice(parses, _TEXTS_PER_SAVE)):
        case.save_trees(parser.version, group)


def parse_texts(case: Case, texts: Sequence[str], parser: Parser, progress: Progress) -> Iterator[Trees]:
    """For canonical texts that are not the case's evidence: it serves only as a store."""
    parse_missing(case, {sha256(text): partial(str, text) for text in texts}, parser, progress)
    return (case.trees(sha256(text), parser.version) for text in texts)


class CaseShelf(Generic[Value]):
    """Keeps values of one kind in a case, each under a digest of what it was computed from."""

    def __init__(self, case: Case, name: str, kind: type[Value]) -> None:
        self._case, self._name, self._kind = case, name, kind

    def get(self, key: str) -> Value | None:
        return self._case.result(f"{self._name} {key}", self._kind)

    def update(self, values: Mapping[str, Value]) -> None:
        self._case.save_results({f"{self._name} {key}": value for key, value in values.items()})


def encoder_in(case: Case, name: str, progress: Progress) -> Encoder:
    """One that encodes no text of the case twice."""
    return Encoder(pretrained_folder(name, progress), CaseShelf(case, "encoding", np.ndarray))


def _canonical(case: Case, document: Document) -> str:
    return case.content(document).canonical
