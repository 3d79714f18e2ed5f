"""Fitting the calibration to simulated cases.

A genre counts in proportion to its mean loss, since the hard ones are where a ratio misleads.
"""

from dataclasses import replace

import numpy as np
import torch
from torch.nn.functional import softplus

from stylotree.base.arrays import Floats
from stylotree.base.progress import Progress, silent
from stylotree.likelihood.calibration import KINDRED, SUMS, Calibration, Weighing, forward
from stylotree.likelihood.context import FAMILIES, MISMATCH, TERMS, TEXT_CONDITIONS, Inputs
from stylotree.likelihood.simulation import KIND_SHARES, NEAR_STRANGERS, NEAR_WEIGHTS, Kind
from stylotree.likelihood.trials import Trials

_MEMBERS, _HIDDEN, _FLOOR_HIDDEN = 4, 32, 8
_STEPS, _STEPS_FROM_A_START, _BATCH, _LEARNING_RATE = 3000, 400, 384, 0.02
# An L2 penalty towards the starting weights (zero, or the shipped ones), without which they overfit the pools' genres.
_PULL = 5e-5
# The weight of a loss on each family's own log ratio, which keeps it meaningful alone, for the explanations.
_FAMILY_LOSS = 0.02


def fit_calibration(trials: Trials, start: Calibration | None = None, progress: Progress = silent) -> Calibration:
    calibration, members = start or _untrained(trials.inputs), []
    scaled = replace(trials, inputs=calibration.scaled(trials.inputs))
    for number in range(_MEMBERS):
        progress("Fitting the calibration", number / _MEMBERS)
        own = {name: array[number : number + 1] for name, array in calibration.parameters.items()}
        members.append(_fit_member(scaled, own, number, is_adapting=start is not None))
    return replace(
        calibration, parameters={name: np.concatenate([own[name] for own in members]) for name in members[0]}
    )


def _fit_member(trials: Trials, start: dict[str, Floats], seed: int, is_adapting: bool) -> dict[str, Floats]:
    steps = _STEPS_FROM_A_START if is_adapting else _STEPS
    inputs = [torch.from_numpy(array) for array in vars(trials.inputs).values()]
    parameters = {name: torch.tensor(array, requires_grad=True) for name, array in start.items()}
    anchors = {name: torch.tensor(array) * is_adapting for name, array in start.items() if name.endswith("weights")}
    optimiser = torch.optim.Adam(parameters.values(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE * steps / _STEPS, total_steps=steps)
    rows, is_filled, kind = map(torch.tensor, (trials.rows, trials.is_filled, trials.about["kind"].copy()))
    prior = torch.from_numpy(np.log(trials.about["candidates"], dtype=np.float32))  # half of the texts are outsiders'
    genre = torch.from_numpy(np.unique(trials.about["pool"], return_inverse=True)[1])
    totals = torch.zeros(int(genre.max()) + 1, 2)
    for batch in torch.from_numpy(np.random.default_rng(seed).choice(len(rows), (steps, _BATCH), p=_weights(trials))):
        chosen = rows[batch][is_filled[batch]]
        weighing = forward(parameters, Inputs(*(array[chosen] for array in inputs)), torch)  # type: ignore[arg-type]
        losses = _losses(weighing, is_filled[batch], kind[batch], prior[batch])
        totals.index_add_(0, genre[batch], torch.stack([losses.detach(), torch.ones(len(batch))], dim=1))
        difficulty = (totals[:, 0] / totals[:, 1])[genre[batch]]
        pull = sum(((parameters[name] - anchor) ** 2).sum() for name, anchor in anchors.items())
        optimiser.zero_grad()
        ((losses * difficulty).sum() / difficulty.sum() + _PULL * pull).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in parameters.items()}


