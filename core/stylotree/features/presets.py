"""The feature families that are counted, and those that each preset's classifier uses.

Only one family sees capitals, so that they can be ignored for a text that is all in capitals.
"""

from stylotree.features.family import Family
from stylotree.features.sequences import CharacterGrams, TokenGrams
from stylotree.features.sngrams import SnGrams

DEFAULT, MASKED = "default", "topic-masked"
SINGLE_WORDS = TokenGrams("Single words", "Word", (1,))
WORD_PAIRS = TokenGrams("Word pairs", "Word", (2,))
FUNCTION_WORDS = TokenGrams("Function words", "Masked", (1,))
PATTERNS = TokenGrams("Function-word patterns", "Masked", (2, 3))
TAGS = TokenGrams("Part-of-speech sequences", "Tag", (1, 2, 3))
LETTERS = CharacterGrams("Letters and marks", (1, 2))
CHARACTERS = CharacterGrams("Character sequences", (3, 4))
PUNCTUATION = TokenGrams("Punctuation", "Outline", (1, 2, 3))
CAPITALS = TokenGrams("Capitals", "Capitals", (1, 2, 3))
DR_POS = SnGrams("DR", "POS", (2, 3))
POS_MASKED = SnGrams("POS", "Masked", (2, 3))
DR_MASKED = SnGrams("DR", "Masked", (2,))

_BOTH, _WITH_CONTENT, _STAND_IN = (DEFAULT, MASKED), (DEFAULT,), (MASKED,)
# No family of the masked preset holds a content word or a name.
_USED_BY: dict[Family, tuple[str, ...]] = {
    SnGrams("POS", "Word", (2, 3)): _WITH_CONTENT,
    SnGrams("DR", "Word", (2,)): _WITH_CONTENT,
    DR_POS: _BOTH,
    SINGLE_WORDS: _WITH_CONTENT,
    WORD_PAIRS: _WITH_CONTENT,
    FUNCTION_WORDS: _BOTH,
    PATTERNS: _BOTH,
    TAGS: _BOTH,
    LETTERS: _WITH_CONTENT,
    CHARACTERS: _WITH_CONTENT,
    POS_MASKED: _STAND_IN,
    DR_MASKED: _STAND_IN,
    PUNCTUATION: _STAND_IN,
    CAPITALS: (),
}

FAMILIES = tuple(_USED_BY)
PRESETS = {preset: [n for n, users in enumerate(_USED_BY.values()) if preset in users] for preset in _BOTH}
"""The numbers of each preset's families."""
GROUPS = {users: [n for n, own in enumerate(_USED_BY.values()) if own == users] for users in _USED_BY.values() if users}
"""The families that the same presets use, whose work is done once."""
