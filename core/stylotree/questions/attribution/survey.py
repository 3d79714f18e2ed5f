"""Looking over a whole case: its map, its typography, and where a word or an sn-gram occurs."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from stylotree.evidence.document import Document
from stylotree.evidence.typography import HABITS, count_habits
from stylotree.features.search import query
from stylotree.features.sentences import Quotation, Sentence
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.examination import Examination
from stylotree.style.overview import Item, Overview, overview

_DISPUTED_ROWS = 50


@dataclass(frozen=True)
class Usage:
    """By one candidate, or in one disputed text."""

    source: Item
    documents: list[Document]
    """Those with a hit."""
    count: int
    words: int

    @property
    def rate(self) -> float:
        return 1000 * self.count / max(1, self.words)


def case_overview(examination: Examination) -> Overview:
    def compute() -> Overview:
        evidence, known = examination.evidence, examination.models.known
        items = [*(Item(text.name, text.author) for text in known), *(Item(t.name, None) for t in evidence.disputed)]
        return overview(items, [" ".join(map(evidence.canonical, t.documents)) for t in [*known, *evidence.disputed]])

    return examination.once("overview", Overview, compute)


def typography(examination: Examination) -> list[dict[str, str | float]]:
    """Per 1,000 words."""

    def compute() -> list[dict[str, str | float]]:
        rows: list[dict[str, str | float]] = []
        for source, documents in _sources(examination)[: len(examination.attribution.authors) + _DISPUTED_ROWS]:
            counts = sum((count_habits(examination.evidence.content(d).kept) for d in documents), Counter[str]())
            words = sum(document.words for document in documents)
            rows.append(
                {"Writing": source.label, **{habit: round(1000 * counts[habit] / words, 1) for habit in HABITS}}
            )
        return rows

    return examination.once("typography", list[dict[str, str | float]], compute)


def concordance(examination: Examination, typed: str, kind: str | None = None) -> list[Usage]:
    """Every candidate, and then the disputed texts."""

    def search() -> list[Usage]:
        wanted, trees, found = query(typed, kind), _all_trees(examination), []
        for source, documents in _sources(examination):
            counts = [wanted.count(trees[document.id]) for document in documents]
            holding = [document for document, count in zip(documents, counts, strict=True) if count]
            found.append(Usage(source, holding, sum(counts), sum(document.words for document in documents)))
        return found

    return examination.evidence.cache.remembered("concordance", f"{examination.basis} {kind} {typed}", search)


def hits(examination: Examination, usage: Usage, typed: str, kind: str | None, at_most: int) -> list[Quotation]:
    wanted, trees = query(typed, kind), _all_trees(examination)
    found = ((document, tokens) for document in usage.documents for tokens in wanted.find(trees[document.id]))
    return [
        Quotation(document, Sentence.around(trees[document.id], tokens)) for document, tokens in islice(found, at_most)
    ]


def _sources(examination: Examination) -> list[tuple[Item, list[Document]]]:
    by_author: dict[str, list[Document]] = {author: [] for author in examination.attribution.authors}
    for document in examination.evidence.documents("known"):
        by_author[str(document.author)].append(document)
    disputed = [(Item(text.name, None), list(text.documents)) for text in examination.evidence.disputed]
    return [*((Item(author, author), own) for author, own in by_author.items()), *disputed]


def _all_trees(examination: Examination) -> dict[int, Trees]:
    def load() -> dict[int, Trees]:
        return {number: examination.trees(document) for number, document in examination.documents.items()}

    return examination.evidence.cache.remembered("trees", examination.basis, load)
