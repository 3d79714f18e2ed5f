"""Who wrote each delivered text: by a list, its sender, its folder or its name. And where that would be a guess."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from stylotree.base.errors import StylotreeError
from stylotree.base.phrases import counted, listed
from stylotree.evidence.choices import AuthorsFrom, Doubt
from stylotree.evidence.document import NEEDS_AUTHOR, WITH_AUTHOR, Finding, Refusal, Role, Submission
from stylotree.evidence.lists import files_named
from stylotree.evidence.people import OWNER, are_one_name, name_and_address, name_words, names_nobody, people_of
from stylotree.evidence.sources import Delivery, origin_of

# Words that say what a folder or a file holds, and not who wrote it.
_CONTENTS = re.compile(
    r"(?:corpus|corpora|known|reference|author|candidate|text|file|doc|document|data|dataset|set|sample|evidence|all"
    r"|train|training|primary|secondary|export|archive|backup|download|upload|mail|email|inbox|outbox|sent|item|chat"
    r"|message|sms|phone|whatsapp|telegram|chatexport|letter|diary|diaries|note|essay|draft|chapter|report|memo|scan|img"
    r"|assignment|submission|poem|story|stories|novel|blog|tweet|new|folder|my|untitled|readme)s?"
)
_ROLES = {"suspect", "candidate", "author", "writer", "student", "person", "subject", "witness"}
_YEAR = re.compile(r"(?:19|20)\d\d$")
_FULL_NAME_FIRST = re.compile(r"(?:\d+ - )?([^\W\da-z_][^\s\d_]+(?: [^\W\da-z_][^\s\d_]+){1,2}) - ")
_MOST_FILES = 0.75
_NOBODY = ""
"""The author of a reference text that its folder must not name."""


@dataclass
class _Attribution:
    files: list[Submission]
    findings: list[Finding]
    doubts: list[Doubt]


def submissions(delivery: Delivery, role: Role, author: str | None = None) -> tuple[list[Submission], list[Finding]]:
    """A known or reference text whose author cannot be told keeps None."""
    found = _attributed(delivery, role, author)
    names = delivery.renamed
    return [replace(f, author=names[f.author]) if f.author in names else f for f in found.files], found.findings


def doubts(delivery: Delivery, role: Role, author: str | None = None) -> list[Doubt]:
    """What `submissions` would have to guess."""
    choices = delivery.choices
    needs_authors = choices.sender or (role in NEEDS_AUTHOR and choices.authors_from in (None, "sender"))
    columns = [doubt for doubt in delivery.column_doubts if doubt.option == "text_column" or needs_authors]
    # Until the columns are settled, there may be no sender to choose.
    return columns or _attributed(delivery, role, author).doubts


def _attributed(delivery: Delivery, role: Role, author: str | None) -> _Attribution:
    found = _Attribution([replace(file, role=role, author=None) for file in delivery.files], [*delivery.findings], [])
    if not delivery.choices.sender:
        _part_the_nameless(found, role)
    people = people_of(file.sender for file in found.files if file.sender)
    if delivery.listed:
        _apply_lists(found, delivery, takes_authors=role in WITH_AUTHOR and author is None)
    if delivery.choices.sender and found.files:
        found.files = _only_from(delivery.choices.sender, found.files, people)
    if role in WITH_AUTHOR:
        _name_authors(found, delivery, people, author)
    return found


def _part_the_nameless(found: _Attribution, role: Role) -> None:
    """Texts from "[deleted]" or the like may each be by someone else, so they are nobody's known writing."""
    nameless = {sender for sender in {file.sender for file in found.files} if sender and names_nobody(sender)}
    if role not in WITH_AUTHOR:
        found.files = [replace(f, sender=f"{f.sender} ({f.name})") if f.sender in nameless else f for f in found.files]
        return
    if role == "reference":
        found.files = [replace(f, sender=None, author=_NOBODY) if f.sender in nameless else f for f in found.files]
        return
    counts = Counter((origin_of(file), file.sender) for file in found.files if file.sender in nameless)
    for (origin, sender), count in counts.items():
        message = (
            f'Left out of {origin}: {counted(count, "text")} from "{sender}", which may stand for any number of '
            "deleted or nameless accounts. If you know who wrote them, put that name in, and add the file again."
        )
        found.findings.append(Finding(f"{origin}/{sender}", "no-author", message))
    found.files = [file for file in found.files if file.sender not in nameless]


