"""The intake checks that compare texts with each other.

Known and reference texts are checked together. A disputed text is checked against them, never the reverse,
so that adding one changes no other result.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from stylotree.base.arrays import Keys
from stylotree.base.phrases import counted, listed
from stylotree.base.proportions import percent
from stylotree.evidence.canonical import words
from stylotree.evidence.checks.boilerplate import MIN_BOILERPLATE_WORDS, Boilerplate
from stylotree.evidence.checks.loose_wording import LooseWording
from stylotree.evidence.checks.mostly_left_out import about_one, about_several, most_left_out
from stylotree.evidence.checks.near_copies import DUPLICATE, SAME_TEXT_SHARE, near_copies
from stylotree.evidence.checks.overlap import (
    MIN_QUOTED_WORDS,
    NEAR_DUPLICATE_SHARE,
    RUN_WORDS,
    RunIndex,
    among,
    covered,
    exclusions_of,
    in_step,
    stretches_of,
    word_runs,
)
from stylotree.evidence.checks.reference import ReferenceIndex, independent_reference
from stylotree.evidence.cleaning.templates import Fields, Templates
from stylotree.evidence.content import BY_COMPARISON, Content, Exclusion, Reason
from stylotree.evidence.document import Document, Finding, Refusal, sha256
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.language import ENGLISH, language_name

WHOLE_COPY_SHARE = 0.9
_NAMED_SOURCES = 3
_SHARED: Reason = "shared with a known text"
_MESSAGE_FORMATS = ("eml", "msg", "message")


@dataclass
class Screened:
    document: Document
    content: Content
    findings: list[Finding] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._earlier = self.content
        self._change(self.content.dropping(*BY_COMPARISON))
        self.document = replace(self.document, admitted=True)

    @cached_property
    def runs(self) -> Keys:
        return word_runs(self.content.canonical)

    def note(self, kind: str, message: str) -> None:
        self.findings.append(Finding(self.document.name, kind, f"{self.document.name} {message}"))

    def refuse(self, kind: str, cause_and_next_step: str) -> None:
        self.set_aside(Refusal(kind, cause_and_next_step).about(self.document.name))

    def set_aside(self, finding: Finding) -> None:
        if self.document.admitted:
            self.findings.insert(0, finding)
            self.document = replace(self.document, admitted=False)

    def exclude(self, ranges: Sequence[tuple[int, int]], reason: Reason) -> None:
        """Ranges of words."""
        self.leave_out(exclusions_of(self.content, ranges, reason))

    def leave_out(self, exclusions: Sequence[Exclusion]) -> None:
        """What the analyst put back stays put back."""
        put_back = {replace(found, put_back=False) for found in self._earlier.exclusions if found.put_back}
        self._change(self.content.adding(replace(found, put_back=found in put_back) for found in exclusions))

    def _change(self, content: Content) -> None:
        if content is not self.content:
            self.content = content
            self.__dict__.pop("runs", None)
            self.document = measured(self.document, content)


def measured(document: Document, content: Content) -> Document:
    return replace(document, words=len(words(content.canonical)), text_hash=sha256(content.canonical))


def main_language(documents: Sequence[Document]) -> str:
    """That of most of the known texts' authors, or of most texts where none is known."""
    voters = [d for d in documents if d.role == "known"] or documents
    votes = [(document.author, document.language) for document in voters if document.language]
    texts, shares = Counter(author for author, _ in votes), Counter[str]({ENGLISH: 0})
    for (author, language), count in Counter(votes).items():
        shares[language] += count / texts[author]  # type: ignore[assignment]
    return shares.most_common(1)[0][0]


