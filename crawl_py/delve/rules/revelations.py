"""A Revelation is held until its hero spends it, to make one roll certain."""

from collections.abc import Iterator
from functools import partial

from crawl_py.delve.rules import blows, injuries
from crawl_py.delve.rules.play import Offer, Play, chance_of
from crawl_py.delve.state import Hero

REVELATION = "revelation"
_USES = {"foreseen-save": "save", "foreseen-blow": "defence"}  # By the condition that each gives.


def offers(play: Play) -> Iterator[Offer]:
    for hero in (hero for hero in play.line if REVELATION in hero.conditions):
        for key, roll in _USES.items():
            fight = play.fight if roll == "defence" else None
            if key in hero.conditions or (roll == "defence" and not fight):
                continue
            yield Offer(
                "reveal",
                f"{hero.name}: the next {roll} succeeds",
                partial(_spend, play, hero, key),
                subject=roll,
                hero=hero,
                odds=chance_of("else", blows.defence_check(play, fight, hero).odds)
                if fight
                else (),
                note="It takes no action. A heavy blow is always the first to be defended.",
                menu=(("w", "Spend a Revelation"),),
            )


def _spend(play: Play, hero: Hero, key: str) -> None:
    del hero.conditions[REVELATION]
    injuries.give_condition(play, hero, key)
