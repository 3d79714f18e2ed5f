"""The engine's ratios for a few accounts of a collection, with some of the rest as the reference."""

from collections.abc import Collection as Among
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.panel import Known, Panel, kinds_of
from stylotree.parsing.tree import Trees
from stylotree.questions.search.collection import Collection
from stylotree.style.reading import Reading, read

AT_ONCE = 20
"""So many leads are weighed together, however many are listed, and so many other accounts are their reference."""
_ACCOUNTS_REMEMBERED = 1000


@dataclass(frozen=True)
class Weights:
    log10_lr: list[float]
    kinds: Kinds
    bounds: tuple[float, float]


def reference_for(names: Sequence[str], leads: Among[str]) -> list[str]:
    """Those that are most alike would not show what any other writer is like."""
    return list(islice((name for name in names if name not in leads), AT_ONCE))


class Weigher:
    def __init__(self, collection: Collection) -> None:
        self._collection, self._read = collection, lru_cache(_ACCOUNTS_REMEMBERED)(self._read_account)

    def weigh(self, text: Trees, leads: Sequence[str], absent: Among[str] = ()) -> Weights:
        engine, method = self._collection.engine, self._collection.method
        others = reference_for(self._collection.names, {*leads, *absent})
        sides = [[(name, *own) for name in names for own in self._read(name)] for names in (leads, others)]
        known, reference = ([(name, trees) for name, trees, _ in side] for side in sides)
        everyone = Known.of(engine, method, known, reference, [reading for side in sides for *_, reading in side])
        scores = Panel.fit(method, everyone).measure(engine, [text], read([text]))[0]
        ratios = engine.ratios(scores, method)
        kinds = kinds_of(engine, method, scores, ratios, 0)
        return Weights(ratios.log10_lr[0].round(4).tolist(), kinds, ratios.bounds_of(0))

    def _read_account(self, name: str) -> list[tuple[Trees, Reading]]:
        return list(zip(texts := self._collection.texts(name), read(texts), strict=True))
