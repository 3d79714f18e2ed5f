"""What Moodle, Canvas, Brightspace and Blackboard make of the work handed in for an assignment."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePosixPath

from stylotree.evidence.formats.plain import decode

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assign(?:submission|(?P<feedback>feedback))_.*")
_CANVAS = re.compile(
    r"(?P<name>[^\W\dA-Z_][^\sA-Z_]*)_(?:LATE_|late_)?(?P<id>[1-9]\d\d+)_(?P<rest>[1-9]\d\d+_.+|(?:text|link)\..+)"
)
_CANVAS_ANONYMOUS = re.compile(r"anon_(?:LATE_|late_)?(?P<id>[A-Za-z\d]{5})_(?P<rest>\d+_.+|(?:text|link)\..+)")
_BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<date>[^-]*\b\d{4}\b[^-]*?)(?: ?- .+)?")
_BLACKBOARD = re.compile(
    r"(?P<assignment>.+?)_(?P<id>[^_]+)_(?:attempt|Versuch|tentative|intento|poging)_"
    r"(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?P<rest>.*)"
)
_STUDENT = re.compile(r"\W*\w+ ?: *(.+?) \(([^()\n]+)\)\s*\n\w+ ?: *(.+)")
_TYPED = re.compile(r"^Submission Field:\s*(?!\s|There is no student)(.*?)^Comments:", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"<h1>.*?</h1>", re.DOTALL)
_DOWNLOAD = re.compile(r"submissions(?:[ _-]*\(?\d+\)?)?", re.IGNORECASE)


@dataclass(frozen=True)
class Work:
    student: str
    account: str
    """Empty where the download has none that lasts from one assignment to the next."""
    assignment: str | None
    date: str | None = None
    typed: str | None = None
    """HTML that the student typed into a page that is otherwise the system's."""
    left_out: str | None = None
    """What it is, if not the student's work."""


_Files = Sequence[tuple[PurePosixPath, bytes]]
_Found = Iterator[tuple[int, Work]]


def course_work(files: _Files) -> dict[int, Work]:
    """By their place among the files, for those that are from a course."""
    return dict(
        [*_canvas(files), *_canvas_anonymous(files), *_brightspace(files), *_blackboard(files), *_moodle(files)]
    )


def _named(files: _Files, form: re.Pattern[str]) -> Iterator[tuple[int, tuple[str, ...], re.Match[str]]]:
    """With the folders above. The name may be a folder's too, or that of a zip that the student handed in."""
    for number, (path, _) in enumerate(files):
        for depth, part in enumerate(path.parts):
            if found := form.fullmatch(part):
                yield number, path.parts[:depth], found
                break


def _assignment(folders: tuple[str, ...]) -> str | None:
    """Canvas calls every download "submissions"."""
    if len(folders) > 1 and folders[-1].lower() == "submissions":
        return folders[-2]
    return folders[-1] if folders else None


def _moodle(files: _Files) -> _Found:
    """A student has another number in each assignment, so it only tells namesakes apart."""
    named = list(_named(files, _MOODLE))
    numbers = defaultdict(set)
    for _, folders, found in named:
        numbers[folders, found["name"]].add(found["id"])
    for number, folders, found in named:
        student = found["name"].replace("_", " ") + f" ({found['id']})" * (len(numbers[folders, found["name"]]) > 1)
        yield number, Work(student, "", _assignment(folders), left_out=found["feedback"] and "feedback file")


def _canvas(files: _Files) -> _Found:
    named = list(_named(files, _CANVAS))
    students = defaultdict(set)
    for _, folders, found in named:
        students[folders].add((found["name"], found["id"]))
    enrolled = {student for own in students.values() if _is_class(own) for student in own}
    for number, folders, found in named:
        if (found["name"], found["id"]) in enrolled or students[folders] & enrolled or _is_download(folders):
            work = Work(found["name"], found["id"], _assignment(folders))
            yield number, _as_canvas_has_it(work, found["rest"], files[number][1])


def _canvas_anonymous(files: _Files) -> _Found:
    """Marked blind, a student has a code that holds for one assignment."""
    for number, folders, found in _named(files, _CANVAS_ANONYMOUS):
        work = Work(f"Student {found['id']}", "", _assignment(folders))
        yield number, _as_canvas_has_it(work, found["rest"], files[number][1])


def _as_canvas_has_it(work: Work, name: str, data: bytes) -> Work:
    if name == "text.html":
        return replace(work, typed=_HEADING.sub("", decode(data).text, count=1))
    return replace(work, left_out="bare link") if name == "link.html" else work


def _brightspace(files: _Files) -> _Found:
    named = list(_named(files, _BRIGHTSPACE))
    for number, folders, found in named:
        date = None
        with suppress(ValueError):  # it is written in the teacher's language
            padded = re.sub(r" (\d{3} [AP]M)", r" 0\1", found["date"])
            date = str(datetime.strptime(padded, "%b %d, %Y %I%M %p"))
        assignment = re.sub(r" Download .*\d{4}.*", "", folders[-1]) if folders else None
        yield number, Work(found["name"], found["id"], assignment, date)
    indexes = {(*folders, "index.html") for _, folders, _ in named}
    yield from (
        (n, Work("", "", None, left_out="receipt")) for n, (path, _) in enumerate(files) if path.parts in indexes
    )


def _is_class(students: set[tuple[str, str]]) -> bool:
    """Other files are named word_123_456_word too. It takes several names, each with a number that is no date."""
    names, numbers = map(set, zip(*students, strict=True))
    are_dates = all(re.fullmatch(r"(?:1[6-9]|20)\d\d(?:[01]\d(?:[0-3]\d)?)?", number) for number in numbers)
    return 1 < len(students) == len(numbers) < 2 * len(names) and not are_dates


def _is_download(folders: tuple[str, ...]) -> bool:
    return bool(folders and _DOWNLOAD.fullmatch(folders[-1]))


def _blackboard(files: _Files) -> _Found:
    """The files give only the user's name. A receipt beside them gives the student's."""
    named = list(_named(files, _BLACKBOARD))
    receipts = {number: decode(files[number][1]).text for number, _, found in named if found["rest"] == ".txt"}
    attempts = {
        found.string.removesuffix(".txt"): stated.groups()
        for number, _, found in named
        if (stated := _STUDENT.match(receipts.get(number, "")))
    }
    for number, _, found in named:
        unstated = found["id"], found["id"], found["assignment"]
        student, account, assignment = attempts.get(found.string[: found.start("rest")], unstated)
        work = Work(student, account, assignment.strip(), f"{found['day']} {found['time'].replace('-', ':')}")
        if number in receipts:
            typed = _TYPED.search(receipts[number])
            work = replace(work, typed=typed[1]) if typed and typed[1].strip() else replace(work, left_out="receipt")
        yield number, work