def _apply_lists(found: _Attribution, delivery: Delivery, takes_authors: bool) -> None:
    texts: defaultdict[str, list[Submission]] = defaultdict(list)
    for file in found.files:
        texts[origin_of(file)].append(file)
    found.files, used, refusals = [], set(), []
    refused = {finding.file for finding in delivery.findings}
    for entry, names in files_named(delivery.listed, {*texts, *refused}):
        if len(names) != 1:
            cause = "and it is not among the files. Add it together with the list."
            cause = f"which could be {listed(sorted(names))}. Give its folder too." if names else cause
            refusals.append(Refusal("missing", f"{entry.table} names it, {cause}").about(entry.path))
        elif takes_authors or names[0] not in used:
            used.add(names[0])
            own = texts.get(names[0], [])
            # A list speaks of whole files, and cannot make one writer of a chat's several.
            is_ones = takes_authors and are_one_name(file.sender for file in own if file.sender)
            for file in own:
                file = replace(file, date=entry.date or file.date, assignment=entry.assignment or file.assignment)
                if file.role == "reference" and not entry.author:  # elsewhere, that would mark it as disputed
                    found.files.append(replace(file, author=None if file.sender else _NOBODY))
                    continue
                role = entry.role or file.role if takes_authors else file.role
                found.files.append(replace(file, role=role, author=entry.author or None if is_ones else None))
    # A file that is missing from a list of its neighbours' authors has none.
    is_complete = any(entry.is_complete for entry in delivery.listed)
    authors = defaultdict(set)
    for file in found.files:
        authors[_folders(file)].add(file.author)
    for name, own in texts.items():
        if name in used:
            continue
        has_several = len(authors[_folders(own[0])] - {None, _NOBODY}) > 1
        if not (takes_authors and (is_complete or (has_several and not own[0].sender))):
            found.files += own
        elif own[0].role == "reference":
            found.files += [file if file.sender else replace(file, author=_NOBODY) for file in own]
        else:
            cause = f"{delivery.listed[0].table} does not name it. Add a row for it, or add it on its own."
            refusals.append(Refusal("no-author", cause).about(name))
    found.findings += refusals if takes_authors else []


def _only_from(wanted: str, files: list[Submission], people: dict[str, str]) -> list[Submission]:
    """Texts that are no messages stay."""
    key = unicodedata.normalize("NFC", " ".join(wanted.split())).casefold()
    everyone = sorted(set(people.values()))
    matches = [person for person in everyone if person.casefold() == key] or sorted(
        {person for sender, person in people.items() if key in map(str.casefold, (sender, *name_and_address(sender)))}
    )
    if len(matches) > 1:
        raise StylotreeError(f'"{wanted}" could be {listed(matches, 20)}. Name one of them in full.')
    if not matches:
        step = f"The senders are {listed(everyone, 20)}." if everyone else "These files name no senders."
        raise StylotreeError(f'No message is from "{wanted}". {step}')
    return [file for file in files if people.get(file.sender or "") in matches or not (file.sender or file.container)]


def _name_authors(found: _Attribution, delivery: Delivery, people: dict[str, str], typed: str | None) -> None:
    paths = {origin_of(file): _folders(file) for file in found.files}
    depth = 0 if typed else _wrapping_depth(list(paths.values()))
    groups: defaultdict[str | None, list[Submission]] = defaultdict(list)
    for file in found.files:
        if file.role in WITH_AUTHOR and file.author is None:
            groups[typed or next(iter(paths[origin_of(file)][depth:]), None)].append(file)
    folders = {name_words(folder) for folder in groups if folder}
    authors: dict[int, str | None] = {}
    for folder, files in groups.items():
        group = _Group(delivery, people, folder, files, typed is not None, is_alone=len(groups) == 1)
        authors |= zip(map(id, files), group.authors(folders, found.doubts), strict=True)
    named = ((file, file.author or authors.get(id(file))) for file in found.files)
    found.files = [
        replace(file, name=_shortened(file, depth), author=unicodedata.normalize("NFC", author) if author else None)
        for file, author in named
    ]


