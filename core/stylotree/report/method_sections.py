"""The parts of a report that say how the attribution works, how often it errs, and where it may fail."""

from collections.abc import Iterator

from stylotree.base.phrases import listed, told_apart
from stylotree.base.proportions import percent
from stylotree.features.presets import MASKED
from stylotree.likelihood.performance import untested_language
from stylotree.likelihood.scale import as_range
from stylotree.likelihood.validation import RECALL_AND_PRECISION
from stylotree.questions.attribution.examination import Examination
from stylotree.questions.attribution.result import Attribution
from stylotree.report import blocks, changes, curves, ratio_sections
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.wording import first_few, for_the_record
from stylotree.style.balance import OF_THE_AMOUNT

_MAX_MATRIX_AUTHORS = 60
_MISATTRIBUTIONS_SHOWN = 25

_FEW_TESTED_TEXTS = 30
_MUCH_CONTENT = 0.5


def method(attribution: Attribution) -> Iterator[Block]:
    yield heading("Attribution", 2)
    inputs = list(dict.fromkeys(name for result in attribution.scored for name in result.inputs))
    yield from [paragraph(ratio_sections.compared(inputs))] * bool(inputs)
    if attribution.has_trees:
        yield paragraph(
            "A parser drew every sentence as a dependency tree, which links each word to the word that governs it. "
            "Small connected pieces of those trees, labelled with a mix of words, parts of speech (POS) and "
            "grammatical roles (DR), are called mixed syntactic n-grams, or sn-grams (Posadas-Durán and others 2025). "
            "NOUN[such], for example, is a noun modified by “such”."
        )
    if len(attribution.authors) > 1:
        yield paragraph(
            "The case's classifier (ridge regression) learned from the known texts which features set each writer "
            "apart, with every writer weighted equally however much they wrote. Because it is linear, a lead in its "
            "scores splits exactly into one contribution per feature. A feature can count by being present, or by "
            "being absent where a candidate would have used it."
        )
        others = "the published classifier on sn-grams and " * attribution.has_trees
        yield paragraph(
            f"As a check, the candidates were also ranked by that classifier alone, and by {others}Cosine Delta on the "
            "commonest words (Smith and Aldridge 2011). These give no ratio, and always put someone first."
        )
    if attribution.preset == MASKED:
        yield paragraph("Content words and names were masked in every family of habits that was compared.")
    if attribution.recipe:
        yield paragraph(attribution.whose_figures)
    yield paragraph(attribution.policy)
    if any(result.hands and result.hands.parts for result in attribution.scored):
        yield paragraph(f"Each text that is long enough was also searched for a change of hand. {changes.METHOD}")


def validation(examination: Examination) -> Iterator[Block]:
    attribution = examination.attribution
    yield heading("Attribution, on this case's known texts", 2)
    yield from _on_this_case(attribution)
    middle = attribution.middle
    if middle and (tests := examination.performance(middle)) and middle.strongest.log10_lr is not None:
        yield heading("Attribution, in the model's own tests", 2)
        limits = f"For a case like this, the model's tests support ratios from {as_range(middle.bounds)}."
        yield paragraph(f"{tests.summary} {limits} {untested_language(attribution.language, tests.scope)}".strip())
        yield ratio_sections.tippett(tests, middle.strongest.log10_lr, middle.file)
    searched = dict.fromkeys(r.hands.reliability for r in attribution.scored if r.hands and r.hands.parts)
    yield from (paragraph(f"As for the search for a change of hand: {sentence}") for sentence in searched)


def _on_this_case(attribution: Attribution) -> Iterator[Block]:
    measured = attribution.validation
    if measured is None:
        yield paragraph(attribution.accuracy)
        return
    yield paragraph(f"{measured.method} {attribution.accuracy}")
    if len(measured.by_length) > 1:
        series, ticks = curves.by_length(measured.by_length)
        yield blocks.curves(
            curves.LENGTH_CAPTION + " These are the default method's." * bool(attribution.recipe),
            series,
            curves.LENGTH_AXES,
            ticks,
            None,
        )
    if rows := curves.length_rows(measured.by_length):
        whose = "default method's " * bool(attribution.recipe)
        caption = f"How often the {whose}verdict erred at each length, with 95% intervals. {curves.OUTSIDER_NOTE}"
        yield blocks.table_of(
            caption, rows, dict.fromkeys(rows[0], "text") | dict.fromkeys(list(rows[0])[:2], "number")
        )
    names, counts = measured.confusion(_MAX_MATRIX_AUTHORS)
    caption = "Held-out texts by true author (rows) and by the candidate ranked first (columns)."
    some = f" Only the {len(names)} most confused are shown." * (len(names) < len(measured.authors))
    yield blocks.matrix(caption + some, told_apart(names, 24), counts)
    columns = {"Author": "wide", "Texts": "number", "Recall": "number", "Precision": "number"}
    shares = (
        [a.author, a.texts, *("–" if x is None else percent(x) for x in (a.recall, a.precision))]
        for a in measured.authors
    )
    caption = f"Accuracy by author. {RECALL_AND_PRECISION}"
    yield from blocks.long_table(
        caption, [dict(zip(columns, row, strict=True)) for row in shares], columns, "accuracy.csv"
    )
    if misses := measured.misattributed[:_MISATTRIBUTIONS_SHOWN]:
        yield blocks.table(
            f"Known texts that ranked another candidate first ({len(misses)} of {len(measured.misattributed):,}).",
            {"File": "wide", "True author": "text", "Ranked first": "text"},
            ([miss.file, miss.author, miss.ranked_first] for miss in misses),
        )


def limits(examination: Examination) -> Iterator[str]:
    """Those of this case."""
    attribution = examination.attribution
    scored, validation = attribution.scored, attribution.validation
    if len(attribution.authors) > 1:
        yield f"Of the {len(attribution.authors):,} candidates one is always closest, even to a text by someone else."
    if validation and validation.texts < _FEW_TESTED_TEXTS:
        yield f"This case's own error rates rest on only {validation.texts} known texts, so their intervals are wide."
    remarks = {
        "The case's own texts give no error rate for": [r.file for r in scored if r.error_rates is None],
        "More than half of the classifier's lead rests on content words, which may follow the topic, in": [
            r.file for r in scored if r.author and r.topic and r.topic.content_share > _MUCH_CONTENT
        ],
        "There were too few words to look for a change of hand in": [
            r.file for r in scored if not (r.hands and r.hands.parts)
        ],
    }
    yield from (f"{remark} {listed(files, 4)}." for remark, files in remarks.items() if files)
    thin = [for_the_record(one.message) for one in examination.evidence.remarks() if one.kind in OF_THE_AMOUNT]
    yield from [" ".join(first_few(thin, 6, "under “The materials”"))] * bool(thin)
    if validation:
        yield "Error rates from the known texts may not hold for another topic, audience or period."
    if attribution.has_trees:
        yield "The parser makes mistakes, more of them in informal or old writing, so a single tree may be wrong."
    yield from ratio_sections.KNOWN_WRITING_LIMITS
    yield from ratio_sections.limits_of_kinds(result.kinds for result in scored)
