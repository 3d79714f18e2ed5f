"""What verifications put into a report."""

from collections.abc import Iterator, Sequence

from stylotree.base.phrases import counted, listed, shortened
from stylotree.base.progress import Progress
from stylotree.case.answers import Answer
from stylotree.case.writers import known_writer
from stylotree.likelihood.card import read_card
from stylotree.likelihood.kinds import in_common, propositions
from stylotree.likelihood.performance import untested_language
from stylotree.likelihood.weights import model_digest
from stylotree.questions.evidence import Evidence
from stylotree.questions.side_by_side.view import pair_side_by_side
from stylotree.questions.verification.preparation import Pair, Preparation, Prepared, word_count
from stylotree.questions.verification.request import PairRequest
from stylotree.questions.verification.result import PairResult, tally
from stylotree.report import blocks, ratio_picture, ratio_sections, reason_sections
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.section import Opening, Section
from stylotree.report.wording import for_the_record

_STATED, _EXPLAINED = 3, 12
_REMARKS_SHOWN = 4
_PASSAGE_CHARACTERS = 300
Named = Sequence[tuple[PairResult, str]]
"""Each result with the name of its known writer, which may be empty."""


def section(answers: Sequence[Answer[PairResult]], progress: Progress) -> Section:
    case, evidence = answers[0].case, answers[0].evidence
    pairs = [(one.request, one.result) for one in answers if one.result and isinstance(one.request, PairRequest)]
    named = [(result, known_writer(case, evidence, request)) for request, result in pairs]
    results, settings, preparation = [result for result, _ in named], evidence.settings, Preparation(evidence)
    findings, texts = list(_each_pair(named)), ""
    for (request, result), (_, writer) in zip(pairs[:_EXPLAINED], named, strict=False):
        prepared = preparation.of(request.pair(evidence)) if result.score is not None else None
        findings += _details_of(evidence, result, writer, prepared, is_alone=len(pairs) == 1)
        texts = _texts(prepared.pair, result) if prepared and len(pairs) == 1 else ""
    whose = "The analyst’s own" if settings.own_verifier else "The software's own"
    has_ratios = any(result.log10_lr is not None for result in results)
    return Section(
        "Did one person write both?",
        _opening(named, texts),
        findings,
        [heading("Verification", 2), *map(paragraph, _method(results))],
        list(_validation(results)),
        [*ratio_sections.KNOWN_WRITING_LIMITS, *ratio_sections.limits_of_kinds(result.kinds for result in results)],
        {"Verification model": f"{whose} ({model_digest(settings.verifier)[:16]})"}
        | ({"The data behind that model": read_card(settings.verifier).terms} if settings.own_verifier else {}),
        has_ratios=has_ratios,
        has_encoder=any(result.has_encoder for result in results),
    )


def _texts(pair: Pair, result: PairResult) -> str:
    questioned, known = word_count(pair.questioned), word_count(pair.known)
    return f"Questioned: {counted(questioned, 'word')}. Known: {counted(known, 'word')}, in {listed(result.known, 20)}."


def _opening(named: Named, texts: str) -> Opening:
    results, writers = [result for result, _ in named], list(dict.fromkeys(writer for _, writer in named))
    weighed = [result for result in results if result.log10_lr is not None]
    populations = list(dict.fromkeys(result.alternative.summary for result in weighed if result.alternative))
    if len(named) == 1:
        [(result, writer)] = named
        question, conclusion = result.question(writer), result.conclusion
        grounds = for_the_record(result.reason).replace("".join(f" {one}" for one in populations), "")
        assumed = result.batch.assumption if result.batch else ""
    else:
        question = f"In each of {len(named):,} pairs, did the known writer also write the questioned text?"
        if len({writer or tuple(result.known) for result, writer in named}) == 1:
            question = results[0].question(writers[0], f"each of {len(named):,} questioned texts")
        elif any(writers):
            question += f" The known writers include {listed(list(filter(None, writers)))}."
        conclusion, grounds = tally(results), _range(weighed)
        batches = listed([result.name for result in results if result.batch], 3)
        assumed = f"In each of these, several texts are taken to have one writer: {batches}." * bool(batches)
    if len(populations) > 1:
        populations = [f"It differs from pair to pair. For {weighed[0].name}: {populations[0]}"]
    error_rates = [
        f"{tests.misleading} {untested_language(population.language, tests.scope)}".strip()
        + f" These rates are for {result.name}." * (len(weighed) > 1)
        for result in weighed[:1]
        if (population := result.population) and (tests := population.performance)
    ]
    refused = listed([result.name for result in results if result.score is None], 3)
    who = writers[0] if len(writers) == 1 and writers[0] else "the writer of the known texts"
    one, other = propositions([result.kinds for result in weighed], who, "the questioned text")
    if len(named) > 1:
        assumed = f"{assumed} {in_common([(result.name, result.kinds) for result in weighed if result.kinds])}".strip()
    return Opening(
        question,
        conclusion,
        grounds,
        blocks.ratios(ratio_picture.of_pairs(results)),
        texts,
        [f"{one} (one author)", f"{other} (different authors)"] if weighed else [],
        "".join(populations),
        error_rates,
        assumed,
        against=[f"These could not be weighed: {refused}."] * (bool(refused) and len(results) > 1),
    )


