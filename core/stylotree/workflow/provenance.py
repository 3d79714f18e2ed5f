"""Which version and models made a stored conclusion, and whether they are the present ones."""

from collections.abc import Sequence
from pathlib import Path

from stylotree.base.locations import shipped_engine
from stylotree.base.version import VERSION
from stylotree.case.log import Entry
from stylotree.case.store import Case
from stylotree.likelihood.weights import model_digest


def model_of(case: Case) -> Path:
    """The one that verifies. Attribution always uses the shipped one."""
    return Path(case.detail("verifier") or shipped_engine())


def models_of(case: Case, task: str) -> str:
    """A digest of the models that the task would use now."""
    return model_digest(model_of(case) if task == "verification" else shipped_engine())


def other_makers(case: Case, log: Sequence[Entry], task: str) -> dict[str, str]:
    """By the name of each conclusion that another version or model made, a phrase that says which."""
    latest = {entry.facts.get("result", ""): entry.facts for entry in log if entry.action == f"{task} finished"}
    models, makers = models_of(case, task), {}
    for name, facts in latest.items():
        if facts.get("version", VERSION) != VERSION:
            makers[name] = f"another version of Stylotree ({facts['version']})"
        elif facts.get("models") not in (None, models):
            makers[name] = "another model"
    return makers
