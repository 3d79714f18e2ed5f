"""Running the intake checks on a case whenever its evidence changes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.case.earlier_texts import measure_again, with_exclusions_kept
from stylotree.case.settings import settings_of
from stylotree.case.store import Case
from stylotree.evidence.checks.near_copies import DUPLICATE
from stylotree.evidence.checks.screening import Screened, Screening, check_batches
from stylotree.evidence.document import Document, Finding, sha256
from stylotree.evidence.people import lookalikes_among
from stylotree.style.balance import corpus_findings


@dataclass(frozen=True)
class _Checked:
    """Digests of the texts as the checks last left them."""

    labelled: str
    disputed: list[str]


def screen(case: Case, progress: Progress = silent) -> None:
    measure_again(case)
    language, documents = settings_of(case).parser.language, [d for d in case.all_documents() if d.in_use]
    labelled = [document for document in documents if document.role in ("known", "reference")]
    disputed = [document for document in documents if document.role in ("disputed", "claimed")]
    last = case.result("screening", _Checked)
    is_same = last is not None and last.labelled == _digest(labelled, language)
    done = set(last.disputed) if last and is_same else set()
    waiting = [document for document, digest in _digests(disputed).items() if digest not in done]
    if is_same and not waiting:
        return

    progress("Checking the evidence", 0)
    before = {document.id: (document, case.content(document)) for document in [*labelled, *waiting]}
    texts = [Screened(*pair) for pair in before.values()]
    screening = Screening(texts[: len(labelled)], language)
    for number, text in enumerate(texts[len(labelled) :]):
        progress("Checking the evidence", number / len(waiting))
        screening.check_disputed(text)
    check_batches(texts[len(labelled) :])
    if not is_same:
        screening.check_labelled()
    texts = with_exclusions_kept(case, texts, before, language)[len(labelled) if is_same else 0 :]
    findings: dict[int | None, list[Finding]] = {text.document.id: text.findings for text in texts}
    if not is_same:
        known = [text for text in texts if text.document.role == "known" and text.document.admitted]
        copies = {text.document.id for text in known if any(f.kind == DUPLICATE for f in text.findings)}
        findings[None] = corpus_findings([t.document for t in known], [t.content.canonical for t in known], copies)
        findings[None] += _entered_twice(
            [text.document for text in texts if text.document.role in ("known", "reference")]
        )
    after = {text.document.id: (text.document, text.content) for text in texts}
    with case.transaction():
        if documents != [document for document in case.all_documents() if document.in_use]:
            return  # another tab changed the evidence meanwhile, and checks it itself
        case.save_screening((pair for number, pair in after.items() if pair != before[number]), findings)
    now = {document.id: document for document in documents} | {number: pair[0] for number, pair in after.items()}
    checked = _Checked(
        _digest([now[d.id] for d in labelled], language), list(_digests([now[d.id] for d in disputed]).values())
    )
    case.save_result("screening", "", checked, holds_text=False)


def screen_unless_working(case: Case) -> None:
    """After a change. A job makes several, and checks the evidence once, when it has all of it."""
    if not case.holds_job:
        screen(case)


def _entered_twice(documents: Sequence[Document]) -> list[Finding]:
    advice = "They count as two writers until they are merged."
    pairs = lookalikes_among(documents)
    return [Finding(a, "same-person", f"{a} and {b} may be one person: {why}. {advice}") for a, b, why in pairs]


def _digests(disputed: Sequence[Document]) -> dict[Document, str]:
    """A batch's texts share one, since a change to any may make another a copy, or no longer one."""
    batches: dict[object, list[Document]] = {}
    for document in disputed:
        batches.setdefault(document.batch or document.id, []).append(document)
    digests = {batch: _digest(own) for batch, own in batches.items()}
    return {document: digests[document.batch or document.id] for document in disputed}


def _digest(documents: Sequence[Document], language: str = "") -> str:
    return sha256(json.dumps([VERSION, language, [document.row for document in documents]]))
