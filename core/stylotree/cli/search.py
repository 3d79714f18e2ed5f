"""`stylotree search`."""

import argparse
from typing import TYPE_CHECKING

from stylotree.cli.terminal import AddCommand, add_kind_options, add_shared_options, answer, print_table, print_wrapped

if TYPE_CHECKING:
    from stylotree.questions.search.result import Pairs, Search


def register(add_command: AddCommand) -> None:
    command = add_command("search", help="list the accounts of a collection that write like a text, or like each other")
    command.add_argument("known", metavar="KNOWN", help="an archive, or anything that attribute takes")
    command.add_argument("questioned", metavar="QUESTIONED", nargs="*", help="the texts to search for")
    command.add_argument("--pairs", action="store_true", help="list the pairs of accounts that may be one person")
    command.add_argument("--top", metavar="N", type=int, default=20, help="how many to list (default: 20)")
    command.add_argument("--together", action="store_true", help="take all the questioned texts as one writer's")
    command.add_argument("--csv", metavar="FILE", help="write the leads to this file")
    add_kind_options(command)
    add_shared_options(command, None)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.search import search

    answer(search, options, _print_pairs if options.pairs else _print_leads)


def _print_leads(found: "Search") -> None:
    from stylotree.questions.search.result import ORDER

    if found.count > 1:
        print_wrapped(f"{found.conclusion} {found.caveat}")
        print_table(found.first_leads)
    for result in found.results:
        print_wrapped(f"{result.file}: {result.conclusion}")
        print_wrapped(result.reason(found.accounts), "  ")
        if result.leads:
            print_wrapped(f"{result.reliability} {result.assumed}", "  ")
            print_table(result.rows)
    if found.count:
        print_wrapped(ORDER)


def _print_pairs(found: "Pairs") -> None:
    from stylotree.questions.search.result import ORDER

    print_wrapped(f"{found.conclusion} {found.reason}")
    print_table(found.rows)
    print_wrapped(f"{found.reliability} {ORDER}")
