"""Parsing and encoding each text of a case once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

import numpy as np

from stylotree.arrays import Floats
from stylotree.case.store import Case
from stylotree.evidence.document import Document, sha256
from stylotree.parsing.parsers import Parser
from stylotree.parsing.tree import Trees
from stylotree.progress import Progress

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


class CaseEncodings:
    """Keeps the encoder's output in a case, so that no text is encoded twice."""

    def __init__(self, case: Case) -> None:
        self._case = case

    def get(self, key: str) -> Floats | None:
        return self._case.result(f"encoding {key}", np.ndarray)

    def put(self, key: str, states: Floats) -> None:
        self._case.save_result(f"encoding {key}", key, states, holds_text=True)


def _canonical(case: Case, document: Document) -> str:
    return case.content(document).canonical
