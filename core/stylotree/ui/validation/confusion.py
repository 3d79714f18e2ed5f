"""A confusion matrix whose cells open a comparison of two authors."""

from collections import Counter

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from stylotree.base.arrays import Ints
from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import shortened
from stylotree.likelihood.validation import Validation
from stylotree.parsing.tree import Trees
from stylotree.published.experiments.confusion import SIZES, AuthorPair, compare_authors
from stylotree.questions.evidence import Evidence
from stylotree.report.palette import SUPPORTING
from stylotree.ui import charts, tables, text, widgets

_AUTHORS_SHOWN = 60
_NUMBERED_CELLS_UP_TO = 20
_PAIRS_LISTED = 30
_KEY_WORDS_SHOWN = 10


def show(evidence: Evidence, parser: str, validation: Validation) -> None:
    authors, counts = validation.confusion(_AUTHORS_SHOWN)
    clicked = _matrix(authors, np.array(counts), "confusion")
    some = f"Only the {len(authors)} most confused authors are shown. " * (len(authors) < len(validation.authors))
    tables.download(
        "confusion",
        [
            {"True author": a} | {f"Ranked first: {b}": n for b, n in zip(authors, row, strict=True)}
            for a, row in zip(authors, counts, strict=True)
        ],
    )
    st.caption(f"{some}Click a cell off the diagonal to see why two authors might be confused.")
    misses = Counter((miss.author, miss.ranked_first) for miss in validation.misattributed)
    pairs = list(dict.fromkeys([*filter(None, [clicked]), *(pair for pair, _ in misses.most_common(_PAIRS_LISTED))]))
    if pairs:
        labels = ["No pair chosen", *(f"{true} taken for {first} ({misses[true, first]})" for true, first in pairs)]
        if chosen := widgets.pick("Why are these two confused?", labels, int(clicked is not None)):
            with st.container(border=True):
                _comparison(_author_pair(evidence, parser, pairs[chosen - 1]))


def _author_pair(evidence: Evidence, parser: str, authors: tuple[str, str]) -> AuthorPair:
    def parses(author: str) -> tuple[str, list[Trees]]:
        own = [document for document in evidence.documents("known") if document.author == author]
        if not own:
            raise StylotreeError(f"The case no longer has a known text by {author}. Run the analysis again.")
        return author, [evidence.cache.trees(document.text_hash, parser) for document in own]

    basis = repr([parser, authors, evidence.digests["known"]])
    return evidence.cache.remembered("author pair", basis, lambda: compare_authors(*map(parses, authors)))


def _comparison(pair: AuthorPair) -> None:
    from wordcloud import WordCloud

    text.sentence(pair.summary)
    for column, portrait in zip(st.columns(2), pair.portraits, strict=True):
        with column:
            text.heading(portrait.author)
            if portrait.word_counts:
                cloud = WordCloud(
                    width=320, height=150, scale=2, background_color="white", random_state=0, color_func=_ink
                )
                st.image(cloud.generate_from_frequencies(portrait.word_counts).to_array())
    lists = {"Weightiest words (tf-idf)": [list(p.key_words)[:_KEY_WORDS_SHOWN] for p in pair.portraits]}
    for size in SIZES:
        lists[f"Most frequent POS-Word, size {size}"] = [p.frequent[size] for p in pair.portraits]
        lists[f"Most distinctive POS-Word, size {size}"] = [p.distinctive[size] for p in pair.portraits]
    rows = [
        {"": what} | {f"By {p.author}": " · ".join(own) for p, own in zip(pair.portraits, both, strict=True)}
        for what, both in lists.items()
    ]
    tables.wrapped("two authors", rows, {})


def _ink(*arguments: object, **options: object) -> str:
    return SUPPORTING


def _matrix(authors: list[str], counts: Ints, key: str) -> tuple[str, str] | None:
    """The true and the first-ranked author of the cell last clicked."""
    names = [charts.label(shortened(author, 28)) for author in authors]
    ticks, small = list(range(len(names))), len(names) <= _NUMBERED_CELLS_UP_TO
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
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
            hoverinfo="skip",
            xgap=1,
            ygap=1,
        )
    )
    # A heat map takes no clicks, so an unseen marker lies on each cell.
    rows, columns = (side.tolist() for side in np.nonzero(counts + small))
    figure.add_scatter(
        x=columns,
        y=rows,
        mode="markers",
        marker={"opacity": 0, "size": 40 if len(names) <= 8 else 12, "symbol": "square"},
        selected_marker_opacity=0,
        unselected_marker_opacity=0,
        customdata=[f"{row} {column}" for row, column in zip(rows, columns, strict=True)],
        hovertext=[f"{counts[r, c]} by {names[r]} ranked {names[c]} first" for r, c in zip(rows, columns, strict=True)],
        hoverinfo="text",
    )
    axis = {"tickvals": ticks, "ticktext": names, "tickfont_size": 13 if small else 10, "showgrid": False}
    axis |= {"zeroline": False, "constrain": "domain"}
    figure.update_xaxes(
        title="Ranked first", range=[-0.5, len(names) - 0.5], tickangle=0 if len(names) <= 3 else -90, **axis
    )
    figure.update_yaxes(title="True author", range=[len(names) - 0.5, -0.5], scaleanchor="x", **axis)
    height = max(420, 220 + 15 * len(names), min(720, 200 + 45 * len(names)))
    clicked = charts.show(figure, height, key, clickable=True)
    row, column = map(int, str(clicked).split()) if clicked else (0, 0)
    return (authors[row], authors[column]) if row != column and max(row, column) < len(authors) else None
