"""Small tools with no knowledge of the game: randomness, formulas, errors, user files."""
