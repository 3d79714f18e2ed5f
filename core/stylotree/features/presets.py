"""The feature families that a model is built on."""

from stylotree.features.family import Family
from stylotree.features.sequences import CharacterGrams, TokenGrams
from stylotree.features.sngrams import SnGrams

PRESETS: dict[str, tuple[Family, ...]] = {
    "default": (
        SnGrams("POS", "Word", (2, 3)),
        SnGrams("DR", "Word", (2,)),
        SnGrams("DR", "POS", (2, 3)),
        TokenGrams("Single words", "Word", (1,)),
        TokenGrams("Word pairs", "Word", (2,)),
        TokenGrams("Function words", "Masked", (1,)),
        TokenGrams("Function-word patterns", "Masked", (2, 3)),
        TokenGrams("Part-of-speech sequences", "Tag", (1, 2, 3)),
        CharacterGrams("Letters and marks", (1, 2)),
        CharacterGrams("Character sequences", (3, 4)),
    ),
    # No feature here holds a content word or a name.
    "topic-masked": (
        SnGrams("POS", "Masked", (2, 3)),
        SnGrams("DR", "Masked", (2,)),
        SnGrams("DR", "POS", (2, 3)),
        TokenGrams("Function words", "Masked", (1,)),
        TokenGrams("Function-word patterns", "Masked", (2, 3)),
        TokenGrams("Part-of-speech sequences", "Tag", (1, 2, 3)),
        TokenGrams("Punctuation and capitals", "Outline", (1, 2, 3)),
    ),
}
