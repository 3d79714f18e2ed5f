"""Training a verifier from files."""

import json
import lzma
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from stylotree.case.store import Case
from stylotree.errors import StylotreeError
from stylotree.evidence.authors import submissions
from stylotree.evidence.canonical import fold
from stylotree.evidence.document import Refusal
from stylotree.evidence.intake import examine
from stylotree.evidence.sources import Delivery
from stylotree.parsing.spacy_parser import SpacyParser
from stylotree.progress import Progress, silent
from stylotree.verification.card import Card, Source, read_card, write_card
from stylotree.verification.pairs import read_pairs
from stylotree.verification.pretrained import ROBERTA, pretrained_folder
from stylotree.verification.reading import Reader
from stylotree.verification.training import Pool, train_head, train_siamese
from stylotree.verification.weights import load_weights, save_weights
from stylotree.workflow.parses import CaseEncodings, parse_texts
from stylotree.workflow.verification import SHIPPED_MODEL


def train_verifier(
    data: Sequence[Path],
    folder: Path,
    part: str,
    named: Sequence[Sequence[str]] = (),
    *,
    epochs: int = 3,
    encoder: str | None = None,
    cache: Path | None = None,
    progress: Progress = silent,
) -> Card:
    """`part` is "head", "siamese" or "hybrid". `named` gives each of `data` a name and terms."""
    if named and len(named) != len(data):
        raise StylotreeError(f"There are {len(data)} DATA and {len(named)} --source. Give one for each, or none.")
    if epochs < 1:
        raise StylotreeError(f"Training cannot take {epochs} epochs. Choose 1 or more.")
    sources = [Source(*pair) for pair in named] or [Source(path.name, "the analyst's own data") for path in data]
    encoder = str(Path(encoder).resolve()) if encoder and Path(encoder).is_dir() else encoder or ROBERTA
    folder.mkdir(parents=True, exist_ok=True)
    if part == "hybrid":
        from stylotree.verification.hybrid_training import train_hybrid

        return train_hybrid(
            [pair for path in data for pair in read_pairs(path)], folder, sources, epochs, encoder, progress
        )

    with Case.open(cache) if cache and cache.exists() else Case.create(cache, "Training cache") as store:
        pools = [_pool(path, source.name, store, progress) for path, source in zip(data, sources, strict=True)]
        if part == "siamese":
            weights, measured = train_siamese(
                pools, pretrained_folder(encoder, progress), CaseEncodings(store), progress
            )
        else:
            shipped, base = read_card(SHIPPED_MODEL), load_weights(SHIPPED_MODEL)
            encoder, sources = shipped.encoder, [*sources, *shipped.sources]
            reader = Reader(pretrained_folder(encoder, progress), base.model.vocabulary, CaseEncodings(store))
            weights, measured = train_head(pools, base, reader, progress)
    card = Card("siamese", encoder, sources, measured)
    save_weights(folder, weights)
    write_card(folder, card)
    return card


def _pool(path: Path, name: str, store: Case, progress: Progress) -> Pool:
    different: list[list[str]] = []
    if path.suffix.lower() in (".csv", ".tsv"):
        pairs = read_pairs(path)
        # Pairs name no authors, so each same-author pair stands for one writer.
        authors = [[pair.first, pair.second] for pair in pairs if pair.same_author]
        different = [[pair.first, pair.second] for pair in pairs if not pair.same_author]
    else:
        authors = _authors_in_lines(path) if ".jsonl" in path.suffixes else _authors_in_folders(path)
    parses = parse_texts(
        store, [text for texts in [*authors, *different] for text in texts], SpacyParser(progress), progress
    )
    return Pool(
        name, [list(islice(parses, len(texts))) for texts in authors], [(next(parses), next(parses)) for _ in different]
    )


def _authors_in_folders(path: Path) -> list[list[str]]:
    authors: dict[str | None, list[str]] = {}
    for file in submissions(Delivery.of_paths([path]), "known")[0]:
        if file.author is None:
            continue
        try:
            text = examine(file).content.canonical
        except Refusal as refusal:
            raise StylotreeError(refusal.about(file.name).message) from refusal
        authors.setdefault(file.author, []).append(text)
    return list(authors.values())


def _authors_in_lines(path: Path) -> list[list[str]]:
    authors: dict[str, list[tuple[float, str]]] = {}
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    row = json.loads(line)
                    authors.setdefault(str(row["author"]), []).append(
                        (float(row.get("order", number)), fold(row["text"]))
                    )
            except (ValueError, KeyError, TypeError) as error:
                raise StylotreeError(
                    f"{path}, line {number}, is not JSON with an author and a text. Mend it."
                ) from error
    return [[text for _, text in sorted(rows) if text] for rows in authors.values()]
