"""The log in words, and what was changed once a result had been seen."""

from collections.abc import Mapping, Sequence

from stylotree.base.phrases import counted, listed
from stylotree.case.log import Entry

_RESULTS = ("attribution finished", "verification finished", "experiment finished")
_CHANGES = {
    "document added": "Added",
    "document removed": "Removed",
    "document set aside": "Set aside",
    "document put back": "Put back",
    "description corrected": "Author, role or date corrected",
    "passage excluded": "A passage excluded by hand",
    "exclusions changed": "Exclusions changed",
    "encoding changed": "Read in another encoding",
    "language overruled": "Language check overruled",
}


def later_changes(log: Sequence[Entry], names: Mapping[int, str]) -> list[str]:
    """A sentence for each kind of change after the first result. `names` has the documents still in the case."""
    first = next((n for n, entry in enumerate(log) if entry.action in _RESULTS), len(log))
    documents: dict[str, dict[int, None]] = {}
    sentences = []
    for entry in log[first:]:
        facts = entry.facts
        if entry.action in _CHANGES and (entry.action, facts.get("role")) != ("document added", "compared"):
            documents.setdefault(f"{_CHANGES[entry.action]} ({facts.get('role')})", {})[facts.get("document", 0)] = None
        elif entry.action == "setting changed":
            sentences.append(f"The {facts.get('key')} was set to: {facts.get('value') or 'the default'}.")
    for change, numbers in documents.items():
        present = [names[number] for number in numbers if number in names]
        erased = [counted(len(numbers) - len(present), "text") + ", now erased"] if len(present) < len(numbers) else []
        sentences.append(f"{change}: {listed([*present, *erased], 4)}.")
    if withdrawn := sum(entry.action == "verification withdrawn" for entry in log):
        sentences.append(f"Withdrawn: {counted(withdrawn, 'verification')}.")
    return list(dict.fromkeys(sentences))


def runs_summary(log: Sequence[Entry]) -> str:
    tallies = []
    for task in ("attribution", "verification", "experiment"):
        started, finished = (sum(entry.action == f"{task} {end}" for entry in log) for end in ("started", "finished"))
        if started:
            abandoned = f" ({started - finished:,} abandoned)" if started > finished else ""
            tallies.append(counted(started, f"{task} run") + abandoned)
    return f"The log records {listed(tallies) or 'no run'}."


def log_rows(log: Sequence[Entry], names: Mapping[int, str]) -> list[dict[str, str | int]]:
    def subject(entry: Entry) -> str:
        facts = entry.facts
        if "document" in facts:
            return names.get(facts["document"], f"document {facts['document']}, now erased")
        if "format" in facts:
            return f"to format {facts['format']}, by Stylotree {facts.get('version')}"
        if "value" in facts:
            return f"{facts.get('key')}: {facts['value'] or 'the default'}"
        return str(next((facts[key] for key in ("key", "preset", "kind", "cause") if key in facts), ""))

    return [
        {
            "Entry": entry.number,
            "Time": entry.time,
            "Action": entry.action,
            "Subject": subject(entry),
            "Seal": entry.hash,
        }
        for entry in log
    ]
