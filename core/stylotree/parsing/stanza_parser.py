"""Parsing with Stanza, the paper's parser, on a GPU where there is one."""

import json
import logging
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import downloads_folder
from stylotree.base.progress import Progress, silent
from stylotree.evidence.document import sha256
from stylotree.evidence.language import ENGLISH, language_name
from stylotree.parsing.chunks import parse_in_chunks
from stylotree.parsing.download import WITHOUT_A_PARSER
from stylotree.parsing.tree import Token, Trees

_PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse")
_PAPERS_PACKAGE = "lines"
_OTHER_PARSERS = f"spaCy, or {WITHOUT_A_PARSER}."
# Stanza's own names for these.
_CODES = {"zh": "zh-hans", "no": "nb"}


class StanzaParser:
    def __init__(self, progress: Progress = silent, language: str = ENGLISH, model: str | None = None) -> None:
        """`model` is a package's name, or a folder laid out as Stanza's downloads are."""
        self._code = _CODES.get(language, language)
        is_folder = bool(model) and Path(str(model)).is_dir()
        self._folder = Path(str(model)) if is_folder else _default_folder()
        self._package = (None if is_folder else model) or (_PAPERS_PACKAGE if language == ENGLISH else "default")
        if not is_folder and self._weights() is None:
            progress("Downloading Stanza's model (once, several hundred MB)", 0)
            self._download(progress)
        weights = self._weights()
        if weights is None:
            raise StylotreeError(
                f"{self._folder} holds no Stanza package '{self._package}' for {language_name(language)}. "
                "Name a folder that `stanza.download` filled, or another package."
            )
        digest = sha256(weights.read_bytes())[:12]
        self.version = f"Stanza {version('stanza')}, {self._language} {self._package} ({weights.stem}, {digest})"

    def parse(self, texts: Sequence[str], progress: Progress = silent) -> Iterator[Trees]:
        # One process: torch spreads over the cores itself, and each copy of the model would take a gigabyte.
        return parse_in_chunks(texts, partial(_parse_chunks, self._folder, self._language, self._package), 1, progress)

    @property
    def _language(self) -> str:
        """Stanza's downloads follow its aliases, such as "se" for "sme", and its folders have only the real name."""
        with suppress(OSError, ValueError, KeyError):
            return str(json.loads((self._folder / "resources.json").read_bytes())[self._code]["alias"])
        return self._code

    def _weights(self) -> Path | None:
        """The file of the package's dependency parser, if it is there."""
        try:
            listing = json.loads((self._folder / "resources.json").read_bytes())[self._language]
            name = _models(listing, self._package)["depparse"]
        except (OSError, ValueError, KeyError):
            return None
        file = self._folder / self._language / "depparse" / f"{name}.pt"
        return file if file.is_file() else None

    def _download(self, progress: Progress) -> None:
        import stanza
        from stanza.resources import common

        name = language_name(self._code)
        try:
            with common.logging_level_context(None, verbose=False):
                common.download_resources_json(str(self._folder))
            listing = common.get_language_resources(common.load_resources_json(str(self._folder)), self._language)
            processors = list(_models(listing or {}, self._package))
            if "depparse" not in processors:
                has_others = bool(listing and listing.get("depparse"))
                missing = f"package '{self._package}' with a parser" if has_others else "parser"
                other_package = "Name another package, or use" if has_others else "Use"
                raise StylotreeError(f"Stanza has no {missing} for {name}. {other_package} {_OTHER_PARSERS}")
            # A processor at a time, to show progress. The parser comes last, so its presence shows that all is there.
            for number, processor in enumerate(processors):
                progress("Downloading Stanza's model (once, several hundred MB)", number / len(processors))
                stanza.download(
                    self._language, str(self._folder), self._package, processor, verbose=False, download_json=False
                )
        except StylotreeError:
            raise
        except Exception as error:  # Stanza's and its HTTP clients' errors share no base class
            raise StylotreeError(
                f"Stanza's weights for {name} could not be downloaded: {_cause_and_next_step(error, self._folder)}. "
                f"Or give a folder that holds them as the parser model, or use {_OTHER_PARSERS}"
            ) from error


def _models(listing: dict[str, Any], package: str) -> dict[str, str]:
    """The model that each processor has in a package. Many languages have no contractions to split, and no mwt."""
    named = listing.get("packages", {}).get(package, {})
    models = {processor: named.get(processor, package) for processor in _PROCESSORS}
    return {processor: model for processor, model in models.items() if model in listing.get(processor, {})}


def _cause_and_next_step(error: Exception, folder: Path) -> str:
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"the server answered with error {status}. Try again later"
    if re.search("Connect|Timeout|Offline|LocalEntryNotFound", " ".join(kind.__name__ for kind in type(error).__mro__)):
        return "the server could not be reached. Connect to the internet once"
    if isinstance(error, OSError) and error.strerror:
        return f"they could not be saved ({error.strerror}). Check the free space and permissions of {folder}"
    return f"Stanza reported {type(error).__name__} ({error}). Try again"


def _default_folder() -> Path:
    """Stanza's own folder, where the analyst has one. Otherwise ours."""
    own = os.environ.get("STANZA_RESOURCES_DIR")
    return Path(own) if own else downloads_folder() / "stanza"


@cache
def _pipeline(folder: Path, language: str, package: str) -> Any:
    import stanza

    logging.getLogger("stanza").setLevel(logging.ERROR)
    # The parser needs lemmas even where a language has no weights for them, and Stanza copies the words.
    processors = [name for name in _PROCESSORS if name != "mwt" or (folder / language / name).is_dir()]
    try:
        # Without `download_method=None`, it would go online every time.
        return stanza.Pipeline(
            language, str(folder), package, ",".join(processors), download_method=None, verbose=False, use_gpu=True
        )
    except Exception as error:
        raise StylotreeError(
            f"Stanza cannot load its weights from {folder} ({type(error).__name__}). Download or copy them again."
        ) from error


def _parse_chunks(folder: Path, language: str, package: str, chunks: list[str]) -> list[Trees]:
    nlp = _pipeline(folder, language, package)
    return [Trees.from_tokens(chunk, _tokens(nlp(chunk)) if chunk.strip() else []) for chunk in chunks]


def _tokens(document: Any) -> Iterator[Token]:
    before = 0
    for sentence in document.sentences:
        for word in sentence.words:
            # The words of a contraction such as "zum" have no place of their own, and share their token's.
            located = word if word.start_char is not None and word.end_char > word.start_char else word.parent
            head = before + (word.head or word.id) - 1
            yield Token(
                located.start_char,
                located.end_char,
                word.upos,
                word.xpos or word.upos,
                word.deprel,
                head,
                word.id == 1,
            )
        before += len(sentence.words)
