"""RoBERTa over the joined pair, fused with eight stylometric differences.

After "Hybrid Stylometry + Transformer Model for Authorship Verification", a project report that names no author.
"""

import re
import string
from collections.abc import Sequence
from itertools import product
from math import comb
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from stylotree.base.progress import Progress, silent
from stylotree.features.family import Description
from stylotree.likelihood.card import WEIGHTS_FILE, read_card
from stylotree.likelihood.comparison import ENCODER_FAMILY, Comparison, FamilyShare, Habit
from stylotree.style.pretrained import best_device, pretrained_folder, quiet_transformers

SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
FEATURES = {
    "diff_avg_word_len": "the difference in word length",
    "diff_avg_sent_len": "the difference in sentence length",
    "diff_punctuation_count": "the difference in the number of punctuation marks",
    "diff_type_token_ratio": "the difference in the share of distinct words",
    "diff_char_len": "the difference in length",
    "min_char_len": "the shorter text's length",
    "max_char_len": "the longer text's length",
    "diff_score": "the difference in sentiment",
}
MAX_TOKENS = 512


def pair_features(first: str, second: str, sentiments: tuple[float, float]) -> list[float]:
    differences = [abs(one - other) for one, other in zip(_measures(first), _measures(second), strict=True)]
    return [*differences, *sorted([len(first), len(second)]), abs(sentiments[0] - sentiments[1])]


def _measures(text: str) -> list[float]:
    words = re.findall(r"\w+(?:'\w+)*", text.lower()) or [""]
    sentences = [part for part in re.split(r"[.!?]+", text) if re.search(r"\w", part)] or [""]
    punctuation = sum(character in string.punctuation for character in text)
    return [
        sum(map(len, words)) / len(words),
        len(words) / len(sentences),
        punctuation,
        len(set(words)) / len(words),
        len(text),
    ]


class Sentiment:
    def __init__(self, progress: Progress = silent) -> None:
        transformers, folder = quiet_transformers(), pretrained_folder(SENTIMENT, progress)
        self._device, precision = best_device()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self._model = transformers.AutoModelForSequenceClassification.from_pretrained(folder, dtype=precision)
        self._model.to(self._device).eval()

    def features(self, first: str, second: str) -> list[float]:
        return pair_features(first, second, (self._positive(first), self._positive(second)))

    @torch.inference_mode()
    def _positive(self, text: str) -> float:
        inputs = self._tokenizer(text, truncation=True, max_length=MAX_TOKENS, return_tensors="pt").to(self._device)
        return float(self._model(**inputs).logits.float().softmax(-1)[0, 1])


class HybridNetwork(nn.Module):
    feature_centre: Tensor
    feature_spread: Tensor
    typical_state: Tensor

    def __init__(self, encoder_folder: Path) -> None:
        super().__init__()
        transformers = quiet_transformers()
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(encoder_folder)
        self.encoder = transformers.AutoModel.from_pretrained(encoder_folder, add_pooling_layer=False)
        width = self.encoder.config.hidden_size
        self.projection = nn.Sequential(nn.Linear(len(FEATURES), 64), nn.ReLU())
        self.head = nn.Sequential(nn.Linear(width + 64, 256), nn.ReLU(), nn.Dropout(0.1), nn.Linear(256, 2))
        self.register_buffer("feature_centre", torch.zeros(len(FEATURES)))
        self.register_buffer("feature_spread", torch.ones(len(FEATURES)))
        self.register_buffer("typical_state", torch.zeros(width))

    def states(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        """The first token's state for each joined pair, cut to 512 tokens."""
        firsts, seconds = map(list, zip(*pairs, strict=True))
        inputs = self.tokenizer(
            firsts, seconds, truncation=True, max_length=MAX_TOKENS, padding=True, return_tensors="pt"
        )
        device, precision = best_device()
        with torch.autocast(device.type, torch.bfloat16, enabled=precision == torch.bfloat16):
            output: Any = self.encoder(**inputs.to(device))
        return torch.as_tensor(output.last_hidden_state[:, 0].float())

    def forward(self, states: Tensor, features: Tensor) -> Tensor:
        projected = self.projection((features - self.feature_centre) / self.feature_spread)
        return torch.as_tensor(self.head(torch.cat([states, projected], dim=1)))


def focal_loss(logits: Tensor, labels: Tensor, class_weights: Tensor, focus: float = 2.0) -> Tensor:
    surprise = nn.functional.cross_entropy(logits, labels, reduction="none")
    return (class_weights[labels] * (1 - torch.exp(-surprise)) ** focus * surprise).mean()


class HybridVerifier:
    def __init__(self, folder: Path, progress: Progress = silent) -> None:
        self.card = read_card(folder)
        self._network = HybridNetwork(pretrained_folder(self.card.encoder, progress))
        self._network.load_state_dict(load_file(folder / WEIGHTS_FILE))
        self._network.to(best_device()[0]).eval()
        self._sentiment = Sentiment(progress)

    @torch.inference_mode()
    def compare(self, known: str, questioned: str) -> Comparison:
        """The log-odds of one author, as exact Shapley values of the encoder and the eight features."""
        network = self._network
        state = network.states([(known, questioned)])
        features = torch.tensor([self._sentiment.features(known, questioned)], device=state.device)
        present = np.array(list(product([False, True], repeat=1 + len(FEATURES))))
        mask = torch.tensor(present, device=state.device)
        logits = network(
            torch.where(mask[:, :1], state, network.typical_state),
            torch.where(mask[:, 1:], features, network.feature_centre),
        )
        value = (logits[:, 1] - logits[:, 0]).double().cpu().numpy()
        players = present.shape[1]
        parts = []
        for has in present.T:
            weights = [1 / (players * comb(players - 1, size)) for size in present[~has].sum(axis=1)]
            parts.append(float((value[has] - value[~has]) @ weights))
        habits = [
            Habit(Description(*name, False), part) for name, part in zip(FEATURES.items(), parts[1:], strict=True)
        ]
        return Comparison(
            [
                FamilyShare("An average pair", float(value[0])),
                FamilyShare(ENCODER_FAMILY, parts[0]),
                FamilyShare("Stylometric differences", sum(parts[1:]), habits),
            ]
        )
