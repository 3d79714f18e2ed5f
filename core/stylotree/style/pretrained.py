"""Pretrained models: fetched by name once, and then read from disk with no network."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent

if TYPE_CHECKING:
    import torch

ROBERTA = "FacebookAI/roberta-base"
# The shipped projections were learned on these very weights.
REVISIONS = {ROBERTA: "e2da8e2f811d1448a5b465c236feacd80ffbac7b"}
_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "vocab.json", "vocab.txt", "merges.txt")
_WEIGHTS = "model.safetensors"

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def pretrained_folder(name: str, progress: Progress = silent) -> Path:
    """`name` is a model on huggingface.co, or a folder."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import hf_hub_download, snapshot_download, try_to_load_from_cache

    revision = REVISIONS.get(name)
    weights = try_to_load_from_cache(name, _WEIGHTS, revision=revision)
    if isinstance(weights, str):
        return Path(weights).parent
    stage = f"Downloading {name} (once)"
    progress(stage, 0)
    try:
        snapshot_download(
            name, revision=revision, allow_patterns=list(_FILES), tqdm_class=_reporting_bar(stage, silent)
        )
        # The weights come last, so that their presence shows that all is there.
        bar = _reporting_bar(stage, progress)
        return Path(hf_hub_download(name, _WEIGHTS, revision=revision, tqdm_class=bar)).parent
    except Exception as error:  # the hub's and its HTTP client's errors share no base class
        raise StylotreeError(
            f"The model {name} could not be downloaded ({type(error).__name__}). "
            "Connect to the internet once and run `stylotree setup --verifier`."
        ) from error


def quiet_transformers() -> Any:
    """The library, without its bars and its notes on the layers that we leave unloaded."""
    import transformers

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return transformers


def best_device() -> "tuple[torch.device, torch.dtype]":
    """A GPU where there is one, and bfloat16 where the hardware has it: emulated, it is slower."""
    import torch

    if torch.cuda.is_available():
        return torch.device("cuda"), torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    return torch.device("cpu"), torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def _reporting_bar(stage: str, progress: Progress) -> Any:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def display(self, *arguments: Any, **options: Any) -> None:
            if getattr(self, "total", None):
                progress(stage, min(1.0, self.n / self.total))

    return Bar
