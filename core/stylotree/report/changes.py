"""What a search for changes of hand puts into a report."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import counted, listed
from stylotree.base.progress import Progress
from stylotree.case.answers import Answer
from stylotree.likelihood.weights import load_engine, model_digest
from stylotree.questions.changes.detector import method_for
from stylotree.questions.changes.result import HABITS_CAPTION, PROPOSITIONS, Changes, Hands
from stylotree.questions.changes.rule import TOLERATED_FALSE_CLAIMS
from stylotree.questions.changes.seams import SHORTEST_PART
from stylotree.questions.evidence import Evidence
from stylotree.report import blocks
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.ratio_picture import NAMED_TEXTS, Picture, plain_row, with_a_crowd
from stylotree.report.section import Opening, Section
from stylotree.report.timeline import Timeline
from stylotree.report.wording import for_the_record

_EXPLAINED, _CHANGES_EXPLAINED, _LANES_ON_PAGE_ONE = 12, 4, 8
METHOD = (
    "The text was cut where its wording shifts most (Eisenstein and Barzilay 2008). At each such place the two sides "
    "were compared for style, with each other and with any known writing. The ratio says how many times more probable "
    "their styles are if two people wrote them than if one did. A search tries many places, so a high ratio is not "
    "enough. A change is claimed only where the ratio and the sharpness of the shift, after allowing for the places "
    f"tried, pass what {TOLERATED_FALSE_CLAIMS:.0%} of texts that were joined from one writer's work reached."
)
_HABITS = "The habits that are shown for a change are those that differ most (Dunning 1993)."
LIMITS = [
    "A change of style need not be a change of person. A long unmarked quotation, pasted text, or a switch to another "
    "keyboard or kind of writing can look the same.",
    f"Finding no change does not show one hand. The search misses many, and any of under {SHORTEST_PART} words.",
]


def section(answers: Sequence[Answer[Changes]], progress: Progress) -> Section:
    [answer] = answers
    found = answer.result
    assert found is not None
    tests = list(dict.fromkeys(result.reliability for result in found.searched))
    return Section(
        "Did someone else take over?",
        _opening(found, _population(found, answer.evidence)),
        list(_findings(found)),
        [heading("Changes of hand", 2), paragraph(METHOD), paragraph(_HABITS)],
        [heading("Changes of hand", 2), *map(paragraph, tests)] * bool(tests),
        limits(found.searched),
        {"Model of changes of hand": f"The software's own ({model_digest(shipped_engine())[:16]})"},
        {"Parser": found.parser},
        has_ratios=bool(found.searched),
    )


def limits(searched: Sequence[Hands]) -> list[str]:
    """That of finding a change, and that of finding none, each where it happened."""
    outcomes = {bool(hands.changes) for hands in searched}
    return [limit for limit, is_found in zip(LIMITS, (True, False), strict=True) if is_found in outcomes]


def timeline(hands: Hands) -> Iterator[Block]:
    """With the habits on each side of each change."""
    yield _drawn(hands)
    for change in hands.changes[:_CHANGES_EXPLAINED]:
        caption = f"Habits on each side of the change {change.where}, per 1,000 words. {HABITS_CAPTION}"
        columns = {"Habit": "wide", "Before": "number", "After": "number"}
        yield blocks.table_of(caption, [habit.row for habit in change.habits], columns)


def _population(found: Changes, evidence: Evidence) -> str:
    engine, sources = load_engine(shipped_engine()), []
    if evidence.candidates and not any(finding.kind == "known-unused" for finding in found.findings):
        sources.append(f"the known writing of {counted(len(evidence.candidates), 'writer')}")
    if titles := engine.populations(found.language):
        chosen = method_for(engine, evidence).kinds.population
        kind = f"{titles[chosen]} (the analyst's choice)" if chosen else "the closest kind of writing that it has"
        sources.append(f"the model's writers of {kind}")
    if not sources:
        return (
            "The model has no writers in this language, so the ratios say nothing and only the wording's shifts count."
        )
    return f"The possible writers are represented by {listed(sources)}."


def _opening(found: Changes, population: str) -> Opening:
    searched = _changed_first(found)
    unsearched = [f"{one.name} ({one.conclusion.lower()})" for one in found.results if not one.parts]
    subject = found.results[0].name if len(found.results) == 1 else f"any of these {len(found.results):,} texts"
    # Of a chat, the one sender whose hand changes is the news.
    alone = found.results if len(found.results) == 1 else [result for result in searched if result.changes] or searched
    conclusion = found.results[0].conclusion if len(found.results) == 1 else found.conclusion
    if len(alone) == 1:
        grounds = for_the_record(alone[0].reason)
        if len(found.results) > 1 and not alone[0].changes:  # the conclusion then names none
            grounds = f"{alone[0].name}: {grounds}"
        figure = [_drawn(alone[0], _LANES_ON_PAGE_ONE)] if alone[0].parts else []
    else:
        rows = [plain_row(result.name, _strongest(result), result.conclusion) for result in searched]
        about = "Each mark is the likelihood ratio at a text's likeliest change"
        picture = Picture(with_a_crowd(rows, NAMED_TEXTS), PROPOSITIONS, about=about, has_one_subject=False)
        grounds, figure = "", blocks.ratios(picture if rows else None)
    return Opening(
        f"Does the writer change within {subject}?",
        conclusion,
        grounds,
        figure,
        "",
        ["two people wrote the two sides of a certain place", "one person wrote both"] if searched else [],
        population if searched else "",
        [result.reliability for result in searched[:1]],
        against=[
            *limits(searched),
            *[f"Not searched: {listed(unsearched, 3)}."] * (bool(unsearched) and len(found.results) > 1),
        ],
    )


def _strongest(hands: Hands) -> float:
    return max(change.log10_lr for change in [*hands.changes, *filter(None, [hands.likeliest])])


def _changed_first(found: Changes) -> list[Hands]:
    return sorted(found.searched, key=lambda result: (not result.changes, -_strongest(result)))


def _drawn(hands: Hands, lanes: int | None = None) -> Block:
    drawn = Timeline.of(hands)
    return {"kind": "timeline", **asdict(drawn), "lanes": drawn.lanes[:lanes]}


def _findings(found: Changes) -> Iterator[Block]:
    if len(found.results) > 1 or not found.searched:
        listing = [{"Text": r.name, "Conclusion": r.conclusion, "Why": for_the_record(r.reason)} for r in found.results]
        columns = {"Text": "text", "Conclusion": "narrow", "Why": "wide"}
        yield from blocks.long_table("Each text's result.", listing, columns, "changes-of-hand.csv")
    if found.count > _EXPLAINED:
        yield paragraph(f"{_EXPLAINED} of the {found.count:,} texts are drawn here, those with a change first.")
    for result in _changed_first(found)[:_EXPLAINED]:
        yield heading(result.name, 2)
        yield paragraph(f"{result.conclusion}. {result.reason}")
        yield from timeline(result)
        if result.changes or result.parts[0].closest:
            rows = result.part_rows
            styles = dict.fromkeys(rows[0], "text") | {"Part": "short", "Words": "number"}
            yield blocks.table_of("The parts of the text.", rows, styles)
