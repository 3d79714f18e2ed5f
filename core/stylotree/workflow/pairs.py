"""Weighing one writer's texts against a questioned one. Verification and a lone candidate's attribution both do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import counted
from stylotree.base.progress import Progress
from stylotree.case.store import Case
from stylotree.evidence.checks.overlap import duplicate_groups
from stylotree.evidence.checks.pair_screening import screened_pair
from stylotree.evidence.checks.reference import ReferenceIndex, independent_reference
from stylotree.evidence.checks.screening import main_language, measured
from stylotree.evidence.content import BY_COMPARISON, Content
from stylotree.evidence.document import Document, Finding
from stylotree.evidence.language import ENGLISH
from stylotree.features.highlights import Highlight, Weighted, highlights, on_original
from stylotree.features.presets import DEFAULT, FAMILIES
from stylotree.likelihood.card import read_card
from stylotree.likelihood.comparison import Habit
from stylotree.likelihood.weights import load_engine
from stylotree.parsing.parsers import NO_PARSER, Parser
from stylotree.parsing.tree import Trees
from stylotree.questions.verification.admission import language_objection, objection, without_shared_passages
from stylotree.questions.verification.result import PairResult
from stylotree.questions.verification.verifier import Verifier, judge_by_hybrid
from stylotree.workflow.known import pooled_texts, reference_sample
from stylotree.workflow.parses import encoder_in, parse_missing
from stylotree.workflow.settings import parser_choice, population_of

_REMEMBERED_PARSES = 2048


@dataclass(frozen=True)
class Text:
    document: Document
    content: Content

    def holding(self, content: Content) -> "Text":
        return self if content == self.content else Text(measured(self.document, content), content)


@dataclass(frozen=True)
class Pair:
    name: str
    known: list[Text]
    questioned: Text

    @property
    def texts(self) -> list[Text]:
        return [*self.known, self.questioned]


@dataclass(frozen=True)
class Prepared:
    """A pair as it is weighed: without what its sides share, and with the reference writers who may stand by."""

    pair: Pair
    reference: list[Text]
    findings: list[Finding]
    shared_words: int


@dataclass(frozen=True)
class MarkedText:
    name: str
    text: str
    marks: list[Highlight]


class Pairs:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._reference = [Text(d, case.content(d)) for d in case.documents("reference")]
        self._trees = lru_cache(_REMEMBERED_PARSES)(case.trees)

    def weigh(
        self, pairs: Sequence[Pair], model: Path, progress: Progress, preset: str = DEFAULT
    ) -> Iterator[PairResult]:
        """In order, each as soon as it is ready."""
        card, refusals = read_card(model), [self._refusal(pair) for pair in pairs]
        if card.kind == "hybrid" and self._reference:
            raise StylotreeError("The joined-pair hybrid gives no ratio, so it takes no reference. Use another model.")
        admitted = [self.prepared(pair) for pair, refusal in zip(pairs, refusals, strict=True) if not refusal]
        judged = (
            judge_by_hybrid(model, [self._canonical(one.pair) for one in admitted], progress)
            if card.kind == "hybrid"
            else self._by_engine(admitted, model, preset, progress)
        )
        waiting = iter(admitted)
        for pair, refusal in zip(pairs, refusals, strict=True):
            names = [text.document.name for text in pair.known]
            if refusal:
                yield PairResult(pair.name, None, None, None, refusal, names)
                continue
            prepared, result = next(waiting), next(judged)
            shared = f" Passages that both sides hold ({prepared.shared_words:,} words) are not counted as style."
            yield replace(
                result,
                name=pair.name,
                reason=result.reason + shared * bool(prepared.shared_words),
                known=names,
                model=card.about,
                shared_words=prepared.shared_words,
                findings=[*prepared.findings, *result.findings],
            )

    def prepared(self, pair: Pair) -> Prepared:
        named = [(text.document.name, text.content.canonical) for text in pair.texts]
        stay, findings = independent_reference(
            self._index, named, filter(None, (t.document.author for t in pair.known))
        )
        sample = set(reference_sample([self._reference[number].document for number in stay]))
        reference = [text for text in self._reference if text.document in sample]
        known, questioned, others = screened_pair(
            [text.content for text in pair.known],
            pair.questioned.content,
            [text.content for text in reference],
            [str(text.document.author) for text in reference],
        )
        cleaned = pair.questioned.holding(questioned)
        if gone := pair.questioned.document.words - cleaned.document.words:
            shares = f"{pair.name} has {counted(gone, 'word')} of set wording that other texts share"
            message = f"{shares}. They are not counted as style."
            findings.append(Finding(pair.name, "template", message))
        own = cleaned.holding(without_shared_passages([questioned], known)[0])
        if shared := cleaned.document.words - own.document.words:
            message = (
                f"{pair.name} shares {counted(shared, 'word')} with the known side. They are not counted as style."
            )
            findings.append(Finding(pair.name, "shared-passage", message))
        kept = without_shared_passages(known, [questioned])
        return Prepared(
            Pair(pair.name, list(map(Text.holding, pair.known, kept)), own),
            [text for text in map(Text.holding, reference, others) if text.document.words],
            findings,
            shared,
        )

    def marked(self, text: Text, result: PairResult, habits: Sequence[Habit]) -> MarkedText:
        """One of a prepared pair's texts, with these habits marked."""
        weighted = [Weighted(h.key, h.contribution, h.description.reading) for h in habits if h.key is not None]
        trees = self._case.trees_by(text.document.text_hash, result.parser) if result.parser else None
        marks = highlights(trees, FAMILIES, weighted) if trees else []
        return MarkedText(text.document.name, text.content.kept, on_original(text.content.kept, marks))

    @cached_property
    def _index(self) -> ReferenceIndex:
        return ReferenceIndex([(t.document.name, str(t.document.author), t.content.canonical) for t in self._reference])

    def _language(self, pair: Pair) -> str:
        """The reference writers have a say, since two short texts are easily misread."""
        documents = [text.document for text in [*pair.texts, *self._reference]]
        found = {text.document.language for text in pair.texts} - {None}
        if len(found) > 1 and ENGLISH in found and not self._reference:
            return self._case.detail("language") or ENGLISH
        return self._case.detail("language") or main_language([replace(d, role="compared") for d in documents])

    def _refusal(self, pair: Pair) -> str | None:
        documents = [text.document for text in pair.texts]
        if refused := next((document for document in documents if not document.admitted), None):
            return self._case.findings()[refused.id][0].message
        *known, questioned = ((text.document.name, text.content.canonical) for text in pair.texts)
        return objection(known, questioned) or language_objection(documents, self._language(pair))

    def _by_engine(
        self, admitted: Sequence[Prepared], model: Path, preset: str, progress: Progress
    ) -> Iterator[PairResult]:
        engine, choice = load_engine(model), parser_choice(self._case)
        choices = [replace(choice, language=self._language(one.pair)) for one in admitted]
        # Outside English only the classifier uses trees, and it takes a second writer.
        choices = [
            own if own.language == ENGLISH or one.reference else replace(own, parser=NO_PARSER, model=None)
            for own, one in zip(choices, admitted, strict=True)
        ]
        methods = [engine.method(own.language, own.parser, preset, 1, population_of(self._case)) for own in choices]
        parsers = {own: own.load(progress) for own in dict.fromkeys(choices)}
        for own, parser in parsers.items():
            texts = (
                t
                for one, its in zip(admitted, choices, strict=True)
                if its == own
                for t in [*one.pair.texts, *one.reference]
            )
            wanted = {t.document.text_hash: partial(str, t.content.canonical) for t in texts if t.document.words}
            parse_missing(self._case, wanted, parser, progress)
        needs_encoder = any(method.has_encoder for method in methods)
        verifier = Verifier(
            engine, encoder_in(self._case, read_card(model).encoder, progress) if needs_encoder else None
        )
        for number, (one, method, own) in enumerate(zip(admitted, methods, choices, strict=True)):
            progress("Comparing the texts", number / len(admitted))
            known = [text for text in one.pair.known if text.document.words]
            originals = np.unique(duplicate_groups([text.content.canonical for text in known]), return_index=True)[1]
            result = verifier.judge(
                method,
                [text for _, text in self._writing([known[n] for n in originals.tolist()], parsers[own], "")],
                self._trees(one.pair.questioned.document.text_hash, parsers[own].version),
                self._writing(one.reference, parsers[own]),
            )
            yield replace(result, language=own.language, parser=parsers[own].version)

    def _writing(self, texts: Sequence[Text], parser: Parser, author: str | None = None) -> list[tuple[str, Trees]]:
        canonical = {text.document.id: text.content.canonical for text in texts}
        documents = [text.document if author is None else replace(text.document, author=author) for text in texts]
        return [
            (text.author, Trees.joined([self._trees(d.text_hash, parser.version) for d in text.documents]))
            for text in pooled_texts(documents, lambda document: canonical[document.id])
        ]

    @staticmethod
    def _canonical(pair: Pair) -> tuple[str, str]:
        return " ".join(text.content.canonical for text in pair.known), pair.questioned.content.canonical


def left_out_of(prepared: Prepared) -> list[str]:
    """The passages of the questioned text that other texts hold too."""
    content = prepared.pair.questioned.content
    return [content.text[found.start : found.end] for found in content.left_out if found.reason in BY_COMPARISON]
