"""Marked attacks: a monster shows (telegraphs) the cells that it will strike, a turn ahead.

`marking` lays the marks and strikes them. `brains` has each attack's pattern and effect.
`signatures` has those that a monster's entry draws.
Their numbers are in `content/brains.py`, and their messages in `crawl/messages/monsters.py`.
"""
