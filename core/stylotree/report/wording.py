"""Messages that were written for the analyst, as a report quotes them."""

import re
from collections.abc import Sequence

_IMPERATIVES = (
    "Add|Check|Choose|Compare|Export|Fill|Give|Leave|Mend|Move|Name|Open|Put|Remove|Run|Save|Set|Settle|Split|Supply|Take|"
    "Double|Unpack|Use|Write|call|exclude|overrule|print|run|add|put|save"
)
# A sentence that holds a file's name is kept, since the name may hold anything.
_INSTRUCTION = re.compile(
    rf"(?<=\.) (?:(?:If|To) [^.]*?, )?(?:{_IMPERATIVES}) (?:[^.]|(?<= )\.(?=\w))*\.(?!\S)|: check [^.]*(?=\.(?!\S))"
)


def for_the_record(message: str) -> str:
    """The cause without the next step, which is no concern of a court's."""
    return _INSTRUCTION.sub("", message)


def first_few(items: Sequence[str], at_most: int, where: str) -> list[str]:
    if len(items) <= at_most:
        return list(items)
    return [*items[: at_most - 1], f"There are {len(items) - at_most + 1:,} more, {where}."]
