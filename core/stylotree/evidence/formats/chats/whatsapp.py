"""WhatsApp's export, from Android ("date, time - name: text") and iOS ("[date, time] name: text")."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from stylotree.evidence.formats.chats.chat import DELETED, FORWARDED, MEDIA, SYSTEM, Chat, Source
from stylotree.evidence.formats.chats.lines import (
    BETWEEN,
    CLOCK,
    DAY,
    DIRECTION,
    LAST_MESSAGE_CHARACTERS,
    NAME,
    Entry,
    entries,
    has_senders,
    is_dense,
)

_OPENING = re.compile(
    rf"(?:\[?(?P<day>{DAY}){BETWEEN}(?P<clock>{CLOCK})(?:\]:?| [-–]|:)"
    rf"|\[(?P<clock_>{CLOCK}), (?P<day_>{DAY})\]) (?!<[^<>\s]+> )(?:{NAME})?",
    re.IGNORECASE,
)
# Android's notices have no sender, but one may quote a group's name with a colon in it.
_NOTICE_AS_NAME = re.compile(
    r"[\"“„«]\S[^\"”“»]*$| (?:changed (?:the|this|their|to)|created (?:the )?group|pinned a"
    r"|hat den|hat die|cambió|a modifié)\b"
)
_MARK = "\u200e"
_FILE = r"[^<>\n]{1,200}\.\w{0,5}"
_ATTACHED = re.compile(
    rf"{_MARK}<[^<>:\n]{{1,30}}: ?({_FILE})>|<(?:attached|anhang|adjunto|pièce jointe |allegato|anexado): ?({_FILE})>"
    rf"|^{_MARK}?({_FILE}) \((?:file attached|datei angehängt|archivo adjunto|fichier joint|file allegato"
    rf"|(?:arquivo|ficheiro) anexado|bestand bijgevoegd)\)$|^{_MARK}?([A-Z]{{3}}-\d{{8}}-WA\d+\.\w*) \(.*\)$"
    rf"|\A{_MARK}?(.{{1,200}}\.(?:pdf|docx?|xlsx?|pptx?|odt|rtf|txt|zip|vcf|jpe?g|png)) \(\w+ \w+\)$",
    re.IGNORECASE | re.MULTILINE,
)
# Android puts two or three words in angle brackets, in any language. iOS opens its own words with a direction mark.
_OMITTED = re.compile(
    r"\A<(?:[^\W\d]+(?: [^\W\d]+){1,4}|[^\x00-\u024f]+)>$|\A(?:live )?location(?: shared|: https?://\S+)$|\APOLL:\n(?s:.*)"
    rf"|(?:^|{_MARK})(?:image|video|audio|sticker|gif|document|contact card|video note|bild|dokument|imagen|documento) "
    r"(?:omitted|weggelassen|omitid[oa]|absente?)$",
    re.IGNORECASE | re.MULTILINE,
)
_EDITED = re.compile(
    rf" ?{_MARK}<[^<>:\n]+>\Z"
    r"| ?<[^<>:\n]* [^<>:\n]*(?:edited|bearbeitet|editó|editada|modifi|bewerkt|изменено)[^<>\n]*>\Z"
)
_DELETED = re.compile(
    r"(?:this message was deleted(?: by admin.*)?|you deleted this message(?: as admin)?|diese nachricht wurde gelöscht"
    r"|du hast diese nachricht gelöscht|ce message a été supprimé|vous avez supprimé ce message"
    r"|se eliminó este mensaje|eliminaste este mensaje|este mensaje fue eliminado|(?:esta )?mensagem (?:foi )?apagada"
    r"|você apagou esta mensagem|questo messaggio è stato eliminato|hai eliminato questo messaggio"
    r"|dit bericht is verwijderd|(?:u hebt|je hebt) dit bericht verwijderd|(?:это|данное) сообщение удалено"
    r"|вы удалили (?:это|данное) сообщение|bu mesaj silindi|bu mesajı sildiniz)\.?",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"null|missed (?:group )?(?:voice|video) call|waiting for this message.*|verpasster (?:sprach|video)anruf"
    r"|messages (?:and calls|to this \w+) are (?:now secured with )?end-to-end encrypt.*"
    r"|nachrichten und anrufe sind ende-zu-ende-verschlüsselt.*",
    re.IGNORECASE,
)
_FORWARDED = re.compile(rf"{_MARK}?\[?(?:Forwarded(?: many times)?|Weitergeleitet|Reenviado|Transféré)(?:\]|\n)")
# Messages that were copied into another one keep a stamp of their own.
_PASTED = re.compile(rf"^\[(?:{DAY}, {CLOCK}|{CLOCK}, {DAY})\] [^:\n]{{1,60}}: (?s:.*)", re.IGNORECASE | re.MULTILINE)


def read(source: Source) -> Chat | None:
    above, found = entries(source, _OPENING)
    if not found:
        return None
    is_named = bool(re.search(r"whatsapp|^_chat", source.path.name, re.IGNORECASE) or "end-to-end" in source.head)
    if not any(entry.name for entry in found) or not (is_named or has_senders(found, share=0.5)):
        return None
    runs_on = not is_named and sum(map(len, found[-1].lines[1:])) > LAST_MESSAGE_CHARACTERS
    if (above or runs_on) and not is_dense(found):
        return None
    chat = Chat(is_plain=not is_named)
    chat.left_out[SYSTEM] += above
    for entry in _stamped_by_whatsapp(found, chat):
        if not entry.name or _NOTICE_AS_NAME.search(entry.name):
            chat.left_out[SYSTEM] += 1
        elif text := own_words("\n".join(entry.lines), chat):
            chat.add(entry.name.removeprefix("~").strip(), "", entry.date, text)
    return chat


def _stamped_by_whatsapp(found: Sequence[Entry], chat: Chat) -> list[Entry]:
    """A stamp of another form, or out of order, is within a message: a pasted one, or a line of an agenda."""
    usual, usual_marks = mode(entry.form for entry in found), mode(map(_marks, found))
    senders = {entry.name for entry in found if entry.name and _marks(entry) == usual_marks}
    days = [entry.date.partition(" ")[0] for entry in found]
    own: list[Entry] = []
    for number, entry in enumerate(found):
        is_in_order = not 0 < number < len(found) - 1 or not days[number - 1] == days[number + 1] != days[number]
        # A change of time zone can put a real message out of order.
        if entry.form == usual and (entry.name in senders or (is_in_order and _marks(entry) == usual_marks)):
            own.append(entry)
        elif not entry.name and own and own[-1].name:
            own[-1] = replace(own[-1], lines=[*own[-1].lines, entry.opening + entry.lines[0], *entry.lines[1:]])
        else:
            chat.left_out["quoted message" if entry.name else SYSTEM] += 1
    return own


def _marks(entry: Entry) -> str:
    """The punctuation of its stamp, up to the clock."""
    return re.sub(rf"[\w\s{DIRECTION}]", "", entry.opening.partition(entry.clock)[0])


def own_words(message: str, chat: Chat) -> str:
    """Without what WhatsApp wrote into it, which is counted."""
    text = _EDITED.sub("", message.strip())
    bare = text.strip(DIRECTION)
    if _DELETED.fullmatch(bare) or _FORWARDED.match(text):
        chat.left_out[FORWARDED if _FORWARDED.match(text) else DELETED] += 1
        return ""
    chat.attach(*(name for names in _ATTACHED.findall(text) for name in names))
    text, marks = _ATTACHED.subn("", text)
    text, omitted = _OMITTED.subn("", text)
    if marks or omitted:
        chat.left_out[MEDIA] += 1
        # A document's name and size stand where a caption would.
        if named := re.match(rf"\s*{_MARK}?({_FILE})(?: • .*)?[ {_MARK}]*$", text, re.MULTILINE):
            text = text[named.end() :] if re.search(r"\.\w{2,4}$", named[1]) and chat.attach(named[1]) else text
    elif text.startswith(_MARK) or _NOTICE.fullmatch(bare) or not bare:
        chat.left_out[SYSTEM] += 1
        return ""
    text, pasted = _PASTED.subn("", text)
    chat.left_out["quoted message"] += pasted
    return re.sub(f"[{DIRECTION}]", "", text).strip()
