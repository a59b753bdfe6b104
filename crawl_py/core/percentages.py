"""Rounding for every share and chance that is shown."""

from fractions import Fraction


def whole_percent(part: Fraction | float, whole: int = 1) -> int:
    """To the nearest, with halves going up. But only none gives 0, and only all gives 100."""
    if part <= 0 or part >= whole:
        return 100 if part > 0 else 0
    return max(1, min(99, int((200 * part + whole) // (2 * whole))))
