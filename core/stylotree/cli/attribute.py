"""`stylotree attribute`."""

import argparse
from typing import TYPE_CHECKING

from stylotree.cli.terminal import (
    AddCommand,
    TerminalProgress,
    add_output_options,
    print_json,
    print_wrapped,
    say,
)

if TYPE_CHECKING:
    from stylotree.attribution.result import Attribution

_RANKS_SHOWN = 5


def register(add_command: AddCommand) -> None:
    command = add_command("attribute", help="rank the candidates for each disputed text")
    command.add_argument("known", metavar="KNOWN", help="a folder with one sub-folder per author, or a zip of one")
    command.add_argument("questioned", metavar="QUESTIONED", nargs="+", help="the disputed texts: files or folders")
    command.add_argument("--preset", default="default", choices=["default"], help="the features to use")
    command.add_argument("--parser", default="spacy", choices=["spacy"], help="the dependency parser")
    command.add_argument("--language", default="en", choices=["en"], help="the language of the texts")
    add_output_options(command)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.api import attribute

    with TerminalProgress() as progress:
        attribution = attribute(
            options.known,
            options.questioned,
            preset=options.preset,
            case=options.case,
            report=options.report,
            progress=progress,
        )
    for finding in attribution.findings:
        say(finding.message)
    if options.json:
        print_json(attribution)
    else:
        _print_plainly(attribution)


def _print_plainly(attribution: "Attribution") -> None:
    from stylotree.attribution.validation import NO_VALIDATION

    for result in attribution.results:
        print_wrapped(f"{result.file}: {result.conclusion}")
        print_wrapped(result.reason, "  ")
        for entry in result.ranking[:_RANKS_SHOWN]:
            print_wrapped(f"{entry.score:+.3f}  {entry.author}", "  ")
        print()
    print_wrapped(attribution.validation.summary if attribution.validation else NO_VALIDATION)
