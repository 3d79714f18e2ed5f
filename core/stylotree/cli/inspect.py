"""`stylotree inspect`."""

import argparse

from stylotree.base.phrases import counted, shortened
from stylotree.cli.terminal import AddCommand, TerminalProgress, print_json, print_wrapped


def register(add_command: AddCommand) -> None:
    command = add_command("inspect", help="print what the analysis will see of some files, and what is wrong with them")
    command.add_argument("paths", metavar="PATH", nargs="+", help="files or folders")
    command.add_argument("--json", action="store_true", help="print the result as JSON")
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.inspection import inspect

    with TerminalProgress() as progress:
        inspection = inspect(options.paths, progress)
    if options.json:
        print_json(inspection)
        return
    for document in inspection.documents:
        facts = [document.author, document.date, counted(document.words, "word"), document.format, document.encoding]
        print_wrapped(f"{document.file} ({', '.join(filter(None, facts))}){'' if document.used else ': not used'}")
        for removed in document.excluded:
            print_wrapped(f"Left out, {removed.reason}: {shortened(' '.join(removed.text.split()), 160)}", "  ")
        print_wrapped(document.text, "    ")
        print()
    for finding in inspection.findings:
        print_wrapped(finding.message)
