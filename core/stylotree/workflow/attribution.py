"""Running an attribution on a case, and knowing whether its result still holds."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.case.store import Case
from stylotree.evidence.content import BY_COMPARISON
from stylotree.evidence.document import Document, sha256
from stylotree.likelihood.weights import load_engine
from stylotree.parsing.parsers import Parser
from stylotree.questions.attribution.result import Attribution, TextResult
from stylotree.questions.attribution.verdict import judge_all, of_one_candidate
from stylotree.workflow.fitting import (
    fit_basis,
    fitted_for,
    method_of,
    readying_model,
    recipe_fit_for,
    reference_of,
    stored,
)
from stylotree.workflow.known import known_texts
from stylotree.workflow.pairs import Pair, Pairs, Text
from stylotree.workflow.parses import parse_documents
from stylotree.workflow.provenance import models_of
from stylotree.workflow.screening import kept_out, remarks, screen
from stylotree.workflow.settings import parser_choice, population_of, preset_of, recipe_of

_BATCH_WORDS, _LEAST_WORDS = 250_000, 250


def obstacle(case: Case, needed: int = 1) -> str | None:
    """What the case lacks before it can be analysed."""
    authors = sorted({str(document.author) for document in case.documents("known")})
    if not authors:
        return "No candidate has a usable known text."
    if len(authors) < max(needed, 1 + bool(recipe_of(case))):
        return (
            f"The paper's classifiers compare at least two candidates, and only {authors[0]} has a usable known text."
        )
    return None


def require_candidates(case: Case, needed: int = 1) -> None:
    if lack := obstacle(case, needed):
        refused = kept_out(case, "known")
        advice = refused[0].message if refused else "Give each candidate a folder of their own texts."
        raise StylotreeError(f"{lack} {advice}")


def run_attribution(case: Case, progress: Progress = silent) -> Attribution:
    screen(case, progress)
    require_candidates(case)
    basis, preset, method = _basis(case), preset_of(case), method_of(case)
    case.record("attribution started", basis=basis, preset=preset)
    parser, authors = (
        parser_choice(case).load(progress),
        list(dict.fromkeys(str(d.author) for d in case.documents("known"))),
    )
    found = Attribution([], None, [], authors, preset, parser.version, method.language)
    found = (_among_several if len(authors) > 1 else _against_one)(case, found, parser, progress)
    refused = [TextResult(one.file, "refused", None, one.message, []) for one in kept_out(case, "disputed")]
    found = replace(
        found,
        results=sorted([*found.results, *refused], key=lambda result: not result.ranking),
        findings=list(dict.fromkeys([*kept_out(case), *remarks(case), *found.findings])),
    )
    case.save_conclusion("attribution", "attribution", basis, found, models_of(case, "attribution"))
    return found


def _among_several(case: Case, found: Attribution, parser: Parser, progress: Progress) -> Attribution:
    disputed, (reference, findings), engine = (
        case.documents("disputed"),
        reference_of(case),
        load_engine(shipped_engine()),
    )
    basis = fit_basis(case, parser.version, reference)
    with readying_model(case, basis):
        parse_documents(case, [*case.documents("known"), *reference, *disputed], parser, progress)
    fitted = fitted_for(case, parser.version, reference, progress)
    by_recipe = recipe_fit_for(case, parser.version, progress)

    # A verdict depends on its own text alone, so those of an earlier run with the same model still hold.
    model = sha256(f"{basis} {recipe_of(case)}")
    earlier = case.result("verdicts", dict[str, TextResult]) if case.basis_of("verdicts") == model else None
    verdicts = dict(earlier or {})
    waiting = [document for document in disputed if document.text_hash not in verdicts]
    for done, batch in _batches(waiting):
        progress("Judging disputed texts", done / len(waiting))
        texts = [case.trees(document.text_hash, parser.version) for document in batch]
        for document, text, result in zip(batch, texts, judge_all(engine, fitted, texts), strict=True):
            verdicts[document.text_hash] = by_recipe.judge(result, text) if by_recipe else result
    case.save_result("verdicts", model, verdicts, holds_text=True)

    files = [text.name for text in known_texts(case)]
    validation, alternative = fitted.validation(files), fitted.panel.alternative(engine)
    return replace(
        found,
        results=[replace(verdicts[d.text_hash], file=d.name, document=d.id, words=d.words) for d in disputed],
        validation=by_recipe.validation(files, validation) if by_recipe else validation,
        findings=[*findings, *alternative.findings],
        recipe=by_recipe.model.recipe.title if by_recipe else None,
        alternative=alternative,
    )


def _against_one(case: Case, found: Attribution, parser: Parser, progress: Progress) -> Attribution:
    disputed = case.documents("disputed")
    parse_documents(case, [*case.documents("known"), *disputed], parser, progress)
    pairs = list(Pairs(case).weigh(lone_candidates_pairs(case, disputed), shipped_engine(), progress, found.preset))
    case.save_result("verdicts", "", {}, holds_text=True)  # its absence shows that a text was erased
    results = [
        replace(of_one_candidate(found.authors[0], pair), file=d.name, document=d.id, words=d.words)
        for d, pair in zip(disputed, pairs, strict=True)
    ]
    # What the sides share has a finding from the intake checks already.
    findings = [one for pair in pairs for one in pair.findings if one.kind != "shared-passage"]
    return replace(found, results=results, findings=findings, alternative=pairs[0].alternative if pairs else None)


def lone_candidates_pairs(case: Case, disputed: Sequence[Document]) -> list[Pair]:
    """Each pair finds what its sides share for itself, as a verification's does. What was put back stays."""

    def text(document: Document) -> Text:
        content = case.content(document)
        own = tuple(one for one in content.exclusions if one.put_back or one.reason not in BY_COMPARISON)
        return Text(document, content).holding(replace(content, exclusions=own))

    known = list(map(text, case.documents("known")))
    return [Pair(document.name, known, text(document)) for document in disputed]


def _batches(documents: Sequence[Document]) -> Iterator[tuple[int, list[Document]]]:
    """Each with the number of documents before it."""
    batch_of = np.cumsum([max(document.words, _LEAST_WORDS) for document in documents]) // _BATCH_WORDS
    for _, members in groupby(enumerate(documents), key=lambda member: batch_of[member[0]]):
        numbers, batch = zip(*members, strict=True)
        yield numbers[0], list(batch)


def stored_attribution(case: Case) -> Attribution | None:
    return stored(case, "attribution", Attribution) if case.basis_of("attribution") else None


def is_current(case: Case) -> bool:
    """False once the evidence, the settings or the software differ from those behind the stored result."""
    return case.basis_of("attribution") == _basis(case) and case.basis_of("verdicts") is not None


def _basis(case: Case) -> str:
    used = [d for d in case.all_documents() if d.role != "compared" and d.in_use]
    evidence = [(d.id, d.name, d.role, d.author, d.text_hash, bool(d.admitted)) for d in used]
    settings = [preset_of(case), str(recipe_of(case)), str(parser_choice(case)), population_of(case)]
    return sha256(json.dumps([VERSION, models_of(case, "attribution"), settings, evidence]))
