"""The order of a report, and what goes into it. Any question takes its place in the same way."""

from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from typing import Any

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import shortened
from stylotree.base.progress import Progress, silent
from stylotree.case.answers import Answer, answers_of
from stylotree.case.audit import alterations
from stylotree.case.earlier import earlier_results
from stylotree.case.history import History
from stylotree.case.reports import save_report
from stylotree.case.store import Case
from stylotree.evidence.language import language_name
from stylotree.report import (
    attribution,
    case_sections,
    changes,
    experiment,
    grouping,
    ratio_sections,
    submissions,
    verification,
)
from stylotree.report.blocks import Block, bullets, callout, heading, page_break, paragraph, signature, table
from stylotree.report.earlier_sections import earlier_conclusions
from stylotree.report.pdf import typeset
from stylotree.report.section import Section

SECTIONS: dict[str, Callable[[Sequence[Answer[Any]], Progress], Section]] = {
    "attribution": attribution.section,
    "verification": verification.section,
    "submission": submissions.section,
    "change-of-hand": changes.section,
    "grouping": grouping.section,
    "experiment": experiment.section,
}
_LISTED_ON_PAGE_ONE = 6
_GENERAL_LIMITS = [
    "Style is evidence, not proof. It should be weighed with the other facts of the case.",
    "Disguise, imitation, editing by another hand and machine-written text can all hide the true writer. The method "
    "does not detect them.",
]
_KNOWN_WRITING_LIMIT = (
    "The known texts were taken to be their authors' own work. Quotation or ghost-writing in them would mislead."
)


def why_left_out(answer: Answer[Any]) -> str:
    """Empty for a result that the report gives in full."""
    return "The analyst withdrew it." if answer.is_withdrawn else answer.why_not_current


def make_report(case: Case, progress: Progress = silent) -> bytes:
    answers = answers_of(case)
    current = [answer for answer in answers if not why_left_out(answer)]
    if not current:
        raise StylotreeError("The case has no result for its present evidence. Run the analysis first.")
    by_question = {question: [one for one in current if one.request.question == question] for question in SECTIONS}
    sections = [SECTIONS[question](own, progress) for question, own in by_question.items() if own]
    progress("Typesetting the report", 0)
    pdf = typeset(case.detail("title"), list(_blocks(case, answers, sections)))
    save_report(case, pdf)
    return pdf


def _blocks(case: Case, answers: Sequence[Answer[Any]], sections: Sequence[Section]) -> Iterator[Block]:
    evidence, history = answers[0].evidence, History(case)
    left_out = [answer for answer in answers if why_left_out(answer)]
    if altered := alterations(case):
        yield callout("The case file does not agree with its log", " ".join(altered[:3]))
    yield from (block for section in sections for block in section.summary)
    if left_out:
        yield heading("Results that this report does not rest on")
        yield _first_few([" ".join(_left_out_row(answer)) for answer in left_out], "which a table below lists")
    yield heading("What was changed after the first result")
    changes = history.later_changes()
    yield paragraph(f"{'No text, exclusion or setting was changed. ' * (not changes)}{history.runs()}")
    if changes:
        yield _first_few([shortened(change, 400) for change in changes], "which the appendix's log lists")
    yield from (block for section in sections for block in section.listing)
    if len(left_out) > _LISTED_ON_PAGE_ONE:
        columns = {"Question": "wide", "Why not": "wide", "Its last result": "wide"}
        yield table("Every result that this report does not rest on.", columns, map(_left_out_row, left_out))
    yield page_break()

    yield from case_sections.details(case)
    yield from case_sections.evidence(case, evidence)
    yield from earlier_conclusions(earlier_results(case))
    has_ratios = any(section.has_ratios for section in sections)
    yield from ratio_sections.method() if has_ratios else ()
    yield from (block for section in sections for block in section.body)
    yield heading("Limits")
    own_limits = dict.fromkeys(limit for section in sections for limit in section.limits)
    has_known = bool(evidence.candidates) or any(answer.request.question == "verification" for answer in answers)
    limits = [*ratio_sections.LIMITS * has_ratios, *own_limits, *[_KNOWN_WRITING_LIMIT] * has_known]
    yield bullets([*limits, *_GENERAL_LIMITS])
    yield signature(case.detail("analyst"))

    how = "named by the analyst" if evidence.settings.named_language else "detected"
    settings = {"Language": f"{language_name(evidence.settings.parser.language)} ({how})"}
    encoder = ["torch", "transformers"] * any(section.has_encoder for section in sections)
    software = {
        name: version(name) for name in ("stylotree", "spacy", "numpy", "scipy", "scikit-learn", "shap", *encoder)
    }
    for section in sections:
        settings, software = settings | section.settings, software | section.software
    yield from case_sections.appendix(case, history, settings, software)


def _left_out_row(answer: Answer[Any]) -> list[str]:
    last = f"Its result was “{answer.result.conclusion.rstrip('.')}”." if answer.result else ""
    return [f"{answer.title}.", why_left_out(answer), last]


def _first_few(items: list[str], where: str) -> Block:
    more = len(items) - _LISTED_ON_PAGE_ONE
    return bullets([*items[:_LISTED_ON_PAGE_ONE], *[f"{more:,} more, {where}."] * (more > 0)])
