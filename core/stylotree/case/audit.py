"""Whether all that a case stores is still what its log sealed, or what its checksums say."""

from collections.abc import Collection, Iterator
from contextlib import closing

import msgspec

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import counted
from stylotree.case.codec import is_sound
from stylotree.case.details import DETAILS
from stylotree.case.log import Entry, broken_entries
from stylotree.case.migrations import FORMAT_1, UPGRADED, format_of
from stylotree.case.reports import REPORT, sealed_report
from stylotree.case.requests import requests_of
from stylotree.case.store import Case, fingerprint
from stylotree.evidence.document import sha256


def alterations(case: Case, seal: str | None = None) -> list[str]:
    """`seal` is the hash of a log entry that was written down elsewhere, such as in a report."""
    with closing(case.connection.execute("SELECT 1 FROM log")):  # an open query holds off writers meanwhile
        return _damage(case) or _alterations(case, seal)


def _damage(case: Case) -> list[str]:
    pages, size = (case.connection.execute(f"PRAGMA {field}").fetchone()[0] for field in ("page_count", "page_size"))
    # SQLite reads a last page that is cut short as if it ended in zeros.
    if case.path and (excess := case.path.stat().st_size - pages * size):
        return [f"The file is damaged: it is {counted(abs(excess), 'byte')} too {'long' if excess > 0 else 'short'}."]
    damage = [row[0] for row in case.connection.execute("PRAGMA integrity_check(1)") if row[0] != "ok"]
    return [f"The database is damaged ({' '.join(damage[0].split())})."] if damage else []


def _alterations(case: Case, seal: str | None) -> list[str]:
    log = case.log()
    found = [f"Log entry {entry.number} was altered, or one before it was taken out." for entry in broken_entries(log)]
    if not log or log[0].action == UPGRADED:
        found.append("The log has been emptied.")
    if seal is not None and seal.strip().lower() not in {entry.hash for entry in log}:
        found.append("No log entry has the given seal: the log was cut short or written anew.")
    results = _results(case, log)
    found += [*_documents(case, log), *_details(case, log), *dict.fromkeys(results.values())]
    return [*found, *_checksums(case, results)]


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
            yield f"A detail of the case was altered: {DETAILS.get(key, f'“{key}”')}."


def _results(case: Case, log: list[Entry]) -> dict[str, str]:
    """By name, how each sealed result differs from its seal."""
    present, faults = log[len(format_1_entries(case, log)) :], {}
    sealed = {entry.facts["result"]: entry for entry in present if "result" in entry.facts}
    kinds = {name: entry.action.removesuffix(" finished") for name, entry in sealed.items()}
    asked = {request.key: request.question for request in requests_of(case)}
    for name, kind in (kinds | asked).items():
        facts, digest = sealed[name].facts if name in sealed else {}, case.result_digests(name).get(name)
        # Format 2 sealed no basis, and discarded the result of a pair that was withdrawn.
        basis = sha256(case.basis_of(name) or "")
        if digest is None and facts and "erased" not in facts and (name in asked or "basis" in facts):
            faults[name] = f"A stored {kind} result is gone."
        elif digest and (digest, basis) != (facts.get("sha256"), facts.get("basis", basis)):
            faults[name] = f"A stored {kind} result was altered."
    actions = [entry.action for entry in present if entry.action in ("report written", "document removed")]
    is_stored = case.basis_of(REPORT) is not None
    if (is_stored or actions[-1:] == ["report written"]) and not sealed_report(case):
        faults[REPORT] = f"The stored report {'was altered' if is_stored else 'is gone'}."
    return faults | {FORMAT_1 + name: fault for name, fault in earlier_alterations(case, log).items()}


def _checksums(case: Case, reported: Collection[str]) -> Iterator[str]:
    if not case.findings_are_intact():
        yield "The findings of the intake checks, or the list of refused files, were altered."
    for what, query in {
        "parse": "SELECT text_hash, parser, CAST(trees AS BLOB), checksum FROM parses",
        "model or figure": "SELECT name, basis, holds_text, CAST(value AS BLOB), checksum FROM results",
    }.items():
        rows = (row for row in case.connection.execute(query) if row[0] not in reported)
        if unsound := sum(not is_sound(*labels, data=data, stored=stored) for *labels, data, stored in rows):
            yield f"A stored {what} was altered or damaged{f', like {unsound - 1:,} more' * (unsound > 1)}."


def format_1_entries(case: Case, log: list[Entry]) -> list[Entry]:
    """Those written while the file was in that format."""
    if format_of(case.connection) == 1:
        return log
    upgrades = (n for n, entry in enumerate(log) if entry.action == UPGRADED and entry.facts.get("source", 1) == 1)
    return log[: next(upgrades, 0)]


def earlier_alterations(case: Case, log: list[Entry]) -> dict[str, str]:
    """By the name that it had in format 1, each result of that format that is not as the log then sealed it."""
    before = format_1_entries(case, log)
    sealed = _last(before, "result", "sha256")
    stored = {name.removeprefix(FORMAT_1): digest for name, digest in case.result_digests(FORMAT_1).items()}
    faults = dict.fromkeys(sorted(_earlier_names(before, log[len(before) :]) - set(stored)), "is gone")
    for name, digest in stored.items():
        if not (sealed_report(case, FORMAT_1 + name) if name == "report" else digest == sealed.get(name)):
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
