"""`stylotree fit`."""

import argparse
from pathlib import Path

from stylotree.cli.terminal import AddCommand, TerminalProgress, print_figures, say


def register(add_command: AddCommand) -> None:
    command = add_command("fit", help="fit the shipped model again from its pools")
    command.add_argument("data", metavar="DATA", type=Path, help="the folder with the pool-NAME and cross-NAME files")
    command.add_argument("--out", metavar="DIR", type=Path, required=True, help="the engine's folder, as models/engine")
    command.add_argument("--cache", metavar="FILE", type=Path, help="keep the slow steps here, to resume later")
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.training import fit_shipped

    with TerminalProgress() as progress:
        card = fit_shipped(options.data, options.out, options.cache, progress)
    print_figures(card.measured)
    say(f"Saved the model in {options.out}.")
