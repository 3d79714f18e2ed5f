"""What the two searches of a collection put into a report."""

from collections.abc import Iterator, Sequence

from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import counted
from stylotree.base.progress import Progress
from stylotree.case.answers import Answer
from stylotree.likelihood.kinds import in_common, propositions
from stylotree.likelihood.scale import DIFFERENT, SAME
from stylotree.likelihood.weights import model_digest
from stylotree.questions.search.result import LIMITS, ORDER, Pairs, Search
from stylotree.questions.search.weighing import AT_ONCE
from stylotree.report import blocks
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.section import Opening, Section
from stylotree.report.wording import for_the_record

_ON_PAGE_ONE, _TEXTS_IN_FULL, _LEADS_OF_EACH = 8, 12, 5
_COLUMNS = {"Place": "number", "As high by chance": "figure", "Likelihood ratio": "figure", "Its words": "number"}
_METHOD = (
    "Accounts were ranked by their likeness to the text, half in style and half in rarer words and word pairs, less "
    "each side's likeness to its nearest accounts (Conneau and others 2018). The ratios then weigh those that came "
    f"first, with up to {AT_ONCE} other accounts of the collection as the reference."
)
_OF_CHANCE = "“As high by chance” is how many {} would score as high, in a collection of this size."


def section(answers: Sequence[Answer[Search]], progress: Progress) -> Section:
    [found] = [answer.result for answer in answers if answer.result]
    searched, question = found.searched, f"Which of {counted(found.accounts, 'account')} write like "
    question += f"{searched[0].file}?" if len(searched) == 1 else "these texts?"
    if not searched:
        return _section("Who writes like this?", Opening(question, found.conclusion), [], found.parser)
    first, is_alone = sorted(searched, key=lambda result: result.words or 0)[len(searched) // 2], len(searched) == 1
    rows, caption = (first.rows, "The first leads") if is_alone else (found.first_leads, "The clearest first leads")
    opening = Opening(
        question,
        first.conclusion if is_alone else found.conclusion,
        first.reason(found.accounts) if is_alone else found.caveat,
        [_table(f"{caption}. {_OF_CHANCE.format('strangers')}", rows[:_ON_PAGE_ONE])],
        "",
        propositions([result.kinds for result in searched], "the account's writer", "the text"),
        f"The other possible writers are represented by the collection's other accounts. {ORDER}",
        [first.reliability],
        first.assumed if is_alone else in_common([(one.file, one.kinds) for one in searched if one.kinds]),
    )
    return _section("Who writes like this?", opening, list(_leads(found)), found.parser)


def pairs_section(answers: Sequence[Answer[Pairs]], progress: Progress) -> Section:
    [found] = [answer.result for answer in answers if answer.result]
    of_chance = _OF_CHANCE.format("pairs of strangers")
    opening = Opening(
        f"Which of {counted(found.accounts, 'account')} are one person?",
        found.conclusion,
        found.reason,
        [_table(f"The first pairs. {of_chance}", found.rows[:_ON_PAGE_ONE])],
        "",
        [SAME, DIFFERENT],
        f"The other possible writers are represented by the collection's other accounts. {ORDER}",
        [found.reliability],
    )
    listing = [*blocks.long_table(f"The pairs. {of_chance}", found.rows, _columns(found.rows), "pairs.csv")]
    return _section("Which accounts are one person?", opening, listing, found.parser)


def _section(title: str, opening: Opening, findings: list[Block], parser: str) -> Section:
    return Section(
        title,
        opening,
        findings,
        [heading(title, 2), paragraph(_METHOD)],
        limits=LIMITS,
        settings={"Search model": f"The software's own ({model_digest(shipped_engine())[:16]})"},
        software={"Parser": parser},
        has_ratios=True,
    )


def _leads(found: Search) -> Iterator[Block]:
    searched = sorted(found.searched, key=lambda result: result.leads[0].expected_by_chance)
    yield blocks.attachment("leads.csv", "Every lead for every text", found.table)
    if len(searched) > _ON_PAGE_ONE:
        rows = found.first_leads
        yield from blocks.long_table("Each text's first lead.", rows, _columns(rows), "first-leads.csv")
    last = ""
    for result in searched[:_TEXTS_IN_FULL]:
        tests, last = "" if result.reliability == last else result.reliability, result.reliability
        yield heading(f"{result.file}: {result.conclusion}", 2)
        yield paragraph(for_the_record(f"{result.reason(found.accounts)} {tests}".strip()))
        yield _table("Its first leads.", result.rows[: AT_ONCE if len(searched) == 1 else _LEADS_OF_EACH])
    yield paragraph("The attached file leads.csv has every lead for every text.")


def _table(caption: str, rows: Sequence[dict[str, str]]) -> Block:
    return blocks.table_of(caption, rows, _columns(rows))


def _columns(rows: Sequence[dict[str, str]]) -> dict[str, str]:
    return {title: _COLUMNS.get(title, "wide") for title in rows[0]}
