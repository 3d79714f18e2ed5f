"""Markdown, read as the page that it makes."""

import html
import re
from typing import Any

from stylotree.evidence.formats.markup import extracted_from
from stylotree.evidence.formats.plain import Extracted, decode

# YAML or TOML. It has to open with a key, since prose may stand between two rules as well.
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?:\s*#.*\n)*\s*[\w\"-]+ ?[:=].*\n"
    r"(?>(?:[ \t#\[\]-].*|[\w\" .-]{1,40}[:=].*|)\n)*?(?:\1|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
# Jekyll's and Hugo's tags, Obsidian's comments, and the anchors and classes of Pandoc and kramdown.
_DIRECTIVE = re.compile(r"\{%.{0,300}?%\}|\{\{[<%].{0,300}?[>%]\}\}|(?<!\S)%%[^%]*%%|\{(?:: ?)?[#.][\w .#-]+\}")
_WIKI_LINK = re.compile(r"!\[\[[^\[\]\n]+\]\]|\[\[(?:[^\[\]|\n]+\|)?([^\[\]\n]+)\]\](?!\()")
_UNPAIRED_TAGS = ("br", "hr", "img", "wbr", "input", "p", "li")


def read_markdown(data: bytes, encoding: str | None) -> Extracted:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.tasklists import tasklists_plugin

    source = decode(data, encoding)
    text = _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", source.text.removeprefix("\ufeff").replace("\0", "")))
    text = _WIKI_LINK.sub(r"\1", _DIRECTIVE.sub("", text))
    tags = {*_UNPAIRED_TAGS, *re.findall(r"</([\w-]+)", text.lower())}

    def raw_html(renderer: Any, tokens: list[Any], index: int, *_: Any) -> str:
        """What is never closed, such as "<grin>", is the writer's own."""
        content: str = tokens[index].content
        tag = re.match(r"\s*<([\w-]+)", content)
        return html.escape(content) if tag and tag[1].lower() not in tags and "=" not in content else content

    # Indented prose is not code.
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    markdown.use(footnote_plugin).use(tasklists_plugin)
    for rule in ("html_inline", "html_block"):
        markdown.add_render_rule(rule, raw_html)
    return extracted_from(markdown.render(text), source.encoding)
