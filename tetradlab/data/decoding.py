"""Bytes to text."""

from tetradlab.errors import TetradLabError


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or the Western Windows code page."""
    from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None or "\0" in str(match):
        raise TetradLabError("The file is not text. Save it as UTF-8.")
    return str(match)
