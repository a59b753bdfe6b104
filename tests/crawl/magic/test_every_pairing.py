"""Every effect with every shape: it works, or it is refused as the content loads."""

from itertools import product
from typing import get_args

import pytest

from crawl_py.api import Answer, Cast, Wait
from crawl_py.content import magic, shapes
from crawl_py.content.checks.magic import faults
from crawl_py.content.items import Item
from crawl_py.content.loading import checked_content, read_folder
from crawl_py.core.errors import FileError
from crawl_py.core.words import tag_of
from crawl_py.crawl.components import Inventory, Lore, Poison
from crawl_py.crawl.messages.diagrams import diagram
from crawl_py.engine.components import Blame, Health
from crawl_py.engine.event_log import log_record
from crawl_py.geometry.point import Point
from tests.crawl.magic.workshop import DESIGNS, content_with, seated, spell_from, staged
from tests.robustness.inventing import built_in
from tests.stage import Log, toml

ARENA = """
    ...........
    ...........
    ..#.b......
    ..@a.......
    ...........
    ....c......
    ...........
"""
UNKNOWN = next(kind.id for kind in DESIGNS.items.values() if kind.is_disguise)
AT_C, FREE, WALL = Point(4, 5), Point(3, 5), Point(2, 2)
SHAPES = {
    "caster": {},
    "bolt": {"range": 5},
    "burst": {"range": 5},
    "star": {"range": 4},
    "annulus": {"outer": 3},
    "spot": {"range": 5},
    "wisps": {"steps": 5, "count": 4},
    "smite": {"range": 5},
    "cone": {"range": 4},
    "fringe": {"radius": 2, "turns": 3},
    "ring": {"outer": 3},
    "chain": {"arcs": 2},
    "tainted": {},
    "planted": {"range": 5, "radius": 1},
    "homing": {"range": 5},
    "beside": {},
    "familiar": {"shots": 5, "turns": 9},
    "tunnel": {"range": 3},
    "pattern": {"rows": ["@x.", ".x.", ".xx"]},
}
AIMS = {"spot": FREE, "planted": FREE, "tunnel": WALL}
# Each effect's keys, and an event that only it can cause here. Two leave their trace on the map.
EFFECTS = {
    "damage": ({"dice": 3}, {"event": "damage", "cause": "trial"}),
    "drain": ({"dice": 3}, {"event": "damage", "cause": "trial"}),
    "torment": ({}, {"event": "damage", "cause": "trial"}),
    "envenom": ({}, {"event": "poisoned"}),
    "inflict": ({"status": "slow", "turns": 5}, {"event": "status-began"}),
    "cure": ({"poison": True}, {"event": "poison-ended"}),
    "restore": ({"hp": 5}, {"event": "restored"}),
    "knockback": ({"cells": 1, "collision": 1}, {"event": "move", "gait": "knockback"}),
    "pull": ({"cells": 2}, {"event": "move", "gait": "pull"}),
    "banish": ({}, {"event": "death", "manner": "banished"}),
    "pacify": ({"strength": 9999}, {"event": "death", "manner": "pacified"}),
    "polymorph": ({}, {"event": "transformed"}),
    "fill": ({"cloud": "poison-gas", "turns": 9}, None),
    "summon": ({"monster": "rat", "turns": 9}, {"event": "summoned", "ally": "rat"}),
    "dig": ({}, None),
    "blink": ({}, {"event": "move", "gait": "blink"}),
    "teleport": ({}, {"event": "move", "gait": "teleport"}),
    "reveal": ({}, {"event": "mapped"}),
    "identify": ({}, {"event": "identified"}),
    "enchant": ({"slot": "weapon"}, {"event": "item-handled"}),
}
REFUSED = {
    *product(SHAPES.keys() - {"tunnel"}, ["dig"]),
    *product(
        ["caster", "spot", "beside", "tunnel"],
        ["drain", "knockback", "pull", "banish", "pacify", "polymorph"],
    ),
}


def test_the_tables_here_have_every_shape_and_effect():
    assert set(SHAPES) == set(map(tag_of, get_args(shapes.Shape)))
    assert set(EFFECTS) == set(map(tag_of, get_args(magic.Effect)))


def ready_for(spell, effect):
    """Everybody is wounded and poisoned, and the hero has something to enchant and to identify."""
    # These would spend themselves on the hero's neighbour, who can come no nearer.
    needs_room = effect == "pull" and isinstance(spell.shape, shapes.Fringe | shapes.Wisps)
    picture = "..#.\n@.a." if needs_room else ARENA
    game = staged(picture, content=content_with(spell), player={"spells": ["trial", "stone-arrow"]})
    entities = game.world.entities
    for creature in game.world.level.bodies.values():
        entities.put(creature, Health(500, 1000), Poison(3, Blame(None, "poison")))
    pack = Inventory({"a": Item("dagger"), "b": Item("potion-of-curing")}, ("a",))
    entities.put(game.hero, pack, Lore((), (("potion-of-curing", UNKNOWN),)))
    return game


def played(game, *commands):
    events = []
    for command in commands:
        events += game.do(command)
        while game.world.pending:
            events += game.do(Answer(game.hero, yes=True))
    return Log(map(log_record, events))


