"""Small pieces of English that messages share."""


def counted(count: int, noun: str) -> str:
    """A count with its noun, such as "1 cell" or "2,000 cells"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def rounded(value: float) -> str:
    """A whole number in full, and any other to five digits."""
    return f"{value:,.0f}" if value == round(value) else f"{value:,.5g}"
