"""A forensic authorship workbench."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from stylotree.base.version import VERSION

if TYPE_CHECKING:
    from stylotree.base.errors import StylotreeError
    from stylotree.features.vectorizer import SnGramVectorizer
    from stylotree.workflow.api import attribute, verify
    from stylotree.workflow.archive import archive
    from stylotree.workflow.changes import changes
    from stylotree.workflow.grouping import group
    from stylotree.workflow.search import search
    from stylotree.workflow.submissions import screen

__version__ = VERSION
__all__ = [
    "SnGramVectorizer",
    "StylotreeError",
    "__version__",
    "archive",
    "attribute",
    "changes",
    "group",
    "screen",
    "search",
    "verify",
]

# Imported on first use, which keeps `stylotree --help` quick.
_HOMES = {
    "SnGramVectorizer": "features.vectorizer",
    "StylotreeError": "base.errors",
    "archive": "workflow.archive",
    "attribute": "workflow.api",
    "changes": "workflow.changes",
    "group": "workflow.grouping",
    "screen": "workflow.submissions",
    "search": "workflow.search",
    "verify": "workflow.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'stylotree' has no attribute {name!r}")
    return getattr(import_module(f"stylotree.{_HOMES[name]}"), name)
