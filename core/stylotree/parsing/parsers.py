"""Choosing a parser. Their labels differ, so one case never mixes two."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.evidence.language import ENGLISH
from stylotree.parsing.no_parser import NoParser
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.parsing.stanza_parser import StanzaParser
from stylotree.parsing.tree import Trees

SPACY, STANZA = "spacy", "stanza"
NO_PARSER = "none"
PARSER_NAMES = {SPACY: "spaCy", STANZA: "Stanza", NO_PARSER: "No parser"}


class Parser(Protocol):
    version: str
    """Names the library and the model. Parses are kept under it."""

    def parse(self, texts: Sequence[str], progress: Progress = silent) -> Iterator[Trees]:
        """The trees of each canonical text, in order, each as soon as it is ready."""


@dataclass(frozen=True)
class ParserChoice:
    parser: str = SPACY
    language: str = ENGLISH
    model: str | None = None
    """A spaCy model or a Stanza package, or the folder of either."""

    def __post_init__(self) -> None:
        if self.parser not in PARSER_NAMES:
            raise StylotreeError(f"There is no parser {self.parser!r}. Choose {SPACY}, {STANZA} or {NO_PARSER}.")
        if not re.fullmatch(r"[a-z]{2,3}(-[a-z]+)?", self.language):
            raise StylotreeError(f"{self.language!r} is not a language code. Give one such as en, de or fr.")

    def load(self, progress: Progress = silent) -> Parser:
        if self.parser == NO_PARSER:
            return NoParser(self.language)
        kind = SpacyParser if self.parser == SPACY else StanzaParser
        return kind(progress, self.language, self.model)
