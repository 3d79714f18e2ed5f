"""The `stylotree` command. Each sub-command imports its machinery only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from stylotree.base.errors import EXPECTED_FAILURES, explain_failure
from stylotree.base.process import own_this_process
from stylotree.base.version import VERSION
from stylotree.cli import (
    app,
    archive,
    attribute,
    case,
    changes,
    experiment,
    fit,
    group,
    inspect,
    screen,
    search,
    sngrams,
    train_verifier,
    verify,
)
from stylotree.cli.terminal import say


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="stylotree", description="A forensic authorship workbench that runs on your own machine.")
    parser.add_argument("--version", action="version", version=f"stylotree {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    questions = (attribute, verify, screen, changes, group, search, archive)
    for module in (app, *questions, inspect, sngrams, experiment, case, train_verifier, fit):
        module.register(commands.add_parser)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name need not fit the terminal's encoding
    if arguments is None:  # the command itself, and not a program that calls it
        own_this_process()
    status = None
    try:
        status = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `stylotree sngrams ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except EXPECTED_FAILURES as error:
        say(f"stylotree: {explain_failure(error)}")
        return 2
    except KeyboardInterrupt:
        return 130
    return status or 0
