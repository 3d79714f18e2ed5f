"""The form for a case's method, parser, language, kinds of writing and encoder."""

import streamlit as st

from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import capitalised
from stylotree.case import settings
from stylotree.case.store import Case
from stylotree.likelihood.weights import load_engine
from stylotree.parsing.parsers import PARSER_NAMES
from stylotree.ui import frame, population, text, widgets
from stylotree.workflow.dialogue import choose_dialogue, counts_dialogue


def show(case: Case, busy: bool) -> None:
    now = settings.settings_of(case)
    preset, choice = now.preset, now.parser
    presets = list(dict.fromkeys([*settings.PRESET_NAMES, preset]))
    chosen = widgets.kept(st.radio, "The method that ranks", presets, presets.index(preset), format_func=_title)
    if recipe := now.recipe:
        text.aside(recipe.title)
    parsers = list(PARSER_NAMES)
    first, second, third = st.columns(3)
    parser = widgets.kept(
        first.selectbox, "Parser", parsers, parsers.index(choice.parser), format_func=PARSER_NAMES.__getitem__
    )
    model = widgets.kept(
        second.text_input, "Its model or package, or a folder", choice.model or "", placeholder="the usual one"
    )
    language = widgets.kept(
        third.text_input, "Language code", case.detail("language"), placeholder=f"detected: {choice.language}"
    )
    leave_out = widgets.kept(st.checkbox, "Leave dialogue out of every text", not counts_dialogue(case))
    st.caption("For fiction, where characters have voices of their own. The preview shows what goes.")
    st.caption("A setting changed after the first result is stated on page one of the report.")
    with frame.plain_failures():
        if st.button("Save settings", disabled=busy):
            settings.choose_parser(case, parser, language.strip().lower() or None, model.strip() or None)
            if chosen != preset:
                settings.choose_preset(case, chosen)
            choose_dialogue(case, not leave_out)
            st.rerun()
    st.subheader(population.TITLE, anchor=False)
    population.choose(case, load_engine(shipped_engine()), busy)


def _title(preset: str) -> str:
    return capitalised(settings.PRESET_TITLES[preset])
