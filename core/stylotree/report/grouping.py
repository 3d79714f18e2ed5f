"""What a grouping puts into a report."""

from collections.abc import Iterator, Sequence

from stylotree.base.phrases import listed, shortened
from stylotree.base.progress import Progress
from stylotree.case.answers import Answer
from stylotree.likelihood.scale import as_ratio, verbal
from stylotree.questions.grouping.habits import HABITS_EXPLAINED, group_rows, shared_habits
from stylotree.questions.grouping.request import Examined, model_of_grouping
from stylotree.questions.grouping.result import FIRM_OR_TENTATIVE, Group, Grouping
from stylotree.report import blocks
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.palette import ratio_colour
from stylotree.report.section import Section

_TEXTS_DRAWN, _GROUPS_EXPLAINED, _LINKS_LISTED, _HABITS_LISTED, _REMARKS_LISTED = 40, 12, 10, 5, 12
_GROUPS_ON_PAGE_ONE = 8
_LIMITS = [
    "A group's ratios depend on the other texts of the set, so adding or removing a text can change them.",
    "One writer who changes genre or disguises their style may be counted twice. Texts that passed through one editor, "
    "form or device may be counted as one writer's.",
]


def section(answers: Sequence[Answer[Grouping]], progress: Progress) -> Section:
    evidence, result = answers[0].evidence, answers[0].result
    assert result is not None, "a report is of current results"
    progress("Explaining the groups", 0)
    is_short = len(result.details) <= _GROUPS_ON_PAGE_ONE and result.size <= _TEXTS_DRAWN
    table = [_table(result.details)] if result.details else []
    return Section(
        [*_summary(result), *table * is_short],
        list(_body(result, Examined.again(evidence, result))),
        [heading("The groups"), *table] * (not is_short),
        _LIMITS,
        {"Grouping model": model_of_grouping()[:16]},
        {"parser of the grouping": result.parser},
        has_ratios=result.size > 1,
    )


def _summary(result: Grouping) -> Iterator[Block]:
    yield heading("How many people wrote these?")
    yield blocks.callout(result.conclusion, " ".join([result.reason, *result.warnings]))
    if result.reliability:
        yield blocks.facts([("How reliable", result.reliability)])


def _table(groups: Sequence[Group]) -> Block:
    columns = {"Group": "number", "Texts": "wide", "Standing": "text", "Typical ratio": "number"}
    # A cell cannot run over a page.
    rows = [group.row | {"Texts": shortened(group.row["Texts"], 3000)} for group in groups]
    return blocks.table_of(f"The groups. {FIRM_OR_TENTATIVE}", rows, columns)


def _body(result: Grouping, examined: Examined) -> Iterator[Block]:
    analysis = examined.analysis
    yield heading("Grouping")
    if remarks := [finding.message for finding in examined.findings]:
        more = len(remarks) - _REMARKS_LISTED
        yield blocks.bullets([*remarks[:_REMARKS_LISTED], *[f"There are {more:,} more such remarks."] * (more > 0)])
    if analysis is None:
        return
    yield paragraph(
        "Every two texts were weighed for whether one person wrote both. Wording that texts share was left out first. "
        "Texts were then joined by average linkage, at the odds that gave the truest groups in simulated sets. The "
        "range of writers comes from joining them more freely and more strictly."
    )
    shown = [(group.number, n) for group in result.details for n in examined.members(group).tolist()][:_TEXTS_DRAWN]
    some = f" Only the first {_TEXTS_DRAWN} texts are drawn." * (result.size > _TEXTS_DRAWN)
    ratios = [[None if a == b else float(analysis.ratios[a, b]) for _, b in shown] for _, a in shown]
    yield blocks.links(
        f"Each pair's likelihood ratio. Blue supports one writer, and orange two. The groups are boxed.{some}",
        [(number, examined.texts[n].text.name) for number, n in shown],
        [[None if one is None else (as_ratio(one), *ratio_colour(one)) for one in row] for row in ratios],
    )
    several = [group for group in result.details if group.log10_lr is not None]
    for group in several[:_GROUPS_EXPLAINED]:
        yield heading(f"{group.name} ({group.standing})", 2)
        yield paragraph(f"{listed(group.files, 12)}. {group.summary}")
        own = [link for link in result.links if link.files[0] in group.files][:_LINKS_LISTED]
        if len(own) > 1:
            columns = {"One text": "text", "The other": "text", "Ratio": "number", "In words": "wide"}
            rows = ([*link.files, as_ratio(link.log10_lr), verbal(link.log10_lr)] for link in own)
            yield blocks.table("Its links." if len(own) < _LINKS_LISTED else "Its strongest links.", columns, rows)
        if habits := group_rows(shared_habits(analysis, examined.members(group))[:_HABITS_LISTED], len(group.files)):
            columns = dict.fromkeys(habits[0], "number") | {"Habit": "wide"}
            yield blocks.table_of(f"What marks it. {HABITS_EXPLAINED}", habits, columns)
    if len(several) > _GROUPS_EXPLAINED:
        yield paragraph(f"Only the first {_GROUPS_EXPLAINED} groups are explained here.")
