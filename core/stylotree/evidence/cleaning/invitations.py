"""The block that a calendar adds to an invitation, on how to join the meeting."""

import re

from stylotree.evidence.cleaning.layout import Found

_RULE = r"[ \t]*[-_=~:.─]{10,}[ \t]*\n\s*"
_OPENING = re.compile(
    rf"^(?:{_RULE})?[ \t]*(?:Microsoft Teams(?:[ -](?:meeting|Besprechung)| Need help\?.*)?|Réunion Microsoft Teams"
    r"|Join (?:Microsoft Teams Meeting|Zoom Meeting|Skype Meeting|Webex meeting|with Google Meet)\b.*"
    r"|.{1,60} is inviting you to a scheduled (?:Zoom|Webex) meeting\."
    r"|-- Do not delete or change any of the following text\. --)[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_WAY_IN = re.compile(
    r"https?://|(?:meeting|conference|besprechungs)[ -](?:id|number|options)|passcode|pin:|kenncode|\+\d[\d ,-]{7}",
    re.IGNORECASE,
)
_STOCK = re.compile(
    r"\W*(?:join|or (?:call|dial|join)|click here|dial|find (?:a|your) local|download teams|learn more"
    r"|for organi[sz]ers|one tap|topic:|time:|more (?:phone|ways|info)|when it.s time|please do not edit"
    r"|nehmen sie|hier klicken)|[-_=~:.─]{3,}$",
    re.IGNORECASE,
)
_LINE = re.compile(r"\S.*")


def invitations(text: str) -> Found:
    """From its title through the stock lines below it. The first other line is the writer's again."""
    if not _WAY_IN.search(text):
        return
    end = 0
    while opening := _OPENING.search(text, end):
        end = opening.end()
        for line in _LINE.finditer(text, end):
            if not (_STOCK.match(line[0].rstrip()) or _WAY_IN.search(line[0])) or re.search(r"\bI\b", line[0]):
                break
            end = line.end()
        if _WAY_IN.search(text, opening.start(), end):
            yield opening.start(), end, "automatic notice"
