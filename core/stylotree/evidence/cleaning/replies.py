"""A text's own headers, and the earlier messages that it quotes."""

import re

from stylotree.evidence.cleaning.header_blocks import TIME, HeaderBlock, header_blocks
from stylotree.evidence.cleaning.layout import Found, Line, lines_above

_QUOTED_LINES = re.compile(r"(?:\n[ \t]*+>.*)+")
_EARLIER_MESSAGE = re.compile(
    r"\n[ \t]*+(?:[-_]{2,}+ ?(?:original ?(?:message|appointment|-?nachricht|meddelande)|forwarded (?:message|by)"
    r"|.{1,150} wrote ?--|reply message"
    r"|ursprüngliche nachricht|weitergeleitete nachricht|message (?:d['’]origine|original|transféré)"
    r"|mensaje (?:original|reenviado)|mensagem (?:original|encaminhada|reencaminhada)|messaggio (?:original|inoltrat)"
    r"|(?:oorspronkelijk|origineel|doorgestuurd) bericht|oprindelig (?:meddelelse|besked)|opprinnelig melding"
    r"|videresendt|(?:ursprungligt|vidarebefordrat) meddelande|alkuperäinen viesti|välitetty viesti"
    r"|oryginalna wiadomość|wiadomość (?:oryginalna|przekazana)|původní (?:zpráva|e-mail)|eredeti üzenet"
    r"|αρχικό μήνυμα|προωθημένο μήνυμα|(?:исходное|пересылаемое) сообщение)"
    r"|(?:begin forwarded message|anfang der weitergeleiteten \S+|début du message (?:réexpédié|transféré)"
    r"|inicio del mensaje reenviado|inizio messaggio inoltrato|begin doorgestuurd bericht"
    r"|início da mensagem \S+)[ \xa0]?:"
    # In any language: a title between rules, run into one line with the headers below it
    r"|-{3,}+ ?[^\W\d][^\n-]{3,40}-{3,}+ *\w{1,12}[ \xa0]?: ?[^\n@]{1,100}@"
    # GroupWise
    r"|>>> .{1,120}\d:\d\d.{0,8} >>>)",
    re.IGNORECASE,
)
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|geschrieben|a écrit|escribió|escreveu|ha (?:scritto|escrit)|schreef|geschreven"
    r"|skrev|kirjoitti"
    r"|(?:napisał|napsal|napísal|написал)(?:\(?[aа]\)?)?|pisze|írta|a scris|yazdı|έγραψε|написав|пишет)|写道",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"(?:On|At|In article|In message|In a message|Am|Le|El|Op|Il|Em|No dia|Den|Dne|Dnia|W dniu|Στις|În|Quoting)\b"
    r"|(?:\w{2,7}[.,]{0,2} )?\d{1,4}[-/. ]"
)
_ADDRESS = re.compile(r"[<(\[] ?[^\s<>()@]{1,80}(?:@| at )[\w-]+\.[^\s<>()]{1,80}")
_NUMERIC_DATE = r"\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b"
_DATE = re.compile(rf"{_NUMERIC_DATE}|\b(?:19|20)\d\d\b")
# People who write of a date spell its month out, and seldom name its weekday.
_PROGRAMS_DATE = re.compile(
    rf"{_NUMERIC_DATE}|\b(?:Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec|GMT)\b|^\w+ [^\W\d]+\.?,"
)
# Small words that stand in a name, or beside it in an attribution.
_BESIDE_NAMES = {*"de van von der da di via a p m am pm uur heeft het volgende użytkownik följande følgende".split()}  # noqa: SIM905
_MAX_NAME_WORDS = 8
_NOTES_STAMP = re.compile(rf"{_NUMERIC_DATE},? +\d\d?:\d\d")
_RULE = re.compile(r"[-_=*—]{3}.{0,80}[-_=*—]{3}|[-_=*—]+")
_MEMO = re.compile(r"(?:[^a-z ]\S* ){0,3}(?i:m[eé]mo(?:r[aá]nd\w+)?|\w*(?:vermerk|notiz)|note de service|notat)")
_TITLE = re.compile(
    r"(?!Thank|Hi\b|Hello|Dear|FYI|See\b|Please|Ok\b|Yes\b|No\b)[^\W\da-z][\w'.&-]*+(?:,? [^a-z ]\S*+)+"
)
_MAX_ATTRIBUTION_CHARACTERS, _MAX_TITLE_LINES, _MAX_TITLE_CHARACTERS = 300, 12, 80


def headers_and_replies(text: str, is_mail: bool) -> Found:
    """Quoted lines go one run at a time, so answers between them stay. An unmarked earlier message runs to the end."""
    lines = f"\n{text}"
    rest = found.start() if (found := _EARLIER_MESSAGE.search(lines)) else len(text)
    own = None
    for block in header_blocks(text[:rest]):
        if _is_own(text, block, own, is_mail):
            own = block
            yield block.start, block.end, "mail headers"
        elif (start := _earlier_start(text, block)) is not None:
            rest = start
            break
    rest = min(rest, _unmarked_reply(text, is_mail))
    position = 0
    for run in _QUOTED_LINES.finditer(lines, 0, rest):
        yield max(position, _attribution(text, run.start())), run.end(), "quoted reply"
        position = run.end()
    yield rest, len(text), "quoted reply"


