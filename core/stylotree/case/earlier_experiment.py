"""The experiment of a case from format 1 or 2, which kept its runs one by one, and sealed none."""

from dataclasses import dataclass
from typing import Any

from stylotree.case.requests import earlier_requests
from stylotree.case.store import Case
from stylotree.evidence.document import sha256
from stylotree.published.experiments.bench import Run
from stylotree.published.experiments.meter import Cost
from stylotree.questions.experiment import Experiment, ExperimentRequest, tested_on
from stylotree.questions.request import Request


@dataclass(frozen=True)
class _Parsing:
    parser: str
    cost: Cost


def earlier_experiment(case: Case, request: Request[Any]) -> Experiment | None:
    parsing = case.result("experiment parsing", _Parsing)
    if parsing is None or not isinstance(request, ExperimentRequest) or request not in earlier_requests(case):
        return None
    names = [f"experiment {sha256(repr(setting))}" for setting in request.grid.settings()]
    basis = case.basis_of("experiment parsing")
    runs = [run for name in names if case.basis_of(name) == basis and (run := case.result(name, Run))]
    if not runs:
        return None
    tests = tested_on(runs[0].outcome.texts if request.labels else 0, len(request.labels))
    return Experiment(runs, len(names), parsing.parser, parsing.cost, tests)
