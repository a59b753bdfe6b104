"""What a vault becomes on a level."""

import pytest
from attrs import evolve

from crawl_py.content.items import Item
from crawl_py.crawl.components import Asleep
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.engine.components import Health, Identity, Stats
from crawl_py.engine.features import Link, Place
from crawl_py.geometry.point import SQUARE, Point
from tests.crawl.rules.test_levels import flood
from tests.vaults.bench import CONTENT, built

BARE = "TAGS: no_monster_gen no_item_gen no_trap_gen"


def terrain(header, row, **kwargs):
    level, at = built(f"{BARE}\n{header}", row, **kwargs)
    return [level.grid[at(x)].id for x in range(len(row))]


def monster(spec, ground=".", **kwargs):
    level, at = built(f"{BARE}\nKFEAT: a = {ground}\nKMONS: a = {spec}", ".a.", **kwargs)
    body = level.bodies.get(at(1))
    return body and (lambda component: level.entities.find(body, component))


def pile(spec, **kwargs):
    level, at = built(f"{BARE}\nKITEM: a = {spec}", ".a.", **kwargs)
    return level.items.get(at(1), ())


def reached(level):
    return flood(level.grid, next(iter(level.links)))


def test_the_legend():
    assert " ".join(terrain("", "Xcvbtmno+=WwlAGITUVY#_@")) == (
        "permarock stone metal crystal tree glass glass glass closed-door closed-door "
        "shallow-water deep-water lava arch statue idol fountain sparkling-fountain dry-fountain "
        "blood-fountain floor floor floor"
    )


def test_features_go_by_our_names_or_crawls():
    names = ("altar_vehumet", "altar of Lugonu", "any shop", "alarm trap", "stone_wall", "W")
    header = "\n".join(f"KFEAT: {glyph} = {name}" for glyph, name in enumerate(names))
    assert " ".join(terrain(header, "012345")) == (
        "altar-of-vehumet altar-of-lugonu shop alarm-trap stone shallow-water"
    )


def test_temple_altars_do_not_repeat_and_random_ones_may():
    found = terrain("", "BBBBBBBBBCCCC")
    assert len(set(found[:8])) == 8 and found[8] == "floor"
    assert all(kind.startswith("altar-of") for kind in found[:8] + found[9:])


def test_a_trap_is_a_web_in_the_nest():
    assert all(kind.endswith("-trap") for kind in terrain("", "^^^^"))
    assert terrain("", "^", at=("nest", 2)) == ["web"]


def test_colours_reach_the_level():
    level, at = built("COLOUR: c = lightred\nKPROP: _ = bloody", ".c_")
    assert level.tints == {at(1): "lightred", at(2): "red"}


def test_monster_modifiers():
    part = monster("orc hd:9 hp:77 name:very_old n_adj col:cyan generate_awake")
    assert (part(Identity).name, part(Identity).colour) == ("very old orc", "cyan")
    assert (part(Stats).hd, part(Health).hp, part(Asleep)) == (9, 77, None)
    assert monster("orc")(Asleep)


@pytest.mark.parametrize(
    ("spec", "ground", "kind"),
    [
        ("snark, orc", ".", "orc"),
        ("orc, bat", "l", "bat"),
        ("orc, nothing, bat", "w", None),
        ("0", "x", None),
    ],
)
def test_the_first_fallback_that_can_be_placed_is(spec, ground, kind):
    part = monster(spec, ground)
    assert (part and part(Identity).kind) == kind


@pytest.mark.parametrize(
    ("spec", "branch", "depth"),
    [
        ("0", "dungeon", 1),
        ("9", "dungeon", 2),  # DCSS allows no more than twice the depth, down to D:8.
        ("8", "dungeon", 2),
        (
            "9 place:D:5",
            "dungeon",
            min(10, max(s.last for s in CONTENT.branches["dungeon"].monsters)),
        ),
        ("place:Nest:2", "nest", 2),
    ],
)
def test_random_monsters_come_from_the_depth_asked_for(spec, branch, depth):
    natives = {s.monster for s in CONTENT.branches[branch].monsters if s.first <= depth <= s.last}
    kinds = {monster(spec, at=("dungeon", 1), seed=seed)(Identity).kind for seed in range(5)}
    assert kinds <= natives


def test_a_band_comes_only_when_asked_for_and_gear_lies_underfoot():
    leader = next(kind for kind in CONTENT.monsters.values() if kind.band)
    room = "\n".join(["cccccccc", "c......c", "c..1...c", "c......c", "cccccccc"])
    alone, at = built(f"{BARE}\nMONS: {leader.id} ; mace . w:0 robe | cloak . nothing", room)
    assert [cell for cell in alone.bodies if cell in flood(alone.grid, at(3, 2))] == [at(3, 2)]
    assert alone.items[at(3, 2)] == (Item("mace"), Item("cloak"))
    sizes = []
    for seed in range(4):
        level, at = built(f"MONS: {leader.id} band", room, seed=seed)
        sizes.append(len(flood(level.grid, at(3, 2)).intersection(level.bodies)))
    assert max(sizes) > 1


