"""What a seam's measurements are worth, and when a change of hand is claimed. `models/changes.json` holds the fit."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from stylotree.base.arrays import Floats
from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.base.proportions import Rate
from stylotree.evidence.document import sha256
from stylotree.likelihood.weights import model_digest
from stylotree.questions.changes.search import Stage

MODEL_FILE = "changes.json"
# Of one writer's texts that were joined from separate pieces, which differ far more than the parts of one piece do.
# A claim names nobody, and a change that is missed lets one person answer for another's words. So the bar is lower
# than that for naming.
TOLERATED_FALSE_CLAIMS = 0.04


@dataclass(frozen=True)
class Tests:
    """On writers outside the fit."""

    has_known: bool
    found: Rate
    claimed_wrongly: Rate
    worst_kind: str
    claimed_wrongly_at_worst: Rate


@dataclass(frozen=True)
class Calibration:
    """For one set of inputs. It is a logistic regression, and extrapolates nothing beyond `low` and `high`."""

    low: list[float]
    high: list[float]
    weights: list[float]
    offset: float
    threshold: float = 0
    """In log10, as are the bounds."""
    bounds: tuple[float, float] = (0, 0)
    tests: tuple[Tests, ...] = ()

    def log10_lr(self, stage: Stage) -> Floats:
        """For a change of hand at each open seam against one writer throughout, before the bounds."""
        score = stage.inputs.clip(self.low, self.high) @ np.array(self.weights) + self.offset
        return np.asarray((score - np.log(stage.comparisons)) / np.log(10))

    def conclude(self, stages: Iterable[Stage]) -> tuple[Stage | None, bool]:
        """The first stage at which every open seam is a change; or else the last, whose one seam is not."""
        stage = None
        for stage in stages:
            if self.log10_lr(stage).min() >= self.threshold:
                return stage, True
        return stage, False


Model = dict[str, Calibration]
"""By the embedding's space, which is "" for a language that has none."""


def save_model(folder: Path, model: Model) -> None:
    (folder / MODEL_FILE).write_bytes(msgspec.json.encode(model) + b"\n")


@cache
def shipped_model() -> Model:
    try:
        return msgspec.json.decode(_shipped_file().read_bytes(), type=Model)
    except (OSError, msgspec.DecodeError) as error:
        raise StylotreeError(f"{_shipped_file()} is missing or damaged. Install Stylotree again.") from error


def shipped_digest() -> str:
    """Of the engine and this model, which is fitted to it."""
    return sha256(model_digest(shipped_engine()).encode() + msgspec.json.encode(shipped_model()))


def _shipped_file() -> Path:
    return shipped_engine().parent / MODEL_FILE
