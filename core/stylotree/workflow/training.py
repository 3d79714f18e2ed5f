"""Fitting the shipped engine, and training one of the analyst's own, from files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress, silent
from stylotree.likelihood.bounds import Bounds
from stylotree.likelihood.card import Card, Source, read_card, write_card
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.shipped_tests import ShippedTests
from stylotree.likelihood.weights import load_engine, save_engine
from stylotree.published.pairs import read_pairs
from stylotree.style.pretrained import ROBERTA
from stylotree.training.folds import Folds
from stylotree.training.library import Library
from stylotree.training.pool_files import PoolFile, pool_files, read_pool, shipped_pools
from stylotree.training.pools import FOLDS
from stylotree.training.rules_fit import with_rules
from stylotree.training.store import open_store
from stylotree.training.testing import card_figures

# More would take hours to encode, and add little.
_OWN_WRITERS_ENCODED = 2000


def fit_shipped(data: Path, folder: Path, cache: Path | None = None, progress: Progress = silent) -> Card:
    """`data` holds a file for each pool of `models/pools.json`."""
    with open_store(cache) as store:
        library = Library({pool.name: pool for pool in shipped_pools(data, store, progress)}, store, ROBERTA, progress)
        engine = with_rules(Folds(library))
    return _save(folder, engine, ROBERTA, [Source(about.title, about.terms) for about in pool_files()])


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
        from stylotree.published.hybrid_training import train_hybrid

        return train_hybrid(
            [pair for path in data for pair in read_pairs(path)], folder, sources, epochs, encoder, progress
        )

    if len({source.name for source in sources}) < len(sources):
        raise StylotreeError("Two DATA have one name, and each becomes a population. Name them with --source.")
    base = None
    if part == "head":
        base, shipped = load_engine(shipped_engine()), read_card(shipped_engine())
        encoder = shipped.encoder
    with open_store(cache) as store:
        files = (
            PoolFile(one.name, one.name, one.terms, n % FOLDS, writers=None, encoded_writers=_OWN_WRITERS_ENCODED)
            for n, one in enumerate(sources)
        )
        pools = {about.name: read_pool(path, about, store, progress) for path, about in zip(data, files, strict=True)}
        engine = Folds(Library(pools, store, encoder, progress), base).whole()
    if base is None:
        return _save(folder, engine, encoder, sources)
    # The analyst's data has nobody who writes in two kinds, so that part of the calibration keeps the shipped tests.
    across = [pool for pool in base.tests.pools if pool.design.startswith("across")]
    bounds = engine.bounds.by_scope | {pool.scope: base.bounds.by_scope[pool.scope] for pool in across}
    engine = replace(engine, bounds=Bounds(bounds), tests=ShippedTests([*engine.tests.pools, *across]))
    return _save(folder, engine, encoder, [*sources, *shipped.sources])


def _save(folder: Path, engine: Engine, encoder: str, sources: list[Source]) -> Card:
    card = Card("engine", encoder, sources, card_figures(engine.tests))
    save_engine(folder, engine)
    write_card(folder, card)
    return card
