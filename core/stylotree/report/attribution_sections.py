"""The parts of a report that state and explain an attribution."""

from collections.abc import Iterator

from stylotree.attribution.explanation import FeatureInText
from stylotree.attribution.result import Attribution
from stylotree.attribution.validation import NO_VALIDATION, Validation
from stylotree.palette import author_colour, side_colour
from stylotree.phrases import counted, listed, shortened
from stylotree.proportions import percent
from stylotree.report import blocks
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.contents import AttributionContents, Example, ExplainedText

_RANKS_SHOWN = 8
_MAX_MATRIX_AUTHORS = 60
_MISATTRIBUTIONS_SHOWN = 25


def summary(attribution: Attribution) -> Iterator[Block]:
    scored = attribution.scored
    subject = scored[0].file if len(scored) == 1 else f"each of the {len(scored):,} disputed texts"
    yield heading("Who wrote it?")
    yield blocks.facts([("Question", f"Which of {listed(attribution.authors)}, if any, wrote {subject}?")])
    if len(scored) == 1:
        yield blocks.callout(scored[0].conclusion, scored[0].reason)
    else:
        yield blocks.callout("Conclusion", attribution.summary)
    yield blocks.facts([("How reliable", attribution.validation.summary if attribution.validation else NO_VALIDATION)])
    if len(scored) > 1:
        yield blocks.table(
            "The result for each text. The lead is the closest candidate's score less the runner-up's.",
            {
                "Disputed text": "text",
                "Words": "number",
                "Conclusion": "text",
                "Closest": "text",
                "Lead": "number",
            },
            ([r.file, f"{r.words:,}", r.conclusion, r.ranking[0].author, f"{r.lead:.2f}"] for r in scored),
        )


def method(contents: AttributionContents) -> Iterator[Block]:
    yield heading("The attribution method")
    yield paragraph(
        "Writers have habits of grammar and wording that they do not notice. Each text was first put into one "
        "plain form, so that line breaks and styles of quotation mark or dash play no part. A parser then drew every "
        "sentence as a dependency tree, which links each word to the word that governs it. Small connected pieces "
        "of those trees, labelled with a mix of words, parts of speech (POS) and grammatical roles (DR), are called "
        "mixed syntactic n-grams, or sn-grams. NOUN[such], for example, is a noun modified by “such”."
    )
    yield paragraph(
        f"These families of features were counted, in passages of about {contents.passage_words:,} words: "
        f"{'; '.join(contents.families)}. A linear model (ridge regression) learned from the known texts which "
        "features set each candidate apart, with every candidate weighted equally however much they wrote. It "
        "gives a text one score per candidate. A score is a measure of resemblance, not a probability."
    )
    yield paragraph(
        "Because the model is linear, a lead splits exactly into one contribution per feature (its SHAP value). "
        "A feature can count by being present, or by being absent where a candidate would have used it."
    )


def validation(measured: Validation | None) -> Iterator[Block]:
    yield heading("How often the method errs")
    if measured is None:
        yield paragraph(NO_VALIDATION)
        return
    yield paragraph(
        f"Each candidate's known texts were split into up to {measured.folds} blocks of neighbouring texts, with "
        "near-duplicates kept together. Each block in turn was hidden from the model and treated as disputed. "
        + measured.summary
    )
    if len(measured.authors) <= _MAX_MATRIX_AUTHORS:
        yield blocks.matrix(
            "Held-out texts by true author (rows) and by the candidate ranked first (columns).",
            [shortened(author.author, 24) for author in measured.authors],
            measured.confusion,
        )
    yield blocks.table(
        "Recall is the share of an author's texts that ranked them first. Precision is the share of the texts "
        "that ranked them first that were theirs.",
        {"Author": "wide", "Texts": "number", "Recall": "number", "Precision": "number"},
        (
            [
                entry.author,
                entry.texts,
                *("–" if x is None else percent(x) for x in (entry.recall, entry.precision)),
            ]
            for entry in measured.authors
        ),
    )
    if misses := measured.misattributed[:_MISATTRIBUTIONS_SHOWN]:
        yield blocks.table(
            f"Known texts that ranked another candidate first ({len(misses)} of {len(measured.misattributed):,}).",
            {"File": "wide", "True author": "text", "Ranked first": "text"},
            ([miss.file, miss.author, miss.ranked_first] for miss in misses),
        )


def reasons(contents: AttributionContents) -> Iterator[Block]:
    if not contents.explained:
        return
    yield heading("Evidence for and against")
    if len(contents.explained) < len(contents.attribution.scored):
        yield paragraph(f"This section explains {counted(len(contents.explained), 'text')} of the disputed ones.")
    for explained in contents.explained:
        yield from _reasons_for(explained, contents.attribution.authors)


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


def _example(example: Example) -> Iterator[Block]:
    description, (first, *others) = example.feature.description, example.quotations
    yield blocks.tree(
        f"{description.notation}, {description.reading}, which points to {example.author}: in bold in a sentence of "
        f"{first.document.name}. Arrows run from a word to the words it governs.",
        first.sentence,
    )
    yield from (blocks.quotation(quoted.sentence, quoted.document.name) for quoted in [first, *others])


def limits(attribution: Attribution) -> list[str]:
    return [
        f"Only {counted(len(attribution.authors), 'candidate')} were compared. One of them is always closest, even "
        "to a text by someone else.",
        "The error rate was measured on the known texts. It may not hold for a disputed text of another kind, "
        "topic, period or length.",
        "The parser makes mistakes, more of them in informal or old writing, so a single tree may be wrong.",
    ]