def test_item_modifiers():
    assert pile("mace plus:3 ego:flaming, q:4 potion of haste ident:all, gold q:81, robe q:2") == (
        Item("mace", plus=3, brand="flaming"),
        Item("potion-of-haste", 4),
        Item("gold", 81),
        Item("robe"),
    )
    assert pile("robe no_pickup") == (Item("robe"),)  # It bars only monsters, which take nothing.
    assert all(item.title and item.properties for item in pile("robe randart, any ring randart"))
    assert pile("robe good_item")[0].plus > 0
    assert {CONTENT.items[item.kind].slot for item in pile(", ".join(["any amulet"] * 9))} == {
        "amulet"
    }


@pytest.mark.parametrize(
    ("orient", "x", "y"),
    [("northwest", 1, 1), ("southeast", 76, 68), ("centre", 38, 34), ("east", 76, None)],
)
def test_orient_pins_a_vault(orient, x, y):
    corners = {built(f"ORIENT: {orient}", "c.c", seed=seed)[1](0) for seed in range(3)}
    assert {corner.x for corner in corners} == {x}
    assert {corner.y for corner in corners} == {y} if y else len(corners) > 1


def test_an_encompassing_vault_is_the_whole_level_and_gets_the_stairs_it_lacks():
    level, at = built("ORIENT: encompass", "\n".join(["{........."] + ["." * 10] * 4))
    assert reached(level) == {at(x, y) for x in range(10) for y in range(5)}
    assert level.links[at(0)] == Link(Place("dungeon", 2), 0) and len(level.links) == 6


def test_a_map_as_large_as_the_level_is_walled_in():
    level, _ = built("ORIENT: encompass", "\n".join(["$" * 80] + ["." * 80] * 69))
    assert len(reached(level)) == 78 * 68 and Point(0, 0) not in level.items


@pytest.mark.parametrize("seed", range(6))
def test_every_entry_has_a_way_to_it_from_outside(seed):
    level, at = built("ORIENT: float", "ccccccc\n@..c..+\nccccccc", seed=seed)
    assert {at(-1, 1), at(1, 1), at(5, 1), at(7, 1)} <= reached(level)


def test_a_level_holds_together_without_a_vault_that_is_not_transparent():
    wall = "\n".join(["c" * 60, "." * 60, "c" * 60]).replace("c" * 60, "c" * 30 + "." + "c" * 29)
    for seed in range(6):
        level, at = built("ORIENT: centre", wall, seed=seed)
        for x in range(60):
            level.grid[at(x, 1)] = "rock"
        assert reached(level) >= set(level.links)


def test_stairs_that_are_sealed_off_or_spare_become_floor_and_hatches_are_one_way():
    level, at = built(BARE, "ccc........\nc}c.[{((<>.\nccc........")
    above, below = Place("dungeon", 2), Place("dungeon", 4)
    assert [level.links.get(at(x, 1)) for x in (1, 4, 5, 6, 7, 8, 9)] == [
        None, None, Link(above, 0), Link(above, 1), Link(above, 2), Link(above), Link(below),
    ]  # fmt: skip
    assert level.grid[at(1, 1)].id == level.grid[at(4, 1)].id == "floor"


def test_no_staircase_opens_within_sight_of_a_vaults_guards():
    for seed in range(8):
        level, at = built("MONS: orc", "1.......1", seed=seed)
        assert all(SQUARE.distance(c, at(x)) > 7 for c in level.links for x in (0, 8))


def test_no_monster_stands_where_the_game_begins():
    level, at = built("KFEAT: a = {\nKMONS: a = rat", ".a.", at=("dungeon", 1))
    assert level.links[at(1)].to is None and at(1) not in level.bodies


def test_an_entrance_counts_only_on_its_own_level():
    assert terrain("KFEAT: O = enter_lair", ".O.", at=("dungeon", 8))[1] == "lair-entrance"
    assert terrain("", ".}.", at=("dungeon", 8))[1] == "lair-entrance"
    assert terrain("KFEAT: O = enter_lair", ".O.", at=("dungeon", 7))[1] == "floor"


@pytest.mark.parametrize("room", ["...", "ccc\ncOc\nccc"])
def test_the_last_level_has_a_rune_within_reach_whatever_its_vault(room):
    level, _ = built("KITEM: O = gossamer rune", room, at=("nest", 5))
    (cell,) = [cell for cell, items in level.items.items() if Item("gossamer-rune") in items]
    assert cell in reached(level)


def test_masks_keep_random_things_off_the_cells_they_name():
    header = "ORIENT: encompass\nKMASK: a = no_monster_gen\nKMASK: z = no_item_gen"
    level, at = built(header, "\n".join(["a" * 30 + "z" * 30] * 40))
    assert {cell.x < at(30).x for cell in level.bodies} == {False}
    assert {cell.x < at(30).x for cell in level.items} == {True}


def test_a_side_branch_hangs_off_its_level_and_is_a_dead_end():
    lair = CONTENT.branches["lair"]
    burrow = evolve(lair, id="burrow", parent="dungeon", side_of=2, depth=2)
    route = whole_route(evolve(CONTENT, branches={**CONTENT.branches, "burrow": burrow}))
    assert route.above(Place("burrow", 1)) == Place("dungeon", 2)
    assert route.below(Place("dungeon", 2)) == Place("dungeon", 3)
    assert route.below(Place("burrow", 2)) is None
    assert route.below(Place("dungeon", 8)) == Place("lair", 1)
