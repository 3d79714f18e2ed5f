"""The order of a report."""

from collections.abc import Iterator

from stylotree.report import attribution_sections, case_sections, method_sections, ratio_sections, verification_sections
from stylotree.report.blocks import Block, bullets, heading, page_break, signature
from stylotree.report.contents import Contents
from stylotree.report.earlier_sections import earlier_conclusions
from stylotree.report.pdf import typeset
from stylotree.report.summary import page_one

_GENERAL_LIMITS = [
    "Style is evidence, not proof. It should be weighed with the other facts of the case.",
    "The known texts were taken to be their authors' own work. Quotation or ghost-writing in them would mislead.",
    "Disguise, imitation, editing by another hand and machine-written text can all hide the true writer. The method "
    "does not detect them.",
]


def write_report(contents: Contents) -> bytes:
    return typeset(contents.details["title"], list(_blocks(contents)))


def _blocks(contents: Contents) -> Iterator[Block]:
    attributed, limits = contents.attribution, list[str]()
    yield from page_one(contents)
    yield page_break()
    yield from case_sections.details(contents)
    yield from case_sections.evidence(contents)
    yield from earlier_conclusions(contents.earlier)
    if attributed or any(pair.log10_lr is not None for pair in contents.verifications):
        yield from ratio_sections.method()
        limits += ratio_sections.LIMITS
    if attributed:
        yield from method_sections.method(attributed)
        yield from method_sections.validation(attributed.attribution)
        yield from attribution_sections.reasons(attributed)
        yield from attribution_sections.overview(attributed)
        limits += method_sections.limits(contents)
    if contents.verifications:
        yield from verification_sections.details(contents.verifications)
    yield heading("Limits")
    yield bullets([*limits, *_GENERAL_LIMITS])
    yield signature(contents.details.get("analyst", ""))
    yield from case_sections.appendix(contents)
