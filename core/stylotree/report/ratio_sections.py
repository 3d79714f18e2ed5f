"""The parts of a report that any likelihood ratio needs: how it is made, what it is made of, and how it is worded."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence

from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import listed
from stylotree.evidence.language import ENGLISH, language_name
from stylotree.likelihood import scale
from stylotree.likelihood.comparison import FamilyShare
from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.performance import Performance
from stylotree.likelihood.shapley import STEPS_EXPLAINED
from stylotree.likelihood.weights import load_engine
from stylotree.questions.batch import Batch
from stylotree.report import blocks, curves
from stylotree.report.blocks import Block, heading, paragraph

_TERMS = {
    "outsider": "An outsider is a writer who is none of the candidates.",
    "interval": "A 95% interval is the range of true rates that the tests leave open.",
    "cllr": "Cllr sums up how well the ratios matched the truth (Brümmer and du Preez 2006).",
}
STYLE_ALONE = (
    "A likelihood ratio weighs the style alone. It is not the probability that anyone wrote a text, which depends on "
    "all the other evidence too."
)
LIMITS = [
    "A ratio holds only so far as the other writers behind it are like the people who could have written the text. "
    "Colleagues, relatives and pupils of one teacher write more alike than strangers do.",
    STYLE_ALONE,
]
KNOWN_WRITING_LIMITS = [
    "The known texts were taken to be their authors' own work. Quotation or ghost-writing in them would mislead.",
    "Disguise, imitation, editing by another hand and machine-written text can all hide the true writer. No result "
    "here rules them out.",
]


def limits_of_kinds(assumed: Iterable[Kinds | None]) -> Iterator[str]:
    found = list(filter(None, assumed))
    if any(kinds.differ for kinds in found):
        yield (
            "One person's style differs between kinds of writing. What it is worth across kinds was learned from the "
            "few people whose English writing of two kinds was at hand, and their kinds may not be those of this case."
        )
    if any(kinds.is_stated for kinds in found):
        yield "The ratios rest on the analyst's word on the kinds of writing. If that is wrong, they may mislead."
    elif any(not kinds.differ for kinds in found):
        yield "A difference in the kind of writing that the model has missed would count against the true author."


def method(has_encoder: bool) -> Iterator[Block]:
    yield heading("How the evidence is weighed", 2)
    yield paragraph(
        "Writers have habits of wording, grammar and punctuation that they do not notice. Each text was put into one "
        "plain form, so that line breaks and styles of quotation mark or dash play no part, and its habits were "
        "counted. Two propositions were then weighed against each other. The likelihood ratio says how many times "
        "more probable the style that was found is under the first than under the second."
    )
    encoder = " In some ratios a neural network's reading of the texts counts too (RoBERTa; Liu and others 2019)."
    yield paragraph(
        "Each family of habits gives a similarity, which is set against its context: how alike one person's texts "
        f"are, and how alike different people's.{encoder * has_encoder} What such similarities are worth was learned "
        "beforehand, from simulated cases with known answers, by logistic-regression fusion (Brümmer and others "
        "2007), with weights that depend on the texts' lengths and on the other writing at hand. The ratio is then "
        "limited to what tests of like cases, on writers outside that fit, support (Vergeer and others 2016). Where "
        "this report splits a ratio into steps, they are SHAP values (Lundberg and Lee 2017)."
    )
    yield paragraph(
        "Less of a writer's style carries over from one kind of writing to another, so two sides of different kinds "
        "are weighed by a rule of their own. Where it is not stated whether they differ, the chance that they do is "
        "allowed for, and that can only move a ratio towards 1."
    )
    yield blocks.table(
        f"The verbal scale, from the {scale.SOURCE.removesuffix(' (2015)')} (Willis and others 2015). A result goes "
        "no further on it than the method's tests support.",
        {"Likelihood ratio": "text", "Wording": "wide"},
        scale.printed_scale(("the first proposition", "the second proposition")),
    )


def compared(inputs: Sequence[str]) -> str:
    return f"The measures of style behind the ratios: {'; '.join(inputs)}."


def about_tests(validation: Sequence[Block], is_shipped: bool) -> Iterator[Block]:
    """With the terms that those blocks use."""
    text = json.dumps(validation).lower()
    terms = [meaning for term, meaning in _TERMS.items() if term in text]
    yield paragraph(" ".join(["The method was tried on texts whose writers are known.", *terms]))
    if is_shipped:
        engine = load_engine(shipped_engine())
        kinds = list(engine.populations(ENGLISH).values())
        languages = [language_name(code) for code in engine.embeddings if code != ENGLISH]
        more = f" It also has some in {listed(languages)}." if languages else ""
        yield paragraph(
            f"The software's model was fitted on these kinds of English writing: {listed(kinds, len(kinds))}.{more} It "
            "was tested by fitting it again without some of the writers and some of the kinds, and trying it on those. "
            "Each result quotes the tests that are most like it. Writing that is typical of none of those kinds is "
            "given the tests on kinds that were left out."
        )


def steps(families: Sequence[FamilyShare], total: str, caption: str) -> Iterator[Block]:
    if families:
        yield blocks.waterfall(caption, [(share.family, share.contribution) for share in families], total)


def ratio_steps(families: Sequence[FamilyShare], log10_lr: float, person: str) -> Iterator[Block]:
    caption = f"What makes up the ratio. Steps to the right point to {person}. {STEPS_EXPLAINED}"
    yield from steps(families, f"Likelihood ratio {scale.as_ratio(log10_lr)}", caption)


def growth(batch: Batch | None, colours: Mapping[str, str]) -> Iterator[Block]:
    if batch:
        yield paragraph(batch.assumption)
    if batch and batch.course:
        series, most = curves.growth(batch, colours), batch.growth[-1].words
        ticks = {float(words): f"{words:,}" for words in (most * quarter // 4 for quarter in range(5))}
        yield blocks.curves(batch.course, series, curves.GROWTH_AXES, ticks, None, curves.ratio_ticks(series))


def tippett(performance: Performance, log10_lr: float, name: str) -> Block:
    thresholds = performance.thresholds
    ticks = {float(tick): str(tick) for tick in range(round(thresholds[0]), round(thresholds[-1]) + 1)}
    series = curves.tippett(performance)
    caption = f"{curves.TIPPETT_CAPTION.removesuffix('this text.')}{name}."
    return blocks.curves(caption, series, curves.TIPPETT_AXES, ticks, (log10_lr, scale.as_ratio(log10_lr)))
