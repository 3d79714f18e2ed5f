"""`stylotree screen`."""

import argparse
from typing import TYPE_CHECKING

from stylotree.cli.terminal import (
    AddCommand,
    add_comparison_options,
    add_shared_options,
    answer,
    print_advice,
    print_wrapped,
    printable,
)

if TYPE_CHECKING:
    from stylotree.questions.submissions.result import ClassResult


def register(add_command: AddCommand) -> None:
    command = add_command("screen", help="weigh whether each student wrote what they handed in")
    command.add_argument("known", metavar="KNOWN", help="earlier work: a folder or zip with one sub-folder per student")
    command.add_argument(
        "claimed", metavar="CLAIMED", help="the work handed in, laid out alike, or a course's download"
    )
    add_comparison_options(command)
    command.add_argument("--sheets", metavar="DIR", help="write a sheet for each student into this new or empty folder")
    add_shared_options(command)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.submissions import screen

    answer(screen, options, _print_plainly)


def _print_plainly(found: "ClassResult") -> None:
    from stylotree.questions.submissions.result import LIMITS

    print_wrapped(f"{found.conclusion} {found.by_chance}")
    print()
    lines = [list(found.results[0].row), *(list(map(printable, result.row.values())) for result in found.results)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
    print()
    for result in found.results:
        if result.verdict == "flagged" or result.log10_lr is None or len(found.results) == 1:
            print_wrapped(f"{result.file}: {result.conclusion}")
            print_wrapped(f"{result.reason} {result.context}", "  ")
            print()
    if found.pointers:
        for sentence in [*found.pointers, found.pointer_caution]:
            print_wrapped(sentence)
        print()
    if len(found.scored) > 1:
        print_wrapped(found.assumed)
    if found.scored:
        print_wrapped(" ".join([found.reliability(found.scored[0]), *LIMITS[:2]]))
    print_advice(result.kinds for result in found.results)
