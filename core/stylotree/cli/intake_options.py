"""The options that settle how files are read."""

import argparse
from dataclasses import fields

from stylotree.evidence.choices import Choices


def add_intake_options(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("reading tables, chats and mail")
    group.add_argument("--text-column", metavar="TITLE", help="the column that holds a table's texts")
    group.add_argument("--author-column", metavar="TITLE", help='the column that names their writers ("" for none)')
    group.add_argument("--date-column", metavar="TITLE", help='the column that dates them ("" for none)')
    group.add_argument("--authors-from", choices=["folder", "sender", "file-name"], help="what names a text's author")
    order = group.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_const", const=True, help="read 01/02/2024 as 1 February")
    order.add_argument("--month-first", action="store_const", const=False, dest="day_first", help="or as 2 January")
    group.add_argument("--sender", metavar="NAME", help="keep only this person's messages, by name or address")


def choices_of(options: argparse.Namespace) -> Choices:
    return Choices(**{field.name: getattr(options, field.name) for field in fields(Choices)})
