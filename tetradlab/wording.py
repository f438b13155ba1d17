"""Small pieces of English that messages share."""


def counted(count: int, noun: str) -> str:
    """A count with its noun, such as "1 cell" or "2,000 cells"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
