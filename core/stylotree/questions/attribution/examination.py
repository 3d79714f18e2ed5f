"""Looking into a finished attribution: explanations, profiles and real sentences, on demand."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from stylotree.evidence.document import Document, sha256
from stylotree.features.counts import family_of
from stylotree.features.highlights import Highlight, Original, Weighted, highlights
from stylotree.features.sentences import Quotation, gaps_in, sentences_with
from stylotree.features.sngrams import SnGrams
from stylotree.likelihood.comparison import FamilyShare
from stylotree.likelihood.habits import explain_ratio
from stylotree.likelihood.performance import Performance
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.case_models import CaseModels
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.attribution.result import Attribution, TextResult
from stylotree.questions.evidence import Evidence, Value
from stylotree.questions.texts import Text
from stylotree.style.classifier.explanation import Explanation, Feature, explain
from stylotree.style.classifier.profiles import Marker, profile
from stylotree.style.classifier.scorer import Scorer
from stylotree.style.reading import read


class Examination:
    def __init__(self, evidence: Evidence, attribution: Attribution) -> None:
        """The attribution must be that of this evidence."""
        self.evidence, self.attribution = evidence, attribution
        self.basis = sha256(json.dumps([AttributionRequest().basis(evidence), attribution.parser]))
        self.documents = {d.id: d for d in [*evidence.documents("disputed"), *evidence.documents("known")]}
        self._disputed = {text.id: text for text in evidence.disputed}

    @cached_property
    def models(self) -> CaseModels:
        return CaseModels(self.evidence, self.attribution.parser)

    @cached_property
    def model(self) -> Scorer:
        """The one behind the ranking."""
        return self.models.by_recipe.model if self.models.by_recipe else self.passage_model

    @property
    def passage_model(self) -> Scorer:
        """A recipe scores only whole texts, so the default looks into their parts."""
        fitted = self.models.fitted
        return fitted.model.under(fitted.panel.method.preset, fitted.panel.candidates)

    @property
    def has_rivals(self) -> bool:
        """Without a second candidate there is no ranking to look into."""
        return len(self.attribution.authors) > 1

    def once(self, name: str, kind: type[Value], compute: Callable[[], Value]) -> Value:
        """Computed when first asked for, and then cached."""
        return self.evidence.cache.kept(name, self.basis, kind, compute)

    def text_of(self, result: TextResult) -> Text:
        assert result.document is not None, "a scored text is in the case"
        return self._disputed[result.document]

    def trees_of(self, result: TextResult) -> Trees:
        return self.evidence.trees(self.text_of(result), self.attribution.parser)

    def trees(self, document: Document) -> Trees:
        return self.evidence.cache.trees(document.text_hash, self.attribution.parser)

    def original(self, result: TextResult) -> Original:
        kept = (self.evidence.content(document).kept for document in self.text_of(result).documents)
        return self.evidence.cache.remembered("original", f"{self.basis} {result.document}", lambda: Original(kept))

    def families(self, result: TextResult) -> list[FamilyShare]:
        """The steps of the highest ratio."""
        if result.pair:
            return result.pair.families

        def split() -> list[FamilyShare]:
            engine, panel, author = self.models.engine, self.models.fitted.panel, result.strongest.author
            own = [self._known_text(n) for n, known in enumerate(self.models.known) if known.author == author]
            text = self.trees_of(result)
            measured = panel.measure(engine, [text], read([text]))
            return explain_ratio(engine, panel, measured, panel.names.index(author), own, text, self._known_text)

        return self.once(f"families of {result.document}", list[FamilyShare], split)

    def performance(self, result: TextResult) -> Performance | None:
        """Of the shipped tests that are most like this text's."""
        if result.pair:
            return result.pair.population.performance if result.pair.population else None
        panel = self.models.fitted.panel
        size = panel.size(result.words or 0, panel.names.index(result.strongest.author))
        return self.models.engine.tests.performance(size)

    def explain(self, result: TextResult, rival: str | None = None, each_way: int = 12) -> Explanation:
        """The leader against a rival: the runner-up, unless another is named."""
        names = result.ranking[0].author, result.ranking[1].author if rival is None else rival
        leader, other = map(self.attribution.authors.index, names)
        return explain(self.model, self.trees_of(result), leader, other, self._known_text, each_way)

    def highlighted(self, result: TextResult, features: Sequence[Feature]) -> tuple[str, list[Highlight]]:
        """The text as its author wrote it, and the marks to put on it."""
        weighted = [Weighted(feature.key, feature.contribution, feature.description.reading) for feature in features]
        original = self.original(result)
        return original.text, original.marks(highlights(self.trees_of(result), self.model.corpus.families, weighted))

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
            yield from self.quotations_from(self.models.known[number], key)

    def quotations_from(self, text: Text, key: int) -> Iterator[Quotation]:
        for document in text.documents:
            for sentence in sentences_with(self.trees(document), self.model.corpus.families, key, self.gaps(document)):
                yield Quotation(document, sentence)

    def gaps(self, document: Document) -> set[int]:
        return gaps_in(self.trees(document), self.evidence.content(document))

    def _known_text(self, number: int) -> Trees:
        """The reference's texts are numbered after the candidates'."""
        known = self.models.known
        text = known[number] if number < len(known) else self.models.reference_texts[number - len(known)]
        return self.evidence.trees(text, self.attribution.parser)
