"""Every kind of request, by its question, in the order of the report."""

from typing import Any

from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.changes.request import ChangesRequest
from stylotree.questions.experiment import ExperimentRequest
from stylotree.questions.grouping.request import GroupingRequest
from stylotree.questions.request import Request
from stylotree.questions.search.request import PairsRequest, SearchRequest
from stylotree.questions.submissions.request import ClassRequest
from stylotree.questions.verification.request import PairRequest

QUESTIONS: dict[str, type[Request[Any]]] = {
    kind.question: kind
    for kind in (
        *(AttributionRequest, PairRequest, ClassRequest, ChangesRequest, GroupingRequest),
        *(SearchRequest, PairsRequest, ExperimentRequest),
    )
}
