"""The log in words, and what was changed once a result had been seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from stylotree.base.phrases import capitalised, counted, listed
from stylotree.case.answers import evidence_of
from stylotree.case.details import DETAILS
from stylotree.case.log import Entry
from stylotree.case.requests import RESTORED, WITHDRAWN, requests_of
from stylotree.case.settings import ADOPTED, PRESET_TITLES
from stylotree.case.store import Case
from stylotree.questions.catalogue import QUESTIONS
from stylotree.questions.verification.request import PairRequest

_CHANGES = {
    "document added": "added",
    "document removed": "removed",
    "document set aside": "set aside",
    "document put back": "put back",
    "description corrected": "author, role or date corrected",
    "person renamed": "author or role changed",
    "date or assignment updated": "date or assignment updated from a file",
    "taken together": "taken as one writer's",
    "taken apart": "taken apart",
    "passage excluded": "a passage excluded by hand",
    "exclusions changed": "exclusions changed",
    "encoding changed": "read in another encoding",
    "language judged together": "language told from the texts taken together",
    "language overruled": "language check overruled",
}
_CAUSES = {
    "StylotreeError": "the evidence, the settings or a model did not allow it",
    "MemoryError": "the machine ran out of memory",
}
# These say nothing new of the evidence or of the results.
_PASSIVE = ("report", "rerun", "baselines", "other methods", "case upgraded", "reading of the archive")


class History:
    def __init__(self, case: Case) -> None:
        self._case, self.log = case, case.log()
        self._names = {document.id: document.name for document in case.all_documents()}

    @cached_property
    def _titles(self) -> dict[str, str]:
        evidence, earlier = evidence_of(self._case), filter(None, map(self._earlier_pair, self.log))
        return {request.key: request.title(evidence) for request in [*earlier, *requests_of(self._case)]}

    def _earlier_pair(self, entry: Entry) -> PairRequest | None:
        """Formats 1 and 2 logged a pair by its documents."""
        questioned = entry.facts.get("questioned")
        if questioned is None:
            return None
        return PairRequest(self._name(questioned), tuple(entry.facts.get("known", ())), (questioned,))

    def rows(self) -> list[dict[str, str | int]]:
        return [
            {"Entry": e.number, "Time": e.time, "Action": e.action, "Subject": self._subject(e), "Seal": e.hash}
            for e in self.log
        ]

    def runs(self) -> str:
        actions, tallies = Counter(entry.action for entry in self.log), []
        for question in QUESTIONS:
            if started := actions[f"{question} started"]:
                abandoned = started - actions[f"{question} finished"]
                tallies.append(counted(started, f"{question} run") + f" ({abandoned:,} abandoned)" * (abandoned > 0))
        return f"The log records {listed(tallies) or 'no run'}."

    def later_changes(self) -> list[str]:
        """Of each setting, text and request, all that happened to it after the first result, in order."""
        results = {f"{question} finished" for question in QUESTIONS}
        first = next((entry.number for entry in self.log if entry.action in results), None)
        if first is None:
            return []
        steps: dict[tuple[str, object], list[str]] = {}
        roles: dict[object, str] = {}
        for entry in (entry for entry in self.log if entry.number > first):
            facts, step = entry.facts, entry.action.rpartition(" ")[2]
            if entry.action in _CHANGES and (entry.action, facts.get("role")) != ("document added", "compared"):
                steps.setdefault(("document", facts.get("document")), []).append(_CHANGES[entry.action])
                roles[facts.get("document")] = str(facts.get("role"))
            elif step in (WITHDRAWN, RESTORED):
                steps.setdefault(("request", self._subject(entry)), []).append(step)
        alike: dict[str, list[str | None]] = {}
        for (kind, subject), own in steps.items():
            course = ", then ".join(step for step, _ in groupby(own))
            course = capitalised(course) + (f" ({roles[subject]})" if kind == "document" else "")
            name = self._names.get(subject) if isinstance(subject, int) else _in_a_sentence(str(subject))
            alike.setdefault(course, []).append(name)
        return [*self._setting_changes(first), *(f"{course}: {_listed(names)}." for course, names in alike.items())]

    def since(self, seal: str) -> str:
        """What has been done after the entry with that seal, if anything that matters has."""
        start = next((entry.number for entry in self.log if entry.hash == seal), 0)
        later = [entry for entry in self.log if entry.number > start and not entry.action.startswith(_PASSIVE)]
        done = Counter(
            f"{DETAILS.get(entry.facts.get('key', ''), 'a detail')} changed"
            if entry.action.endswith(" changed") and "key" in entry.facts
            else entry.action
            for entry in later
            if not entry.action.endswith(("started", "requested", "checks applied"))
        ) or Counter(entry.action for entry in later)
        return "; ".join(action + f" ({times:,} times)" * (times > 1) for action, times in done.items())

    def _setting_changes(self, after: int) -> Iterator[str]:
        """The present value leads, so that a sentence stays true however it is shortened."""
        values: dict[str, list[str]] = {}
        adopted = ""
        for entry in (entry for entry in self.log if entry.action == "setting changed"):
            key, value = str(entry.facts.get("key")), _value(entry)
            if key == "adopted experiment":
                key, adopted = "preset", value
            if key == "preset" and adopted and entry.facts.get("value") in (ADOPTED, adopted):
                value = f"{PRESET_TITLES[ADOPTED]} ({adopted})"
            if entry.number > after:
                values.setdefault(key, []).append(value)
        for key, own in values.items():
            *before, now = (value for value, _ in groupby(own))
            earlier = f" Before that it was changed to {', then to '.join(before)}." * bool(before)
            yield f"{DETAILS.get(key, 'a setting').capitalize()} is now {now}.{earlier}"

    def _subject(self, entry: Entry) -> str:
        facts = entry.facts
        if "document" in facts:
            return self._name(facts["document"])
        pair = self._earlier_pair(entry)
        if (key := pair.key if pair else facts.get("request", facts.get("result"))) in self._titles:
            return self._titles[key]
        if "format" in facts:
            return f"to format {facts['format']}, by Stylotree {facts.get('version')}"
        if "key" in facts:
            return DETAILS.get(facts["key"], "a detail") + (f": {_value(entry)}" if "value" in facts else "")
        if "seal" in facts:
            return f"{counted(facts.get('texts', 0), 'text')}, as {facts.get('role')} writing"
        if "cause" in facts:
            return _CAUSES.get(facts["cause"], "a fault in the software, a file or the machine")
        if "kind" in facts:
            return f"a {facts.get('role')} text: {str(facts['kind']).replace('-', ' ')}"
        return "A verification that was later withdrawn" if str(key).startswith("verification") else ""

    def _name(self, document: int) -> str:
        return self._names.get(document, f"document {document}, now erased")


def _value(entry: Entry) -> str:
    value = str(entry.facts.get("value") or "the default")
    return PRESET_TITLES.get(value, value) if entry.facts.get("key") == "preset" else value


def _in_a_sentence(title: str) -> str:
    return title[:1].lower() + title[1:]


def _listed(names: Sequence[str | None]) -> str:
    present, erased = list(filter(None, names)), names.count(None)
    return listed([*present, *[f"{counted(erased, 'text')}, now erased"] * bool(erased)], 4)
