"""The order of a report."""

from stylotree.report import attribution_sections, case_sections
from stylotree.report.blocks import bullets, heading, page_break
from stylotree.report.contents import Contents
from stylotree.report.pdf import typeset

_GENERAL_LIMITS = [
    "Style is evidence, not proof. It should be weighed with the other facts of the case.",
    "The known texts were taken to be their authors' own work. Quotation or ghost-writing in them would mislead.",
    "Disguise, imitation, editing by another hand and machine-written text can all defeat the method, which does "
    "not detect them.",
]


def write_report(contents: Contents) -> bytes:
    attribution = contents.attribution.attribution
    blocks = [
        *attribution_sections.summary(attribution),
        page_break(),
        *case_sections.details(contents),
        *case_sections.evidence(contents),
        *attribution_sections.method(contents.attribution),
        *attribution_sections.validation(attribution.validation),
        *attribution_sections.reasons(contents.attribution),
        heading("Limits"),
        bullets([*attribution_sections.limits(attribution), *_GENERAL_LIMITS]),
        *case_sections.appendix(contents),
    ]
    return typeset(contents.details["title"], blocks)
