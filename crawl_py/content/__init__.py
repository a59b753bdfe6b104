"""The game's tables: TOML files, checked at load and frozen."""
