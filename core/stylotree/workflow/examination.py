"""Looking into a finished attribution: explanations, profiles and real sentences, on demand."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from stylotree.attribution.explanation import Explanation, Feature, explain
from stylotree.attribution.fitted import Fitted
from stylotree.attribution.opinions import stability
from stylotree.attribution.profiles import Marker, profile
from stylotree.attribution.recipe_fit import RecipeFit
from stylotree.attribution.result import Stability, TextResult
from stylotree.attribution.scorer import Scorer
from stylotree.attribution.strip import Passage, strip
from stylotree.case.codec import Value
from stylotree.case.store import Case
from stylotree.errors import StylotreeError
from stylotree.evidence.canonical import source_offsets
from stylotree.evidence.document import Document
from stylotree.features.counts import family_of
from stylotree.features.highlights import Highlight, Weighted, highlights, on_original
from stylotree.features.presets import DEFAULT, PRESETS
from stylotree.features.sentences import sentences_with
from stylotree.features.sngrams import SnGrams
from stylotree.parsing.tree import Trees
from stylotree.report.contents import Quotation
from stylotree.workflow.attribution import is_current, stored_attribution
from stylotree.workflow.fitting import kept, stored
from stylotree.workflow.known import KnownText, known_texts
from stylotree.workflow.memory import remembered


class Examination:
    def __init__(self, case: Case) -> None:
        attribution = stored_attribution(case)
        if attribution is None or not is_current(case):
            raise StylotreeError("The case has no result for its present evidence. Run the analysis first.")
        self.case = case
        self.attribution = attribution
        self.basis = str(case.basis_of("attribution"))
        self.documents = {d.id: d for d in [*case.documents("disputed"), *case.documents("known")]}

    @cached_property
    def known(self) -> list[KnownText]:
        return remembered("known texts", f"{self.case.path} {self.basis}", lambda: known_texts(self.case))

    @cached_property
    def fitted(self) -> Fitted:
        return stored(self.case, "model", Fitted)

    @cached_property
    def model(self) -> Scorer:
        """The one behind the ranking."""
        return stored(self.case, "recipe model", RecipeFit).model if self.attribution.recipe else self.passage_model

    @property
    def passage_model(self) -> Scorer:
        """A recipe scores only whole texts, so the default looks into their parts."""
        return self.fitted.model.under(self.attribution.preset if self.attribution.preset in PRESETS else DEFAULT)

    def once(self, name: str, kind: type[Value], compute: Callable[[], Value]) -> Value:
        """Computed when first asked for, and then kept in the case."""
        return kept(self.case, name, self.basis, kind, compute)

    def stability(self, result: TextResult) -> Stability:
        text = self.document_of(result)
        return self._about(text, "stability", Stability, lambda: stability(self.passage_model, self.trees(text)))

    def strip(self, result: TextResult) -> list[Passage]:
        text = self.document_of(result)
        return self._about(text, "strip", list[Passage], lambda: strip(self.passage_model, self.trees(text)))

    def passage_text(self, result: TextResult, passage: Passage) -> str:
        """As its author wrote it."""
        text = self.case.content(self.document_of(result)).kept
        offsets = remembered("offsets", self.document_of(result).sha256 + self.basis, lambda: source_offsets(text))
        return text[offsets[passage.span[0]] : offsets[passage.span[1] - 1] + 1]

    def _about(self, text: Document, name: str, kind: type[Value], compute: Callable[[], Value]) -> Value:
        return self.once(f"{name} of {text.id}", kind, compute)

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
        text = self.case.content(document).kept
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
        own = np.flatnonzero(corpus.passage_author == corpus.authors.index(author))
        holding = own[corpus.counts.matrix[own][:, [column]].nonzero()[0]]
        for number in np.unique(corpus.passage_text[holding]).tolist():
            for document in self.known[number].documents:
                yield from self.quotations_from(document, key)

    def quotations_from(self, document: Document, key: int) -> Iterator[Quotation]:
        for sentence in sentences_with(self.trees(document), self.model.corpus.families, key):
            yield Quotation(document, sentence)

    def _known_text(self, number: int) -> Trees:
        return self.known[number].trees(self.case, self.attribution.parser)
