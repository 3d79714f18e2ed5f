"""Running the intake checks on a case whenever its evidence changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import msgspec

from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.case.archive import as_written, is_archive, sharing_wording
from stylotree.case.earlier_texts import measure_again, with_exclusions_kept
from stylotree.case.settings import settings_of
from stylotree.case.store import Case
from stylotree.evidence.checks.near_copies import DUPLICATE
from stylotree.evidence.checks.screening import Screened, Screening, check_batches
from stylotree.evidence.document import Document, Finding, sha256
from stylotree.evidence.people import lookalikes_among
from stylotree.style.balance import corpus_findings

_SCREENING, _DIGITS = "screening", 16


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
    last, in_archive = case.result(_SCREENING, _Checked), is_archive(case)
    done, parts = set(last.labelled.split() if last else ()), _parts(labelled, language, in_archive)
    stale, is_same = {d.id for digest in parts.keys() - done for d in parts[digest]}, done == parts.keys()
    done = set(last.disputed) if last and is_same else set()
    waiting = [document for document, digest in _digests(disputed).items() if digest not in done]
    if is_same and not waiting:
        return

    progress("Checking the evidence", 0)
    compared = _concerned(case, labelled, stale, waiting) if in_archive else labelled
    before = {document.id: (document, case.content(document)) for document in [*compared, *waiting]}
    texts = [Screened(*pair) for pair in before.values()]
    screening = Screening(texts[: len(compared)], language)
    for number, text in enumerate(texts[len(compared) :]):
        progress("Checking the evidence", number / len(waiting))
        screening.check_disputed(text)
    check_batches(texts[len(compared) :])
    if stale:
        screening.check_labelled()
    checked = stale | {document.id for document in waiting}
    texts = [text for text in with_exclusions_kept(case, texts, before, language) if text.document.id in checked]
    findings: dict[int | None, list[Finding]] = {text.document.id: text.findings for text in texts}
    if not is_same:
        findings[None] = [] if in_archive else _of_the_case(texts)
    after = {text.document.id: (text.document, text.content) for text in texts}
    with case.transaction():
        if documents != [document for document in case.all_documents() if document.in_use]:
            return  # another tab changed the evidence meanwhile, and checks it itself
        case.save_screening((pair for number, pair in after.items() if pair != before[number]), findings)
    labelled, disputed = ([after[d.id][0] if d.id in after else d for d in own] for own in (labelled, disputed))
    parts = _parts(labelled, language, in_archive) if stale else parts
    # An erasure has all of an archive checked again, since a finding may name the text that went.
    case.save_result(
        _SCREENING, "", _Checked(" ".join(parts), list(_digests(disputed).values())), holds_text=in_archive
    )


def keep_checks(archive: Case, copy: Case) -> None:
    """What an archive leaves out depends on the order in which it grew, so a copy takes that as it was sealed."""
    if is_archive(archive) and (last := archive.result(_SCREENING, _Checked)):
        copy.save_result(_SCREENING, "", _Checked(last.labelled, []), holds_text=True)


def _parts(labelled: list[Document], language: str, in_archive: bool) -> dict[str, list[Document]]:
    """By digest, those that are checked again if any changes: all of a case's, or one writer's of an archive."""
    parts = [list(own) for _, own in groupby(labelled, lambda d: d.author)] if in_archive and labelled else [labelled]
    return {_digest(own, language)[: _DIGITS if in_archive else None]: own for own in parts}


def _concerned(archive: Case, labelled: list[Document], stale: set[int], waiting: list[Document]) -> list[Document]:
    """The stale ones, and those that share wording with a text that is to be checked."""
    new = [document for document in labelled if document.id in stale] if len(stale) < len(labelled) else []
    near = sharing_wording(archive, labelled, [as_written(archive, document) for document in [*new, *waiting]])
    needed = stale | {document.id for document in near}
    return [document for document in labelled if document.id in needed]


def _of_the_case(texts: Sequence[Screened]) -> list[Finding]:
    known = [text for text in texts if text.document.role == "known" and text.document.admitted]
    copies = {text.document.id for text in known if any(f.kind == DUPLICATE for f in text.findings)}
    return [
        *corpus_findings([t.document for t in known], [t.content.canonical for t in known], copies),
        *_entered_twice([text.document for text in texts if text.document.role in ("known", "reference")]),
    ]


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
    return sha256(msgspec.json.encode([VERSION, language, [document.row for document in documents]]))
