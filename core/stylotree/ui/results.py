"""What every page says of a result: whether it still holds, and how to run, withdraw or restore it."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from stylotree.case.answers import Answer, due, start_answering
from stylotree.case.requests import ask, withdraw
from stylotree.questions.request import R
from stylotree.ui import frame, text, widgets


def choose(label: str, answers: Sequence[Answer[R]]) -> Answer[R] | None:
    """Among those that are not withdrawn, the latest asked first."""
    newest = st.session_state.get("newest request")
    active = sorted((one for one in answers if not one.is_withdrawn), key=lambda one: one.request == newest)[::-1]
    if len(active) < 2:
        return next(iter(active), None)
    labels = [
        one.title + ("" if one.is_current else " (out of date)" if one.result else " (no result)") for one in active
    ]
    return active[widgets.pick(label, labels)]


def out_of_date(answer: Answer[Any], busy: bool, others: Sequence[Answer[Any]] = ()) -> None:
    """Nothing for a result that holds. `others` may be run again along with it."""
    if not answer.is_current and (answer.result or not busy):
        text.notice(answer.why_not_current, "caution", "This result is out of date" if answer.result else "")
    if answer.obstacle and not answer.is_current:
        frame.link("Evidence", "Go to the evidence →")
    with st.container(horizontal=True):
        if not busy and due([answer]):
            label = "Run it again" if answer.result else "Run it"
            frame.button(label, start_answering, answer.case, [answer.request], type="primary")
        if not busy and (rest := due(others)) not in ([], [answer.request]):
            frame.button(f"Run all that are out of date ({len(rest):,})", start_answering, answer.case, rest)


def withdrawing(answer: Answer[Any], label: str, busy: bool) -> None:
    question = "Reports will say that it was withdrawn. You can restore it here, with its result."
    frame.confirm(
        label, question, "Withdraw it", withdraw, answer.case, answer.request, key=answer.request.key, disabled=busy
    )


def withdrawn(answers: Sequence[Answer[Any]], busy: bool) -> None:
    if gone := [answer for answer in answers if answer.is_withdrawn]:
        with st.expander(f"Withdrawn ({len(gone):,})"):
            answer = gone[widgets.pick("Withdrawn", [one.title for one in gone])]
            frame.button(
                "Restore it", ask, answer.case, [answer.request], key=f"restore {answer.request.key}", disabled=busy
            )
