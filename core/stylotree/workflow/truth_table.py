"""The true authors of an experiment's test texts, from a table."""

from pathlib import PurePosixPath

from stylotree.base.errors import StylotreeError
from stylotree.evidence.document import Refusal
from stylotree.evidence.formats import suffix_of
from stylotree.evidence.formats.tables import read_table
from stylotree.questions.evidence import Evidence


def read_labels(evidence: Evidence, name: str, table: bytes) -> tuple[tuple[int, str], ...]:
    """The table has file and author columns, and names disputed texts. Those by no candidate are left out."""
    try:
        rows = [row.cells for row in read_table(suffix_of(name), table, ["author"])]
    except Refusal as refusal:
        raise StylotreeError(refusal.about(name).message) from refusal
    truth = {row.get("file", "").strip().replace("\\", "/"): row.get("author", "").strip() for row in rows}
    disputed = [d for d in evidence.all_documents if d.role == "disputed" and d.in_use]
    stated = ((d.id, truth.get(d.name, truth.get(PurePosixPath(d.name).name, ""))) for d in disputed)
    if labels := tuple((number, author) for number, author in stated if author in evidence.candidates):
        return labels
    raise StylotreeError(f"{name} gives no test text a candidate as its author. Give it file and author columns.")