@dataclass
class _Group:
    """The texts in one author's folder, under one typed name, or in no folder."""

    delivery: Delivery
    people: dict[str, str]
    folder: str | None
    files: list[Submission]
    is_typed: bool
    is_alone: bool

    def authors(self, folders: set[frozenset[str]], doubts: list[Doubt]) -> list[str | None]:
        source, folder = self.delivery.choices.authors_from, self.folder
        senders: defaultdict[str, set[str]] = defaultdict(set)
        for file in self.files:
            senders[origin_of(file)] |= {self.people[file.sender]} if file.sender else set()
        apart = self._of_several(senders)
        rest = {origin: names for origin, names in senders.items() if origin not in apart}
        by_name = {
            origin: _from_name(origin) for origin, names in senders.items() if not names or source == "file-name"
        }
        if source is None and not self.is_typed and self.files[0].role == "reference":
            by_name = self._sure_names(by_name)
            folder = None if folder and (_says_contents(folder) or names_nobody(folder)) else folder
        if folder and source is None:
            source, doubt = self._source(folder, rest, by_name, folders)
            doubts += [doubt] if doubt else []
        is_wrapper = self._only_wraps() and source != "folder"

        def author(file: Submission) -> str | None:
            origin, person = origin_of(file), self.people.get(file.sender or "")
            if person and person.startswith(OWNER) and self._is_owners(senders[origin]):
                return folder
            if origin in apart or (source == "sender" and person):
                return folder if folder and person and _is_named(folder, person) else person
            if source == "file-name":
                return by_name[origin] or person or (None if is_wrapper else folder)
            return person or by_name.get(origin) if is_wrapper or not folder else folder

        return [author(file) for file in self.files]

    def _sure_names(self, by_name: dict[str, str | None]) -> dict[str, str | None]:
        """A reference needs no author, so none is guessed from a table's name or from rev_1, rev_2 and so on."""
        tables, starts = {origin_of(file) for file in self.files if file.container}, set(by_name.values()) - {None}
        return {
            origin: start if start and origin not in tables and (start[0].isupper() or len(starts) > 1) else None
            for origin, start in by_name.items()
        }

    def _of_several(self, senders: dict[str, set[str]]) -> set[str]:
        """The files that go by their senders wherever they lie: a chat is not the work of whoever's folder it is in."""
        choices, kinds = self.delivery.choices, self.delivery.kinds
        if choices.authors_from == "folder":
            apart = {origin for origin, names in senders.items() if not are_one_name(names)}
        else:
            apart = {origin for origin, names in senders.items() if len(names) > 1}
        for kind in ("chat", "export", "course"):
            own = {origin for origin in senders if kinds.get(origin) == kind}
            is_named = self.is_typed or kind == "chat" or (kind == "export" and choices.authors_from == "folder")
            if not is_named or len({name for origin in own for name in senders[origin]}) > 1:
                apart |= own
        if choices.sender and not self.is_typed and choices.authors_from != "folder":
            apart |= {origin for origin, names in senders.items() if names}
        return apart

    def _source(
        self, folder: str, senders: dict[str, set[str]], by_name: dict[str, str | None], folders: set[frozenset[str]]
    ) -> tuple[AuthorsFrom, Doubt | None]:
        """Whether the folder names these files' author, where their senders or their names say otherwise."""
        names = sorted({name for own in senders.values() for name in own if not name.startswith(OWNER)})
        others = [name for name in names if not are_one_name([name, folder])]
        example = next((origin for origin, own in senders.items() if own.intersection(others)), "")
        where = f"the name {folder}" if self.is_typed else f"the folder {folder}"
        if names and _says_contents(folder) and not self.is_typed:
            return "sender", None
        if others and self.delivery.choices.sender is None:
            are_several = not are_one_name(names)
            is_chat = self.delivery.kinds.get(example) == "chat"
            is_clash = name_words(others[0]) in folders - {name_words(folder)} or _are_strangers(folder, others[0])
            if self.is_alone and not self.is_typed and are_several and others == names:
                return "sender", None
            if are_several or is_clash or (is_chat and not self.is_typed):
                cause = f"{example} is from {min(senders[example])}, and is filed under {where}"
                cause += f", whose texts are from {listed(names)}." if are_several else "."
                answers = [("sender", "Each is by its sender"), ("folder", f"They are by {folder}")]
                return "sender", Doubt("authors_from", cause, answers, example)
        if self.is_alone and not self.is_typed and not _says_contents(folder):
            return "folder", _names_doubt(folder, by_name)
        return "sender" if self._only_wraps() else "folder", None

    def _only_wraps(self) -> bool:
        """A lone folder such as "corpus" is nobody's, if what it holds names writers."""
        writers = {file.sender or _from_name(origin_of(file)) for file in self.files} - {None}
        return self.is_alone and not self.is_typed and _says_contents(self.folder or "") and len(writers) > 1

    def _is_owners(self, senders: set[str]) -> bool:
        """A phone in Ann's folder is hers, unless it has had messages from her."""
        choices, folder = self.delivery.choices, self.folder
        # Once a sender is chosen, the others are no longer here to tell.
        if (
            not folder
            or choices.authors_from == "sender"
            or (not self.is_typed and (choices.sender or _says_contents(folder)))
        ):
            return False
        return not any(are_one_name([sender, folder]) for sender in senders if not sender.startswith(OWNER))


