"""What a ratio assumes about the kind of writing on each side, and the sentences that say so."""

from collections.abc import Sequence
from dataclasses import dataclass

from stylotree.base.phrases import listed


@dataclass(frozen=True)
class Kinds:
    """Of one text and the known writing that it is closest to."""

    differ: bool
    is_stated: bool
    """By the analyst."""
    known: str | None = None
    """With `questioned`, the title of the closest or the chosen population. None where the model has none."""
    questioned: str | None = None
    questioned_population: str | None = None
    is_familiar: bool = True
    """Whether the known writing is typical of its population, or that was chosen. If not, no name would be true."""

    @property
    def summary(self) -> str:
        sides = "the known writing and the questioned text"
        if self.are_named:
            sides = f"the known writing (most like {self.known}) and the questioned text (most like {self.questioned})"
        like = f", most like {self.known}" if self.known and self.is_familiar and not self.differ else ""
        if self.is_stated:
            return f"On the analyst's word, {sides} are of {'different kinds' if self.differ else 'one kind'}{like}."
        if self.differ:
            return (
                f"By the model's measure, {sides} are of different kinds. One person's style then differs more, so "
                "the ratio was moved towards 1."
            )
        if self.known is None:
            return f"With nothing to judge it by, {sides} were taken to be of one kind, with an allowance for doubt."
        return f"By the model's measure, {sides} are of one kind{like}."

    @property
    def are_named(self) -> bool:
        """Two kinds can have one closest population."""
        return self.differ and self.known != self.questioned


def propositions(assumed: Sequence[Kinds | None], author: str, text: str) -> list[str]:
    """For one or more texts. The kinds are named where they are the same for all."""
    first, *others = dict.fromkeys(filter(None, assumed)) or [Kinds(False, False)]
    if others:
        return [f"{author} wrote {text}", "another writer of that text's kind did"]
    if not first.differ:
        like = f" (most like {first.known})" if first.known and first.is_familiar else ""
        return [f"{author} wrote {text}", f"another writer of the same kind of text{like} did"]
    known, questioned = "another kind of writing", "that kind of text"
    if first.are_named:
        known, questioned = f"writing most like {first.known}", f"that kind of text (most like {first.questioned})"
    return [f"{author}, who is known from {known}, wrote {text}", f"another writer of {questioned} did"]


def in_common(texts: Sequence[tuple[str, Kinds]]) -> str:
    """What was assumed of several texts, each with its name."""
    if not texts:
        return ""
    differing = [name for name, kinds in texts if kinds.differ]
    ground = "On the analyst's word" if texts[0][1].is_stated else "As far as the model can tell"
    if not differing:
        return f"{ground}, each questioned text is of the known writing's kind."
    some = f"{listed(differing, 3)} {'is' if len(differing) == 1 else 'are'}"
    moved = "" if texts[0][1].is_stated else " The ratios allow for that by moving towards 1."
    rest = ", and the rest are not" if len(differing) < len(texts) else ""
    return f"{ground}, {some} of another kind than the known writing{rest}.{moved}"
