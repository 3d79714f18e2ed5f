"""Students whose submissions and earlier work go by different forms of their name."""

from collections.abc import Sequence
from dataclasses import dataclass

from stylotree.base.phrases import listed
from stylotree.evidence.document import Document, Submission
from stylotree.evidence.people import matching_names


@dataclass(frozen=True)
class Unmet:
    """Those who handed something in, and have no earlier work under that name."""

    matches: dict[str, str]
    """The name that the earlier work seems to be under."""
    others: list[str]

    @classmethod
    def among(cls, texts: Sequence[Document | Submission]) -> "Unmet":
        new, known = (
            dict.fromkeys(text.author for text in texts if text.role == role and text.author)
            for role in ("claimed", "known")
        )
        matches = matching_names(new, known)
        return cls(matches, [name for name in new if name not in known and name not in matches])

    @property
    def proposal(self) -> str:
        pairs = listed([f"{name} as {other}" for name, other in self.matches.items()], len(self.matches))
        return f"Some students' earlier work seems to be under another form of their name: {pairs}."

    @property
    def warning(self) -> str:
        lack = f"There is no earlier work by {listed(self.others)}"
        return f"{lack}, so what they handed in is checked only for copies and shared hands."
