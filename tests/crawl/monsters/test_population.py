from collections import Counter
from itertools import count

import pytest
from attrs import evolve

from crawl_py.content.loading import BUILT_IN, load_content
from crawl_py.core.dice import Formula
from crawl_py.core.errors import FileError
from crawl_py.core.rng import Rng
from crawl_py.core.words import a, plural
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.components import Asleep, Hunting
from crawl_py.crawl.events import Travelled
from crawl_py.crawl.levels.population import Stocker
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.monsters.uniques import deal_uniques, place_unique
from crawl_py.engine.components import Brain, Identity, Who
from crawl_py.engine.features import Place
from crawl_py.engine.grid import Grid, palette_of
from crawl_py.engine.level import Level
from crawl_py.engine.step import step
from crawl_py.geometry.point import Point
from tests.crawl.levels.survey import level_at
from tests.stage import run, staged

CONTENT = load_content()
BRANCHES = CONTENT.branches.values()
UNIQUES = sorted({haunt.monster for branch in BRANCHES for haunt in branch.uniques})
WILD = sorted({spawn.monster for branch in BRANCHES for spawn in branch.monsters})


def kinds_on(level):
    return [identity.kind for identity in level.entities.table(Identity).values()]


def test_there_are_ninety_monsters_to_meet_and_over_twenty_have_names():
    assert len(UNIQUES) >= 23
    assert len({*UNIQUES, *WILD}) >= 90
    assert not set(UNIQUES).intersection(WILD)


def test_a_unique_is_dealt_at_most_once_and_each_is_in_some_games():
    games = Counter()
    for seed in range(200):
        dealt = deal_uniques(CONTENT, seed)
        assert len(set(dealt.values())) == len(dealt)
        assert Place("dungeon", 1) not in dealt
        games.update(dealt.values())
    assert all(30 < games[unique] < 140 for unique in UNIQUES)


@pytest.mark.parametrize("seed", range(3))
def test_a_unique_is_seated_on_the_first_visit_alone(seed):
    world = staged("@", seed=seed).world
    place, unique = next(iter(deal_uniques(CONTENT, seed).items()))
    world.level, world.last_id = level_at.__wrapped__(seed, place.branch, place.depth), 10**6
    for first_visit in (True, False):
        place_unique(world, Travelled(None, place, place, "stairs-down", first_visit, ()))
        assert kinds_on(world.level).count(unique) == 1


@pytest.mark.parametrize("unique", UNIQUES)
def test_a_unique_speaks_once_and_leaves_its_loot(unique):
    foe = {"monster": unique, "hp": 1, "ac": 0, "ev": 0}
    game = staged("@=a", a=foe)
    assert len(run("@=a", "wait 3", "reload", "wait 3", a=foe).of("spoke")) == 1
    log = run("@.a", "cast magic-dart", "wait", a=foe)
    found = {record["item"]["kind"] for record in log.of("discovered")}
    assert found == {game.world.content.item(spec).kind for spec in CONTENT.monsters[unique].loot}
    assert found


@pytest.mark.parametrize(
    ("name", "first", "later"),
    [
        ("Grudda", "Grudda", "Grudda"),
        ("ogre", "an ogre", "the ogre"),
        ("Transdimensional Hellspider", "the Transdimensional Hellspider", "the Hellspider"),
    ],
)
def test_only_a_personal_name_goes_without_an_article(name, first, later):
    kind = next((key for key, each in CONTENT.monsters.items() if each.name == name), "ogre")
    seen = Who(2, kind, name, "monsters", "a", ("heroes",))
    assert (a(name), Narrator(CONTENT, 1, "heroes").name(seen)) == (first, later)


def test_plurals():
    nouns = "dummy", "monkey", "gnoll pikeman", "human"
    assert [*map(plural, nouns)] == ["dummies", "monkeys", "gnoll pikemen", "humans"]


@pytest.mark.parametrize(
    ("table", "source", "right", "wrong"),
    [
        ("monsters", "uniques", "wand of flame", "wand of flam"),
        ("branches", "lair", "sessily", "sesily"),
    ],
)
def test_misspelt_loot_and_uniques_are_refused_on_loading(tmp_path, table, source, right, wrong):
    text = (BUILT_IN / table / f"{source}.toml").read_text()
    (tmp_path / f"{table}.toml").write_text(text.replace(right, wrong))
    with pytest.raises(FileError, match=wrong.split()[-1]):
        load_content(tmp_path)


def stocked(depth, **changes):
    dungeon = evolve(CONTENT.branches["dungeon"], **changes)
    content = evolve(CONTENT, branches={**CONTENT.branches, "dungeon": dungeon})
    grid = Grid.filled(palette_of(CONTENT), 30, 30, "rock")
    grid.codes[1:-1, 1:-1] = grid.palette.code_of["floor"]
    level = Level(Place("dungeon", depth), grid)
    floor = [Point(x, y) for x in range(1, 29) for y in range(1, 29)]
    Stocker(content, level, depth, Rng(0), count(1).__next__).scatter(floor, [])
    return level


def test_without_bands_strays_come_from_deeper_down_but_never_to_the_first_level():
    first = {spawn.monster: spawn.first for spawn in CONTENT.branches["dungeon"].monsters}

    def deepest(depth, stray_chance):
        level = stocked(depth, stray_chance=stray_chance, band=None, groups=Formula.parse(12))
        return max(first[kind] for kind in kinds_on(level))

    assert deepest(1, stray_chance=100) == 1
    assert deepest(2, stray_chance=0) == 2
    assert deepest(2, stray_chance=100) in (4, 5)


def test_a_stray_band_comes_from_deeper_down():
    first = {spawn.monster: spawn.first for spawn in CONTENT.branches["dungeon"].monsters}
    assert max(first[kind] for kind in kinds_on(stocked(2, stray_chance=100))) in (4, 5)


def test_some_lone_monsters_start_awake_below_the_first_level():
    def awake(level):
        return [m for m in level.entities.ids(Brain) if not level.entities.has(m, Asleep)]

    assert awake(stocked(4, band=None, wander_chance=100))
    assert not awake(stocked(4, band=None, wander_chance=0))
    assert not awake(stocked(1, band=None, wander_chance=100))


def test_a_wanderer_strolls_until_it_sees_a_foe_and_then_hunts():
    game = staged("@...........a", a={"monster": "zombie"})
    world, zombie = game.world, game.world.level.bodies[Point(12, 0)]
    world.entities.drop(zombie, Hunting)
    world.entities.put(zombie, Brain("wanderer"))
    for _ in range(150):
        step(world, Wait(game.hero))
        if world.at(zombie) == Point(1, 0):
            break
    assert world.at(zombie) == Point(1, 0)
    assert world.entities.get(zombie, Brain).name == CONTENT.monsters["zombie"].brain
