"""The order of a report, and what goes into it. Any question takes its place in the same way."""

from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from itertools import count
from typing import Any

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress, silent
from stylotree.case.answers import Answer, answers_of
from stylotree.case.earlier import earlier_results
from stylotree.case.history import History
from stylotree.case.reports import save_report
from stylotree.case.store import Case
from stylotree.evidence.language import language_name
from stylotree.likelihood.card import read_card
from stylotree.report import (
    attribution,
    case_sections,
    changes,
    experiment,
    grouping,
    ratio_sections,
    references,
    search,
    submissions,
    verification,
)
from stylotree.report.blocks import Block, contents, heading, paragraph, small_print
from stylotree.report.earlier_sections import earlier_conclusions
from stylotree.report.page_one import in_full, page_one
from stylotree.report.pdf import typeset
from stylotree.report.section import Section
from stylotree.report.statement import statement
from stylotree.report.wording import for_the_record

SECTIONS: dict[str, Callable[[Sequence[Answer[Any]], Progress], Section]] = {
    "attribution": attribution.section,
    "verification": verification.section,
    "submission": submissions.section,
    "change-of-hand": changes.section,
    "grouping": grouping.section,
    "search": search.section,
    "pair-search": search.pairs_section,
    "experiment": experiment.section,
}
_NO_PROOF = "Style is evidence, not proof. It should be weighed with the other facts of the case."


def why_left_out(answer: Answer[Any]) -> str:
    """Empty for a result that the report gives in full."""
    return "The analyst withdrew it." if answer.is_withdrawn else answer.why_not_current


def make_report(case: Case, progress: Progress = silent) -> bytes:
    """It is written again if a detail changes meanwhile, as its seal in the log vouches for all that came before."""
    while True:
        details = case.details()
        pdf = _typeset(case, progress)
        with case.transaction():
            if case.details() == details:
                save_report(case, pdf)
                return pdf


def _typeset(case: Case, progress: Progress) -> bytes:
    answers = answers_of(case)
    current = [answer for answer in answers if not why_left_out(answer)]
    if not current:
        raise StylotreeError("The case has no result for its present evidence. Run the analysis first.")
    by_question = {question: [one for one in current if one.request.question == question] for question in SECTIONS}
    sections = [SECTIONS[question](own, progress) for question, own in by_question.items() if own]
    progress("Typesetting the report", 0)
    body, numbers = list(_blocks(case, answers, sections)), count(1)
    numbered = [block | {"number": next(numbers)} if block["kind"] == "paragraph" else block for block in body]
    name = " · ".join(filter(None, map(case.detail, ("title", "reference")))) or "Report on authorship"
    return typeset(name, [*numbered, *case_sections.attached_files(body)])


def _blocks(case: Case, answers: Sequence[Answer[Any]], sections: Sequence[Section]) -> Iterator[Block]:
    evidence, history, earlier = answers[0].evidence, History(case), earlier_results(case)
    left_out = [_left_out_row(answer) for answer in answers if why_left_out(answer)]
    yield page_one(case, evidence, sections, [" ".join(row.values()).strip() for row in left_out], history, earlier)
    yield contents()
    for section in sections:
        yield heading(section.title)
        yield from in_full(section.opening) if len(sections) > 1 or not section.findings else ()
        yield from section.findings

    has_ratios = any(section.has_ratios for section in sections)
    has_encoder = any(section.has_encoder for section in sections)
    method = [*ratio_sections.method(has_encoder)] * has_ratios + [b for section in sections for b in section.method]
    validation = [block for section in sections for block in section.validation]
    yield from [heading("The method"), *method] * bool(method)
    if validation:
        is_shipped = not evidence.settings.own_verifier or len(sections) > 1
        validation = [*ratio_sections.about_tests(validation, is_shipped), *validation]
    yield from references.cited_in([*method, *validation])
    yield from [heading("How often the method errs"), *validation] * bool(validation)
    yield heading("Limits")
    own_limits = dict.fromkeys(limit for section in sections for limit in section.limits)
    yield from map(paragraph, [*own_limits, *ratio_sections.LIMITS * has_ratios, _NO_PROOF])

    yield from case_sections.materials(case, answers)
    yield from case_sections.course(case, history, left_out)
    yield from earlier_conclusions(earlier)
    yield from statement(case)

    how = "named by the analyst" if evidence.settings.named_language else "detected"
    settings = {"Language": f"{language_name(evidence.settings.parser.language)} ({how})"}
    libraries = (
        "stylotree",
        "spacy",
        "numpy",
        "scipy",
        "scikit-learn",
        "shap",
        *["torch", "transformers"] * has_encoder,
    )
    software = {name: version(name) for name in libraries}
    for section in sections:
        settings, software = settings | section.settings, software | section.software
    yield from case_sections.appendix(case, answers, history, settings | software)
    if has_ratios:
        yield small_print(f"The data behind the software's model: {read_card(shipped_engine()).terms}")


def _left_out_row(answer: Answer[Any]) -> dict[str, str]:
    last = f"Its result was “{answer.result.conclusion.rstrip('.')}”." if answer.result else ""
    return {"Question": f"{answer.title}.", "Why not": for_the_record(why_left_out(answer)), "Its last result": last}
