"""Word's .docx. The libraries for it read hidden runs, both ends of a tracked move and both copies of a text box."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from stylotree.evidence.formats.marks import Look, picture, unmarked
from stylotree.evidence.formats.plain import Extracted
from stylotree.evidence.formats.word_processors import GENERATED_FIELD, GENERATED_LIST, Package, local_name, styled

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\u00ad"}
# Formatting, equations, and the reading aids above East Asian characters.
_NOT_PROSE = {"pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr", "oMath", "rt"}
_OFF = ("0", "false", "off")
_EMU_PER_POINT = 12_700


def read_docx(data: bytes, encoding: str | None) -> Extracted:
    return unmarked(_Reader(Package(data)).body())


@dataclass
class _Field:
    """Its code comes first and its result after. Both may hold other fields, and run over paragraphs."""

    code: str = ""
    shows: bool = False


class _Reader:
    def __init__(self, package: Package) -> None:
        self._package = package
        main = next(path for _, kind, path in self._related("") if kind == "officeDocument")
        self._root = package.xml(main)
        self._parts = list(self._related(main))
        sheets = [package.xml(path) for _, kind, path in self._parts if kind == "styles" and path in package]
        self._styles = {_value(style, name="styleId"): style for sheet in sheets for style in sheet.iter("{*}style")}
        self._fields: list[_Field] = []
        self._boxes: list[str] = []
        # A field that never ends would swallow the rest of the text.
        kinds = [_value(mark, name="fldCharType") for mark in self._root.iter("{*}fldChar")]
        self._fields_pair_up = kinds.count("begin") == kinds.count("end")

    def body(self) -> str:
        has_ground = bool(self._root.xpath("*[local-name()='background'] | //@behindDoc[.='1']"))
        return self._inside(self._root.find("{*}body"), Look(may_have_ground=has_ground))

    def _related(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The id, kind and path of each part that it refers to."""
        folder, name = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) in self._package:
            for entry in self._package.xml(listing):
                path = posixpath.normpath(posixpath.join(folder, entry.get("Target"))).lstrip("/")
                yield entry.get("Id"), posixpath.basename(entry.get("Type")), path

    def _inside(self, element: Any, look: Look) -> str:
        return "".join([self._text(child, look) for child in element])

    def _text(self, element: Any, look: Look) -> str:
        match name := local_name(element):
            case "p":
                return self._paragraph(element, look)
            case "r":
                return self._run(element, look)
            case "t" | "delText":
                return self._shown(element.text or "", look)
            case "sym":
                font = _value(element, name="font") or ""
                return self._shown(chr(int(_value(element, name="char") or "20", 16)), look._replace(font=font))
            case "del" | "moveFrom":
                look = look._replace(is_hidden=True)
            case "tr":
                is_deleted = element.find("{*}trPr/{*}del") is not None
                look = look._replace(is_hidden=look.is_hidden or is_deleted, may_have_ground=True)
            case "fldChar" | "instrText":
                self._follow_field(element)
            case "fldSimple" if GENERATED_FIELD.match(_value(element, name="instr") or ""):
                return ""
            case "sdt" if _is_on(element.find("{*}sdtPr/{*}showingPlcHdr")):
                return ""  # "Click or tap here to enter text."
            case "sdt" if _is_generated(element):
                return ""
            case "AlternateContent":
                # The same thing for new and for old programs. An emoji is text only in the old one's.
                branches = [branch for branch in element if branch.find(".//{*}t") is not None] or list(element)
                return "".join(self._inside(branch, look) for branch in branches[:1])
            case "txbxContent":
                self._boxes.append(self._inside(element, Look(look.is_hidden, may_have_ground=True)))
                return ""
            case "inline" | "anchor" if element.find("{*}graphic/{*}graphicData/{*}pic") is not None:
                extent = element.find("{*}extent")
                return picture(*(int(extent.get(side)) / _EMU_PER_POINT for side in ("cx", "cy")))
            case "altChunk":
                return self._embedded(element)
        if name in _CHARACTERS:
            return self._shown(_CHARACTERS[name], look)
        return "" if name in _NOT_PROSE else self._inside(element, look)

    def _shown(self, text: str, look: Look) -> str:
        return look.marked(text) if all(field.shows for field in self._fields) else ""

    def _paragraph(self, element: Any, look: Look) -> str:
        own, style_id = element.find("{*}pPr"), _value(element.find("{*}pPr/{*}pStyle"))
        styles = self._lineage(style_id)
        for properties in [*(style.find(part) for style in styles for part in ("{*}pPr", "{*}rPr")), own]:
            look = _formatted(look, properties)
        outer_boxes, self._boxes = self._boxes, []
        names = [style_id, *(_value(style.find("{*}name")) for style in styles[-1:])]
        text = styled(self._inside(element, look), *names)
        # A text box follows its paragraph, so that it splits no sentence.
        boxes, self._boxes = "".join(self._boxes), outer_boxes
        is_joined = any(element.find(f"{{*}}pPr/{{*}}rPr/{{*}}{mark}") is not None for mark in ("del", "moveFrom"))
        is_initial = _value(element.find("{*}pPr/{*}framePr"), name="dropCap") in ("drop", "margin")
        return text if (is_joined or is_initial) and not boxes else f"{text}\n\n{boxes}"

    def _run(self, element: Any, look: Look) -> str:
        if any(_value(child, name="customMarkFollows") not in (None, *_OFF) for child in element):
            return ""  # a note's mark
        was_deleted = look.is_hidden and local_name(element.getparent()) in ("del", "moveFrom")
        for style in self._lineage(_value(element.find("{*}rPr/{*}rStyle"))):
            look = _formatted(look, style.find("{*}rPr"))
        look = _formatted(look, element.find("{*}rPr"))
        return self._inside(element, look._replace(is_hidden=True) if was_deleted else look)

    def _lineage(self, style_id: str | None) -> list[Any]:
        """The style, after those that it is based on."""
        styles: list[Any] = []
        while style_id and (style := self._styles.get(style_id)) is not None and style not in styles:
            styles.insert(0, style)
            style_id = _value(style.find("{*}basedOn"))
        return styles

    def _follow_field(self, element: Any) -> None:
        kind = _value(element, name="fldCharType")
        if kind == "begin" and self._fields_pair_up:
            self._fields.append(_Field())
        elif self._fields:
            field = self._fields[-1]
            if kind == "end":
                self._fields.pop()
            elif kind == "separate":
                field.shows = not GENERATED_FIELD.match(field.code)
            else:
                field.code += element.text or ""

    def _embedded(self, element: Any) -> str:
        """Web exporters wrap a whole file of another format, and leave it to Word to convert."""
        from stylotree.evidence.formats import extract, format_of

        path = next(path for part_id, _, path in self._parts if part_id in element.attrib.values())
        data = self._package.read(path)
        return f"{extract(format_of(path, data), data).text}\n\n"


