"""The pairs that a case is asked to verify, and their results."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import msgspec

from stylotree.case.store import Case
from stylotree.evidence.content import Content
from stylotree.evidence.document import Document, sha256
from stylotree.evidence.overlap import quoted_spans
from stylotree.features.highlights import Highlight, Weighted, highlights, on_original
from stylotree.locations import shipped_verifier
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.progress import Progress, silent
from stylotree.verification.admission import objection
from stylotree.verification.card import CARD_FILE, read_card
from stylotree.verification.comparison import Habit
from stylotree.verification.reading import FAMILIES
from stylotree.verification.result import PairResult
from stylotree.verification.verifier import load_verifier
from stylotree.version import VERSION
from stylotree.workflow.fitting import writing
from stylotree.workflow.parses import CaseEncodings, parse_documents
from stylotree.workflow.screening import screen

SHIPPED_MODEL = shipped_verifier()


@dataclass(frozen=True)
class Request:
    name: str
    known: tuple[int, ...]
    questioned: int

    @property
    def result_name(self) -> str:
        return f"verification {sha256(json.dumps(astuple(self)))}"


@dataclass(frozen=True)
class MarkedText:
    name: str
    text: str
    marks: list[Highlight]


@dataclass(frozen=True)
class _Text:
    document: Document
    content: Content

    def spans_shared_with(self, others: Sequence["_Text"]) -> list[tuple[int, int]]:
        return quoted_spans(self.content.canonical, [other.content.canonical for other in others])


def requests_of(case: Case) -> list[Request]:
    """Those whose texts are all still in use."""
    in_use = {document.id for document in case.all_documents() if document.in_use}
    requests = msgspec.json.decode(case.detail("pairs") or "[]", type=list[Request])
    return [request for request in requests if in_use >= {*request.known, request.questioned}]


def add_requests(case: Case, requests: Sequence[Request]) -> None:
    _save_requests(case, list(dict.fromkeys([*requests_of(case), *requests])))


def withdraw_request(case: Case, request: Request) -> None:
    _save_requests(case, [other for other in requests_of(case) if other != request])
    case.discard_result(request.result_name)
    case.record("verification withdrawn", known=request.known, questioned=request.questioned)


def model_of(case: Case) -> Path:
    return Path(case.detail("verifier") or SHIPPED_MODEL)


def choose_model(case: Case, folder: Path | str | None) -> None:
    if folder:
        read_card(Path(folder))
    case.set_detail("verifier", str(Path(folder).resolve()) if folder else "", is_setting=True)


def current_results(case: Case) -> dict[Request, PairResult | None]:
    """None for a pair that is not judged yet, or whose texts, model or reference population have changed."""
    return {
        request: case.result(request.result_name, PairResult) if case.basis_of(request.result_name) == basis else None
        for request, basis in _bases(case).items()
    }


def run_verifications(case: Case, progress: Progress = silent) -> dict[Request, PairResult]:
    screen(case, progress)
    bases, stored = _bases(case), current_results(case)
    documents = {document.id: document for document in case.all_documents()}
    results = {request: result for request, result in stored.items() if result is not None}

    def keep(request: Request, result: PairResult) -> None:
        results[request] = result
        case.save_conclusion("verification", request.result_name, bases[request], result)

    admitted = {}
    for request in (request for request in stored if request not in results):
        case.record("verification started", known=request.known, questioned=request.questioned)
        sides = [documents[number] for number in (*request.known, request.questioned)]
        *known, questioned = ((document.name, case.content(document).canonical) for document in sides)
        refused = next((document for document in sides if not document.admitted), None)
        reason = case.findings()[refused.id][0].message if refused else None
        if reason := reason or objection(known, questioned, [d.name for d in sides if d.any_language]):
            keep(request, PairResult(request.name, None, None, None, reason, [name for name, _ in known]))
        else:
            admitted[request] = sides
    if not admitted:
        return results

    parser, reference = SpacyParser(progress), case.documents("reference")
    verifier = load_verifier(model_of(case), CaseEncodings(case), progress)
    parse_documents(
        case, [*reference, *(document for sides in admitted.values() for document in sides)], parser, progress
    )
    if reference:
        verifier.use_reference(writing(case, "reference", parser.version), progress)
    for number, (request, sides) in enumerate(admitted.items()):
        progress("Comparing the texts", number / len(admitted))
        *known_texts, (_, text) = ((d.name, case.trees(d.text_hash, parser.version)) for d in sides)
        keep(request, verifier.judge(request.name, known_texts, text))
    return results


def marked_sides(case: Case, request: Request, shown: Sequence[Habit], place: int) -> tuple[MarkedText, MarkedText]:
    """The known text at that place in the request, and the questioned one, with these habits marked."""
    habits = [Weighted(h.key, h.contribution, h.description.reading) for h in shown if h.key is not None]
    known, questioned = _sides(case, request)
    return _marked(case, known[place], [questioned], habits), _marked(case, questioned, known, habits)


def shared_passages(case: Case, request: Request) -> list[str]:
    known, questioned = _sides(case, request)
    return [questioned.content.canonical[start:end] for start, end in questioned.spans_shared_with(known)]


def _sides(case: Case, request: Request) -> tuple[list[_Text], _Text]:
    documents = {document.id: document for document in case.all_documents()}
    *known, questioned = (_Text(documents[n], case.content(documents[n])) for n in (*request.known, request.questioned))
    return known, questioned


def _marked(case: Case, text: _Text, other_side: Sequence[_Text], habits: Sequence[Weighted]) -> MarkedText:
    """A passage that the other side also holds did not count, so it gets no marks."""
    trees, shared = case.trees_by(text.document.text_hash, "spaCy"), text.spans_shared_with(other_side)
    marks = highlights(trees, FAMILIES, habits) if trees else []
    counted = [mark for mark in marks if not any(start <= mark.span[0] < end for start, end in shared)]
    return MarkedText(text.document.name, text.content.kept, on_original(text.content.kept, counted))


def _save_requests(case: Case, requests: Sequence[Request]) -> None:
    case.set_detail("pairs", msgspec.json.encode(requests).decode())


def _bases(case: Case) -> dict[Request, str]:
    card = model_of(case) / CARD_FILE
    reference = [(document.author, document.text_hash) for document in case.documents("reference")]
    shared = sha256(json.dumps([VERSION, sha256(card.read_bytes()) if card.is_file() else None, reference]))
    texts = {d.id: f"{d.text_hash} {int(d.admitted)} {int(d.any_language)}" for d in case.all_documents()}
    return {
        request: sha256(" ".join([shared, *(texts[number] for number in (*request.known, request.questioned))]))
        for request in requests_of(case)
    }
