"""An archive: a case that grows, whose known writers other cases draw on. Its texts are checked as they come."""

from collections.abc import Sequence
from itertools import groupby

from stylotree.case.cache import CaseCache
from stylotree.case.store import Case
from stylotree.evidence.checks.fingerprints import Fingerprints, holders
from stylotree.evidence.content import BY_COMPARISON
from stylotree.evidence.document import Document, sha256

ARCHIVE = "archive"
TAKEN = "texts taken from an archive"
_TEXTS_PER_SHARD = 200


def is_archive(case: Case) -> bool:
    return bool(case.detail(ARCHIVE))


def as_written(case: Case, document: Document) -> str:
    """Its canonical text, with what it shares with others."""
    return case.content(document).dropping(*BY_COMPARISON).canonical


def sharing_wording(archive: Case, documents: Sequence[Document], texts: Sequence[str]) -> list[Document]:
    """Those of its documents that share the most with each of some canonical texts."""
    by_id = sorted(documents, key=lambda document: document.id)
    members = {shard: list(own) for shard, own in groupby(by_id, lambda document: document.id // _TEXTS_PER_SHARD)}
    bases = {shard: sha256(str([(d.id, d.sha256, d.encoding) for d in own])) for shard, own in members.items()}
    stored = CaseCache(archive).shards("fingerprints", Fingerprints)
    new = {n: Fingerprints.of({d.id: as_written(archive, d) for d in members[n]}) for n in stored.stale(bases)}
    stored.update(new, bases)
    found = set(holders(list(stored.values(bases)), texts)) if texts else set()
    return [document for document in documents if document.id in found]
