"""Where Stylotree keeps things."""

import os
from pathlib import Path

from platformdirs import user_data_path


def app_folder() -> Path:
    """The folder with app.py, pages/ and models/: inside an installed package, or a checkout's top."""
    package = Path(__file__).resolve().parents[1]
    return package / "_app" if (package / "_app").is_dir() else package.parents[1]


def shipped_engine() -> Path:
    return app_folder() / "models" / "engine"


def cases_folder() -> Path:
    return Path(os.environ.get("STYLOTREE_CASES") or user_data_path("stylotree") / "cases")


def downloads_folder() -> Path:
    return Path(os.environ.get("STYLOTREE_MODELS") or user_data_path("stylotree") / "models")
