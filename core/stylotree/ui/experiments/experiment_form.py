"""Choosing an experiment's grid, and what it is tested on."""

import streamlit as st

from stylotree.base.phrases import counted
from stylotree.case.answers import start_answering
from stylotree.case.store import Case
from stylotree.features.sngrams import TYPES
from stylotree.published.classifiers import CLASSIFIERS, SELECTIONS
from stylotree.published.experiments.grid import Grid, read_combination, read_sizes
from stylotree.questions.evidence import Evidence
from stylotree.questions.experiment import ExperimentRequest
from stylotree.ui import frame
from stylotree.workflow.truth_table import read_labels

_SIZES = ["2", "3", "4", "2+3", "2+4", "3+4", "2+3+4"]


def show(case: Case, evidence: Evidence, shown: ExperimentRequest | None, busy: bool) -> None:
    last, labels = (shown.grid, shown.labels) if shown else (Grid(baselines=True), ())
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
            "Choose C and the threshold on an 80/20 split instead, as Posadas-Durán and others do (slower)",
            last.c is None,
        )
        baselines = st.checkbox("Add baselines: word and character n-grams, Burrows' Delta and doc2vec", last.baselines)
        if labels and not st.checkbox(f"Test on the same {counted(len(labels), 'labelled text')}", True):
            labels = ()
        table = st.file_uploader(
            "To test on disputed texts rather than on held-out known ones: a table with file and author columns"
        )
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
            grid.settings()  # refuses an empty one
            request = ExperimentRequest(grid, read_labels(evidence, table.name, table.getvalue()) if table else labels)
            start_answering(case, [request])
            st.session_state["newest request"] = request
            st.rerun()
