"""Which families of style scores a case uses, and what the analyst has said of its kinds of writing."""

from dataclasses import dataclass, field, replace

from stylotree.features.presets import MASKED
from stylotree.style.classifier.scores import CLASSIFIERS, DELTAS
from stylotree.style.embedding import CAPITALS, COUNTED, ENCODED, PUNCTUATION, SURFACE, SYNTAX

OF_THE_CASE = (*DELTAS.values(), *CLASSIFIERS.values())
FAMILIES = (*COUNTED, *ENCODED, *OF_THE_CASE)
_MASKED_OF_THE_CASE = (DELTAS[MASKED], CLASSIFIERS[MASKED])
ALL_INPUTS, PARSED, UNPARSED, TOPIC_MASKED = "all", "parsed", "unparsed", "topic-masked"
CASE_ALONE, CASE_ALONE_MASKED = "the case alone", "the case alone, topic-masked"
INPUTS = {
    ALL_INPUTS: FAMILIES,
    PARSED: (*COUNTED, *OF_THE_CASE),
    UNPARSED: (*SURFACE, *OF_THE_CASE),
    TOPIC_MASKED: (CAPITALS, PUNCTUATION, *SYNTAX, *_MASKED_OF_THE_CASE),
    CASE_ALONE: OF_THE_CASE,
    CASE_ALONE_MASKED: _MASKED_OF_THE_CASE,
}
"""The sets of families that have tests of their own."""
# The encoder reads some hundreds of words a second, where the parser reads ten thousand.
ENCODED_UP_TO_WORDS = 10_000


@dataclass(frozen=True)
class StatedKinds:
    """Each is None where the engine is left to judge."""

    population: str | None = None
    """Of the known writing."""
    questioned_population: str | None = None
    differ: bool | None = None

    @property
    def of_the_known(self) -> str | None:
        return self.population or (self.questioned_population if self.differ is False else None)


@dataclass(frozen=True)
class Method:
    language: str
    preset: str
    inputs: str
    """A name in `INPUTS`."""
    has_encoder: bool = False
    kinds: StatedKinds = field(default_factory=StatedKinds)

    @property
    def families(self) -> tuple[str, ...]:
        return tuple(name for name in FAMILIES if name in INPUTS[self.inputs] or (self.has_encoder and name in ENCODED))

    @property
    def without_encoder(self) -> "Method":
        return replace(self, inputs=PARSED if self.inputs == ALL_INPUTS else self.inputs, has_encoder=False)

    @property
    def topic_masked(self) -> "Method":
        inputs = TOPIC_MASKED if SYNTAX[0] in self.families else CASE_ALONE_MASKED
        return replace(self, preset=MASKED, inputs=inputs, has_encoder=False)

    @property
    def has_embedding(self) -> bool:
        return PUNCTUATION in INPUTS[self.inputs]
