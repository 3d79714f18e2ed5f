"""Fitting and validating a case's models once, and keeping them."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress
from stylotree.base.version import VERSION
from stylotree.case.codec import Value
from stylotree.case.store import Case
from stylotree.evidence.checks.reference import ReferenceIndex, independent_reference
from stylotree.evidence.document import Document, Finding, sha256
from stylotree.features.presets import DEFAULT, PRESETS
from stylotree.likelihood.engine import Method
from stylotree.likelihood.panel import Writing
from stylotree.likelihood.weights import load_engine
from stylotree.questions.attribution.fitted import Fitted
from stylotree.questions.attribution.recipe_fit import RecipeFit
from stylotree.workflow.known import known_texts, reference_sample
from stylotree.workflow.memory import remembered
from stylotree.workflow.provenance import models_of
from stylotree.workflow.settings import parser_choice, population_of, preset_of, recipe_of


def reference_of(case: Case) -> tuple[list[Document], list[Finding]]:
    """The reference texts that an attribution uses, and why any were left out for being a disputed text."""
    reference = case.documents("reference")
    if not reference:
        return [], []
    index = ReferenceIndex([(d.name, str(d.author), case.content(d).canonical) for d in reference])
    disputed = ((d.name, case.content(d).canonical) for d in case.documents("disputed"))
    stay, findings = independent_reference(index, disputed)
    return reference_sample([reference[number] for number in stay]), findings


def method_of(case: Case) -> Method:
    choice, preset = parser_choice(case), preset_of(case) if preset_of(case) in PRESETS else DEFAULT
    candidates = len({document.author for document in case.documents("known")})
    return load_engine(shipped_engine()).method(choice.language, choice.parser, preset, candidates, population_of(case))


def fit_basis(case: Case, parser: str, reference: Sequence[Document]) -> str:
    texts = [(d.role, d.author, d.text_hash) for d in [*case.documents("known"), *reference]]
    return sha256(json.dumps([VERSION, models_of(case, "attribution"), parser, str(method_of(case)), texts]))


def fitted_for(case: Case, parser: str, reference: Sequence[Document], progress: Progress) -> Fitted:
    def fit() -> Fitted:
        sides = writing(case, case.documents("known"), parser), writing(case, reference, parser)
        return Fitted.fit(load_engine(shipped_engine()), method_of(case), *sides, progress)

    return kept(case, "model", fit_basis(case, parser, reference), Fitted, fit)


@contextmanager
def readying_model(case: Case, basis: str) -> Iterator[None]:
    """A stored model is read and made ready on another core while the block runs."""

    def ready(path: Path) -> None:
        with Case.open(path) as own_connection:
            model = stored(own_connection, "model", Fitted).model
        _ = model.known_vectors, model.corpus.lookup

    with ThreadPoolExecutor(1) as pool:
        if case.path and case.basis_of("model") == basis:
            pool.submit(ready, case.path)  # if this fails, so does the later read, which reports it
        yield


def recipe_fit_for(case: Case, parser: str, progress: Progress) -> RecipeFit | None:
    """None unless the case ranks by the paper's recipe, or by an experiment's."""
    recipe = recipe_of(case)
    if recipe is None:
        return None

    def fit() -> RecipeFit:
        return RecipeFit.fit(recipe, writing(case, case.documents("known"), parser), progress)

    return kept(case, "recipe model", sha256(f"{fit_basis(case, parser, ())} {recipe}"), RecipeFit, fit)


def writing(case: Case, documents: Sequence[Document], parser: str) -> Writing:
    return [(text.author, text.trees(case, parser)) for text in known_texts(case, documents)]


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
