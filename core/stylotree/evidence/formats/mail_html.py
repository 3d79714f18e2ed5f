"""HTML mail, whose programs mark earlier messages and signatures in the same way in every language."""

import re
from typing import Any

from stylotree.evidence.content import Exclusion, Reason
from stylotree.evidence.formats.markup import html_text
from stylotree.evidence.formats.plain import Extracted

# Noncharacters, which carry positions through the conversion to text.
_EARLIER, _SIGNATURE, _END = "\ufdd2", "\ufdd3", "\ufdd4"
_REASONS: dict[str, Reason] = {_EARLIER: "quoted reply", _SIGNATURE: "signature"}
_MARK = re.compile(f"([{_EARLIER}-{_END}])")
# Classes and ids. Outlook on the web puts "x_" before those of a message that it shows.
_OPENS_EARLIER = {"divRplyFwdMsg", "mail-editor-reference-message-container", "OLK_SRC_BODY_SECTION", "zwchr"}
_OUTLOOKS_RULE = re.compile(r"border-top:\s*solid #(?:E1E1E1|B5C4DF) 1\.0pt;\s*padding:\s*3\.0pt 0", re.IGNORECASE)
_HOLDS_EARLIER = {"yahoo_quoted", "moz-forward-container", "zmail_extra", "ms-outlook-mobile-reference-message"}
# Answers may stand between the block quotations in these. With none, they hold a forwarded message.
_HOLDS_QUOTATIONS = {"gmail_quote", "protonmail_quote"}
_HOLDS_SIGNATURE = {
    "gmail_signature",
    "gmail_signature_prefix",
    "moz-signature",
    "Signature",
    "signature",
    "AppleMailSignature",
    "ms-outlook-mobile-signature",
    "composer_signature",
    "protonmail_signature_block",
}
# Some people type their message into the signature's box.
_MAX_SIGNATURE_WORDS = 60
_SENTENCE = re.compile(r"(?:\b[^\W\dA-Z]+,? ){4}\w+[.?!]")


def read_html_body(source: str) -> Extracted:
    import lxml.etree
    import lxml.html

    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    # Gateways add their text after the page's end, where libxml2 stops.
    source = re.sub(r"(?i)</(?:body|html)\s*>", "", _MARK.sub("", source))
    page = lxml.etree.fromstring(source.encode(errors="replace") or b" ", parser)
    if page is None:
        return Extracted("")
    for element in page.xpath("//body//*[@class or @id or @style][not(ancestor-or-self::blockquote)]"):
        names = {name.removeprefix("x_") for name in f"{element.get('class', '')} {element.get('id', '')}".split()}
        if names & _OPENS_EARLIER or _OUTLOOKS_RULE.search(element.get("style", "")):
            element.addprevious(mark := element.makeelement("span"))
            mark.text = _EARLIER
        elif names & _HOLDS_EARLIER or (names & _HOLDS_QUOTATIONS and _is_forwarded(element)):
            _enclose(element, _EARLIER)
        elif names & _HOLDS_SIGNATURE and _is_signature(" ".join(element.itertext()).split()):
            _enclose(element, _SIGNATURE)
    return _unmarked(html_text(lxml.html.tostring(page, encoding="unicode"), is_mail=True))


def _is_forwarded(element: Any) -> bool:
    return bool(element.xpath("*[contains(@class, 'gmail_attr')] and not(blockquote)"))


def _is_signature(words: list[str]) -> bool:
    return len(words) <= _MAX_SIGNATURE_WORDS and not _SENTENCE.search(" ".join(words))


def _enclose(element: Any, mark: str) -> None:
    element.text = mark + (element.text or "")
    element.append(end := element.makeelement("span"))
    end.text = _END


def _unmarked(marked: str) -> Extracted:
    """The outermost mark gives the reason. One that is never closed runs to the end."""
    first, *rest = _MARK.split(marked)
    position, exclusions = len(first), []
    opened: list[tuple[int, Reason]] = []
    for mark, piece in zip(rest[::2], rest[1::2], strict=True):
        if mark != _END:
            opened.append((position, _REASONS[mark]))
        elif opened:
            start, reason = opened.pop()
            if not opened:
                exclusions.append(Exclusion(start, position, reason))
        position += len(piece)
    exclusions += [Exclusion(start, position, reason) for start, reason in opened[:1]]
    text = _MARK.sub("", marked)
    opening = len(text) - len(text.lstrip())
    filled = (found for found in exclusions if text[found.start : found.end].strip())
    return Extracted(text, exclusions=tuple(one for one in filled if one.reason != "signature" or one.start > opening))
