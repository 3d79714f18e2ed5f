"""Gathering what a report needs, and keeping the PDF in the case."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.metadata import version
from itertools import islice

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress, silent
from stylotree.case.audit import alterations
from stylotree.case.earlier import earlier_results
from stylotree.case.log import now
from stylotree.case.store import Case
from stylotree.evidence.document import sha256
from stylotree.evidence.language import language_name
from stylotree.features.sentences import Sentence
from stylotree.likelihood.card import read_card
from stylotree.questions.attribution.result import TextResult
from stylotree.report.contents import AttributionContents, Contents, Example, ExplainedText, Quotation, Ranked
from stylotree.report.report import write_report
from stylotree.style.classifier.explanation import Feature, FeatureInText
from stylotree.workflow.attribution import is_current, stored_attribution
from stylotree.workflow.cross_checks import cross_checks
from stylotree.workflow.examination import Examination
from stylotree.workflow.pairs import Pairs, left_out_of
from stylotree.workflow.pins import pins_of
from stylotree.workflow.provenance import models_of
from stylotree.workflow.screening import kept_out, remarks
from stylotree.workflow.settings import language_of, preset_of
from stylotree.workflow.survey import case_overview, typography
from stylotree.workflow.verification import current_results, pairs_of

EXPLAINED_BY_DEFAULT = 12
_FEATURES_EACH_WAY = 6
_FEATURES_SEARCHED = 60
_GOOD_SENTENCE_TOKENS = 12


def can_report(case: Case) -> bool:
    return is_current(case) or any(current_results(case).values())


def make_report(case: Case, progress: Progress = silent) -> bytes:
    if not can_report(case):
        raise StylotreeError("The case has no result for its present evidence. Run the analysis first.")
    by_request = current_results(case)
    pairs = by_request.values()
    examination = Examination(case) if is_current(case) else None
    out_of_date = []
    if examination is None and stored_attribution(case):
        out_of_date.append("An attribution was run before the evidence last changed, and is not reported.")
    if not all(pairs):
        out_of_date.append("A verification has not been run on the present evidence, and is not reported.")
    libraries = [
        "stylotree",
        "spacy",
        "numpy",
        "scipy",
        "scikit-learn",
        "shap",
        *(["torch", "transformers"] if any(pairs) or (examination and not examination.has_rivals) else []),
    ]
    software = {name: version(name) for name in libraries}
    contents = Contents(
        case.details(),
        now(),
        sorted(case.all_documents(), key=lambda document: document.role),
        case.exclusions(),
        kept_out(case),
        remarks(case),
        case.log(),
        alterations(case),
        _settings(case, examination, any(pairs)),
        _attribution_contents(examination, progress) if examination else None,
        [result for result in pairs if result],
        [
            (request.name, passage)
            for request, result in by_request.items()
            if result and any(finding.file == request.name for finding in result.findings)
            for passage in left_out_of(Pairs(case).prepared(*pairs_of(case, [request])))
        ],
        out_of_date,
        earlier_results(case),
        software | ({"parser": examination.attribution.parser} if examination else {}),
    )
    progress("Typesetting the report", 0)
    pdf = write_report(contents)
    case.record("report written", sha256=sha256(pdf))
    case.save_result("report", case.last_seal(), pdf, holds_text=True)
    return pdf


def current_report(case: Case) -> bytes | None:
    """None once anything has been done since, for the report prints the log."""
    return case.result("report", bytes) if case.basis_of("report") == case.last_seal() else None


def texts_to_explain(examination: Examination) -> list[TextResult]:
    scored = examination.attribution.scored
    chosen = json.loads(examination.case.detail("explained") or "[]")
    return [result for result in scored if result.document in chosen] or scored[:EXPLAINED_BY_DEFAULT]


def choose_texts_to_explain(case: Case, results: Iterable[TextResult]) -> None:
    case.set_detail("explained", json.dumps([result.document for result in results]))


def _settings(case: Case, examination: Examination | None, verified: bool) -> dict[str, str]:
    how = "named by the analyst" if case.detail("language") else "detected"
    settings = {"Language": f"{language_name(language_of(case))} ({how})"}
    if examination:
        settings |= {"Preset": preset_of(case), "Ranking by": examination.attribution.recipe or "the likelihood ratio"}
        settings["Attribution model"] = f"shipped ({models_of(case, 'attribution')[:16]})"
    if verified:
        whose = "the analyst’s own" if case.detail("verifier") else "shipped"
        settings["Verification model"] = f"{whose} ({models_of(case, 'verification')[:16]})"
    return settings


def _attribution_contents(examination: Examination, progress: Progress) -> AttributionContents:
    chosen, pins = texts_to_explain(examination), pins_of(examination.case, examination.attribution.parser)
    explained = [ExplainedText(one, examination.families(one), examination.performance(one)) for one in chosen]
    for number, checks in enumerate(cross_checks(examination, chosen, progress) if examination.has_rivals else ()):
        explanation = examination.explain(chosen[number], each_way=_FEATURES_SEARCHED)
        # The analyst's own choice from a text replaces the automatic one.
        automatic = not any(pin.document == chosen[number].document for pin in pins)
        examples = list(islice(_examples(examination, chosen[number], explanation.supporting), int(automatic)))
        explained[number] = replace(
            explained[number], ranked=Ranked(explanation.strongest(_FEATURES_EACH_WAY), examples, checks)
        )
    quoted: dict[str, list[Quotation]] = {}
    for pin in pins:
        document = examination.documents[pin.document]
        quoted.setdefault(pin.about, []).append(
            Quotation(document, Sentence.around(examination.trees(document), pin.tokens))
        )
    progress("Drawing the overview", 0)
    return AttributionContents(
        examination.attribution,
        read_card(shipped_engine()).about,
        explained,
        [Example(about, quotations) for about, quotations in quoted.items()],
        case_overview(examination),
        typography(examination),
    )


def example_of(examination: Examination, result: TextResult, feature: Feature) -> Example | None:
    """An sn-gram in the disputed text, and in the leader's writing."""
    author = result.ranking[0].author
    disputed = _clearest(examination.quotations_from(examination.document_of(result), feature.key))
    known = _clearest(examination.quotations(feature.key, author))
    about = f"{feature.description.notation}, {feature.description.reading}"
    return Example(about, list(filter(None, [disputed, known]))) if disputed else None


def _examples(examination: Examination, result: TextResult, items: list[FeatureInText]) -> Iterator[Example]:
    """Sn-grams that the disputed text shares with the leader, each with a sentence from both."""
    for item in items:
        if item.count and examination.is_sngram(item.feature):
            example = example_of(examination, result, item.feature)
            if example and len(example.quotations) == 2:
                yield Example(f"{example.about}, which points to {result.ranking[0].author}", example.quotations)


def _clearest(quotations: Iterable[Quotation]) -> Quotation | None:
    return min(
        islice(quotations, 30),
        key=lambda quoted: abs(len(quoted.sentence.words) - _GOOD_SENTENCE_TOKENS),
        default=None,
    )
