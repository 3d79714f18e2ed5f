"""What a mail program writes in plain text where a link, a picture or an attachment stood."""

import re

from stylotree.evidence.cleaning.layout import Found

_FILE = r"[^<>\[\]\n]{1,100}\.(?i:png|jpe?g|gif|tiff?|heic|pdf|docx?|xlsx?|pptx?|txt|zip|vcf|html?)"
# Each opens with a fixed string, which is searched for far faster than a choice of them.
_MARKS = [
    re.compile(mark)
    for mark in (
        r"<(?:(?:mailto|tel):|(?<=[^\s(\[\"'<]<)(?:https?|file)://)[^\s<>]{1,4000}>",
        rf"<(?:< ?(?:File: )?{_FILE} ?>>|{_FILE}>)",
        rf"\[(?:(?:cid:|image: |Inline image|signature_\d)[^\[\]]{{0,200}}|https?://{_FILE}|Image removed by sender\.?"
        r"|[^\[\]]{0,150}(?:Description\sautomatically\sgenerated|AI-generated\scontent\smay\sbe)[^\[\]]{0,40}"
        r"|\[alternative \w+ version deleted\])\]",
        r"\(See attached file: [^()]{1,150}\)",
        # Gateways replace an address by one of their own.
        r"https://(?:[\w.]{1,30}\.safelinks\.protection\.outlook|urldefense(?:\.proofpoint)?)\.com/[^\s<>]*[^\s<>.,)]",
        "\ufffc",
    )
]
# Gmail and Thunderbird leave a space before a link's address. Outside mail, that is how a writer cites one.
_SPACED_LINK = re.compile(r"<https?://[^\s<>]{1,4000}>")


def link_marks(text: str, is_mail: bool) -> Found:
    position = 0
    marks = [*_MARKS, _SPACED_LINK] if is_mail else _MARKS
    for start, end in sorted(found.span() for mark in marks for found in mark.finditer(text)):
        if start >= position:
            yield start - (text[start - 1 : start + 1] == " <"), end, "link or picture mark"
            position = end
