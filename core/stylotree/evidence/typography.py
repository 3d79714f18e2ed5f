"""Typographic habits. They are shown and never scored, since software sets them as often as writers do."""

import re
from collections import Counter

HABITS = {
    "Curly quotes": re.compile(r"[“”‘’]"),
    "Straight quotes": re.compile(r"[\"']"),
    "Long dashes": re.compile(r"[—–]"),
    "Double hyphens": re.compile(r"--+"),
    "Spaced hyphens": re.compile(r" - "),
    "Two spaces after a stop": re.compile(r"[.!?]  (?=\S)"),
    "Space before a mark": re.compile(r" [,;:!?](?=\s)"),
    "One-character ellipses": re.compile(r"…"),
}


def count_habits(text: str) -> Counter[str]:
    """In a text as it was extracted, before folding."""
    return Counter({name: len(pattern.findall(text)) for name, pattern in HABITS.items()})
