"""Choosing an experiment's grid, and what it is tested on."""

import streamlit as st

from stylotree.base.phrases import counted
from stylotree.case.store import Case
from stylotree.features.sngrams import TYPES
from stylotree.published.classifiers import CLASSIFIERS, SELECTIONS
from stylotree.published.experiments.grid import Grid, read_combination, read_sizes
from stylotree.ui import frame
from stylotree.workflow.experiments import forget_test_set, grid_of, label_test_set, labelled_tests, plan_experiment
from stylotree.workflow.jobs import start_job

_SIZES = ["2", "3", "4", "2+3", "2+4", "3+4", "2+3+4"]


def show(case: Case, busy: bool) -> None:
    last = grid_of(case) or Grid(baselines=True)
    with st.form("grid", border=False), frame.plain_failures():
        types = st.multiselect("Sn-gram types", TYPES, [name for name in last.types if name in TYPES])
        first, second, third = st.columns(3)
        chosen = ["+".join(map(str, sizes)) for sizes in last.sizes]
        sizes = first.multiselect("Sizes, alone or together", dict.fromkeys([*_SIZES, *chosen]), chosen)
        classifiers = second.multiselect("Classifiers", CLASSIFIERS, last.classifiers, CLASSIFIERS.__getitem__)
        selections = third.multiselect("Feature selection", SELECTIONS, last.selections, SELECTIONS.__getitem__)
        written = "; ".join(",".join(f"{p.type}:{p.size_label}" for p in parts) for parts in last.combinations)
        combined = st.text_input(
            "Types combined, with semicolons between settings", written, placeholder="POS-Word:2+3,DR-Word:2"
        )
        first, second, third = st.columns(3)
        children = first.number_input("Children kept per node", 1, 20, last.max_children)
        c = second.number_input("C", 0.001, 1000.0, last.c or 0.1, format="%g")
        threshold = third.number_input(
            "Variance threshold", 0.0, 100.0, 0.001 if last.threshold is None else last.threshold, format="%g"
        )
        tune = st.checkbox(
            "Choose C and the threshold on an 80/20 split instead, as the paper does (slower)", last.c is None
        )
        baselines = st.checkbox("Add baselines: word and character n-grams, Burrows' Delta and doc2vec", last.baselines)
        if st.form_submit_button("Run the experiment", type="primary", disabled=busy):
            grid = Grid(
                tuple(types),
                tuple(map(read_sizes, sizes)),
                tuple(classifiers),
                tuple(selections),
                tuple(read_combination(typed) for typed in combined.split(";") if typed.strip()),
                children,
                None if tune else c,
                None if tune else threshold,
                baselines,
            )
            plan_experiment(case, grid)
            start_job(case, "experiment")
            st.rerun()


def test_set(case: Case, busy: bool) -> None:
    if tests := labelled_tests(case):
        st.write(f"Experiments are tested on {counted(len(tests), 'labelled disputed text')}.")
        frame.button("Test on the known texts instead", forget_test_set, case, disabled=busy)
    st.write(
        "Add the test texts as disputed texts. Then give their authors here, in a table with file and author columns."
    )
    if upload := st.file_uploader("The table of true authors"):
        frame.button("Use these labels", label_test_set, case, upload.name, upload.getvalue(), disabled=busy)
