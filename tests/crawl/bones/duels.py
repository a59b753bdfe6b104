"""`python -m tests.crawl.bones.duels [SEEDS]`: how the bot fares against ghosts of its own depth.

Each background meets each one's ghost, as `crawl-py bot --fights` would stage them: on one of the
branch's layouts, with the level and gear usual there, and no potions, scrolls or wands.
"""

import sys
from collections import Counter, defaultdict
from itertools import product

from crawl_py.crawl.bones.leaving import bones_of
from crawl_py.crawl.bot.policy import Policy
from crawl_py.crawl.game import Game
from crawl_py.crawl.setup import Setup
from crawl_py.tools.bots.fights.playing import play_fight
from tests.crawl.bones.graveyard import possess_foe

PLACES = ("D:2", "D:6", "Lair:2", "Nest:3")
BACKGROUNDS = (
    "conjurer", "fire-elementalist", "ice-elementalist", "necromancer", "summoner", "fighter",
    "hunter", "lancer",
)  # fmt: skip


def duels(seeds):
    tallies = defaultdict(Counter)
    for place, seed in product(PLACES, seeds):
        starts = {b: Game.fight(Setup(background=b, seed=seed), place, 1) for b in BACKGROUNDS}
        for number, (living, dead) in enumerate(product(BACKGROUNDS, repeat=2)):
            game = starts[living].copy(seed=100 * seed + number)
            possess_foe(game, bones_of(starts[dead].view))
            counts = play_fight(game, Policy()).counts
            counts.update(fights=1, hurt=min(100, 100 * counts["hp_lost"] // game.view.hero.max_hp))
            for group in ("all", f"on {place}", f"as {living}", f"against {dead}"):
                tallies[group].update(counts)
    return tallies


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1
    for group, tally in sorted(duels(range(100, 100 + count)).items()):
        fights = tally["fights"]
        print(
            f"{group:26} {fights:4} fights, {tally['deaths'] / fights:4.0%} died, "
            f"{tally['hurt'] // fights}% of HP lost, {tally['turns'] // fights} turns, "
            f"{tally['unfinished']} unfinished"
        )