def _is_generated(control: Any) -> bool:
    names = control.find("{*}sdtPr/{*}tag"), control.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery")
    return any(GENERATED_LIST.match(_value(name) or "") for name in names)


def _formatted(look: Look, properties: Any) -> Look:
    for setting in () if properties is None else properties:
        match local_name(setting):
            case "vanish":
                look = look._replace(is_hidden=_is_on(setting))
            case "color":
                look = look._replace(is_white=(_value(setting) or "").upper() == "FFFFFF")
            case "sz" if re.fullmatch(r"[1-9]\d*", half_points := _value(setting) or ""):
                look = look._replace(points=int(half_points) / 2)
            case "rFonts":
                look = look._replace(font=_value(setting, name="ascii") or look.font)
            case "highlight" if _value(setting) not in ("none", "white"):
                look = look._replace(may_have_ground=True)
            case "shd" if _value(setting) == "solid" or (_value(setting, name="fill") or "auto").lower() not in (
                "auto",
                "ffffff",
            ):
                look = look._replace(may_have_ground=True)
    return look


def _value(element: Any, name: str = "val") -> str | None:
    """An attribute in the element's own namespace, which differs between Word's strict and usual formats."""
    return None if element is None else element.get(element.tag[: element.tag.find("}") + 1] + name)


def _is_on(switch: Any) -> bool:
    return switch is not None and _value(switch) not in _OFF
