"""The models that are fitted to a case of several candidates. Each is fitted once, and then read from the cache."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property

from stylotree.base.arrays import Floats
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.evidence.checks.reference import ReferenceIndex, independent_reference
from stylotree.evidence.document import Document, Finding, Role, sha256
from stylotree.features.presets import DEFAULT, PRESETS
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import Writing
from stylotree.likelihood.weights import load_engine, model_digest
from stylotree.parsing.tree import Trees
from stylotree.published.experiments.bench import Labelled
from stylotree.questions.attribution.fitted import Fitted
from stylotree.questions.attribution.recipe_fit import RecipeFit
from stylotree.questions.evidence import Evidence
from stylotree.questions.texts import Text, reference_sample
from stylotree.style.encoder import Encoder


class CaseModels:
    def __init__(self, evidence: Evidence, parser: str, progress: Progress = silent) -> None:
        self._evidence, self.parser, self._progress = evidence, parser, progress
        settings, self.engine = evidence.settings, load_engine(shipped_engine())
        preset = settings.preset if settings.preset in PRESETS else DEFAULT
        digests = " ".join(evidence.digests.values())
        self.reference, self.reference_findings = evidence.cache.remembered(
            "reference", digests, lambda: independent_sample(evidence, "disputed")
        )
        read = [*evidence.documents("known"), *self.reference]
        self.method = settings.method(self.engine, preset, len(evidence.candidates), sum(d.words for d in read))
        self.basis = self._basis(read)

    @cached_property
    def encoder(self) -> Encoder | None:
        return shipped_encoder(self._evidence, self.method, self._progress)

    @cached_property
    def known(self) -> list[Text]:
        evidence = self._evidence
        return evidence.cache.remembered(
            "known texts", evidence.digests["known"], lambda: evidence.pooled(evidence.documents("known"))
        )

    @cached_property
    def reference_texts(self) -> list[Text]:
        return self._evidence.pooled(self.reference)

    @cached_property
    def fitted(self) -> Fitted:
        def fit() -> Fitted:
            sides = self.writing(self.known), self.writing(self.reference_texts)
            return Fitted.fit(self.engine, self.method, *sides, self.encoder, self._progress)

        return self._evidence.cache.kept("model", self.basis, Fitted, fit)

    @cached_property
    def by_recipe(self) -> RecipeFit | None:
        """None unless a published or adopted classifier ranks."""
        evidence = self._evidence
        recipe, tried = evidence.settings.recipe, evidence.settings.tried
        if recipe is None:
            return None

        def fit() -> RecipeFit:
            known = [Labelled(text.name, text.author, evidence.trees(text, self.parser)) for text in self.known]
            return RecipeFit.fit(recipe, tried, known, self._progress)

        basis = sha256(f"{VERSION} {self.parser} {evidence.digests['known']} {recipe} {tried}")
        return evidence.cache.kept("recipe model", basis, RecipeFit, fit)

    def log_ratios(self, texts: Sequence[Trees]) -> Floats:
        return self.fitted.panel.ratios(self.engine, texts, self.encoder).log10_lr

    def writing(self, texts: Sequence[Text]) -> Writing:
        writing, shared = [], dict[str, str]()
        for text in texts:
            writing.append((text.writer, trees := self._evidence.trees(text, self.parser)))
            # Each text's own copies of its words would take as much memory as all its arrays.
            trees.labels[:] = map(shared.setdefault, trees.labels, trees.labels)
        return writing

    @contextmanager
    def reading_ahead(self) -> Iterator[None]:
        """A cached model is read, and its lazy arrays are built, on another core while the block runs."""

        def load() -> object:
            fitted = self._evidence.cache.get("model", self.basis, Fitted)
            return fitted and (fitted.model.known_vectors, fitted.model.corpus.lookup)

        with ThreadPoolExecutor(1) as pool:
            pool.submit(load)  # if this fails, so does the later read, which reports it
            yield

    def _basis(self, documents: Sequence[Document]) -> str:
        texts = [(document.role, document.author, document.text_hash) for document in documents]
        return sha256(json.dumps([VERSION, model_digest(shipped_engine()), self.parser, str(self.method), texts]))


def shipped_encoder(evidence: Evidence, method: Method, progress: Progress) -> Encoder | None:
    return evidence.encoder(shipped_engine(), progress) if method.has_encoder else None


def independent_sample(evidence: Evidence, role: Role) -> tuple[list[Document], list[Finding]]:
    """The reference texts to use, and why any were left out for being one of the texts in that role."""
    reference = evidence.documents("reference")
    if not reference:
        return [], []
    index = ReferenceIndex([(d.name, d.author, evidence.canonical(d)) for d in reference])
    stay, findings = independent_reference(index, ((d.name, evidence.canonical(d)) for d in evidence.documents(role)))
    return reference_sample([reference[number] for number in stay]), findings
