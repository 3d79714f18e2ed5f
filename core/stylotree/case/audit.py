"""Whether a case's evidence, details and results are still those that its log sealed."""

from collections.abc import Iterator

import msgspec

from stylotree.case.log import Entry, broken_entries
from stylotree.case.store import Case, fingerprint
from stylotree.errors import StylotreeError
from stylotree.evidence.document import sha256


def alterations(case: Case, seal: str | None = None) -> list[str]:
    """`seal` is the hash of a log entry that was written down elsewhere, such as in a report."""
    damage = [row[0] for row in case.connection.execute("PRAGMA integrity_check(1)") if row[0] != "ok"]
    if damage:
        return [f"The database is damaged ({' '.join(damage[0].split())})."]
    log = case.log()
    found = [f"Log entry {entry.number} was altered, or one before it was taken out." for entry in broken_entries(log)]
    if not log:
        found.append("The log has been emptied.")
    if seal is not None and seal.strip().lower() not in {entry.hash for entry in log}:
        found.append("No log entry has the given seal: the log was cut short or written anew.")
    return [*found, *_documents(case, log), *_details(case, log), *_results(case, log)]


def _last(log: list[Entry], subject: str, fact: str) -> dict[object, object]:
    """For each subject that the log names, that fact in its latest entry."""
    return {str(facts[subject]): facts.get(fact) for facts in (entry.facts for entry in log) if subject in facts}


def _documents(case: Case, log: list[Entry]) -> Iterator[str]:
    sealed = _last(log, "document", "state")
    for document in case.all_documents():
        state = sealed.pop(str(document.id), None)
        try:
            original, content = case.original(document), case.content(document)
        except (StylotreeError, msgspec.DecodeError):
            yield f"The contents of {document.name} are missing or damaged."
            continue
        if state is None:
            yield f"{document.name} is in the case, and the log does not add it."
        elif sha256(original) != document.sha256:
            yield f"The original file {document.name} was altered."
        elif fingerprint(document, content) != state:
            yield f"The text, exclusions or description of {document.name} were altered."
    yield from (f"Document {number} is gone, and the log does not remove it." for number, s in sealed.items() if s)


def _details(case: Case, log: list[Entry]) -> Iterator[str]:
    sealed, details = _last(log, "key", "sha256"), case.details()
    for key in sorted({*map(str, sealed), *details}):
        if sha256(details.get(key, "")) != sealed.get(key):
            yield f"The case's “{key}” was altered."


def _results(case: Case, log: list[Entry]) -> Iterator[str]:
    sealed = _last(log, "result", "sha256")
    for task in ("attribution", "verification"):
        if any(digest != sealed.get(name) for name, digest in case.result_digests(task).items()):
            yield f"A stored {task} result was altered."
