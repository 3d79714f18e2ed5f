"""HTML's entities and tags, where an export has left them in plain text."""

import html
import re
from html.entities import html5

# Only with the semicolon: browsers also read "&copy" and "&not", which prose and addresses hold by chance.
ENTITY = re.compile(r"&(?:amp;|#0*38;|#x0*26;)*(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});", re.IGNORECASE)
_BREAKING = "br|p|div|hr|li|ul|ol|h[1-6]|blockquote|pre|center|table|tbody|thead|tr|td|th|html|body"
_INLINE = "a|b|i|u|s|em|strong|span|font|sub|sup|small|big|strike|tt|code|img|wbr|o:p"
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)"""
# Known names with well-formed attributes, so that "<ann@example.org>", "<grin>" and "a <b and c> d" stay.
TAG = re.compile(rf"</?(?:({_BREAKING})|{_INLINE})(?:{_ATTRIBUTE})*\s*/?>", re.IGNORECASE)


def unescaped(entity: re.Match[str]) -> str:
    if entity[1].startswith("#"):
        return html.unescape(f"&{entity[1]};")
    # A text put into capitals has "&NBSP;" and "&EACUTE;".
    for name in (entity[1], entity[1].capitalize(), entity[1].lower()):
        if f"{name};" in html5:
            return html5[f"{name};"]
    return f"&{entity[1]};"


def untagged(tag: re.Match[str]) -> str:
    return "\n" if tag[1] else ""
