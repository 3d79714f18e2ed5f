"""Finding what is not the writer's within one text.

Each rule wants a clear sign, since it runs on every text. Reply parsers made for inboxes cut all that
follows a line such as "Thanks,", and give no positions to put back.
"""

import re
from collections.abc import Iterator

from stylotree.evidence.cleaning.layout import Layout
from stylotree.evidence.cleaning.line_markers import line_markers
from stylotree.evidence.cleaning.quotations import indented_blocks, quoted_runs
from stylotree.evidence.content import Content, Reason

_FIELDS = (
    "From|To|Cc|Bcc|Sent|Date|Subject|Reply-To|Message-ID|Importance|Attachments|Received|Return-Path|Mime-Version|"
    "Content-[\\w-]+|X-[\\w-]+|Von|An|Gesendet|Betreff|De|À|Envoyé|Objet"
)
_HEADERS = re.compile(
    rf"^(?:[ \t*]*(?:{_FIELDS}) ?:.*\n(?:(?:[ \t]+\S.*\n)+(?=(?:{_FIELDS}):))?){{2,}}", re.MULTILINE | re.IGNORECASE
)
_EARLIER_MESSAGE = re.compile(
    r"^[ \t]*(?:[-_]{2,} ?(?:original message|forwarded (?:message|by)|ursprüngliche nachricht|message d'origine)"
    r"|begin forwarded message:)",
    re.MULTILINE | re.IGNORECASE,
)
# "On 3 May 2021 at 10:02, Ann <ann@example.org> wrote:", perhaps wrapped.
_ATTRIBUTION = re.compile(
    r"^[ \t]*(?:On|Am|Le|El|Op|Il) (?=.{0,60}\d).{0,160}?\n?.{0,100}?"
    r"\b(?:wrote|schrieb.{0,80}|a écrit ?|escribió|schreef.{0,80}|ha scritto):[ \t]*$",
    re.MULTILINE,
)
_QUOTED_LINES = re.compile(r"(?:^[ \t]*>.*\n?)+", re.MULTILINE)
_SENT_FROM = re.compile(r"^[ \t]*(?:Sent from (?:my|Mail|Outlook|Yahoo)|Get Outlook for) ?.{0,45}$", re.MULTILINE)
_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|kindest|warm|warmest|many|with best|with kind) )?(?:regards|wishes|thanks)|thank you|cheers|best"
    r"|all the best|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|respectfully"
    r"|mit freundlichen grüßen|viele grüße|cordialement",
    re.IGNORECASE,
)
_CONTACT = re.compile(r"\w@\w|www\.|https?:|\d{3}[ .)-]+\d{3,4}")
_DISCLAIMER = re.compile(
    r"\b(?:this|these|the (?:information|contents?)) [^.]{0,60}?\b(?:e-?mail|message|communication|transmission)s?\b"
    r"[^.]{0,160}?\b(?:confidential|privileged|intended (?:only|solely)|sole use)",
    re.IGNORECASE,
)
_LEGAL = re.compile(
    r"recipient|addressee|addressed|in error|by mistake|prohibited|unauthori[sz]ed|privileged", re.IGNORECASE
)
_GUTENBERG_START = re.compile(
    r"^.{0,3}\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*{3}", re.MULTILINE | re.IGNORECASE
)
_GUTENBERG_END = re.compile(r"^(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.MULTILINE | re.IGNORECASE)
_SIGNATURE_LINES, _SIGNATURE_CHARACTERS = 8, 400
# A long line, or a sentence.
_PROSE = re.compile(r"^.{70}.*\S|[a-z]{3} \w+ \w+ \w+[.?!]", re.MULTILINE)
_DISCLAIMER_CHARACTERS = 2500


def cleaned(content: Content) -> Content:
    layout = Layout.of(content)
    for rule in (_gutenberg, _line_markers, _headers_and_replies, _disclaimers, _signatures, _blocks, _quotations):
        if found := [layout.exclusion(start, end, reason) for start, end, reason in rule(layout.text) if start < end]:
            content = content.adding(found)
            layout = Layout.of(content)
    return content


_Found = Iterator[tuple[int, int, Reason]]


def _gutenberg(text: str) -> _Found:
    if "GUTENBERG" in text or "Gutenberg" in text:
        if start := _GUTENBERG_START.search(text):
            yield 0, start.end(), "Project Gutenberg's text"
        if end := _GUTENBERG_END.search(text, start.end() if start else 0):
            yield end.start(), len(text), "Project Gutenberg's text"


def _line_markers(text: str) -> _Found:
    return ((*span, "line marker") for span in line_markers(text))


def _blocks(text: str) -> _Found:
    return ((*span, "block quotation") for span in indented_blocks(text))


def _quotations(text: str) -> _Found:
    return ((*span, "long quotation") for span in quoted_runs(text))


def _headers_and_replies(text: str) -> _Found:
    """Quoted lines go one run at a time, so answers between them stay. An unmarked earlier message runs to the end."""
    starts = [found.start() for found in [_EARLIER_MESSAGE.search(text)] if found]
    opening = len(text) - len(text.lstrip())
    for headers in _HEADERS.finditer(text) if ":" in text else ():
        if headers.start() <= opening:
            yield *headers.span(), "mail headers"
        elif re.search(r"(?im)^\W*(?:from|von|de) ?:", headers[0]):
            starts.append(headers.start())
            break
    quoted = [found.span() for found in _QUOTED_LINES.finditer(text)] if ">" in text else []
    for found in _ATTRIBUTION.finditer(text):
        if text[found.end() : found.end() + 20].lstrip().startswith(">"):
            quoted.append(found.span())
        elif re.search(r"@|\d:\d\d", found[0]):
            starts.append(found.start())
    rest = min(starts, default=len(text))
    yield from ((start, min(end, rest), "quoted reply") for start, end in quoted)
    yield rest, len(text), "quoted reply"


def _disclaimers(text: str) -> _Found:
    """From the line where one starts, through the paragraphs that go on in the same legal vein."""
    flat, position = text.replace("\n", " "), 0
    while _LEGAL.search(flat, position) and (found := _DISCLAIMER.search(flat, position)):
        line = text.rfind("\n", 0, found.start()) + 1
        start, end = line if found.start() - line < 40 and "." not in text[line : found.start()] else found.start(), 0
        for paragraph in re.finditer(
            r"\S.*?(?:\n\s*\n|\Z)", text[start : start + _DISCLAIMER_CHARACTERS + 1], re.DOTALL
        ):
            if paragraph.end() > _DISCLAIMER_CHARACTERS or not _LEGAL.search(" ".join(paragraph[0].split())):
                break
            end = start + paragraph.end()
        yield start, end, "disclaimer"
        position = max(end, found.end())


def _signatures(text: str) -> _Found:
    yield from ((*found.span(), "signature") for found in _SENT_FROM.finditer(text))
    text = _SENT_FROM.sub(lambda found: " " * len(found[0]), text).rstrip()
    tail = max(0, len(text) - 2000)
    lines = [(tail + found.start(), found[0].strip()) for found in re.finditer(r"\S.*", text[tail:])]
    start = len(text)
    for below, (position, line) in enumerate(lines[:0:-1][: 2 * _SIGNATURE_LINES]):
        rest = text[position:]
        if line == "--" and below and len(" ".join(rest.split())) <= _SIGNATURE_CHARACTERS:
            start = position
        elif below < _SIGNATURE_LINES and not _PROSE.search(re.sub(r" +", " ", rest)):
            opens_block = re.search(r"\n\s*\n\s*\Z", text[max(0, position - 10) : position])
            signs_off = below and (line[-1] == "," or opens_block) and _SIGN_OFF.fullmatch(line.rstrip(",.! "))
            if signs_off or (below and opens_block and start == len(text) and _CONTACT.search(rest)):
                start = position
    yield start, len(text), "signature"
