"""Weighing one writer's texts against a questioned one. Verification and a lone candidate's attribution both do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import listed
from stylotree.base.progress import Progress
from stylotree.base.workers import dismiss_workers
from stylotree.evidence.checks.overlap import first_copies
from stylotree.evidence.checks.screening import main_language
from stylotree.evidence.language import ENGLISH
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.card import read_card
from stylotree.likelihood.panel import Writing
from stylotree.likelihood.weights import load_engine
from stylotree.parsing.parsers import NO_PARSER, ParserChoice
from stylotree.parsing.tree import Trees
from stylotree.questions.batch import Batch
from stylotree.questions.evidence import Evidence
from stylotree.questions.texts import pooled_texts
from stylotree.questions.verification.admission import language_objection, objection
from stylotree.questions.verification.preparation import Cleaned, Pair, Preparation, Prepared, with_words
from stylotree.questions.verification.result import PairResult
from stylotree.questions.verification.verifier import Verifier, judge_by_hybrid

_REMEMBERED_PARSES = 2048


def weigh(
    pairs: Sequence[Pair], evidence: Evidence, model: Path, progress: Progress, preset: str = DEFAULT
) -> Iterator[PairResult]:
    """In order, each as soon as it is ready."""
    card, preparation = read_card(model), Preparation(evidence)
    if card.kind == "hybrid" and preparation.reference:
        raise StylotreeError("The joined-pair hybrid gives no ratio, so it takes no reference. Use another model.")
    outcomes = [_admit(pair, evidence, preparation) for pair in pairs]
    admitted = [outcome for outcome in outcomes if isinstance(outcome, Prepared)]
    if card.kind == "hybrid":
        judged = judge_by_hybrid(
            model, [(_joined(p.pair.known), _joined(p.pair.questioned)) for p in admitted], progress
        )
    else:
        judged = _by_engine(admitted, evidence, model, preset, progress)
    for pair, outcome in zip(pairs, outcomes, strict=True):
        names = [text.document.name for text in pair.known]
        if isinstance(outcome, str):
            yield PairResult(pair.name, None, None, None, outcome, names)
            continue
        result = next(judged)
        shared = f" Passages that both sides hold ({outcome.shared_words:,} words) are not counted as style."
        rivals = dict.fromkeys(str(t.document.author) for t in outcome.reference if t.document.role == "known")
        among = f" The reference holds other candidates of the case: {listed(list(rivals))}."
        yield replace(
            result,
            name=pair.name,
            reason=result.reason + among * bool(rivals and result.alternative) + shared * bool(outcome.shared_words),
            known=names,
            model=card.about,
            shared_words=outcome.shared_words,
            findings=[*outcome.findings, *result.findings],
        )


def _admit(pair: Pair, evidence: Evidence, preparation: Preparation) -> Prepared | str:
    """Or why the pair is refused. It must still be long enough once what its sides share is gone."""
    name = pair.name if len(pair.questioned) > 1 else pair.questioned[0].document.name

    def too_short_or_copied(sides: Pair) -> str | None:
        known = [(text.document.name, text.content.canonical) for text in sides.known]
        return objection(known, (name, _joined(sides.questioned)))

    documents = [text.document for text in pair.texts]
    if refused := next((document for document in documents if not document.admitted), None):
        return evidence.findings[refused.id][0].message
    if refusal := too_short_or_copied(pair) or language_objection(documents, _language(pair, evidence)):
        return refusal
    prepared = preparation.of(pair)
    refusal = too_short_or_copied(prepared.pair) if prepared.pair != pair else None
    return f"Wording that the texts share is no evidence of style, and was left out. {refusal}" if refusal else prepared


def _language(pair: Pair, evidence: Evidence) -> str:
    """The reference writers have a say, since two short texts are easily misread."""
    own, reference = [text.document for text in pair.texts], evidence.documents("reference")
    found = {document.language for document in own} - {None}
    is_mixed = len(found) > 1 and ENGLISH in found and not reference
    detected = ENGLISH if is_mixed else main_language([replace(d, role="compared") for d in [*own, *reference]])
    return evidence.settings.named_language or detected


def _parser_choice(prepared: Prepared, evidence: Evidence) -> ParserChoice:
    """Outside English only the classifier uses trees, and it takes a second writer."""
    choice = replace(evidence.settings.parser, language=_language(prepared.pair, evidence))
    return choice if choice.language == ENGLISH or prepared.reference else replace(choice, parser=NO_PARSER, model=None)


def _by_engine(
    admitted: Sequence[Prepared], evidence: Evidence, model: Path, preset: str, progress: Progress
) -> Iterator[PairResult]:
    engine, choices = load_engine(model), [_parser_choice(one, evidence) for one in admitted]
    methods = [evidence.settings.method(engine, preset, choice=own) for own in choices]
    parsers = {own: own.load(progress) for own in dict.fromkeys(choices)}
    for own, parser in parsers.items():
        its_pairs = (one for one, choice in zip(admitted, choices, strict=True) if choice == own)
        texts = with_words([text for one in its_pairs for text in [*one.pair.texts, *one.reference]])
        evidence.cache.parse({t.document.text_hash: partial(str, t.content.canonical) for t in texts}, parser, progress)
    dismiss_workers()
    needs_encoder = any(method.has_encoder for method in methods)
    verifier = Verifier(engine, evidence.encoder(model, progress) if needs_encoder else None)
    trees = lru_cache(_REMEMBERED_PARSES)(evidence.cache.trees)

    def writing(texts: Sequence[Cleaned], parser: str, author: str | None = None) -> Writing:
        canonical = {text.document.id: text.content.canonical for text in texts}
        documents = [text.document if author is None else replace(text.document, author=author) for text in texts]
        pooled = pooled_texts(documents, lambda document: canonical[document.id])
        return [(text.writer, Trees.joined([trees(d.text_hash, parser) for d in text.documents])) for text in pooled]

    for number, (one, method, own) in enumerate(zip(admitted, methods, choices, strict=True)):
        progress("Comparing the texts", number / len(admitted))
        version, known = parsers[own].version, with_words(one.pair.known)
        distinct = [known[n] for n in first_copies([text.content.canonical for text in known])]
        theirs, others = [text for _, text in writing(distinct, version, "")], writing(one.reference, version)
        documents = [text.document for text in with_words(one.pair.questioned)]
        parses = [trees(document.text_hash, version) for document in documents]
        result = verifier.judge(method, theirs, Trees.joined(parses), others)
        if len(parses) > 1 and result.log10_lr is not None:
            final = {known[0].document.author or "the known writer": result.log10_lr}
            batch = Batch.of(documents, parses, final, partial(verifier.log_ratios, method, theirs, others))
            result = replace(result, batch=batch)
        yield replace(result, language=own.language, parser=version)


def _joined(texts: Sequence[Cleaned]) -> str:
    return " ".join(text.content.canonical for text in texts)
