"""What gateways, firms and mailing lists add above and below a message."""

import re
from collections.abc import Iterable, Iterator

from stylotree.evidence.cleaning.layout import Found, Line, lines_above
from stylotree.evidence.content import Reason


def _any_of(*wordings: str) -> re.Pattern[str]:
    """For text in lower case, which is searched several times faster than with `re.IGNORECASE`."""
    return re.compile("|".join(wordings))


_MAIL = r"(?:e-?mail|mail|message|nachricht|courriel|correo|mensaje|messaggio|mensagem|bericht|meddelande|wiadomość)"
_THIS = r"(?:this|diese|ce|cet|este|esta|quest[oa]|dit|deze|denne|detta|ta)"
_TAG = re.compile(r"\s*+[\[*(]++ ?(?:extern(?:al|e|o)?|ext)(?: (?:e-?mail|sender|message))? ?[\]*)]+:?", re.IGNORECASE)
_WARNING = (
    r"(?:caution|warning|attention|alert|notice|external|achtung|vorsicht|warnung|hinweis|avertissement"
    r"|precaución|atención|aviso|attenzione|atenção|cuidado|let op|waarschuwing|advarsel|varning|uwaga)"
)
_OUTSIDE = r"(?:e[xs]t[eé]r[ni]|outside|außerhalb|ausserhalb|fuera de|fora d|buiten|utenfor|udefra|utanför|spoza|zewn)"
_DO_NOT_CLICK = (
    r"(?:(?:do not|don['’]t|never) (?:click|open)|klicken sie (?:nicht|auf keine)|öffnen sie keine|ne cliquez"
    r"|no haga clic|non (?:fare clic|cliccare)|não clique|klik niet|klicka inte|ikke klikk?|nie klikaj)"
)
_BANNER = _any_of(
    rf"{_WARNING}\W*[:!-].{{0,30}}(?:{_MAIL}.{{0,60}}{_OUTSIDE}|{_OUTSIDE}\w* (?:{_MAIL}|sender|absender))",
    r"this (?:e-?mail|message) (?:has )?(?:originate[ds]|came|comes|was sent|is) (?:from )?"
    r"(?:outside|an? (?:external|untrusted))"
    r"(?:$|.{0,40}(?:organi[sz]ation|company|university|network|sender|source|click|caution))",
    r"this is an external e-?mail",
    r"external (?:e-?mail|sender|message)(?: warning| alert)?\W*(?:$|[:!.-])",
    r"(?:you|some people who received this message) don['’]t often get email from",
    r"sie erhalten nicht (?:oft|häufig) (?:eine )?e-mails? von|vous n['’]obtenez pas souvent d['’]e-mail",
    r"vous ne recevez pas souvent de courriers|no suele recibir correos? electrónicos? de|non si ricevono spesso",
    r"u ontvangt niet vaak e-mail van|zjqcmqryfpfptbanner",
)
_BANNER_GOES_ON = _any_of(
    rf"{_DO_NOT_CLICK}.{{0,60}}(?:link|lien|enlace|länk|anh[aä]ng|attachm)",
    r"(?:caution|care|careful) (?:when|before|with).{0,40}(?:links|attachments)|content is safe|report suspicious",
    r"(?:know|recogni[sz]e|trust) the sender|learn why this is important|corresponded with this sender",
)
_DISCLAIMER = re.compile(
    r"\b(?:this|these|the (?:information|contents?)) [^.]{0,60}?\b(?:e-?mail|message|communication|transmission)s?\b"
    r"[^.]{0,160}?\b(?:confidential|privileged|intended (?:only|solely)|sole use)",
    re.IGNORECASE,
)
_CONFIDENTIAL = ("confidential", "privileged", "intended", "sole use")
_LEGAL = _any_of(r"recipient|addressee|addressed|in error|by mistake|prohibited|unauthori[sz]ed|privileged")
_FOOTERS: dict[Reason, re.Pattern[str]] = {
    "mailing list footer": _any_of(
        r"^\W*(?:you (?:have )?received this (?:message|e-?mail) because|you are receiving this .{0,20}because)",
        r"^sie erhalten diese nachricht, weil|^vous recevez ce message,? car|^has recibido este mensaje porque",
        r"^hai ricevuto questo messaggio perché|^je hebt dit bericht ontvangen omdat|^você recebeu essa mensagem",
        r"^\W*(?:to unsubscribe|to leave this list|unsubscribe:|for additional commands).{0,150}(?:@| at |http|click)",
        r"^\S+@\S+ mailing list\b|^groups\.io links:|^yahoo!? groups links|^-+ next part -+$",
        r"^reply to this email directly",
    ),
    "disclaimer": _any_of(
        r"registered (?:in|under the laws of) (?:england|scotland|wales|northern ireland|ireland).{0,80}\d{5}",
        r"(?:^|[.|,] )(?:registered (?:office|address)(?: address)?(?::| is| at)|(?:registered )?"
        r"(?:company|charity|vat)(?: reg\w*\.?)? (?:no|number)\b.{0,8}\d{3})",
        r"authori[sz]ed and regulated by the|sitz der gesellschaft|registergericht:|amtsgericht.{0,40}hrb ?\d",
        r"^geschäftsführ\w+:|\brcs \w+.{0,12}\d{3}|\bau capital de \d.{0,60}(?:rcs|siège)",
        r"\bkvk[- ]?(?:nummer|nr)?\W+\d",
        r"^\W*(?:any|the) (?:views|opinions)(?: \w+){0,4} (?:in this (?:e-?mail|message)|herein)",
        r"^\W*if you (?:are not the (?:intended|named) (?:recipient|addressee)|have received this .{0,30}in error)",
        r"^\W*(?:confidentiality (?:notice|note|statement)|(?:legal|e-?mail) disclaimer)\W*(?::|$)",
        rf"\b{_THIS} {_MAIL}.{{0,200}}(?:vertraulich|confidenti[ea]l|confiden[cz]ia|riservat|vertrouwelijk|fortrolig"
        r"|konfiden|poufn).{0,400}(?:adressat|empfänger|irrtümlich|destinat[aá]|geadresseerde|modtager|mottag|adresat)",
    ),
    "automatic notice": _any_of(
        rf"^\W*(?:{_BANNER.pattern})",
        r"(?:^\W*|please,? )(?:(?:consider|think (?:of|about)) the environment.{0,40}|think before (?:you )?)print",
        r"^\W*before printing.{0,50}environment|umwelt.{0,60}(?:mail|nachricht).{0,20}druck|environnement.{0,60}imprim",
        r"(?:avant d['’]imprimer|antes de imprimir|prima di stampare).{0,70}(?:environnement|ambiente)",
        r"ambiente.{0,40}(?:imprim|stampa)|milieu.{0,40}print",
        r"this (?:e-?mail|message)[^.]{0,60}(?:(?:scanned|checked|swept) (?:for|by)[^.]{0,60}(?:virus|malware|security)"
        r"|free (?:from|of)[^.]{0,20}virus)",
        r"^\W*(?:virus-free\W|virenfrei\W|no virus found in this|diese e-mail wurde .{0,40}auf viren)",
    ),
}
# Few texts have any of these near their end, and the rest are spared the patterns.
_FOOTER_CUES = _any_of(
    r"receiv|erhalten|recevez|recibido|ricevuto|ontvangen|recebeu|subscribe|list|commands|links|next part|reply to",
    r"regist|company n|charity|vat |regulated|sitz der|hrb|geschäftsf|rcs |capital de|kvk|views|opinions|you are not",
    r"confiden|disclaimer|vertr|riservat|fortrolig|konfiden|poufn|print|druck|imprim|stampa|vir[ue]|scanned",
    _OUTSIDE,
)
_FOOTER_GOES_ON = _any_of(
    r"subscri|mailing list|listinfo|this (?:group|discussion|list)|^\W*https?:\S+$|for more options|posting guide",
    r"was scrubbed|^(?:name|type|size|desc|url) ?:|view/reply online|mute this topic|group owner|self-contained",
    r"gruppe|groupe|grupo|gruppo|groep|intended recipient|in error|liabilit|viruses|^www\.\S+$|^registered|ust-id",
    r"unbefugt|irrtümlich|nicht gestattet|par erreur|por error|per errore|interdite|prohibid|vietat",
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Ii]ch|[Jj]e(?= \w+[es]\b)|[Ii]k)\b(?!\.)")
_FULL_SENTENCE = re.compile(r" [a-z]++ [a-z]++ [a-z]++[.?!] ")
_RULE = re.compile(r"[-_=*~#+ ]{2,}")
_BANNER_CHARACTERS, _NOTICE_CHARACTERS, _DISCLAIMER_CHARACTERS = 600, 1500, 2500
_FOOTER_LINES, _BELOW_FOOTER_CHARACTERS, _WRAPPED_CHARACTERS = 60, 1000, 50


