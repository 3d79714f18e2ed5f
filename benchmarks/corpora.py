"""Reading the benchmark corpora, and parsing each text only once across runs."""

import argparse
import csv
import random
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from stylotree.base.progress import silent
from stylotree.case.cache import CaseCache
from stylotree.case.screening import screen
from stylotree.case.settings import settings_of
from stylotree.case.store import Case
from stylotree.evidence.authors import submissions
from stylotree.evidence.intake import canonical_text
from stylotree.evidence.sources import Delivery
from stylotree.features.presets import DEFAULT
from stylotree.parsing.parsers import SPACY
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.style.pretrained import ROBERTA
from stylotree.training.pool_files import _as_written, _cleaned, _usable_writers, pool_files
from stylotree.workflow.evidence import use_exactly


@dataclass(frozen=True)
class Problem:
    """Pairs of author and canonical text. A questioned text's author is "" if it is no candidate's."""

    known: list[tuple[str, str]]
    questioned: list[tuple[str, str]]
    language: str = "en"

    def without(self, candidate):
        return Problem(
            [(author, text) for author, text in self.known if author != candidate],
            [("" if author == candidate else author, text) for author, text in self.questioned],
        )


class Corpora:
    def __init__(self, folder, cache=None, use_encoder=None, sample=None):
        """With None for `use_encoder`, the product's default holds."""
        self.folder, self.use_encoder, self.sample = folder, use_encoder, sample
        self.parser = SpacyParser()
        self.cache = Case.open_or_create(cache, "Benchmark parses")

    @classmethod
    def of(cls, options):
        return cls(options.data, options.cache, vars(options).get("encoder"), options.sample)

    def some(self, items):
        """All of them, or the sample that was asked for, in their order."""
        count = min(len(items), self.sample or len(items))
        return [items[n] for n in sorted(random.Random(0).sample(range(len(items)), count))]

    def method(self, engine, known, language="en"):
        """That of a case with this known writing, and its encoder."""
        settings = replace(settings_of(self.cache), encoder=self.use_encoder)
        words = sum(int(text.is_word().sum()) for _, text in known)
        wanted = settings.wants_encoder(len({author for author, _ in known}), words)
        method = engine.method(language, SPACY, DEFAULT, settings.kinds, wanted)
        return method, CaseCache(self.cache).encoder(ROBERTA, silent) if method.has_encoder else None

    def trees(self, texts, language="en"):
        parser = self.parser if language == "en" else SpacyParser(language=language)
        return list(CaseCache(self.cache).parse_texts(texts, parser, silent))

    def known(self, name):
        files = submissions(Delivery.of_paths([self.folder / name / "known"]), "known")[0]
        return [(file.author, canonical_text(file.name, file.data)) for file in files]

    def problem(self, name, variant=""):
        with (self.folder / name / f"truth{variant}.csv").open(encoding="utf-8") as truth:
            rows = list(csv.DictReader(truth))
        folder = self.folder / name / f"questioned{variant}"
        return Problem(self.known(name), [(row["author"], read(folder / row["file"])) for row in rows])

    def screened(self, name, variant=""):
        """The problem as the product takes it, after the intake checks. A refused questioned text is empty."""
        folder = self.folder / name
        with (folder / f"truth{variant}.csv").open(encoding="utf-8") as truth, Case.open_or_create(None, name) as case:
            known, questioned = (Delivery.of_paths([folder / part]) for part in ("known", f"questioned{variant}"))
            use_exactly(case, {"known": known, "disputed": questioned})
            screen(case)
            texts = {document.name: case.content(document).canonical for document in case.documents("disputed")}
            return Problem(
                [(document.author, case.content(document).canonical) for document in case.documents("known")],
                [(row["author"], texts.get(row["file"], "")) for row in csv.DictReader(truth)],
                settings_of(case).parser.language,
            )

    def pool(self, name, first=0, stop=None):
        """Some of a pool's authors, each with their texts in order."""
        writers = list(enumerate(_as_written(self.folder / f"pool-{name}.jsonl.xz")))[first:stop]
        return {f"{name} {number}": [one.text for one in _cleaned(own)] for number, own in writers}

    def unfitted(self, name, count, texts=2, as_written=False):
        """Up to `count` of a pool's authors who are in no fit, and who have at least so many texts."""
        [about] = [about for about in pool_files() if about.name == name]
        path, fitted = about.path_in(self.folder), set()
        if about.first is None:
            fitted = {one.text for own in islice(_usable_writers(path, about), about.writers) for one in own}
        writers = ((own, [one.text for one in _cleaned(own)]) for own in _as_written(path)[about.first :])
        found = (
            [one.text for one in own] if as_written else canonical
            for own, canonical in writers
            if len(canonical) >= texts and fitted.isdisjoint(canonical)
        )
        return {f"{name} {number}": own for number, own in enumerate(islice(found, count))}

    def case(self, name):
        """A case file of its own beside the cache, so that a whole command resumes too."""
        return self.cache.path and self.cache.path.with_stem(f"{self.cache.path.stem} {name}")


def without_german(engine):
    """The German embedding was made from the novelists who are tested."""
    return replace(engine, embeddings={code: own for code, own in engine.embeddings.items() if code != "de"})


def read(path):
    return canonical_text(path.name, path.read_bytes())


def write_texts(folder, texts):
    """From pairs of author and text, as one sub-folder per author."""
    for number, (author, text) in enumerate(texts):
        (folder / author).mkdir(parents=True, exist_ok=True)
        (folder / author / f"{number:04}.txt").write_text(text, encoding="utf-8")
    return folder


def arguments(description, sample=None, encoder=False):
    """`sample` says what a smaller sample is of."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--cache", type=Path, help="a file that keeps parses and encodings between runs")
    if sample:
        parser.add_argument("--sample", type=int, metavar="N", help=f"take only so many {sample}")
    if encoder:
        parser.add_argument("--encoder", action=argparse.BooleanOptionalAction, help="default: as the product does")
    return parser


def print_row(*cells, header=False):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    if header:
        print("|" + "---|" * len(cells))
