"""`stylotree attribute`."""

import argparse
import gc
from typing import TYPE_CHECKING

from stylotree.cli.terminal import (
    AddCommand,
    TerminalProgress,
    add_language_overrule,
    add_output_options,
    add_parser_options,
    print_json,
    print_wrapped,
    say_findings,
)

if TYPE_CHECKING:
    from stylotree.attribution.result import Attribution

_RANKS_SHOWN = 5
_OBJECTS_PER_COLLECTION = 100_000


def register(add_command: AddCommand) -> None:
    command = add_command("attribute", help="rank the candidates for each disputed text")
    command.add_argument(
        "known", metavar="KNOWN", help="a folder or zip with one sub-folder per author, a mailbox or a table"
    )
    command.add_argument("questioned", metavar="QUESTIONED", nargs="*", help="the disputed texts: files or folders")
    command.add_argument(
        "--preset", default="default", choices=["default", "paper", "topic-masked"], help="the method that ranks"
    )
    command.add_argument("--reference", metavar="DIR", help="other writers in the same genre, to try as outsiders")
    command.add_argument("--cross-checks", action="store_true", help="also try other methods, resampling and passages")
    add_parser_options(command)
    add_language_overrule(command)
    add_output_options(command)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    # Imports and stored results are mostly objects that stay. Sweeping them often costs a tenth of a short run.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    from stylotree.workflow.api import attribute

    with TerminalProgress() as progress:
        attribution = attribute(
            options.known,
            options.questioned,
            preset=options.preset,
            parser=options.parser,
            parser_model=options.parser_model,
            language=options.language,
            any_language=options.any_language,
            reference=options.reference,
            cross_checks=options.cross_checks,
            case=options.case,
            report=options.report,
            progress=progress,
        )
    say_findings(attribution.findings)
    if options.json:
        print_json(attribution)
    else:
        _print_plainly(attribution)


def _print_plainly(attribution: "Attribution") -> None:
    from stylotree.attribution import strip
    from stylotree.attribution.opinions import agreement
    from stylotree.attribution.validation import NO_VALIDATION

    for result in attribution.results:
        print_wrapped(f"{result.file}: {result.conclusion}")
        print_wrapped(result.reason, "  ")
        if result.topic:
            print_wrapped(f"{result.reliability} {result.topic.summary}", "  ")
        if checks := result.cross_checks:
            print_wrapped(
                f"{agreement(checks.methods)} {checks.stability.summary} {strip.summary(checks.passages)}", "  "
            )
        for entry in result.ranking[:_RANKS_SHOWN]:
            print_wrapped(f"{entry.score:+.3f}  {entry.author}", "  ")
        print()
    print_wrapped(attribution.validation.summary if attribution.validation else NO_VALIDATION)
