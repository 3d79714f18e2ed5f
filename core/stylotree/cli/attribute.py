"""`stylotree attribute`."""

import argparse
from typing import TYPE_CHECKING

from stylotree.cli.terminal import (
    AddCommand,
    add_comparison_options,
    add_shared_options,
    answer,
    print_advice,
    print_wrapped,
)

if TYPE_CHECKING:
    from stylotree.questions.attribution.result import Attribution

_RANKS_SHOWN = 5


def register(add_command: AddCommand) -> None:
    command = add_command("attribute", help="rank the candidates for each disputed text")
    command.add_argument(
        "known", metavar="KNOWN", help="a folder or zip with one sub-folder per author, a mailbox, a chat or a table"
    )
    command.add_argument("questioned", metavar="QUESTIONED", nargs="*", help="the disputed texts: files or folders")
    command.add_argument(
        "--preset", default="default", choices=["default", "paper", "topic-masked"], help="the method that ranks"
    )
    add_comparison_options(command)
    command.add_argument("--cross-checks", action="store_true", help="also try other methods and resampling")
    command.add_argument("--together", action="store_true", help="take all the questioned texts as one writer's")
    add_shared_options(command)
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.workflow.api import attribute

    answer(attribute, options, _print_plainly)


def _print_plainly(attribution: "Attribution") -> None:
    from stylotree.likelihood.scale import as_ratio
    from stylotree.questions.attribution.baselines import agreement

    for result in attribution.results:
        print_wrapped(f"{result.file}: {result.conclusion}")
        print_wrapped(result.reason, "  ")
        if result.batch:
            print_wrapped(f"{result.batch.assumption} {result.batch.course}", "  ")
        for sentence in attribution.reliability(result) if result.ranking else ():
            print_wrapped(sentence, "  ")
        if result.topic and not result.parts:
            print_wrapped(result.topic.summary, "  ")
        if checks := result.cross_checks:
            print_wrapped(f"{agreement(checks.methods)} {checks.stability.summary}", "  ")
        for part in result.parts:
            print_wrapped(f"{part.file}: {part.conclusion}. {part.reason}", "    ")
        for entry in result.ranking[: _RANKS_SHOWN * (not result.parts)]:
            ratio = "no ratio" if entry.log10_lr is None else f"ratio {as_ratio(entry.log10_lr)}"
            score = f"score {entry.score:+.3f}, default method's " * bool(attribution.recipe)
            print_wrapped(f"{entry.author}: {score}{ratio}", "  - ")
        print()
    if any(map(attribution.calls_for_a_search, attribution.scored)):
        print_wrapped("These are more candidates than could be named here. `stylotree search` lists leads among them.")
    for sentence in filter(
        None, [attribution.from_search, attribution.whose_figures, attribution.grounds, attribution.accuracy]
    ):
        print_wrapped(sentence)
    print_advice(result.kinds for result in attribution.results)
