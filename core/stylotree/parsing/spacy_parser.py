"""Parsing with spaCy, on all cores and in bounded memory."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from joblib import effective_n_jobs
from threadpoolctl import threadpool_limits

from stylotree.base.errors import StylotreeError
from stylotree.base.progress import Progress, silent
from stylotree.evidence.language import ENGLISH
from stylotree.parsing.chunks import Row, parse_in_chunks
from stylotree.parsing.download import model_folder, model_version, usual_model
from stylotree.parsing.tree import Trees

if TYPE_CHECKING:
    from spacy.language import Language

UNUSED_COMPONENTS = ("ner", "lemmatizer", "senter")


class SpacyParser:
    def __init__(self, progress: Progress = silent, language: str = ENGLISH, model: str | None = None) -> None:
        self.folder = model_folder(model or usual_model(language), progress)
        self.version = f"spaCy {version('spacy')}, {model_version(self.folder, language)}"

    def parse(self, texts: Sequence[str], progress: Progress = silent) -> Iterator[Trees]:
        return parse_in_chunks(texts, partial(_parse_chunks, self.folder), effective_n_jobs(-1), progress)


@cache
def _pipeline(folder: Path) -> "Language":
    import spacy
    from thinc.api import use_ops

    # NumPy's matrix product runs the parser about 1.6 times as fast as the one that spaCy bundles.
    with use_ops("numpy", use_blis=False):
        try:
            return _without_unused_rules(spacy.load(folder, exclude=UNUSED_COMPONENTS))
        except (ImportError, ValueError) as error:
            cause = " ".join(str(error).split())[:300]
            raise StylotreeError(
                f"spaCy cannot load {folder.name}: {cause} Install what it lacks, use Stanza, or use --parser none."
            ) from error


def _without_unused_rules(nlp: "Language") -> "Language":
    """Lemmas and morphology are never read, and setting them is a good part of the attribute ruler's time."""
    if nlp.pipe_names[-1:] == ["attribute_ruler"]:
        ruler: Any = nlp.get_pipe("attribute_ruler")
        rules = [
            rule | {"attrs": used}
            for rule in ruler.patterns
            if (used := {name: value for name, value in rule["attrs"].items() if name not in ("LEMMA", "MORPH")})
        ]
        ruler.clear()
        ruler.add_patterns(rules)
    return nlp


def _parse_chunks(folder: Path, chunks: list[str]) -> list[list[Row]]:
    nlp = _pipeline(folder)
    # One thread and no batching: rounding, and so a close call, never depends on the other texts.
    with threadpool_limits(1):
        return [
            [(t.idx, t.idx + len(t), t.pos_, t.tag_, t.dep_, t.head.i, bool(t.is_sent_start)) for t in doc]
            for doc in map(nlp, chunks)
        ]
