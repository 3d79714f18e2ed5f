"""Fitting and validating a case's model once, and keeping it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from stylotree import __version__
from stylotree.attribution.corpus import Corpus
from stylotree.attribution.model import Model
from stylotree.attribution.trials import Trials, run_trials
from stylotree.case.store import Case
from stylotree.evidence.document import Document, sha256
from stylotree.parsing.tree import Trees
from stylotree.progress import Progress


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Model
    trials: Trials | None


_in_memory: dict[str, Fitted] = {}
_KEPT_IN_MEMORY = 2


def fitted_for(case: Case, known: Sequence[Document], parser: str, preset: str, progress: Progress) -> Fitted:
    basis = sha256(json.dumps([__version__, parser, preset, [(d.author, d.text_hash) for d in known]]))
    if case.basis_of(f"model {preset}") == basis and (fitted := stored_fit(case, preset)):
        return fitted
    texts = [case.trees(document.text_hash, parser) for document in known]
    fitted = fit(texts, [str(document.author) for document in known], preset, progress)
    case.save_result(f"model {preset}", basis, fitted, holds_text=True)
    return fitted


def fit(texts: Sequence[Trees], authors: Sequence[str], preset: str, progress: Progress) -> Fitted:
    corpus = Corpus.build(texts, authors, preset, progress)
    trials = run_trials(corpus, texts, progress)
    progress("Fitting the model", 0)
    return Fitted(Model.fit(corpus), trials)


def stored_fit(case: Case, preset: str) -> Fitted | None:
    """Kept in memory too, since every click on a page asks for it."""
    basis = case.basis_of(f"model {preset}")
    if basis is None:
        return None
    fitted = _in_memory.get(basis) or case.result(f"model {preset}", Fitted)
    if fitted is not None and basis not in _in_memory:
        if len(_in_memory) >= _KEPT_IN_MEMORY:
            forget_models()
        _in_memory[basis] = fitted
    return fitted


def forget_models() -> None:
    _in_memory.clear()
