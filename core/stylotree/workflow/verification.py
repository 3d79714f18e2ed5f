"""The pairs that a case is asked to verify, and their results."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import msgspec

from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.case.store import Case
from stylotree.evidence.document import sha256
from stylotree.likelihood.card import read_card
from stylotree.questions.verification.result import PairResult
from stylotree.workflow.pairs import Pair, Pairs, Text
from stylotree.workflow.provenance import model_of, models_of
from stylotree.workflow.screening import screen

_SETTINGS = ("parser", "parser model", "language", "population")


@dataclass(frozen=True)
class Request:
    name: str
    known: tuple[int, ...]
    questioned: int

    @property
    def result_name(self) -> str:
        return f"verification {sha256(json.dumps(astuple(self)))}"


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
    bases, stored, models = _bases(case), current_results(case), models_of(case, "verification")
    results = {request: result for request, result in stored.items() if result is not None}
    waiting = [request for request in stored if request not in results]
    for request in waiting:
        case.record("verification started", known=request.known, questioned=request.questioned)
    judged = Pairs(case).weigh(pairs_of(case, waiting), model_of(case), progress) if waiting else ()
    for request, result in zip(waiting, judged, strict=True):
        results[request] = result
        case.save_conclusion("verification", request.result_name, bases[request], result, models)
    return results


def pairs_of(case: Case, requests: Sequence[Request]) -> list[Pair]:
    wanted = {number for request in requests for number in (*request.known, request.questioned)}
    texts = {d.id: Text(d, case.content(d)) for d in case.all_documents() if d.id in wanted}
    return [Pair(r.name, [texts[number] for number in r.known], texts[r.questioned]) for r in requests]


def _save_requests(case: Case, requests: Sequence[Request]) -> None:
    case.set_detail("pairs", msgspec.json.encode(requests).decode())


def _bases(case: Case) -> dict[Request, str]:
    reference = [(document.author, document.text_hash) for document in case.documents("reference")]
    shared = sha256(json.dumps([VERSION, models_of(case, "verification"), [*map(case.detail, _SETTINGS)], reference]))
    texts = {d.id: f"{d.text_hash} {int(d.admitted)} {int(d.any_language)}" for d in case.all_documents()}
    return {
        request: sha256(" ".join([shared, *(texts[number] for number in (*request.known, request.questioned))]))
        for request in requests_of(case)
    }