def _range(weighed: Sequence[PairResult]) -> str:
    if len(weighed) <= _STATED:
        return " ".join(f"{result.name}: {result.conclusion}." for result in weighed)
    lowest, *_, highest = sorted(weighed, key=lambda result: result.log10_lr or 0)
    ends = (("highest", highest), ("lowest", lowest))
    return " ".join(f"The {end} ratio is that of {result.name}: {result.conclusion.lower()}." for end, result in ends)


def _each_pair(named: Named) -> Iterator[Block]:
    if len(named) > 1:
        rows = [
            {
                "Questioned": result.name,
                "Known": writer or listed(result.known, 2),
                "Conclusion": result.conclusion + f": {for_the_record(result.reason)}" * (result.score is None),
            }
            for result, writer in named
        ]
        columns = {"Questioned": "text", "Known": "text", "Conclusion": "wide"}
        yield from blocks.long_table("Each pair's result.", rows, columns, "verifications.csv")
    if len(named) > _EXPLAINED:
        yield paragraph(f"The first {_EXPLAINED} of the {len(named):,} pairs are explained here.")


def _details_of(
    evidence: Evidence, result: PairResult, writer: str, prepared: Prepared | None, is_alone: bool
) -> Iterator[Block]:
    yield heading(f"{result.name} against {writer or listed(result.known, 2)}", 2)
    remarks = [finding.message for finding in result.findings if finding.kind != "shared-passage"]
    if not is_alone:
        yield paragraph(f"{result.question(writer)} The known writing is {listed(result.known)}.")
    yield paragraph(" ".join(map(for_the_record, [f"{result.conclusion}. {result.reason}", *remarks[:_REMARKS_SHOWN]])))
    if result.log10_lr is None:
        caption = "What makes up the score. Right points to one author."
        yield from ratio_sections.steps(result.families, "Score", caption)
    else:
        yield from blocks.ratios(ratio_picture.of_pairs([result])) * (not is_alone)
        if prepared and result.parser and result.families:
            yield from reason_sections.of_text(pair_side_by_side(evidence, prepared, result, writer))
        yield from ratio_sections.growth(result.batch, {})
        yield from ratio_sections.ratio_steps(result.families, result.log10_lr, "one author")
    if prepared and prepared.left_out:
        caption = "Wording that other texts hold too, which was not counted as style."
        rows = ([shortened(passage, _PASSAGE_CHARACTERS)] for passage in prepared.left_out)
        yield blocks.table(caption, {"Passage": "wide"}, rows)


def _method(results: Sequence[PairResult]) -> Iterator[str]:
    yield (
        "Each pair was weighed alone. Wording that its two sides share was left out first, since copying is no "
        "evidence of style."
    )
    if inputs := dict.fromkeys(name for result in results for name in result.inputs):
        yield ratio_sections.compared(list(inputs))


def _validation(results: Sequence[PairResult]) -> Iterator[Block]:
    """Pairs of like length are quoted the same tests."""
    alike: dict[str, list[PairResult]] = {}
    for result in results[:_EXPLAINED]:
        if result.population:
            alike.setdefault(result.population.summary, []).append(result)
    yield from [heading("Verification", 2)] * bool(alike)
    for summary, own in alike.items():
        yield paragraph(f"For {listed([result.name for result in own])}: " * (len(results) > 1) + summary)
    for first, *_ in list(alike.values())[:1]:
        if first.population and first.population.performance and first.log10_lr is not None:
            yield ratio_sections.tippett(first.population.performance, first.log10_lr, first.name)
