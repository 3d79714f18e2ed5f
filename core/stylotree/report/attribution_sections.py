"""The parts of a report that explain an attribution, text by text."""

from collections.abc import Iterator

from stylotree.attribution import strip
from stylotree.attribution.explanation import FeatureInText
from stylotree.attribution.opinions import agreement, opinion_rows
from stylotree.attribution.overview import MAP_WORDS
from stylotree.palette import DISPUTED, author_colour, side_colour
from stylotree.phrases import shortened
from stylotree.report import blocks
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.contents import AttributionContents, Example, ExplainedText

_RANKS_SHOWN = 8
_TREES_PER_EXAMPLE = 1


def overview(contents: AttributionContents) -> Iterator[Block]:
    found, authors = contents.overview, {name: n for n, name in enumerate(contents.attribution.authors)}

    def colour(author: str | None) -> str:
        return DISPUTED if author is None else author_colour(authors[author])

    yield heading("The texts at a glance")
    yield paragraph(f"These pictures compare the rates of the {MAP_WORDS} commonest words. They decide nothing.")
    groups: dict[str | None, list[tuple[float, float]]] = {author: [] for author in [*authors, None]}
    for item, position in zip(found.items, found.positions, strict=True):
        groups[item.author].append(position)
    yield blocks.scatter(
        "A map of the texts (principal components), on which closer is more alike. Its axes hold "
        "{:.0%} and {:.0%} of the variation.".format(*found.variance_shares),
        [(author, colour(author), points) for author, points in groups.items() if points],
    )
    leaves = [(leaf.label, colour(leaf.author), leaf.author is None) for leaf in found.dendrogram.leaves]
    yield blocks.dendrogram(found.dendrogram.caption, leaves, found.dendrogram.links)
    yield blocks.table_of(
        "Typographic habits per 1,000 words. Software sets them as often as writers do, so they are not scored.",
        contents.typography,
        dict.fromkeys(contents.typography[0], "figure") | {"Writing": "wide"},
    )


def reasons(contents: AttributionContents) -> Iterator[Block]:
    if contents.explained or contents.chosen_examples:
        yield heading("Evidence for and against")
    if 0 < len(contents.explained) < len(contents.attribution.scored):
        total = len(contents.attribution.scored)
        yield paragraph(f"This section explains {len(contents.explained):,} of the {total:,} disputed texts.")
    for explained in contents.explained:
        yield from _reasons_for(explained, contents.attribution.authors)
        yield from _cross_checks(explained, contents.attribution.authors)
    if contents.chosen_examples:
        yield heading("Examples chosen by the analyst", 2)
        for example in contents.chosen_examples:
            yield from _example(example)


def _reasons_for(explained: ExplainedText, authors: list[str]) -> Iterator[Block]:
    result, explanation = explained.result, explained.explanation
    leader, rival = authors[explanation.leader], authors[explanation.rival]
    yield heading(result.file, 2)
    yield paragraph(f"{result.conclusion}. {result.reason}")
    yield blocks.bars(
        f"The closest candidates' scores for {result.file}. Higher is more alike.",
        ((e.author, e.score, author_colour(authors.index(e.author))) for e in result.ranking[:_RANKS_SHOWN]),
    )
    families = sorted(explanation.families.items(), key=lambda item: -item[1])
    yield blocks.bars(
        f"What makes up the lead of {explanation.lead:.3f}. Bars to the right favour {leader}, to the left {rival}.",
        ((title, part, side_colour(part)) for title, part in families),
    )

    def row(item: FeatureInText) -> list[str]:
        rates = (item.rate, item.feature.rates[explanation.leader], item.feature.rates[explanation.rival])
        notation, weight = item.feature.description.notation, f"{item.feature.contribution:+.4f}"
        return [item.wording, notation, *(f"{rate:.1f}" for rate in rates), weight]

    columns = {"The text…": "wide", "Notation": "text", "This text": "number"}
    columns |= {
        f"{shortened(leader, 14)} ": "number",
        f" {shortened(rival, 14)}": "number",
        "Effect": "number",
    }
    for author, items in ((leader, explanation.supporting), (rival, explanation.opposing)):
        if items:
            yield blocks.table(f"The strongest features for {author}, per 1,000 words.", columns, map(row, items))
    for example in explained.examples:
        yield from _example(example)


def _cross_checks(explained: ExplainedText, authors: list[str]) -> Iterator[Block]:
    result, topic = explained.result, explained.result.topic
    assert topic is not None, "a scored text has one"
    yield blocks.facts(
        [
            ("Someone else?", result.against_the_bar),
            ("A text like this?", result.reliability),
            ("Only the topic?", topic.summary),
            ("Other methods?", f"{agreement(explained.checks.methods)} {explained.checks.stability.summary}"),
            ("One author?", strip.summary(explained.checks.passages)),
        ]
    )
    yield blocks.table(
        "Scores with all features, and with content words and names masked.",
        {"Candidate": "wide", "All features": "number", "Masked": "number"},
        (
            [name, f"{one:+.3f}", f"{other:+.3f}"]
            for name, one, other in zip(topic.authors, topic.default, topic.masked, strict=True)
        ),
    )
    rows = opinion_rows(explained.checks.methods)
    yield blocks.table_of("Three methods' rankings. Each has a scale of its own.", rows, dict.fromkeys(rows[0], "text"))
    if explained.checks.passages:
        runs = [
            (name, author_colour(authors.index(name)), first, last)
            for name, first, last in strip.stretches(explained.checks.passages)
        ]
        words = round(sum(passage.words for passage in explained.checks.passages) / len(explained.checks.passages), -1)
        yield blocks.strip(
            f"Whom {result.file} is closest to, from start to end, in passages of about {words:,.0f} words.", runs
        )


def _example(example: Example) -> Iterator[Block]:
    for quoted in example.quotations[:_TREES_PER_EXAMPLE]:
        yield blocks.tree(
            f"{example.about}: in bold in a sentence of {quoted.document.name}. "
            "Arrows run from a word to the words it governs.",
            quoted.sentence,
        )
    yield from (blocks.quotation(quoted.sentence, quoted.document.name) for quoted in example.quotations)
