"""Finding a spaCy model, and fetching it once if it is absent."""

import asyncio
import importlib.util
import json
import tempfile
from pathlib import Path

from stylotree.errors import StylotreeError
from stylotree.locations import downloads_folder
from stylotree.progress import Progress, silent

ENGLISH_MODEL = "en_core_web_sm"
_MODEL_VERSIONS = "3.8.*"


def model_folder(name: str = ENGLISH_MODEL, progress: Progress = silent) -> Path:
    """The folder that `spacy.load` takes. An installed package wins over a download."""
    installed = importlib.util.find_spec(name)
    package = Path(installed.origin).parent if installed and installed.origin else downloads_folder() / name
    if not package.is_dir():
        progress("Downloading the parser model (once)", 0)
        _download(name, package)
    return next(package.glob("*/config.cfg")).parent


def model_version(folder: Path) -> str:
    meta = json.loads((folder / "meta.json").read_text(encoding="utf-8"))
    return f"{meta['lang']}_{meta['name']} {meta['version']}"


def _download(name: str, package: Path) -> None:
    try:
        package.parent.mkdir(parents=True, exist_ok=True)
        # Unpacked beside its place and then renamed, so that a broken download leaves nothing.
        with tempfile.TemporaryDirectory(dir=package.parent) as scratch:
            asyncio.run(_fetch(name, Path(scratch)))
            if not package.is_dir():
                (Path(scratch) / "site-packages" / name).rename(package)
    except Exception as error:  # py-rattler's errors share no base class
        raise StylotreeError(
            f"The parser model {name} could not be downloaded ({type(error).__name__}). Connect to the "
            f"internet once and try again, or copy the model's folder to {package}."
        ) from error


async def _fetch(name: str, destination: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    spec = f"spacy-model-{name} {_MODEL_VERSIONS}"
    found = await Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
    newest = max((record for records in found for record in records), key=lambda record: record.version)
    await download_and_extract(Client(), newest.url, destination, newest.sha256)
