"""Running an attribution on a case, and knowing whether its result still holds."""

import json

import numpy as np

from stylotree import __version__
from stylotree.attribution.result import Attribution, Score, TextResult
from stylotree.attribution.validation import summarise
from stylotree.attribution.verdict import decide
from stylotree.case.codec import encode
from stylotree.case.store import Case
from stylotree.errors import StylotreeError
from stylotree.evidence.document import Document, sha256
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.parsing.tree import Trees
from stylotree.phrases import listed
from stylotree.progress import Progress, silent
from stylotree.workflow.fitting import Fitted, fitted_for
from stylotree.workflow.parses import parse_documents


def obstacle(case: Case) -> str | None:
    """What the case lacks before it can be analysed."""
    authors = sorted({str(document.author) for document in case.documents("known")})
    if len(authors) < 2:
        have = f"only {listed(authors)} has" if authors else "none has"
        return f"Attribution compares at least two candidates, and {have} a usable known text."
    return None


def run_attribution(case: Case, progress: Progress = silent) -> Attribution:
    if lack := obstacle(case):
        raise StylotreeError(f"{lack} Give each candidate a folder of their own texts.")
    known, disputed, basis, preset = (
        case.documents("known"),
        case.documents("disputed"),
        _basis(case),
        preset_of(case),
    )
    case.record("attribution started", basis=basis, preset=preset)
    parser = SpacyParser(progress)
    parse_documents(case, [*known, *disputed], parser, progress)
    fitted = fitted_for(case, known, parser.version, preset, progress)
    results = []
    for number, document in enumerate(disputed):
        progress("Scoring disputed texts", number / len(disputed))
        results.append(judge(fitted, document, case.trees(document.text_hash, parser.version)))
    results += [TextResult(found.file, "refused", None, found.message, []) for found in case.refusals("disputed")]
    authors = fitted.model.corpus.authors
    validation = summarise(fitted.trials, authors, [document.name for document in known]) if fitted.trials else None
    attribution = Attribution(results, validation, case.refusals(), authors, preset, parser.version)
    case.save_result("attribution", basis, attribution, holds_text=False)
    case.record("attribution finished", basis=basis, sha256=sha256(encode(attribution)))
    return attribution


def judge(fitted: Fitted, document: Document, text: Trees) -> TextResult:
    authors, scores = fitted.model.corpus.authors, fitted.model.scores(text)
    decision = decide(scores, document.words, authors, fitted.trials)
    ranking = [Score(authors[n], round(float(scores[n]), 6)) for n in np.argsort(-scores, kind="stable")]
    author = ranking[0].author if decision.verdict == "attributed" else None
    return TextResult(document.name, decision.verdict, author, decision.reason, ranking, document.id, document.words)


def stored_attribution(case: Case) -> Attribution | None:
    return case.result("attribution", Attribution)


def is_current(case: Case) -> bool:
    """False once the evidence, the settings or the software differ from those behind the stored result."""
    return case.basis_of("attribution") == _basis(case) and case.basis_of(f"model {preset_of(case)}") is not None


def preset_of(case: Case) -> str:
    return case.detail("preset") or "default"


def _basis(case: Case) -> str:
    evidence = [
        (d.id, d.name, d.role, d.author, d.text_hash) for d in [*case.documents("known"), *case.documents("disputed")]
    ]
    return sha256(json.dumps([__version__, preset_of(case), evidence]))
