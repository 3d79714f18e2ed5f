"""`stylotree verify`."""

import argparse

from stylotree.cli.terminal import (
    AddCommand,
    TerminalProgress,
    add_language_overrule,
    add_output_options,
    add_parser_options,
    add_population_option,
    print_json,
    print_wrapped,
    say_findings,
)


def register(add_command: AddCommand) -> None:
    command = add_command("verify", help="weigh whether one person wrote two texts")
    command.add_argument("known", metavar="KNOWN", nargs="?", help="one author's file or folder")
    command.add_argument("questioned", metavar="QUESTIONED", nargs="*", help="the questioned texts: files or folders")
    command.add_argument("--problems", metavar="DIR", help="instead, a folder of NAME/known*.txt and NAME/unknown.txt")
    command.add_argument("--reference", metavar="DIR", help="other writers in the same genre, one sub-folder each")
    command.add_argument("--model", metavar="DIR", help="a verifier from train-verifier (default: the shipped one)")
    add_population_option(command)
    add_parser_options(command, None)
    add_language_overrule(command)
    add_output_options(command)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.api import verify

    with TerminalProgress() as progress:
        verification = verify(
            options.known,
            options.questioned,
            problems=options.problems,
            reference=options.reference,
            model=options.model,
            population=options.population,
            parser=options.parser,
            parser_model=options.parser_model,
            language=options.language,
            any_language=options.any_language,
            case=options.case,
            report=options.report,
            progress=progress,
        )
    say_findings(verification.findings)
    if options.json:
        print_json(verification)
        return
    for result in verification.results:
        print_wrapped(f"{result.name}: {result.conclusion}")
        print_wrapped(result.reason, "  ")
        if result.score is not None and result.log10_lr is None:
            print_wrapped(f"Uncalibrated score: {result.score:+.3f}", "  ")
        if result.inputs:
            print_wrapped(f"Inputs: {'; '.join(result.inputs)}.", "  ")
        if result.population:
            print_wrapped(result.population.summary, "  ")
        print()
