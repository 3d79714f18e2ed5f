"""The net under every cleaning rule: saying so when most of a text is left out."""

from collections import Counter
from collections.abc import Sequence

from stylotree.base.phrases import counted, listed
from stylotree.evidence.canonical import fold, words
from stylotree.evidence.content import Content, Reason
from stylotree.evidence.document import Document

# The first two were never prose, the analyst chose the next two, and the last has a finding of its own.
_EXPECTED: tuple[Reason, ...] = (
    "mail headers",
    "link or picture mark",
    "excluded by hand",
    "dialogue",
    "shared with a known text",
)
# A closing and a name outweigh many a one-line answer.
_MIN_WORDS_LEFT_OUT = 20
_NAMED_TEXTS = 3


def most_left_out(document: Document, content: Content) -> Counter[str]:
    """The words that cleaning left out, by reason, if they are more than those that stay. Each counts once."""
    lost: Counter[str] = Counter()
    position = 0
    for found in sorted(content.left_out, key=lambda found: (found.start, -found.end)):
        if found.reason not in _EXPECTED:
            lost[found.reason] += len(words(fold(content.text[max(position, found.start) : found.end])))
        position = max(position, found.end)
    return +lost if lost.total() > document.words and lost.total() >= _MIN_WORDS_LEFT_OUT else Counter()


def about_one(document: Document, lost: Counter[str]) -> str:
    return (
        f"{document.name} keeps {document.words:,} of {counted(document.words + lost.total(), 'word')} after cleaning. "
        f"Left out: {_amounts(lost)}. Check its preview, and put back any words that are its writer's."
    )


def about_several(texts: Sequence[tuple[Document, Counter[str]]]) -> str:
    """One writer's messages, those that lose the most first."""
    names = listed([document.name for document, _ in texts], _NAMED_TEXTS)
    kept, lost = sum(document.words for document, _ in texts), sum((own for _, own in texts), Counter[str]())
    whose = f"by {texts[0][0].author}" if texts[0][0].author else "with no named author"
    return (
        f"{len(texts):,} texts {whose} each lose most of their words in cleaning: {names}. Together "
        f"they keep {kept:,} of {kept + lost.total():,}. Left out: {_amounts(lost)}. Check the previews of those "
        "named, which lose the most, and put back any words that are the writer's."
    )


def _amounts(lost: Counter[str]) -> str:
    return listed([f"{reason} ({counted(count, 'word')})" for reason, count in lost.most_common()], len(lost))
