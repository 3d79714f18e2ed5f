"""The part of a report that lists what an earlier method concluded in the same case."""

from collections.abc import Iterator

from stylotree.case.earlier import CAVEAT, TITLE, Earlier
from stylotree.report.blocks import Block, heading, paragraph, table


def earlier_conclusions(earlier: Earlier) -> Iterator[Block]:
    """Nothing, for a case that holds nothing from an earlier version."""
    if not (earlier.conclusions or earlier.report or earlier.texts):
        return
    yield heading(TITLE)
    if earlier.conclusions:
        yield paragraph(CAVEAT)
        yield table(
            "The earlier method's conclusions. Nothing else in this report rests on them.",
            {"Question": "wide", "Conclusion then": "wide", "Made": "wide"},
            (
                [f"{one.task.capitalize()} of {one.subject}", one.conclusion, f"{one.made}. {one.since}".strip()]
                for one in earlier.conclusions
            ),
        )
    if earlier.report:
        yield paragraph(f"The case file also holds the earlier report, written at {earlier.report.written}.")
    if earlier.texts:
        yield paragraph(earlier.about_texts)
