"""Texts that an earlier version took in: their exclusions stay, and their measurements follow the present version."""

from collections.abc import Mapping, Sequence

from stylotree.base.phrases import counted
from stylotree.base.version import VERSION
from stylotree.case.audit import altered_documents
from stylotree.case.store import MEASURED_AGAIN, MEASUREMENTS, Case
from stylotree.evidence.checks.screening import Screened, Screening, measured
from stylotree.evidence.content import Content
from stylotree.evidence.document import Document, Finding

KEPT_EXCLUSIONS = "earlier-exclusions"
_SHARED = "shared-passage"


def measure_again(case: Case) -> None:
    """Once for each version. It may fold a stored text differently, and a parse is found by the folded text's hash."""
    if case.basis_of(MEASUREMENTS) == VERSION:
        return
    with case.transaction():
        # A new entry would vouch for the text, so one that differs from its seal is left as it is.
        altered, revised = altered_documents(case, case.log()), []
        for document in (document for document in case.all_documents() if document.id not in altered):
            content = case.content(document)
            if (now := measured(document, content)) != document:
                revised.append((now, content))
        case.revise(MEASURED_AGAIN, revised)
    case.save_result(MEASUREMENTS, VERSION, None, holds_text=False)


class _Unchanging(Screened):
    """It is checked as it stands."""

    def _change(self, content: Content) -> None:
        pass


def with_exclusions_kept(
    case: Case, texts: Sequence[Screened], stored: Mapping[int, tuple[Document, Content]], language: str
) -> list[Screened]:
    """Screened texts, with the checks' exclusions undone in those from format 1, which are then judged without them.

    The checks run freely first, so that these texts still show what is boilerplate in the others.
    """
    changed = [text.document.id for text in texts if text.content != stored[text.document.id][1]]
    readers = case.readers() if changed else {}
    undone = {number for number in changed if readers.get(number, "") is None}
    if not undone:
        return list(texts)
    again = [_Unchanging(*stored[t.document.id] if t.document.id in undone else (t.document, t.content)) for t in texts]
    screening = Screening([text for text in again if text.document.role in ("known", "reference")], language)
    screening.check_labelled()
    kept = []
    for free, fixed in zip(texts, again, strict=True):
        if fixed.document.id in undone:
            if fixed.document.role in ("disputed", "claimed"):
                screening.check_disputed(fixed)
            _explain(fixed, free)
        kept.append(fixed if fixed.document.id in undone else free)
    return kept


def _explain(fixed: Screened, free: Screened) -> None:
    def shared(text: Screened) -> list[object]:
        return [found for found in text.content.exclusions if found.reason == "shared with a known text"]

    # A note on a shared passage says what became of it, which holds only where the stored exclusions agree.
    fixed.findings = [finding for finding in fixed.findings if finding.kind != _SHARED]
    if shared(fixed) == shared(free):
        fixed.findings += [finding for finding in free.findings if finding.kind == _SHARED]
    if fixed.content.canonical != free.content.canonical:
        name, changed = fixed.document.name, set(fixed.content.left_out) ^ set(free.content.left_out)
        message = (
            f"{name} keeps the exclusions that it had in an earlier version of Stylotree, which leave "
            f"{counted(fixed.document.words, 'word')}. The present checks would leave {free.document.words:,} "
            f"({', '.join(sorted({found.reason for found in changed}))}). To apply them, remove the text and add it "
            "again."
        )
        fixed.findings.append(Finding(name, KEPT_EXCLUSIONS, message))
