"""Similarities and context to a log likelihood ratio: logistic-regression fusion (Brümmer and others 2007).

Within one kind of writing:

1. Each family's similarity, less what the context leads one to expect, becomes that family's own log ratio.
2. Several weighted sums of those are formed, and the lowest prevails. So a similarity in one family cannot make up for
   its lack in the others.

Every weight there is a smooth function of the conditions, and more similarity never lowers the ratio. Across kinds,
the people who can teach it are few, so a few weights join that ratio to the families' mean similarity. A third part
judges whether the kinds differ. Such calibrations are fitted from different starts and averaged, which steadies them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, logit

from stylotree.base.arrays import Floats
from stylotree.likelihood.context import Inputs
from stylotree.likelihood.method import FAMILIES
from stylotree.style.classifier.scores import CLASSIFIERS, DELTAS
from stylotree.style.embedding import CAPITALS, COUNTED, ENCODED, PUNCTUATION

RISING = ("similarity", "partial", "lead", "centred", "standardised lead", "shortfall")
"""Terms that can only raise a ratio."""
ALLOWED_FOR = (
    *("closest other", "text against writer", "among others", "others' consistency", "consistency"),
    *("population's one writer", "population's two writers"),
)
LEVELS = ("consistency", "others' consistency", "among others", "population's one writer", "population's two writers")
"""Terms whose mean over the counted families is a condition too: how much a writer shows here at all."""
LENGTHS = ("passage words", "passages", "known passage words", "known passages")
OF_THE_CASE = (
    *(*LENGTHS, "known passages' inverse", "has two known texts", "in a set", "anonymous writer"),
    *("others", "has others", "has two others", "has a spread of others", "others' words", "others have two texts"),
    *("Delta's text against writer", "Delta's writer against others", "Delta's others' consistency"),
    "Delta's consistency",
)
OF_THE_REGISTER = (
    *("genres", "kinds apart", "registers apart", "apart for the population"),
    *("text's atypicality", "writer's atypicality", "joint atypicality", "candidates' atypicality"),
    *("joint reach", "candidates' reach", "others like the text", "others like the writer"),
)
TERMS, CONDITIONS = (*RISING, *ALLOWED_FOR), (*OF_THE_CASE, *OF_THE_REGISTER)
READ_BY = {
    "within": CONDITIONS,
    "across": (*LENGTHS, "has others"),
    "kinds": (
        *(*LENGTHS, "known passages' inverse", "has others", "genres", "kinds apart", "registers apart"),
        *("apart for the population", "others like the text", "others like the writer"),
    ),
}
"""The conditions that each part of the calibration sees."""
NAMES = {"families": FAMILIES, "terms": TERMS, "levels": LEVELS, **READ_BY}
KINDRED = [
    next((n for n, own in enumerate([[CAPITALS], ENCODED, DELTAS.values(), CLASSIFIERS.values()], 1) if name in own), 0)
    for name in FAMILIES
]
"""Families with one number here allow for their context in the same way."""
SUMS = 3
PRIOR_OF_DIFFERENT_KINDS = 0.15
"""Policy: the chance that the two sides differ in kind, before they are looked at."""
_ROWS_IN_CACHE = 500
_TIE_BREAK = 1e-3
Array = Any
"""NumPy's in a case, and PyTorch's while the parameters are fitted. `xp` is then the one library or the other."""


class Scaled(NamedTuple):
    """Inputs as arrays, in the order of `FAMILIES`, `TERMS` and `CONDITIONS`."""

    present: Floats
    terms: Floats
    conditions: Floats


@dataclass(frozen=True, eq=False)
class Weighing:
    """The calibration as the conditions set it for each row, in natural logarithms. The first axis is the member."""

    by_family: Array
    weights: Array
    offsets: Array
    across_by_family: Array
    across_line: Array
    """The weight of the similarities, that of the ratio within one kind, and an offset."""
    kinds: Array
    """The log ratio for different kinds against one."""

    def within(self, xp: ModuleType) -> Array:
        sums = (self.weights * self.by_family[..., None, :]).sum(-1) + self.offsets
        lowest = sums[..., 0]
        for number in range(1, SUMS):
            lowest = -xp.logaddexp(-lowest, -sums[..., number])
        return lowest

    def across(self, within: Array, xp: ModuleType) -> Array:
        line, similarity = self.across_line, self.across_by_family.sum(-1)
        return line[..., 0] * xp.arcsinh(similarity) + line[..., 1] * xp.arcsinh(within) + line[..., 2]

    def of_families(self, counted: Floats) -> "Weighing":
        """A family that is not counted says nothing either way."""
        return replace(self, by_family=self.by_family * counted, across_by_family=self.across_by_family * counted)

    def weighed(self) -> "Weighed":
        each = self.within(np)
        within, across = (own.mean(axis=0) / np.log(10) for own in (each, self.across(each, np)))
        return Weighed(within, across, expit(self.kinds.mean(axis=0) + logit(PRIOR_OF_DIFFERENT_KINDS)))


class Weighed(NamedTuple):
    """For each row, the log10 ratio if the sides are of one kind and if they are not, and the chance of the second."""

    within: Floats
    across: Floats
    chance: Floats

    def scores(self, kinds_differ: bool | None) -> Floats:
        """Unless that is stated, the chance of different kinds can only move the ratio for one kind towards 1."""
        if kinds_differ is not None:
            return self.across if kinds_differ else self.within
        chance = self.chance.astype(float).clip(1e-9, 1 - 1e-9)
        mixed = np.log10((1 - chance) * 10.0 ** self.within.astype(float) + chance * 10.0**self.across)
        moved = mixed.clip(np.minimum(self.within, 0), np.maximum(self.within, 0))
        # Ratios that have come to rest at 1 keep their order.
        return np.asarray(moved + _TIE_BREAK * (mixed - moved))


@dataclass(frozen=True, eq=False)
class Calibration:
    names: dict[str, tuple[str, ...]]
    """`NAMES`, as they were when it was fitted."""
    condition_range: Floats
    """Two rows. Beyond what the simulated cases covered, nothing is extrapolated."""
    term_scale: Floats
    parameters: dict[str, Floats]

    def scaled(self, inputs: Scaled) -> Scaled:
        low, high = self.condition_range
        conditions = 4 * (inputs.conditions.clip(low, high) - (low + high) / 2) / np.maximum(high - low, 1e-6)
        return Scaled(inputs.present, inputs.terms / self.term_scale, conditions)

    def weighing(self, inputs: Scaled) -> Weighing:
        return forward(self.parameters, self.scaled(inputs), np)

    def weigh(self, inputs: Scaled) -> Weighed:
        blocks = (slice(first, first + _ROWS_IN_CACHE) for first in range(0, len(inputs.terms), _ROWS_IN_CACHE))
        found = [self.weighing(Scaled(*(array[block] for array in inputs))).weighed() for block in blocks]
        within, across, chance = map(np.concatenate, zip(*found, strict=True))
        says_anything = inputs.present.any(axis=1)
        return Weighed(within * says_anything, across * says_anything, chance)


def as_arrays(inputs: Inputs) -> Scaled:
    missing = np.zeros(len(inputs.present), np.float32)
    conditions = [inputs.conditions[name] for name in OF_THE_CASE]
    conditions += [inputs.conditions.get(name, missing) for name in OF_THE_REGISTER]
    return Scaled(inputs.present, np.stack([inputs.terms[name] for name in TERMS], -1), np.stack(conditions, -1))


def forward(parameters: dict[str, Array], inputs: Sequence[Array], xp: ModuleType) -> Weighing:
    def layer(name: str, rows: Array) -> Array:
        return rows @ parameters[f"{name} weights"] + parameters[f"{name} offsets"]

    def positive(values: Array) -> Array:
        """log(1 + exp(x)), in a fifth of the time that NumPy's `logaddexp` takes."""
        size = xp.abs(values)
        return (values + size) / 2 + xp.log1p(xp.exp(-size))

    (present, terms, conditions), rising = inputs, len(RISING)
    has_register = present[:, FAMILIES.index(PUNCTUATION), None]
    plain, of_register = conditions[:, : len(OF_THE_CASE)], conditions[:, len(OF_THE_CASE) :]
    conditions = xp.hstack([plain, of_register * has_register])
    seen = {part: conditions[:, [CONDITIONS.index(name) for name in names]] for part, names in READ_BY.items()}

    counted = present[:, : len(COUNTED), None]
    levels = (terms[:, : len(COUNTED), [TERMS.index(name) for name in LEVELS]] * counted).sum(1) / (
        counted.sum(1) + 1e-6
    )
    hidden = xp.tanh(layer("hidden", xp.hstack([seen["within"], xp.arcsinh(levels), present])))
    rows = hidden.shape[:2]
    allowance = layer("context", hidden).reshape(*rows, -1, len(TERMS))
    allowance = xp.concatenate([positive(allowance[..., :rising]), allowance[..., rising:]], -1)
    unexpected = (allowance[:, :, KINDRED] * terms).sum(-1)
    by_family = (positive(layer("slope", hidden)) * unexpected + layer("zero", hidden)) * present

    shares = positive(parameters["across families"]) * present
    similarity = (terms[..., :rising] * positive(parameters["across terms"])[..., None, :]).sum(-1)
    line = layer("across", xp.hstack([seen["across"], has_register]))
    return Weighing(
        by_family,
        positive(layer("fusion", hidden)).reshape(*rows, SUMS, len(FAMILIES)),
        layer("sum", hidden),
        similarity * shares / (shares.sum(-1)[..., None] + 1e-6),
        xp.concatenate([positive(line[..., :2]), line[..., 2:]], -1),
        layer("kinds", xp.tanh(layer("kinds hidden", seen["kinds"])))[..., 0] * has_register[:, 0],
    )
