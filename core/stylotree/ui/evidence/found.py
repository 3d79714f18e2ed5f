"""What was found in chosen files, before it counts: who, how much, what was left out, and what needs an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import pandas as pd
import streamlit as st

from stylotree.base.phrases import counted, listed
from stylotree.case.store import Case
from stylotree.evidence.authors import doubts
from stylotree.evidence.choices import Choices, Doubt
from stylotree.evidence.document import WITH_AUTHOR, Document, Role
from stylotree.evidence.people import lookalikes_among
from stylotree.evidence.sources import Delivery, origin_of
from stylotree.ui import tables, text
from stylotree.workflow.intake import Intake, Label, Source

ROLES: dict[str, Role] = {"known": "known", "disputed": "disputed", "reference": "reference", "handed in": "claimed"}
_LEAVE_OUT = "leave out"
_AUTHORS_FROM = {"folder": "The folder", "sender": "The sender", "file-name": "The start of the file's name"}
_SHOWN = 5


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
        text.sentence(offer.title)
        if st.session_state.get(slot := f"found {offer.title}", [None])[0] != basis:
            with st.spinner("Reading the files…"):
                delivery = offer.deliver(choices)
                asked = doubts(delivery, offer.role, offer.author)
                read = None if asked else Intake.of(case, delivery, offer.role, offer.author)
            st.session_state[slot] = basis, delivery, asked, read
        _, delivery, asked, intake = st.session_state[slot]
        if asked:
            _ask(asked[0], prefix)
        labels = _people(case, intake, f"{prefix} {hash(choices)} {offer.author}") if intake else {}
        if intake:
            _rest(case, intake, labels)
        _how_it_is_read(delivery, offer.role, prefix)
    return (intake, labels) if intake else None


def forget() -> None:
    for key in [key for key in st.session_state if str(key).startswith("found ")]:
        del st.session_state[key]


def _ask(doubt: Doubt, prefix: str) -> None:
    text.notice(doubt.cause, "caution", "Only you can settle this")
    answers = dict(doubt.answers)
    answer = st.selectbox("Which is right?", answers, None, answers.__getitem__, key=f"{prefix} {doubt.option}?")
    settled = {f"{prefix} {doubt.option}": answer}
    st.button(
        "Read them so", on_click=st.session_state.update, args=(settled,), disabled=answer is None, key=f"{prefix} so"
    )


def _people(case: Case, intake: Intake, key: str) -> dict[Source, Label]:
    sources, proposed = intake.sources(), intake.labels(case.all_documents())
    if not sources:
        return {}
    words = {role: word for word, role in ROLES.items()}
    rows = [
        {
            "Name": proposed[source].name or "",
            "Role": words.get(proposed[source].role or "known"),
            "Sent as": source.sender if source.sender and source.sender != proposed[source].name else "",
            "Texts": len(own),
            "Words": sum(document.words for document in own),
            "Assignments": listed(list(dict.fromkeys(filter(None, (d.assignment for d in own)))), 3),
            "In": listed(list(dict.fromkeys(map(origin_of, own))), 2),
        }
        for source, own in sources.items()
    ]
    shown = pd.DataFrame(rows).drop(columns=[c for c in ("Sent as", "Assignments") if not any(row[c] for row in rows)])
    layout = tables.layout(rows, {"Words": "localized"})
    layout["column_config"] |= {"Role": st.column_config.SelectboxColumn(options=[*ROLES, _LEAVE_OUT], required=True)}
    fixed = shown.columns.difference(["Name", "Role"]).tolist()
    edited = st.data_editor(shown, key=f"{key} {hash(tuple(sources))}", disabled=fixed, **layout).fillna("")
    names = (" ".join(name.split()) or None for name in edited["Name"])
    return dict(zip(sources, map(Label, names, map(ROLES.get, edited["Role"])), strict=True))


def _rest(case: Case, intake: Intake, labels: Mapping[Source, Label]) -> None:
    if nameless := sum(label.role in WITH_AUTHOR and not label.name for label in labels.values()):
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
            for place, (option, (label, options, usual)) in zip(st.columns(len(boxes)), boxes.items(), strict=True):
                names = {None: usual, **options}
                place.selectbox(label, list(names), format_func=names.__getitem__, key=f"{prefix} {option}")
