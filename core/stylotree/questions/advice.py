"""Next steps for the analyst, which the pages and the commands give and a report does not."""

from collections.abc import Iterable

from stylotree.likelihood.kinds import Kinds


def on_confirming(assumed: Iterable[Kinds | None], how: str = "with --different-kinds") -> str:
    """Empty unless some kinds were judged to differ, and nobody has said so."""
    if any(kinds and kinds.differ and not kinds.is_stated for kinds in assumed):
        return f"If you know that the kinds of writing differ, confirm it {how}, to get the full ratio for such a case."
    return ""
