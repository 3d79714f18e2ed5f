"""What surrounds every page: the menu, the open case, and its running job."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import streamlit as st

from stylotree.base.errors import EXPECTED_FAILURES, explain_failure
from stylotree.case import shelf
from stylotree.case.job import Job
from stylotree.case.jobs import cancel_job, current_job, is_busy
from stylotree.case.settings import choose_parser
from stylotree.case.store import Case
from stylotree.parsing.download import WITHOUT_A_PARSER
from stylotree.parsing.parsers import NO_PARSER
from stylotree.ui import case_file, text

PAGES = {
    "Home": "app.py",
    "Evidence": "pages/1_Evidence.py",
    "Attribution": "pages/2_Attribution.py",
    "Cross-checks": "pages/3_Cross-checks.py",
    "Style profiles": "pages/4_Style_profiles.py",
    "Concordance": "pages/13_Concordance.py",
    "Map": "pages/5_Map.py",
    "Validation": "pages/6_Validation.py",
    "Verification": "pages/7_Verification.py",
    "Submissions": "pages/10_Submissions.py",
    "Changes of hand": "pages/11_Changes_of_hand.py",
    "Grouping": "pages/12_Grouping.py",
    "Search": "pages/14_Search.py",
    "Linked accounts": "pages/15_Linked_accounts.py",
    "Archive": "pages/16_Archive.py",
    "Experiments": "pages/8_Experiments.py",
    "Report": "pages/9_Report.py",
}
_GROUPS = {
    "The case": ("Home", "Evidence", "Archive"),
    "The questions": (
        "Attribution",
        "Verification",
        "Submissions",
        "Changes of hand",
        "Grouping",
        "Search",
        "Linked accounts",
    ),
    "Looking closer": ("Cross-checks", "Style profiles", "Concordance", "Map", "Validation", "Experiments"),
    "The report": ("Report",),
}
_STYLE = Path(__file__).with_name("style.css")


def set_up(title: str) -> None:
    st.set_page_config(page_title=f"{title} · Stylotree", page_icon=_STYLE.with_name("icon.svg"), layout="wide")
    st.html(_STYLE)
    st.session_state["page"] = title
    # The address holds the case, so that a reload, which empties the session, finds it again.
    name = st.query_params.get("case") or st.session_state.get("case")
    if name:
        st.session_state["case"] = name
        if st.query_params.get("case") != name:
            st.query_params["case"] = name
    with st.sidebar:
        st.header("Stylotree", anchor=False)
        for group, pages in _GROUPS.items():
            with st.container(gap="xsmall"):
                text.aside(group)
                for page in pages:
                    link(page)


@contextmanager
def case_page(page: str) -> Iterator[Case]:
    """The open case, for a page that needs one. A failure inside becomes one plain message."""
    set_up(page)
    st.title(page, anchor=False)
    name = st.session_state.get("case")
    if not name:
        lacking("No case is open.", "Home", "Open or create a case")
    try:
        case = open_case()  # closed with its last reference: callbacks outlive this run
    except EXPECTED_FAILURES as error:
        lacking(explain_failure(error), "Home", "Open or create a case")
    with plain_failures():
        with st.sidebar.container(border=True, gap="xsmall"):
            text.aside("Open case")
            text.sentence(title := case.detail("title"))
            if note := shelf.origin_note(name):
                text.aside(note)
            with st.container(horizontal=True):
                case_file.rename_button(name, title)
                case_file.export_button(name, title)
            if is_busy(case):
                _watch_job()
        if failure := st.session_state.pop("failure", None):
            text.notice(failure, "problem")
        yield case


def open_case() -> Case:
    return shelf.open_case(st.session_state["case"])


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except EXPECTED_FAILURES as error:
        text.notice(explain_failure(error), "problem")


def button(label: str, action: Callable[..., object], *arguments: object, **options: Any) -> None:
    """The action runs before the page is drawn again, and a failure is shown at its top."""

    def attempt() -> None:
        try:
            action(*arguments)
        except EXPECTED_FAILURES as error:
            st.session_state["failure"] = explain_failure(error)

    st.button(label, on_click=attempt, **options)


def confirm(
    label: str,
    question: str,
    answer: str,
    action: Callable[..., object],
    *arguments: object,
    key: str,
    disabled: bool = False,
) -> None:
    """A button that asks first. `key` names what it acts on, so that a second click cannot reach the next thing."""
    with st.popover(label, key=f"ask {key}", disabled=disabled):
        text.sentence(question)
        button(answer, action, *arguments, key=f"confirm {key}")


def link(page: str, label: str | None = None) -> None:
    name = st.session_state.get("case")
    st.page_link(PAGES[page], label=label or page, query_params={"case": name} if name else None)


def go_to(page: str, case_name: str) -> NoReturn:
    if st.session_state.get("case") != case_name:
        st.session_state.clear()
    st.session_state["case"] = case_name
    st.switch_page(PAGES[page], query_params={"case": case_name})


def forget_case() -> None:
    st.session_state.clear()
    st.query_params.clear()


def lacking(what: str, page: str, next_step: str) -> NoReturn:
    text.notice(what, "caution")
    link(page, f"{next_step} →")
    st.stop()


def show_job(case: Case, task: str | None = None) -> bool:
    """Progress while any job runs, and how the last one of this task ended if it ended badly. True while busy."""
    job = current_job(case)
    if job and job.state == "running":
        _show_progress()
        return True
    if job and task in (None, job.task) and job.state != "finished" and not _changed_since(job, case):
        if job.state == "failed":
            text.notice(job.message, "problem")
            if WITHOUT_A_PARSER in job.message:
                button("Go on without a parser", choose_parser, case, NO_PARSER, case.detail("language") or None)
        else:
            text.notice("The work was cancelled. Nothing saved was lost.", "caution")
    return False


def _changed_since(job: Job, case: Case) -> bool:
    """Whatever stopped the job may have been mended. One that was interrupted has no entry in the log."""
    actions, ending = [entry.action for entry in case.log()], f"{job.task} {job.state}"
    return ending in actions and actions[-1] != ending


@st.fragment(run_every=2)
def _watch_job() -> None:
    with plain_failures(), open_case() as case:
        if not is_busy(case):
            st.rerun()
        st.caption("Working in the background…")


@st.fragment(run_every=2)
def _show_progress() -> None:
    with plain_failures(), open_case() as case:
        job = current_job(case)
        if job is None or job.state != "running":
            st.rerun()
        if not job.is_background:
            text.notice("A command or a Python program is working on this case. The page will follow when it ends.")
            return
        st.progress(job.done, f"{job.stage}…")
        st.caption("This carries on if you switch pages or reload.")
        if st.button("Cancel"):
            cancel_job(case)
            st.rerun()
