"""The parts of a report that describe the case: its materials, its course and the appendix."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from stylotree.base.phrases import capitalised, counted, listed, shortened
from stylotree.case.answers import Answer
from stylotree.case.archive import TAKEN
from stylotree.case.history import History
from stylotree.case.store import Case
from stylotree.case.writers import known_writer
from stylotree.evidence.content import Exclusion
from stylotree.evidence.document import Document, sha256
from stylotree.evidence.sources import origin_of
from stylotree.questions.verification.request import PairRequest
from stylotree.report.blocks import (
    PRINTED_ROWS,
    Block,
    attachment,
    heading,
    long_table,
    page_break,
    paragraph,
    table,
    table_of,
)
from stylotree.report.wording import for_the_record

_TEXTS_FILE = "texts.csv"
_ROLES = {"known": "Known", "disputed": "Disputed", "claimed": "Handed in", "reference": "Reference"}
Filed = dict[Document, tuple[str, str]]
"""Each text's role and its writer, as the report names them."""


def materials(case: Case, answers: Sequence[Answer[Any]]) -> Iterator[Block]:
    evidence, filed, exclusions = answers[0].evidence, _filed(case, answers), case.exclusions()
    yield heading("The materials")
    yield paragraph(
        f"The case holds {counted(len(filed), 'text')}. The file {_TEXTS_FILE}, which is attached to this PDF, lists "
        "each with its SHA-256 hash: a fingerprint that changes if a single byte of the text's file does."
    )
    for facts in (entry.facts for entry in case.log(TAKEN)):
        yield paragraph(
            f"{counted(facts.get('texts', 0), 'text')} came from another collection, as {facts.get('role')} writing. "
            f"The last seal of that collection's log began {str(facts.get('seal'))[:16]}. The case has its own copies."
        )
    words: dict[tuple[str, str], list[int]] = {}
    for document in (document for document in filed if document.in_use and document.admitted):
        words.setdefault(filed[document], []).append(document.words)
    totals = [
        {"Role": role, "Writer or sender": writer or "–", "Texts": f"{len(own):,}", "Words": f"{sum(own):,}"}
        for (role, writer), own in words.items()
    ]
    columns = {"Role": "narrow", "Writer or sender": "wide", "Texts": "number", "Words": "number"}
    yield from long_table("The texts that were used.", totals, columns, "writers.csv") if totals else ()
    unused = [for_the_record(finding.message) for finding in evidence.kept_out()]
    unused += [f"{name} was set aside." for name, _ in _by_source([d for d in filed if not d.in_use], filed)]
    if unused:
        yield from _listing("Texts that were not used.", "Which, and why", unused, "unused.csv")
    else:
        yield paragraph("No file was refused or set aside.")
    passages: dict[str, list[str]] = {}
    for document in filed:
        for exclusion in exclusions.get(document.id, ()):
            passages.setdefault(_what(exclusion), []).append(origin_of(document))
    if passages:
        but = ", unless the analyst put them back" * any(one.put_back for own in exclusions.values() for one in own)
        caption = f"Passages that were not counted as style{but}. The file {_TEXTS_FILE} gives the place of each."
        rows = (
            [capitalised(what), f"{len(names):,}", listed(list(dict.fromkeys(names)), 3)]
            for what, names in passages.items()
        )
        yield table(caption, {"What": "text", "Passages": "number", "In": "wide"}, rows)
    if remarks := [for_the_record(finding.message) for finding in evidence.remarks()]:
        yield from _listing("What the checks on the texts noted.", "Remark", remarks, "remarks.csv")


def course(case: Case, history: History, left_out: Sequence[dict[str, str]]) -> Iterator[Block]:
    changes = history.later_changes()
    yield heading("The course of the case")
    unchanged = " No text, exclusion or setting was changed after the first result." * (not changes)
    yield paragraph(f"The case was opened at {case.detail('created')}. {history.runs()}{unchanged}")
    if changes:
        yield from _listing("What was changed after the first result.", "Change", changes, "later-changes.csv")
    if left_out:
        caption = "Results that this report does not rest on."
        yield from long_table(caption, left_out, dict.fromkeys(left_out[0], "wide"), "results-not-used.csv")


