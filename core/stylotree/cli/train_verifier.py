"""`stylotree train-verifier`."""

import argparse
from pathlib import Path

from stylotree.cli.terminal import AddCommand, TerminalProgress, print_figures, say


def register(add_command: AddCommand) -> None:
    command = add_command("train-verifier", help="train a verifier on your own pairs or authors")
    command.add_argument(
        "data",
        metavar="DATA",
        nargs="+",
        type=Path,
        help="a CSV of [SNIPPET] pairs, a folder with one sub-folder per author, or JSON lines of author and text",
    )
    command.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder for the trained model")
    command.add_argument(
        "--train",
        choices=["head", "siamese", "hybrid"],
        default="head",
        help="head: fit populations and the calibration on top of the shipped model (the default); "
        "siamese: all of it, from hundreds of authors; hybrid: fine-tune RoBERTa on joined pairs",
    )
    command.add_argument(
        "--source",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "TERMS"),
        help="what reports should call each DATA, and its terms of use; give one for each, in order",
    )
    command.add_argument("--epochs", type=int, default=3, metavar="N", help="for the hybrid (default: 3)")
    command.add_argument("--encoder", metavar="NAME", help="another RoBERTa encoder's name or folder")
    command.add_argument("--cache", metavar="FILE", type=Path, help="keep parses and encodings here, to resume later")
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.training import train_verifier

    with TerminalProgress() as progress:
        card = train_verifier(
            options.data,
            options.out,
            options.train,
            options.source,
            epochs=options.epochs,
            encoder=options.encoder,
            cache=options.cache,
            progress=progress,
        )
    print_figures(card.measured)
    say(f"Saved in {options.out}. Use it with `stylotree verify --model`, or on the Verification page.")
