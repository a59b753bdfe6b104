"""Which levels a game has, and how they join. `rules/dungeon/forks.py` has the rules of a fork."""
