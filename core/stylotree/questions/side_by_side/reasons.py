"""A reason for a result that a reader can count, and the model's strongest features as such reasons."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from stylotree.base.phrases import capitalised, counted
from stylotree.features.family import Description, Family
from stylotree.features.presets import FAMILIES
from stylotree.features.queries import Characters, Query, Subtree
from stylotree.features.search import family_with, query_of
from stylotree.likelihood.comparison import Habit
from stylotree.questions.side_by_side.sides import Side, Sides
from stylotree.style.classifier.explanation import Feature

_SAME_USES = 0.5
# A reader sees no difference between rates that are closer than this.
_TIMES_AS_OFTEN = 1.2


@dataclass(frozen=True)
class Reason:
    name: str
    kind: str
    query: Query
    weight: float
    """Positive where it points to the known writer."""
    counts: list[int]
    """For each of the sides that are counted."""
    totals: list[int] | None = None
    """Of a variant: the uses of all its forms."""
    other_writers: int | None = None
    """How many of them use it."""
    is_seldom: bool = False
    """Whether it counts by being rare in the questioned text."""
    description: Description | None = None
    """Of a feature of the model."""

    @classmethod
    def counted_in(cls, sides: Sides, name: str, kind: str, query: Query, weight: float = 0) -> "Reason":
        return cls(name, kind, query, weight, [side.count(query) for side in sides.counted])

    def among(self, others: Side | None) -> "Reason":
        return replace(self, other_writers=others.writers_using(self.query)) if others else self

    @property
    def is_sngram(self) -> bool:
        return isinstance(self.query, Subtree)

    @property
    def label(self) -> str:
        remarks = {
            self.notation if self.is_sngram else self.kind.lower(): True,
            "may follow the topic": self.is_topical,
            "seen once": self.is_seen_once and not self.description,
        }
        return " · ".join(remark for remark, applies in remarks.items() if applies)

    @property
    def notation(self) -> str:
        return self.description.notation if self.description else ""

    @property
    def is_topical(self) -> bool:
        return bool(self.description and self.description.has_content_word and not isinstance(self.query, Characters))

    @property
    def is_seen_once(self) -> bool:
        return not self.is_seldom and 1 in (self.counts[0], max(self.counts[1:]))

    @property
    def wording(self) -> str:
        """Follows "The text"."""
        return f"{'seldom ' * self.is_seldom}has {self.name}" if self.counts[0] else f"lacks {self.name}"

    def tally(self, side: int) -> str:
        count = f"{self.counts[side]:,}"
        return f"{count} of {self.totals[side]:,}" if self.totals else count

    def sentence(self, sides: Sides) -> str:
        times = {0: "never", 1: "once", 2: "twice"}.get(self.counts[0], f"{self.counts[0]:,} times")
        parts = [f"{self.tally(0)} times here" if self.totals and self.totals[0] > 1 else f"{times} here"]
        parts[0] = "only " * (self.is_seldom and self.counts[0] > 0) + parts[0]
        for number, side in list(enumerate(sides.counted))[1:]:
            tally = self.tally(number) if self.totals or self.counts[number] else "never"
            parts.append(f"{tally} in {counted(side.words, 'word')} {side.whose}")
        if (others := sides.others) and others.writers > 1:
            share = f"{self.other_writers or 'none'} of {others.writers}"
            parts.append(f"used by {share} other writers" if others.are_named else f"used in {share} other samples")
        elif others and others is not sides.rival:
            where = f"by {others.documents[0].author}" if others.are_named else "in the reference"
            parts.append(f"{'also' if self.other_writers else 'not'} used {where}")
        return f"{capitalised(self.name)}: {'; '.join(parts)}."


def distinct(sides: Sides, reasons: Iterable[Reason]) -> list[Reason]:
    """Without those that repeat an earlier one in another form, as "on the" may repeat "on"."""
    kept: list[Reason] = []
    for reason in reasons:
        side = sides.counted[reason.counts.index(max(reason.counts))]
        alike = (one for one in kept if one.is_sngram == reason.is_sngram)
        if all(side.concordance.overlap(reason.query, one.query) < _SAME_USES for one in alike):
            kept.append(reason)
    return kept


def of_classifier(sides: Sides, families: Sequence[Family], features: Sequence[Feature]) -> Iterator[Reason]:
    """Only those whose plain counts tell the same story as their weights: the rest count in combination."""
    seen = set()
    for feature in features:
        query = query_of(families, feature.key, feature.description)
        reason = Reason.counted_in(sides, feature.description.reading, feature.family, query, feature.contribution)
        here, known, rival = map(Side.rate, sides.counted, reason.counts)
        favoured, other = (known, rival) if reason.weight > 0 else (rival, known)
        is_plain = max(known, rival) >= _TIMES_AS_OFTEN * min(known, rival) and (here - other) * (favoured - other) > 0
        if is_plain and reason.name not in seen:
            seen.add(reason.name)
            yield replace(reason, is_seldom=here < other, description=feature.description)


def of_similarity(sides: Sides, habits: Sequence[Habit]) -> Iterator[Reason]:
    """Those that the two sides share, and those in which they differ."""
    for habit in habits:
        assert habit.key is not None, "a telling habit can be found in the texts"
        query, family = query_of(FAMILIES, habit.key, habit.description), family_with(FAMILIES, habit.key)
        reason = Reason.counted_in(sides, habit.description.reading, family.title, query, habit.contribution)
        here, known = map(Side.rate, sides.counted[:2], reason.counts)
        was_rarer = (habit.questioned_rate or 0) < (habit.known_rate or 0)
        if min(here, known) > 0 if habit.contribution > 0 else (here < known) == was_rarer and here != known:
            is_seldom = habit.contribution < 0 and here < known
            yield replace(reason, is_seldom=is_seldom, description=habit.description)
