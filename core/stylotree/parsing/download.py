"""Finding a spaCy model, and fetching it once if it is absent."""

import asyncio
import importlib.util
import json
import re
import tempfile
from errno import EACCES, EDQUOT, EEXIST, ENOSPC, ENOTDIR, EPERM, EROFS
from itertools import chain
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.base.locations import downloads_folder
from stylotree.base.progress import Progress, silent
from stylotree.evidence.language import language_name

ENGLISH_MODEL = "en_core_web_sm"
WITHOUT_A_PARSER = "go without a parser (--parser none)"
"""Where a failure says this, the app offers it."""
_LANGUAGES = "ca da de el en es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk zh".split()  # noqa: SIM905
_MODEL_VERSIONS = "3.8.*"
# spaCy has these, and conda-forge does not.
_NOT_ON_CONDA_FORGE = ("ru_", "uk_")


def usual_model(language: str) -> str:
    code = {"no": "nb"}.get(language, language)
    if code not in _LANGUAGES:
        raise StylotreeError(
            f"spaCy has no model for {language_name(language)}. Name the right language, choose the Stanza parser, "
            f"or {WITHOUT_A_PARSER}."
        )
    return f"{code}_core_{'web' if code in ('en', 'zh') else 'news'}_sm"


def model_folder(name: str = ENGLISH_MODEL, progress: Progress = silent) -> Path:
    """The folder that `spacy.load` takes, for a model's name or folder. An installed package wins over a download."""
    if Path(name).is_dir():
        package = Path(name)
    elif not re.fullmatch(r"[a-z]{2,3}_\w+", name):
        raise StylotreeError(f"{name} is neither a folder nor a spaCy model's name. Give one such as en_core_web_md.")
    else:
        installed = importlib.util.find_spec(name)
        package = Path(installed.origin).parent if installed and installed.origin else downloads_folder() / name
    if not package.is_dir():
        progress("Downloading the parser model (once)", 0)
        _download(name, package)
    config = next(chain(package.glob("config.cfg"), package.glob("*/config.cfg")), None)
    if config is None:
        raise StylotreeError(f"{package} holds no spaCy model. Name the folder that has its config.cfg.")
    return config.parent


def model_version(folder: Path, language: str) -> str:
    meta = json.loads((folder / "meta.json").read_text(encoding="utf-8"))
    if meta["lang"] not in (language, {"no": "nb"}.get(language)):
        raise StylotreeError(
            f"The parser model is for {language_name(meta['lang'])}, and the case is in {language_name(language)}. "
            "Choose another model, or name the right language."
        )
    return f"{meta['lang']}_{meta['name']} {meta['version']}"


def _download(name: str, package: Path) -> None:
    if name.startswith(_NOT_ON_CONDA_FORGE):
        raise _not_offered(name)
    try:
        package.parent.mkdir(parents=True, exist_ok=True)
        # Unpacked beside its place and then renamed, so that a broken download leaves nothing.
        with tempfile.TemporaryDirectory(dir=package.parent) as scratch:
            asyncio.run(_fetch(name, Path(scratch)))
            if not package.is_dir():
                (Path(scratch) / "site-packages" / name).rename(package)
    except StylotreeError:
        raise
    except Exception as error:  # py-rattler's errors share no base class
        if isinstance(error, OSError) and error.errno in (EACCES, EPERM, ENOSPC, EROFS, ENOTDIR, EEXIST, EDQUOT):
            cause, step = f"saved ({error.strerror})", f"Check the free space and permissions of {package.parent}"
        else:
            cause, step = f"downloaded ({type(error).__name__})", "Connect to the internet once and try again"
        raise StylotreeError(
            f"The parser model {name} could not be {cause}. {step}, copy the model's folder to {package}, or "
            f"{WITHOUT_A_PARSER}."
        ) from error


def _not_offered(name: str) -> StylotreeError:
    return StylotreeError(
        f"The parser model {name} is not installed, and conda-forge does not offer it. If spaCy has a model of that "
        f"name, install it with `python -m spacy download {name}`. Or choose the Stanza parser, or {WITHOUT_A_PARSER}."
    )


async def _fetch(name: str, destination: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    spec = f"spacy-model-{name} {_MODEL_VERSIONS}"
    found = await Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
    newest = max((record for records in found for record in records), key=lambda record: record.version, default=None)
    if newest is None:
        raise _not_offered(name)
    await download_and_extract(Client(), newest.url, destination, newest.sha256)