def _is_own(text: str, block: HeaderBlock, earlier: HeaderBlock | None, is_mail: bool) -> bool:
    """Whether it heads this text: under a title or a letterhead at most, or as one more memo by its writer."""
    if earlier:
        return not block.is_from_mail and block.values.get("from", "") == earlier.values.get("from")
    above = [line.words for line in lines_above(text, block.start, _MAX_TITLE_LINES) if not _RULE.fullmatch(line.words)]
    if not above:
        # With nothing typed above it, a forwarded message opens the body.
        return not (is_mail and "from" in block.values and block.is_from_mail)
    if len(above) == _MAX_TITLE_LINES or not block.values.keys() & {"subject", "date", "sent"}:
        return False
    is_short = all(len(line) <= _MAX_TITLE_CHARACTERS for line in above)
    if is_short and any(_MEMO.fullmatch(line.strip("*#: ")) for line in above):
        return True
    if is_mail or not is_short or any(map(_is_sentence, above)):
        return False
    # Outlook prints the mailbox's owner above a message.
    return not block.is_from_mail or (len(above) == 1 and bool(_TITLE.fullmatch(above[0])))


def _is_sentence(line: str) -> bool:
    return line[-1] in ".?!,:" and line.rsplit(maxsplit=1)[-1].islower()


def _earlier_start(text: str, block: HeaderBlock) -> int | None:
    """Where the message that it heads starts. None for other lists, such as a journey's "From:" and "To:"."""
    above = lines_above(text, block.start, 5)
    if "from" in block.values and ("subject" in block.values or block.is_from_mail):
        is_introduced = above and (_RULE.fullmatch(above[0].words) or _NOTES_STAMP.search(above[0].words[:100]))
        return above[0].start if is_introduced and not _is_sentence(above[0].words) else block.start
    if {"to", "subject"} <= block.values.keys():
        # Lotus Notes puts the sender and the time above, with no labels.
        for line, higher in zip(above, [*above[1:], None], strict=False):
            if len(line.words) <= 2 * _MAX_TITLE_CHARACTERS and (stamp := _NOTES_STAMP.search(line.words)):
                if stamp.start() and not line.stands_apart and higher and line.words.startswith("on "):
                    return higher.start
                named = [one for one in above[above.index(line) + 1 :][:2] if not stamp.start()]
                name = next((one for one in named if not one.words.startswith("Sent by")), line)
                return line.start if _is_sentence(name.words) else name.start
    return None


def _attribution(text: str, quoted: int) -> int:
    """Where the line that introduces some quoted lines starts, or else where they do."""
    lines = _last_sentence(text, quoted)
    words = " ".join(line.words for line in lines)
    if not lines or len(words) > _MAX_ATTRIBUTION_CHARACTERS:
        return quoted
    verb, has_address = _WROTE.search(words), _ADDRESS.search(words)
    is_dated = _DATE.search(words) and TIME.search(words)
    if verb and (words.endswith((":", "：", "...")) or verb.end() == len(words)):
        is_dated = is_dated or (_OPENER.match(words) and re.search(r"\d", words))
        is_named = "@" in words or words.count(" ") < 2 or _is_name(_WROTE.sub("", words))
        return lines[0].start if has_address or is_dated or is_named else quoted
    is_opened = _OPENER.match(words) or _is_name(words.partition("<")[0])
    return lines[0].start if is_opened and (has_address or is_dated) and words.endswith((":", ">")) else quoted


def _last_sentence(text: str, end: int) -> list[Line]:
    """The line that ends here, with the one or two above it where an attribution is wrapped."""
    lines = lines_above(text, end, 3)
    for count, line in enumerate(lines, 1):
        if len(line.words) > _MAX_ATTRIBUTION_CHARACTERS or (line.words.startswith(">") and count > 1):
            break
        if count > 1 and re.search(r"[a-z]{3}[.?!:]$|[?!]$", line.words):
            break
        if _OPENER.match(line.words) and re.search(r"\d|[<@]", line.words):
            return lines[count - 1 :: -1]
        if line.stands_apart:
            break
    return lines[:1]


def _unmarked_reply(text: str, is_mail: bool) -> int:
    """Where an attribution stands over text that is not marked as quoted. A story may also tell who wrote, and when."""
    for colon in re.finditer(r":[^\S\n]*+\n\s*+(?![>\"“„«‘'])", text):
        if not _WROTE.search(text, max(0, colon.start() - _MAX_ATTRIBUTION_CHARACTERS // 2), colon.start()):
            continue
        lines = _last_sentence(text, colon.start())
        words = " ".join(line.words for line in lines)
        if len(words) > _MAX_ATTRIBUTION_CHARACTERS or not _WROTE.search(words):
            continue
        is_opened, times = _OPENER.match(words), list(TIME.finditer(words))
        if _ADDRESS.search(words) and (_DATE.search(words) or times):
            if is_opened or _is_name(words.partition("<")[0]):
                return lines[0].start
        elif is_opened and times and _DATE.search(words) and (is_mail or _PROGRAMS_DATE.search(words)):
            name = _WROTE.sub("", words[times[-1].end() :])
            if _is_name(name):
                return lines[0].start
    return len(text)


def _is_name(words: str) -> bool:
    parts = re.findall(r"[^\W\d]+", re.sub(r"\S+@\S+", "Address", words))
    return 0 < len(parts) <= _MAX_NAME_WORDS and all(not part.islower() or part in _BESIDE_NAMES for part in parts)
