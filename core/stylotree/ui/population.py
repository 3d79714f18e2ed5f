"""The form for the kind of writing on each side, and for the use of the encoder."""

from collections.abc import Mapping
from typing import TypeVar

import streamlit as st

from stylotree.case.settings import choose_encoder, choose_kinds, settings_of
from stylotree.case.store import Case
from stylotree.evidence.language import ENGLISH
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.method import ENCODED_UP_TO_WORDS, StatedKinds
from stylotree.likelihood.panel import Alternative
from stylotree.questions.advice import on_confirming
from stylotree.ui import frame, text, widgets

TITLE = "Kinds of writing, and the encoder"
_RELATIONS: dict[bool | None, str] = {False: "They are of one kind", True: "They differ in kind"}
_ENCODER = {None: "By default", True: "Always", False: "Never"}
Value = TypeVar("Value")


def choose(case: Case, engine: Engine, busy: bool, found: Alternative | None = None) -> None:
    """`found` is a current result's. It gives the suggestions, for whatever the analyst has not stated."""
    settings = settings_of(case)
    stated, titles = settings.kinds, engine.populations(settings.parser.language)
    known, questioned, relation = _suggestions(stated, found, titles)
    like: dict[str | None, str] = {name: f"Like {titles[name]}" for name in sorted(titles, key=titles.__getitem__)}
    sides = [stated.population, stated.questioned_population]
    # A choice that was made for another language or model must be there to be undone.
    like |= {name: f"Like {name}" for name in sides if name and name not in like}
    if like:
        left, right = st.columns(2)
        with left:
            sides[0] = _select("The known writing", {None: known, **like}, sides[0])
        with right:
            sides[1] = _select("The questioned writing", {None: questioned, **like}, sides[1])
        st.caption(
            "Unless you say otherwise below, to name another kind for the questioned writing is to say they differ."
        )
    else:
        st.caption("The model has no population for this language. Other candidates and reference texts stand in.")
    differ = _select("The two sides", {None: relation, **_RELATIONS}, stated.differ)
    kinds, encoder = StatedKinds(sides[0], sides[1], differ), settings.encoder
    if settings.parser.language == ENGLISH or encoder:
        encoder = _select("Use the encoder", _ENCODER, encoder)
        st.caption(
            "The encoder is a neural network that reads English. It is slow, and takes a download of 500 MB. "
            f"By default it serves a lone candidate, and cases with up to {ENCODED_UP_TO_WORDS:,} known words, if a "
            "parser is used."
        )
    with frame.plain_failures():
        if st.button("Use these choices", disabled=busy or (kinds, encoder) == (stated, settings.encoder)):
            choose_kinds(case, kinds)
            choose_encoder(case, encoder)
            st.rerun()


def advise(*assumed: Kinds | None) -> None:
    if advice := on_confirming(assumed, f"under “{TITLE}”, below"):
        text.notice(advice, "caution")


def _suggestions(stated: StatedKinds, found: Alternative | None, titles: Mapping[str, str]) -> tuple[str, str, str]:
    known, questioned, relation = "The closest kind", "The closest kind", "Let the model judge"
    if found and found.title and not found.is_chosen:
        known = f"Suggested: like {found.title}"
    if found and (closest := titles.get(found.questioned_population or "")) and not stated.questioned_population:
        questioned = f"Suggested: like {closest}"
    if found and found.title and stated.differ is None and not stated.questioned_population:
        relation = f"Suggested: {_RELATIONS[found.kinds_differ].lower()}"
    return known, questioned, relation


def _select(label: str, options: Mapping[Value, str], now: Value) -> Value:
    return list(options)[widgets.pick(label, list(options.values()), list(options).index(now))]
