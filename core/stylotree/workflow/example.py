"""The invented case that opens from the Home page."""

from pathlib import Path

from stylotree.case.answers import start_answering
from stylotree.case.shelf import create_case, open_case, shelf
from stylotree.evidence.sources import Delivery
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.workflow.evidence import add_delivery

EXAMPLE_TITLE = "Example: the allotment letters (invented)"
EXAMPLE_FOLDER = Path(__file__).parents[1] / "example"


def open_example() -> str:
    for shelved in shelf():
        if shelved.title == EXAMPLE_TITLE:
            return shelved.name
    name = create_case(EXAMPLE_TITLE)
    with open_case(name) as case:
        add_delivery(case, Delivery.of_paths([EXAMPLE_FOLDER / "known"]), "known")
        add_delivery(case, Delivery.of_paths([EXAMPLE_FOLDER / "disputed"]), "disputed")
        case.set_detail("notes", (EXAMPLE_FOLDER / "README.md").read_text(encoding="utf-8").strip())
        start_answering(case, [AttributionRequest()])
    return name
