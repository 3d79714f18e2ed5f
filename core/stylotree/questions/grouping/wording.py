"""The texts to be grouped, without the wording that they share, which intake does not look for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylotree.base.arrays import Keys
from stylotree.base.phrases import counted
from stylotree.evidence.checks.boilerplate import MIN_BOILERPLATE_WORDS
from stylotree.evidence.checks.loose_wording import Frame
from stylotree.evidence.checks.overlap import (
    RunIndex,
    among,
    exclusions_of,
    flags_of,
    in_step,
    ranges_of,
    stretches_of,
    word_runs,
)
from stylotree.evidence.checks.screening import WHOLE_COPY_SHARE
from stylotree.evidence.cleaning.templates import Fields, Templates
from stylotree.evidence.document import Finding
from stylotree.evidence.intake import MIN_WORDS
from stylotree.questions.evidence import Evidence
from stylotree.questions.texts import Text, disputed_texts
from stylotree.questions.verification.preparation import Cleaned, with_words, word_count

# The least share of their runs at which two texts are looked at as edited copies, and how many such each text gets.
_EDITED_FROM, _SOURCES_TRIED = 0.1, 3


@dataclass(frozen=True)
class OwnWords:
    text: Text
    parts: list[Cleaned]
    copies: list[Text]
    """Texts that are all but wholly in this one. Their words are its writer's, and tell nothing more."""


def texts_to_group(evidence: Evidence) -> list[Text]:
    """As they were before any batch, which would assume what is asked."""
    disputed = (d for d in evidence.all_documents if d.role == "disputed" and d.in_use)
    apart = disputed_texts([replace(d, batch=None) for d in disputed if d.admitted or evidence.is_copy(d)])
    return [text for text in apart if text.words >= MIN_WORDS]


def own_words(evidence: Evidence) -> tuple[list[OwnWords], list[Finding]]:
    texts, findings = texts_to_group(evidence), []
    runs = [word_runs(" ".join(map(evidence.canonical, text.documents))) for text in texts]
    sources = _sources(runs)
    original = _originals(texts, runs, sources)
    kept = {
        n: [Cleaned(document, evidence.content(document)) for document in text.documents]
        for n, text in enumerate(texts)
        if original[n] == n
    }
    edited = {n: [runs[other] for other in sources[n] if other in kept] for n in kept}
    copies: dict[int, list[Text]] = {n: [] for n in kept}
    for n, text in enumerate(texts):
        if n not in kept:
            copies[original[n]].append(text)
            what = f"is a copy of {texts[original[n]].name}, or of a part of it. It is listed with that text"
            findings.append(Finding(text.name, "copy", f"{text.name} {what}, and is not counted as evidence."))
    found = []
    for n, parts in _without_passages(_without_templates(kept), edited).items():
        name, left = texts[n].name, word_count(parts)
        if left < MIN_WORDS:
            cause = f"without the wording that other texts share, it has {left} of the {MIN_WORDS} words that it takes."
            findings.append(Finding(name, "too-short", f"{name} could not be grouped: {cause} Add a longer text."))
            continue
        if gone := texts[n].words - left:
            shares = f"{name} shares {counted(gone, 'word')} with other texts of the set"
            findings.append(Finding(name, "shared-passage", f"{shares}. They are not counted as style."))
        found.append(OwnWords(texts[n], with_words(parts), copies[n]))
    return found, findings


def _sources(runs: Sequence[Keys]) -> list[list[int]]:
    """For each text, those that hold the most of it."""
    shares: list[list[tuple[float, int]]] = [[] for _ in runs]
    for first, second, of_first, of_second in RunIndex.of(runs).overlaps(_EDITED_FROM):
        shares[first].append((-of_first, second))
        shares[second].append((-of_second, first))
    return [[other for _, other in sorted(own)[:_SOURCES_TRIED]] for own in shares]


def _originals(texts: Sequence[Text], runs: Sequence[Keys], sources: Sequence[Sequence[int]]) -> dict[int, int]:
    """For each text, the longest that it is a copy of, or else itself."""
    original: dict[int, int] = {}
    alike: dict[bytes, int] = {}
    for n in sorted(range(len(texts)), key=lambda n: -texts[n].words):
        holding = (
            original[other]
            for other in sources[n]
            if other in original
            and np.mean(np.isin(runs[n], runs[other]) | in_step(runs[n], runs[other])) >= WHOLE_COPY_SHARE
        )
        original[n] = alike.setdefault(runs[n].tobytes(), next(holding, n))
    return original


def _without_templates(texts: dict[int, list[Cleaned]]) -> dict[int, list[Cleaned]]:
    """Each text counts as another writer's."""
    fields = {n: [Fields(part.content) for part in parts] for n, parts in texts.items()}
    form = Templates([one for own in fields.values() for one in own], [str(n) for n in fields for _ in fields[n]])
    return {
        n: [
            part.holding(part.content.adding_new(own.exclusions(form.wordings)))
            for part, own in zip(parts, fields[n], strict=True)
        ]
        for n, parts in texts.items()
    }


def _in_several(texts: Iterable[Sequence[Keys]]) -> Keys:
    index = RunIndex.of([np.concatenate(parts) for parts in texts])
    return index.runs[np.bincount(index.holds.indices, minlength=len(index.runs)) > 1]


def _without_passages(texts: dict[int, list[Cleaned]], edited: dict[int, list[Keys]]) -> dict[int, list[Cleaned]]:
    runs = {n: [word_runs(part.content.canonical) for part in parts] for n, parts in texts.items()}
    shared = _in_several(runs.values())
    formulas = _in_several([Frame(part.content.canonical).runs for part in parts] for parts in texts.values())

    def without(part: Cleaned, own: Keys, sources: list[Keys]) -> Cleaned:
        is_shared = np.any([among(own, shared), *(in_step(own, source) for source in sources)], axis=0)
        ranges, frame = stretches_of(is_shared, MIN_BOILERPLATE_WORDS), Frame(part.content.canonical)
        is_quoted = flags_of(ranges, len(frame.words))
        ranges += ranges_of(frame.formulas(formulas, is_quoted) & ~is_quoted)
        return part.holding(part.content.adding_new(exclusions_of(part.content, ranges, "boilerplate")))

    return {n: [without(*pair, edited[n]) for pair in zip(parts, runs[n], strict=True)] for n, parts in texts.items()}
