"""An experiment's runs, drawn as by Posadas-Durán and others (2025): a heat map, the ablation and feature counts."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from stylotree.features.sngrams import TYPES
from stylotree.published.experiments.bench import Run
from stylotree.report.palette import author_colour
from stylotree.ui import charts

_ABLATIONS = (("POS", "Word"), ("DR", "Word"), ("POS", "DR"))
_SYMBOLS = ("circle", "square", "diamond", "triangle-up")
_PATTERNS = ("", "/", ".", "x", "-", "|", "+")
Cells = dict[str, dict[str, Run]]
"""By type and then by sizes."""


def by_type_and_size(runs: Sequence[Run]) -> Cells:
    cells: Cells = {}
    for run in runs:
        if run.recipe and len(run.recipe.parts) == 1 and run.recipe.parts[0].type in TYPES:
            cells.setdefault(run.recipe.parts[0].type, {})[run.recipe.parts[0].size_label] = run
    return cells


def heat_map(cells: Cells) -> None:
    sizes = _sizes(cells)
    outcomes = [[own[size].outcome if size in own else None for size in sizes] for own in cells.values()]
    figure = go.Figure(
        go.Heatmap(
            x=sizes,
            y=list(cells),
            z=[[found and found.accuracy for found in row] for row in outcomes],
            text=[
                [found and "{:.1%} ({:.0%}–{:.0%})".format(found.accuracy, *found.interval) for found in row]
                for row in outcomes
            ],
            texttemplate="%{text}",
            colorscale=[[0, "#E8F3FA"], [1, "#56B4E9"]],
            textfont={"color": "black"},
            colorbar={"tickformat": ".0%", "thickness": 12},
            hoverinfo="skip",
            xgap=2,
            ygap=2,
        )
    )
    figure.update_xaxes(title="Sizes", type="category")
    figure.update_yaxes(autorange="reversed")
    charts.show(figure, 130 + 36 * len(cells), "heat map")


def ablation(cells: Cells) -> None:
    """Each pair of labels: the two homogeneous types against the two mixed."""
    for column, (one, other) in zip(st.columns(len(_ABLATIONS)), _ABLATIONS, strict=True):
        figure = go.Figure()
        for name, symbol in zip((one, other, f"{one}-{other}", f"{other}-{one}"), _SYMBOLS, strict=True):
            if own := cells.get(name):
                figure.add_scatter(
                    x=list(own),
                    y=[run.outcome.accuracy for run in own.values()],
                    name=name,
                    mode="lines+markers",
                    marker_symbol=symbol,
                    line={"color": author_colour(_SYMBOLS.index(symbol)), "dash": "solid" if "-" in name else "dot"},
                )
        figure.update_xaxes(title="Sizes", type="category")
        figure.update_yaxes(title="Accuracy", tickformat=".0%")
        figure.update_layout(legend={"orientation": "h", "yanchor": "top", "y": -0.25}, showlegend=True)
        with column:
            charts.show(figure, 420, f"ablation {one} {other}")


def feature_counts(cells: Cells) -> None:
    figure = go.Figure()
    for n, size in enumerate(_sizes(cells)):
        counts = [own[size].counted if size in own else None for own in cells.values()]
        marker = {"color": author_colour(n), "pattern": {"shape": _PATTERNS[n % len(_PATTERNS)], "fillmode": "overlay"}}
        figure.add_bar(x=list(cells), y=counts, name=f"Size {size}", marker=marker)
    figure.update_yaxes(title="Distinct features in the known texts", type="log", dtick=1)
    charts.show(figure, 380, "feature counts")


def _sizes(cells: Cells) -> list[str]:
    return list(dict.fromkeys(size for own in cells.values() for size in own))
