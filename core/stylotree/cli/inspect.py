"""`stylotree inspect`."""

import argparse

from stylotree.base.phrases import counted, listed, shortened
from stylotree.cli.intake_options import add_intake_options, choices_of
from stylotree.cli.terminal import AddCommand, TerminalProgress, print_json, print_wrapped


def register(add_command: AddCommand) -> None:
    command = add_command("inspect", help="print what the analysis will see of some files, and what is wrong with them")
    command.add_argument("paths", metavar="PATH", nargs="+", help="files or folders")
    command.add_argument("--json", action="store_true", help="print the result as JSON")
    add_intake_options(command)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.inspection import inspect

    with TerminalProgress() as progress:
        inspection = inspect(options.paths, progress, choices_of(options))
    if options.json:
        print_json(inspection)
        return
    for document in inspection.documents:
        sender = None if document.sender in (None, document.author) else f"from {document.sender}"
        facts = [document.author, sender, document.assignment, document.date]
        facts += [counted(document.words, "word"), document.format, document.encoding]
        print_wrapped(f"{document.file} ({', '.join(filter(None, facts))}){'' if document.used else ': not used'}")
        for removed in document.excluded:
            print_wrapped(f"Left out, {removed.reason}: {shortened(' '.join(removed.text.split()), 160)}", "  ")
        print_wrapped(document.text, "    ")
        print()
    if inspection.left_out:
        counts = [counted(count, kind) for kind, count in inspection.left_out.items()]
        print_wrapped(f"Left out: {listed(counts, len(counts))}.")
    for finding in inspection.findings:
        print_wrapped(finding.message)
