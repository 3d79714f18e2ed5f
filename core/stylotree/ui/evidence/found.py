"""What was found in chosen files, before it counts: who, how much, what was left out, and what needs an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import streamlit as st
from natsort import natsorted

from stylotree.base.phrases import counted, listed, shortened
from stylotree.case.store import Case
from stylotree.evidence.authors import doubts
from stylotree.evidence.choices import Choices, Doubt
from stylotree.evidence.document import NEEDS_AUTHOR, WITH_AUTHOR, Document, Role
from stylotree.evidence.people import lookalikes_among
from stylotree.evidence.sources import Delivery, origin_of
from stylotree.ui import text, widgets
from stylotree.workflow.intake import Intake, Label, Source

ROLES: dict[str, Role] = {"known": "known", "disputed": "disputed", "reference": "reference", "handed in": "claimed"}
WORDS = {role: word for word, role in ROLES.items()}
_LEAVE_OUT = "leave out"
_ROLE_WORDS = [*ROLES, _LEAVE_OUT]
_AUTHORS_FROM = {"folder": "The folder", "sender": "The sender", "file-name": "The start of the file's name"}
_SHOWN, _ROWS_PER_PAGE = 5, 15


@dataclass(frozen=True)
class Offer:
    title: str
    role: Role
    author: str | None
    deliver: Callable[[Choices], Delivery]
    identity: str
    """Changes with the files."""


def show(case: Case, offer: Offer) -> tuple[Intake, dict[Source, Label]] | None:
    """None while a question is open."""
    prefix = f"found {offer.title} {hash(offer.identity)}"
    choices = Choices(**{field.name: st.session_state.get(f"{prefix} {field.name}") for field in fields(Choices)})
    basis = hash((offer.identity, offer.author, choices, case.last_seal()))
    with st.container(border=True):
        text.heading(f"Found in {offer.title}")
        if st.session_state.get(slot := f"found {offer.title}", [None])[0] != basis:
            with st.spinner("Reading the files…"):
                delivery = offer.deliver(choices)
                asked = doubts(delivery, offer.role, offer.author)
                read = None if asked else Intake.of(case, delivery, offer.role, offer.author)
            st.session_state[slot] = basis, delivery, asked, read
        _, delivery, asked, intake = st.session_state[slot]
        if asked:
            _ask(asked[0], prefix)
        # The rows outlive a change of the files, so that one more file undoes no merge.
        labels = _people(case, intake, f"found {offer.title} rows") if intake else {}
        if intake:
            _rest(case, intake, labels)
        _how_it_is_read(delivery, offer.role, prefix)
    return (intake, labels) if intake else None


def forget() -> None:
    for key in [key for key in st.session_state if str(key).startswith("found ")]:
        del st.session_state[key]


def _ask(doubt: Doubt, prefix: str) -> None:
    text.notice(doubt.cause, "caution", "Only you can settle this")
    answers, key = dict(doubt.answers), f"{prefix} {doubt.option}"

    def settle() -> None:
        st.session_state[key] = st.session_state[f"{key}?"]

    st.selectbox("Which is right?", answers, None, answers.__getitem__, key=f"{key}?", on_change=settle)


def _people(case: Case, intake: Intake, prefix: str) -> dict[Source, Label]:
    """A row for each address, so that names alone merge and split people."""
    proposed, sources = intake.labels(case.all_documents()), intake.sources()
    order = natsorted(sources, key=lambda source: (proposed[source].name or "").casefold())
    keys = {source: f"{prefix} {hash((source, proposed[source]))}" for source in order}
    if order:
        texts = counted(len(intake.new), "text")
        st.caption(f"{texts} found. Nothing counts until you press Add, below. Rows with the same name are one person.")
    pages = [order[first : first + _ROWS_PER_PAGE] for first in range(0, len(order), _ROWS_PER_PAGE)] or [[]]
    names = [
        f"{proposed[page[0]].name or 'No name'} to {proposed[page[-1]].name or 'no name'}" for page in pages if page
    ]
    for source in pages[widgets.pick(f"All {len(order):,} rows", names, key=f"{prefix} page") if len(pages) > 1 else 0]:
        naming, roles, about = st.columns([3, 2, 5], vertical_alignment="center")
        name, role = proposed[source]
        plain: dict[str, Any] = {"label_visibility": "collapsed", "persist_state": "page"}
        usual = _ROLE_WORDS.index(WORDS[role] if role else _LEAVE_OUT)
        word = roles.selectbox("Role", _ROLE_WORDS, usual, key=f"{keys[source]} role", **plain)
        takes_name = ROLES.get(word) in WITH_AUTHOR
        hint = "Author, if known" if word == "reference" else "Who wrote these?" if takes_name else "Writer in question"
        naming.text_input(
            "Name", name or "", 200, f"{keys[source]} name", placeholder=hint, disabled=not takes_name, **plain
        )
        with about:
            text.aside(_about(source, sources[source], name))

    def label(source: Source) -> Label:
        name = st.session_state.get(f"{keys[source]} name", proposed[source].name) or ""
        word = st.session_state.get(f"{keys[source]} role")
        return Label(" ".join(name.split()) or None, ROLES.get(word) if word else proposed[source].role)

    return {source: label(source) for source in order}


def _about(source: Source, documents: Sequence[Document], name: str | None) -> str:
    size = f"{counted(len(documents), 'text')}, {counted(sum(document.words for document in documents), 'word')}"
    assignments = listed(list(dict.fromkeys(filter(None, (document.assignment for document in documents)))), 3)
    files = listed(list(dict.fromkeys(shortened(origin_of(document), 50) for document in documents)), 2)
    return " · ".join(filter(None, [source.sender if source.sender != name else None, size, assignments or files]))


def _rest(case: Case, intake: Intake, labels: Mapping[Source, Label]) -> None:
    if nameless := sum(label.role in NEEDS_AUTHOR and not label.name for label in labels.values()):
        text.notice(
            f"Who wrote these? Type a name in {counted(nameless, 'row')}, or those texts will be refused.", "caution"
        )
    new: list[Document] = [item.document for item in intake.labelled(labels).new]
    names = {document.author for document in new}
    pairs = [pair for pair in lookalikes_among([*case.all_documents(), *new]) if names.intersection(pair[:2])]
    _lines(
        [f"{one} and {other} may be one person: {why}. If so, give them one name." for one, other, why in pairs],
        "caution",
    )
    _lines([finding.message for finding in intake.refused], "problem")
    _lines([finding.message for finding in intake.remarks], "answer")
    if intake.present:
        text.aside(f"Already in the case, where your decisions on them hold: {counted(len(intake.present), 'text')}.")


def _lines(lines: Sequence[str], tone: text.Tone) -> None:
    if lines:
        text.notice("\n".join([*lines[:_SHOWN], *[f"And {len(lines) - _SHOWN:,} more."] * (len(lines) > _SHOWN)]), tone)


def _how_it_is_read(delivery: Delivery, role: Role, prefix: str) -> None:
    titles = {title: title for table in delivery.tables for title in table.columns} | {"": "None"}
    boxes: dict[str, tuple[str, Mapping[Any, str], str]] = {}
    for column in ("text", "author", "date") if delivery.tables else ():
        used = listed(list(dict.fromkeys(getattr(table, column) or "none" for table in delivery.tables)), 3)
        boxes[f"{column}_column"] = f"The {column} column", titles, f"As found: {used}"
    if delivery.kinds:
        boxes["day_first"] = "A date such as 01/02", {True: "1 February", False: "2 January"}, "As the file shows"
    if role in WITH_AUTHOR:
        boxes["authors_from"] = "What names the author", _AUTHORS_FROM, "As found"
    if boxes:
        with st.expander("How the files are read"):
            for place, (option, (label, names, usual)) in zip([*st.columns(3)] * 2, boxes.items(), strict=False):
                place.selectbox(
                    label, list(names), None, names.__getitem__, key=f"{prefix} {option}", placeholder=usual
                )
