"""Fixed artefacts and egos: what each rule does, and how they come into a game."""

import pytest

from crawl_py.api import Game, Point, Setup
from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.core.rng import Rng
from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.bot.upkeep import Upkeep
from crawl_py.crawl.commands import Equip, Unequip
from crawl_py.crawl.levels.vault_specs import parse_item_spec
from crawl_py.crawl.messages.morgue import morgue_text
from crawl_py.crawl.rules.dungeon.stairs import travel
from crawl_py.crawl.rules.items.artefacts import claim, claim_all_here, draw_artefact, item_for
from crawl_py.crawl.rules.items.loot import random_item
from crawl_py.crawl.screens.info.descriptions import describe_item
from crawl_py.engine.components import Health
from crawl_py.engine.features import Link, Place
from tests.crawl.rules.items.kit import give
from tests.stage import field, run, staged
from tests.ui.seat import in_scene

CONTENT = load_content()
ARTEFACTS = [kind for kind in CONTENT.items.values() if kind.artefact]
ORC = {"monster": "orc", "hp": 500, "traits": ["stationary"]}
LUNGER = {"monster": "chaser", "hp": 500, "traits": ["lunges"]}


def content_in(*worn, **player):
    return staged("@", player={"worn": worn, "spells": [], **player}).view.content


def strides_in(picture, *worn):
    view = staged(picture, player={"worn": worn, "spells": []}).view
    return {tuple(footing.step) for footing in Options(view).strides}


def preview(picture, line, *worn, **legend):
    return run(picture, f"preview {line}", player={"worn": worn}, **legend).of("preview")[0]


def has_lunge(log):
    return bool(log.of("move", actor="a", gait="leap"))


def test_every_slot_has_an_artefact_and_none_is_only_numbers():
    assert len(ARTEFACTS) >= 24
    assert {kind.slot for kind in ARTEFACTS} == {k.slot for k in CONTENT.items.values() if k.slot}
    assert all(kind.bends or kind.traits for kind in ARTEFACTS)


# Passing Sweep is X@X over x.x, and Slip is .@. over X.X.
@pytest.mark.parametrize(
    ("worn", "skill", "rows"),
    [
        (["skew-lens"], "axes", "X.. x@. .xX"),
        (["backhanded-gloves"], "axes", "x.x X@X"),
        (["janus-helm"], "axes", "o.o X@X x.x"),
        (["afterimage-cloak"], "axes", "X@X X.X x.x"),
        (["hermits-signet"], "short-blades", "..@.. ..... X...X"),
        (["lamplighters-pole"], "short-blades", "..@.. .X.X. o...o"),
        (["janus-helm", "skew-lens"], "short-blades", ".x. X@x .X."),
        (["skew-lens", "janus-helm"], "short-blades", ".x. X@x .X."),
    ],
)
def test_gear_redraws_a_technique(worn, skill, rows):
    assert " ".join(content_in(*worn).techniques[skill].rows) == rows


@pytest.mark.parametrize(
    ("worn", "rings"),
    [("fools-cap", "Xxxxo"), ("stylites-robe", "XXXXX"), ("robe ego:evenness", "xxxxx")],
)
def test_gear_regrades_a_spells_rings(worn, rings):
    assert CONTENT.spells["starburst"].by_distance == "oxxxX"
    assert content_in(worn).spells["starburst"].by_distance == rings


def test_gear_bends_the_refined_shape_but_no_aimed_spell_and_no_monsters():
    content = content_in("fools-cap", "hermits-signet", refinements=["dwarf-star", "mortar"])
    assert content.spells["starburst"].by_distance == "xo"
    assert content.spells["stone-arrow"] == CONTENT.refined(("mortar",)).spells["stone-arrow"]
    assert content.unrefined is load_content()
    assert content.refined(()).spells["starburst"].by_distance == "Xxxxo"


def test_the_compass_rose_lets_a_fan_face_a_diagonal():
    picture = field(9, a=(2, -2), b=(0, -2), c=(2, 0))
    assert sorted(preview(picture, "flame-fan", "compass-rose")["targets"]) == ["a", "b", "c"]
    assert len(preview(picture, "flame-fan")["targets"]) < 3


def test_the_hood_lets_a_fireball_fall_at_your_feet():
    log = run("@ab", "cast fireball at 1,0", player={"worn": ["shepherds-hood"]}, b={"ally": True})
    assert log.hurt() == "a"


