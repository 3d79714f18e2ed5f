"""The timeline of a text's hands, which a page and the report both draw."""

from dataclasses import dataclass
from itertools import zip_longest

from stylotree.likelihood.scale import as_ratio
from stylotree.questions.changes.result import Hands, readable
from stylotree.report.palette import NEUTRAL, OPPOSING, SUPPORTING

_HABIT_LANES = 10


@dataclass(frozen=True)
class Timeline:
    """All places are in words."""

    caption: str
    length: int
    parts: list[tuple[str, str, int, int]]
    """A label, a colour, a start and an end."""
    markers: list[tuple[int, str]]
    lanes: list[tuple[str, list[tuple[int, str]]]]
    """Each habit, with the place and colour of each use."""
    ends: tuple[str, str]

    @classmethod
    def of(cls, hands: Hands) -> "Timeline":
        """Neighbouring parts differ in colour. A colour that comes back does not say that a writer does."""
        colours = (SUPPORTING, OPPOSING) if hands.changes else (NEUTRAL,)
        parts = [
            (
                f"Part {n + 1}" if hands.changes else "No change found",
                colours[n % 2],
                part.first_word - 1,
                part.last_word,
            )
            for n, part in enumerate(hands.parts)
        ]
        in_turn = (
            habit for rank in zip_longest(*(change.habits for change in hands.changes)) for habit in rank if habit
        )
        lanes = [
            (reading, [(place, colours[sum(place >= c.word for c in hands.changes) % 2]) for place in places])
            for reading, places in list({habit.reading: habit.places for habit in in_turn}.items())[:_HABIT_LANES]
        ]
        shown = hands.changes or list(filter(None, [hands.likeliest]))
        markers = [(change.word, f"{'ratio ' * (len(shown) < 4)}{as_ratio(change.log10_lr)}") for change in shown]
        first, last = hands.parts[0], hands.parts[-1]
        ends = "word 1", f"word {last.last_word:,}"
        if first.dates and last.dates:
            ends = f"{ends[0]}, {readable(first.dates[0])}", f"{ends[1]}, {readable(last.dates[1])}"
        caption = "The text from start to end. The line marks the likeliest place for a change, where none is claimed."
        if hands.changes:
            caption = (
                "The text from start to end, with a line at each change of hand. Below are the habits that differ "
                "most, with a tick for each use, or for an even sample of a common habit's."
            )
        return cls(caption, last.last_word, parts, markers, lanes, ends)
