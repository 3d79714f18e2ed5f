"""Page one, for a juror: the question, the conclusion, its strength and its error rate, and what was changed."""

from collections import Counter
from collections.abc import Iterator

from stylotree.attribution.result import Attribution
from stylotree.attribution.validation import NO_VALIDATION
from stylotree.case.history import later_changes, runs_summary
from stylotree.phrases import listed, shortened
from stylotree.proportions import percent
from stylotree.report import blocks, verification_sections
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.contents import Contents

_CHANGES_ON_PAGE_ONE = 6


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
    yield blocks.facts([("Question", f"Which of {candidates}, if any, wrote {subject if scored else 'the text'}?")])
    if len(scored) == 1:
        yield blocks.callout(scored[0].conclusion, scored[0].reason)
        yield blocks.facts([("How strong", scored[0].against_the_bar), ("How often wrong", scored[0].reliability)])
        return
    yield blocks.callout("Conclusion", attribution.summary)
    rates = Counter(result.error_rates for result in scored if result.error_rates).most_common(1)
    yield blocks.facts(
        [
            (
                "How strong",
                "A text is attributed only if its strength clears a bar that outsiders' texts seldom reach.",
            ),
            ("How often wrong", rates[0][0].summary if rates else NO_VALIDATION),
        ]
    )


def _each_text(attribution: Attribution) -> Block:
    def rate(value: float | None) -> str:
        return "–" if value is None else percent(value)

    rows = (
        [
            r.file,
            r.conclusion,
            r.ranking[0].author,
            *("–" if value is None else f"{value:.2f}" for value in (r.strength, r.bar)),
            rate(r.error_rates.named_wrongly.value if r.error_rates else None),
            rate(r.error_rates.outsiders_named.value if r.error_rates and r.error_rates.outsiders_named else None),
        ]
        for r in attribution.scored
    )
    return blocks.table(
        "Each text's result. The last two columns are how often, in tests at its length, the wrong candidate was "
        "named, and someone was named for an outsider's text.",
        {"Disputed text": "text", "Conclusion": "text", "Closest": "narrow"}
        | dict.fromkeys(["Strength", "Bar", "Wrong", "Outsider"], "number"),
        rows,
    )
