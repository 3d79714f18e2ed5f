"""Charts of whole texts: the map and the dendrogram."""

import textwrap
from collections.abc import Sequence
from html import escape

import plotly.graph_objects as go
import streamlit as st

from stylotree.report.palette import DISPUTED, NEUTRAL, author_colour, author_colours
from stylotree.style.overview import Dendrogram, Overview
from stylotree.ui import charts

_SYMBOLS = ("circle", "triangle-up", "square", "diamond", "pentagon", "triangle-down", "hexagon")
_AUTHORS_IN_LEGEND = 25
_LABELLED_DISPUTED = 4
_NAME_WIDTH = 60


def scatter(overview: Overview, authors: Sequence[str]) -> None:
    groups: dict[str | None, list[int]] = {author: [] for author in [*authors, None]}
    for number, item in enumerate(overview.items):
        groups[item.author].append(number)
    disputed, figure = groups.pop(None), go.Figure()

    def add(members: list[int], name: str, marker: dict[str, object], **more: object) -> None:
        x, y = zip(*(overview.positions[n] for n in members), strict=True)
        names = [_whole(overview.items[n].label) for n in members]
        figure.add_scatter(
            x=x, y=y, name=name, marker=marker, hovertext=names, hoverinfo="text", **({"mode": "markers"} | more)
        )

    size = 10 if len(overview.items) < 300 else 5
    if len(authors) <= _AUTHORS_IN_LEGEND:
        for n, members in enumerate(groups.values()):
            add(
                members,
                _whole(authors[n], 30),
                {"color": author_colour(n), "symbol": _SYMBOLS[n % len(_SYMBOLS)], "size": size},
            )
    else:
        colours = [author_colour(n) for n, members in enumerate(groups.values()) for _ in members]
        add([n for members in groups.values() for n in members], "Known", {"color": colours, "size": size})
    if disputed:
        few = len(disputed) <= _LABELLED_DISPUTED
        labels = {"mode": "markers+text", "text": [_whole(overview.items[n].name, 30) for n in disputed]} if few else {}
        add(
            disputed,
            "Disputed",
            {"color": _ink(), "symbol": "x", "size": size + 2},
            textposition="top center",
            cliponaxis=False,
            **labels,
        )
    figure.update_xaxes(title=f"First component ({overview.variance_shares[0]:.0%} of the variation)", zeroline=False)
    figure.update_yaxes(title=f"Second component ({overview.variance_shares[1]:.0%})", zeroline=False)
    charts.show(figure, 520, "map")


def dendrogram(tree: Dendrogram, authors: Sequence[str]) -> None:
    colours, places, figure = author_colours(authors), list(range(len(tree.leaves))), go.Figure()
    x, y = ([value for link in tree.links for value in (*link[axis], None)] for axis in (0, 1))
    figure.add_scatter(x=x, y=y, mode="lines", line={"color": NEUTRAL, "width": 1}, hoverinfo="skip")
    marker = {
        "color": [colours[leaf.author] if leaf.author else _ink() for leaf in tree.leaves],
        "symbol": ["circle" if leaf.author else "x" for leaf in tree.leaves],
        "size": 9,
    }
    figure.add_scatter(x=[0] * len(places), y=places, mode="markers", marker=marker, hoverinfo="skip")
    names = [_whole(leaf.label) if leaf.author else f"<b>{_whole(leaf.label)}</b>" for leaf in tree.leaves]
    figure.update_xaxes(title="Distance", autorange="reversed", zeroline=False)
    figure.update_yaxes(
        tickvals=places, ticktext=names, side="right", range=[len(places), -1], showgrid=False, zeroline=False
    )
    figure.update_layout(showlegend=False)
    charts.show(figure, 100 + 17 * len(places) * (1 + max(name.count("<br>") for name in names)), "dendrogram")


def _whole(name: str, width: int = _NAME_WIDTH) -> str:
    """Wrapped, and never cut short."""
    return "<br>".join(escape(line, quote=False) for line in textwrap.wrap(name, width))


def _ink() -> str:
    return "#F2F2F2" if st.context.theme.type == "dark" else DISPUTED
