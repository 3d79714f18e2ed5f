"""`stylotree case check` and `stylotree case rerun`. Each exits with 1 if it finds something."""

import argparse
from pathlib import Path

from stylotree.cli.terminal import AddCommand, TerminalProgress, print_json, print_wrapped


def register(add_command: AddCommand) -> None:
    actions = add_command("case", help="check a case file, or compute its results again").add_subparsers(required=True)
    check = actions.add_parser("check", help="find altered evidence, results or log entries")
    check.add_argument(
        "--seal", metavar="HASH", help="a log entry's hash, from a report, which the log must still hold"
    )
    check.set_defaults(run=_check)
    rerun = actions.add_parser("rerun", help="compute the results again from the original files, and compare")
    rerun.set_defaults(run=_rerun)
    for action in (check, rerun):
        action.add_argument("file", metavar="FILE", type=Path)
        action.add_argument("--json", action="store_true", help="print the result as JSON")


def _check(options: argparse.Namespace) -> int:
    from stylotree.case.audit import alterations
    from stylotree.case.store import Case

    with Case.read(options.file) as case:
        found = alterations(case, options.seal)
        seal = None if found else case.last_seal()
    if options.json:
        print_json({"intact": not found, "alterations": found, "seal": seal})
    else:
        for line in found or [f"The evidence, the results and the log agree. The log's last seal is {seal}."]:
            print_wrapped(line)
    return int(bool(found))


def _rerun(options: argparse.Namespace) -> int:
    from stylotree.case.rerun import rerun
    from stylotree.case.store import Case

    with Case.read(options.file) as case, TerminalProgress() as progress:
        again = rerun(case, progress)
    if options.json:
        print_json(again)
    else:
        for line in [again.summary, *again.differences, *again.notes]:
            print_wrapped(line)
    return int(bool(again.differences))
