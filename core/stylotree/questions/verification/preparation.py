"""A pair as it is weighed: without what its sides share, and beside the reference writers who are independent of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stylotree.base.phrases import counted
from stylotree.evidence.checks.pair_screening import screened_pair
from stylotree.evidence.checks.reference import ReferenceIndex, independent_reference
from stylotree.evidence.checks.screening import measured
from stylotree.evidence.content import BY_COMPARISON, Content
from stylotree.evidence.document import Document, Finding
from stylotree.questions.evidence import Evidence
from stylotree.questions.texts import Text, reference_sample
from stylotree.questions.verification.admission import without_shared_passages

# The encoder must read each one's writing, which is most of a verification's time.
_OTHER_CANDIDATES = 10


@dataclass(frozen=True)
class Cleaned:
    """A document with exclusions that hold for one pair alone."""

    document: Document
    content: Content

    def holding(self, content: Content) -> "Cleaned":
        return self if content == self.content else Cleaned(measured(self.document, content), content)


@dataclass(frozen=True)
class Pair:
    name: str
    known: list[Cleaned]
    questioned: list[Cleaned]

    @property
    def texts(self) -> list[Cleaned]:
        return [*self.known, *self.questioned]


@dataclass(frozen=True)
class Prepared:
    pair: Pair
    reference: list[Cleaned]
    findings: list[Finding]
    shared_words: int

    @property
    def left_out(self) -> list[str]:
        """The passages of the questioned text that other texts hold too."""
        contents = [text.content for text in self.pair.questioned]
        return [c.text[one.start : one.end] for c in contents for one in c.left_out if one.reason in BY_COMPARISON]


class Preparation:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.reference, self._index = self._indexed(evidence.documents("reference"))

    def _indexed(self, documents: Sequence[Document]) -> tuple[list[Cleaned], ReferenceIndex]:
        texts = [Cleaned(document, self._evidence.content(document)) for document in documents]
        return texts, ReferenceIndex([(t.document.name, t.document.author, t.content.canonical) for t in texts])

    def of(self, pair: Pair) -> Prepared:
        named = [(text.document.name, text.content.canonical) for text in pair.texts]
        stay, findings = independent_reference(
            self._index, named, filter(None, (t.document.author for t in pair.known))
        )
        sample = set(reference_sample([self.reference[number].document for number in stay]))
        reference = [text for text in self.reference if text.document in sample]
        rivals, index = self._indexed(other_candidates(self._evidence, [text.document for text in pair.known]))
        writers = filter(None, (text.document.author for text in [*pair.questioned, *reference]))
        reference += [rivals[number] for number in independent_reference(index, named, writers)[0]]
        *first, last = (text.content for text in pair.texts)
        authors = [text.document.hand for text in reference]
        earlier, latest, others = screened_pair(first, last, [text.content for text in reference], authors)
        sides = [*earlier, latest]
        known, questioned = sides[: len(pair.known)], sides[len(pair.known) :]

        cleaned = list(map(Cleaned.holding, pair.questioned, questioned))
        if gone := word_count(pair.questioned) - word_count(cleaned):
            shares = f"{pair.name} has {counted(gone, 'word')} of set wording that other texts share"
            findings.append(Finding(pair.name, "template", f"{shares}. They are not counted as style."))
        own = list(map(Cleaned.holding, cleaned, without_shared_passages(questioned, known)))
        if shared := word_count(cleaned) - word_count(own):
            shares = f"{pair.name} shares {counted(shared, 'word')} with the known side"
            findings.append(Finding(pair.name, "shared-passage", f"{shares}. They are not counted as style."))
        return Prepared(
            Pair(pair.name, list(map(Cleaned.holding, pair.known, without_shared_passages(known, questioned))), own),
            with_words(list(map(Cleaned.holding, reference, others))),
            findings,
            shared,
        )


def other_candidates(evidence: Evidence, known: Sequence[Document]) -> list[Document]:
    """Where the known side is a candidate's, a sample of the others' writing, to serve as reference.

    Against the shipped population alone, all that the candidates share with each other would count for this one.
    """
    if not all(document.role == "known" for document in known):
        return []
    own = {document.author for document in known}
    others = [author for author in evidence.candidates if author not in own]
    taken = set(others[:: -(-len(others) // _OTHER_CANDIDATES) or 1])
    return reference_sample([document for document in evidence.documents("known") if document.author in taken])


def word_count(texts: Sequence[Cleaned]) -> int:
    return sum(text.document.words for text in texts)


def with_words(texts: Sequence[Cleaned]) -> list[Cleaned]:
    return [text for text in texts if text.document.words]


def lone_candidates_pairs(evidence: Evidence, disputed: Sequence[Text]) -> list[Pair]:
    """Each pair finds what its sides share for itself, as a verification's does. What was put back stays."""

    def cleaned(document: Document) -> Cleaned:
        content = evidence.content(document)
        own = tuple(one for one in content.exclusions if one.put_back or one.reason not in BY_COMPARISON)
        return Cleaned(document, content).holding(replace(content, exclusions=own))

    known = list(map(cleaned, evidence.documents("known")))
    return [Pair(text.name, known, list(map(cleaned, text.documents))) for text in disputed]
