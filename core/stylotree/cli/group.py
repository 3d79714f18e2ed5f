"""`stylotree group`."""

import argparse
from typing import TYPE_CHECKING

from stylotree.cli.terminal import AddCommand, add_shared_options, answer, print_wrapped

if TYPE_CHECKING:
    from stylotree.questions.grouping.result import Grouping


def register(add_command: AddCommand) -> None:
    command = add_command("group", help="sort anonymous texts by writer, and say how many writers there are")
    command.add_argument("paths", metavar="PATH", nargs="+", help="the texts: files or folders")
    add_shared_options(command)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.grouping import group

    answer(group, options, _print_plainly)


def _print_plainly(grouping: "Grouping") -> None:
    from stylotree.questions.grouping.result import FIRM_OR_TENTATIVE

    print_wrapped(f"{grouping.conclusion}. {grouping.reason}")
    print()
    for group in grouping.details:
        print_wrapped(f"{group.name} ({group.row['Standing']}): {group.row['Texts']}")
        if group.log10_lr is not None:
            print_wrapped(group.summary, "  ")
    print()
    for sentence in filter(None, [FIRM_OR_TENTATIVE * bool(grouping.links), grouping.reliability]):
        print_wrapped(sentence)
