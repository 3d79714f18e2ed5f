"""HTML, as a browser shows it. Bullets and table borders are not drawn, since they would count as punctuation."""

import re
from functools import cache
from typing import Any, NamedTuple

from stylotree.evidence.formats.marks import QUOTATION_END, QUOTATION_START, Look, hidden, unmarked, visible
from stylotree.evidence.formats.plain import Extracted, decode

_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "figure"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog", "div", "dl", "dt"),
    *("fieldset", "figcaption", "footer", "form", "header", "hgroup", "hr", "legend", "li", "main", "menu", "ol"),
    *("pre", "section", "summary", "table", "td", "textarea", "th", "tr", "ul"),
}
_NOT_PROSE = (
    "title, style, script, noscript, template, xml, nav, [role=navigation], button, select, datalist, "
    "dialog:not([open]), iframe, object, audio, video, canvas, svg, math, rt, rp, "
    # Notes, comments, their marks and page furniture: the standard roles, then Word's, LibreOffice's and Google's.
    "[role=doc-noteref], [role=doc-footnote], [role=doc-endnotes], .footnote-ref, .footnotes, "
    "a[href^='#_ftn'], a[href^='#_edn'], a.msocomanchor, div.msocomtxt, p.MsoFootnoteText, p.MsoEndnoteText, "
    "p[class^=MsoToc], "
    "a.sdfootnoteanc, a.sdendnoteanc, div[id^=sdfootnote], div[id^=sdendnote], div[title=header], div[title=footer], "
    "a[id^=body_ftn], p.Footnote, .annotation_style_by_filter, comment, "
    "div[id^='Table of Contents'], a[href^='#ftnt'], a[href^='#cmnt']"
)
_GOOGLE_NOTES = "//div[p[1]/a[starts-with(@href, '#ftnt_ref') or starts-with(@href, '#cmnt_ref')]]"
_WORD_ASIDES = ("comment-list", "footnote-list", "endnote-list", "header", "footer")
# Word puts a text box in a comment for itself, and follows it with a picture of the box for browsers.
_WORD_SHAPE = re.compile(r"<!--\[if gte vml 1\]>((?:(?!-->).)*+)-->(?:<!\[if !vml\]>.*?<!\[endif\]>)?", re.DOTALL)
_WORD_TEXT_BOX = re.compile(r"<v:textbox\b[^>]*>(.*?)</v:textbox>", re.DOTALL)
# These carry positions through the layout, hidden or not.
_MAIL_MARK = re.compile("[\ufdd0-\ufddf]")


def read_html(data: bytes, encoding: str | None) -> Extracted:
    source = decode(data, encoding)
    return extracted_from(source.text, source.encoding)


def extracted_from(html: str, encoding: str) -> Extracted:
    return unmarked(
        html_text(html), encoding, "block quotation or code" if "<pre" in html.lower() else "block quotation"
    )


def html_text(source: str, is_mail: bool = False) -> str:
    """In mail, a block quotation is an earlier message, and is marked as plain text marks it.

    Elsewhere the text has the marks that `unmarked` reads.
    """
    import lxml.html

    source = _WORD_SHAPE.sub(_as_frames, source)
    # A browser reads on past these, and libxml2 does not.
    source = re.sub(r"(?i)</(?:body|html)\s*>", "", source.removeprefix("\ufeff").replace("\0", ""))
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = lxml.html.etree.fromstring(source.encode(errors="replace"), parser) if source.strip() else None
    if page is None:
        return ""
    for note in page.xpath(_GOOGLE_NOTES):
        note.drop_tree()
    # A text box follows its paragraph, so that it splits no sentence.
    for box in reversed(page.xpath("//p//span[starts-with(@id, 'Frame')]")):
        paragraph = next(box.iterancestors("p"))
        box.drop_tree()
        box.tag, box.tail = "div", None
        paragraph.addnext(box)
    return _Layout(is_mail).of(page)


def _as_frames(shape: re.Match[str]) -> str:
    """Word's text boxes, as LibreOffice writes them."""
    return "".join(f"<span id=Frame>{box}</span>" for box in _WORD_TEXT_BOX.findall(shape[1])) or shape[0]


class _Context(NamedTuple):
    look: Look
    is_removed: bool = False
    keeps_lines: bool = False
    is_quoted: bool = False


class _End(NamedTuple):
    line_breaks: int
    quotation_start: int | None


