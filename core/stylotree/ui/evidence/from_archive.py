"""Taking texts from one of the shelf's archives."""

from collections.abc import Sequence

import streamlit as st

from stylotree.base.phrases import counted
from stylotree.case import shelf
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence.document import Role
from stylotree.ui import frame, text, widgets
from stylotree.workflow.from_archive import REFERENCE_WRITERS, take_known, take_reference


def show(case: Case, busy: bool, roles: Sequence[Role]) -> None:
    archives = [one for one in shelf.archives() if one.name != st.session_state["case"]]
    if not archives:
        text.aside("There is no archive to draw on. Make one of a case on its Archive page, or import one on Home.")
        return
    name = archives[widgets.pick("Archive", [one.title for one in archives], key=f"archive {roles}")].name
    known = "Take the students' earlier work" if case.documents("claimed") else "Take all its writers as candidates"
    with st.container(horizontal=True):
        for role in roles:
            label = known if role == "known" else "Take a reference from it"
            frame.button(label, _take, case, name, role, key=f"take {role} {roles}", disabled=busy)
    picked = (
        f" A reference is the {REFERENCE_WRITERS} writers most like this case's in kind, and any text that it may copy."
    )
    text.aside(f"The case keeps its own copies.{picked * ('reference' in roles)}")


def _take(case: Case, name: str, role: Role) -> None:
    with st.spinner("Taking the texts…"), shelf.copy_in_memory(name) as archive:
        before = len(case.all_documents())
        (take_known if role == "known" else take_reference)(case, archive)
        screen(case)
    st.session_state["receipt"] = [f"Added {counted(len(case.all_documents()) - before, 'text')} from the archive."]
