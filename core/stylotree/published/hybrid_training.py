"""Training the joined-pair hybrid, resumably."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from sklearn.metrics import f1_score
from sklearn.model_selection import train_test_split

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.evidence.document import sha256
from stylotree.likelihood.card import WEIGHTS_FILE, Card, Source, write_card
from stylotree.published.hybrid import HybridNetwork, Sentiment, focal_loss
from stylotree.published.pairs import LabelledPair
from stylotree.style.pretrained import ROBERTA, best_device, pretrained_folder

LEARNING_RATE = 2e-5
BATCH_PAIRS = 8
STEPS_PER_CHECKPOINT = 60
_MIN_PAIRS_PER_CLASS = 10


def split(pairs: Sequence[LabelledPair]) -> tuple[list[LabelledPair], list[LabelledPair]]:
    """A tenth is held out, before any swapping, so that no pair is on both sides."""
    labels = [pair.same_author for pair in pairs]
    if min(labels.count(True), labels.count(False)) < _MIN_PAIRS_PER_CLASS:
        raise StylotreeError(f"Training takes at least {_MIN_PAIRS_PER_CLASS} pairs of each label. Add more pairs.")
    training, held_out = train_test_split(list(pairs), test_size=0.1, stratify=labels, random_state=0)
    return training, held_out


def train_hybrid(
    pairs: Sequence[LabelledPair],
    folder: Path,
    sources: list[Source],
    epochs: int = 3,
    encoder: str = ROBERTA,
    progress: Progress = silent,
) -> Card:
    training, held_out = split(pairs)
    device, sentiment, rows = best_device()[0], Sentiment(progress), []
    for number, pair in enumerate([*training, *held_out]):
        progress("Measuring the pairs", number / len(pairs))
        rows.append(sentiment.features(pair.first, pair.second))
    features, held_out_features = torch.tensor(rows, device=device).tensor_split([len(training)])

    torch.manual_seed(0)
    network = HybridNetwork(pretrained_folder(encoder, progress)).to(device)
    network.feature_centre, network.feature_spread = features.mean(dim=0), features.std(dim=0).clamp(min=1e-6)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / f"checkpoint-{sha256(json.dumps([encoder, [astuple(pair) for pair in pairs]]))[:12]}.pt"
    _fit(network, training, features, epochs, checkpoint, progress)

    progress("Testing on the held-out pairs", 0)
    with torch.no_grad():
        states = torch.cat([network.eval().states([(pair.first, pair.second)]) for pair in held_out])
        answers = network(states, held_out_features).argmax(dim=1).bool().cpu().numpy()
    network.typical_state = states.mean(dim=0)
    truth = np.array([pair.same_author for pair in held_out])
    measured = {
        "accuracy": float((answers == truth).mean()),
        "macro-F1": float(f1_score(truth, answers, average="macro")),
        "share answered 'same'": float(answers.mean()),
        "macro-F1 of always 'different'": float(f1_score(truth, np.zeros_like(truth), average="macro")),
    }
    save_file(network.state_dict(), folder / WEIGHTS_FILE)
    card = Card("hybrid", encoder, sources, measured)
    write_card(folder, card)
    checkpoint.unlink(missing_ok=True)
    return card


def _fit(
    network: HybridNetwork,
    pairs: Sequence[LabelledPair],
    features: torch.Tensor,
    epochs: int,
    checkpoint: Path,
    progress: Progress,
) -> None:
    texts = [(pair.first, pair.second) for pair in pairs] + [(pair.second, pair.first) for pair in pairs]
    features = features.repeat(2, 1)
    labels = torch.tensor([int(pair.same_author) for pair in pairs] * 2, device=features.device)
    class_weights = len(labels) / (2 * labels.bincount())
    batches = [batch for epoch in range(epochs) for batch in _batches(texts, epoch)]
    optimiser = torch.optim.AdamW(network.parameters(), lr=LEARNING_RATE, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=features.device, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    network.train()
    for step, batch in enumerate(batches[done:], done):
        progress("Training", step / len(batches))
        torch.manual_seed(step)  # a resumed run draws the same dropout
        logits = network(network.states([texts[row] for row in batch]), features[batch])
        focal_loss(logits, labels[batch], class_weights).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        optimiser.zero_grad()
        if (step + 1) % STEPS_PER_CHECKPOINT == 0:
            partial = checkpoint.with_suffix(".partial")
            torch.save(
                {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1}, partial
            )
            partial.replace(checkpoint)


def _batches(texts: Sequence[tuple[str, str]], epoch: int) -> list[list[int]]:
    """Shuffled, with pairs of like length together so that little time goes on padding."""
    random = np.random.default_rng(epoch)
    lengths = np.array([len(first) + len(second) for first, second in texts])
    order = np.argsort(lengths * random.uniform(0.9, 1.1, len(texts))).tolist()
    return [order[first : first + BATCH_PAIRS] for first in random.permutation(range(0, len(order), BATCH_PAIRS))]
