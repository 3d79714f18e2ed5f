"""The questions that an analyst brings: what each needs, and which one a case is about."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from stylotree.base.errors import EXPECTED_FAILURES
from stylotree.case.archive import is_archive
from stylotree.case.requests import requests_of
from stylotree.case.shelf import open_case
from stylotree.case.store import Case
from stylotree.evidence.document import Role
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.changes.request import ChangesRequest
from stylotree.questions.grouping.request import GroupingRequest
from stylotree.questions.request import Request
from stylotree.questions.search.request import PairsRequest, SearchRequest
from stylotree.questions.submissions.request import ClassRequest
from stylotree.questions.verification.request import PairRequest
from stylotree.ui import memory

_CHOSEN = "chosen question"


@dataclass(frozen=True)
class Question:
    page: str
    asks: str
    answer: str
    """What the analyst gets."""
    needs: dict[Role, str]
    request: Request[Any] | None
    """None where the texts are chosen on the page itself."""

    @property
    def name(self) -> str:
        """As its requests and jobs give it."""
        return self.request.question if self.request else PairRequest.question


QUESTIONS = [
    Question(
        "Attribution",
        "Which of these people wrote a text?",
        "Names a candidate, or says that it is none of them, or that the evidence cannot tell.",
        {"known": "Writing that you know each candidate wrote", "disputed": "The disputed text or messages"},
        AttributionRequest(),
    ),
    Question(
        "Verification",
        "Did one person write both of these?",
        "Weighs one writer against two. It needs no list of candidates.",
        {"known": "One or more texts by the person", "disputed": "The text in question"},
        None,
    ),
    Question(
        "Submissions",
        "Did each student write what they handed in?",
        "Points to the work that is unlike its student's own, for a closer look.",
        {"known": "Each student's earlier work", "claimed": "The work that they handed in"},
        ClassRequest(),
    ),
    Question(
        "Changes of hand",
        "Did someone else take over a chat or a document?",
        "Finds where the style changes, and shows what differs on each side.",
        {"disputed": "The chat or the document"},
        ChangesRequest(),
    ),
    Question(
        "Grouping",
        "How many people wrote these texts?",
        "Sorts anonymous texts into groups by writer.",
        {"disputed": "The texts, each in a file of its own"},
        GroupingRequest(),
    ),
    Question(
        "Search",
        "Who in this collection writes like this?",
        "Lists leads among many accounts, and says how high chance alone would bring a stranger.",
        {"known": "Each account's writing", "disputed": "The text to search for"},
        SearchRequest(),
    ),
    Question(
        "Linked accounts",
        "Which of these accounts are one person?",
        "Lists the pairs of accounts that write most alike.",
        {"known": "Each account's writing"},
        PairsRequest(),
    ),
]


def choose(question: Question, case_name: str | None = None) -> None:
    """It is kept in the case too, outside the log: it changes no evidence and no result."""
    memory.of_case(case_name)[_CHOSEN] = question
    # A case may be read-only.
    with suppress(*EXPECTED_FAILURES), open_case(case_name or st.session_state["case"]) as case:
        case.save_result(_CHOSEN, question.name, None, holds_text=False)


def asked_by(request: Request[Any]) -> Question | None:
    return next((one for one in QUESTIONS if one.name == request.question), None)


def of_case(case: Case) -> Question:
    """The analyst's choice. Failing that, the first question that the case was asked, or the one that its texts fit."""
    chosen: Question | None = memory.of_case().get(_CHOSEN)
    stored = (one for one in QUESTIONS if one.name == case.basis_of(_CHOSEN))
    asked = {request.question for request, is_withdrawn in requests_of(case).items() if not is_withdrawn}
    answered = (one for one in QUESTIONS if one.name in asked)
    fitting = (one for one in QUESTIONS if "claimed" in one.needs and case.documents("claimed"))
    usual = asked_by(SearchRequest()) if is_archive(case) else None
    return chosen or next(stored, None) or next(answered, None) or next(fitting, usual or QUESTIONS[0])
