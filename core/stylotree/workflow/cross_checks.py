"""The cross-checks that wait until they are asked for: other methods, resampling and passages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from stylotree.base.progress import Progress, silent
from stylotree.case.store import Case
from stylotree.questions.attribution.baselines import opinions
from stylotree.questions.attribution.result import Attribution, CrossChecks, Opinion, TextResult
from stylotree.workflow.examination import Examination

_NAME = "other methods"
# Up to this much known writing they answer in a second or two, so a page need not start a job.
QUICK_WORDS = 400_000
Opinions = dict[int, list[Opinion]]
"""By document."""


def other_methods(examination: Examination, progress: Progress = silent) -> Opinions:
    def ask() -> Opinions:
        case, parser = examination.case, examination.attribution.parser
        disputed = [examination.document_of(result) for result in examination.attribution.scored]
        known = [(text.author, text.trees(case, parser)) for text in examination.known]
        found = opinions(examination.passage_model, known, list(map(examination.trees, disputed)), progress)
        return {document.id: own for document, own in zip(disputed, found, strict=True)}

    return examination.once(_NAME, Opinions, ask)


def are_at_hand(examination: Examination) -> bool:
    is_quick = sum(document.words for document in examination.documents.values()) <= QUICK_WORDS
    return is_quick or examination.case.basis_of(_NAME) == examination.basis


def ask_other_methods(case: Case, progress: Progress = silent) -> None:
    other_methods(Examination(case), progress)


def cross_checks(examination: Examination, results: Sequence[TextResult], progress: Progress) -> Iterator[CrossChecks]:
    found = other_methods(examination, progress)
    for number, result in enumerate(results):
        progress("Looking into the results", number / len(results))
        yield CrossChecks(
            found[examination.document_of(result).id], examination.stability(result), examination.strip(result)
        )


def with_cross_checks(case: Case, progress: Progress = silent) -> Attribution:
    examination = Examination(case)
    if not examination.has_rivals:
        return examination.attribution
    scored, results = examination.attribution.scored, examination.attribution.results
    pairs = zip(scored, cross_checks(examination, scored, progress), strict=True)
    checked = [replace(result, cross_checks=checks) for result, checks in pairs]
    return replace(examination.attribution, results=[*checked, *results[len(scored) :]])
