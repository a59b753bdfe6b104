"""The shortcut that a journal takes must lose nothing that a whole copy of the world has."""

import json

import pytest
from attrs import evolve

from crawl_py.api import Game, Setup
from crawl_py.content.items import Item
from crawl_py.core.patches import patched
from crawl_py.core.plain import plain, stored_fields, to_json
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.rules.dungeon.clock import Clock
from crawl_py.engine.commands import Pending
from crawl_py.engine.components import Health
from crawl_py.engine.features import Cloud, Corpse, Link, Patch, Storefront, Trade
from crawl_py.engine.saving import SavedLevel, SavedWorld
from crawl_py.geometry.point import Point
from tests.robustness.kits import KITS

CELL, GOLD, TRADE = Point(1, 1), (Item("gold"),), Trade("Stall", (None,))


def as_json(data):
    return json.loads(to_json(data))


class Follower:
    """Has only the patches to go by."""

    def __init__(self, game):
        self.game, self.copy, self.data = game, game.copy_state(), as_json(game.state())

    def check(self):
        self.copy, patch = self.game.catch_up(self.copy)
        self.data = patched(self.data, as_json(patch or {}))
        assert self.data == as_json(self.game.state()) == as_json(plain(self.copy))
        return patch


@pytest.mark.parametrize("mode", ["crawl", "expedition"])
def test_the_patches_of_a_game_lead_to_each_of_its_states(home, mode):
    with KITS[mode].begin(home, "Ann", 1) as slot:
        follower = Follower(slot.game)
        for _ in range(40):
            KITS[mode].play(slot, 1)
            follower.check()


def sets(name, value):
    return lambda owner: setattr(owner, name, value)


# A change to the source of each saved field, and to nothing else.
OF_THE_WORLD = {
    **{name: sets(name, 9999) for name in ("seed", "time", "turn", "last_id")},
    "rng": lambda world: world.rng.below(9),
    "records": lambda world: world.keep(Clock(5)),
    "pending": sets("pending", Pending(Wait(1), "Sure?", ())),
    "agreed": sets("pending", Pending(Wait(1), "Sure?", ("Really?",))),
    "ending": sets("ending", "left"),
}
OF_THE_LEVEL = {
    "terrain": lambda level: level.grid.codes.put(0, level.grid.palette.code_of["floor"]),
    "entities": lambda level: level.entities.put(9999, Health(1, 1)),
    "memories": lambda level: level.memory("heroes").surveyed.fill(True),
    "items": lambda level: level.items.update({CELL: GOLD}),
    "shops": lambda level: level.shops.update({CELL: GOLD}),
    "links": lambda level: level.links.update({CELL: Link(None)}),
    "clouds": lambda level: level.clouds.update({CELL: Cloud("steam", 5)}),
    "patches": lambda level: level.patches.update({CELL: Patch("floor", 5, None)}),
    "tints": lambda level: level.tints.update({CELL: "red"}),
    "corpses": lambda level: level.corpses.update({CELL: Corpse("rat", 5)}),
    "storefronts": lambda level: level.storefronts.update({CELL: Storefront("Al", TRADE)}),
    "left_at": sets("left_at", 9999),
    "no_teleports": sets("no_teleports", frozenset({CELL})),
    "no_monsters": sets("no_monsters", frozenset({CELL})),
    "place": lambda level: setattr(level, "place", evolve(level.place, depth=2)),
}
FIXED_BY_THE_PLACE = {"here", "levels", "width", "legend"}


def test_a_change_to_any_one_saved_field_is_found():
    fields = {field.name for kind in (SavedWorld, SavedLevel) for field in stored_fields(kind)}
    assert fields == {*OF_THE_WORLD, *OF_THE_LEVEL, *FIXED_BY_THE_PLACE}
    game = Game.fight(Setup(name="Ann", seed=1), "Dungeon:1", foes=1)
    follower = Follower(game)
    for owner, changes in (game.world, OF_THE_WORLD), (game.world.level, OF_THE_LEVEL):
        for name, change in changes.items():
            assert follower.check() is None
            change(owner)
            assert follower.check(), name
