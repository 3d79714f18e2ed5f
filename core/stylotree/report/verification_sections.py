"""The parts of a report that state and explain verifications."""

from collections.abc import Iterator, Sequence

from stylotree.phrases import listed
from stylotree.report import blocks, curves
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.verification.result import PairResult
from stylotree.verification.scale import DIFFERENT, SAME, printed_scale

_STATED_IN_FULL = 2
_EXPLAINED = 20
_HABITS_EACH_WAY = 6
LIMITS = [
    "A likelihood ratio weighs the style alone. It is not the probability that anyone wrote the text, which depends on "
    "all the other evidence too.",
    "The ratio holds only so far as the population behind it is like the other people who could have written the text. "
    "Colleagues, relatives and pupils of one teacher write more alike than strangers do.",
]


def summary(results: Sequence[PairResult]) -> Iterator[Block]:
    if not results:
        return
    yield heading("Did one person write both?")
    if len(results) > _STATED_IN_FULL:
        yield paragraph(f"{len(results):,} pairs were weighed. The table below gives each conclusion.")
        return
    for result in results:
        yield blocks.facts([("Question", f"Did the writer of {listed(result.known, 3)} also write {result.name}?")])
        yield blocks.callout(result.conclusion, result.reason)
        if result.population:
            yield blocks.facts([("How reliable", result.population.summary)])


def each_pair(results: Sequence[PairResult]) -> Iterator[Block]:
    if len(results) > _STATED_IN_FULL:
        yield heading("Pair by pair")
        rows = ([result.name, listed(result.known, 2), result.conclusion] for result in results)
        yield blocks.table("Each pair's result.", {"Questioned": "text", "Known": "text", "Conclusion": "wide"}, rows)


def details(results: Sequence[PairResult]) -> Iterator[Block]:
    yield heading("Verification")
    yield paragraph(
        f"Two propositions about a pair of texts are weighed: that {SAME}, and that {DIFFERENT}, the second being "
        "another writer from a stated population. A trained model scores how alike the styles are. Tests on that "
        "population show how probable such a score is under each proposition, and the likelihood ratio is the one "
        "probability divided by the other. It is capped at what so many tests can support. Where no population fits "
        "the texts, no ratio is given."
    )
    yield from map(paragraph, dict.fromkeys(result.model for result in results if result.model))
    yield blocks.table("The verbal scale.", {"Likelihood ratio": "text", "Wording": "wide"}, printed_scale())
    for result in results[:_EXPLAINED]:
        yield from _details_of(result)
    if len(results) > _EXPLAINED:
        yield paragraph(f"Only the first {_EXPLAINED} pairs are explained here.")


def _details_of(result: PairResult) -> Iterator[Block]:
    yield heading(f"{result.name} against {listed(result.known, 2)}", 2)
    yield paragraph(f"{result.conclusion}. {result.reason}")
    if result.score is None:
        return
    yield blocks.waterfall(
        "What makes up the similarity score. Steps to the right point to one author, and to the left to two.",
        [(share.family, share.contribution) for share in result.families],
        "Similarity score",
    )
    rows = [habit.row for habits in result.telling_habits(_HABITS_EACH_WAY) for habit in habits]
    if rows:
        columns = {"Habit": "wide", "Use": "text"} | dict.fromkeys(list(rows[0])[2:], "number")
        caption = "The strongest habits that the sides share or differ in, per 1,000 words."
        yield blocks.table(caption, columns, (list(row.values()) for row in rows))
    if result.population and result.log10_lr is not None:
        yield paragraph(result.population.summary)
        thresholds = result.population.performance.thresholds
        ticks = {float(tick): str(tick) for tick in range(round(thresholds[0]), round(thresholds[-1]) + 1)}
        series = curves.tippett(result.population.performance)
        yield blocks.curves(curves.TIPPETT_CAPTION, series, curves.TIPPETT_AXES, ticks, (result.log10_lr, "this pair"))
