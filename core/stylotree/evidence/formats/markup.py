"""HTML and Markdown, without their markup. Bullets and table borders would count as punctuation."""

from stylotree.evidence.formats.plain import QUOTATION_END, QUOTATION_START, Extracted, decode, with_quotations

_DRAWN = ("ul", "ol", "li", "table", "thead", "tbody", "tr", "td", "th")


def read_html(data: bytes, encoding: str | None) -> Extracted:
    source = decode(data, encoding)
    return with_quotations(html_text(source.text), source.encoding)


def read_markdown(data: bytes, encoding: str | None) -> Extracted:
    from markdown_it import MarkdownIt

    source = decode(data, encoding)
    # Indented prose is not code.
    renderer = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")
    return with_quotations(html_text(renderer.render(source.text.removeprefix("\ufeff"))), source.encoding)


def html_text(source: str, is_mail: bool = False) -> str:
    """In mail, a block quotation is an earlier message, and is marked as plain text marks it.

    Elsewhere it is marked for `with_quotations`.
    """
    import lxml.html
    from inscriptis.html_engine import Inscriptis

    if not source.strip():
        return ""
    page = lxml.html.document_fromstring(source.encode(errors="replace"), lxml.html.HTMLParser(encoding="utf-8"))
    for element in page.xpath("//nav | //noscript | //template"):
        element.drop_tree()
    for element in list(page.iter(*_DRAWN)):
        element.tag = "div"
    for element in page.xpath("//blockquote[not(ancestor::blockquote)]"):
        if is_mail:
            quoted = " ".join(" ".join(element.itertext()).split())
            element.clear(keep_tail=True)
            element.text = f"> {quoted}"
        else:
            element.text = QUOTATION_START + (element.text or "")
            lxml.html.etree.SubElement(element, "span").text = QUOTATION_END
    return "\n".join(line.strip() for line in Inscriptis(page).get_text().splitlines()).strip()
