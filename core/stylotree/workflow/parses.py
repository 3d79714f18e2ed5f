"""Parsing each text of a case once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice

from stylotree.case.store import Case
from stylotree.evidence.canonical import fold
from stylotree.evidence.document import Document
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.progress import Progress

# Saved as they come, so that a cancelled run resumes; in groups, since each save waits for the disk.
_TEXTS_PER_SAVE = 25


def parse_documents(case: Case, documents: Sequence[Document], parser: SpacyParser, progress: Progress) -> None:
    texts = {document.text_hash: partial(_canonical, case, document) for document in documents}
    parse_missing(case, texts, parser, progress)


def parse_missing(case: Case, texts: Mapping[str, Callable[[], str]], parser: SpacyParser, progress: Progress) -> None:
    """`texts` maps the hash of each canonical text to a way of getting that text."""
    parsed = case.parsed(parser.version)
    parses = parser.parse([text() for text_hash, text in texts.items() if text_hash not in parsed], progress)
    while group := list(islice(parses, _TEXTS_PER_SAVE)):
        case.save_trees(parser.version, group)


def _canonical(case: Case, document: Document) -> str:
    return fold(case.text(document))
