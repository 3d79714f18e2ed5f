"""What the sub-commands share: results go to standard output, all else to standard error."""

import argparse
import json
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from stylotree.cli.intake_options import add_intake_options

if TYPE_CHECKING:
    from stylotree.evidence.document import Finding
    from stylotree.likelihood.kinds import Kinds

_FINDINGS_SAID = 30
AddCommand = Callable[..., argparse.ArgumentParser]


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """A file's name may hold line breaks or terminal commands."""
    return "".join(character if character.isprintable() else " " for character in text)


def print_wrapped(text: str, indent: str = "") -> None:
    print(textwrap.fill(printable(text), 100, initial_indent=indent, subsequent_indent=indent))


def print_table(rows: Sequence[Mapping[str, str]]) -> None:
    """Between blank lines."""
    lines = [list(rows[0]), *(list(map(printable, row.values())) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print("", *("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines), "", sep="\n")


def print_json(value: object) -> None:
    import msgspec

    # Escaped to ASCII, so that it is the same whatever the terminal's encoding.
    print(json.dumps(msgspec.to_builtins(value), indent=2 if sys.stdout.isatty() else None))


class TerminalProgress:
    """One line that updates in a terminal; one line per stage in a log."""

    def __init__(self) -> None:
        self._stage = ""

    def __call__(self, stage: str, done: float) -> None:
        if sys.stderr.isatty() and not stage.endswith("."):  # a sentence is to stay
            print(f"\r\x1b[K{stage}: {done:.0%}", end="", file=sys.stderr, flush=True)
        elif stage != self._stage and not stage.startswith(("Reading", "Checking")):
            say(stage)
        self._stage = stage

    def __enter__(self) -> "TerminalProgress":
        return self

    def __exit__(self, *exception: object) -> None:
        if sys.stderr.isatty():
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def add_shared_options(command: argparse.ArgumentParser, parser: str | None = "spacy") -> None:
    """Those of every question. Each is passed on as the keyword of the same name."""
    command.add_argument("--case", metavar="FILE", help="keep the evidence, parses and results in this case file")
    command.add_argument("--report", metavar="PDF", help="write the report to this file")
    command.add_argument("--title", metavar="TEXT", help="the report's title, which is the case's name")
    command.add_argument("--analyst", metavar="NAME", help="the analyst, for the report")
    command.add_argument("--case-reference", metavar="TEXT", help="the case's reference, for the report")
    command.add_argument("--client", metavar="NAME", help="whom the report is prepared for")
    command.add_argument(
        "--population", metavar="NAME", help="the kind of the known writing, such as mail (default: the closest)"
    )
    add_reading_options(command, parser)


def add_reading_options(command: argparse.ArgumentParser, parser: str | None) -> None:
    command.add_argument("--json", action="store_true", help="print the result as JSON")
    add_parser_options(command, parser)
    command.add_argument("--any-language", action="store_true", help="use texts that seem to be in another language")
    command.add_argument(
        "--dialogue", action=argparse.BooleanOptionalAction, help="whether characters' speech counts (default: it does)"
    )
    command.add_argument(
        "--match-names",
        action=argparse.BooleanOptionalAction,
        help="whether forms of one name, such as reedann and Ann Reed, are one writer (default: they are pointed out)",
    )
    add_intake_options(command)


def add_comparison_options(command: argparse.ArgumentParser) -> None:
    """Those of the questions that set texts against known writing."""
    command.add_argument(
        "--reference", metavar="PATH", help="an archive, or other writers' texts of either side's kind, named or not"
    )
    add_kind_options(command)
    command.add_argument(
        "--encoder",
        action=argparse.BooleanOptionalAction,
        help="whether RoBERTa reads English texts too, which is slow (default: in small cases, and for one candidate)",
    )


def add_kind_options(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--questioned-population", metavar="NAME", help="the kind of the questioned texts (default: the closest)"
    )
    kinds = command.add_mutually_exclusive_group()
    for option, differ, meaning in (
        ("--different-kinds", True, "the known and the questioned writing differ in kind (default: judged)"),
        ("--same-kind", False, "they are of one kind"),
    ):
        kinds.add_argument(option, dest="different_kinds", action="store_const", const=differ, help=meaning)


def answer(question: Callable[..., Any], options: argparse.Namespace, print_plainly: Callable[[Any], None]) -> None:
    """Calls a question's Python function with the command's options, and prints its result."""
    keywords = {name: value for name, value in vars(options).items() if name not in ("run", "json")}
    with TerminalProgress() as progress:
        result = question(**keywords, progress=progress)
    say_findings(result.findings)
    (print_json if options.json else print_plainly)(result)


def add_parser_options(command: argparse.ArgumentParser, default: str | None = "spacy") -> None:
    command.add_argument(
        "--parser",
        default=default,
        choices=["spacy", "stanza", "none"],
        help="the dependency parser; none needs no model",
    )
    command.add_argument("--parser-model", metavar="NAME", help="a spaCy model or a Stanza package, or its folder")
    command.add_argument("--language", metavar="CODE", help="such as en or de (default: detected)")


def print_advice(assumed: "Iterable[Kinds | None]") -> None:
    from stylotree.questions.advice import on_confirming

    if advice := on_confirming(assumed):
        print_wrapped(advice)


def print_figures(figures: Mapping[str, float]) -> None:
    for name, value in figures.items():
        print(f"{name}: {value:.3f}")


def say_findings(findings: "Sequence[Finding]") -> None:
    for finding in findings[:_FINDINGS_SAID]:
        say(finding.message)
    if len(findings) > _FINDINGS_SAID:
        say(f"There are {len(findings) - _FINDINGS_SAID:,} more findings, which --json lists.")
