"""What is fitted for the questions that make many comparisons. Each rule allows for their number, and no ratio does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GroupingRule:
    prior: tuple[float, float]
    """The log10 odds that two texts share a writer: a constant, and the weight of the log10 number of texts."""
    thresholds: dict[str, tuple[float, float, float]]
    """By length, the probabilities that give the fewest writers, the groups, and the most writers."""
    subject_limit: float | None = None
    """The dominance of the subject above which a set is taken for answers to assignments."""


@dataclass(frozen=True)
class ChangeRule:
    weights: dict[str, float]
    """Of what is measured at a seam, by name."""
    thresholds: dict[str, float]
    """By the scope of the tests, so that each has the tolerated rate of false claims."""


@dataclass(frozen=True)
class ClassRule:
    odds_to_point: tuple[float, float]
    """For a classmate and for a pair, in log10: those that the tolerated share of simulated classes reach wrongly."""


@dataclass(frozen=True)
class Rules:
    grouping: dict[str, GroupingRule]
    changes: dict[str, ChangeRule]
    """These two are by the name of the inputs."""
    classes: ClassRule
