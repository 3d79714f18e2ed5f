"""Which of a web page's styles apply to an element, and whether they let a person see it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2
from tinycss2.color4 import parse_color

from stylotree.evidence.formats.marks import Look

Style = dict[str, str]
_Declarations = list[tuple[bool, str, str]]
"""Whether each is !important, its name and its value."""
_NEEDED = re.compile(
    r"display|visibility|opacity|transition|animation|overflow|(?:max-)?height|clip|left|top|text-indent"
    r"|white-space|color|background|font|mso-(?:hide|element|list)"
)
_ZERO = re.compile(r"0*\.?0+[a-z%]*")
_FAR_OFF = re.compile(r"-\d{4,}px|-\d{3,}r?em")
_POINTS = {"pt": 1, "px": 0.75}


class Stylesheet:
    """The page's own. One that it links to is never fetched."""

    def __init__(self, page: Any) -> None:
        self._matcher = cssselect2.Matcher()
        for sheet in page.iter("style"):
            if _is_for_screen(sheet.get("media", "")):
                self._add(tinycss2.parse_stylesheet(sheet.text or ""))

    def _add(self, rules: list[Any]) -> None:
        for rule in rules:
            if rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
                if _is_for_screen(tinycss2.serialize(rule.prelude)):
                    self._add(tinycss2.parse_rule_list(rule.content))
            elif rule.type == "qualified-rule" and (declarations := list(_declarations(rule.content))):
                with suppress(cssselect2.SelectorError):  # a browser passes over such a rule too
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        if selector.pseudo_element is None:
                            self._matcher.add_selector(selector, declarations)

    def style(self, element: cssselect2.ElementWrapper) -> Style:
        attributes = element.etree_element.attrib
        found: _Declarations = [(False, "display", "none")] if "hidden" in attributes else []
        for attribute, name in (("color", "color"), ("face", "font-family"), ("bgcolor", "background")):
            if attribute in attributes:
                found.append((False, name, attributes[attribute].lower()))
        found += [declaration for *_, declarations in self._matcher.match(element) for declaration in declarations]
        found += _inline(attributes.get("style", ""))
        return {name: value for _, name, value in sorted(found, key=lambda declaration: declaration[0])}


def is_removed(style: Style) -> bool:
    """Whether nothing inside the element shows, whatever styles that has."""
    is_flat = any(_ZERO.fullmatch(style.get(name, "")) for name in ("height", "max-height"))
    fades_in = any(name.startswith(("transition", "animation")) for name in style)
    return (
        style.get("display") == "none"
        or style.get("mso-hide") == "all"
        or (bool(_ZERO.fullmatch(style.get("opacity", ""))) and not fades_in)
        or (is_flat and style.get("overflow") == "hidden" and not fades_in)
        or bool(re.fullmatch(r"rect\((?:[01](?:px)?[ ,]*){4}\)", style.get("clip", "")))
        or any(_FAR_OFF.fullmatch(style.get(name, "")) for name in ("left", "top", "text-indent"))
    )


def formatted(look: Look, style: Style) -> Look:
    for name, value in style.items():
        if name == "visibility" and value != "inherit":
            look = look._replace(is_hidden=value in ("hidden", "collapse"))
        elif name == "color" and value != "inherit":
            look = look._replace(is_white=_is_blank(value))
        elif name in ("background", "background-color", "background-image") and value != "none":
            look = look._replace(may_have_ground=look.may_have_ground or not _is_blank(value))
        elif name == "font-family":
            look = look._replace(font=value)
        elif name in ("font", "font-size") and not re.fullmatch(r"inherit|[\d.]+(?:em|%)", value):
            size = re.fullmatch(r"(\d*\.?\d+)(pt|px)?", value)
            look = look._replace(points=float(size[1]) * _POINTS[size[2] or "px"] if size else Look().points)
    return look


@lru_cache(1024)
def _is_blank(value: str) -> bool:
    """White, or transparent."""
    colour = parse_color(value)
    return getattr(colour, "space", None) == "srgb" and (colour.alpha == 0 or colour.coordinates == (1, 1, 1))


def _is_for_screen(media: str) -> bool:
    return any(query.strip().lower() in ("", "all", "screen", "only screen") for query in media.split(","))


@lru_cache(1024)
def _inline(style: str) -> _Declarations:
    return list(_declarations(style))


def _declarations(block: Any) -> Iterator[tuple[bool, str, str]]:
    for found in tinycss2.parse_blocks_contents(block):
        if found.type == "declaration" and _NEEDED.match(found.lower_name):
            yield found.important, found.lower_name, tinycss2.serialize(found.value).strip().lower()
