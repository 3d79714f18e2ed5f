"""The parts of a report that say how the attribution works, how often it errs, and where it may fail."""

from collections.abc import Iterator

from stylotree.attribution.validation import NO_VALIDATION, Validation
from stylotree.features.presets import MASKED
from stylotree.phrases import counted, listed, shortened
from stylotree.proportions import percent
from stylotree.report import blocks, curves
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.contents import AttributionContents, Contents

_MAX_MATRIX_AUTHORS = 60
_MISATTRIBUTIONS_SHOWN = 25
_SHORT_TEXT_WORDS = 250
_FEW_TESTED_TEXTS = 30
_MUCH_CONTENT = 0.5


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
    attribution = contents.attribution
    if attribution.preset == MASKED:
        yield paragraph("Content words and names were masked throughout: each stands as its part of speech.")
    if attribution.recipe:
        yield paragraph(
            f"The ranking and its explanation come from another linear model, on raw counts of whole texts: "
            f"{attribution.recipe}. The model above still sets the bar, and nobody is named unless both agree."
        )
    yield paragraph(
        "Being closest is not enough to be named. A text's strength is the leader's score, with an allowance for its "
        "likeness by a general measure of style where one exists for the language. It must clear a bar set by "
        "hiding known texts from the model, and by leaving each candidate out in turn so that their texts become an "
        "outsider's. The leader must also stay first when content words and names are masked. “None of these” is "
        "concluded only for a text that is less like every candidate than nearly all of their own texts are."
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
    if len(measured.by_length) > 1:
        series, ticks = curves.by_length(measured.by_length)
        yield blocks.curves(curves.LENGTH_CAPTION, series, curves.LENGTH_AXES, ticks, None)
    if rows := curves.length_rows(measured.by_length):
        caption = (
            "How often the verdict rule erred at each length, with 95% intervals. Other folds set each fold's bar."
        )
        yield blocks.table_of(
            caption, rows, dict.fromkeys(rows[0], "text") | dict.fromkeys(list(rows[0])[:2], "number")
        )
    names, counts = measured.confusion(_MAX_MATRIX_AUTHORS)
    caption = "Held-out texts by true author (rows) and by the candidate ranked first (columns)."
    some = f" Only the {len(names)} most confused are shown." * (len(names) < len(measured.authors))
    yield blocks.matrix(caption + some, [shortened(name, 24) for name in names], counts)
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


def limits(contents: Contents) -> Iterator[str]:
    """Those of this case."""
    assert contents.attribution is not None
    attribution = contents.attribution.attribution
    scored, validation = attribution.scored, attribution.validation
    yield (
        f"Only {counted(len(attribution.authors), 'candidate')} were compared, and one is always closest, even to a "
        "text by someone else."
    )
    if not any(d.role == "reference" and d.in_use and d.admitted for d in contents.documents):
        yield (
            "With no reference writers, the candidates themselves stood in for outsiders. Real outsiders are named "
            "more often than those tests show: about one in twenty on public collections, and more if they write "
            "on a candidate's subject."
        )
    if validation and validation.texts < _FEW_TESTED_TEXTS:
        yield f"The error rates rest on only {validation.texts} known texts, so their intervals are wide."
    remarks = {
        "No error rate could be measured for": [r.file for r in scored if r.error_rates is None],
        f"Under {_SHORT_TEXT_WORDS} words say little about style, and that is the length of": [
            r.file for r in scored if (r.words or 0) < _SHORT_TEXT_WORDS
        ],
        "More than half of the lead rests on content words, which may follow the topic, in": [
            r.file for r in scored if r.author and r.topic and r.topic.content_share > _MUCH_CONTENT
        ],
        "The style changes along the text, so more than one hand may be in": [
            e.result.file for e in contents.attribution.explained if len({p.author for p in e.checks.passages}) > 1
        ],
    }
    yield from (f"{remark} {listed(files, 4)}." for remark, files in remarks.items() if files)
    yield from [found.message for found in contents.remarks if found.kind in ("little-text", "unequal")][:6]
    yield "The error rates were measured on the known texts. They may not hold for another topic, audience or period."
    yield "The parser makes mistakes, more of them in informal or old writing, so a single tree may be wrong."
