"""An engine's folder: arrays in safetensors, all else in JSON."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from stylotree.base.errors import StylotreeError
from stylotree.evidence.document import sha256
from stylotree.likelihood.calibration import NAMES
from stylotree.likelihood.card import CARD_FILE, WEIGHTS_FILE, read_card
from stylotree.likelihood.engine import Engine
from stylotree.style.pretrained import REVISIONS

_STRUCTURE_FILE = "model.json"
# Projections are stored at half precision. Smaller arrays hold centres and the calibration, which need more.
_HALVED_FROM_SIZE = 60_000


def save_engine(folder: Path, engine: Engine) -> None:
    arrays: dict[str, Any] = {}

    def put_aside(array: Any) -> str:
        name = f"array {len(arrays):04}"
        is_halved = array.dtype.kind == "f" and array.size >= _HALVED_FROM_SIZE
        arrays[name] = np.ascontiguousarray(array, np.float16 if is_halved else None)
        return name

    folder.mkdir(parents=True, exist_ok=True)
    (folder / _STRUCTURE_FILE).write_bytes(msgspec.json.encode(engine, enc_hook=put_aside) + b"\n")
    (folder / WEIGHTS_FILE).write_bytes(save(arrays))


def load_engine(folder: Path) -> Engine:
    read_card(folder)
    try:
        engine = _load(folder, _changed(folder))
    except msgspec.ValidationError:
        engine = None
    except (OSError, SafetensorError, msgspec.DecodeError, KeyError) as error:
        raise StylotreeError(f"The model in {folder} is damaged. Restore its files, or train it again.") from error
    if engine is None or engine.calibration.names != NAMES:
        raise StylotreeError(
            f"The model in {folder} was fitted to other inputs than this version of Stylotree measures. "
            "Run `stylotree train-verifier` on its data again."
        )
    return engine


def model_digest(folder: Path) -> str:
    """Of a model's files and its encoder's revision. Results that another model made are stale."""
    return _digest(folder, _changed(folder))


def _files(folder: Path) -> list[Path]:
    return [path for name in (CARD_FILE, _STRUCTURE_FILE, WEIGHTS_FILE) if (path := folder / name).is_file()]


def _changed(folder: Path) -> tuple[int, ...]:
    return tuple(path.stat().st_mtime_ns for path in _files(folder))


@lru_cache(maxsize=4)
def _digest(folder: Path, changed: tuple[int, ...]) -> str:
    return sha256(str([REVISIONS, *(sha256(path.read_bytes()) for path in _files(folder))]))


@lru_cache(maxsize=2)
def _load(folder: Path, changed: tuple[int, ...]) -> Engine:
    arrays = {
        name: array.astype(np.float32) if array.dtype == np.float16 else array
        for name, array in load_file(folder / WEIGHTS_FILE).items()
    }
    return msgspec.json.decode(
        (folder / _STRUCTURE_FILE).read_bytes(), type=Engine, dec_hook=lambda _, name: arrays[name]
    )
