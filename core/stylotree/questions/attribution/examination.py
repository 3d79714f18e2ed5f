"""Looking into a finished attribution: explanations, profiles and real sentences, on demand."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from stylotree.evidence.document import Document, sha256
from stylotree.features.family import Family
from stylotree.features.presets import FAMILIES
from stylotree.features.search import family_with
from stylotree.features.sentences import gaps_in
from stylotree.features.sngrams import SnGrams
from stylotree.likelihood.comparison import FamilyShare
from stylotree.likelihood.habits import explain_ratio
from stylotree.likelihood.performance import Performance, performance
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.case_models import CaseModels
from stylotree.questions.attribution.markers import Marker, markers
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.attribution.result import Attribution, TextResult
from stylotree.questions.evidence import Evidence, Value
from stylotree.questions.side_by_side.reasons import Reason, of_classifier
from stylotree.questions.side_by_side.sides import Side, Sides, concordance_of, some_writers
from stylotree.questions.side_by_side.view import SideBySide, pair_side_by_side
from stylotree.questions.texts import Text
from stylotree.questions.verification.preparation import Preparation, lone_candidates_pairs
from stylotree.style.classifier.explanation import Explanation, Feature, explain
from stylotree.style.classifier.profiles import profile
from stylotree.style.classifier.scorer import Scorer
from stylotree.style.reading import read

_FEATURES_SEARCHED, _RECOUNTED = 120, 16
_LARGE_FROM_WORDS = 2_000_000


def is_large(evidence: Evidence) -> bool:
    """Whether its model takes several seconds to read back, so that whatever is found with it is worth storing."""
    return sum(document.words for document in evidence.documents("known")) >= _LARGE_FROM_WORDS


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

    def _once_if_large(self, name: str, kind: type[Value], compute: Callable[[], Value]) -> Value:
        return self.once(name, kind, compute) if is_large(self.evidence) else compute()

    def text_of(self, result: TextResult) -> Text:
        assert result.document is not None, "a scored text is in the case"
        return self._disputed[result.document]

    def trees_of(self, result: TextResult) -> Trees:
        return self.evidence.trees(self.text_of(result), self.attribution.parser)

    def trees(self, document: Document) -> Trees:
        return self.evidence.cache.trees(document.text_hash, self.attribution.parser)

    def families(self, result: TextResult) -> list[FamilyShare]:
        """The steps of the highest ratio."""
        if result.pair:
            return result.pair.families

        def split() -> list[FamilyShare]:
            engine, panel, author = self.models.engine, self.models.fitted.panel, result.strongest.author
            own = [self._known_text(n) for n, known in enumerate(self.models.known) if known.author == author]
            text, candidate = self.trees_of(result), panel.names.index(author)
            [reading] = read([text], self.models.encoder)
            return explain_ratio(engine, panel, candidate, own, text, reading, self._known_text)

        return self.once(f"families of {result.document}", list[FamilyShare], split)

    def performance(self, result: TextResult) -> Performance | None:
        """Of the shipped tests that are most like this text's."""
        if result.pair:
            return result.pair.population.performance if result.pair.population else None
        return performance(self.models.engine.tests, result.situation) if result.situation else None

    def explain(self, result: TextResult, rival: str | None = None, each_way: int = 12) -> Explanation:
        """The leader against a rival: the runner-up, unless another is named."""
        names = result.ranking[0].author, result.ranking[1].author if rival is None else rival
        leader, other = map(self.attribution.authors.index, names)
        return self._once_if_large(
            f"explanation of {result.document} {leader} {other} {each_way}",
            Explanation,
            lambda: explain(self.model, self.trees_of(result), leader, other, self._known_text, each_way),
        )

    def side_by_side(self, result: TextResult, rival: str | None = None) -> SideBySide:
        """The leader's writing and a rival's: the runner-up's, unless another is named."""
        evidence, attribution, leader = self.evidence, self.attribution, result.ranking[0].author
        if result.pair:
            [pair] = lone_candidates_pairs(evidence, [self.text_of(result)])
            return pair_side_by_side(evidence, Preparation(evidence).of(pair), result.pair)
        other = result.ranking[1].author if rival is None else rival
        questioned = self._side("questioned", result.file, self.text_of(result).documents)
        sides = Sides(questioned, self.writing(leader), self.writing(other, "rival"), self.others(leader, other))

        def strongest() -> Iterator[Reason]:
            explanation, families = self.explain(result, other, _FEATURES_SEARCHED), self._families
            for items in (explanation.supporting, explanation.opposing):
                features = [item.feature for item in items]
                weaker = [f for f in features[_RECOUNTED:] if isinstance(family_with(families, f.key), SnGrams)]
                weaker.sort(key=lambda feature: feature.description.has_content_word)
                yield from of_classifier(sides, families, [*features[:_RECOUNTED], *weaker[: _RECOUNTED // 2]])

        model = "the setting that ranks" if attribution.recipe else "the case's classifier (one input of the ratio)"
        about = (
            f"The strongest of the many features of {model}, with some of its sentence structures. One whose plain "
            "counts do not point the same way is not listed."
        )
        return SideBySide(sides, evidence.cache, attribution.parser, attribution.language, strongest, self.basis, about)

    def writing(self, author: str, slot: str = "known") -> Side:
        return self._side(slot, author, [d for d in self.evidence.documents("known") if d.author == author])

    def others(self, *besides: str) -> Side | None:
        known = [d for d in self.evidence.documents("known") if d.author not in besides]
        documents = some_writers([*known, *self.models.reference])
        return self._side("others", "the other writers", documents) if documents else None

    def _side(self, slot: str, name: str, documents: Sequence[Document]) -> Side:
        concordance = concordance_of(self.evidence.cache, slot, documents, self.attribution.parser)
        return Side(name, f"by {name}", documents, concordance, self.evidence.content)

    def profile(self, author: str) -> list[Marker]:
        def count() -> list[Marker]:
            features, others = self.marking_features(author), self.others(author)
            assert others is not None, "a profile takes a second candidate"
            return markers(self._families, features, self.writing(author), others)

        return self.evidence.cache.remembered("profile", f"{self.basis} {author}", count)

    def marking_features(self, author: str) -> list[Feature]:
        number = self.attribution.authors.index(author)
        return self._once_if_large(
            f"profile of {number}", list[Feature], lambda: profile(self.model, number, self._known_text)
        )

    @property
    def _families(self) -> Sequence[Family]:
        return self.model.corpus.families if self.attribution.recipe else FAMILIES

    def gaps(self, document: Document) -> set[int]:
        return gaps_in(self.trees(document), self.evidence.content(document))

    def _known_text(self, number: int) -> Trees:
        """The reference's texts are numbered after the candidates'."""
        known = self.models.known
        text = known[number] if number < len(known) else self.models.reference_texts[number - len(known)]
        return self.evidence.trees(text, self.attribution.parser)