class Screening:
    def __init__(self, labelled: Sequence[Screened], language: str) -> None:
        """From the known and reference texts. Every check works in place."""
        self._labelled, self._language = labelled, language
        self._known = [text for text in labelled if text.document.role == "known"]
        self._templates = _exclude_templates(labelled)
        self._index = RunIndex.of([text.runs for text in self._known])
        self._by_run = self._index.holds.tocsc()
        self._boilerplate = _exclude_boilerplate(self._known)
        _exclude_boilerplate([text for text in labelled if text.document.role == "reference"])
        _count_once(labelled, lambda document: (document.role, document.author))
        self._counted = [(str(t.document.author), t.content.canonical) for t in self._known if t.document.admitted]

    def check_labelled(self) -> None:
        for text in self._labelled:
            self._check_alone(text)
        _check_duplicates([text for text in self._labelled if text.document.admitted])
        _check_reference(self._labelled)
        _check_cleaning(self._labelled)

    def check_disputed(self, text: Screened) -> None:
        fields = Fields(text.content)
        text.leave_out(fields.exclusions(self._templates.found_with(fields)))
        shared, sources = self._shared(text)
        if shared and covered(shared) >= WHOLE_COPY_SHARE * text.document.words:
            share = percent(covered(shared) / text.document.words)
            text.refuse("copy", f"it is a copy of {sources} ({share} of it). Remove one of the two.")
            return
        # A quoted passage is left out whole, though a part of it be boilerplate.
        is_boilerplate = among(text.runs, self._boilerplate)
        quoted = [
            (a, b) for a, b in shared if np.sum(~is_boilerplate[a : b - RUN_WORDS + 1]) > MIN_QUOTED_WORDS - RUN_WORDS
        ]
        recurring = stretches_of(is_boilerplate, MIN_BOILERPLATE_WORDS)
        loose = self._loose_wording.ranges_in(text.content.canonical, [*shared, *recurring])
        pieces = "that known texts hold too, in short pieces or with other names and figures"
        for exclusions, what in [
            (exclusions_of(text.content, quoted, _SHARED), f"shares {counted(covered(quoted), 'word')} with {sources}"),
            (exclusions_of(text.content, loose, _SHARED), f"has {counted(covered(loose), 'word')} of wording {pieces}"),
        ]:
            if exclusions:
                before = text.document.words
                text.leave_out(exclusions)
                outcome = "are not counted as style" if text.document.words < before else "were put back"
                text.note("shared-passage", f"{what}. They {outcome}.")
        if recurring := stretches_of(among(text.runs, self._boilerplate), MIN_BOILERPLATE_WORDS):
            text.exclude(recurring, "boilerplate")
        self._check_alone(text)
        if text.document.words < MIN_WORDS and not text.document.is_judged_with_others:
            cause = f"style cannot be measured in under {MIN_WORDS} words, and it has {text.document.words} of its own."
            text.refuse("too-short", f"{cause} Add a longer text.")
        _check_cleaning([text])

    @cached_property
    def _loose_wording(self) -> LooseWording:
        by_author: dict[str, list[str]] = {}
        for author, canonical in self._counted:
            by_author.setdefault(author, []).append(canonical)
        return LooseWording(by_author)

    def _shared(self, text: Screened) -> tuple[list[tuple[int, int]], str]:
        """The ranges of words that are also in known texts, and the names of those that hold the most."""
        is_shared = among(text.runs, self._index.runs)
        if not is_shared.any():
            return [], ""
        columns = np.searchsorted(self._index.runs, text.runs[is_shared])
        holders = Counter(self._by_run[:, columns].indices.tolist()).most_common()
        sources = [self._known[number] for number, runs in holders if 3 * runs >= holders[0][1]]
        for source in sources[:_NAMED_SOURCES]:
            is_shared |= in_step(text.runs, source.runs)
        names = listed([source.document.name for source in sources], _NAMED_SOURCES)
        return stretches_of(is_shared, MIN_QUOTED_WORDS), names

    def _check_alone(self, text: Screened) -> None:
        document = text.document
        if document.unread:
            text.note("partly-read", document.unread)
        if not document.words:
            reasons = listed(sorted({exclusion.reason for exclusion in text.content.left_out}))
            if document.unread and reasons == "mail headers":
                text.refuse("empty", f"it {document.unread}")
            text.refuse("empty", f"nothing is left after cleaning ({reasons}). Put back what its author wrote.")
        if document.language not in (None, self._language) and not document.any_language:
            text.refuse(
                "language",
                f"it reads as {language_name(str(document.language))}, and the case is in "
                f"{language_name(self._language)}. If that is wrong, overrule it on the Evidence page, or with "
                "--any-language.",
            )


def _exclude_templates(texts: Sequence[Screened]) -> Templates:
    fields = [Fields(text.content) for text in texts]
    # In an order of their own, so that the order of adding changes nothing.
    by_hash = {text.document.text_hash: number for number, text in enumerate(texts)}
    distinct = [number for _, number in sorted(by_hash.items())]
    authors = [f"{texts[number].document.role} {texts[number].document.hand}" for number in distinct]
    templates = Templates([fields[number] for number in distinct], authors)
    for text, own in zip(texts, fields, strict=True):
        text.leave_out(own.exclusions(templates.wordings))
    return templates


