"""RoBERTa's first layers, frozen, over short windows of a text."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from stylotree.arrays import Floats
from stylotree.features.layers import LabelledTrees
from stylotree.parsing.tree import Trees
from stylotree.verification.pretrained import best_device, quiet_transformers

LAYERS = (1, 4)
_MAX_TOKENS = 256
_BATCH_WINDOWS = 8


class Encoder:
    def __init__(self, folder: Path) -> None:
        transformers = quiet_transformers()
        self._device, precision = best_device()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self._model = transformers.AutoModel.from_pretrained(
            folder, num_hidden_layers=max(LAYERS), add_pooling_layer=False, dtype=precision
        )
        self._model.to(self._device).eval()
        self.width = len(LAYERS) * self._model.config.hidden_size

    def encode(self, windows: Sequence[Trees]) -> Floats:
        """For each window, the summed states of its function tokens and of its content tokens.

        The two are kept apart because topic lives mostly in the second. Each sum ends with its number of
        tokens, so the sums of any windows can be added. A window too long for one pass takes several.
        """
        import torch

        passes = self._tokenizer(
            [window.text for window in windows],
            max_length=_MAX_TOKENS,
            truncation=True,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        owner = passes["overflow_to_sample_mapping"]
        sums = np.zeros((len(windows), 2, self.width + 1), dtype=np.float32)
        by_length = sorted(range(len(owner)), key=lambda number: len(passes["input_ids"][number]))
        for first in range(0, len(by_length), _BATCH_WINDOWS):
            batch = by_length[first : first + _BATCH_WINDOWS]
            inputs = self._tokenizer.pad({"input_ids": [passes["input_ids"][n] for n in batch]}, return_tensors="pt")
            with torch.inference_mode():
                layers = self._model(**inputs.to(self._device), output_hidden_states=True).hidden_states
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
def load_encoder(folder: Path) -> Encoder:
    return Encoder(folder)
