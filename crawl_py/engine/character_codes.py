"""DCSS's abbreviations, by which its players and its score sites know a character."""

# Those that are not simply the name's initials.
_IRREGULAR = {"Conjurer": "Cj", "Gargoyle": "Gr", "Merfolk": "Mf", "Warper": "Wr"}


def character_code(species: str, background: str) -> str:
    """A Human Fire Elementalist is HuFE."""
    return _abbreviation(species) + _abbreviation(background)


def _abbreviation(name: str) -> str:
    first, *rest = name.split() or [""]
    return _IRREGULAR.get(name) or ((first[0] + rest[-1][0]).upper() if rest else first[:2].title())