@pytest.mark.parametrize("shape", SHAPES)
def test_each_effect_works_with_the_shape_or_is_refused(shape):
    silent = []
    for effect, (keys, trace) in EFFECTS.items():
        spell = spell_from({"kind": shape, **SHAPES[shape]}, {"kind": effect, **keys})
        assert any(faults(DESIGNS, spell)) == ((shape, effect) in REFUSED), effect
        if (shape, effect) in REFUSED:
            continue
        assert "@" in "".join(diagram(DESIGNS, spell, 50))
        game = ready_for(spell, effect)
        hero, level = game.hero, game.world.level
        then = Cast(hero, "stone-arrow", AT_C) if shape == "familiar" else Wait(hero)
        log = played(game, Cast(hero, "trial", AIMS.get(shape, AT_C), forced=True), then)
        on_map = {"fill": level.clouds, "dig": level.grid[WALL].id == "floor"}
        if not (log.of(**trace) if trace else on_map[effect]):
            silent.append(effect)
    assert silent == []


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_has_a_preview_with_any_effect_that_it_takes(home, shape):
    effects = [
        {"kind": effect, **keys}
        for effect, (keys, _) in EFFECTS.items()
        if (shape, effect) not in REFUSED and effect != "knockback"
    ]
    spell = spell_from({"kind": shape, **SHAPES[shape]}, *effects)
    assert "trial (0% fail)" in seated(home, ready_for(spell, "")).type("Za")


RING, BOLT = {"kind": "annulus", "outer": 3}, {"kind": "bolt", "range": 5}
HIT, PULL = {"kind": "damage", "dice": 3}, {"kind": "pull", "cells": 2}
PUSH = {"kind": "knockback", "cells": 1, "collision": 1}
CONE, ORB = {"kind": "cone", "range": 3}, {"kind": "homing", "range": 5}
LATER = HIT | {"shape": RING}


@pytest.mark.parametrize(
    ("shape", "effects", "keys", "line", "cause"),
    [
        (RING | {"target": "nearest"}, [HIT], {}, 3, "shape.target: unknown key"),
        (BOLT | {"target": "furthest"}, [HIT], {}, 3, "farthest"),
        (BOLT | {"kind": "planted", "target": "nearest"}, [HIT], {}, 3, "needs an empty cell"),
        (BOLT | {"min_range": 6}, [HIT], {}, 3, "is beyond its range, 5"),
        (CONE | {"min_range": 2}, [HIT], {}, 3, "min_range: needs a target"),
        (BOLT, [{"kind": "dig"}], {}, 5, "dig needs the shape tunnel"),
        (RING | {"outer": 1}, [PULL], {}, 5, "only the caster's neighbours"),
        (RING, [PULL | {"toward": "middle"}], {}, 5, "toward: needs a middle"),
        (RING, [PULL, PULL], {}, 6, "is a second pull"),
        (RING, [PULL, PUSH], {}, 6, "would undo the pull"),
        (RING, [PULL, HIT | {"grows_with": "nearness"}], {}, 6, "is changed by the pull"),
        (BOLT, [PUSH, LATER], {}, 5, "knockback must be in the last stage"),
        (BOLT, [HIT, PULL, LATER], {}, 6, "pull must be the first effect"),
        (BOLT, [PULL, LATER], {"hit": 9}, 5, "can be dodged or resisted"),
        (BOLT, [LATER], {}, 3, "is used by no effect"),
        (ORB, [HIT, LATER], {}, 3, "cannot be one stage of several"),
        (BOLT, [HIT, HIT | {"shape": ORB}], {}, 6, "cannot be one stage of several"),
        (RING, [HIT, HIT | {"shape": BOLT}], {}, 6, "the spell's shape has none"),
        (CONE, [HIT, HIT | {"shape": BOLT}], {}, 6, "the spell's aim is a direction"),
        (BOLT, [HIT, HIT | {"shape": BOLT | {"target": "nearest"}}], {}, 6, "belongs in"),
        (BOLT, [HIT, HIT | {"shape": RING | {"inner": 4}}], {}, 6, "is beyond outer"),
        (ORB, [HIT], {"charge": 1}, 7, "needs set cells to mark"),
        ({"kind": "caster"}, [HIT], {"charge": 1}, 7, "on the caster alone"),
        (RING, [{"kind": "blink"}], {"charge": 1}, 5, "a charge only on cells"),
        (BOLT, [HIT], {"charge": 1, "repeats": 1}, 8, "cannot go with a charge"),
        (BOLT, [HIT], {"charge": 10}, 7, "must be from 0 to 9"),
    ],
)
def test_what_can_mean_nothing_is_refused_with_its_line(
    tmp_path, shape, effects, keys, line, cause
):
    rows = ["[trial]", 'description = "x"', f"shape = {toml(shape)}", "effects = ["]
    rows += [*(f"{toml(e)}," for e in effects), "]", *(f"{k} = {v}" for k, v in keys.items())]
    (tmp_path / "spells.toml").write_text("\n".join(rows))
    with pytest.raises(FileError) as refusal:
        checked_content([*built_in(), *read_folder(tmp_path)], (tmp_path,))
    assert (refusal.value.file, refusal.value.line) == (str(tmp_path / "spells.toml"), line)
    assert cause in refusal.value.cause
