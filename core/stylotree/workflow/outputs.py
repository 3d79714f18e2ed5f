"""Files that a command writes: never over evidence or a case, never half-written, and for their owner alone."""

import hashlib
import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.case.database import is_case

PathLike = Path | str
UNFINISHED = ".stylotree-unfinished"
"""Ends the name of a file that is being written. One that a kill leaves is in plain sight, and goes next time."""
_NAME_CHARACTERS = 55
_OPEN_FILES = Path("/proc/self/fd")


def check_output(output: PathLike | None, inputs: Iterable[PathLike | None], case: PathLike | None) -> None:
    """Before any work. `inputs` are the files and folders that the command reads."""
    if output is None or _is_device(path := Path(output)):
        return
    place = path.resolve()
    if path.is_dir() or not place.parent.is_dir() or not os.access(place.parent, os.W_OK):
        raise StylotreeError(f"The output cannot be saved as {output}. Name a file in a folder that you can write to.")
    if (case is not None and place == Path(case).resolve()) or (path.is_file() and is_case(path)):
        raise StylotreeError(f"{output} is a case file, which the output would replace. Name another file.")
    sources = [Path(source) for source in inputs if source is not None and Path(source).exists()]
    around = [*path.absolute().parents, place, *place.parents] if path.exists() else []
    if any(source.samefile(own) for source in sources for own in around):
        raise _is_evidence(output)
    check_outside(output, sources)


def check_not_evidence(output: PathLike | None, digests: Collection[str | None]) -> None:
    """By its bytes, for evidence that a link, a corpus list or an earlier run brought in."""
    if output is not None and Path(output).is_file() and Path(output).stat().st_size:
        with Path(output).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() in digests:
                raise _is_evidence(output)


def check_outside(output: PathLike, inputs: Iterable[PathLike | None]) -> None:
    around = [
        own
        for path in (Path(os.path.normpath(Path(output).absolute())), Path(output).resolve())
        for own in (path, *path.parents)
    ]
    for folder in (Path(source) for source in inputs if source is not None and Path(source).is_dir()):
        if any(own.exists() and folder.samefile(own) for own in around):
            raise StylotreeError(
                f"{output} is inside {folder}, and would be read as evidence next time. Name a place outside it."
            )


def write_output(output: PathLike, data: bytes) -> None:
    if _is_device(Path(output)):
        Path(output).write_bytes(data)
        return
    place = Path(output).resolve()
    draft = place.with_name(place.name[:_NAME_CHARACTERS] + UNFINISHED)
    try:
        draft.unlink(missing_ok=True)
        _write_new(draft, data)
        draft.replace(place)
    except OSError as error:
        raise StylotreeError(f"{output} cannot be written ({error.strerror}). Check the free space.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _write_new(path: Path, data: bytes) -> None:
    """Where the system allows, the file has no name until it is whole, so a kill leaves nothing."""
    nameless = None
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):
            nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    with open(path, "xb", opener=lambda name, flags: nameless or os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        if nameless:
            # Only with a folder's descriptor, which it ignores, does Python follow the link.
            os.link(_OPEN_FILES / str(nameless), path, src_dir_fd=nameless)


def _is_device(path: Path) -> bool:
    """Such as /dev/stdout or a pipe, which must be written to, and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _is_evidence(output: PathLike) -> StylotreeError:
    return StylotreeError(f"{output} is part of the evidence, which the output would replace. Name another file.")
