"""`stylotree archive`."""

import argparse

from stylotree.cli.terminal import AddCommand, add_reading_options, answer, print_wrapped


def register(add_command: AddCommand) -> None:
    command = add_command("archive", help="add texts to a collection that searches and cases can draw on")
    command.add_argument("file", metavar="FILE", help="the archive, which is made if need be")
    command.add_argument("paths", metavar="PATH", nargs="*", help="texts with their authors: folders, chats or tables")
    command.add_argument("--erase", metavar="NAME", action="append", default=[], help="erase this person for good")
    command.add_argument(
        "--dask", metavar="ADDRESS", help="share the work with this cluster, to which the texts are then sent"
    )
    command.add_argument("--title", metavar="TEXT", help="the archive's name")
    add_reading_options(command, None)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.archive import archive

    answer(archive, options, lambda holdings: print_wrapped(holdings.summary))
