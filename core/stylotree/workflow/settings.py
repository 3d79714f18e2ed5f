"""A case's settings: its preset, population, parser and language."""

from pathlib import Path

import msgspec

from stylotree.base.errors import StylotreeError
from stylotree.case.store import Case
from stylotree.evidence.checks.screening import main_language
from stylotree.evidence.language import ENGLISH
from stylotree.features.presets import DEFAULT, MASKED
from stylotree.parsing.parsers import SPACY, ParserChoice
from stylotree.published.recipe import PAPER, Recipe
from stylotree.workflow.jobs import require_idle

PRESET_NAMES = (DEFAULT, MASKED, "paper")
ADOPTED = "adopted"
"""The preset of a case that has adopted an experiment's setting."""


def preset_of(case: Case) -> str:
    return case.detail("preset") or DEFAULT


def recipe_of(case: Case) -> Recipe | None:
    if preset_of(case) == ADOPTED:
        return msgspec.json.decode(case.detail("recipe"), type=Recipe)
    return PAPER if preset_of(case) == "paper" else None


def choose_preset(case: Case, preset: str) -> None:
    require_idle(case)
    if preset not in PRESET_NAMES:
        raise StylotreeError(f"There is no preset {preset!r}. Choose one of {', '.join(PRESET_NAMES)}.")
    case.set_detail("preset", "" if preset == DEFAULT else preset, is_setting=True)


def adopt(case: Case, recipe: Recipe) -> None:
    require_idle(case)
    if recipe != recipe_of(case):
        case.set_detail("recipe", msgspec.json.encode(recipe).decode())
        case.set_detail("adopted experiment", recipe.title, is_setting=True)
        case.set_detail("preset", ADOPTED, is_setting=True)


def population_of(case: Case) -> str | None:
    """None where the engine is left to choose."""
    return case.detail("population") or None


def choose_population(case: Case, name: str | None) -> None:
    require_idle(case)
    case.set_detail("population", name or "", is_setting=True)


def language_of(case: Case) -> str:
    return case.detail("language") or main_language([d for d in case.all_documents() if d.in_use])


def parser_choice(case: Case) -> ParserChoice:
    return ParserChoice(case.detail("parser") or SPACY, language_of(case), case.detail("parser model") or None)


def choose_parser(case: Case, parser: str = SPACY, language: str | None = None, model: str | None = None) -> None:
    """Without a language it is detected, and without a model it is the parser's usual one for the language."""
    require_idle(case)
    ParserChoice(parser, language or ENGLISH, model)
    case.set_detail("parser", "" if parser == SPACY else parser, is_setting=True)
    case.set_detail("language", language or "", is_setting=True)
    case.set_detail(
        "parser model", str(Path(model).resolve()) if model and Path(model).is_dir() else model or "", is_setting=True
    )
