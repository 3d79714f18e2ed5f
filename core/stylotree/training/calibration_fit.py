"""Fitting the calibration to simulated cases.

A genre counts in proportion to its mean loss, since the hard ones are where a ratio misleads.
"""

from dataclasses import replace

import numpy as np
import torch
from torch.nn.functional import softplus

from stylotree.base.arrays import Flags, Floats
from stylotree.likelihood import calibration as form
from stylotree.likelihood import method
from stylotree.likelihood.calibration import Calibration, Scaled, Weighing, forward
from stylotree.likelihood.method import FAMILIES, INPUTS
from stylotree.style.embedding import ENCODED
from stylotree.training.simulation import Role
from stylotree.training.trials import Trials, family_mask

MEMBERS, STEPS = 3, 1500
_HIDDEN, _KINDS_HIDDEN = 24, 6
_SHARE_OF_STEPS_FROM_A_START, _BATCH, _LEARNING_RATE = 0.15, 512, 0.025
# An L2 penalty towards the starting weights (zero, or the shipped ones), without which they overfit the pools' genres.
_PULL, _PULL_ACROSS = 1e-4, 1e-3
# The weight of a loss on each family's own log ratio, which keeps it meaningful alone, for the explanations.
_FAMILY_LOSS, _KINDS_LOSS = 0.02, 0.2
_ROLE_SHARES = {
    Role.OWN: 1,
    Role.OUTSIDER: 0.8,
    Role.OUTSIDER_ON_THE_SUBJECT: 0.12,
    Role.OUTSIDER_OF_ANOTHER_KIND: 0.08,
}
_DESIGN_SHARES = {"lone": 0.35, "with others": 0.33, "class": 0.08, "pair": 0.12, "across": 0.12}
# A fold leaves out a genre's relatives too, so a real case is of a known genre more often than half the trials are.
_WEIGHT_OF_KNOWN_GENRES = 1.5
_NOBODY = -30.0
_SET_SIZES = (1, 4, 10, 30)
_INPUT_SHARES = {
    INPUTS[method.ALL_INPUTS]: 0.6,
    INPUTS[method.PARSED]: 0.04,
    INPUTS[method.UNPARSED]: 0.13,
    (*INPUTS[method.UNPARSED], *ENCODED): 0.04,
    INPUTS[method.TOPIC_MASKED]: 0.06,
    INPUTS[method.CASE_ALONE]: 0.1,
    INPUTS[method.CASE_ALONE_MASKED]: 0.03,
}
"""Each trial is scored with every family that it has, and some of those are then hidden."""


