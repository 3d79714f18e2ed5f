"""Page one, for a juror: the question, the conclusion, its strength and its error rate, and what was changed."""

from collections.abc import Iterator

from stylotree.base.phrases import listed, shortened
from stylotree.base.proportions import percent
from stylotree.case.history import later_changes, runs_summary
from stylotree.likelihood.scale import as_ratio
from stylotree.questions.attribution.result import Attribution, TextResult
from stylotree.report import blocks, verification_sections
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.contents import Contents

_CHANGES_ON_PAGE_ONE = 6
_SOURCES = {"case": "this case’s", "shipped": "the model’s"}


def page_one(contents: Contents) -> Iterator[Block]:
    if contents.alterations:
        yield blocks.callout("The case file does not agree with its log", " ".join(contents.alterations[:3]))
    attribution = contents.attribution.attribution if contents.attribution else None
    if attribution:
        yield from _attribution(attribution)
    yield from verification_sections.summary(contents.verifications)
    yield heading("What was changed after the first result")
    changes = later_changes(contents.log, contents.names)
    yield paragraph(
        " ".join(["No text, exclusion or setting was changed." * (not changes), runs_summary(contents.log)]).strip()
    )
    if len(changes) > _CHANGES_ON_PAGE_ONE:
        changes[_CHANGES_ON_PAGE_ONE:] = [
            f"{len(changes) - _CHANGES_ON_PAGE_ONE} more, which the appendix's log lists."
        ]
    if changes or contents.out_of_date:
        yield blocks.bullets([*(shortened(change, 300) for change in changes), *contents.out_of_date])
    if attribution and len(attribution.scored) > 1:
        yield heading("Text by text")
        yield _each_text(attribution)
    yield from verification_sections.each_pair(contents.verifications)


def _attribution(attribution: Attribution) -> Iterator[Block]:
    scored = attribution.scored
    subject = scored[0].file if len(scored) == 1 else f"each of the {len(scored):,} disputed texts"
    candidates = listed([shortened(author, 60) for author in attribution.authors])
    yield heading("Who wrote it?")
    asked = f"Which of {candidates}, if any, wrote" if len(attribution.authors) > 1 else f"Did {candidates} write"
    yield blocks.facts([("Question", f"{asked} {subject if scored else 'the text'}?")])
    if len(scored) == 1:
        yield blocks.callout(scored[0].conclusion, scored[0].reason)
    else:
        yield blocks.callout("Conclusion", attribution.summary)
    facts = [("Two methods", attribution.whose_figures)] * bool(attribution.recipe)
    if attribution.alternative:
        facts.append(("Compared with", attribution.alternative.summary))
    if scored:
        middle = sorted(scored, key=lambda result: result.words or 0)[len(scored) // 2]
        which = f"For {middle.file}, as an example: " * (len(scored) > 1)
        facts.append(("How often wrong", which + " ".join(attribution.reliability(middle))))
    yield blocks.facts(facts)


def _each_text(attribution: Attribution) -> Block:
    def row(result: TextResult) -> list[str]:
        best, rates = result.strongest, result.error_rates or result.shipped_error_rates
        measured = [percent(rates.outsiders_named.value), _SOURCES[rates.source]] if rates else ["–", "–"]
        ratio = "–" if best.log10_lr is None else as_ratio(best.log10_lr)
        return [result.file, result.conclusion, best.author, ratio, *measured]

    return blocks.table(
        "Each text's result, with the candidate who has the highest likelihood ratio. The last two columns say how "
        "often someone was named for an outsider's text of like length, and in whose tests.",
        {"Disputed text": "text", "Conclusion": "text", "Highest": "narrow"}
        | dict.fromkeys(["Ratio", "Outsider", "Tests"], "number"),
        map(row, attribution.scored),
    )
