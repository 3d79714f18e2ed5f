"""How much a case takes. All are far above real casework, and keep a stray or crafted file from filling memory."""

import zipfile

from stylotree.evidence.document import Refusal

MAX_FILE_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_FILES = 200_000
MAX_NESTING = 3
MAX_TEXT_CHARACTERS = 20_000_000
MAX_CASE_WORDS = 20_000_000


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("too-large", f"it holds more than {MAX_FILE_BYTES // 10**6} MB. Split it, and add the parts.")


def check_length(characters: int) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        raise Refusal("too-large", f"its text is over {MAX_TEXT_CHARACTERS:,} characters. Split it, and add the parts.")


def check_package(archive: zipfile.ZipFile) -> None:
    """For an office file, which is a zip that its library unpacks whole."""
    check_size(sum(entry.file_size for entry in archive.infolist()))
