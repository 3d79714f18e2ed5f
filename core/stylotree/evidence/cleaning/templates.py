"""A form's headings, labels and questions, which recur from text to text however short they are.

A writer's own short lines recur too. So each line is weighed by how much it looks like a heading, and counts
only in a form: among others that keep their order, with other words under them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from stylotree.evidence.cleaning.layout import Layout
from stylotree.evidence.content import Content, Exclusion

_LINE = re.compile(r"\S(?:.*\S)?")
_LABEL = re.compile(r"[^\n:?.!\"“”]{1,120}?(?::(?!//|\d)|\?(?= )| [-–—](?= ))[*_]*")
_WORD = re.compile(r"[^\W_]+")
_TALK = frozenset(
    """ok okay k kk lol lmao rofl haha hah heh hehe hm hmm hmmm ah ahh oh ohh um uh yes yeah yea yep yup no nope nah
    sure right well so what why how huh really thanks thank thx ty you very much a lot again np problem welcome
    please sorry hi hello hey dear all there guys everyone anyone bye brb cool nice great good wow i see
    cheers best kind regards sincerely love ps p s btw fyi""".split()  # noqa: SIM905
)
# Two plain headings make a form, as do three doubtful ones, four sentences or five lines of chat.
_HEADING, _DOUBTFUL, _SENTENCE, _CHAT, _FORM = 2.0, 1.0, 0.75, 0.625, 3.0
_MAX_CHARACTERS, _MAX_SENTENCE_CHARACTERS, _MAX_HEADING_WORDS = 200, 100, 8
_WRAPPED_CHARACTERS, _ANSWER_CHARACTERS = 50, 40
_MIN_TEXTS, _MIN_WRITERS, _SHARE_OF_TEXTS = 3, 3, 0.1
# A form shows in any few of the texts that hold it. Trying every pair would take their number squared.
_MAX_COMPARED = 30


@dataclass(frozen=True)
class _Field:
    """A line, or the label that opens one."""

    wording: str
    start: int
    end: int
    weight: float
    answer: str
    """The start of what follows."""


class Fields:
    """What might be template lines in one text."""

    def __init__(self, content: Content) -> None:
        self._layout = Layout.of(content)
        self._markers = {found.end for found in content.exclusions if found.reason == "line marker"}
        self._all = list(self._find())

    @cached_property
    def first(self) -> dict[str, _Field]:
        """Each wording where it first stands."""
        return {field.wording: field for field in reversed(self._all)}

    @property
    def headings(self) -> list[str]:
        return [wording for wording, field in self.first.items() if field.weight == _HEADING]

    def exclusions(self, template: Collection[str]) -> list[Exclusion]:
        # A whole line comes after its label, and so replaces it.
        ends = {field.start: field.end for field in self._all if field.wording in template}
        return [self._layout.exclusion(start, end, "template line") for start, end in ends.items()]

    def _find(self) -> Iterator[_Field]:
        text = self._layout.text
        lines = list(_LINE.finditer(text))
        # Among chat's lines, a short one without a full stop is nothing special.
        is_chat = 2 * sum(line[0][-1] not in '.!:"”' for line in lines) > len(lines) > 15
        for number, line in enumerate(lines):
            start, end = line.span()
            above = lines[number - 1][0] if number and text.count("\n", lines[number - 1].end(), start) == 1 else ""
            runs_on = _runs_on(above, line[0])
            if (runs_on and line[0][0].islower()) or line[0][0] in "\"'“„‘«»—–-":
                continue
            label = _LABEL.match(text, start, end)
            if label and label.end() < end:
                yield from self._field(start, label.end(), is_chat or label[0][-1] in "?-–—")
            if not runs_on and end - start <= (_MAX_SENTENCE_CHARACTERS if line[0][-1] in '.!"”' else _MAX_CHARACTERS):
                yield from self._field(start, end, is_chat)

    def _field(self, start: int, end: int, is_doubtful: bool) -> Iterator[_Field]:
        text = self._layout.text
        line = text[start:end].strip("*_#= ")
        found = _WORD.findall(line.casefold())
        if _TALK.issuperset(found) or line[-1] == "," or not any(map(str.isalpha, line)):
            return
        answer = " ".join(text[end : end + 4 * _ANSWER_CHARACTERS].split())[:_ANSWER_CHARACTERS].casefold()
        is_marked = self._layout.exclusion(start, end, "template line").start in self._markers
        if line[-1] in '.!"”' or not answer:
            weight = _CHAT if is_doubtful else _SENTENCE
        elif line[0].islower():
            weight = _DOUBTFUL if line[-1] == ":" or not is_doubtful else _CHAT
        elif is_marked or (line[-1] == ":" and not answer.startswith(('"', "“", "„", "»", "«"))):
            weight = _HEADING
        else:
            is_long = len(found) > _MAX_HEADING_WORDS and line[-1] != "?"
            weight = _DOUBTFUL if is_doubtful or is_long else _HEADING
        yield _Field(" ".join(found), start, end, weight, answer)


def _runs_on(above: str, line: str) -> bool:
    """Whether a line carries on a sentence that was wrapped. It may open with a name."""
    if len(above) <= _WRAPPED_CHARACTERS or above[-1] in ".?!":
        return False
    if line[0].islower():
        return line[-1] in ".?!" or 2 * len(line) > _WRAPPED_CHARACTERS
    return line.rstrip('"”’)')[-1:] in ".!" or (len(line) > _WRAPPED_CHARACTERS and line[-1] not in ":?")


class Templates:
    """The template lines among some texts."""

    def __init__(self, texts: Sequence[Fields], authors: Sequence[str]) -> None:
        self._holders: defaultdict[str, list[Fields]] = defaultdict(list)
        for text in texts:
            for wording in text.first:
                self._holders[wording].append(text)
        sizes = Counter(authors)
        uses = Counter((w, author) for text, author in zip(texts, authors, strict=True) for w in text.headings)
        writers = Counter(wording for wording, _ in uses)
        self._in_only_text = {wording for wording, author in uses if sizes[author] == 1}
        # One heading is enough where most of a writer's texts have it, or several writers' do.
        self.wordings = {
            wording
            for (wording, author), count in uses.items()
            if count == sizes[author] > 1
            or count >= max(_MIN_TEXTS, sizes[author] / 2)
            or (writers[wording] >= _MIN_WRITERS and len(self._holders[wording]) >= _SHARE_OF_TEXTS * len(texts))
        }
        for text in texts:
            self.wordings |= self._in_forms(text)

    def found_with(self, text: Fields) -> set[str]:
        """The template lines of one more text. It changes nothing here."""
        return {
            *self.wordings.intersection(text.first),
            *self._in_only_text.intersection(text.headings),
            *self._in_forms(text),
        }

    def _in_forms(self, text: Fields) -> set[str]:
        shared: defaultdict[Fields, list[str]] = defaultdict(list)
        for wording in text.first:
            for other in self._holders.get(wording, [])[:_MAX_COMPARED]:
                if other is not text:
                    shared[other].append(wording)
        forms = (_form(text, other) for other, wordings in shared.items() if len(wordings) > 1)
        return {wording for form in forms for wording in form}


def _form(text: Fields, other: Fields) -> Iterable[str]:
    """The wordings that two texts share as a form. Copies share lines too, but have the same words under them."""
    pairs = [(text.first[wording], other.first[wording]) for wording in text.first.keys() & other.first.keys()]
    answered = sorted(
        (here.start, there.start, min(here.weight, there.weight), here.wording)
        for here, there in pairs
        if here.answer != there.answer
    )
    # The heaviest series that is in the same order in both.
    series: list[tuple[float, int, int, tuple[str, ...]]] = []
    for here, there, weight, wording in answered[: 10 * _MAX_COMPARED]:
        earlier = (one for one in series if one[1] < here and one[2] < there)
        total, _, _, wordings = max(earlier, default=(0.0, 0, 0, ()))
        series.append((total + weight, here, there, (*wordings, wording)))
    total, _, _, wordings = max(series, default=(0.0, 0, 0, ()))
    # A name that signs off looks like a heading, and a writer may close with a stock sentence or two.
    headings = sum(min(text.first[w].weight, other.first[w].weight) >= _DOUBTFUL for w in wordings)
    if total < _FORM or (headings < 2 and len(wordings) * _SENTENCE < _FORM):
        return ()
    if 2 * len(wordings) < len(pairs):
        return wordings
    # A form's title stands over its first heading, and its last line over nothing.
    return [here.wording for here, _ in pairs]
