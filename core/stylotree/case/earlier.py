"""What an earlier method concluded in a case, checked against the log, and the sentences that say so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from stylotree.base.phrases import counted, listed
from stylotree.case import format_1
from stylotree.case.audit import earlier_alterations, format_1_entries
from stylotree.case.log import Entry
from stylotree.case.migrations import FORMAT_1
from stylotree.case.reports import REPORT, Report, sealed_report
from stylotree.case.requests import requests_of
from stylotree.case.store import MEASURED_AGAIN, Case
from stylotree.questions.verification.request import PairRequest

Task = Literal["attribution", "verification"]
TITLE = "Made by an earlier method"
CAVEAT = (
    "An earlier version of Stylotree reached these conclusions, by a method that has since been replaced. They are "
    "kept as they were given. This version cannot compute them again, and their figures do not compare with its own."
)
_RANKS_SHOWN = 3


@dataclass(frozen=True)
class Conclusion:
    task: Task
    subject: str
    conclusion: str
    grounds: str
    """The reason and the figures that were given with it."""
    made: str
    since: str
    """What has happened to its evidence since, if anything has."""


@dataclass(frozen=True)
class Earlier:
    conclusions: list[Conclusion] = field(default_factory=list)
    report: Report | None = None
    alterations: list[str] = field(default_factory=list)
    """A result that the log does not vouch for is reported here, and is not among the others."""
    texts: int = 0
    """How many texts in use still have the reading and the exclusions of format 1."""

    def of(self, task: Task) -> list[Conclusion]:
        return [conclusion for conclusion in self.conclusions if conclusion.task == task]

    @property
    def about_texts(self) -> str:
        return (
            f"An earlier version of Stylotree read and cleaned {counted(self.texts, 'text')} of this case. This "
            "version leaves that reading and those exclusions as they are, unless the analyst changes them."
        )


def earlier_results(case: Case) -> Earlier:
    """Empty for a case that began in the present format."""
    log = case.log()
    before = format_1_entries(case, log)
    if not before:
        return Earlier()
    altered = earlier_alterations(case, log)
    sound = {name.removeprefix(FORMAT_1) for name in case.result_digests(FORMAT_1)} - set(altered)
    finished = {entry.facts["result"]: entry for entry in before if entry.facts.get("result") in sound}
    conclusions, compared = (
        list[Conclusion](),
        {
            request.key: {*request.known, *request.questioned}
            for request, is_withdrawn in requests_of(case).items()
            if isinstance(request, PairRequest) and not is_withdrawn
        },
    )
    changes = [entry for entry in log if _alters_a_text(entry) or _sets(entry)]
    for name, entry in sorted(finished.items(), key=lambda item: item[0] != "attribution"):
        later = [change for change in changes if change.number > entry.number]
        if name == "attribution":
            conclusions += _attribution(case, entry, later)
        else:
            conclusions.append(_verification(case, entry, compared.get(name), later))
    report = sealed_report(case, FORMAT_1 + REPORT)
    readers = case.readers()
    texts = sum(document.in_use and readers.get(document.id, "") is None for document in case.all_documents())
    return Earlier(conclusions, report, list(dict.fromkeys(altered.values())), texts)


def in_full(case: Case, task: Task) -> bytes:
    """As JSON, every field that the earlier method stored with its conclusions."""
    altered = earlier_alterations(case, case.log())
    names = [name for name in case.result_digests(FORMAT_1 + task) if name.removeprefix(FORMAT_1) not in altered]
    return msgspec.json.format(msgspec.json.encode([case.result(name, dict[str, Any]) for name in sorted(names)]))


def _attribution(case: Case, entry: Entry, later: Sequence[Entry]) -> Iterator[Conclusion]:
    attribution = case.result(f"{FORMAT_1}attribution", format_1.Attribution)
    assert attribution is not None
    changed = any(
        other.facts.get("role") != "compared" if _alters_a_text(other) else _sets(other) not in (None, "verifier")
        for other in later
    )
    since = "The evidence or the settings were changed afterwards." * changed
    for result in attribution.results:
        grounds = [_quoted(result.reason)]
        if result.ranking:
            scores = ", ".join(f"{rank.author} {rank.score:+.3f}" for rank in result.ranking[:_RANKS_SHOWN])
            grounds.append(f"Highest scores{f' ({attribution.recipe})' if attribution.recipe else ''}: {scores}.")
        # Under a recipe the strength is the default method's, and may be another candidate's than the leader's.
        if result.strength is not None and result.bar is not None and not attribution.recipe:
            grounds.append(f"Strength {result.strength:.2f}, against a bar of {result.bar:.2f}.")
        yield Conclusion("attribution", result.file, result.conclusion, " ".join(grounds), entry.time, since)


def _verification(case: Case, entry: Entry, compared: set[int] | None, later: Sequence[Entry]) -> Conclusion:
    result = case.result(FORMAT_1 + entry.facts["result"], format_1.PairResult)
    assert result is not None
    if compared is None:
        since = "The pair is no longer among those that the case verifies."
    else:
        changed = any(
            other.facts.get("document") in compared
            or other.facts.get("role") == "reference"
            or _sets(other) == "verifier"
            for other in later
        )
        since = "Its texts, the reference texts or the choice of model were changed afterwards." * changed
    subject = f"{result.name} against {listed(result.known, 3)}" if result.known else result.name
    return Conclusion("verification", subject, result.conclusion, _quoted(result.reason), entry.time, since)


def _quoted(reason: str) -> str:
    """Its claims and its advice were that method's, and may not hold of the present one."""
    return f"The reason given then: “{reason}”"


def _alters_a_text(entry: Entry) -> bool:
    """Counting its words again is no change to the evidence."""
    return "document" in entry.facts and entry.action != MEASURED_AGAIN


def _sets(entry: Entry) -> str | None:
    return entry.facts.get("key") if entry.action == "setting changed" else None