def _exclude_boilerplate(texts: Sequence[Screened]) -> Keys:
    """Gives its runs."""
    distinct = {text.document.text_hash: text for text in texts}.values()
    boilerplate = Boilerplate([text.runs for text in distinct], [text.document.hand for text in distinct])
    for text in texts:
        text.exclude(boilerplate.ranges_in(text.runs, text.document.words), "boilerplate")
    return boilerplate.runs


def check_batches(texts: Sequence[Screened]) -> None:
    """Each with all the others of its batch, once they have been checked alone."""
    _count_once([text for text in texts if text.document.batch], lambda document: document.batch)


def _count_once(texts: Sequence[Screened], writer_of: Callable[[Document], object]) -> None:
    by_writer: dict[object, list[Screened]] = {}
    for text in (text for text in texts if text.document.admitted):
        by_writer.setdefault(writer_of(text.document), []).append(text)
    for own in by_writer.values():
        for number, finding in near_copies([(text.document, text.content) for text in own]).items():
            own[number].set_aside(finding)


def _check_cleaning(texts: Sequence[Screened]) -> None:
    """Short answers above long threads fill a mailbox, so one writer's messages share a finding."""
    groups: dict[object, list[tuple[Screened, Counter[str]]]] = {}
    for number, text in enumerate(texts):
        document = text.document
        # One that is refused as too short may be so for this very reason.
        counts = document.admitted or (document.role in ("disputed", "claimed") and document.words)
        if counts and (lost := most_left_out(document, text.content)):
            is_message = document.container or document.format in _MESSAGE_FORMATS
            groups.setdefault((document.role, document.author) if is_message else number, []).append((text, lost))
    for group in groups.values():
        group.sort(key=lambda pair: (-pair[1].total(), pair[0].document.name))
        losses = [(text.document, lost) for text, lost in group]
        message = about_one(*losses[0]) if len(group) == 1 else about_several(losses)
        group[0][0].findings.append(Finding(losses[0][0].name, "mostly-left-out", message))


def _check_reference(texts: Sequence[Screened]) -> None:
    """A copy that is already set aside still shows that its writer is a candidate."""
    known, reference = ([text for text in texts if text.document.role == role] for role in ("known", "reference"))
    stay, findings = independent_reference(
        ReferenceIndex([(text.document.name, text.document.author, text.content.canonical) for text in reference]),
        ((text.document.name, text.content.canonical) for text in known),
        {str(text.document.author) for text in known},
    )
    for number, finding in zip(sorted(set(range(len(reference))) - set(stay)), findings, strict=True):
        reference[number].set_aside(finding)


def _check_duplicates(texts: Sequence[Screened]) -> None:
    noted = set()
    for first, second, *shares in _overlapping(texts):
        pair = texts[first], texts[second]
        if len({(text.document.role, text.document.author) for text in pair}) == 1:
            if second not in noted and not pair[1].document.is_message:
                noted.add(second)
                alike = f"and {pair[0].document.name} overlap ({percent(max(shares))} of one is in the other)."
                pair[1].note(DUPLICATE, f"{alike} Both count, and neither is tested against the other.")
            continue
        for text, other, share in zip(pair, pair[::-1], shares, strict=True):
            if share < SAME_TEXT_SHARE or (text.document.role, other.document.role) == ("known", "reference"):
                continue
            if text.document.author is None:
                cause = f"is not counted: {percent(share)} of it is in {other.document.name}."
                text.set_aside(Finding(text.document.name, DUPLICATE, f"{text.document.name} {cause}"))
            elif other.document.author is not None:
                text.refuse(
                    "two-authors",
                    f"it is also filed under {other.document.author}, as {other.document.name}, so it is set aside. "
                    "Remove it from the author who did not write it.",
                )


def _overlapping(texts: Sequence[Screened]) -> Iterator[tuple[int, int, float, float]]:
    """Anyone may write the same few words, so very short texts are passed over."""
    runs = [text.runs if text.document.words >= MIN_WORDS else text.runs[:0] for text in texts]
    return iter(RunIndex.of(runs).overlaps(NEAR_DUPLICATE_SHARE))
