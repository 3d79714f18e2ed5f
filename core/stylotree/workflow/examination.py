"""Looking into a finished attribution: explanations, profiles and real sentences, on demand."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from stylotree.attribution.explanation import Explanation, Feature, explain
from stylotree.attribution.model import Model
from stylotree.attribution.profiles import Marker, profile
from stylotree.attribution.result import TextResult
from stylotree.case.store import Case
from stylotree.errors import StylotreeError
from stylotree.evidence.document import Document
from stylotree.features.counts import family_of
from stylotree.features.highlights import Highlight, Weighted, highlights, on_original
from stylotree.features.sentences import sentences_with
from stylotree.features.sngrams import SnGrams
from stylotree.parsing.tree import Trees
from stylotree.report.contents import Quotation
from stylotree.workflow.attribution import is_current, stored_attribution
from stylotree.workflow.fitting import stored_fit


class Examination:
    def __init__(self, case: Case) -> None:
        attribution = stored_attribution(case)
        if attribution is None or not is_current(case):
            raise StylotreeError("The case has no result for its present evidence. Run the analysis first.")
        self.case = case
        self.attribution = attribution
        self.known = case.documents("known")
        self.documents = {document.id: document for document in [*case.documents("disputed"), *self.known]}

    @cached_property
    def model(self) -> Model:
        fitted = stored_fit(self.case, self.attribution.preset)
        assert fitted is not None, "a current result has its model"
        return fitted.model

    def trees(self, document: Document) -> Trees:
        return self.case.trees(document.text_hash, self.attribution.parser)

    def document_of(self, result: TextResult) -> Document:
        assert result.document is not None, "a scored text is in the case"
        return self.documents[result.document]

    def explain(self, result: TextResult, rival: str | None = None, each_way: int = 12) -> Explanation:
        """The leader against a rival: the runner-up, unless another is named."""
        number = self.attribution.authors.index
        leader, other = (
            number(result.ranking[0].author),
            number(result.ranking[1].author if rival is None else rival),
        )
        return explain(self.model, self.trees(self.document_of(result)), leader, other, self._known_text, each_way)

    def highlighted(self, result: TextResult, features: Sequence[Feature]) -> tuple[str, list[Highlight]]:
        """The text as its author wrote it, and the marks to put on it."""
        document = self.document_of(result)
        text = self.case.text(document)
        weighted = [Weighted(feature.key, feature.contribution, feature.description.reading) for feature in features]
        return text, on_original(text, highlights(self.trees(document), self.model.corpus.families, weighted))

    def profile(self, author: str) -> list[Marker]:
        return profile(self.model, self.attribution.authors.index(author), self._known_text)

    def is_sngram(self, feature: Feature) -> bool:
        return isinstance(self.model.corpus.families[family_of(np.array([feature.key], np.uint64))[0]], SnGrams)

    def quotations(self, key: int, author: str) -> Iterator[Quotation]:
        """The author's sentences that hold an sn-gram."""
        corpus = self.model.corpus
        column = np.searchsorted(corpus.vocabulary, np.uint64(key))
        for number in np.unique(corpus.passage_text[corpus.counts.matrix[:, [column]].nonzero()[0]]).tolist():
            if self.known[number].author == author:
                yield from self.quotations_from(self.known[number], key)

    def quotations_from(self, document: Document, key: int) -> Iterator[Quotation]:
        for sentence in sentences_with(self.trees(document), self.model.corpus.families, key):
            yield Quotation(document, sentence)

    def _known_text(self, number: int) -> Trees:
        return self.trees(self.known[number])
