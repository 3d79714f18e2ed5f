"""Texts written in capitals, where capitalisation says nothing of the writer."""


def is_in_capitals(text: str) -> bool:
    """Whether most letters are capitals. Letters without case count against, so an acronym in Chinese is not enough."""
    return 2 * sum(map(str.isupper, text)) > sum(map(str.isalpha, text))


def lowered(text: str) -> str:
    """In lower case, with every position where it was."""
    # The dotted capital I is the one letter whose lower case is longer.
    return text.replace("İ", "i").lower()
