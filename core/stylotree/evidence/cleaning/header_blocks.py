"""Blocks of "From:" and "To:" lines, as mail programs write them above a message and typists above a memo."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

_LABELS = {
    "from": "from|von|de|da|van|fra|från|frá|lähettäjä|od|nadawca|odesílatel|feladó|de la|kimden|gönderen|από|от|"
    "от кого|від|expéditeur|mittente|saatja|nuo|šalje|发件人|寄件者|差出人|보낸 사람",
    "sent": "sent|gesendet|envoyé|envoyé le|enviado|enviado el|enviados|enviada|enviada em|enviado em|enviat|inviato|"
    "verzonden|verstuurd|sendt|skickat|lähetetty|wysłano|wysłane|odesláno|odoslané|elküldve|küldve|trimis|gönderildi|"
    "gönderme tarihi|στάλθηκε|εστάλη|отправлено|надіслано|изпратено|poslano|saadetud|išsiųsta|发送时间|送信日時|"
    "보낸 날짜",
    "date": "date|datum|fecha|data|dato|päivämäärä|päiväys|dátum|tarih|ημερομηνία|дата|日期",
    "to": "to|an|à|a|pour|para|per a|aan|til|till|vastaanottaja|do|adresat|komu|címzett|către|kime|προς|кому|до|prima|"
    "za|kam|收件人|宛先|받는 사람",
    "subject": "subject|subj|re|betreff|betrifft|objet|sujet|asunto|assunto|tema|oggetto|onderwerp|emne|ämne|efni|aihe|"
    "temat|předmět|predmet|tárgy|subiect|konu|θέμα|тема|относно|teema|zadeva|主题|主旨|件名|제목",
    "other": "cc|bcc|cci|cco|ccn|kopie|kopia|kopi|kopio|dw|másolatot kap|bilgi|κοιν.|копия|抄送|reply-to|reply to|"
    "antwort an|message-id|importance|priority|wichtigkeit|attachments|anlagen|received|return-path|"
    "mime-version",
}
_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split("|")}
# Bold type leaves asterisks. Lotus Notes can put a label alone on its line.
_FIELD = re.compile(r"\n[ \t*]*+([^\W\d][\w .\-]{0,40}?)[\xa0*]*(?:[:：]\**(.*)|(?<=\bTo) *$|(?<=\bSubject) *$)", re.M)
# In any language: a named address, then other labels, of which one has a date and a time.
_NAMED_ADDRESS = re.compile(r"\w.{0,80}(?:<|\[mailto:)[^\s<>@]{1,64}@")
TIME = re.compile(r"\d[:h]\d\d|\d\.\d\d(?![.\d])")
_MAX_VALUE_CHARACTERS, _MAX_WRAPPED_CHARACTERS = 200, 3000
_WRAPPED_RECIPIENTS = re.compile(r"[@;]|,.*,|/.*/|\A\s*(?:\S+\s+){0,5}\Z")


@dataclass
class HeaderBlock:
    start: int
    end: int
    values: dict[str, str] = field(default_factory=dict)
    """By the kind of field."""
    size: int = 0
    last: str = ""
    is_spaced: bool = False

    @property
    def is_from_mail(self) -> bool:
        """Whether it has what a memo lacks."""
        date, subject = self.values.get("date", ""), self.values.get("subject", "")
        has_address = "@" in self.values.get("from", "")
        return "sent" in self.values or has_address or bool(subject and (TIME.search(date) or ":" in subject[:4]))


def header_blocks(text: str) -> Iterator[HeaderBlock]:
    """Those of two fields or more."""
    block = HeaderBlock(0, 0)
    for line in _FIELD.finditer(f"\n{text}"):
        start, end, label, value = line.start(), min(line.end(), len(text)), line[1].strip().lower(), line[2] or ""
        kind = _KINDS.get(label, "other" if label.startswith(("x-", "content-")) else None)
        goes_on = block.size and _goes_on(block, text, start)
        if kind is None:
            kind = _unlisted(value[:_MAX_VALUE_CHARACTERS], block if goes_on and start == block.end else None)
            if kind is None:
                continue
        if not goes_on or (kind in ("from", "subject") and kind in block.values):
            yield from _complete(block)
            block = HeaderBlock(start, end)
        block.is_spaced |= block.size > 0 and text[block.end : start].isspace()
        block.values.setdefault(kind, value.strip(" *")[:_MAX_VALUE_CHARACTERS])
        block.end, block.size, block.last = end, block.size + 1, kind
    yield from _complete(block)


def are_headers(labels: Iterable[str]) -> bool:
    kinds = {_KINDS.get(label.rstrip(":").lower()) for label in labels}
    return "from" in kinds and bool(kinds & {"sent", "subject"})


def _goes_on(block: HeaderBlock, text: str, start: int) -> bool:
    """Between two fields may stand blank lines, or the rest of a wrapped value."""
    if start - block.end > _MAX_WRAPPED_CHARACTERS:
        return False
    between = text[block.end : start]
    if not between.strip():
        return block.is_spaced or block.last != "subject" or not between
    if not block.values[block.last].strip() and "\n" not in between.strip():
        return True  # a table's cell
    is_folded = all(line[:1] in " \t" and line.strip() for line in between.splitlines())
    return is_folded or (block.last in ("from", "to", "other") and bool(_WRAPPED_RECIPIENTS.search(between)))


def _unlisted(value: str, block: HeaderBlock | None) -> str | None:
    """The kind of a field whose label is not known, by its value and the fields right above it."""
    if block is None:
        return "unlisted sender" if _NAMED_ADDRESS.search(value) else None
    if "unlisted sender" in block.values:
        return "sent" if TIME.search(value) and re.search(r"\d{4}", value) else "other"
    return None


def _complete(block: HeaderBlock) -> Iterator[HeaderBlock]:
    if sender := block.values.get("unlisted sender"):
        if "sent" in block.values and block.size > 2:
            block.values.setdefault("from", sender)
        elif block.size < 3 or block.values.keys() <= {"unlisted sender", "other"}:
            return
    if block.size > 1:
        yield block