class _Layout:
    def __init__(self, is_mail: bool) -> None:
        self._is_mail = is_mail
        self._pieces: list[str] = []
        self._hidden: list[str] = []
        self._line_breaks = 2
        """How many the text ends with."""

    def of(self, page: Any) -> str:
        import cssselect2

        from stylotree.evidence.formats import css

        sheet, not_prose = css.Stylesheet(page), cssselect2.Matcher()
        for selector in _not_prose():
            not_prose.add_selector(selector, None)
        # A linked stylesheet may supply a ground.
        has_ground = bool(page.xpath("//link[@rel='stylesheet'] | //@background"))
        # A stack, since tags that are never closed nest deeper than Python recurses.
        pending: list[tuple[Any, _Context]] = [
            (cssselect2.ElementWrapper.from_html_root(page), _Context(Look(may_have_ground=has_ground)))
        ]
        while pending:
            item, outer = pending.pop()
            if isinstance(item, str):
                self._write(item, outer)
            elif isinstance(item, _End):
                self._end(item)
            elif not not_prose.match(item):
                element, style = item.etree_element, sheet.style(item)
                if style.get("mso-element") in _WORD_ASIDES or style.get("mso-list") == "ignore":
                    continue
                if element.tag in ("html", "body"):  # some pages hide all until a script has run
                    style = {name: value for name, value in style.items() if name.startswith(("color", "background"))}
                inner = outer._replace(
                    look=css.formatted(outer.look, style),
                    is_removed=outer.is_removed or element.tag == "del" or css.is_removed(style),
                )
                inner, end = self._start(element, style, inner)
                pending.append((end, inner))
                for child in reversed(list(item.iter_children())):
                    pending += [(child.etree_element.tail or "", inner), (child, inner)]
                pending.append((element.text or "", inner))
        text = "\n".join(line.strip() for line in re.sub("  +", " ", "".join(self._pieces)).splitlines()).strip()
        return text if self._is_mail else text + hidden(" ".join(self._hidden))

    def _start(self, element: Any, style: dict[str, str], context: _Context) -> tuple[_Context, _End]:
        tag, display = element.tag, style.get("display", "")
        if context.is_removed:
            return context, _End(0, None)
        if tag == "br":
            self._append("\n")
        if display == "inline":
            line_breaks = 0
        elif tag in _PARAGRAPHS:
            line_breaks = 2
        else:
            line_breaks = int(tag in _BLOCKS or display.startswith(("block", "flex", "grid", "table", "list-item")))
        self._break(line_breaks)
        # A listing of code is not the writer's prose either.
        is_listing = tag == "pre" and element.find("code") is not None
        is_styled = element.get("class") in ("MsoQuote", "MsoIntenseQuote", "MsoBlockText")
        opens = not context.is_quoted and (tag == "blockquote" or (not self._is_mail and (is_listing or is_styled)))
        spacing = style.get("white-space", "pre" if tag in ("pre", "textarea") else None)
        keeps_lines = context.keeps_lines if spacing is None else spacing.startswith(("pre", "break-spaces"))
        context = context._replace(keeps_lines=keeps_lines, is_quoted=context.is_quoted or opens)
        return context, _End(line_breaks, len(self._pieces) if opens else None)

    def _end(self, end: _End) -> None:
        if end.quotation_start is not None and (text := "".join(self._pieces[end.quotation_start :]).strip()):
            del self._pieces[end.quotation_start :]
            self._append(f"> {' '.join(text.split())}" if self._is_mail else QUOTATION_START + text + QUOTATION_END)
        self._break(end.line_breaks)

    def _write(self, text: str, context: _Context) -> None:
        if not context.keeps_lines:
            text = re.sub(r"[ \t\r\n\f]+", " ", text)
        if not text or (text == " " and self._line_breaks):
            return
        look = context.look._replace(is_hidden=True) if context.is_removed else context.look
        if look.is_hidden or look.is_illegible:
            self._hidden.append(text)
            self._append("".join(_MAIL_MARK.findall(text)))
        self._append(visible(look.marked(text)))

    def _break(self, line_breaks: int) -> None:
        self._append("\n" * (line_breaks - self._line_breaks))

    def _append(self, text: str) -> None:
        self._pieces.append(text)
        body = text.rstrip("\n ")
        self._line_breaks = text[len(body) :].count("\n") + (0 if body else self._line_breaks)


@cache
def _not_prose() -> list[Any]:
    import cssselect2

    return list(cssselect2.compile_selector_list(_NOT_PROSE))
