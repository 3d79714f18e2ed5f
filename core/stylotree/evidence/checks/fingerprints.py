"""Which texts of a large collection share wording with another text, without reading them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Ints, Keys
from stylotree.evidence.checks.overlap import among, word_runs

# One run in so many is kept, chosen by its hash (Broder 1997), so a shared passage of 30 words is seldom missed.
_ONE_IN = 4
_HOLDERS_OF_A_RUN, _HOLDERS_OF_A_TEXT = 50, 10


@dataclass(frozen=True, eq=False)
class Fingerprints:
    runs: Keys
    document: Ints
    """For each run."""

    @classmethod
    def of(cls, canonical: Mapping[int, str]) -> "Fingerprints":
        """From texts by their ids."""
        runs = list(map(_sampled, canonical.values()))
        return cls(np.concatenate(runs), np.repeat(np.array(list(canonical), np.int32), list(map(len, runs))))


def holders(parts: Sequence[Fingerprints], texts: Sequence[str]) -> Iterator[int]:
    """For each canonical text in turn, the documents that share the most with it."""
    if not (parts and texts):
        return
    wanted = list(map(_sampled, texts))
    runs, document = np.concatenate([part.runs for part in parts]), np.concatenate([part.document for part in parts])
    found = np.flatnonzero(among(runs, np.unique(np.concatenate(wanted))))
    found = found[np.argsort(runs[found], kind="stable")]
    runs, documents = runs[found], document[found].tolist()
    for own in wanted:
        ranges = zip(*(np.searchsorted(runs, own, side).tolist() for side in ("left", "right")), strict=True)
        shared = Counter(
            one for first, stop in ranges for one in documents[first : min(stop, first + _HOLDERS_OF_A_RUN)]
        )
        yield from (number for number, _ in shared.most_common(_HOLDERS_OF_A_TEXT))


def _sampled(canonical: str) -> Keys:
    runs = word_runs(canonical)
    return np.unique((runs[runs % _ONE_IN == 0] >> 2).astype(np.uint32))
