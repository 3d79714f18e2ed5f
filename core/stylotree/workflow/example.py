"""The invented cases that open from the Home page."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from stylotree.case.answers import start_answering
from stylotree.case.jobs import wait_for_job
from stylotree.case.settings import choose_encoder
from stylotree.case.shelf import create_case, open_case, origin_note, shelf
from stylotree.evidence.document import Role
from stylotree.evidence.sources import Delivery
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.changes.request import ChangesRequest
from stylotree.questions.grouping.request import GroupingRequest
from stylotree.questions.request import Request
from stylotree.questions.search.request import PairsRequest, SearchRequest
from stylotree.questions.submissions.request import ClassRequest
from stylotree.workflow.evidence import add_delivery

EXAMPLE_FOLDER = Path(__file__).parents[1] / "example"
# An example takes a few seconds. Where a model has to be downloaded first, its page shows the progress.
_SECONDS_TO_WAIT = 30


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    """The question that it shows, for its button."""
    page: str
    folder: Path
    """With a README.md, and a sub-folder for each role that it has."""
    request: Request[Any]


EXAMPLES = [
    Example(
        "the allotment letters",
        "Which of three people wrote a letter?",
        "Attribution",
        EXAMPLE_FOLDER,
        AttributionRequest(),
    ),
    Example(
        "the evening class",
        "Did each student write what they handed in?",
        "Submissions",
        EXAMPLE_FOLDER / "class",
        ClassRequest(),
    ),
    Example(
        "the unknown number",
        "Who sent these messages?",
        "Attribution",
        EXAMPLE_FOLDER / "messages",
        AttributionRequest(),
    ),
    Example(
        "the borrowed phone",
        "Did someone else take over a chat?",
        "Changes of hand",
        EXAMPLE_FOLDER / "takeover",
        ChangesRequest(),
    ),
    Example(
        "the anonymous complaints",
        "How many people wrote ten complaints?",
        "Grouping",
        EXAMPLE_FOLDER / "complaints",
        GroupingRequest(),
    ),
    Example(
        "the new reviewer",
        "Which member of a forum writes like a new account?",
        "Search",
        EXAMPLE_FOLDER / "forum",
        SearchRequest(),
    ),
    Example(
        "the village forum",
        "Which of a forum's accounts are one person?",
        "Linked accounts",
        EXAMPLE_FOLDER / "forum",
        PairsRequest(),
    ),
]


def open_example(example: Example = EXAMPLES[0]) -> str:
    """Its results are computed on the spot, as any case's are."""
    title = f"Example: {example.title} (invented)"
    for shelved in shelf():
        if shelved.title == title and not origin_note(shelved.name):
            return shelved.name
    name = create_case(title)
    with open_case(name) as case:
        choose_encoder(case, False)  # it would take a large download, and minutes
        for role in get_args(Role):
            if (example.folder / role).is_dir():
                add_delivery(case, Delivery.of_paths([example.folder / role]), role)
        case.set_detail("notes", (example.folder / "README.md").read_text(encoding="utf-8").strip())
        start_answering(case, [example.request])
        wait_for_job(case, _SECONDS_TO_WAIT)
    return name
