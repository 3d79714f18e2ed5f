"""Whether a case's evidence, details and results are still those that its log sealed."""

import sqlite3
from collections.abc import Iterator

import msgspec

from stylotree.base.errors import StylotreeError
from stylotree.case.log import Entry, broken_entries
from stylotree.case.migrations import FORMAT_1, UPGRADED, format_of
from stylotree.case.store import Case, fingerprint
from stylotree.evidence.document import sha256


def alterations(case: Case, seal: str | None = None) -> list[str]:
    """`seal` is the hash of a log entry that was written down elsewhere, such as in a report."""
    damage = [row[0] for row in case.connection.execute("PRAGMA integrity_check(1)") if row[0] != "ok"]
    if damage:
        return [f"The database is damaged ({' '.join(damage[0].split())})."]
    log = case.log()
    found = [f"Log entry {entry.number} was altered, or one before it was taken out." for entry in broken_entries(log)]
    if not log or log[0].action == UPGRADED:
        found.append("The log has been emptied.")
    if seal is not None and seal.strip().lower() not in {entry.hash for entry in log}:
        found.append("No log entry has the given seal: the log was cut short or written anew.")
    return [*found, *_documents(case, log), *_details(case, log), *_results(case, log)]


def _last(log: list[Entry], subject: str, fact: str) -> dict[object, object]:
    """For each subject that the log names, that fact in its latest entry."""
    return {str(facts[subject]): facts.get(fact) for facts in (entry.facts for entry in log) if subject in facts}


def altered_documents(case: Case, log: list[Entry]) -> dict[int, str]:
    """By document, how it differs from what the log sealed."""
    sealed, found = _last(log, "document", "state"), {}
    for document in case.all_documents():
        state = sealed.get(str(document.id))
        try:
            original, content = case.original(document), case.content(document)
        except (StylotreeError, msgspec.DecodeError):
            found[document.id] = f"The contents of {document.name} are missing or damaged."
            continue
        if state is None:
            found[document.id] = f"{document.name} is in the case, and the log does not add it."
        elif sha256(original) != document.sha256:
            found[document.id] = f"The original file {document.name} was altered."
        elif fingerprint(document, content) != state:
            found[document.id] = f"The text, exclusions or description of {document.name} were altered."
    return found


def _documents(case: Case, log: list[Entry]) -> Iterator[str]:
    yield from altered_documents(case, log).values()
    present = {str(document.id) for document in case.all_documents()}
    for number, state in _last(log, "document", "state").items():
        if state and number not in present:
            yield f"Document {number} is gone, and the log does not remove it."


def _details(case: Case, log: list[Entry]) -> Iterator[str]:
    sealed, details = _last(log, "key", "sha256"), case.details()
    for key in sorted({*map(str, sealed), *details}):
        if sha256(details.get(key, "")) != sealed.get(key):
            yield f"The case's “{key}” was altered."


def _results(case: Case, log: list[Entry]) -> Iterator[str]:
    sealed = _last(log[len(format_1_entries(case, log)) :], "result", "sha256")
    for task in ("attribution", "verification"):
        if any(digest != sealed.get(name) for name, digest in case.result_digests(task).items()):
            yield f"A stored {task} result was altered."
    yield from dict.fromkeys(earlier_alterations(case, log).values())


def format_1_entries(case: Case, log: list[Entry]) -> list[Entry]:
    """Those written while the file was in that format."""
    if format_of(case.connection) == 1:
        return log
    return log[: next((n for n, entry in enumerate(log) if entry.action == UPGRADED), 0)]


def earlier_alterations(case: Case, log: list[Entry]) -> dict[str, str]:
    """By the name that it had in format 1, each result of that format that is not as the log then sealed it."""
    before = format_1_entries(case, log)
    sealed = _last(before, "result", "sha256")
    stored = {name.removeprefix(FORMAT_1): digest for name, digest in case.result_digests(FORMAT_1).items()}
    faults = dict.fromkeys(sorted(_earlier_names(before, log[len(before) :]) - set(stored)), "is gone")
    for name, digest in stored.items():
        if not (_is_sealed_report(case, before) if name == "report" else digest == sealed.get(name)):
            faults[name] = "was altered"
    kinds = {"attribution": "The attribution result", "report": "The report"}
    return {
        name: f"{kinds.get(name, 'A verification result')} of an earlier method {fault}."
        for name, fault in faults.items()
    }


def _earlier_names(before: list[Entry], after: list[Entry]) -> set[str]:
    """The results of format 1 that the log says the case must still hold."""
    names: set[str] = set()
    for entry in before:
        if entry.action == "verification withdrawn":
            names &= {"attribution"}  # the entry does not name the result that went
        elif "result" in entry.facts:
            names.add(str(entry.facts["result"]))
    if before and after:
        names.update(after[0].facts.get("kept", ()))
    return names - {"report"} if any(entry.action == "document removed" for entry in after) else names


def _is_sealed_report(case: Case, before: list[Entry]) -> bool:
    """A report's basis is the seal of the entry that holds its hash."""
    name = f"{FORMAT_1}report"
    try:
        digest, seal = sha256(case.result(name, bytes) or b""), case.basis_of(name)
    except sqlite3.DatabaseError:
        return False
    return any(entry.hash == seal and entry.facts.get("sha256") == digest for entry in before)
