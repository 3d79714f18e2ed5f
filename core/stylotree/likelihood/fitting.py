"""Fitting an engine: the embedding, then the calibration on simulated cases, then its tests and bounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from stylotree.evidence.language import ENGLISH
from stylotree.likelihood.calibration_fit import fit_calibration
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.library import Library
from stylotree.likelihood.performance import ShippedTests
from stylotree.likelihood.pools import Part, Pool
from stylotree.likelihood.simulation import Case, simulate
from stylotree.likelihood.trials import Trials
from stylotree.style.embedding import CAPITALS, ENCODED, SPACES, SURFACE, Embedding
from stylotree.style.embedding_fit import Genre, fit_embedding, population_of
from stylotree.style.reading import read

_CASES: dict[Part, int] = {"not tested": 600, "calibration": 450, "test": 250}
_PAIRS: dict[Part, int] = {"not tested": 400, "calibration": 900, "test": 0}
_GENRE_FOLDS = 3
_LONE_GENRES = 2


@dataclass(frozen=True, eq=False)
class Fitting:
    library: Library
    pools: Sequence[Pool]
    """English ones."""

    @cached_property
    def cases(self) -> dict[tuple[str, Part], list[Case]]:
        def drawn(pool: Pool, part: Part) -> list[Case]:
            strangers = [other.parts[part] for other in self.pools if other is not pool]
            return simulate(pool.parts[part], strangers, _CASES[part], part, _PAIRS[part])

        return {(pool.name, part): drawn(pool, part) for pool in self.pools for part in _CASES}

    def engine(self, without: str = "") -> Engine:
        """The pool `without` is left out of every step."""
        embedding, training, test = self.trials(without)
        calibration = fit_calibration(training, progress=self.library.progress)
        return Engine({ENGLISH: embedding}, calibration, ShippedTests.of(test, calibration))

    def adapted(self, base: Engine) -> Engine:
        """The base's embedding, with these pools as its populations and its calibration moved towards them."""
        genres = (self.library.genre(pool.parts["embedding"]) for pool in self.pools)
        embedding = base.embeddings[ENGLISH]
        embedding = replace(embedding, populations=[population_of(embedding, genre) for genre in genres])
        training, test = (
            Trials.joined([self._scored(self.cases[pool.name, part], embedding) for pool in self.pools])
            for part in ("not tested", "test")
        )
        calibration = fit_calibration(training, base.calibration, self.library.progress)
        return Engine({ENGLISH: embedding}, calibration, ShippedTests.of(test, calibration))

    def trials(self, without: str = "") -> tuple[Embedding, Trials, Trials]:
        """The embedding of all the pools; trials to fit the calibration on; and trials to test it on."""
        pools = [pool for pool in self.pools if pool.name != without]
        whole, training, test = self._embedding(pools), list[Trials](), list[Trials]()
        for embedding, pool, part, share in self._plan(pools, whole):
            for found, cases in ((training, self.cases[pool.name, part]), (test, self.cases[pool.name, "test"])):
                possible = [case for case in cases[share] if case.space is None or case.space in embedding.spaces]
                found.append(self._scored(possible, embedding, without))
        return whole, Trials.joined(training), Trials.joined(test)

    def _plan(self, pools: Sequence[Pool], whole: Embedding) -> Iterator[tuple[Embedding, Pool, Part, slice]]:
        """A case's genre may be one that the embedding knows, or not. The calibration must meet both."""
        every = slice(None)
        yield from ((whole, pool, "calibration", every) for pool in pools)
        if len(pools) == 1:
            return
        for fold in range(min(_GENRE_FOLDS, len(pools))):
            unseen = pools[fold::_GENRE_FOLDS]
            embedding = self._embedding([pool for pool in pools if pool not in unseen])
            yield from ((embedding, pool, "not tested", every) for pool in unseen)
        # Another language may have only one small pool behind its embedding.
        for number, lone in enumerate(sorted(pools, key=lambda pool: len(pool.writers))[:_LONE_GENRES]):
            embedding = fit_embedding([self.library.genre(lone.parts["embedding"])], [SURFACE, CAPITALS])
            for pool in pools:
                part: Part = "calibration" if pool is lone else "not tested"
                yield embedding, pool, part, every if pool is lone else slice(number, None, _LONE_GENRES)

    def _embedding(self, pools: Sequence[Pool]) -> Embedding:
        genres = [self.library.genre(pool.parts["embedding"]) for pool in pools]
        self.library.progress("Fitting the embedding", 0)
        return fit_embedding(genres, [*SPACES, *ENCODED])

    def _scored(self, cases: Sequence[Case], embedding: Embedding, without: str = "") -> Trials:
        kept = [case for case in cases if all(own[0][0].pool != without for own in case.writers)]
        if not embedding.state_scaling.size:
            kept = [replace(case, has_encoder=False) for case in kept]
        return Trials.of(kept, self.library.scores(kept, embedding), without)


def surface_embedding(pools: Sequence[Pool]) -> Embedding:
    """For another language. The calibration is fitted on English alone, so all its writers can serve."""
    genres = [Genre(pool.name, pool.title, list(map(read, pool.writers)), pool.writers) for pool in pools]
    return fit_embedding(genres, [SURFACE, CAPITALS])