def fit_calibration(trials: Trials, base: Calibration | None = None) -> Calibration:
    """The members start apart and see the same batches. With a `base`, it is only moved some of the way."""
    start, is_adapting = base or untrained(trials.inputs), base is not None
    share = _SHARE_OF_STEPS_FROM_A_START if is_adapting else 1
    draw, steps, weights = np.random.default_rng(0), max(10, round(STEPS * share)), _weights(trials)
    about = {name: trials.about[name] for name in ("slots", "role", "kinds_differ")} | {
        "genre": np.unique(trials.about["pool"], return_inverse=True)[1],
        "kinds": _kinds_weights(trials, weights),
        # Half of the texts are outsiders'.
        "prior": np.log(np.where(trials.about["is_pair"], 1, trials.about["candidates"]), dtype=np.float32),
    }
    # What concerns different kinds is learned only from people who write in two.
    fixed = () if about["kinds_differ"].any() else ("across", "kinds")
    parameters = {
        name: torch.tensor(own, requires_grad=not name.startswith(fixed)) for name, own in start.parameters.items()
    }
    anchors = {name: torch.tensor(array) * is_adapting for name, array in start.parameters.items() if _pull(name)}
    optimiser = torch.optim.Adam([own for own in parameters.values() if own.requires_grad], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE * share, total_steps=steps)
    masks = draw.choice(list(map(family_mask, _INPUT_SHARES)), (steps, _BATCH), p=[*_INPUT_SHARES.values()])
    totals = torch.full((about["genre"].max() + 1, 2), 1e-6)
    for chosen, shown in zip(draw.choice(len(trials), (steps, _BATCH), p=weights), masks, strict=True):
        is_filled, batch = (
            trials.is_filled[chosen],
            {name: torch.from_numpy(own[chosen]) for name, own in about.items()},
        )
        rows, slots = trials.rows[chosen][is_filled], about["slots"][chosen]
        present, *rest = (torch.from_numpy(array.take(rows, axis=0)).float().numpy() for array in trials.inputs)
        inputs = list(map(torch.from_numpy, start.scaled(Scaled(present * np.repeat(shown, slots, axis=0), *rest))))
        weighing, first = forward(parameters, inputs, torch), torch.from_numpy(np.cumsum(slots) - slots)
        losses, counts = _losses(weighing, batch, torch.from_numpy(is_filled), first), inputs[0][first].amax(dim=1)
        totals.index_add_(0, batch["genre"], torch.stack([losses.detach().mean(dim=0) * counts, counts], dim=1))
        difficulty = (totals[:, 0] / totals[:, 1])[batch["genre"]] * counts
        of_kinds = softplus(-batch["kinds"].sign() * weighing.kinds[:, first]) * batch["kinds"].abs()
        optimiser.zero_grad()
        ((losses * difficulty).sum() / difficulty.sum() + _KINDS_LOSS * of_kinds.sum() / _BATCH).backward()  # type: ignore[no-untyped-call]
        for name, anchor in anchors.items():
            if (gradient := parameters[name].grad) is not None:
                gradient.add_(parameters[name].detach() - anchor, alpha=2 * _pull(name))
        optimiser.step()
        schedule.step()
    return replace(start, parameters={name: tensor.detach().numpy() for name, tensor in parameters.items()})


def _pull(name: str) -> float:
    return _PULL_ACROSS if name in ("across weights", "across families") else _PULL * name.endswith("weights")


def _losses(
    weighing: Weighing, batch: dict[str, torch.Tensor], is_filled: torch.Tensor, first: torch.Tensor
) -> torch.Tensor:
    """The suspect's ratio alone, as Cllr counts it; and the choice among all the candidates and an outsider."""
    is_own, is_across, prior = batch["role"] == Role.OWN.value, batch["kinds_differ"], batch["prior"]
    within = weighing.within(torch)
    scores = torch.where(is_across.repeat_interleave(is_filled.sum(1)), weighing.across(within.detach(), torch), within)
    ratios, sign = (
        torch.full((len(scores), *is_filled.shape), _NOBODY).masked_scatter(is_filled, scores),
        torch.where(is_own, -1.0, 1.0),
    )
    choice = torch.logaddexp(ratios.logsumexp(dim=-1), prior) - torch.where(is_own, ratios[..., 0], prior)
    by_family = softplus(sign[:, None] * weighing.by_family[:, first]).sum(dim=-1) * ~is_across
    return (softplus(sign * ratios[..., 0]) + choice) / 2 + _FAMILY_LOSS * by_family


def _weights(trials: Trials) -> Floats:
    """Each design has its share, and half of that is for writers' own texts, so that what is learned is a ratio."""
    about, is_own = trials.about, trials.about["role"] == Role.OWN
    shares = about["share"] * np.where(about["is_pair"], 1, np.array(list(_ROLE_SHARES.values()))[about["role"]])
    shares *= np.where(about["embedding"] != about["genre_fold"], _WEIGHT_OF_KNOWN_GENRES, 1)
    designs = {"across": about["kinds_differ"], "pair": about["is_pair"], "class": about["in_a_class"]}
    designs |= {"lone": about["others"] == 0, "with others": np.ones(len(trials), dtype=bool)}
    design = np.argmax(list(designs.values()), axis=0)
    # The larger a set, the rarer its pairs by one writer. A ratio must not learn that.
    is_class = about["candidates"] < about["others"]
    size = np.where(is_class, -1, np.digitize(about["others"], _SET_SIZES)) * about["is_pair"]
    weights = np.zeros(len(trials))
    for number, name in enumerate(designs):
        for band in np.unique(size[design == number]):
            own = (design == number) & (size == band)
            weights[own] = _balanced(shares[own], is_own[own]) * shares[own].sum() / shares[design == number].sum()
        weights[design == number] *= _DESIGN_SHARES[name]
    return np.asarray(weights / weights.sum())


