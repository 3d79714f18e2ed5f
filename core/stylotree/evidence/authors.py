"""Who wrote each delivered text: by a list, a column, a folder, the mail's sender or the file's name."""

import unicodedata
from collections import Counter
from dataclasses import replace
from pathlib import PurePosixPath

from stylotree.evidence.document import Finding, Refusal, Role, Submission
from stylotree.evidence.formats import mail, suffix_of
from stylotree.evidence.sources import Delivery


def submissions(delivery: Delivery, role: Role, author: str | None = None) -> tuple[list[Submission], list[Finding]]:
    """A known or reference text whose author cannot be told keeps None."""
    findings = list(delivery.findings)
    files, senders = _with_envelopes(delivery.files)
    if role not in ("known", "reference"):
        return [replace(file, role=role, author=None) for file in files], findings
    if delivery.listed and author is None:
        return _as_listed(delivery, files, role)
    paths = [_folders(file) for file in files]
    depth = 0 if author else _wrapping_depth(paths)
    folders = [author or (path[depth] if len(path) > depth else None) for path in paths]
    own = [file.author or sender for file, sender in zip(files, senders, strict=True)]
    named = _from_names(files)
    if (
        author is None
        and len(set(folders)) == 1
        and len({one or other for one, other in zip(own, named, strict=True)} - {None}) > 1
    ):
        folders = [None] * len(files)  # one folder around several writers only wraps them
    shared = _containers_of_several(files, own)
    found = []
    for file, folder, stated, by_name in zip(files, folders, own, named, strict=True):
        writer = stated if file.container in shared else folder or stated or by_name
        name = file.name.split("/", depth)[-1]
        found.append(replace(file, name=name, role=role, author=writer and unicodedata.normalize("NFC", writer)))
    return found, findings


def unattributed(file: Submission) -> Finding:
    if file.container:
        return Refusal("no-author", "it has no author. Fill in its author column, or its sender.").about(file.name)
    cause = "it is in no author's folder. Move it into a folder named after its author, or name it Author_Title."
    return Refusal("no-author", cause).about(file.name)


def _with_envelopes(files: list[Submission]) -> tuple[list[Submission], list[str | None]]:
    """Mail gets its date. A sender goes by their name, with the address too where two share it."""
    envelopes = [
        mail.envelope(file.data) if (file.format or suffix_of(file.name)) == "eml" else ("", "", file.date)
        for file in files
    ]
    names = {address: name for name, address, _ in reversed(envelopes) if name}
    namesakes = Counter(names.values())

    def sender(address: str) -> str | None:
        name = names.get(address)
        return (name if namesakes[name] == 1 else f"{name} <{address}>") if name else address or None

    dated = [replace(file, date=date) for file, (_, _, date) in zip(files, envelopes, strict=True)]
    return dated, [sender(address) for _, address, _ in envelopes]


def _as_listed(delivery: Delivery, files: list[Submission], role: Role) -> tuple[list[Submission], list[Finding]]:
    """JGAAP's paths are those of another machine, so a file is found by the longest end of its path."""
    found, findings = [], list(delivery.findings)
    by_name: dict[str, list[Submission]] = {}
    for file in files:
        by_name.setdefault(PurePosixPath(file.name).name, []).append(file)
    for entry in delivery.listed:
        parts = PurePosixPath(entry.path).parts
        if namesakes := by_name.get(parts[-1]):
            file = max(namesakes, key=lambda file: _shared_end(PurePosixPath(file.name).parts, parts))
            found.append(replace(file, role=role if entry.author else "disputed", author=entry.author))
        else:
            cause = "the corpus list names it, and it is not among the files. Add it together with the list."
            findings.append(Refusal("missing", cause).about(entry.path))
    used = {file.name for file in found}
    cause = "the corpus list does not name it. Add a row for it, or add it on its own."
    return found, findings + [Refusal("no-author", cause).about(file.name) for file in files if file.name not in used]


def _shared_end(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    return next((n for n, (a, b) in enumerate(zip(one[::-1], other[::-1], strict=False)) if a != b), len(other))


def _folders(file: Submission) -> tuple[str, ...]:
    """A mailbox or a table is not a folder."""
    return PurePosixPath(file.name).parts[: -2 if file.container else -1]


def _from_names(files: list[Submission]) -> list[str | None]:
    """stylo's convention: Author_Title.txt."""
    names = [PurePosixPath(file.name).parts[-2 if file.container else -1] for file in files]
    return [name.partition("_")[0].strip() or None if "_" in name else None for name in names]


def _containers_of_several(files: list[Submission], own: list[str | None]) -> set[str]:
    """A mailbox or table with several writers is not the work of whoever's folder it is in."""
    writers = Counter(container for container, _ in {(f.container, w) for f, w in zip(files, own, strict=True) if w})
    return {container for container, count in writers.items() if container and count > 1}


def _wrapping_depth(paths: list[tuple[str, ...]]) -> int:
    depth = 0
    while len({path[depth] for path in paths if len(path) > depth}) == 1 and any(len(p) > depth + 1 for p in paths):
        depth += 1
    return depth
