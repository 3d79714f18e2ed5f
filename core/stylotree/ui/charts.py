"""Plotly charts. Plotly reads tags in labels, so every label is escaped."""

import textwrap
from collections.abc import Sequence
from html import escape
from itertools import cycle

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from stylotree.attribution.validation import Validation
from stylotree.palette import NEUTRAL, OPPOSING, SUPPORTING
from stylotree.phrases import shortened
from stylotree.report.curves import Curve

_NUMBERED_CELLS_UP_TO = 20


def label(text: str, width: int = 44) -> str:
    return "<br>".join(escape(line, quote=False) for line in textwrap.wrap(shortened(text, 2 * width), width))


def show(figure: go.Figure, height: int, key: str) -> None:
    figure.update_layout(height=height, margin={"l": 8, "r": 8, "t": 28, "b": 8})
    figure.update_xaxes(automargin=True)
    figure.update_yaxes(automargin=True)
    st.plotly_chart(figure, key=key, config={"displayModeBar": False})


def bars(rows: Sequence[tuple[str, float, str]], axis: str, key: str, digits: str = "+.3f") -> None:
    """Each row is a label, a value and a colour."""
    labels, values = [label(row[0]) for row in rows], [row[1] for row in rows]
    figure = go.Figure(
        go.Bar(
            x=values,
            y=list(range(len(rows))),
            orientation="h",
            marker_color=[row[2] for row in rows],
            text=[format(value, digits) for value in values],
            textposition="outside",
            cliponaxis=False,
            hovertext=labels,
            hoverinfo="text+x",
        )
    )
    low, high = min([0.0, *values]), max([0.0, *values])
    room = 0.2 * (high - low) or 1
    figure.update_xaxes(title=label(axis, 70), range=[low - room * (low < 0), high + room], zeroline=True)
    figure.update_yaxes(tickvals=list(range(len(rows))), ticktext=labels, autorange="reversed")
    show(figure, 100 + (36 if any("<br>" in text for text in labels) else 28) * len(rows), key)


def waterfall(steps: Sequence[tuple[str, float]], total: str, key: str) -> None:
    values = [*(value for _, value in steps), sum(value for _, value in steps)]
    labels = [label(text) for text in [*(name for name, _ in steps), total]]
    figure = go.Figure(
        go.Waterfall(
            orientation="h",
            x=values,
            y=list(range(len(values))),
            measure=[*["relative"] * len(steps), "total"],
            text=[f"{value:+.4f}" for value in values],
            textposition="outside",
            cliponaxis=False,
            hovertext=labels,
            hoverinfo="text",
            increasing_marker_color=SUPPORTING,
            decreasing_marker_color=OPPOSING,
            totals_marker_color=NEUTRAL,
            connector_line={"color": NEUTRAL, "width": 1},
        )
    )
    reached = np.cumsum([0, *values[:-1]])
    room = 0.15 * np.ptp(reached) or 1
    figure.update_xaxes(
        title="Right points to one author; left to two", range=[reached.min() - room, reached.max() + room]
    )
    figure.update_yaxes(tickvals=list(range(len(values))), ticktext=labels, autorange="reversed")
    show(figure, 100 + 34 * len(values), key)


def curves(series: Sequence[Curve], axes: tuple[str, str], key: str, marker: tuple[float, str] | None = None) -> None:
    """Shares against a quantity, each in its own colour and dashes."""
    figure = go.Figure()
    for curve, dash in zip(series, cycle(["solid", "dash", "dot", "dashdot"])):
        line = {"color": curve.colour, "dash": dash}
        figure.add_scatter(x=curve.x, y=curve.y, name=label(curve.name), line=line, mode="lines")
    if marker:
        figure.add_vline(marker[0], line={"color": NEUTRAL, "width": 2}, annotation_text=marker[1], annotation_position="top")
    figure.update_xaxes(title=axes[0])
    figure.update_yaxes(title=axes[1], tickformat=".0%", range=[-0.02, 1.02])
    figure.update_layout(legend={"orientation": "h", "y": 1.2})
    show(figure, 380, key)


def confusion(validation: Validation) -> None:
    counts = np.array(validation.confusion)
    names = [label(shortened(author.author, 28)) for author in validation.authors]
    ticks, small = list(range(len(names))), len(names) <= _NUMBERED_CELLS_UP_TO
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    cells = [
        [f"{counts[row, column]} by {names[row]} ranked {names[column]} first" for column in ticks] for row in ticks
    ]
    figure = go.Figure(
        go.Heatmap(
            z=np.where(counts > 0, shares, np.nan),
            zmin=0,
            zmax=1,
            colorscale=[[0, "#BFDDF0"], [1, SUPPORTING]],
            colorbar={
                "title": "Share of<br>the author's<br>texts",
                "tickformat": ".0%",
                "thickness": 12,
                "len": 0.8,
            },
            text=np.where(counts > 0, counts.astype(str), ""),
            texttemplate="%{text}",
            textfont={"size": 15 if small else 8},
            hovertext=cells,
            hoverinfo="text",
            hoverongaps=False,
            xgap=1,
            ygap=1,
        )
    )
    axis = {"tickvals": ticks, "ticktext": names, "tickfont_size": 13 if small else 10, "showgrid": False}
    axis |= {"zeroline": False, "constrain": "domain"}
    figure.update_xaxes(title="Ranked first", tickangle=0 if len(names) <= 3 else -90, **axis)
    figure.update_yaxes(title="True author", autorange="reversed", scaleanchor="x", **axis)
    show(figure, max(420, 220 + 15 * len(names), min(720, 200 + 45 * len(names))), "confusion")
