"""A likelihood ratio in words, on the ENFSI guideline's scale (Willis and others 2015)."""

SOURCE = "ENFSI Guideline for Evaluative Reporting in Forensic Science (2015)"
SAME = "one person wrote both"
DIFFERENT = "two different people wrote them"
NEUTRAL_UP_TO = 2
STRENGTHS = ((10, "weak"), (100, "moderate"), (1_000, "moderately strong"), (10_000, "strong"))
OF_A_PAIR = ("one author", "different authors")


def verbal(log10_lr: float, sides: tuple[str, str] = OF_A_PAIR) -> str:
    ratio = rounded(log10_lr)
    if ratio <= NEUTRAL_UP_TO:
        return "no support for either proposition"
    strength = next((word for limit, word in STRENGTHS if ratio <= limit), STRENGTHS[-1][1])
    return f"{strength} support for {sides[int(log10_lr < 0)]}"


def in_a_sentence(log10_lr: float, one: str, other: str) -> str:
    """The ratio is of the style's probability if `one` to that if `other`."""
    ratio = rounded(log10_lr)
    if ratio <= NEUTRAL_UP_TO:
        return f"This degree of similarity in style is about as probable if {one} as if {other}."
    favoured, rest = (one, other) if log10_lr > 0 else (other, one)
    return f"This degree of similarity in style is about {ratio:,g} times more probable if {favoured} than if {rest}."


def as_ratio(log10_lr: float) -> str:
    return f"{rounded(log10_lr):,g}" if log10_lr >= 0 or rounded(log10_lr) == 1 else f"1/{rounded(log10_lr):,g}"


def as_range(bounds: tuple[float, float]) -> str:
    return " to ".join(map(as_ratio, bounds))


def printed_scale(sides: tuple[str, str] = OF_A_PAIR) -> list[tuple[str, str]]:
    """From the strongest support for the one side down to the strongest for the other."""
    starts = [NEUTRAL_UP_TO, *(limit for limit, _ in STRENGTHS)]
    bands = [(start, limit, word) for start, (limit, word) in zip(starts, STRENGTHS, strict=False)]
    return [
        *((f"{start:,} to {limit:,}", f"{word} support for {sides[0]}") for start, limit, word in reversed(bands)),
        (f"1/{NEUTRAL_UP_TO} to {NEUTRAL_UP_TO}", verbal(0)),
        *((f"1/{limit:,} to 1/{start:,}", f"{word} support for {sides[1]}") for start, limit, word in bands),
    ]


def rounded(log10_lr: float) -> float:
    """To two figures, and the words follow the figure that is printed."""
    return float(f"{10 ** abs(log10_lr):.2g}")