def _names_doubt(folder: str, by_name: dict[str, str | None]) -> Doubt | None:
    """A lone folder may be one author's, or only wrap files that are named Author_Title."""
    counts = Counter(start for start in by_name.values() if start and not are_one_name([start, folder]))
    names = sorted(start for start, count in counts.items() if start[0].isupper() or count > 1 or folder.islower())
    if len(names) < 2 or sum(map(counts.__getitem__, names)) < _MOST_FILES * len(by_name):
        return None
    file = next(origin for origin, start in by_name.items() if start in names)
    cause = f"{file} is in the folder {folder}, and its name starts with {by_name[file]}: either may be its author."
    answers = [("folder", f"They are by {folder}"), ("file-name", f"They are by {listed(names)}")]
    return Doubt("authors_from", cause, answers, file)


def _is_named(folder: str, person: str) -> bool:
    """Whether only the spelling differs. Someone who goes by their address too has a namesake."""
    return name_words(folder) == name_words(person) and not name_and_address(person)[1]


def _are_strangers(folder: str, sender: str) -> bool:
    """Two full names with nothing in common. A folder may as well bear a code, such as "Suspect A"."""
    names = folder, name_and_address(sender)[0]
    are_full = all(re.fullmatch(r"[^\W\d_]{2,}(?:[ ,.'’_-]+[^\W\d_]+)+", name) for name in names)
    return are_full and not name_words(folder) & (name_words(sender) | _ROLES) and not _says_contents(folder)


def _says_contents(name: str) -> bool:
    words = [word for word in name_words(name) if not word.isdigit()]
    is_export = re.match("whatsapp|chatexport", name, re.IGNORECASE)
    return bool(is_export or (words and all(map(_CONTENTS.fullmatch, words)) and not _ROLES.intersection(words)))


def _folders(file: Submission) -> tuple[str, ...]:
    """A mailbox or a table is not a folder."""
    return tuple(origin_of(file).split("/")[:-1])


def _shortened(file: Submission, depth: int) -> str:
    return file.name.split("/", min(depth, origin_of(file).count("/")))[-1]


def _from_name(origin: str) -> str | None:
    """stylo's convention, Author_Title.txt, or that of classrooms: Ann Reed - Title.docx."""
    name = PurePosixPath(origin).name
    if (found := _FULL_NAME_FIRST.match(name)) and not any(map(_CONTENTS.fullmatch, name_words(found[1]))):
        return found[1]
    start, mark, _ = name.partition("_")
    return start.strip() if mark and start.strip() and not _says_contents(start) else None


def _wrapping_depth(paths: list[tuple[str, ...]]) -> int:
    depth = 0
    while len({path[depth] for path in paths if len(path) > depth}) == 1 and any(len(p) > depth + 1 for p in paths):
        # Marjorie/letters and Marjorie/2021 are both Marjorie's.
        outer, below = next(p[depth] for p in paths if len(p) > depth), {p[depth + 1 :] for p in paths} - {()}
        if not _says_contents(outer) and all(
            len(p) == 1 and (_says_contents(p[0]) or _YEAR.match(p[0])) for p in below
        ):
            break
        depth += 1
    return depth
