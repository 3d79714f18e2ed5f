"""The policy: what a text's ratios must be for anyone to be named or ruled out. Cases and tests both call this."""

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.base.proportions import percent

# Naming the wrong person does far more harm than naming nobody. It is also where "moderate" support begins.
ODDS_TO_CONCLUDE = 10
# Beforehand, an outsider is as likely as one candidate, and this much more for each further candidate. So however
# long the list is, it is never taken to be complete.
OUTSIDER_PER_CANDIDATE = 0.1
# One or two names are a suspicion rather than a search, so an outsider then counts as two candidates.
SHORT_LIST = 2
# "None of these" rests on the mean ratio. Each candidate must also have these odds against them, so that many
# unlikely candidates cannot rule out one plausible one.
ODDS_AGAINST_EACH = 5
INCONCLUSIVE, NONE_OF_THESE = -1, -2


def decide(log10_lr: Floats, candidates: Ints | int, searched: int = 0) -> Ints:
    """For each row of ratios: the column of the one who is named, or one of the two constants above.

    Minus infinity marks someone who is no candidate in that row. Candidates who came first in a search of many are
    named no sooner than if all of those had been candidates.
    """
    ratios = 10.0 ** log10_lr.astype(float)
    best, total = ratios.max(axis=1), ratios.sum(axis=1)
    is_named = best >= ODDS_TO_CONCLUDE * (outsider_weight(np.maximum(candidates, searched)) + total - best)
    is_nobody = (total / candidates * ODDS_TO_CONCLUDE <= 1) & (best * ODDS_AGAINST_EACH <= 1)
    return np.where(is_named, ratios.argmax(axis=1), np.where(is_nobody, NONE_OF_THESE, INCONCLUSIVE))


def outsider_weight(candidates: Ints | int) -> Floats:
    """How many times as likely as any one candidate an outsider is, before the style is looked at."""
    return np.where(candidates <= SHORT_LIST, SHORT_LIST, 1 + OUTSIDER_PER_CANDIDATE * (candidates - 1))


def ratio_needed(log10_lr: Floats, searched: int = 0) -> float:
    """In log10: what the first of a text's candidates must reach to be named, given the ratios of the rest."""
    outsider = outsider_weight(max(len(log10_lr), searched))
    return float(np.log10(ODDS_TO_CONCLUDE * (outsider + np.sum(10.0 ** log10_lr[1:]))))


def policy(candidates: int, searched: int = 0) -> str:
    weight = float(outsider_weight(max(candidates, searched)))
    chance = f"someone who is no candidate is given a chance of {percent(weight / (weight + candidates))}"
    if candidates == 1:
        return (
            f"Before the style is looked at, {chance}. So the candidate is named at a ratio of "
            f"{ODDS_TO_CONCLUDE * weight:g} or more, and ruled out at 1/{ODDS_TO_CONCLUDE} or less."
        )
    return (
        f"Before the style is looked at, {chance}, and the candidates share the rest equally. One is named only where "
        f"the ratios bring the odds on them to {ODDS_TO_CONCLUDE} to 1. “None of these” takes a mean ratio of "
        f"1/{ODDS_TO_CONCLUDE} or less, and none above 1/{ODDS_AGAINST_EACH}."
    )
