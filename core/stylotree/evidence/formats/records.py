"""JSON and JSON lines to flat records, however they are nested."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from stylotree.evidence.document import Refusal

Record = dict[str, str]
# Archives that are made to be opened in a browser assign their JSON to a name.
_ASSIGNMENT = re.compile(r"\A\s*(?:var |const )?[\w.]+ *= *(?=[\[{])")
_ANSWERS = ("replies", "comments", "children", "responses")


def opens_as_json(head: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:', without_assignment(head)))


def without_assignment(text: str) -> str:
    return text[found.end() :].rstrip().removesuffix(";") if (found := _ASSIGNMENT.match(text)) else text


def records(text: str, is_text: Callable[[str], bool]) -> Iterator[tuple[int, Record]]:
    """Numbered by line in JSON lines. `is_text` says which keys hold what was written."""
    text = without_assignment(text)
    try:
        yield from enumerate(_within(json.loads(text, strict=False), is_text, {}, ""), 1)
        return
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" and (error.lineno > 1 or text.lstrip().startswith("[")):
            raise Refusal("unreadable", f"it is not valid JSON ({error}). Mend it, and add it again.") from error
    last = 0
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            found = list(_within(json.loads(line, strict=False), is_text, {}, "")) if line.strip() else []
        except ValueError as error:
            raise Refusal("unreadable", f"line {number} is not a JSON object. Mend it, and add it again.") from error
        for record in found:
            yield (last := max(number, last + 1)), record


def _within(node: Any, is_text: Callable[[str], bool], outer: Record, key: str) -> Iterator[Record]:
    """`outer` is what the objects around it say of all that they hold."""
    if isinstance(node, list) and len(node) > 1 and all(isinstance(row, list) and not _listed(row) for row in node):
        yield from (outer | _flat(dict(zip(map(str, node[0]), row, strict=False))) for row in node[1:])
    elif isinstance(node, list):
        for item in node:
            yield from _within(item, is_text, outer, key)
    elif isinstance(node, str):
        yield outer | {"text": node}
    elif not isinstance(node, dict):
        return
    elif columns := _columns(node, is_text):
        yield from (outer | _flat(dict(zip(node, row, strict=True))) for row in zip(*columns, strict=True))
    elif any(is_text(name) and not _is_records(value) and not isinstance(value, dict) for name, value in node.items()):
        yield outer | _flat(node)
        yield from (found for name in _ANSWERS for found in _within(_listed(node.get(name)), is_text, outer, name))
    elif node and all(isinstance(value, list | dict) for value in node.values()) and not _has_text(node, is_text):
        for name, value in node.items():
            yield from _within(value, is_text, outer | ({"group": name} if len(node) > 1 else {}), name)
    elif not _has_text(node, is_text) and (inner := {n: v for n, v in node.items() if _holds_rows(n, v)}):
        # A channel's name must not be taken for a writer's, so it is given with its owner: "author name".
        own = _flat({name: value for name, value in node.items() if name not in inner})
        shared = {f"{key.removesuffix('s') if n == 'name' and key else 'group'} {n}": v for n, v in own.items()}
        yield from (found for name, value in inner.items() for found in _within(value, is_text, outer | shared, name))
    else:
        yield outer | _flat(node)


def _columns(node: dict[str, Any], is_text: Callable[[str], bool]) -> list[list[Any]]:
    """As pandas writes a table: each key holds a whole column."""
    columns = [list(v.values()) if isinstance(v, dict) and all(map(str.isdigit, v)) else v for v in node.values()]
    sizes = {len(c) if isinstance(c, list) and not _is_records(c) else 0 for c in columns}
    return columns if len(sizes) == 1 and 0 not in sizes and any(map(is_text, node)) else []


def _has_text(node: dict[str, Any], is_text: Callable[[str], bool]) -> bool:
    """Whether one level down it has a text, as in {"from": {...}, "body": {"content": "..."}}."""
    parts = {name: value for name, value in node.items() if is_text(name) and isinstance(value, dict)}
    return len(node) > 1 and any(map(is_text, _flat(parts)))


def _holds_rows(key: str, value: Any) -> bool:
    if isinstance(value, dict):
        return any(_holds_rows(*item) for item in value.items())
    return _is_records(value) or (key == "texts" and isinstance(value, list))


def _listed(value: Any) -> list[Any]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _is_records(value: Any) -> bool:
    """A text in pieces, each with only its type of emphasis beside it, is not."""
    pieces = _listed(value)
    return bool(pieces) and len(pieces) == len(value) and not all("type" in p and len(p) <= 3 for p in pieces)


def _flat(node: dict[str, Any], prefix: str = "") -> Record:
    flat: Record = {}
    for name, value in node.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{name} ")
        elif not isinstance(value, list):
            flat[prefix + name] = "" if value is None else str(value)
        elif not _is_records(value):
            pieces = [str(piece.get("text", "") if isinstance(piece, dict) else piece) for piece in value]
            flat[prefix + name] = ("" if _listed(value) else "\n").join(pieces)
    return flat
