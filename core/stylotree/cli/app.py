"""`stylotree app` and `stylotree setup`."""

import argparse
import sys

from stylotree.cli.terminal import AddCommand, TerminalProgress, add_parser_options, say


def register(add_command: AddCommand) -> None:
    command = add_command("app", help="open the workbench in a browser")
    command.add_argument(
        "--port", type=int, metavar="N", help="the port on 127.0.0.1 (default: 8501, or the next free)"
    )
    command.set_defaults(run=_run_app)
    command = add_command("setup", help="download the models now, to work offline later")
    command.add_argument(
        "--verifier",
        action="store_true",
        help="also fetch the encoder (500 MB), which serves verification, and small attributions and classes",
    )
    add_parser_options(command)
    command.set_defaults(run=_run_setup)


def _run_app(options: argparse.Namespace) -> None:
    from streamlit.web import cli

    from stylotree.base.locations import app_folder

    # The config file says the same, but an environment variable would overrule it. A flag has the last word.
    flags = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    if options.port is not None:
        flags.append(f"--server.port={options.port}")
    sys.exit(cli.main(["run", str(app_folder() / "app.py"), *flags], prog_name="streamlit"))


def _run_setup(options: argparse.Namespace) -> None:
    from stylotree.parsing.parsers import ParserChoice
    from stylotree.style.pretrained import ROBERTA, pretrained_folder

    with TerminalProgress() as progress:
        parser = ParserChoice(options.parser, options.language or "en", options.parser_model).load(progress)
        if options.verifier:
            pretrained_folder(ROBERTA, progress)
    say(f"Ready: {parser.version}")
    if not options.verifier and options.parser != "none" and options.language in (None, "en"):
        say(
            "Verification, and small attributions and classes, also use the encoder. To work offline, fetch it with "
            "--verifier, or run them with --no-encoder."
        )