@pytest.mark.parametrize(
    ("picture", "worn", "steps"),
    [
        ("@...", "seven-league-boots", {(1, 0), (2, 0)}),
        ("@a..", "seven-league-boots", set()),
        ("@=..", "seven-league-boots", set()),
        ("@_..", "seven-league-boots", set()),
        ("@...", "needle", {(1, 0)}),
        ("@a..", "needle", {(2, 0)}),
        ("@a.\nbc.", "knights-spurs", {(2, 1)}),
        ("@_.\n__.", "knights-spurs", set()),
        ("@..\n...\n...", "bishops-mitre", {(1, 1), (2, 2)}),
        ("@...", "gatepost", set()),
    ],
)
def test_the_strides_that_gear_allows(picture, worn, steps):
    assert strides_in(picture, worn) == steps


def test_a_two_cell_stride_takes_the_time_of_one_and_outruns_a_lunge():
    player = {"worn": ["seven-league-boots"]}
    log = run("a@....b", "cast starburst step 2e", player=player, a=LUNGER)
    assert log.hurt(cause="starburst") == "ab" and log.state["time"] == 14
    assert not has_lunge(log)
    assert has_lunge(run("a@....b", "cast starburst step e", player=player, a=LUNGER))
    assert run("@...b", "cast starburst step 2e").of("refused")


def test_nothing_lunges_after_eelskin_and_the_preview_knows(home):
    player = {"worn": ["eelskin"], "spells": ["starburst"], "damage": 1}
    assert not has_lunge(run("a@..", "move e", player=player, a=LUNGER))
    assert "lunge" not in in_scene(home, "a@..", player=player, a=LUNGER).type("zal")


def test_red_shoes_trade_the_times_of_striding_and_standing():
    lines = "starburst", "starburst step e", "fireball"
    assert [preview("@...a", line, "red-shoes")["aut"] for line in lines] == [14, 10, 10]
    assert run("@...a", "cast starburst", player={"worn": ["red-shoes"]}).state["time"] == 14
    assert preview("@.a", "technique e", "mace", "red-shoes")["aut"] == 10


def test_a_conch_doubles_the_echo():
    assert preview("a.@.b.c", "starburst", "whispering-conch", a=ORC, b=ORC, c=ORC)["echo"] == 4


def test_the_locket_heals_for_a_cast_or_a_technique_as_was_shown():
    player = {"worn": ["leech-locket"], "spells": ["hailstorm"], "weapon": "glaive"}
    game = staged("...a\n@..b\n...c", player=player, a=ORC, b=ORC, c=ORC)
    game.world.entities.change(game.hero, Health, hp=100)
    healing = [option for option in game.options() if option.heals]
    assert {type(option.command).__name__ for option in healing} == {"Cast", "Technique"}
    for option in healing:
        assert (option.heals, option.echo) == (3 * (len(option.harms) - 1), 0)
        events = game.copy().do(option.command)
        assert sum(getattr(event, "hp", 0) for event in events) == option.heals


def test_no_lone_foe_parries_the_gauntlet():
    assert preview("@.a", "technique e", "mace", a=ORC)["strong"] == []
    assert preview("@.a", "technique e", "mace", "duellists-gauntlet", a=ORC)["strong"] == [[2, 0]]


@pytest.mark.parametrize(("behind", "strong"), [("#", [[1, 0]]), (".", [])])
def test_last_stand_needs_a_wall_behind_its_bearer(behind, strong):
    shown = preview(
        f".a.\n@..\n.{behind}.", "technique e", "mace", "last-stand", "duellists-gauntlet"
    )
    assert [cell for cell in shown["strong"] if cell == [1, 0]] == strong


@pytest.mark.parametrize(
    ("worn", "keys", "way", "step"),
    [
        ("seven-league-boots", "l", "E", (1, 0)),
        ("seven-league-boots", "ll", "2E", (2, 0)),
        ("seven-league-boots", "llh", "E", (1, 0)),
        ("seven-league-boots", "s", "2E", (2, 0)),
        ("knights-spurs", "l", "ESE", (2, 1)),
        ("needle", "k", "2N", (0, -2)),
    ],
)
def test_the_ghost_leaps(home, worn, keys, way, step):
    player = {"worn": [worn], "spells": ["starburst"]}
    seat = in_scene(home, field(11, a=(2, -4), b=(2, 4), c=(0, -1), d=(5, 3)), player=player)
    assert f"Stride {way}: " in seat.type("za", keys)
    seat.type("f")
    assert seat.game.view.hero.at == Point(5, 5).plus(Point(*step))


