"""RoBERTa's first layers (Liu and others 2019), frozen, over short windows of a text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.evidence.document import sha256
from stylotree.features.layers import LabelledTrees
from stylotree.parsing.tree import Trees
from stylotree.style.pretrained import best_device, quiet_transformers

LAYERS = (1, 4)
WINDOW_WORDS = 90
_MAX_TOKENS = 256
_BATCH_WINDOWS = 8


class Encodings(Protocol):
    """Keeps each window's states, so that none is encoded twice."""

    def get(self, key: str) -> Floats | None: ...

    def update(self, states: Mapping[str, Floats], /) -> None: ...


@dataclass(frozen=True, eq=False)
class Encoder:
    folder: Path
    encodings: Encodings

    def states(self, passages: Sequence[Trees]) -> Floats:
        """For each passage, the mean state of its function tokens and that of its content tokens.

        The two are kept apart because topic lives mostly in the second. The text is read in lower case, so that
        capitals are counted once, in a family of their own.
        """
        windows = [{self._key(window): window for window in _windows(passage)} for passage in passages]
        sums = {key: self.encodings.get(key) for own in windows for key in own}
        if new := {key: window for own in windows for key, window in own.items() if sums[key] is None}:
            found = dict(zip(new, _encode(self.folder, list(new.values())).astype(np.float16), strict=True))
            self.encodings.update(found)
            sums |= found
        totals = np.array([np.array([sums[key] for key in own]).sum(axis=0, dtype=np.float32) for own in windows])
        return np.asarray(totals[..., :-1] / np.maximum(totals[..., -1:], 1))

    def _key(self, window: Trees) -> str:
        content = np.packbits(LabelledTrees(window).is_content).tobytes().hex()
        return sha256(f"{self.folder.name} {LAYERS} {window.text.lower()} {content}")


def _windows(passage: Trees) -> list[Trees]:
    cuts = np.flatnonzero(passage.is_word())[WINDOW_WORDS::WINDOW_WORDS].tolist()
    return [passage.excerpt(first, stop) for first, stop in pairwise([0, *cuts, len(passage)])]


def _encode(folder: Path, windows: Sequence[Trees]) -> Floats:
    """Each sum ends with its number of tokens, so that windows can be added. A long window takes several passes."""
    import torch

    tokenizer, model = _load(folder)
    passes = tokenizer(
        [window.text.lower() for window in windows],
        max_length=_MAX_TOKENS,
        truncation=True,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
    )
    owner = passes["overflow_to_sample_mapping"]
    sums = np.zeros((len(windows), 2, len(LAYERS) * model.config.hidden_size + 1), dtype=np.float32)
    by_length = sorted(range(len(owner)), key=lambda number: len(passes["input_ids"][number]))
    for first in range(0, len(by_length), _BATCH_WINDOWS):
        batch = by_length[first : first + _BATCH_WINDOWS]
        inputs = tokenizer.pad({"input_ids": [passes["input_ids"][n] for n in batch]}, return_tensors="pt")
        with torch.inference_mode():
            layers = model(**inputs.to(model.device), output_hidden_states=True).hidden_states
        states = torch.cat([layers[layer] for layer in LAYERS], dim=-1).float().cpu().numpy()
        for number, state in zip(batch, states, strict=True):
            window = windows[owner[number]]
            starts = [start for start, _ in passes["offset_mapping"][number][1:-1]]
            token = np.searchsorted(window.end, starts, side="right").clip(max=len(window) - 1)
            content = LabelledTrees(window).is_content[token]
            for kind, chosen in enumerate((~content, content)):
                sums[owner[number], kind] += np.append(state[1 : len(starts) + 1][chosen].sum(axis=0), chosen.sum())
    return sums


@cache
def _load(folder: Path) -> tuple[Any, Any]:
    transformers, (device, precision) = quiet_transformers(), best_device()
    model = transformers.AutoModel.from_pretrained(
        folder, num_hidden_layers=max(LAYERS), add_pooling_layer=False, dtype=precision
    )
    return transformers.AutoTokenizer.from_pretrained(folder), model.to(device).eval()
