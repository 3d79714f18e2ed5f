"""Signatures: what a device adds, and the block under a closing."""

import re

from stylotree.evidence.cleaning.layout import Found, Line, lines_above

_DEVICE = r"(?i:iP(?:hone|ad)|Android|Samsung|Galaxy|Huawei|Xperia|BlackBerry|smartphone|Outlook|Mail|iOS|Windows)"
_DEVICE_LINE = re.compile(
    r"\n[ \t]*+(?:Sent from (?:my|Mail|Outlook|Yahoo)|Get Outlook for"
    r"|(?:Sent (?:from|with|via|using)|Von meinem|Gesendet (?:von|mit)|Diese Nachricht wurde von meinem|Envoyé"
    r"|Enviado|Inviato|Verstuurd|Verzonden|Sendt fra|Skickat från|Lähetetty|Wysłane z|Odesláno z|Στάλθηκε από"
    r"|Отправлено (?:с|из)|Obtenir|Télécharge[rz]|Obtener|Obter|Ottieni|Scarica|Hent|Hämta|Pobierz"
    rf"|Outlook (?:für|voor)) .{{0,30}}{_DEVICE}).{{0,46}}$",
    re.MULTILINE,
)
_PGP = re.compile(
    r"-----BEGIN PGP (?:SIGNED MESSAGE-----(?:\s+Hash: .*)?|SIGNATURE-----(?s:.{1,3000}?)-----END PGP SIGNATURE-----)"
)
_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|kindest|warm|warmest|many|with best|with kind|thanks (?:and|&)(?: best| kind)?) )?"
    r"(?:regards|wishes|thanks)|thank you|cheers|best|all the best|rgds|br"
    r"|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|respectfully"
    r"|(?:mit )?(?:freundliche|viele|beste|liebe|herzliche|schöne)[nm]? gr(?:ü|ue|u)(?:ß|ss)(?:en?)?|gru(?:ß|ss)|mfg"
    r"|(?:bien |très )?cordialement|bien à vous|(?:sincères|meilleures) salutations"
    r"|(?:un )?(?:cordial )?saludos?(?: cordiales)?|atentamente|(?:cordiali|distinti) saluti|atenciosamente"
    r"|(?:com os )?(?:melhores )?cumprimentos|(?:met )?(?:vriendelijke|hartelijke) groet(?:en)?|groeten"
    r"|(?:med )?(?:venlig|vennlig) hilsen|(?:med )?vänliga? hälsning(?:ar)?|mvh|(?:ystävällisin )?terveisin"
    r"|pozdrawiam|z poważaniem|s pozdravem|üdvözlettel|cu stimă|saygılarımla|με εκτίμηση|с уважением",
    re.IGNORECASE,
)
_CONTACT = re.compile(r"\w@\w|www\.|https?:|\d{3}[ .)-]+\d{3,4}|\+\d\d[ (\d]{3}|(?:\d\d[ .]){4}\d\d")
_SENTENCE = re.compile(r"[^\W\dA-Z_]{3} \w++ \w++ \w++[.?!]|(?: [^\W\dA-Z_]++,?){3}[.?!]")
# Three words in a row with no capital. A line of titles and addresses has none, however long.
_RUNNING_WORDS = re.compile(r"(?<!\S)(?:[^\W\dA-Z_]++,? ){3}")
_POSTSCRIPT = re.compile(r"P\.? ?S\b", re.IGNORECASE)
_LONG_LINE, _SIGNATURE_LINES, _SIGNATURE_CHARACTERS = 70, 8, 400
# A firm's signature lists its offices and awards.
_FIRMS_LINES, _FIRMS_CHARACTERS = 24, 1200


def device_lines(text: str) -> Found:
    yield from ((found.start(), found.end() - 1, "signature") for found in _DEVICE_LINE.finditer(f"\n{text}"))
    yield from ((*found.span(), "signature") for found in _PGP.finditer(text))


def signatures(text: str, is_mail: bool) -> Found:
    """The first line is never one."""
    lines = lines_above(text, len(text.rstrip()), _FIRMS_LINES + 1)[:-1]
    start = None
    # Read upwards. `block` is the lines since the last line of prose, and `size` measures all lines so far.
    block: list[Line] = []
    size, has_contact, under = 0, False, None
    for below, line in enumerate(lines):
        words = " ".join(line.words.split())
        size += len(words) + 1
        if _is_prose(words):
            if size > (_FIRMS_CHARACTERS if is_mail else _SIGNATURE_CHARACTERS):
                break
            block, under, has_contact = [], line, False
            continue
        block.append(line)
        has_contact = has_contact or bool(_CONTACT.search(words))
        is_firms = is_mail and has_contact
        if words == "--" and below:
            if (size <= _SIGNATURE_CHARACTERS + 1 and below < 2 * _SIGNATURE_LINES) or (
                is_firms and size <= _FIRMS_CHARACTERS
            ):
                start = line.start
        elif len(block) > _SIGNATURE_LINES and not is_firms:
            continue
        elif (words[-1] == "," or line.stands_apart or is_firms) and _is_sign_off(words):
            if under is None and (below or (is_mail and words[-1] == ",")):
                start = line.start
            elif under and is_mail and len(block) > 1 and (has_contact or _is_signed(block, under)):
                yield line.start, block[0].end, "signature"
        elif under is None and below and line.stands_apart and start is None and has_contact:
            start = line.start
    if start is not None:
        yield start, lines[0].end, "signature"


def _is_signed(block: list[Line], under: Line) -> bool:
    """Whether the lines from a closing down are a signature, though prose follows."""
    is_titles = len(block) > 2 and all(line.words.istitle() or "&" in line.words for line in block[-3:-1])
    return is_titles or bool(_POSTSCRIPT.match(under.words))


def _is_sign_off(words: str) -> bool:
    """Firms close in two languages: "Mit freundlichen Grüßen / Best regards"."""
    return all(_SIGN_OFF.fullmatch(part.strip(",.! ")) for part in re.split("[/|]", words))


def _is_prose(words: str) -> bool:
    if len(words) <= _LONG_LINE:
        return bool(_SENTENCE.search(words) or _POSTSCRIPT.match(words))
    if len(words) > _SIGNATURE_CHARACTERS or _RUNNING_WORDS.search(words):
        return True
    return len(re.findall(" [|•·] ", words)) < 2 and not (_CONTACT.search(words) and words.count(" ") > 2)
