"""The order of a report."""

from collections.abc import Iterator

from stylotree.report import attribution_sections, case_sections, verification_sections
from stylotree.report.blocks import Block, bullets, heading, page_break, paragraph
from stylotree.report.contents import Contents
from stylotree.report.pdf import typeset

_GENERAL_LIMITS = [
    "Style is evidence, not proof. It should be weighed with the other facts of the case.",
    "The known texts were taken to be their authors' own work. Quotation or ghost-writing in them would mislead.",
    "Disguise, imitation, editing by another hand and machine-written text can all defeat the method, which does "
    "not detect them.",
]


def write_report(contents: Contents) -> bytes:
    return typeset(contents.details["title"], list(_blocks(contents)))


def _blocks(contents: Contents) -> Iterator[Block]:
    attributed, limits = contents.attribution, []
    if attributed:
        yield from attribution_sections.summary(attributed.attribution)
    yield from verification_sections.summary(contents.verifications)
    yield from map(paragraph, contents.out_of_date)
    yield page_break()
    yield from case_sections.details(contents)
    yield from case_sections.evidence(contents)
    if attributed:
        yield from attribution_sections.method(attributed)
        yield from attribution_sections.validation(attributed.attribution.validation)
        yield from attribution_sections.reasons(attributed)
        limits += attribution_sections.limits(attributed.attribution)
    if contents.verifications:
        yield from verification_sections.details(contents.verifications)
        limits += verification_sections.LIMITS
    yield heading("Limits")
    yield bullets([*limits, *_GENERAL_LIMITS])
    yield from case_sections.appendix(contents)
