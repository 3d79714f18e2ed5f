"""A likelihood ratio in words."""

SAME = "one person wrote both"
DIFFERENT = "two different people wrote them"
NEUTRAL_UP_TO = 2
STRENGTHS = ((10, "weak"), (100, "moderate"), (1_000, "moderately strong"), (10_000, "strong"))


def verbal(log10_lr: float) -> str:
    ratio = _rounded(log10_lr)
    if ratio <= NEUTRAL_UP_TO:
        return "no support for either proposition"
    strength = next((word for limit, word in STRENGTHS if ratio <= limit), STRENGTHS[-1][1])
    return f"{strength} support for {'one author' if log10_lr > 0 else 'different authors'}"


def in_a_sentence(log10_lr: float) -> str:
    ratio = _rounded(log10_lr)
    if ratio <= NEUTRAL_UP_TO:
        return f"The likeness in style is about as probable if {SAME} as if {DIFFERENT}."
    favoured, other = (SAME, DIFFERENT) if log10_lr > 0 else (DIFFERENT, SAME)
    return f"This degree of likeness in style is about {ratio:,g} times more probable if {favoured} than if {other}."


def as_ratio(log10_lr: float) -> str:
    return f"{_rounded(log10_lr):,g}" if log10_lr >= 0 or _rounded(log10_lr) == 1 else f"1/{_rounded(log10_lr):,g}"


def printed_scale() -> list[tuple[str, str]]:
    """From the strongest support for one author down to the strongest for two."""
    starts = [NEUTRAL_UP_TO, *(limit for limit, _ in STRENGTHS)]
    bands = [(start, limit, word) for start, (limit, word) in zip(starts, STRENGTHS, strict=False)]
    return [
        *((f"{start:,} to {limit:,}", f"{word} support for one author") for start, limit, word in reversed(bands)),
        (f"1/{NEUTRAL_UP_TO} to {NEUTRAL_UP_TO}", verbal(0)),
        *((f"1/{limit:,} to 1/{start:,}", f"{word} support for different authors") for start, limit, word in bands),
    ]


def _rounded(log10_lr: float) -> float:
    """To two figures, and the words follow the figure that is printed."""
    return float(f"{10 ** abs(log10_lr):.2g}")
