"""Which candidate wrote each disputed text: from the evidence to an attribution."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

import numpy as np

from stylotree.base.heap import release_freed_memory
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress
from stylotree.base.workers import as_done, dismiss_workers
from stylotree.evidence.document import sha256
from stylotree.likelihood.weights import load_engine, model_digest
from stylotree.parsing.parsers import Parser
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.case_models import CaseModels
from stylotree.questions.attribution.parts import pair_of_part, with_parts
from stylotree.questions.attribution.result import Attribution, TextResult
from stylotree.questions.attribution.verdict import judge_all, of_one_candidate
from stylotree.questions.batch import Batch
from stylotree.questions.changes.detector import Detector, method_for
from stylotree.questions.changes.result import Hands
from stylotree.questions.changes.search import panel_of
from stylotree.questions.evidence import Evidence, digest_of
from stylotree.questions.request import Basis, Request
from stylotree.questions.texts import Text
from stylotree.questions.verification.preparation import lone_candidates_pairs
from stylotree.questions.verification.weighing import weigh

# Judging takes memory for each word, and for each text however short.
_BATCH_WORDS, _LEAST_WORDS = 60_000, 250


@dataclass(frozen=True)
class AttributionRequest(Request[Attribution]):
    """A case has one: all its disputed texts against all its candidates."""

    question = "attribution"
    result_type = Attribution

    @property
    def key(self) -> str:
        return self.question

    def title(self, evidence: Evidence) -> str:
        return "The attribution"

    def basis(self, evidence: Evidence) -> Basis:
        settings = evidence.settings
        return {f"the {role} texts": evidence.digests[role] for role in ("known", "disputed", "reference")} | {
            "the method that ranks": f"{settings.preset} {settings.recipe}",
            "the parser or the language": str(settings.parser),
            **settings.engine_basis,
            "the model": model_digest(shipped_engine()),
            "the settings that experiments tried": sha256(repr(settings.tried)) if settings.tried else "",
            "the size of the search": str(settings.searched or ""),
        }

    def obstacle(self, evidence: Evidence) -> str | None:
        return too_few_candidates(evidence, 2 if evidence.settings.recipe else 1)

    @classmethod
    def answer(cls, requests: Sequence[Self], evidence: Evidence, progress: Progress) -> Iterator[Attribution]:
        settings, authors = evidence.settings, evidence.candidates
        parser = settings.parser.load(progress)
        found = Attribution([], None, [], authors, settings.preset, parser.version, settings.parser.language)
        found = replace(found, searched=settings.searched)
        found = (_among_several if len(authors) > 1 else _against_one)(evidence, found, parser, progress)
        refused = [TextResult(one.file, "refused", None, one.message, []) for one in evidence.kept_out("disputed")]
        yield replace(
            found,
            results=sorted([*found.results, *refused], key=lambda result: not result.ranking),
            findings=list(dict.fromkeys([*evidence.kept_out(), *evidence.remarks(), *found.findings])),
        )


def too_few_candidates(evidence: Evidence, needed: int) -> str | None:
    if len(evidence.candidates) >= needed:
        return None
    lack = "No candidate has a usable known text."
    if evidence.candidates:
        lack = f"A classifier compares at least two candidates, and only {evidence.candidates[0]} has a usable text."
    refused = evidence.kept_out("known")
    return f"{lack} {refused[0].message if refused else 'Each candidate needs texts of their own.'}"


def _among_several(evidence: Evidence, found: Attribution, parser: Parser, progress: Progress) -> Attribution:
    models = CaseModels(evidence, parser.version, progress)
    with models.reading_ahead():
        documents = [*evidence.documents("known"), *models.reference, *evidence.documents("disputed")]
        evidence.parse(documents, parser, progress)
    dismiss_workers()
    fitted, by_recipe = models.fitted, models.by_recipe

    detector = Detector(
        models.engine, method_for(models.engine, evidence), replace(fitted.panel, method=models.method.without_encoder)
    )

    def judge(parses: list[Trees]) -> list[TextResult]:
        results = judge_all(models.engine, fitted, parses, models.encoder, evidence.settings.searched)
        return list(map(by_recipe.judge, results, parses)) if by_recipe else results

    def judge_and_search(batch: Sequence[Text]) -> dict[Text, TextResult]:
        judged = dict(zip(batch, judge([evidence.trees(text, parser.version) for text in batch]), strict=True))
        return with_parts(judged, evidence, parser.version, detector, lambda _text, _hands, parts: judge(parts))

    # A verdict depends on its own text alone, so those of an earlier run with the same model still hold.
    basis = sha256(f"{models.basis} {evidence.settings.recipe} {evidence.settings.searched}")
    verdicts = dict(evidence.cache.get("verdicts", basis, dict[str, TextResult]) or {})
    waiting = [text for text in evidence.disputed if digest_of(text.documents) not in verdicts]
    progress("Judging disputed texts", 0)
    release_freed_memory()
    batches = list(_batches(waiting))
    # The encoder takes all the cores by itself.
    for number, checked in enumerate((map if models.encoder else as_done)(judge_and_search, batches)):
        progress("Judging disputed texts", (number + 1) / len(batches))
        verdicts |= {digest_of(text.documents): result for text, result in checked.items()}
    evidence.cache.put("verdicts", basis, verdicts)

    files = [text.name for text in models.known]
    validation, judged = fitted.validation(files), {t: verdicts[digest_of(t.documents)] for t in evidence.disputed}
    return replace(
        found,
        results=[_named(_as_a_batch(result, text, evidence, models), text) for text, result in judged.items()],
        validation=by_recipe.validation(validation) if by_recipe else validation,
        findings=models.reference_findings,
        recipe=by_recipe.model.recipe.title if by_recipe else None,
        alternative=fitted.panel.alternative(models.engine).assuming([r.kinds for r in judged.values() if r.kinds]),
    )


def _against_one(evidence: Evidence, found: Attribution, parser: Parser, progress: Progress) -> Attribution:
    evidence.parse([*evidence.documents("known"), *evidence.documents("disputed")], parser, progress)
    asked = lone_candidates_pairs(evidence, evidence.disputed)
    engine, known = load_engine(shipped_engine()), evidence.pooled(evidence.documents("known"))
    method, writing = method_for(engine, evidence), [(t.author, evidence.trees(t, parser.version)) for t in known]
    detector = Detector(engine, method, panel_of(engine, method, writing))

    def judge_parts(text: Text, hands: Hands, _: list[Trees]) -> list[TextResult]:
        sides = [pair_of_part(asked[evidence.disputed.index(text)], hands, part) for part in hands.parts]
        weighed = weigh(sides, evidence, shipped_engine(), progress, found.preset)
        return [of_one_candidate(found.authors[0], pair, found.searched) for pair in weighed]

    pairs, results = list(weigh(asked, evidence, shipped_engine(), progress, found.preset)), list[TextResult]()
    for batch in _batches(evidence.disputed):
        judged = {
            t: _named(of_one_candidate(found.authors[0], pairs[n], found.searched), t)
            for n, t in enumerate(batch, len(results))
        }
        results += with_parts(judged, evidence, parser.version, detector, judge_parts).values()
    # What the sides share has a finding from the intake checks already.
    findings = [one for pair in pairs for one in pair.findings if one.kind != "shared-passage"]
    kinds = [pair.kinds for pair in pairs if pair.kinds]
    alternative = next((pair.alternative.assuming(kinds) for pair in pairs if pair.alternative), None)
    return replace(found, results=results, findings=findings, alternative=alternative)


def _as_a_batch(result: TextResult, text: Text, evidence: Evidence, models: CaseModels) -> TextResult:
    if len(text.documents) == 1:
        return result
    ratios = {entry.author: entry.log10_lr or 0 for entry in result.ranking}
    final = {name: ratios[name] for name in models.fitted.candidates}
    parses = [evidence.cache.trees(document.text_hash, models.parser) for document in text.documents]
    batch = Batch.of(text.documents, parses, final, models.log_ratios)
    if batch.two_hands and result.verdict != "inconclusive":
        reason = "These texts do not look like one writer's, so nobody is named or ruled out for them as a whole."
        reason += f" {result.kinds.summary}" if result.kinds else ""
        result = replace(result, verdict="inconclusive", author=None, reason=reason)
    return replace(result, batch=replace(batch, changes_hands=bool(result.parts)))


def _named(result: TextResult, text: Text) -> TextResult:
    return replace(result, file=text.name, document=text.id, words=text.words)


def _batches(texts: Sequence[Text]) -> Iterator[list[Text]]:
    batch_of = np.cumsum([max(text.words, _LEAST_WORDS) for text in texts]) // _BATCH_WORDS
    for _, members in groupby(zip(batch_of, texts, strict=True), key=lambda member: member[0]):
        yield [text for _, text in members]
