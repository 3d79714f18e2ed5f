"""One student's texts over time."""

import plotly.graph_objects as go
import streamlit as st

from stylotree.likelihood.scale import as_ratio
from stylotree.questions.evidence import Evidence
from stylotree.questions.submissions.timeline import CAPTION, TOO_FEW, timeline
from stylotree.report.palette import NEUTRAL, side_colour
from stylotree.ui import charts, tables, text


def show(evidence: Evidence, student: str) -> None:
    with st.spinner("Weighing each text against the others…"):
        moments = timeline(evidence, student)
    if not moments:
        text.aside(TOO_FEW)
        return
    ratios, is_dated = [one.log10_lr for one in moments], all(one.date for one in moments)
    figure = go.Figure(
        go.Scatter(
            x=[one.date if is_dated else number for number, one in enumerate(moments, 1)],
            y=ratios,
            mode="lines+markers",
            line={"color": NEUTRAL, "width": 1},
            marker={
                "size": 14,
                "color": list(map(side_colour, ratios)),
                "symbol": ["diamond" if one.is_handed_in else "circle" for one in moments],
            },
            hovertext=[f"{charts.label(one.file)}<br>{as_ratio(one.log10_lr)}" for one in moments],
            hoverinfo="text",
        )
    )
    powers, reach = list(range(-4, 5)), 1.15 * max(1, *map(abs, ratios))
    figure.update_yaxes(title="Likelihood ratio", tickvals=powers, ticktext=list(map(as_ratio, powers)))
    figure.update_xaxes(
        **({"type": "date"} if is_dated else {"title": "In the table's order: not all are dated", "dtick": 1})
    )
    charts.show(figure.update_yaxes(range=[-reach, reach], zeroline=True), 300, "over time")
    text.aside(CAPTION + " A diamond is a submission." * any(one.is_handed_in for one in moments))
    tables.wrapped("over time", [one.row for one in moments], {"Words": "%s", "Likelihood ratio": "%s"})
