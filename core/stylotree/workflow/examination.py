"""Looking into a finished attribution: explanations, profiles and real sentences, on demand."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.case.codec import Value
from stylotree.case.store import Case
from stylotree.evidence.canonical import source_offsets
from stylotree.evidence.document import Document
from stylotree.features.counts import family_of
from stylotree.features.highlights import Highlight, Weighted, highlights, on_original
from stylotree.features.sentences import sentences_with
from stylotree.features.sngrams import SnGrams
from stylotree.likelihood.comparison import FamilyShare
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.habits import explain_ratio
from stylotree.likelihood.performance import Performance
from stylotree.likelihood.weights import load_engine
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.baselines import stability
from stylotree.questions.attribution.fitted import Fitted
from stylotree.questions.attribution.recipe_fit import RecipeFit
from stylotree.questions.attribution.result import Stability, TextResult
from stylotree.questions.attribution.rolling import Passage, strip
from stylotree.report.contents import Quotation
from stylotree.style.classifier.explanation import Explanation, Feature, explain
from stylotree.style.classifier.profiles import Marker, profile
from stylotree.style.classifier.scorer import Scorer
from stylotree.style.reading import read
from stylotree.workflow.attribution import is_current, stored_attribution
from stylotree.workflow.fitting import kept, reference_of, stored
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
        return self.fitted.model.under(self.fitted.panel.method.preset, self.fitted.panel.candidates)

    @property
    def has_rivals(self) -> bool:
        """Without a second candidate there is no ranking to look into."""
        return len(self.attribution.authors) > 1

    def families(self, result: TextResult) -> list[FamilyShare]:
        """The steps of the highest ratio."""
        if result.pair:
            return result.pair.families

        def split() -> list[FamilyShare]:
            panel, text, author = self.fitted.panel, self.trees(self.document_of(result)), result.strongest.author
            own = [self._known_text(n) for n, known in enumerate(self.known) if known.author == author]
            measured = panel.measure(self.engine, [text], read([text]))
            return explain_ratio(self.engine, panel, measured, panel.names.index(author), own, text, self._known_text)

        return self._about(self.document_of(result), "families", list[FamilyShare], split)

    def performance(self, result: TextResult) -> Performance | None:
        """Of the shipped tests that are most like this text's."""
        if result.pair:
            return result.pair.population.performance if result.pair.population else None
        panel = self.fitted.panel
        return self.engine.tests.performance(panel.size(result.words or 0, panel.names.index(result.strongest.author)))

    @property
    def engine(self) -> Engine:
        return load_engine(shipped_engine())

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
        """The reference's texts are numbered after the candidates'."""
        text = self.known[number] if number < len(self.known) else self._reference[number - len(self.known)]
        return text.trees(self.case, self.attribution.parser)

    @cached_property
    def _reference(self) -> list[KnownText]:
        return known_texts(self.case, reference_of(self.case)[0])
