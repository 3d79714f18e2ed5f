"""How do other features and classifiers do here?"""

from functools import partial

import streamlit as st

from stylotree.base.proportions import Rate
from stylotree.case.store import Case
from stylotree.ui import confusion, experiment_charts, experiment_form, frame, tables, text, widgets
from stylotree.workflow.attribution import obstacle
from stylotree.workflow.experiments import Experiment, current_experiment
from stylotree.workflow.jobs import start_job
from stylotree.workflow.settings import adopt, recipe_of

ACCURACY_COLUMNS = ["Features", "Classifier", "Selection", "Accuracy", "Low", "High", "Texts", "Features kept"]
COST_COLUMNS = ["Features", "Classifier", "Selection", "Counting (s)", "Counting (MB)", "Fitting (s)", "Fitting (MB)"]


def show_table(experiment: Experiment) -> None:
    runs = sorted(experiment.runs, key=lambda run: -run.outcome.accuracy)
    rows = [{column: run.row[column] for column in ACCURACY_COLUMNS} for run in runs]
    tables.show(
        "experiment", rows, dict.fromkeys(["Accuracy", "Low", "High"], "percent") | {"Features kept": "localized"}
    )
    st.caption("Low and High bound a 95% interval. Click a column's title to sort by it.")


def show_figures(experiment: Experiment) -> None:
    groups = list(dict.fromkeys((run.classifier, run.selection) for run in experiment.runs if run.recipe))
    if not groups:
        return
    group = groups[widgets.pick("Classifier and selection", [", ".join(group) for group in groups])]
    cells = experiment_charts.by_type_and_size([r for r in experiment.runs if (r.classifier, r.selection) == group])
    if not cells:
        text.notice("These figures compare single types, and this experiment has none.", "caution")
        return
    st.subheader("Accuracy, with 95% intervals", anchor=False)
    experiment_charts.heat_map(cells)
    st.subheader("Do mixed types (solid) beat homogeneous ones (dotted)?", anchor=False)
    experiment_charts.ablation(cells)
    st.subheader("Feature counts", anchor=False)
    experiment_charts.feature_counts(cells)


def show_costs(experiment: Experiment) -> None:
    parsing = experiment.parsing
    text.sentence(
        f"Parsing with {experiment.parser} took {parsing.seconds:,.1f} seconds and {parsing.megabytes:,.0f} MB, once "
        "for all runs. Texts that the case had parsed before cost nothing."
    )
    tables.show("time and memory", [{column: run.row[column] for column in COST_COLUMNS} for run in experiment.runs])
    st.caption("Memory is the most that a stage held above what was held before it. Runs share their counting.")


def show_run(experiment: Experiment, case: Case, busy: bool) -> None:
    runs = sorted(experiment.runs, key=lambda run: -run.outcome.accuracy)
    run = runs[widgets.pick("Run", [f"{run.outcome.accuracy:.1%}: {run.title}" for run in runs])]
    if run.recipe and run.recipe == recipe_of(case):
        text.notice("The case ranks by this setting. The Evidence page's settings lead back to the default.", "good")
        frame.link("Attribution", "See the attribution →")
    elif run.recipe:
        frame.button("Adopt this setting for the case", adopt, case, run.recipe, disabled=busy)
        st.caption("The log records the choice, and page one of the report states it.")
    confusion.show(case, experiment.parser, run.outcome)


with frame.case_page("Experiments") as case:
    if lack := obstacle(case, 2):
        frame.lacking(lack, "Evidence", "Add known texts")
    experiment = current_experiment(case)
    with st.container():
        if experiment and experiment.runs:
            best = max(experiment.runs, key=lambda run: run.outcome.accuracy)
            text.notice(
                f"On {experiment.tested_on}, the best of {len(experiment.runs):,} settings is right for "
                f"{Rate.of(best.outcome.accuracy, best.outcome.texts)}. The best of many looks better than it is.\n"
                f"It is: {best.title}."
            )
        else:
            text.notice("Try the sn-gram paper's types, sizes and classifiers on this case's texts.")
        busy = frame.show_job(case, "experiment")
        if experiment and len(experiment.runs) < experiment.planned and not busy:
            frame.button(f"Resume: {experiment.planned - len(experiment.runs):,} to go", start_job, case, "experiment")
    with st.expander("The grid", expanded=not experiment and not busy):
        experiment_form.show(case, busy)
    with st.expander("A labelled test set"):
        experiment_form.test_set(case, busy)
    if experiment and experiment.runs:
        views = {"Table": show_table, "Figures": show_figures, "Time and memory": show_costs}
        widgets.tabs(experiment, {**views, "One run": partial(show_run, case=case, busy=busy)})
