"""Gathering what a report needs, and keeping the PDF in the case."""

import json
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import islice

from stylotree.attribution.explanation import FeatureInText
from stylotree.attribution.result import TextResult
from stylotree.case.log import now
from stylotree.case.store import Case
from stylotree.errors import StylotreeError
from stylotree.evidence.document import sha256
from stylotree.progress import Progress, silent
from stylotree.report.contents import AttributionContents, Contents, Example, ExplainedText, Quotation
from stylotree.report.report import write_report
from stylotree.workflow.attribution import is_current, stored_attribution
from stylotree.workflow.examination import Examination
from stylotree.workflow.verification import current_results

EXPLAINED_BY_DEFAULT = 12
_FEATURES_EACH_WAY = 6
_FEATURES_SEARCHED = 60
_GOOD_SENTENCE_TOKENS = 12


def can_report(case: Case) -> bool:
    return is_current(case) or any(current_results(case).values())


def make_report(case: Case, progress: Progress = silent) -> bytes:
    if not can_report(case):
        raise StylotreeError("The case has no result for its present evidence. Run the analysis first.")
    basis, pairs = _basis(case), current_results(case).values()
    examination = Examination(case) if is_current(case) else None
    out_of_date = []
    if examination is None and stored_attribution(case):
        out_of_date.append("An attribution was run before the evidence last changed, and is not reported.")
    if not all(pairs):
        out_of_date.append("A verification has not been run on the present evidence, and is not reported.")
    libraries = ["stylotree", "spacy", "numpy", "scipy", *(["torch", "transformers"] if any(pairs) else [])]
    software = {name: version(name) for name in libraries}
    contents = Contents(
        case.details(),
        now(),
        sorted(case.all_documents(), key=lambda document: document.role),
        case.refusals(),
        _attribution_contents(examination, progress) if examination else None,
        [result for result in pairs if result],
        out_of_date,
        software | ({"parser": examination.attribution.parser} if examination else {}),
    )
    progress("Typesetting the report", 0)
    pdf = write_report(contents)
    case.save_result("report", basis, pdf, holds_text=True)
    case.record("report written", sha256=sha256(pdf))
    return pdf


def current_report(case: Case) -> bytes | None:
    return case.result("report", bytes) if case.basis_of("report") == _basis(case) else None


def texts_to_explain(examination: Examination) -> list[TextResult]:
    scored = examination.attribution.scored
    chosen = json.loads(examination.case.detail("explained") or "[]")
    return [result for result in scored if result.document in chosen] or scored[:EXPLAINED_BY_DEFAULT]


def choose_texts_to_explain(case: Case, results: Iterable[TextResult]) -> None:
    case.set_detail("explained", json.dumps([result.document for result in results]))


def _basis(case: Case) -> str:
    evidence = [[document.id, document.in_use] for document in case.all_documents()]
    refused = [finding.message for finding in case.refusals()]
    results = [is_current(case), case.basis_of("attribution"), [bool(r) for r in current_results(case).values()]]
    return sha256(json.dumps([results, case.details(), evidence, refused], sort_keys=True))


def _attribution_contents(examination: Examination, progress: Progress) -> AttributionContents:
    chosen, explained = texts_to_explain(examination), []
    for number, result in enumerate(chosen):
        progress("Explaining the results", number / len(chosen))
        explanation = examination.explain(result, each_way=_FEATURES_SEARCHED)
        examples = list(islice(_examples(examination, result, explanation.supporting), 1))
        explained.append(ExplainedText(result, explanation.strongest(_FEATURES_EACH_WAY), examples))
    corpus = examination.model.corpus
    families = [family.title for family in corpus.families]
    return AttributionContents(examination.attribution, families, corpus.passage_words, explained)


def _examples(examination: Examination, result: TextResult, items: list[FeatureInText]) -> Iterator[Example]:
    """Sn-grams that the disputed text shares with the leader, each with a sentence from both."""
    leader = result.ranking[0].author
    for item in items:
        if item.count and examination.is_sngram(item.feature):
            disputed = _clearest(examination.quotations_from(examination.document_of(result), item.feature.key))
            known = _clearest(examination.quotations(item.feature.key, leader))
            if disputed and known:
                yield Example(item.feature, leader, [disputed, known])


def _clearest(quotations: Iterable[Quotation]) -> Quotation | None:
    return min(
        islice(quotations, 30),
        key=lambda quoted: abs(len(quoted.sentence.words) - _GOOD_SENTENCE_TOKENS),
        default=None,
    )
