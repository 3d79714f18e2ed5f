"""What a search for changes of hand puts into a report."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from stylotree.base.progress import Progress
from stylotree.case.answers import Answer
from stylotree.likelihood import scale
from stylotree.questions.changes.model import TOLERATED_FALSE_CLAIMS, shipped_digest
from stylotree.questions.changes.result import HABITS_CAPTION, PROPOSITIONS, Changes, Hands
from stylotree.questions.changes.seams import SHORTEST_PART
from stylotree.report import blocks
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.section import Section
from stylotree.report.timeline import Timeline

_STATED_IN_FULL, _EXPLAINED, _CHANGES_EXPLAINED = 2, 20, 4
METHOD = (
    "The text was cut where its wording shifts most (Eisenstein and Barzilay 2008). At each such place the two sides "
    "were compared for style, with each other and with any known writing. What such a comparison is worth was learned "
    "beforehand, by running the same search on texts joined from one writer's work and from two writers'. A change is "
    f"claimed at the ratio that {TOLERATED_FALSE_CLAIMS:.0%} of one-writer texts of that kind reached. The ratio says "
    "how many times more probable the difference in style is if the hand changes than if one person wrote throughout."
)
LIMITS = [
    "A change of style need not be a change of person. A long unmarked quotation, pasted text, or a switch to another "
    "keyboard or kind of writing can look the same.",
    f"Finding no change does not show one hand. The search misses many, and any of under {SHORTEST_PART} words.",
]


def section(answers: Sequence[Answer[Changes]], progress: Progress) -> Section:
    [answer] = answers
    found = answer.result
    assert found is not None
    rows = ([result.name, result.conclusion, result.reason] for result in found.results)
    listing = blocks.table("Each text's result.", {"Text": "text", "Conclusion": "narrow", "Why": "wide"}, rows)
    return Section(
        list(_summary(found)),
        list(_body(found)),
        [heading("Changes of hand, text by text"), listing] * (len(found.results) > _STATED_IN_FULL),
        LIMITS,
        {"Model of changes of hand": f"shipped ({shipped_digest()[:16]})"},
        {"parser": found.parser},
    )


def timeline(hands: Hands) -> Iterator[Block]:
    """With the habits on each side of each change."""
    yield {"kind": "timeline", **asdict(Timeline.of(hands))}
    for change in hands.changes[:_CHANGES_EXPLAINED]:
        caption = f"Habits on each side of the change {change.where}, per 1,000 words. {HABITS_CAPTION}"
        columns = {"Habit": "wide", "Before": "number", "After": "number"}
        yield blocks.table_of(caption, [habit.row for habit in change.habits], columns)


def _summary(found: Changes) -> Iterator[Block]:
    yield heading("Did someone else take over?")
    if 0 < len(found.results) <= _STATED_IN_FULL:
        yield from (blocks.callout(f"{result.name}: {result.conclusion}", result.reason) for result in found.results)
    else:
        yield blocks.callout("Conclusion", found.conclusion)
    if found.searched:
        yield blocks.facts([("How often wrong", found.searched[0].reliability)])


def _body(found: Changes) -> Iterator[Block]:
    yield heading("Changes of hand")
    yield paragraph(METHOD)
    caption, columns = f"The verbal scale, after the {scale.SOURCE}.", {"Likelihood ratio": "text", "Wording": "wide"}
    yield blocks.table(caption, columns, scale.printed_scale(PROPOSITIONS))
    for result in sorted(found.searched, key=lambda result: not result.changes)[:_EXPLAINED]:
        yield heading(result.name, 2)
        yield paragraph(f"{result.conclusion}. {result.reason}")
        yield from timeline(result)
        if result.changes or result.parts[0].closest:
            rows = result.part_rows
            styles = dict.fromkeys(rows[0], "text") | {"Part": "short", "Words": "number"}
            yield blocks.table_of("The parts of the text.", rows, styles)
    if found.count > _EXPLAINED:
        yield paragraph(f"Only {_EXPLAINED} texts are drawn here, those with a change first.")
