"""Tables. A data frame's cells are never read as Markdown, but its column names are ours to keep plain."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from stylotree.attribution.explanation import Explanation, FeatureInText
from stylotree.attribution.result import Attribution

_ROW_PIXELS = 35
Rows = Sequence[Mapping[str, Any]]


def show(rows: Rows, formats: Mapping[str, str] | None = None, visible_rows: int = 12) -> None:
    st.dataframe(pd.DataFrame(rows), **_layout(rows, formats, visible_rows))


def wrapped(rows: Rows, formats: Mapping[str, str]) -> None:
    """For short tables with long phrases, which a data frame would clip. `formats` names the numeric columns."""

    def cell(tag: str, name: str, content: str) -> str:
        return f'<{tag} class="{"sty-number" * (name in formats)}">{escape(content)}</{tag}>'

    if rows:
        lines = ["".join(cell("th", name, name) for name in rows[0])]
        lines += ["".join(cell("td", name, formats.get(name, "%s") % row[name]) for name in row) for row in rows]
        st.html(f'<div class="sty-table"><table><tr>{"</tr><tr>".join(lines)}</tr></table></div>')


def choose(rows: Rows, key: str, formats: Mapping[str, str] | None = None, many: bool = False) -> list[int]:
    """The positions of the rows that the analyst has ticked."""
    event = st.dataframe(
        pd.DataFrame(rows),
        key=key,
        on_select="rerun",
        selection_mode="multi-row" if many else "single-row",
        **_layout(rows, formats, 10),
    )
    return [row for row in event.selection.rows if row < len(rows)]


def verdicts(attribution: Attribution) -> None:
    rows = [
        {
            "Disputed text": result.file,
            "Words": result.words,
            "Conclusion": result.conclusion,
            "Closest": result.ranking[0].author,
            "Runner-up": result.ranking[1].author,
            "Lead": result.lead,
        }
        for result in attribution.scored
    ]
    show(rows, {"Lead": "%.3f", "Words": "localized"})


def features(items: Sequence[FeatureInText], explanation: Explanation, authors: Sequence[str]) -> None:
    leader, rival = (f"Rate: {authors[number]}" for number in (explanation.leader, explanation.rival))
    rows = [
        {
            "The text…": item.wording,
            "Effect": item.feature.contribution,
            "Rate here": item.rate,
            leader: item.feature.rates[explanation.leader],
            rival: item.feature.rates[explanation.rival],
            "Notation": item.feature.description.notation,
            "Family": item.feature.family,
        }
        for item in items
    ]
    wrapped(rows, {"Effect": "%+.4f", "Rate here": "%.1f", leader: "%.1f", rival: "%.1f"})


def _layout(rows: Rows, formats: Mapping[str, str] | None, visible_rows: int) -> dict[str, Any]:
    return {
        "hide_index": True,
        "height": _ROW_PIXELS * (min(len(rows), visible_rows) + 1) + 3,
        "column_config": {name: st.column_config.NumberColumn(format=form) for name, form in (formats or {}).items()},
    }
