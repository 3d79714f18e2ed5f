"""Splitting a log ratio among the families of features and the context, by SHAP (Lundberg and Lee 2017)."""

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.calibration import as_arrays
from stylotree.likelihood.comparison import ENCODER_FAMILY
from stylotree.likelihood.context import Scores, applying, inputs_for
from stylotree.likelihood.engine import Engine, stated_difference
from stylotree.likelihood.method import FAMILIES, Method
from stylotree.style.classifier.scores import CLASSIFIERS, DELTAS
from stylotree.style.embedding import ENCODED

CONTEXT = "Context: lengths and genre"
KINDS = "Doubt that the kinds are the same"
BOUND = "Held to what the tests support"
STEPS_EXPLAINED = (
    "Steps are in log10, so +1 multiplies the ratio by 10. A family's step is its SHAP value, after allowing for how "
    "alike other writers are in it."
)
_PLAYER = dict.fromkeys(ENCODED, ENCODER_FAMILY) | {
    name: own[DEFAULT] for own in (DELTAS, CLASSIFIERS) for name in own.values()
}
_NEGLIGIBLE = 5e-3


def inputs_named(scores: Scores, method: Method, text: int, writer: int) -> list[str]:
    """The families that count in one ratio, as results name them."""
    applies = applying(scores, method.families, np.array([text]), np.array([writer]))[:, 0]
    names = (name for name, counts in zip(scores.similarities.families, applies, strict=True) if counts)
    return list(dict.fromkeys(_PLAYER.get(name, name) for name in names))


def split_ratio(
    engine: Engine, scores: Scores, method: Method, text: int, writer: int, log10_lr: float
) -> dict[str, float]:
    """Steps that add up to that comparison's bounded log10 ratio.

    A family that is left out of a coalition says nothing either way: its own log ratio is 0. The context's step is
    what remains when all of them are left out.
    """
    from shap import KernelExplainer

    if not (players := inputs_named(scores, method, text, writer)):
        return {}
    inputs = as_arrays(inputs_for(scores, method.families, np.array([text]), np.array([writer])))
    weighing, stated = engine.calibration.weighing(inputs), stated_difference(scores, method)
    member = np.array(players)[:, None] == np.array([_PLAYER.get(family, family) for family in FAMILIES])

    def log10_score(coalitions: Floats) -> Floats:
        return weighing.of_families(coalitions @ member).weighed().scores(bool(stated))

    explainer = KernelExplainer(log10_score, np.zeros((1, len(players))))
    # With a sample for every coalition, the values are exact.
    values = explainer.shap_values(np.ones(len(players)), nsamples=2 ** len(players), l1_reg=False, silent=True)
    steps = dict(zip(players, values.tolist(), strict=True))
    assumed, score = (float(weighing.weighed().scores(kinds_differ)[0]) for kinds_differ in (bool(stated), stated))
    limits = {
        name: step
        for name, step in {KINDS: score - assumed, BOUND: log10_lr - score}.items()
        if abs(step) > _NEGLIGIBLE
    }
    return steps | {CONTEXT: log10_lr - sum(steps.values()) - sum(limits.values())} | limits
