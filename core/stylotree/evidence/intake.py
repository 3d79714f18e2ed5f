"""Whether a file can serve as evidence."""

from dataclasses import dataclass

from stylotree.evidence.canonical import fold, words
from stylotree.evidence.document import Refusal, Submission
from stylotree.evidence.readers import extract

MIN_WORDS = 20


@dataclass(frozen=True)
class Accepted:
    submission: Submission
    text: str
    encoding: str
    canonical: str
    words: int


def examine(submission: Submission) -> Accepted:
    extracted = extract(submission.name, submission.data)
    canonical = fold(extracted.text)
    count = len(words(canonical))
    if count == 0:
        raise Refusal("empty", "it holds no words. Check that it is the right file, and that it was saved.")
    if submission.role == "disputed" and count < MIN_WORDS:
        raise Refusal(
            "too-short",
            f"style cannot be measured in under {MIN_WORDS} words, and it has {count}. Add a longer text.",
        )
    return Accepted(submission, extracted.text, extracted.encoding, canonical, count)
