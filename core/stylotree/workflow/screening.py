"""Running the intake checks on a case whenever its evidence changes, and reading what they found."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.case.store import Case
from stylotree.evidence.checks.screening import Screened, Screening
from stylotree.evidence.document import Document, Finding, Role, sha256
from stylotree.style.balance import corpus_findings
from stylotree.workflow.earlier_texts import KEPT_EXCLUSIONS, measure_again, with_exclusions_kept
from stylotree.workflow.settings import language_of


@dataclass(frozen=True)
class _Checked:
    """Digests of the texts as the checks last left them."""

    labelled: str
    disputed: list[str]


def screen(case: Case, progress: Progress = silent) -> None:
    measure_again(case)
    language, documents = language_of(case), [d for d in case.all_documents() if d.in_use]
    labelled = [document for document in documents if document.role in ("known", "reference")]
    disputed = [document for document in documents if document.role == "disputed"]
    last = case.result("screening", _Checked)
    is_same = last is not None and last.labelled == _digest(labelled, language)
    done = set(last.disputed) if last and is_same else set()
    waiting = [document for document in disputed if _digest([document]) not in done]
    if is_same and not waiting:
        return

    progress("Checking the evidence", 0)
    before = {document.id: (document, case.content(document)) for document in [*labelled, *waiting]}
    texts = [Screened(*pair) for pair in before.values()]
    screening = Screening(texts[: len(labelled)], language)
    for number, text in enumerate(texts[len(labelled) :]):
        progress("Checking the evidence", number / len(waiting))
        screening.check_disputed(text)
    if not is_same:
        screening.check_labelled()
    texts = with_exclusions_kept(case, texts, before, language)[len(labelled) if is_same else 0 :]
    findings: dict[int | None, list[Finding]] = {text.document.id: text.findings for text in texts}
    if not is_same:
        known = [text for text in texts if text.document.role == "known" and text.document.admitted]
        copies = {text.document.id for text in known if any(f.kind != KEPT_EXCLUSIONS for f in text.findings)}
        findings[None] = corpus_findings([t.document for t in known], [t.content.canonical for t in known], copies)
    after = {text.document.id: (text.document, text.content) for text in texts}
    with case.connection:
        case.connection.execute("BEGIN IMMEDIATE")
        if documents != [document for document in case.all_documents() if document.in_use]:
            return  # another tab changed the evidence meanwhile, and checks it itself
        case.save_screening((pair for number, pair in after.items() if pair != before[number]), findings)
    now = {document.id: document for document in documents} | {number: pair[0] for number, pair in after.items()}
    checked = _Checked(_digest([now[d.id] for d in labelled], language), [_digest([now[d.id]]) for d in disputed])
    case.save_result("screening", "", checked, holds_text=False)


def kept_out(case: Case, role: Role | None = None) -> list[Finding]:
    """Why each file was refused, on arrival or by a check."""
    findings = case.findings()
    refused = [d for d in case.all_documents() if d.in_use and not d.admitted and role in (None, d.role)]
    on_arrival = [finding for finding in case.refusals(role) if finding.kind != "dates"]
    return [*on_arrival, *(finding for document in refused for finding in findings.get(document.id, [])[:1])]


def remarks(case: Case) -> list[Finding]:
    """What the checks found in the evidence that stays in use."""
    findings = case.findings()
    used = [d.id for d in case.all_documents() if d.in_use and d.admitted and d.role != "compared"]
    dates = [finding for finding in case.refusals() if finding.kind == "dates"]
    return [*findings.get(None, []), *dates, *(finding for number in used for finding in findings.get(number, []))]


def _digest(documents: Sequence[Document], language: str = "") -> str:
    return sha256(json.dumps([VERSION, language, [document.row for document in documents]]))
