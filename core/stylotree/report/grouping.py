"""What a grouping puts into a report."""

import textwrap
from collections.abc import Iterator, Sequence

from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import counted, listed, shortened
from stylotree.base.progress import Progress
from stylotree.case.answers import Answer
from stylotree.likelihood.scale import DIFFERENT, OF_A_PAIR, SAME, as_ratio, verbal
from stylotree.likelihood.weights import model_digest
from stylotree.questions.grouping.analysis import HABITS_EXPLAINED, group_rows
from stylotree.questions.grouping.request import Examined
from stylotree.questions.grouping.result import FIRM_OR_TENTATIVE, Group, Grouping
from stylotree.report import blocks
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.palette import ratio_colour
from stylotree.report.ratio_picture import Picture, plain_row, with_a_crowd
from stylotree.report.section import Opening, Section
from stylotree.report.wording import first_few, for_the_record

_TEXTS_DRAWN, _GROUPS_EXPLAINED, _LINKS_LISTED, _HABITS_LISTED, _REMARKS_LISTED = 40, 12, 10, 5, 12
_GROUPS_ON_PAGE_ONE, _MEMBERS_CHARACTERS = 5, 200
_METHOD = (
    "Every two texts were weighed for whether one person wrote both, given the other texts. Wording that texts share "
    "was left out first. Texts were then joined by average linkage, at the odds that gave the truest groups in "
    "simulated sets. The range of writers comes from joining them more freely and more strictly."
)
_LIMITS = [
    "A group's ratios depend on the other texts of the set, so adding or removing a text can change them.",
    "One writer who changes genre or disguises their style may be counted twice. Texts that passed through one editor, "
    "form or device may be counted as one writer's.",
]


def section(answers: Sequence[Answer[Grouping]], progress: Progress) -> Section:
    evidence, result = answers[0].evidence, answers[0].result
    assert result is not None, "a report is of current results"
    progress("Explaining the groups", 0)
    return Section(
        "How many people wrote these?",
        _opening(result),
        [*_table(result.details), *_body(result, Examined.again(evidence, result))],
        [heading("Grouping", 2), paragraph(_METHOD), paragraph(FIRM_OR_TENTATIVE)] * (result.size > 1),
        [heading("Grouping", 2), paragraph(result.reliability)] * (result.size > 1),
        _LIMITS,
        {"Grouping model": f"The software's own ({model_digest(shipped_engine())[:16]})"},
        {"Parser": result.parser},
        has_ratios=result.size > 1,
    )


def _opening(result: Grouping) -> Opening:
    question = f"How many people wrote these {result.size:,} texts, and which texts share a writer?"
    if result.size < 2:
        return Opening("How many people wrote these texts?", result.conclusion)
    linked = [(group, group.log10_lr) for group in result.details if group.log10_lr is not None]
    rows = [plain_row(f"{g.name} ({counted(len(g.files), 'text')})", ratio, g.standing) for g, ratio in linked]
    about = "Each mark is the typical likelihood ratio between two texts of a group"
    picture = Picture(with_a_crowd(rows, _GROUPS_ON_PAGE_ONE), OF_A_PAIR, about=about, has_one_subject=False)
    members = [(group.name, shortened(listed(group.files), _MEMBERS_CHARACTERS)) for group, _ in linked]
    return Opening(
        question,
        result.conclusion,
        result.reason + f" {FIRM_OR_TENTATIVE}" * bool(rows),
        [*blocks.ratios(picture), blocks.facts(members[:_GROUPS_ON_PAGE_ONE])] if rows else [],
        "",
        [f"{SAME} of two texts (every pair was weighed)", DIFFERENT],
        result.context,
        [result.error_rates],
        against=result.warnings,
    )


def _table(groups: Sequence[Group]) -> Iterator[Block]:
    columns = {"Group": "number", "Texts": "wide", "Standing": "text", "Typical ratio": "number"}
    # A cell cannot run over a page, so a very large group takes several rows.
    rows = [group.row | {"Texts": part} for group in groups for part in textwrap.wrap(group.row["Texts"], 2000)]
    yield from blocks.long_table("The groups.", rows, columns, "groups.csv") if rows else ()


def _body(result: Grouping, examined: Examined) -> Iterator[Block]:
    analysis = examined.analysis
    if remarks := [for_the_record(finding.message) for finding in examined.findings]:
        yield paragraph(" ".join(first_few(remarks, _REMARKS_LISTED, "of the same kinds")))
    if analysis is None:
        return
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
        if habits := group_rows(analysis.shared_habits(examined.members(group))[:_HABITS_LISTED], len(group.files)):
            columns = dict.fromkeys(habits[0], "number") | {"Habit": "wide"}
            yield blocks.table_of(f"What marks it. {HABITS_EXPLAINED}", habits, columns)
    if len(several) > _GROUPS_EXPLAINED:
        yield paragraph(f"Only the first {_GROUPS_EXPLAINED} groups are explained here.")