def _losses(weighing: Weighing, is_filled: torch.Tensor, kind: torch.Tensor, prior: torch.Tensor) -> torch.Tensor:
    """The suspect's ratio alone, as Cllr counts it; and the choice among all the candidates and an outsider."""
    scores, slots = weighing.scores(torch), is_filled.sum(dim=1)
    is_own, is_disguised = kind <= Kind.DISGUISED, kind == Kind.DISGUISED
    # Disguised texts fit only the ratio's floor. In the main loss they would teach that dissimilar means the same hand.
    own_ratios = torch.logaddexp(
        torch.where(is_disguised.repeat_interleave(slots), scores.detach(), scores), weighing.floor
    )
    ratios = torch.full((len(own_ratios), *is_filled.shape), -torch.inf).masked_scatter(is_filled, own_ratios)
    sign = torch.where(is_own, -1.0, 1.0)
    alone = softplus(sign * ratios[..., 0])
    choice = torch.logaddexp(ratios.logsumexp(dim=-1), prior) - torch.where(is_own, ratios[..., 0], prior)
    by_family = softplus(sign[:, None] * weighing.by_family[:, slots.cumsum(dim=0) - slots]).sum(dim=-1) * ~is_disguised
    return ((alone + choice) / 2 + _FAMILY_LOSS * by_family).sum(dim=0)


def _weights(trials: Trials) -> Floats:
    """Each kind of text has its share in each case, and the candidates' own make up half. So do lone writers' cases."""
    kind = trials.about["kind"]
    weights = np.array(KIND_SHARES)[kind] * trials.about["share"]
    is_lone = trials.about["others"] == 0
    is_stranger = np.isin(kind, list(NEAR_WEIGHTS)) & (trials.about["space"] != "")
    if is_stranger.any():
        mismatch = trials.inputs.conditions[trials.rows[:, 0], MISMATCH]
        is_near = mismatch < np.quantile(mismatch[is_stranger], NEAR_STRANGERS)
        for own_kind, weight in NEAR_WEIGHTS.items():
            weights[is_stranger & is_near & ~is_lone & (kind == own_kind)] *= weight
    weights /= np.where(is_lone, weights[is_lone].sum(), weights[~is_lone].sum())
    is_own = kind <= Kind.DISGUISED
    return np.asarray(weights / np.where(is_own, weights[is_own].sum(), weights[~is_own].sum()) / 2)


def _untrained(inputs: Inputs) -> Calibration:
    random, conditions = np.random.default_rng(0), inputs.conditions.shape[1]
    spread = [inputs.terms[own > 0, n, 0].std() if own.any() else 1 for n, own in enumerate(inputs.present.T)]
    scale = np.outer(spread, np.ones(len(TERMS))).astype(np.float32)
    scale[:, 1] = 1  # already in standard deviations
    layers = {
        "hidden": (conditions, _HIDDEN, 0.0),
        "context": (_HIDDEN, (max(KINDRED) + 1) * (len(TERMS) - 1), 0.0),
        "slope": (_HIDDEN, len(FAMILIES), 0.0),
        "zero": (_HIDDEN, len(FAMILIES), 0.0),
        "fusion": (_HIDDEN, SUMS * len(FAMILIES), -1.0),
        "sum": (_HIDDEN, SUMS, 1.0),
        "floor hidden": (TEXT_CONDITIONS, _FLOOR_HIDDEN, 0.0),
        "floor": (_FLOOR_HIDDEN, 1, -3.0),
    }
    parameters: dict[str, Floats] = {}
    for name, (ins, outs, offset) in layers.items():
        parameters[f"{name} weights"] = random.normal(0, 0.2 if "hidden" in name else 0.02, (_MEMBERS, ins, outs))
        parameters[f"{name} offsets"] = random.normal(offset, 0.5 * (name == "fusion"), (_MEMBERS, 1, outs))
    covered = np.quantile(inputs.conditions, [0.002, 0.998], axis=0).astype(np.float32)
    return Calibration(covered, scale, {name: array.astype(np.float32) for name, array in parameters.items()})
