"""Running an attribution on a case, and knowing whether its result still holds."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from stylotree.attribution.result import Attribution, TextResult
from stylotree.attribution.verdict import judge_all
from stylotree.case.store import Case
from stylotree.errors import StylotreeError
from stylotree.evidence.document import Document, sha256
from stylotree.features.presets import DEFAULT, PRESETS
from stylotree.phrases import listed
from stylotree.progress import Progress, silent
from stylotree.version import VERSION
from stylotree.workflow.fitting import fit_basis, fitted_for, readying_model, recipe_fit_for, stored
from stylotree.workflow.known import known_texts
from stylotree.workflow.parses import parse_documents
from stylotree.workflow.screening import kept_out, remarks, screen
from stylotree.workflow.settings import language_of, parser_choice, preset_of, recipe_of

_BATCH_WORDS, _LEAST_WORDS = 250_000, 250


def obstacle(case: Case) -> str | None:
    """What the case lacks before it can be analysed."""
    authors = sorted({str(document.author) for document in case.documents("known")})
    if len(authors) < 2:
        have = f"only {listed(authors)} has" if authors else "none has"
        return f"Attribution compares at least two candidates, and {have} a usable known text."
    return None


def require_candidates(case: Case) -> None:
    if lack := obstacle(case):
        refused = kept_out(case, "known")
        advice = refused[0].message if refused else "Give each candidate a folder of their own texts."
        raise StylotreeError(f"{lack} {advice}")


def run_attribution(case: Case, progress: Progress = silent) -> Attribution:
    screen(case, progress)
    require_candidates(case)
    disputed, basis, preset = case.documents("disputed"), _basis(case), preset_of(case)
    case.record("attribution started", basis=basis, preset=preset)
    parser = parser_choice(case).load(progress)
    with readying_model(case, parser.version):
        parse_documents(case, [*case.documents("known"), *case.documents("reference"), *disputed], parser, progress)
    fitted, by_recipe = fitted_for(case, parser.version, progress), recipe_fit_for(case, parser.version, progress)
    guard = preset if preset in PRESETS else DEFAULT

    # A verdict depends on its own text alone, so those of an earlier run with the same model still hold.
    model = sha256(f"{fit_basis(case, parser.version)} {preset} {recipe_of(case)}")
    earlier = case.result("verdicts", dict[str, TextResult]) if case.basis_of("verdicts") == model else None
    verdicts = dict(earlier or {})
    waiting = [document for document in disputed if document.text_hash not in verdicts]
    for done, batch in _batches(waiting):
        progress("Judging disputed texts", done / len(waiting))
        texts = [(case.trees(document.text_hash, parser.version), document.words) for document in batch]
        for document, (text, _), result in zip(batch, texts, judge_all(fitted, texts, guard), strict=True):
            verdicts[document.text_hash] = by_recipe.judge(result, text) if by_recipe else result
    case.save_result("verdicts", model, verdicts, holds_text=True)

    results = [replace(verdicts[d.text_hash], file=d.name, document=d.id) for d in disputed]
    results += [TextResult(found.file, "refused", None, found.message, []) for found in kept_out(case, "disputed")]
    files = [text.name for text in known_texts(case)]
    validation = fitted.validation(files, guard)
    attribution = Attribution(
        results,
        by_recipe.validation(files, validation) if by_recipe else validation,
        [*kept_out(case), *remarks(case)],
        fitted.model.corpus.authors,
        preset,
        parser.version,
        language_of(case),
        by_recipe.model.recipe.title if by_recipe else None,
    )
    case.save_conclusion("attribution", "attribution", basis, attribution)
    return attribution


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
    return case.basis_of("attribution") == _basis(case) and case.basis_of("model") is not None


def _basis(case: Case) -> str:
    used = [d for d in case.all_documents() if d.role != "compared" and d.in_use]
    evidence = [(d.id, d.name, d.role, d.author, d.text_hash, bool(d.admitted)) for d in used]
    return sha256(json.dumps([VERSION, preset_of(case), str(recipe_of(case)), str(parser_choice(case)), evidence]))
