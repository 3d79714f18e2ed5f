"""`stylotree screen`."""

import argparse
from typing import TYPE_CHECKING

from stylotree.cli.terminal import (
    AddCommand,
    add_comparison_options,
    add_shared_options,
    answer,
    print_advice,
    print_table,
    print_wrapped,
)

if TYPE_CHECKING:
    from stylotree.questions.submissions.result import ClassResult


def register(add_command: AddCommand) -> None:
    command = add_command("screen", help="weigh whether each student wrote what they handed in")
    command.add_argument(
        "known", metavar="KNOWN", help="earlier work: an archive, or a folder or zip with one sub-folder per student"
    )
    command.add_argument(
        "claimed", metavar="CLAIMED", help="the work handed in, laid out alike, or a course's download"
    )
    add_comparison_options(command)
    command.add_argument("--sheets", metavar="DIR", help="write a sheet for each student into this new or empty folder")
    command.add_argument("--timeline", metavar="STUDENT", help="also weigh each of their texts against their others")
    add_shared_options(command)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.submissions import screen

    answer(screen, options, _print_plainly)


def _print_plainly(found: "ClassResult") -> None:
    from stylotree.questions.submissions.result import LIMITS
    from stylotree.questions.submissions.timeline import CAPTION, TOO_FEW

    print_wrapped(f"{found.conclusion} {found.by_chance}")
    print_table([result.row for result in found.results])
    for result in found.results:
        if result.verdict == "flagged" or result.copies or result.log10_lr is None or len(found.results) == 1:
            print_wrapped(f"{result.file}: {result.conclusion}")
            print_wrapped(f"{result.reason_with_sources} {result.context}", "  ")
            print()
    if found.pointers:
        for sentence in [*found.pointers, found.pointer_caution]:
            print_wrapped(sentence)
        print()
    if len(found.scored) > 1:
        print_wrapped(found.assumed)
    if found.scored:
        print_wrapped(" ".join([found.reliability(found.scored[0]), *LIMITS[:2]]))
    if found.timeline:
        print_table([moment.row for moment in found.timeline])
    if found.timeline is not None:
        print_wrapped(CAPTION if found.timeline else TOO_FEW)
    print_advice(result.kinds for result in found.results)
