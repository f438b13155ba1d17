"""Where the app's files are: inside the package once installed, beside it in a checkout."""

import functools
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_ROOT / "assets"


@functools.cache
def read_asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
