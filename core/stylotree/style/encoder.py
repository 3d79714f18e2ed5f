"""A middle layer of RoBERTa (Liu and others 2019), frozen, over short windows of a text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.evidence.document import sha256
from stylotree.parsing.tree import Trees
from stylotree.style.pretrained import best_device, quiet_transformers

# Of layers 1, 4, 6 and 8 this told writers apart best, and a second layer added nothing. The weights stay as they
# are: at 8 bits, rounding made a sixth of the variance between texts.
LAYER = 8
WINDOW_WORDS = 150
# The tokenizer numbers its tokens by frequency, and its first few hundred are mostly function words and marks.
_COMMON_TOKENS = 600
_MAX_TOKENS = 384
_BATCH_WINDOWS = 4


class Encodings(Protocol):
    """Keeps each window's states, so that none is encoded twice."""

    def get(self, key: str) -> Floats | None: ...

    def update(self, states: Mapping[str, Floats], /) -> None: ...


@dataclass(frozen=True, eq=False)
class Encoder:
    folder: Path
    encodings: Encodings

    def states(self, passages: Sequence[Trees]) -> Floats:
        """For each passage, the mean state of its common tokens and that of the rest.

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

    def _key(self, window: str) -> str:
        return sha256(f"{self.folder.name} {LAYER} {_COMMON_TOKENS} {window}")


def _windows(passage: Trees) -> list[str]:
    cuts = passage.start[np.flatnonzero(passage.is_word())[WINDOW_WORDS::WINDOW_WORDS]].tolist()
    return [passage.text[start:stop].strip().lower() for start, stop in pairwise([0, *cuts, len(passage.text)])]


def _encode(folder: Path, windows: Sequence[str]) -> Floats:
    """Each sum ends with its number of tokens, so that windows can be added. A long window takes several passes."""
    import torch

    tokenizer, model = _load(folder)
    passes = tokenizer(list(windows), max_length=_MAX_TOKENS, truncation=True, return_overflowing_tokens=True)
    owner, tokens = passes["overflow_to_sample_mapping"], passes["input_ids"]
    sums = np.zeros((len(windows), 2, model.config.hidden_size + 1), dtype=np.float32)
    by_length = sorted(range(len(owner)), key=lambda number: len(tokens[number]))
    for first in range(0, len(by_length), _BATCH_WINDOWS):
        batch = by_length[first : first + _BATCH_WINDOWS]
        inputs = tokenizer.pad({"input_ids": [tokens[n] for n in batch]}, return_tensors="pt")
        with torch.inference_mode():
            states = model(**inputs.to(model.device)).last_hidden_state.float().cpu().numpy()
        for number, state in zip(batch, states, strict=True):
            is_common = np.array(tokens[number][1:-1]) < _COMMON_TOKENS
            for kind, chosen in enumerate((is_common, ~is_common)):
                sums[owner[number], kind] += np.append(state[1 : len(chosen) + 1][chosen].sum(axis=0), chosen.sum())
    return sums


@cache
def _load(folder: Path) -> tuple[Any, Any]:
    transformers, (device, precision) = quiet_transformers(), best_device()
    layers = min(LAYER, transformers.AutoConfig.from_pretrained(folder).num_hidden_layers)
    model = transformers.AutoModel.from_pretrained(
        folder, num_hidden_layers=layers, add_pooling_layer=False, dtype=precision
    )
    return transformers.AutoTokenizer.from_pretrained(folder), model.to(device).eval()
