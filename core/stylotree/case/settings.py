"""A case's settings. Each is a detail whose value the log records, and is empty where it is the default."""

from pathlib import Path

import msgspec

from stylotree.base.errors import StylotreeError
from stylotree.case.jobs import changing
from stylotree.case.requests import requests_of
from stylotree.case.store import Case
from stylotree.evidence.checks.screening import main_language
from stylotree.evidence.language import ENGLISH
from stylotree.features.presets import DEFAULT, MASKED
from stylotree.likelihood.card import read_card
from stylotree.likelihood.method import StatedKinds
from stylotree.parsing.parsers import SPACY, ParserChoice
from stylotree.published.experiments.grid import Setting
from stylotree.published.recipe import PAPER, Recipe
from stylotree.questions.evidence import LEADS, Settings
from stylotree.questions.experiment import ExperimentRequest

ADOPTED = "adopted"
PRESET_TITLES = {
    DEFAULT: "the default, with all families of features",
    MASKED: "topic-masked, with no content words or names",
    "paper": "the SVM on mixed sn-grams of Posadas-Durán and others (2025)",
    ADOPTED: "a setting adopted from an experiment",
}
_FLAGS: dict[str | None, bool | None] = {"yes": True, "no": False, None: None}
_STORED = {flag: word for word, flag in _FLAGS.items()}
PRESET_NAMES = tuple(name for name in PRESET_TITLES if name != ADOPTED)


def settings_of(case: Case) -> Settings:
    stated = {key: value for key, value in case.details().items() if value}
    preset = stated.get("preset", DEFAULT)
    language = stated.get("language") or main_language([d for d in case.all_documents() if d.in_use])
    return Settings(
        preset,
        msgspec.json.decode(stated["recipe"], type=Recipe)
        if preset == ADOPTED
        else PAPER
        if preset == "paper"
        else None,
        ParserChoice(stated.get("parser", SPACY), language, stated.get("parser model")),
        stated.get("language"),
        StatedKinds(
            stated.get("population"), stated.get("questioned population"), _FLAGS.get(stated.get("kinds differ"))
        ),
        _FLAGS.get(stated.get("encoder")),
        Path(stated["verifier"]) if "verifier" in stated else None,
        _tried(case) if preset == ADOPTED else (),
        int(stated.get("leads", LEADS)),
        int(stated.get("searched", 0)),
    )


def _tried(case: Case) -> tuple[Setting, ...]:
    grids = (request.grid for request in requests_of(case) if isinstance(request, ExperimentRequest))
    return tuple(dict.fromkeys(setting for grid in grids for setting in grid.settings()))


def choose_preset(case: Case, preset: str) -> None:
    if preset not in PRESET_NAMES:
        raise StylotreeError(f"There is no preset {preset!r}. Choose one of {', '.join(PRESET_NAMES)}.")
    _set(case, {"preset": None if preset == DEFAULT else preset})


def adopt(case: Case, recipe: Recipe) -> None:
    with changing(case):
        if recipe != settings_of(case).recipe:
            case.set_detail("recipe", msgspec.json.encode(recipe).decode())
            _set(case, {"adopted experiment": recipe.title, "preset": ADOPTED})


def choose_kinds(case: Case, kinds: StatedKinds) -> None:
    known, questioned = kinds.population, kinds.questioned_population
    if kinds.differ is False and known and questioned and known != questioned:
        raise StylotreeError(
            f"The two sides are said to be of one kind, and yet like {known} and {questioned}. Drop one of the two."
        )
    _set(case, {"population": known, "questioned population": questioned, "kinds differ": _STORED[kinds.differ]})


def choose_encoder(case: Case, is_used: bool | None) -> None:
    _set(case, {"encoder": _STORED[is_used]})


def choose_leads(case: Case, count: int) -> None:
    if count < 1:
        raise StylotreeError(f"A search cannot list {count} leads. Choose 1 or more.")
    _set(case, {"leads": None if count == LEADS else str(count)})


def note_search(case: Case, accounts: int) -> None:
    """The candidates came from a search of so many."""
    _set(case, {"searched": str(accounts)})


def choose_parser(case: Case, parser: str = SPACY, language: str | None = None, model: str | None = None) -> None:
    """Without a language it is detected, and without a model it is the parser's usual one for the language."""
    ParserChoice(parser, language or ENGLISH, model)  # refuses what it does not know
    model = str(Path(model).resolve()) if model and Path(model).is_dir() else model
    _set(case, {"parser": None if parser == SPACY else parser, "language": language, "parser model": model})


def choose_verifier(case: Case, folder: Path | str | None) -> None:
    if folder:
        read_card(Path(folder))  # refuses a folder that holds no model
    _set(case, {"verifier": str(Path(folder).resolve()) if folder else None})


def _set(case: Case, values: dict[str, str | None]) -> None:
    with changing(case):
        for key, value in values.items():
            case.set_detail(key, value or "", is_setting=True)
