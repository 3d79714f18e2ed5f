"""OpenDocument text, as LibreOffice and Google Docs save it."""

import re
from typing import Any

from stylotree.evidence.formats.marks import Look, picture, unmarked
from stylotree.evidence.formats.plain import Extracted, password_protected
from stylotree.evidence.formats.word_processors import GENERATED_LIST, Package, local_name, styled

_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_NOT_PROSE = {
    *("note", "note-ref", "annotation", "tracked-changes", "placeholder", "number", "ruby-text", "script", "forms"),
    *("table-of-content", "alphabetical-index", "illustration-index", "table-index", "object-index", "bibliography"),
    *("title", "desc", "binary-data", "object", "covered-table-cell"),
}
_DRAWING, _TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("drawing", "text"))
_POINTS = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}
_NO_GROUND = ("transparent", "#ffffff")


def read_odt(data: bytes, encoding: str | None) -> Extracted:
    package = Package(data)
    if "META-INF/manifest.xml" in package and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise password_protected()
    return unmarked(_Reader([package.xml(part) for part in ("styles.xml", "content.xml") if part in package]).body())


class _Reader:
    def __init__(self, parts: list[Any]) -> None:
        self._parts = parts
        styles = [(_attributes(style), style) for part in parts for style in part.iterfind("*/{*}style")]
        self._styles = {(facts.get("family"), facts.get("name")): style for facts, style in styles}
        regions = parts[-1].iter(f"{_TEXT}changed-region")
        self._deletions = {_attributes(region)["id"] for region in regions if region.find("{*}deletion") is not None}
        self._open_deletions: set[str] = set()
        self._boxes: list[str] = []

    def body(self) -> str:
        pages = [_attributes(page) for part in self._parts for page in part.iter("{*}page-layout-properties")]
        has_ground = any(map(_has_ground, pages)) or any(
            part.xpath("//@*[local-name()='run-through'][.='background']") for part in self._parts
        )
        text = self._inside(self._parts[-1].find("{*}body/{*}text"), Look(may_have_ground=has_ground))
        return text + "".join(self._boxes)

    def _inside(self, element: Any, look: Look) -> str:
        pieces = [self._shown(element.text, element, look)]
        for child in element:
            pieces += [self._text(child, look), self._shown(child.tail, element, look)]
        return "".join(pieces)

    def _shown(self, text: str | None, parent: Any, look: Look) -> str:
        if not text or (text.isspace() and local_name(parent) not in ("p", "h", "span", "a", "meta")):
            return ""
        # Line breaks in the XML only lay it out. The text's own are elements.
        text = re.sub(r"[ \t\r\n]+", " ", text)
        return (look._replace(is_hidden=True) if self._open_deletions else look).marked(text)

    def _text(self, element: Any, look: Look) -> str:
        name, facts = local_name(element), _attributes(element)
        if name in _NOT_PROSE and element.tag != f"{_TEXT}title":
            return ""
        if facts.get("display") == "none" or facts.get("is-hidden") == "true":
            look = look._replace(is_hidden=True)
        match name:
            case "p" | "h":
                return self._paragraph(element, look, facts.get("style-name"))
            case "section" if GENERATED_LIST.match(facts.get("name", "")):
                return ""
            case "span":
                look = self._formatted(look, "text", facts.get("style-name"))
            case "s":
                return look.marked(" " * min(int(facts.get("c", 1)), 100))
            case "tab" | "line-break":
                return look.marked(_CHARACTERS[name])
            case "table":
                look = look._replace(may_have_ground=True)
            case "change-start" if facts["change-id"] in self._deletions:
                self._open_deletions.add(facts["change-id"])
            case "change-end":
                self._open_deletions.discard(facts["change-id"])
            case "frame" if element.find(f"{_DRAWING}image") is not None:
                return picture(*(_points(facts.get(side, "")) or 0 for side in ("width", "height")))
            case _ if element.tag.startswith(_DRAWING):
                box = self._inside(element, Look(look.is_hidden, may_have_ground=True))
                self._boxes.append(box)
                return ""
        return self._inside(element, look)

    def _paragraph(self, element: Any, look: Look, style: str | None) -> str:
        look = self._formatted(look, "paragraph", style)
        if any(_attributes(field).get("is-hidden") == "true" for field in element.iter(f"{_TEXT}hidden-paragraph")):
            look = look._replace(is_hidden=True)
        earlier, self._boxes = self._boxes, []
        # A paragraph with any formatting of its own has an automatic style, whose parent is the named one.
        names = [_attributes(found)["name"] for found in self._lineage("paragraph", style)[-2:]]
        text = styled(self._inside(element, look), style, *names)
        # A text box follows its paragraph, so that it splits no sentence.
        boxes, self._boxes = "".join(self._boxes), earlier
        return f"{text}\n\n{boxes}"

    def _lineage(self, family: str, name: str | None) -> list[Any]:
        """The style, after those that it is based on."""
        styles: list[Any] = []
        while name and (style := self._styles.get((family, name))) is not None and style not in styles:
            styles.insert(0, style)
            name = _attributes(style).get("parent-style-name")
        return styles

    def _formatted(self, look: Look, family: str, name: str | None) -> Look:
        facts: dict[str, str] = {}
        for properties in (part for style in self._lineage(family, name) for part in style):
            facts |= (own := _attributes(properties))
            look = look._replace(may_have_ground=look.may_have_ground or _has_ground(own))
        return look._replace(
            is_hidden=facts["display"] == "none" if "display" in facts else look.is_hidden,
            is_white=facts["color"].lower() == "#ffffff" if "color" in facts else look.is_white,
            points=_points(facts.get("font-size", "")) or look.points,
            font=facts.get("font-name", look.font),
        )


def _attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _has_ground(facts: dict[str, str]) -> bool:
    return facts.get("background-color", "transparent").lower() not in _NO_GROUND or facts.get("fill", "none") != "none"


def _points(length: str) -> float | None:
    found = re.fullmatch(rf"(\d*\.?\d+)({'|'.join(_POINTS)})", length)
    return float(found[1]) * _POINTS[found[2]] if found else None