def appendix(case: Case, answers: Sequence[Answer[Any]], history: History, settings: dict[str, str]) -> Iterator[Block]:
    filed = _filed(case, answers)
    yield page_break()
    yield heading("Appendix")
    yield table(
        "Settings, models and the versions of the software.", {"Part": "text", "As used": "wide"}, settings.items()
    )
    yield attachment(_TEXTS_FILE, "Every text in the case, with its hash", list(_text_rows(case, filed)))
    sources = _by_source(list(filed), filed)
    if len(sources) <= PRINTED_ROWS:
        shared = " Messages share a row by sender, with the hash of the file that holds them."
        yield table(
            "The files." + shared * any(own[1:] for _, own in sources),
            {"File": "wide", "Role": "short", "Words": "number", "SHA-256 of the file": "hash"},
            (
                [name, filed[own[0]][0], f"{sum(d.words for d in own):,}", own[0].container or own[0].sha256]
                for name, own in sources
            ),
        )
    columns = {"Entries": "short", "Time (UTC)": "short", "Action": "text", "Subject": "wide"}
    yield from long_table("The log. Like entries share a line.", list(_log_lines(history)), columns, "log.csv")
    yield paragraph(
        "Each entry of the log has a seal that depends on all before it. Whoever has the case file can have the "
        "software compare it with its log, and compute its results again. They could also write a new log, which "
        "would not hold the seal below."
    )
    yield table(
        "The log's seal when this report was written.",
        {"Entry": "short", "Seal": "code"},
        [(e.number, e.hash) for e in history.log[-1:]],
    )


def attached_files(blocks: Sequence[Block]) -> Iterator[Block]:
    """So that a printed report vouches for them too."""
    files = (block for block in blocks if block["kind"] == "attachment")
    rows = [{"File": one["file"], "What it holds": one["about"], "SHA-256": sha256(one["text"])} for one in files]
    yield table_of(
        "The files that are attached to this PDF.", rows, dict(zip(rows[0], ["short", "text", "hash"], strict=True))
    )


def _listing(caption: str, title: str, items: Sequence[str], file: str) -> Iterator[Block]:
    # A cell cannot run over a page.
    return long_table(caption, [{title: shortened(item, 3000)} for item in items], {title: "wide"}, file)


def _filed(case: Case, answers: Sequence[Answer[Any]]) -> Filed:
    pairs = {one.request.known: one.request for one in answers if isinstance(one.request, PairRequest)}
    evidence, filed = answers[0].evidence, {}
    writers = {n: name for pair in pairs.values() for name in [known_writer(case, evidence, pair)] for n in pair.known}
    for d in evidence.all_documents:
        role = _ROLES.get(d.role) or _ROLES["known" if d.id in writers else "disputed"]
        filed[d] = role, d.author or writers.get(d.id) or d.sender or ""
    order = list(_ROLES.values())
    return dict(sorted(filed.items(), key=lambda item: order.index(item[1][0])))


def _by_source(documents: Sequence[Document], filed: Filed) -> list[tuple[str, list[Document]]]:
    """Each with a name. One person's texts in one chat, mailbox or table go together."""
    groups: dict[object, list[Document]] = {}
    for document in documents:
        groups.setdefault((document.container, filed[document]) if document.container else document.id, []).append(
            document
        )

    def name(first: Document, *others: Document) -> str:
        writer = filed[first][1]
        texts = counted(1 + len(others), "message" if first.sender else "text") + f" from {writer}" * bool(writer)
        return f"{origin_of(first)} ({texts})" if first.container else first.name

    return [(name(*own), own) for own in groups.values()]


def _what(exclusion: Exclusion) -> str:
    return exclusion.reason + " (put back by the analyst)" * exclusion.put_back


def _text_rows(case: Case, filed: Filed) -> Iterator[dict[str, object]]:
    exclusions = case.exclusions()
    for document, (role, writer) in filed.items():
        places = (f"{_what(one)} {one.start + 1}-{one.end}" for one in exclusions.get(document.id, ()))
        yield {
            "Text": document.name,
            "Role": role,
            "Writer or sender": writer,
            "Date": document.date or "",
            "Words": document.words,
            "Used": "set aside" if not document.in_use else "yes" if document.admitted else "refused",
            "SHA-256": document.sha256,
            "SHA-256 of the file that holds it": document.container or "",
            "Excluded passages, by character": "; ".join(places),
        }


def _log_lines(history: History) -> Iterator[dict[str, str]]:
    for action, run in groupby(history.rows(), key=lambda row: row["Action"]):
        rows = list(run)
        numbers = dict.fromkeys(str(row["Entry"]) for row in (rows[0], rows[-1]))
        subjects = dict.fromkeys(shortened(str(row["Subject"]), 200) for row in rows if row["Subject"])
        yield {
            "Entries": "–".join(numbers),
            "Time (UTC)": str(rows[0]["Time"]).removesuffix(" UTC"),
            "Action": str(action).replace("-", " "),
            "Subject": listed(list(subjects), 3),
        }
