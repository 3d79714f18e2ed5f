"""What a model folder says about itself."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from stylotree.base.errors import StylotreeError

CARD_FILE = "card.json"
WEIGHTS_FILE = "weights.safetensors"


@dataclass(frozen=True)
class Source:
    name: str
    terms: str


@dataclass(frozen=True)
class Card:
    kind: Literal["engine", "hybrid", "siamese"]
    """The last is what version 0.1 trained."""
    encoder: str
    sources: list[Source]
    measured: dict[str, float]
    """On authors or pairs that were kept out of training."""

    @property
    def terms(self) -> str:
        return "; ".join(f"{source.name}: {source.terms.rstrip('.')}" for source in self.sources) + "."

    @property
    def about(self) -> str:
        model = f"the joined-pair hybrid on {self.encoder}" if self.kind == "hybrid" else "fitted on simulated cases"
        return f"The model is {model}. The data behind its weights: {self.terms}"


def read_card(folder: Path) -> Card:
    try:
        card = msgspec.json.decode((folder / CARD_FILE).read_bytes(), type=Card)
    except (OSError, msgspec.DecodeError) as error:
        raise StylotreeError(
            f"{folder} holds no finished verifier. Name a folder that `stylotree train-verifier` wrote."
        ) from error
    if card.kind == "siamese":
        raise StylotreeError(
            f"The model in {folder} is for an earlier method. Run `stylotree train-verifier` on its data again."
        )
    return card


def write_card(folder: Path, card: Card) -> None:
    """Written last: a folder with a card is complete."""
    (folder / CARD_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(card)) + b"\n")
