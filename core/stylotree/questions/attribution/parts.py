"""A text in several hands is attributed to nobody as a whole. Each of its parts gets a result."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import accumulate

from stylotree.evidence.content import Exclusion
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.result import TextResult
from stylotree.questions.changes.detector import Detector, Timeline
from stylotree.questions.changes.result import Hands, Part
from stylotree.questions.changes.seams import SHORTEST_PART
from stylotree.questions.evidence import Evidence
from stylotree.questions.texts import Text
from stylotree.questions.verification.preparation import Pair

Judge = Callable[[Text, Hands, list[Trees]], list[TextResult]]
"""Gives a result for each part."""


def with_parts(
    judged: Mapping[Text, TextResult], evidence: Evidence, parser: str, detector: Detector, judge: Judge
) -> dict[Text, TextResult]:
    long = [text for text, result in judged.items() if result.ranking and text.words >= 2 * SHORTEST_PART]
    found = zip(long, detector.examine([Timeline.of(evidence, text, parser) for text in long]), strict=True)
    return {**judged, **{text: _with_hands(judged[text], text, *own, judge) for text, own in found}}


def _with_hands(result: TextResult, text: Text, hands: Hands, pieces: list[Trees], judge: Judge) -> TextResult:
    hands = replace(hands, file=text.name)
    if not hands.changes:
        return replace(result, hands=hands)
    parts = [
        replace(own, file=f"Part {number} ({part.extent})", words=int(piece.is_word().sum()))
        for number, (own, part, piece) in enumerate(
            zip(judge(text, hands, pieces), hands.parts, pieces, strict=True), 1
        )
    ]
    taken = "These were taken as one writer's, but do" if text.documents[0].batch else "This does"
    reason = f"{taken} not look like one hand, so nobody is named for the whole. {hands.reason}"
    batch = result.batch and replace(result.batch, changes_hands=True)
    return replace(result, verdict="inconclusive", author=None, reason=reason, hands=hands, parts=parts, batch=batch)


def pair_of_part(whole: Pair, hands: Hands, part: Part) -> Pair:
    """For a lone candidate: the same pair, with the rest of the questioned text left out."""
    by_id = {text.document.id: text for text in whole.questioned}
    texts, (first, stop) = [by_id[number] for number in hands.documents], part.span
    starts = list(accumulate((len(text.content.text) + 1 for text in texts), initial=0))
    own = []
    for text, start, end in zip(texts, starts, starts[1:], strict=False):
        if start < stop and first < end - 1:
            outside = [(0, first - start), (stop - start, end - 1 - start)]
            own.append(
                text.holding(text.content.adding(Exclusion(a, b, "excluded by hand") for a, b in outside if a < b))
            )
    return replace(whole, questioned=own)
