"""A siamese verifier's folder: arrays in safetensors, all else in JSON."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from stylotree.arrays import Floats
from stylotree.errors import StylotreeError
from stylotree.verification.card import WEIGHTS_FILE
from stylotree.verification.population import Population
from stylotree.verification.resemblance import GenreSpace
from stylotree.verification.siamese import Siamese

_STRUCTURE_FILE = "model.json"
# Matrices are stored at half precision. Vectors are small, and hold the centres, which need more.
_STORED_MATRIX = np.float16


@dataclass(frozen=True, eq=False)
class Weights:
    model: Siamese
    space: GenreSpace
    populations: list[Population]

    @property
    def centre(self) -> Floats:
        """For texts of no known kind, on which it scores better than the nearest population's own."""
        return np.asarray(np.mean([population.frame.centre for population in self.populations], axis=0))


def save_weights(folder: Path, weights: Weights) -> None:
    arrays: dict[str, Any] = {}

    def put_aside(array: Any) -> str:
        name = f"array {len(arrays):02}"
        halved = array.ndim == 2 and array.dtype.kind == "f"
        arrays[name] = np.ascontiguousarray(array, _STORED_MATRIX if halved else None)
        return name

    folder.mkdir(parents=True, exist_ok=True)
    (folder / _STRUCTURE_FILE).write_bytes(msgspec.json.encode(weights, enc_hook=put_aside) + b"\n")
    (folder / WEIGHTS_FILE).write_bytes(save(arrays))


def load_weights(folder: Path) -> Weights:
    try:
        return _load(folder, (folder / WEIGHTS_FILE).stat().st_mtime_ns)
    except (OSError, SafetensorError, msgspec.DecodeError, KeyError) as error:
        raise StylotreeError(f"The verifier in {folder} is damaged. Restore its files, or train it again.") from error


@lru_cache(maxsize=2)
def _load(folder: Path, changed: int) -> Weights:
    arrays = {
        name: array.astype(np.float32) if array.dtype == _STORED_MATRIX else array
        for name, array in load_file(folder / WEIGHTS_FILE).items()
    }
    return msgspec.json.decode(
        (folder / _STRUCTURE_FILE).read_bytes(), type=Weights, dec_hook=lambda _, name: arrays[name]
    )
