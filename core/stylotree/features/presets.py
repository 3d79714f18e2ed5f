"""The feature families that are counted, and those that each preset's model uses."""

from stylotree.features.family import Family
from stylotree.features.sequences import CharacterGrams, TokenGrams
from stylotree.features.sngrams import SnGrams

DEFAULT, MASKED = "default", "topic-masked"
FUNCTION_WORDS = TokenGrams("Function words", "Masked", (1,))
SINGLE_WORDS = TokenGrams("Single words", "Word", (1,))

_BOTH, _WITH_CONTENT, _STAND_IN = (DEFAULT, MASKED), (DEFAULT,), (MASKED,)
# No family of the masked preset holds a content word or a name.
_USED_BY: dict[Family, tuple[str, ...]] = {
    SnGrams("POS", "Word", (2, 3)): _WITH_CONTENT,
    SnGrams("DR", "Word", (2,)): _WITH_CONTENT,
    SnGrams("DR", "POS", (2, 3)): _BOTH,
    SINGLE_WORDS: _WITH_CONTENT,
    TokenGrams("Word pairs", "Word", (2,)): _WITH_CONTENT,
    FUNCTION_WORDS: _BOTH,
    TokenGrams("Function-word patterns", "Masked", (2, 3)): _BOTH,
    TokenGrams("Part-of-speech sequences", "Tag", (1, 2, 3)): _BOTH,
    CharacterGrams("Letters and marks", (1, 2)): _WITH_CONTENT,
    CharacterGrams("Character sequences", (3, 4)): _WITH_CONTENT,
    SnGrams("POS", "Masked", (2, 3)): _STAND_IN,
    SnGrams("DR", "Masked", (2,)): _STAND_IN,
    TokenGrams("Punctuation and capitals", "Outline", (1, 2, 3)): _STAND_IN,
}

FAMILIES = tuple(_USED_BY)
PRESETS = {preset: [n for n, users in enumerate(_USED_BY.values()) if preset in users] for preset in _BOTH}
"""The numbers of each preset's families."""
GROUPS = {users: [n for n, own in enumerate(_USED_BY.values()) if own == users] for users in _USED_BY.values()}
"""The families that the same presets use, whose work is done once."""
