"""What a transcriber or an editor puts between a speaker's words: "(pause)", "[inaudible 03:12]", "(.)"."""

import re
from collections import Counter

from stylotree.evidence.cleaning.layout import Found

_BRACKETED = re.compile(
    r"[(\[{<](?<![^\s,.;:!?].)[(\[]?"
    r"(?P<note>[^\W\d_]{3,20}(?: [^\W\d_]{1,20}){0,2}|[.?…]{1,3}|\d\.\d)"
    r"[.:,]?(?: ?\d[\d:. ]{0,10}s?)?[)\]}>]{1,2}(?!\w)"
)
_STOCK = re.compile(r"\b(?:pauses?|inaudible|unintelligible|indistinct|illegible|crosstalk|laughter|applause)\b")
_SECONDS = re.compile(r"\d+[.:][\d.:]+")
_MIN_USES, _MOST_WORDS_PER_USE = 3, 150


def transcribers_marks(text: str) -> Found:
    """A stock one, or any that recurs throughout. A writer's asides differ from each other."""
    marks = [(found, _SECONDS.sub("0.0", found[0].lower())) for found in _BRACKETED.finditer(text)]
    uses = Counter(note for _, note in marks)
    enough = max(_MIN_USES, len(text.split()) / _MOST_WORDS_PER_USE) if marks else 0
    for found, note in marks:
        if uses[note] >= enough or _STOCK.search(note):
            yield found.start() - (text[found.start() - 1 : found.start()] == " "), found.end(), "transcriber's mark"
