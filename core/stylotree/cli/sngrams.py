"""`stylotree sngrams`."""

import argparse

from stylotree.cli.terminal import AddCommand, add_parser_options, print_json


def register(add_command: AddCommand) -> None:
    command = add_command("sngrams", help="list a text's syntactic n-grams")
    command.add_argument("file", metavar="FILE")
    command.add_argument("--type", default="POS-Word", help="Word, POS, DR, or two of them as in the default, POS-Word")
    command.add_argument(
        "--size", type=int, action="append", metavar="N", help="nodes; may be repeated (default: 2 and 3)"
    )
    command.add_argument("--max-children", type=int, default=5, metavar="N", help="children kept per node (default: 5)")
    command.add_argument("--keep-case", action="store_true", help="do not lower-case words")
    add_parser_options(command)
    command.add_argument("--json", action="store_true", help="print the result as JSON")
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from stylotree.features.sngrams import SnGrams
    from stylotree.workflow.api import count_sngrams

    sizes = options.size or [2, 3]
    family = SnGrams.of_type(options.type, sizes, options.max_children, not options.keep_case)
    counts = count_sngrams(options.file, family, options.parser, options.language, options.parser_model)
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    if options.json:
        print_json({"file": options.file, "type": options.type, "sizes": sizes, "sngrams": dict(ordered)})
    else:
        for notation, count in ordered:
            print(f"{count}\t{notation}")
