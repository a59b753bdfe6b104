"""The solo game: down to the Spider's Nest, and back with the rune."""
