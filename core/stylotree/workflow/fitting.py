"""Fitting and validating a case's models once, and keeping them."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from stylotree.attribution.fitted import Fitted, Writing
from stylotree.attribution.recipe_fit import RecipeFit
from stylotree.case.codec import Value
from stylotree.case.store import Case
from stylotree.errors import StylotreeError
from stylotree.evidence.document import Role, sha256
from stylotree.evidence.language import ENGLISH
from stylotree.locations import shipped_verifier
from stylotree.parsing.parsers import SPACY
from stylotree.progress import Progress
from stylotree.verification.weights import load_weights
from stylotree.version import VERSION
from stylotree.workflow.known import known_texts
from stylotree.workflow.memory import remembered
from stylotree.workflow.settings import language_of, parser_choice, recipe_of


def fit_basis(case: Case, parser: str) -> str:
    texts = [(d.role, d.author, d.text_hash) for d in [*case.documents("known"), *case.documents("reference")]]
    return sha256(json.dumps([VERSION, parser, texts]))


def fitted_for(case: Case, parser: str, progress: Progress) -> Fitted:
    def fit() -> Fitted:
        # The shipped verifier knows English, and spaCy's tags for it.
        helps = language_of(case) == ENGLISH and parser_choice(case).parser == SPACY
        verifier = load_weights(shipped_verifier()) if helps else None
        return Fitted.fit(writing(case, "known", parser), writing(case, "reference", parser), verifier, progress)

    return kept(case, "model", fit_basis(case, parser), Fitted, fit)


@contextmanager
def readying_model(case: Case, parser: str) -> Iterator[None]:
    """A stored model is read and made ready on another core while the block runs."""

    def ready(path: Path) -> None:
        with Case.open(path) as own_connection:
            model = stored(own_connection, "model", Fitted).model
        _ = model.known_vectors, model.corpus.lookup

    with ThreadPoolExecutor(1) as pool:
        if case.path and case.basis_of("model") == fit_basis(case, parser):
            pool.submit(ready, case.path)  # if this fails, so does the later read, which reports it
        yield


def recipe_fit_for(case: Case, parser: str, progress: Progress) -> RecipeFit | None:
    """None unless the case ranks by the paper's recipe, or by an experiment's."""
    recipe = recipe_of(case)
    if recipe is None:
        return None

    def fit() -> RecipeFit:
        return RecipeFit.fit(recipe, writing(case, "known", parser), progress)

    return kept(case, "recipe model", sha256(f"{fit_basis(case, parser)} {recipe}"), RecipeFit, fit)


def writing(case: Case, role: Role, parser: str) -> Writing:
    return [(text.author, text.trees(case, parser)) for text in known_texts(case, role)]


def kept(case: Case, name: str, basis: str, kind: type[Value], compute: Callable[[], Value]) -> Value:
    """The stored value if it has that basis. Otherwise it is computed, and stored."""
    if case.basis_of(name) != basis:
        value = compute()
        case.save_result(name, basis, value, holds_text=True)
        return value
    return stored(case, name, kind)


def stored(case: Case, name: str, kind: type[Value]) -> Value:
    def load() -> Value:
        value = case.result(name, kind)
        if value is None:
            raise StylotreeError("The evidence has changed since this result was computed. Run the analysis again.")
        return value

    return remembered(name, f"{case.path} {case.stamp_of(name)}", load) if case.path else load()