def test_each_artefact_is_drawn_once_and_the_shallow_first():
    world, rng = staged("@").world, Rng(0)
    drawn = [draw_artefact(world, rng, 1) for _ in ARTEFACTS]
    assert sorted(item.kind for item in drawn) == sorted(kind.id for kind in ARTEFACTS)
    is_deep = [CONTENT.items[item.kind].depth > 1 for item in drawn]
    assert is_deep == sorted(is_deep)
    assert draw_artefact(world, rng, 1) is None and item_for(world, "any artefact") is None


def test_a_repeat_gives_way_to_another_for_its_slot():
    world, boots = staged("@.").world, CONTENT.item("seven-league-boots")
    assert claim(world, boots) == boots
    world.level.set_items(Point(1, 0), (boots, CONTENT.item("robe"), boots))
    claim_all_here(world)
    first, robe, second = (CONTENT.items[item.kind] for item in world.level.items[Point(1, 0)])
    assert robe.id == "robe" and first.slot == second.slot == "feet"
    assert len({first.id, second.id, boots.kind}) == 3


def test_one_lies_on_the_second_to_the_fourth_level():
    game = Game.new(Setup(name="Ann", seed=3))
    for depth in (2, 3, 4):
        travel(game.world, game.hero, Link(Place("dungeon", depth)))
    levels = game.world.level, *game.world.elsewhere.values()
    lying = [item for level in levels for pile in level.items.values() for item in pile]
    assert any(CONTENT.items[item.kind].artefact for item in lying)


def test_loot_has_egos_for_their_own_slots_and_no_fixed_artefact():
    rng = Rng(0)
    items = [random_item(CONTENT, rng, 8, "armour") for _ in range(400)]
    egos = {
        (CONTENT.items[i.kind].slot, CONTENT.properties[p].slots)
        for i in items
        for p in i.properties
    }
    assert {slot for slot, slots in egos if slots} == {
        "body",
        "shield",
        "head",
        "cloak",
        "hands",
        "feet",
    }
    assert all(slot in slots for slot, slots in egos if slots)
    assert not any(CONTENT.items[item.kind].artefact for item in items)


def test_specs_name_artefacts_and_egos():
    assert {kind.slot for kind in parse_item_spec(CONTENT, "any feet artefact").kinds} == {"feet"}
    assert CONTENT.item_name(CONTENT.item("cloak ego:spider")) == "a +0 cloak of the spider"
    for spec in ("helmet ego:spider", "needle plus:2"):
        with pytest.raises(ValueError, match=r"ego for helmet|takes no plus"):
            CONTENT.item(spec)


def test_pages_and_the_morgue_give_the_rule_and_the_price():
    game = Game.new(Setup(name="Ann", seed=1))
    for kind in ARTEFACTS:
        assert (f"Rule: {kind.artefact.rule}", "lightgreen") in describe_item(
            game.view, CONTENT.item(kind.id)
        )
    give(game, "eelskin")
    assert "Eelskin: No foe can lunge after you." in morgue_text(game.view, game.chronicle, 1)


def test_the_bot_wears_what_helps_it_and_then_rests_content():
    game, upkeep = Game.new(Setup(name="Ann", seed=1, background="fighter")), Upkeep()
    for spec in ("knights-spurs", "seven-league-boots", "stylites-robe", "janus-helm", "skew-lens"):
        give(game, spec)
    changes = []
    while isinstance(chore := upkeep.chore(game.view), Equip | Unequip):
        assert chore not in changes
        changes.append(chore)
        game.do(chore)
    worn = {game.view.pack.items[letter].kind for letter in game.view.pack.equipped}
    assert worn & {"seven-league-boots", "knights-spurs"}  # Either one lengthens a stride.
    assert "stylites-robe" not in worn


HAT = '[hat]\ndescription = "."\ncategory = "armour"\nslot = "head"\n'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('artefact = { gist = "a", rule = "b" }', r"toml:1: .*must be 0"),
        ('bends.spells = ["trailing"]', r"toml:5: .*only for techniques"),
        ('bends.leaves = { terrain = "fudge", turns = 1 }', r"toml:5: .*fudge"),
    ],
)
def test_faulty_gear_is_refused(tmp_path, text, fault):
    (tmp_path / "items.toml").write_text(HAT + text)
    with pytest.raises(FileError, match=fault):
        load_content(tmp_path)
