"""Drafts, excerpts and edited copies among the texts of one writer, whose words must count once."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from stylotree.base.arrays import Keys
from stylotree.base.proportions import percent
from stylotree.evidence.by_hand import BY_HAND, is_edited
from stylotree.evidence.checks.overlap import EDITED_COPY_SHARE, RunIndex, in_step, word_runs
from stylotree.evidence.content import Content
from stylotree.evidence.document import Document, Finding
from stylotree.evidence.intake import MIN_WORDS

DUPLICATE = "duplicate"
SAME_TEXT_SHARE = 0.5
# A longer mail that is sent again was forwarded or pasted, and says no more about its writer.
_RESENT_WORDS = 100


def near_copies(texts: Sequence[tuple[Document, Content]]) -> dict[int, Finding]:
    """By position, each text that is mostly in others. The one that the analyst has edited stays, or the longest."""
    if len(texts) < 2:
        return {}

    def rank(number: int) -> tuple[bool, int, int, str]:
        document, content = texts[number]
        return not is_edited(content), -document.words, len(document.name), document.name

    order = sorted((n for n, (document, _) in enumerate(texts) if document.words and not document.is_message), key=rank)
    runs = [_runs(*texts[number]) for number in order]
    sources: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
    for earlier, later, _, share in RunIndex.of(runs).overlaps(EDITED_COPY_SHARE):
        sources[later].append((-share, earlier))
    found: dict[int, tuple[int, float]] = {}
    first: dict[object, int] = {}
    for place, number in enumerate(order):
        document = texts[number][0]
        same = first.setdefault((document.text_hash, _sending(document)), number)
        holders = [
            other
            for _, other in sorted(sources[place])
            if order[other] not in found and not _is_sent_again(document, texts[order[other]][0])
        ]
        if same != number:
            found[number] = found.get(same, (same, 1.0))
        elif holders:
            held = [np.isin(runs[place], runs[other]) | in_step(runs[place], runs[other]) for other in holders]
            if (share := float(np.any(held, axis=0).mean())) >= SAME_TEXT_SHARE:
                found[number] = order[holders[0]], share
    return {n: _finding(texts[n][0].name, texts[original][0].name, share) for n, (original, share) in found.items()}


def _finding(name: str, original: str, share: float) -> Finding:
    amount = "all" if share == 1 else percent(share)
    message = f"{name} is not counted: {amount} of it repeats its writer's other text, such as {original}."
    return Finding(name, DUPLICATE, message)


def _runs(document: Document, content: Content) -> Keys:
    """With what was excluded by hand, which a copy must not bring back. Anyone may write the same few words."""
    canonical = content.dropping(BY_HAND).canonical
    return word_runs(canonical if document.words >= MIN_WORDS else "")


def _sending(document: Document) -> object:
    """What tells one sending of a short text from another: its time, or failing that its row."""
    if document.words >= _RESENT_WORDS:
        return None
    return document.date or (document.name if document.container and document.words < MIN_WORDS else None)


def _is_sent_again(one: Document, other: Document) -> bool:
    return bool(_sending(one) and _sending(other) and _sending(one) != _sending(other))
