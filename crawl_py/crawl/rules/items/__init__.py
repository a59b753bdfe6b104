"""The pack, unknown items, loot, artefacts, shops and prizes."""
