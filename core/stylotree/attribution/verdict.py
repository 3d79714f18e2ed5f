"""The verdict on one disputed text, with its reason."""

from collections.abc import Sequence

import numpy as np

from stylotree.arrays import Floats
from stylotree.attribution.fitted import Fitted
from stylotree.attribution.result import Score, TextResult, TopicCheck, Verdict
from stylotree.attribution.rule import MIN_TESTED_TEXTS, Tested
from stylotree.attribution.standing import Measurements, Standing
from stylotree.attribution.validation import NO_VALIDATION
from stylotree.features.passages import passages
from stylotree.features.presets import DEFAULT, MASKED
from stylotree.parsing.tree import Trees

_SHOWN_SIDE_BY_SIDE = 5
_OTHER_KIND = (
    "It is another kind of writing than the known texts, so no error rate measured on them applies to it. "
    "Add known texts of its kind."
)


def judge_all(fitted: Fitted, texts: Sequence[tuple[Trees, int]], preset: str = DEFAULT) -> list[TextResult]:
    """Each text comes with its length in words. They are measured together for speed, and judged alone."""
    cut = [passages(text, fitted.model.corpus.passage_words) for text, _ in texts]
    measured = fitted.measure_texts(cut)
    return [_judge(fitted, *texts[n], len(parts), measured.row(n), preset) for n, parts in enumerate(cut)]


def _judge(fitted: Fitted, text: Trees, words: int, parts: int, measured: Measurements, preset: str) -> TextResult:
    corpus = fitted.model.corpus
    scores, rule = measured.scores[preset][0], fitted.rules.get(preset)
    leader, topic = int(scores.argmax()), _topic_check(measured, corpus.authors, preset)
    tested = rule.for_text(words, leader) if rule else None
    if tested and words / parts > 1.5 * tested.rates.words:
        # Longer passages score higher, an outsider's too, so they are cut to the length that was tested.
        measured = fitted.measure_texts([passages(text, tested.rates.words)])
    standing = measured.standing(preset)
    verdict: Verdict = "inconclusive"
    if tested is None:
        reason = NO_VALIDATION if rule is None else _untested(words, corpus.authors[leader])
    elif tested.bars.is_other_kind(standing)[0]:
        tested, reason = None, _OTHER_KIND
    else:
        verdict, reason = _decide(tested, standing, leader, corpus.authors[leader], topic)
    if verdict == "inconclusive":
        reason = f"The text is closest to {corpus.authors[leader]}, but nobody is named. {reason}"
    return TextResult(
        "",
        verdict,
        corpus.authors[leader] if verdict == "attributed" else None,
        reason,
        ranking(scores, corpus.authors),
        words=words,
        strength=round(float(tested.bars.strength(standing)[0]), 6) if tested else None,
        bar=round(tested.bars.to_name, 6) if tested else None,
        error_rates=tested.rates if tested else None,
        topic=topic,
    )


def ranking(scores: Floats, authors: Sequence[str]) -> list[Score]:
    values = scores.astype(float).round(6).tolist()
    return [Score(authors[n], values[n]) for n in np.argsort(-scores, kind="stable").tolist()]


def _untested(words: int, leader: str) -> str:
    return (
        f"The known texts cannot show how often the method errs on a text of {words:,} words. That takes at least "
        f"{MIN_TESTED_TEXTS} different known texts in all, two or more of them by {leader}."
    )


def _decide(tested: Tested, standing: Standing, leader: int, name: str, topic: TopicCheck) -> tuple[Verdict, str]:
    bars = tested.bars
    if not tested.is_informative:
        return "inconclusive", "On known texts of this length the method is wrong too often to support a conclusion."
    if tested.rates.outsiders_named is None:
        return "inconclusive", (
            "Two candidates cannot show how a text by someone else would score. Add a third, or reference texts."
        )
    if bars.excludes_all(standing)[0]:
        return "none-of-these", (
            "The text is unlike every candidate: less like them than nearly all their own texts, and than most "
            "outsiders' texts. A candidate in disguise, or on a very different subject, could also look so."
        )
    if topic.masked_leader != name:
        return "inconclusive", f"With content words masked {topic.masked_leader} leads, so the lead may be the topic's."
    if bars.is_close_run(standing)[0] or standing.leader[0] != leader:
        return "inconclusive", "The runner-up is almost as close."
    if not bars.names(standing)[0]:
        return "inconclusive", "A text by someone who is no candidate could come as close."
    return "attributed", (
        f"The text is more like the writing of {name} than an outsider's text is likely to be, and {name} still "
        "leads with content words masked."
    )


def _topic_check(measured: Measurements, authors: Sequence[str], preset: str) -> TopicCheck:
    default, masked = (measured.scores[name][0].astype(float) for name in (DEFAULT, MASKED))
    leader, rival = np.argsort(-default, kind="stable")[:2]
    kept = (masked[leader] - masked[rival]) / max(default[leader] - default[rival], 1e-9)
    best = np.argsort(-measured.scores[preset][0], kind="stable")[:_SHOWN_SIDE_BY_SIDE].tolist()
    shown = list(dict.fromkeys([*best, int(leader), int(masked.argmax())]))
    return TopicCheck(
        [authors[n] for n in shown],
        default[shown].round(6).tolist(),
        masked[shown].round(6).tolist(),
        round(float(np.clip(1 - kept, 0, 1)), 4),
    )
