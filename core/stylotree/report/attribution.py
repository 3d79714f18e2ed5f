"""What an attribution puts into a report, and its part of page one, which is for a juror."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import capitalised, counted, listed, told_apart
from stylotree.base.progress import Progress
from stylotree.base.proportions import percent
from stylotree.case.answers import Answer
from stylotree.case.pins import pinned_examples, texts_to_explain
from stylotree.case.settings import PRESET_TITLES
from stylotree.likelihood.kinds import in_common, propositions
from stylotree.likelihood.scale import as_ratio
from stylotree.likelihood.weights import model_digest
from stylotree.questions.attribution.cross_checks import all_baselines
from stylotree.questions.attribution.examination import Examination
from stylotree.questions.attribution.result import Attribution, TextResult
from stylotree.report import blocks, changes, method_sections, ratio_picture, text_sections
from stylotree.report.blocks import Block
from stylotree.report.section import Opening, Section
from stylotree.report.wording import for_the_record

_SOURCES = {"case": "this case’s", "shipped": "the model’s"}
_STATED, _NAME_CHARACTERS, _NAMED_IN_THE_QUESTION, _ALL_NAMES_CHARACTERS = 3, 60, 6, 400


def section(answers: Sequence[Answer[Attribution]], progress: Progress) -> Section:
    [answer] = answers
    attribution = answer.result
    assert attribution is not None
    examination, scored = Examination(answer.evidence, attribution), attribution.scored
    explained, pinned = texts_to_explain(answer.case, attribution), pinned_examples(answer.case, examination)
    return Section(
        "Who wrote it?",
        _opening(examination, progress),
        [
            *_each_text(scored),
            *text_sections.reasons(examination, explained, pinned, progress),
            *text_sections.overview(examination),
        ],
        list(method_sections.method(attribution)),
        list(method_sections.validation(examination)),
        [*method_sections.limits(examination), *changes.limits([r.hands for r in scored if r.hands and r.hands.parts])],
        {
            "Attribution method": capitalised(PRESET_TITLES[attribution.preset]),
            "Candidates ranked by": attribution.recipe or "The likelihood ratio",
            "Attribution model": f"The software's own ({model_digest(shipped_engine())[:16]})",
        },
        {"Parser": attribution.parser},
        has_ratios=True,
        has_encoder=attribution.has_encoder,
    )


def _opening(examination: Examination, progress: Progress) -> Opening:
    attribution = examination.attribution
    scored, middle = attribution.scored, attribution.middle
    if middle is None:
        return Opening(_question(attribution), attribution.conclusion)
    tests, error_rates = examination.performance(middle), attribution.reliability(middle)
    population = attribution.alternative.summary if attribution.alternative else ""
    if len(scored) == 1:
        conclusion, grounds = (
            middle.conclusion,
            for_the_record(middle.reason).replace(f" {population}" * bool(population), ""),
        )
        figure = blocks.ratios(ratio_picture.of_candidates(attribution, middle, tests))
        grounds += "".join(f" {part.file}: {part.conclusion}." for part in middle.parts[: ratio_picture.NAMED_TEXTS])
    else:
        each = "".join(f"{result.file}: {result.conclusion}. " for result in scored) * (len(scored) <= _STATED)
        conclusion, grounds = attribution.conclusion, each + attribution.strength
        figure = blocks.ratios(ratio_picture.of_texts(attribution, scored, tests))
        error_rates[-1] += f" These rates are for texts about as long as {middle.file}."
    if held := [r.bounds[1] for r in scored if r.author and (r.strongest.log10_lr or 0) > r.bounds[1] - 1e-3]:
        grounds += f" For a case like this, the method's tests support no ratio above {as_ratio(max(held))}."
    if middle.error_rates is None:
        error_rates.reverse()
    agreement, against = _other_methods(examination, progress)
    against[:0] = filter(None, [attribution.from_search, attribution.too_many_candidates(middle)])
    return Opening(
        _question(attribution),
        conclusion,
        grounds,
        figure,
        _texts(examination),
        _propositions(attribution),
        population,
        error_rates,
        f"{_assumed(scored)} {in_common([(r.file, r.kinds) for r in scored if r.kinds and len(scored) > 1])}".strip(),
        agreement,
        [*against, *_topic(scored), *filter(None, [attribution.whose_figures])],
    )


def _question(attribution: Attribution) -> str:
    scored, names = attribution.scored, told_apart(attribution.authors, _NAME_CHARACTERS)
    subject = f"each of the {len(scored):,} disputed texts" if scored else "the disputed text"
    if len(scored) == 1:
        subject = scored[0].batch.subject if scored[0].batch else scored[0].file
    if len(names) == 1:
        return f"Did {names[0]} write {subject}?"
    if len(names) > _NAMED_IN_THE_QUESTION:
        return f"Which of {len(names):,} candidates, if any, wrote {subject}?"
    return f"Which of {listed(names, len(names))}, if any, wrote {subject}?"


def _texts(examination: Examination) -> str:
    words: Counter[str] = Counter()
    for document in examination.evidence.documents("known"):
        words[str(document.author)] += document.words
    names = told_apart(list(words), _NAME_CHARACTERS)
    known = listed([f"{count:,} words by {name}" for name, count in zip(names, words.values(), strict=True)])
    if len(names) > _NAMED_IN_THE_QUESTION:
        everyone = listed(names, len(names))
        whom = everyone if len(everyone) <= _ALL_NAMES_CHARACTERS else "the candidates under “The materials”"
        known = f"{_span(words.values())} words each by {whom}"
    scored = examination.attribution.scored
    return (
        f"Disputed: {_span(result.words or 0 for result in scored)} words{' each' * (len(scored) > 1)}. Known: {known}."
    )


def _span(numbers: Iterable[int]) -> str:
    ordered = sorted(numbers)
    return " to ".join(dict.fromkeys(f"{number:,}" for number in (ordered[0], ordered[-1])))


def _propositions(attribution: Attribution) -> list[str]:
    [first, *others], is_lone = attribution.scored, len(attribution.authors) == 1
    author, aside = first.strongest.author, "" if is_lone else " (and likewise for each other candidate)"
    if not is_lone and (others or first.parts):
        author, aside = "a certain candidate", " (each was weighed in turn)"
    return propositions([result.kinds for result in attribution.scored], author, f"the text{aside}")


def _assumed(scored: Sequence[TextResult]) -> str:
    batches = [(result.file, result.batch) for result in scored if result.batch]
    if len(scored) == 1 or not batches:
        return "".join(batch.assumption for _, batch in batches)
    names = listed([name for name, _ in batches], 3)
    return f"In each of these, several texts are taken to have one writer: {names}. The results rest on that."


def _other_methods(examination: Examination, progress: Progress) -> tuple[str, list[str]]:
    """That they agree, or else how they do not. Of several texts, those with a name to them are what matters."""
    scored = [result for result in examination.attribution.scored if not result.parts]
    is_alone = len(examination.attribution.scored) == 1
    results = scored if is_alone else [result for result in scored if result.author]
    if not (examination.has_rivals and results):
        return "", []
    found = all_baselines(examination, progress)
    methods = [one.method for one in found[examination.text_of(results[0]).id]]
    dissent = {
        result.file: others
        for result in results
        if (
            others := {
                one.method: one.ranking[0].author
                for one in found[examination.text_of(result).id]
                if one.ranking[0].author != result.ranking[0].author
            }
        )
    }
    if not dissent:
        whom = results[0].ranking[0].author if is_alone else "the same person"
        simpler = f"{'Both' if len(methods) == 2 else 'All three'} simpler"
        where = " for every text that is attributed" * (not is_alone)
        return f"{simpler} methods put {whom} first too{where}. They are not independent evidence.", []
    if is_alone:
        chose = listed([f"{method} chose {author}" for method, author in dissent[results[0].file].items()])
        return "", [f"Not every method puts {results[0].ranking[0].author} first. {chose}."]
    tally = Counter(method for others in dissent.values() for method in others)
    texts = [f"{file} ({listed(list(dict.fromkeys(others.values())))})" for file, others in dissent.items()]
    return "", [
        f"Another method puts someone else first for {len(dissent):,} of the {counted(len(results), 'attributed text')}"
        f": {listed(texts, 3)}. {listed([f'{method} does so for {times:,}' for method, times in tally.items()])}."
    ]


def _topic(scored: Sequence[TextResult]) -> Iterator[str]:
    moved = [r for r in scored if r.author and r.topic and r.topic.masked_leader != r.author]
    if moved:
        texts = listed([f"{result.file} ({result.topic.masked_leader})" for result in moved if result.topic], 3)
        yield (
            "With content words and names masked, so that the topic counts for little, the case's classifier puts "
            f"someone else first for {texts}."
        )


def _each_text(scored: Sequence[TextResult]) -> Iterator[Block]:
    columns = {"Disputed text": "text", "Conclusion": "text", "Closest": "text"}
    columns |= dict.fromkeys(["Ratio", "Error rate", "In whose tests"], "number")

    def row(result: TextResult) -> list[str]:
        best, rates = result.strongest, result.error_rates or result.shipped_error_rates
        measured = ["–", "–"]
        if rates:
            error = rates.excluded_wrongly if result.verdict == "none-of-these" else rates.outsiders_named
            measured = [percent(error.value), _SOURCES[rates.source]]
        ratio = "–" if best.log10_lr is None else as_ratio(best.log10_lr)
        if result.parts:
            each = "; ".join(f"{part.file}: {part.conclusion}" for part in result.parts)
            return [result.file, f"{result.conclusion}, as the hand changes. {each}", "–", "–", "–", "–"]
        return [result.file, result.conclusion, best.author, ratio, *measured]

    if len(scored) > 1:
        caption = (
            "Each disputed text's result. The closest candidate has the highest likelihood ratio. The last two columns "
            "say how often someone was named for an outsider's text of like length or, for a text that is found "
            "unlike every candidate, how often the true author was ruled out."
        )
        if len(scored) > blocks.PRINTED_ROWS:
            scored, caption = (
                sorted(scored, key=lambda result: not result.author),
                f"{caption} Attributed texts come first.",
            )
        rows = [dict(zip(columns, row(result), strict=True)) for result in scored]
        yield from blocks.long_table(caption, rows, columns, "attributions.csv")
