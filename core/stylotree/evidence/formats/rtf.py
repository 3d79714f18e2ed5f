"""Rich Text Format, with striprtf's tables. Its reader keeps deleted and hidden text, and drops text boxes."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from stylotree.evidence.formats.marks import Look, picture, unmarked
from stylotree.evidence.formats.plain import Extracted
from stylotree.evidence.formats.word_processors import GENERATED_FIELD, styled

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d+)? ?"
    rb"|(?P<text>(?:[^\\{}]++|\\'[\da-fA-F]{2}|\\[\\{}])++)|\\(?P<symbol>.)|[{}]",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n]")
# Pages and TextEdit leave a "¬" where a picture was.
_ATTACHMENT = re.compile(rb"\{\\NeXTGraphic[^{}]*\}[^{}]*")
_PARAGRAPH_ENDS = {"par", "\n", "\r", "cell", "nestcell", "sect"}
_SKIPPED = destinations | {"listtext", "nonshppict"}
# Where each group's text goes. A shape holds its text twice: the copy for old programs is among those skipped.
_TARGETS = {
    **dict.fromkeys(("shp", "shpinst", "shpgrp", "shppict", "do", "upr"), "nowhere"),
    **dict.fromkeys(("shptxt", "dptxbxtext"), "box"),
    **{name: name for name in ("fonttbl", "colortbl", "stylesheet", "fldinst", "pict")},
    "ud": "body",
}
_TWIPS_PER_POINT = 20


def read_rtf(data: bytes, encoding: str | None) -> Extracted:
    text = _Reader(_ATTACHMENT.sub(b"", data[data.index(b"{\\rtf") :])).body()
    # An emoji is written as the two halves of its UTF-16 form.
    return unmarked(text.encode("utf-16", "surrogatepass").decode("utf-16", errors="replace"))


@dataclass
class _Group:
    """What holds up to the closing brace."""

    target: str = "body"
    look: Look = field(default_factory=Look)
    is_deleted: bool = False
    is_shaded: bool = False
    """Whether the paragraph is, or lies in a table."""
    font: int | None = None
    style: int = 0
    fallback_length: int = 1
    """How many characters follow a Unicode one, for programs that cannot show it."""


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._has_ground = bool(re.search(rb"\\background\b|\\shpfblwtxt1", data))
        self._group = _Group()
        self._codepage, self._default_font = "cp1252", 0
        self._font_names: dict[int | None, str] = {}
        self._font_codepages: dict[int | None, str] = {}
        self._style_names: dict[int, str] = {}
        self._hidden_styles: set[int] = set()
        self._colours = [0]
        """The sum of each one's red, green and blue."""
        self._picture: dict[str, int] = {}
        self._field_code = ""
        self._to_skip = 0
        self._paragraphs: dict[str, list[str]] = {"body": [], "box": []}
        self._pieces: dict[str, list[str]] = {"body": [], "box": []}

    def body(self) -> str:
        outer: list[_Group] = []
        position, is_optional = 0, False
        while token := _TOKEN.search(self._data, position):
            position = token.end()
            word = (token["word"] or token["symbol"] or b"").decode("latin-1")
            if token[0] == b"{":
                outer.append(self._group)
                self._group, self._to_skip = replace(self._group), 0
            elif token[0] == b"}":
                self._leave(outer.pop())
                if not outer:
                    break
            elif word == "bin":
                position += max(0, int(token["number"] or 0))
            elif self._group.target == "skipped" or word == "*":
                pass
            elif token["text"]:
                self._write_bytes(token["text"])
            elif word in _TARGETS:
                self._enter(word)
            elif word in _SKIPPED or (is_optional and word != "cs"):
                self._group.target = "skipped"
            else:
                self._obey(word, int(token["number"] or 1))
            is_optional = word == "*"
        self._end_paragraph("body")
        return "".join(self._paragraphs["body"])

    def _enter(self, word: str) -> None:
        if word == "fldinst":
            self._field_code = ""
        elif word == "pict":
            self._picture = {}
        self._group.target = _TARGETS[word]

    def _leave(self, outer: _Group) -> None:
        if self._group.target == "box" != outer.target:
            self._end_paragraph("box")
        elif self._group.target == "pict" != outer.target:
            width, height = (
                self._picture.get(f"pic{side}goal", 0) * self._picture.get(f"picscale{axis}", 100) / 100
                for side, axis in ("wx", "hy")
            )
            self._pieces["body"].append(picture(width / _TWIPS_PER_POINT, height / _TWIPS_PER_POINT))
        self._group, self._to_skip = outer, 0

    def _obey(self, word: str, number: int) -> None:
        group = self._group
        match word:
            case _ if group.target == "pict":
                self._picture[word] = number
            case _ if word in _PARAGRAPH_ENDS:
                if group.target in self._pieces and not (group.is_deleted and word == "par"):
                    self._end_paragraph(group.target)
            case _ if word in specialchars:
                self._write(specialchars[word])
            case "u":
                self._write(chr(number % 0x10000))
                self._to_skip = group.fallback_length
            case "uc":
                group.fallback_length = number
            case "ansicpg":
                self._codepage = _known(f"cp{number}") or self._codepage
            case "deff":
                self._default_font = number
            case "fcharset" if codepage := _known(charset_map.get(number, "")):
                self._font_codepages[group.font] = codepage
            case "red" | "green" | "blue":
                self._colours[-1] += number
            case "fldrslt" if GENERATED_FIELD.match(self._field_code):
                group.target = "skipped"
            case _:
                self._format(word, number)

    def _format(self, word: str, number: int) -> None:
        group = self._group
        match word:
            case "plain":
                group.look, group.is_deleted, group.font = Look(), False, None
            case "pard":
                group.style, group.is_shaded = 0, False
            case "s" | "cs":
                group.style = number if word == "s" or group.target == "stylesheet" else group.style
                group.look = group.look._replace(is_hidden=group.look.is_hidden or number in self._hidden_styles)
            case "f":
                group.font = number
            case "deleted" | "mvf":
                group.is_deleted = bool(number)
            case "v":
                group.look = group.look._replace(is_hidden=bool(number))
            case "fs" if number:
                group.look = group.look._replace(points=number / 2)
            case "cf":
                group.look = group.look._replace(is_white=self._is_white(number))
            case "highlight" | "cb" | "chcbpat" if number and not self._is_white(number):
                group.look = group.look._replace(may_have_ground=True)
            case "intbl" | "cbpat" if word == "intbl" or (number and not self._is_white(number)):
                group.is_shaded = True

    def _is_white(self, colour: int) -> bool:
        return self._colours[colour : colour + 1] == [3 * 255]

    @property
    def _font(self) -> int:
        return self._default_font if self._group.font is None else self._group.font

    def _write_bytes(self, escaped: bytes) -> None:
        data = _ESCAPE.sub(lambda found: bytes([int(found[1], 16)]) if found[1] else found[2] or b"", escaped)
        data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        self._write(data.decode(self._font_codepages.get(self._font, self._codepage), errors="replace"))

    def _write(self, text: str) -> None:
        group = self._group
        match group.target:
            case "body" | "box" if text:
                has_ground = group.look.may_have_ground or group.is_shaded or group.target == "box" or self._has_ground
                look = group.look._replace(
                    is_hidden=group.look.is_hidden or group.is_deleted,
                    may_have_ground=has_ground,
                    font=self._font_names.get(self._font, ""),
                )
                self._pieces[group.target].append(look.marked(text))
            case "fonttbl":
                self._font_names[group.font] = self._font_names.get(group.font, "") + text
            case "colortbl":
                self._colours += [0] * text.count(";")
            case "stylesheet" if text.strip():
                self._style_names[group.style] = text.strip(" ;")
                if group.look.is_hidden:
                    self._hidden_styles.add(group.style)
            case "fldinst":
                self._field_code += text

    def _end_paragraph(self, target: str) -> None:
        text = styled("".join(self._pieces[target]), self._style_names.get(self._group.style))
        self._pieces[target] = []
        self._paragraphs[target].append(f"{text}\n")
        if target == "body":  # a text box follows its paragraph, so that it splits no sentence
            self._paragraphs["body"] += self._paragraphs["box"]
            self._paragraphs["box"] = []


def _known(codepage: str) -> str | None:
    with suppress(LookupError):
        return codecs.lookup(codepage).name
    return None
