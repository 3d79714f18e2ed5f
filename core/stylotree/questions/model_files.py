"""Reading the calibration that a question ships beside the engine."""

from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np

from stylotree.base.errors import StylotreeError

Model = TypeVar("Model")


def read_model(path: Path, kind: type[Model]) -> Model:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind, dec_hook=lambda _, own: np.array(own, np.float32))
    except (OSError, msgspec.DecodeError) as error:
        raise StylotreeError(f"The model {path} is missing or damaged. Install Stylotree again.") from error
