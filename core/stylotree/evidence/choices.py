"""What the analyst may settle before files are read, and what intake asks where it would have to guess."""

from dataclasses import dataclass
from typing import Literal

AuthorsFrom = Literal["folder", "sender", "file-name"]


@dataclass(frozen=True)
class Choices:
    """None leaves it to intake. A column is named by its title, and "" says that there is none."""

    text_column: str | None = None
    author_column: str | None = None
    date_column: str | None = None
    day_first: bool | None = None
    """For dates that could be read either way round."""
    authors_from: AuthorsFrom | None = None
    sender: str | None = None
    """A name or an address: only this person's messages are kept."""


NO_CHOICES = Choices()


@dataclass(frozen=True)
class Doubt:
    option: str
    """The field of `Choices` that settles it."""
    cause: str
    """One sentence, which names the file."""
    answers: list[tuple[str, str]]
    """Each value that would settle it, with a plain label."""
    file: str = ""

    @property
    def message(self) -> str:
        """For the command line, which cannot ask."""
        values = " or ".join(f'"{value}"' for value, _ in self.answers)
        return f"{self.cause} Settle it with --{self.option.replace('_', '-')} {values}."