def banners(text: str) -> Found:
    """Warnings above a message, such as that it came from outside."""
    position = len(text) - len(text.lstrip())
    if tag := _TAG.match(text, position):
        yield position, tag.end(), "automatic notice"
        position = tag.end()
    end = position
    head = text[position : position + 3 * _BANNER_CHARACTERS]
    for line in _unwrapped(reversed(lines_above(head, len(head), len(head)))):
        words = line.words.lower().lstrip("*[!⚠\ufe0f ")
        # A table may put the word of warning in a cell of its own.
        if _RULE.fullmatch(line.words) or re.fullmatch(rf"{_WARNING}\W*", words):
            continue
        goes_on = (tag or end > position) and _BANNER_GOES_ON.search(words)
        if len(words) > _BANNER_CHARACTERS or _FIRST_PERSON.search(line.words) or not (goes_on or _BANNER.match(words)):
            if end > position and _RULE.fullmatch(between := text[end : position + line.start].strip()):
                end = text.index(between, end) + len(between)
            break
        end = position + line.end
    yield position, end, "automatic notice"


def disclaimers(text: str) -> Found:
    """From the line where one starts, through the paragraphs that go on in the same legal vein."""
    lower = text.lower()
    if not any(word in lower for word in _CONFIDENTIAL) or not _LEGAL.search(lower.replace("\n", " ")):
        return
    flat, position = text.replace("\n", " "), 0
    while found := _DISCLAIMER.search(flat, position):
        label = text[max(0, found.start() - 40) : found.start()].rpartition("\n")[2]
        start, end = found.start() - (len(label) if len(label) < 40 and "." not in label else 0), 0
        for paragraph in re.finditer(r"(?s)\S.*?(?:\n\s*\n|\Z)", text[start : start + _DISCLAIMER_CHARACTERS + 1]):
            if paragraph.end() > _DISCLAIMER_CHARACTERS or not _LEGAL.search(" ".join(paragraph[0].lower().split())):
                break
            end = start + paragraph.end()
        yield start, end, "disclaimer"
        position = max(end, found.end())


