"""`stylotree verify`."""

import argparse
from typing import TYPE_CHECKING

from stylotree.cli.terminal import (
    AddCommand,
    add_comparison_options,
    add_shared_options,
    answer,
    print_advice,
    print_wrapped,
)

if TYPE_CHECKING:
    from stylotree.questions.verification.result import Verification


def register(add_command: AddCommand) -> None:
    command = add_command("verify", help="weigh whether one person wrote two texts")
    command.add_argument("known", metavar="KNOWN", nargs="?", help="one author's file or folder")
    command.add_argument("questioned", metavar="QUESTIONED", nargs="*", help="the questioned texts: files or folders")
    command.add_argument("--problems", metavar="DIR", help="instead, a folder of NAME/known*.txt and NAME/unknown.txt")
    add_comparison_options(command)
    command.add_argument("--model", metavar="DIR", help="a verifier from train-verifier (default: the shipped one)")
    command.add_argument("--together", action="store_true", help="take all the questioned texts as one writer's")
    command.add_argument(
        "--known-sender", metavar="NAME", help="whose messages to take, where KNOWN has several people's"
    )
    command.add_argument(
        "--known-name", metavar="NAME", help="the known writer, for the report (default: the folder's name)"
    )
    add_shared_options(command, None)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.api import verify

    answer(verify, options, _print_plainly)


def _print_plainly(verification: "Verification") -> None:
    for result in verification.results:
        print_wrapped(f"{result.name}: {result.conclusion}")
        print_wrapped(result.reason, "  ")
        if result.batch:
            print_wrapped(f"{result.batch.assumption} {result.batch.course}", "  ")
        if result.score is not None and result.log10_lr is None:
            print_wrapped(f"Uncalibrated score: {result.score:+.3f}", "  ")
        if result.inputs:
            print_wrapped(f"Inputs: {'; '.join(result.inputs)}.", "  ")
        if result.population:
            print_wrapped(result.population.summary, "  ")
        print()
    print_advice(result.kinds for result in verification.results)
