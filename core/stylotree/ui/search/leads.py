"""What the two searches' pages share."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from stylotree.case.answers import Answer
from stylotree.evidence.document import Document
from stylotree.questions.search.closer import beside
from stylotree.questions.search.collection import Collection
from stylotree.questions.search.result import LIMITS, ORDER, STANDS_OUT, Lead, Pair
from stylotree.report.palette import NEUTRAL, SUPPORTING
from stylotree.ui import charts, results, tables, text
from stylotree.ui.side_by_side import section

_CHARTED = 10


def current(answer: Answer[Any], busy: bool, invitation: str) -> None:
    """Stops the page unless the result holds."""
    if answer.result is None and not busy:
        text.sentence(invitation)
    results.out_of_date(answer, busy)
    if answer.result is None or not answer.is_current:
        if answer.result:
            text.sentence(f"It had found: {answer.result.conclusion}")
        st.stop()


def choose(name: str, found: Sequence[tuple[str, Lead | Pair]], rows: list[dict[str, str]], who: str) -> int | None:
    """Shows the list, and gives the row that the analyst has clicked."""
    bars = [
        (title, one.log10_lr, SUPPORTING if one.expected_by_chance <= STANDS_OUT else NEUTRAL)
        for title, one in found[:_CHARTED]
    ]
    charts.ratios(bars, "Likelihood ratio. Blue marks a lead that stands out", "first leads")
    text.aside(ORDER)
    shown = st.dataframe(rows, on_select="rerun", selection_mode="single-cell", key=name, **tables.layout(rows))
    text.aside(
        f"Click a row to open it side by side. “As high by chance” is how many {who} would score as high, in a "
        "collection of this size."
    )
    return next((int(row) for row, _ in shown.selection.cells), None)


def side_by_side(collection: Collection, title: str, questioned: Sequence[Document], lead: str) -> None:
    text.heading(f"{title} beside {lead}")
    section.show(beside(collection, title, questioned, lead))


def limits() -> None:
    with st.expander("What this can and cannot show"):
        for limit in LIMITS:
            text.sentence(limit)
