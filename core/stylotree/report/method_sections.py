"""The parts of a report that say how the attribution works, how often it errs, and where it may fail."""

from collections.abc import Iterator, Sequence

from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import listed, shortened
from stylotree.base.proportions import percent
from stylotree.features.presets import MASKED
from stylotree.likelihood.card import read_card
from stylotree.likelihood.verdict import policy
from stylotree.questions.attribution.examination import Examination
from stylotree.questions.attribution.result import Attribution, TextResult
from stylotree.report import blocks, curves
from stylotree.report.blocks import Block, heading, paragraph

_MAX_MATRIX_AUTHORS = 60
_MISATTRIBUTIONS_SHOWN = 25
_SHORT_TEXT_WORDS = 250
_FEW_TESTED_TEXTS = 30
_MUCH_CONTENT = 0.5


def method(attribution: Attribution) -> Iterator[Block]:
    yield heading("The attribution method")
    yield paragraph(attribution.grounds)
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
    if attribution.preset == MASKED:
        yield paragraph("Content words and names were masked in every family of habits that was compared.")
    if attribution.recipe:
        yield paragraph(attribution.whose_figures)
    yield paragraph(policy(len(attribution.authors)))
    yield paragraph(read_card(shipped_engine()).about)


def validation(attribution: Attribution) -> Iterator[Block]:
    measured = attribution.validation
    yield heading("How often the method errs on this case's texts")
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


def limits(examination: Examination, explained: Sequence[TextResult]) -> Iterator[str]:
    """Those of this case."""
    attribution = examination.attribution
    scored, validation = attribution.scored, attribution.validation
    if len(attribution.authors) > 1:
        yield f"Of the {len(attribution.authors):,} candidates one is always closest, even to a text by someone else."
    if validation and validation.texts < _FEW_TESTED_TEXTS:
        yield f"This case's own error rates rest on only {validation.texts} known texts, so their intervals are wide."
    remarks = {
        "The case's own texts give no error rate for": [r.file for r in scored if r.error_rates is None],
        f"Under {_SHORT_TEXT_WORDS} words say little about style, and that is the length of": [
            r.file for r in scored if (r.words or 0) < _SHORT_TEXT_WORDS
        ],
        "More than half of the classifier's lead rests on content words, which may follow the topic, in": [
            r.file for r in scored if r.author and r.topic and r.topic.content_share > _MUCH_CONTENT
        ],
        "A change of hand would not have been found, for lack of words, in": [
            r.file for r in explained if not (r.hands and r.hands.parts)
        ],
    }
    yield from (f"{remark} {listed(files, 4)}." for remark, files in remarks.items() if files)
    yield from [found.message for found in examination.evidence.remarks() if found.kind in ("little-text", "unequal")][
        :6
    ]
    if validation:
        yield "Error rates from the known texts may not hold for another topic, audience or period."
    if attribution.has_trees:
        yield "The parser makes mistakes, more of them in informal or old writing, so a single tree may be wrong."