def _kinds_weights(trials: Trials, drawn: Floats) -> Floats:
    """For judging the kinds: positive where they differ, and negative where not. Each sums to a half, as drawn.

    People's two kinds of writing lie nearer to each other than two pools do, and some too near to be told apart.
    """
    about = trials.about
    is_stranger = about["role"] == Role.OUTSIDER_OF_ANOTHER_KIND
    is_same = ~(about["kinds_differ"] | is_stranger | about["is_pair"])
    weights = np.zeros(len(trials), np.float32)
    for chosen, share in ((about["kinds_differ"], 0.2), (is_stranger, 0.3), (is_same, -0.5)):
        weights[chosen] = share / max(drawn[chosen].sum(), 1e-9)
    return weights


def _balanced(weights: Floats, is_own: Flags) -> Floats:
    """0 where either class is missing."""
    if is_own.all() or not is_own.any():
        return 0 * weights
    return np.asarray(weights / np.where(is_own, weights[is_own].sum(), weights[~is_own].sum()) / 2)


def untrained(inputs: Scaled) -> Calibration:
    random, families, terms = np.random.default_rng(0), len(FAMILIES), len(form.TERMS)
    sample = slice(None, None, max(1, len(inputs.present) // 100_000))
    leads = inputs.terms[sample, :, form.TERMS.index("lead")].astype(np.float32)
    spread = [leads[own > 0, n].std() + 1e-4 if own.any() else 1 for n, own in enumerate(inputs.present[sample].T)]
    scale = np.outer(spread, np.ones(terms)).astype(np.float32)
    scale[:, form.TERMS.index("standardised lead")] = 1
    layers = {
        "hidden": (len(form.READ_BY["within"]) + len(form.LEVELS) + families, _HIDDEN, 0.0),
        "context": (_HIDDEN, (max(form.KINDRED) + 1) * terms, 0.0),
        "slope": (_HIDDEN, families, 0.0),
        "zero": (_HIDDEN, families, 0.0),
        "fusion": (_HIDDEN, form.SUMS * families, -1.0),
        "sum": (_HIDDEN, form.SUMS, 1.0),
        "across": (len(form.READ_BY["across"]) + 1, 3, -0.5),
        "kinds hidden": (len(form.READ_BY["kinds"]), _KINDS_HIDDEN, 0.0),
        "kinds": (_KINDS_HIDDEN, 1, 0.0),
    }
    parameters: dict[str, Floats] = {}
    for name, (ins, outs, offset) in layers.items():
        parameters[f"{name} weights"] = random.normal(0, 0.2 if "hidden" in name else 0.02, (MEMBERS, ins, outs))
        parameters[f"{name} offsets"] = random.normal(offset, 0.5 * (name == "fusion"), (MEMBERS, 1, outs))
    parameters["context offsets"].reshape(MEMBERS, -1, terms)[..., : len(form.RISING)] = -1
    parameters["across families"] = np.zeros((MEMBERS, 1, families))
    parameters["across terms"] = np.full((MEMBERS, 1, len(form.RISING)), -1.0)
    covered = np.quantile(inputs.conditions[sample].astype(np.float32), [0.002, 0.998], axis=0).astype(np.float32)
    return Calibration(
        form.NAMES, covered, scale, {name: array.astype(np.float32) for name, array in parameters.items()}
    )
