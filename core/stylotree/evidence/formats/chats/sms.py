"""The XML of SMS Backup & Restore."""

import re
from typing import Any

from lxml import etree

from stylotree.evidence.formats.chats.chat import OWNER, SYSTEM, Chat, Source, is_reaction

_RECEIVED, _DRAFT, _FROM = "1", "3", "137"
# The app writes an emoji as two references to surrogates, which XML forbids.
_SURROGATES = re.compile(r"&#(5[56]\d{3});&#(5[67]\d{3});")
_FORBIDDEN = re.compile(r"&#(?:[0-8]|1[124-9]|2\d|3[01]|5[5-7]\d{3});|^\s*<\?xml.*?\?>")


def read(source: Source) -> Chat | None:
    if source.path.suffix.lower() != ".xml" or not re.search(r"<(?:smses|allsms)\b", source.head):
        return None
    text = _FORBIDDEN.sub("", _SURROGATES.sub(_joined, source.text))
    try:
        # A picture is one attribute, far over the parser's usual limit.
        root = etree.fromstring(text, etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True))
    except etree.XMLSyntaxError as error:
        raise ValueError from error
    messages = list(root.iter("sms", "mms"))
    contacts = {_number(m.get("address", "")): _contact(m) for m in messages if _contact(m)}
    numbers = _international([_number(element.get("address", "")) for element in root.iter("sms", "mms", "addr")])
    contacts = {numbers[number]: name for number, name in contacts.items()}
    chat = Chat()
    for message in sorted(messages, key=lambda message: int(message.get("date") or message.get("time") or 0)):
        box, parts = message.get("type") or message.get("msg_box"), message.findall("parts/part")
        text = message.get("body") or "\n".join(p.get("text", "") for p in parts if p.get("ct") == "text/plain")
        has_media = any(part.get("ct") not in ("text/plain", "application/smil") for part in parts)
        if box == _DRAFT:
            chat.left_out["draft"] += 1
        elif is_reaction(text):
            chat.left_out["reaction"] += 1
        elif box is None:
            chat.left_out[SYSTEM] += 1
        elif box == _RECEIVED:
            senders = [one.get("address", "") for one in message.findall("addrs/addr") if one.get("type") == _FROM]
            number = numbers[_number(senders[0] if senders else message.get("address", ""))]
            is_one = "~" not in number  # a group's message that does not say whose it is
            chat.add(is_one and contacts.get(number), is_one and number, message.get("date"), text, has_media)
        else:
            chat.add(OWNER, "", message.get("date"), text, has_media)
    return chat


def _joined(halves: re.Match[str]) -> str:
    return (chr(int(halves[1])) + chr(int(halves[2]))).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _contact(message: Any) -> str:
    name = message.get("contact_name", "")
    return "" if name in ("(Unknown)", "null") else str(name)


def _number(address: str) -> str:
    return re.sub(r"[ ()-]", "", address)


def _international(numbers: list[str]) -> dict[str, str]:
    """A phone keeps one number both as 07700900123 and as +447700900123."""
    full = {number[-9:]: number for number in numbers if re.fullmatch(r"\+\d{10,}", number)}
    found = {number: full.get(number[-9:], number) for number in [*numbers, ""]}
    return {number: other if other.endswith(number.lstrip("0")) else number for number, other in found.items()}
