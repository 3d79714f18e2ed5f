"""`stylotree changes`."""

import argparse
from typing import TYPE_CHECKING

from stylotree.cli.terminal import AddCommand, add_shared_options, answer, print_wrapped

if TYPE_CHECKING:
    from stylotree.questions.changes.result import Changes

_HABITS_SHOWN = 4


def register(add_command: AddCommand) -> None:
    command = add_command("changes", help="find where someone else takes over a chat or a document")
    command.add_argument("paths", metavar="PATH", nargs="+", help="chats, mailboxes or documents: files or folders")
    command.add_argument(
        "--known", metavar="KNOWN", help="one person's known writing, or a sub-folder for each of several"
    )
    command.add_argument(
        "--together", action="store_true", help="read all the texts as one, in the order of their dates"
    )
    add_shared_options(command)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.changes import changes

    answer(changes, options, _print_plainly)


def _print_plainly(found: "Changes") -> None:
    for result in found.results:
        print_wrapped(f"{result.name}: {result.conclusion}")
        print_wrapped(result.reason, "  ")
        for row in result.part_rows if result.changes or any(part.closest for part in result.parts) else ():
            print_wrapped("; ".join(cell for title, cell in row.items() if title not in ("Part", "Words")), "    ")
        for change in result.changes:
            habits = (f"{h.reading}: {h.before:.0f} before, {h.after:.0f} after" for h in change.habits[:_HABITS_SHOWN])
            print_wrapped(f"Per 1,000 words, {change.where}: {'; '.join(habits)}.", "  ")
        print()
    for sentence in dict.fromkeys(result.reliability for result in found.searched):
        print_wrapped(sentence)