def footers(text: str) -> Found:
    """Stock notices among the last lines, each with the rule above it and the lines that go on in its vein."""
    lines = list(_unwrapped(reversed(lines_above(text, len(text.rstrip()), _FOOTER_LINES))))
    is_ruled = [False, *(_RULE.fullmatch(line.words) is not None for line in lines)]
    reasons: dict[int, Reason | None] = {}
    passed = 0
    for number in range(len(lines) - 1, 0, -1):
        reasons[number] = _footer(lines[number].words, is_ruled[number])
        passed = 0 if reasons[number] else passed + len(lines[number].words)
        if passed > _BELOW_FOOTER_CHARACTERS:
            break
    reason: Reason | None = None
    start = end = 0
    for number, found in reversed(reasons.items()):
        line = lines[number]
        if reason and (found == reason or (not found and _goes_on(line, reason))):
            end = line.end
        elif reason or found:
            if reason:
                yield start, end, reason
            reason, start, end = found, max(end, lines[number - is_ruled[number]].start), line.end
    if reason:
        yield start, end, reason


def _footer(words: str, is_ruled: bool) -> Reason | None:
    if (
        len(words) > _NOTICE_CHARACTERS
        or not _FOOTER_CUES.search(lower := words.lower())
        or _FIRST_PERSON.search(words)
    ):
        return None
    if is_ruled and re.match(r"(?:\S+ ){1,3}mailing list(?: --|$| \S+@)", lower):
        return "mailing list footer"
    # A notice comes to its point at once. A paragraph that gets there later is about one.
    matches = ((reason, pattern.search(lower)) for reason, pattern in _FOOTERS.items())
    return next(
        (reason for reason, found in matches if found and not _FULL_SENTENCE.search(words, 0, found.start() + 2)), None
    )


def _goes_on(line: Line, reason: Reason) -> bool:
    if len(line.words) > _NOTICE_CHARACTERS or _FIRST_PERSON.search(line.words):
        return False
    is_listed = reason == "mailing list footer" and not line.stands_apart
    return is_listed or bool(_RULE.fullmatch(line.words) or _FOOTER_GOES_ON.search(line.words.lower()))


def _unwrapped(lines: Iterable[Line]) -> Iterator[Line]:
    """With each line that breaks off in mid-sentence joined to the next."""
    joined = None
    for line in lines:
        if joined and not line.stands_apart and _breaks_off(joined.words, line.words):
            joined = joined._replace(end=line.end, words=f"{joined.words} {line.words}")
        else:
            if joined:
                yield joined
            joined = line
    if joined:
        yield joined


def _breaks_off(above: str, below: str) -> bool:
    if len(above) <= _WRAPPED_CHARACTERS or not (above[-1].isalnum() or above[-1] == ",") or _RULE.fullmatch(below):
        return False
    return not below[0].isupper() or above[-1] == "," or " " in above[-5:]
