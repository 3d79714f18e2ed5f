"""The whole section: the list of reasons, and the two texts that follow the choice in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from stylotree.case.pins import add_pins
from stylotree.features.sentences import Example
from stylotree.questions.habits import PICKED_AFTERWARDS
from stylotree.questions.side_by_side.habits import HABITS_EXPLAINED
from stylotree.questions.side_by_side.reasons import Reason
from stylotree.questions.side_by_side.view import SideBySide
from stylotree.ui import frame, live, memory, text, widgets
from stylotree.ui.side_by_side import panes, reason_list
from stylotree.ui.side_by_side.panes import Place

_FEATURES, _HABITS = "What the model weighed", "Habits that a linguist would cite"


@dataclass
class Following:
    """Which reason the analyst is following, and how far."""

    basis: str
    reason: int | None = None
    beside: int = 1
    """The number of the side on the right."""
    places: list[Place] = field(default_factory=lambda: [Place(), Place(), Place()])


def headlines(view: SideBySide) -> None:
    for is_for, at_most in ((True, 3), (False, 2)):
        if found := view.headlines(is_for, at_most):
            text.points(view.points_to(is_for), is_for, [reason.sentence(view.sides) for reason in found])


@st.fragment
def show(view: SideBySide, can_pin: bool = False) -> None:
    with frame.plain_failures():
        first = "The most marked habits" if view.model == PICKED_AFTERWARDS else _FEATURES
        shown = widgets.kept(st.radio, "Reasons", [first, _HABITS], horizontal=True, label_visibility="collapsed")
        reasons = view.features if shown == first else view.habits
        slot, basis = (st.session_state.get("page"), "following"), f"{view.sides.basis} {[r.name for r in reasons]}"
        if slot not in memory.of_case() or memory.of_case()[slot].basis != basis:
            memory.of_case()[slot] = Following(basis)
        about = view.model if shown == first else HABITS_EXPLAINED
        if reasons:
            text.aside(f"{about} The figures are counts, and the bars allow for length. Choose one to follow it.")
        else:
            text.notice("Nothing of this kind stands out when it is counted.")
        _follow(view, reasons, memory.of_case()[slot], can_pin)


def _follow(view: SideBySide, reasons: Sequence[Reason], state: Following, can_pin: bool) -> None:
    sides = view.sides.counted

    def choose(number: int | None) -> None:
        state.reason = None if number == state.reason else number
        reason = None if state.reason is None else reasons[state.reason]
        state.beside = sides.index(view.user_of(reason)) if reason else state.beside
        state.places = [panes.opening(side, reason, own.sheet) for side, own in zip(sides, state.places, strict=False)]

    if reasons:
        reason_list.show(view, reasons, state.reason, choose)
    reason = None if state.reason is None else reasons[state.reason]
    if reason:
        text.notice(reason.sentence(view.sides), "answer" if reason.weight > 0 else "caution")
    elif reasons:
        seldom = "Counts by being rare here" * any(one.is_seldom and one.counts[0] for one in reasons)
        text.legend(view.points_to(True), view.points_to(False), seldom)
    quotations = []
    for column, number in zip(st.columns(2), (0, state.beside), strict=True):
        with column, st.container(gap="xsmall"):
            text.label(sides[number].name if number else "In question")
            quotations.append(panes.show(view, sides[number], reasons, state.reason, state.places[number], choose))
    quoted = list(filter(None, quotations))
    if reason and reason.is_sngram and quoted:
        text.aside(f"Arrows run from a word to the words that it governs. In bold is {reason.notation}.")
    with st.container(horizontal=True):
        pin = f"Put {'these sentences' if quoted[1:] else 'this sentence'} in the report"
        if reason and quoted and can_pin and st.button(pin):
            add_pins(frame.open_case(), view.parser, Example(view.about(reason), quoted))
            st.toast("Done. The Report page lists your examples.")
        if reason:
            st.button("Mark all the reasons", on_click=choose, args=(None,))
        if len(sides) > 2:
            st.button("Show the other side's writing", on_click=setattr, args=(state, "beside", 3 - state.beside))
    live.show(f'<div data-reason="{state.reason}"></div>', "end of side by side", reveal=reason is not None)
