"""Searching a case's text for changes of hand, and saying what was found. Attribution uses this too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.base.phrases import counted, shortened
from stylotree.evidence.canonical import WORD
from stylotree.evidence.document import Document
from stylotree.features.highlights import Original
from stylotree.features.layers import LabelledTrees
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import Method, StatedKinds
from stylotree.likelihood.panel import Panel
from stylotree.likelihood.performance import untested_language
from stylotree.likelihood.scale import NEUTRAL_UP_TO
from stylotree.parsing.tree import Trees
from stylotree.questions.changes.result import TOO_SHORT, Change, Habit, Hands, Part
from stylotree.questions.changes.rule import conclude, reliability
from stylotree.questions.changes.seams import SHORTEST_PART, Seams
from stylotree.questions.changes.search import Stage, searches
from stylotree.questions.evidence import Evidence
from stylotree.questions.habits import Habits
from stylotree.questions.texts import Text

_NO_SUPPORT = np.log10(NEUTRAL_UP_TO).item()
_OPENING_WORDS, _CHANGES_WORDED, _HABITS, _PLACES = 6, 3, 8, 120


def method_for(engine: Engine, evidence: Evidence) -> Method:
    """For two parts of one text. A search weighs too many for the encoder, and only their own kind counts."""
    choice, kinds = evidence.settings.parser, evidence.settings.kinds
    population = kinds.questioned_population or (None if kinds.differ else kinds.population)
    return engine.method(choice.language, choice.parser, DEFAULT, StatedKinds(population))


@dataclass(frozen=True, eq=False)
class Timeline:
    """A text in the order of writing, with the way from its tokens back to the files."""

    evidence: Evidence
    documents: Sequence[Document]
    parses: list[Trees]

    @classmethod
    def of(cls, evidence: Evidence, text: Text, parser: str) -> "Timeline":
        is_dated = all(document.date for document in text.documents)
        documents = sorted(text.documents, key=lambda document: str(document.date)) if is_dated else text.documents
        return cls(evidence, documents, [evidence.cache.trees(document.text_hash, parser) for document in documents])

    @cached_property
    def trees(self) -> Trees:
        return Trees.joined(self.parses)

    @cached_property
    def labelled(self) -> LabelledTrees:
        return LabelledTrees(self.trees)

    @cached_property
    def message_starts(self) -> Ints:
        return np.cumsum([0, *map(len, self.parses[:-1])])

    @cached_property
    def word_at(self) -> Ints:
        """For each token, and for the end, how many words of the files come before it."""
        written = "\n".join(self.evidence.content(document).text for document in self.documents)
        starts = [word.start() for word in WORD.finditer(written.replace("’", "'"))]
        return np.append(np.searchsorted(starts, self._original.offsets[self.trees.start]), len(starts))

    @property
    def unit(self) -> str:
        return "message" if all(document.sender for document in self.documents) else "text"

    def change(self, cut: int, log10_lr: float) -> Change:
        opening = shortened(" ".join(self.trees.text[self.trees.start[cut] :].split(" ", _OPENING_WORDS)[:-1]), 60)
        change, message = Change(int(self.word_at[cut]), round(log10_lr, 4), opening), self._message(cut)
        if len(self.documents) == 1:
            return change
        return replace(change, message=message + 1, date=self.documents[message].date, unit=self.unit)

    def part(self, first: int, stop: int) -> Part:
        span = self._original.span((int(self.trees.start[first]), int(self.trees.end[stop - 1])))
        part = Part(int(self.word_at[first]) + 1 if first else 1, int(self.word_at[stop]), span)
        if len(self.documents) == 1:
            return part
        one, last, dates = self._message(first), self._message(stop - 1), [d.date or "" for d in self.documents]
        span_of_dates = (dates[one], dates[last]) if all(dates) else None
        return replace(part, messages=(one + 1, last + 1), dates=span_of_dates, unit=self.unit)

    @cached_property
    def _original(self) -> Original:
        return Original(self.evidence.content(document).kept for document in self.documents)

    def _message(self, token: int) -> int:
        return int(np.searchsorted(self.message_starts, token, side="right")) - 1


@dataclass(frozen=True, eq=False)
class Detector:
    engine: Engine
    method: Method
    panel: Panel | None
    """The known writing, if there is any."""

    def examine(self, timelines: Sequence[Timeline]) -> Iterator[tuple[Hands, list[Trees]]]:
        """Also gives the parts of a text in several hands. The results have no names yet."""
        texts = [Seams.of(one.trees, one.message_starts if len(one.documents) > 1 else None) for one in timelines]
        return map(self._concluded, timelines, searches(self.engine, self.method, texts, self.panel))

    def _concluded(self, timeline: Timeline, stages: list[Stage]) -> tuple[Hands, list[Trees]]:
        text, inputs, numbers = timeline.trees, self.method.inputs, [document.id for document in timeline.documents]
        stage, is_claimed = conclude(self.engine.shipped_rules.changes[inputs], stages)
        if stage is None:
            return Hands("", "too-short", TOO_SHORT, documents=numbers), []
        found = [timeline.change(cut, seam.log10_lr) for cut, seam in zip(stage.cuts, stage.seams, strict=True)]
        edges = [0, *(stage.cuts if is_claimed else ()), len(text)]
        tests = reliability(self.engine.tests, stage.scope, inputs, int(text.is_word().sum()), bool(self.panel))
        tests = f"{tests} {untested_language(self.method.language, tests)}".strip()
        parts = [timeline.part(*part) for part in pairwise(edges)]
        hands = Hands(
            "", "no-change", _reason(found, is_claimed, stage, timeline), [], None, parts, found[0], tests, numbers
        )
        if not is_claimed:
            return hands, []
        pieces = [text.excerpt(*part) for part in pairwise(edges)]
        habits = Habits(pieces)
        changes = [replace(change, habits=_habits(habits, n, timeline)) for n, change in enumerate(found)]
        return replace(hands, verdict="changed", changes=changes, likeliest=None), pieces


def _habits(habits: Habits, before: int, timeline: Timeline) -> list[Habit]:
    """Those that differ most between that part and the next."""
    found = []
    for one in habits.differing(np.array([before]), np.array([before + 1]), _HABITS):
        tokens = np.searchsorted(timeline.trees.start, habits.query(one.key or 0).spans(timeline.labelled)[:, 0, 0])
        places = timeline.word_at[tokens[:: -(-len(tokens) // _PLACES)]].tolist()
        found.append(Habit(one.description.reading, one.known_rate or 0, one.questioned_rate or 0, places))
    return found


def _reason(found: list[Change], is_claimed: bool, stage: Stage, timeline: Timeline) -> str:
    count = len(timeline.documents)
    opening = f"Along these {counted(count, timeline.unit)}, the" if count > 1 else "The"
    allowance = f" The conclusion allows for the {stage.tried} places that were weighed." if stage.tried > 1 else ""
    if not is_claimed:
        usual = " One writer's texts show as much too often for it to be claimed." * (found[0].log10_lr > _NO_SUPPORT)
        return (
            f"{opening} likeliest place for a change is {found[0].where}: {found[0].weight}.{allowance}{usual} "
            f"Another hand in under {SHORTEST_PART} words at a stretch may not show."
        )
    places = [f"{change.where}: {change.weight}" for change in found[:_CHANGES_WORDED]]
    if min(change.log10_lr for change in found) <= _NO_SUPPORT:
        allowance += " Where the ratio gives no support, the claim rests on how sharply the wording shifts."
    places += [f"in {counted(len(found) - _CHANGES_WORDED, 'more place')}"] * (len(found) > _CHANGES_WORDED)
    return f"{opening} style changes {'; and '.join(places)}.{allowance}"
