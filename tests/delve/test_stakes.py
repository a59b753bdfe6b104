"""The walk out, what a death costs, and the villains of the plots."""

from fractions import Fraction

import pytest
from attrs import evolve

from crawl_py.delve import layout
from crawl_py.delve.rules import final_boss
from crawl_py.delve.tables import effects as fx
from tests.delve.stage import CONTENT, Stage, n, reloaded


def deep():
    """Three tiles from the entrance."""
    stage = Stage(level=3)
    while len(layout.way_out(stage.play.dungeon)) < 3:
        stage.explore(1)
    return stage


def test_each_tile_of_the_walk_out_is_an_ambush_one_time_in_six_however_alert_the_party():
    stage = deep()
    stage.a.traits = ["light-sleeper"]
    assert stage.odds("leave") == {"ambush": 1 - Fraction(125, 216)}
    stage.dice(3, d6=[2, 1]).choose("leave")
    assert stage.view.foe and "taken from behind" in stage.said
    assert stage.slay().view.choices[0].label == "Retreat, 1 tile"
    assert stage.go_home().view.stage == "town"


def test_two_clues_find_a_safe_way_out():
    stage = deep().own(clue=1)
    assert "slip" not in stage.ids
    view = stage.own(clue=1).dice(1).choose("slip").view
    assert (view.stage, view.pack["clue"]) == ("town", 0)


def test_a_dungeon_is_won_only_by_getting_out():
    stage = deep().meet(final=True).slay()
    assert stage.view.dungeons_won == 0
    assert stage.go_home().view.dungeons_won == 1


@pytest.mark.parametrize(("tiles", "madness"), [(0, 2), (4, 2), (5, 1)])
def test_only_a_real_delve_eases_madness(tiles, madness):
    stage = Stage(level=3).apply(fx.Madden(n(2), who="first")).explore(tiles)
    assert stage.go_home().a.madness == madness


def test_nor_does_a_spell_at_the_entrance():
    stage = Stage("cleric elf elf elf", level=5)
    stage.a.skills, stage.a.madness = ["calm-mind"], 2
    assert "cast:calm-mind:1:1" not in stage.ids and "cast:calm-mind:1:1" in stage.meet().ids


def bereaved(level, gold):
    stage = Stage(level=level).own(gold=gold)
    stage.b.gear["charm"] = "bear-tooth"
    return stage.apply(fx.Hurt(n(99)), to=stage.b).choose("leave")


@pytest.mark.parametrize(("level", "fee"), [(10, 8 * 50), (15, 13 * 50 + 1000)])
def test_a_veteran_is_two_levels_lower_and_must_be_paid_for(level, fee):
    stage = bereaved(level, fee - 1)
    assert "veteran:elf:2" not in stage.ids
    view = stage.own(gold=1).choose("veteran:elf:2").view
    assert (view.heroes[1].level, view.heroes[1].skills, view.pack["gold"]) == (level - 2, (), 0)


@pytest.mark.parametrize(("gold", "left"), [(80, 30), (7, 0)])
def test_a_novice_is_level_one_takes_50_gold_now_or_later_and_the_gear_is_kept(gold, left):
    stage = bereaved(10, gold).choose("recruit:elf:2")
    assert (stage.view.heroes[1].level, stage.view.pack["gold"]) == (1, left)
    assert stage.a.gear["charm"] == "bear-tooth"


def test_an_empty_purse_only_puts_off_a_novice_s_fee():
    stage = bereaved(1, 7).choose("recruit:elf:2")
    assert "owed 43 gold" in stage.view.prompt and reloaded(stage.game).view == stage.view
    assert stage.choose("enter:dungeon").own(gold=30).choose("leave").view.pack["gold"] == 0
    assert stage.choose("enter:dungeon").own(gold=30).choose("leave").view.pack["gold"] == 17


def test_setting_out_a_hero_short_asks_first():
    stage = bereaved(1, 0)
    assert "place of B" in stage.view.choices[0].grave
    assert not stage.choose("recruit:elf:2").view.choices[0].grave


def test_an_exit_beside_the_entrance_is_no_way_round_the_walk_out():
    stage = Stage()
    dungeon = stage.play.dungeon
    first = dungeon.exits[0]
    dungeon.tiles += dungeon.tiles * 7  # A line of rooms: only the links between them matter.
    dungeon.exits += [evolve(first, id=90 + n, tile=n, to=n + 1) for n in range(7)]
    dungeon.here = 7
    assert stage.odds("leave") == {"ambush": 1 - Fraction(5, 6) ** 7}
    assert stage.odds(f"go:{first.id}") == {"wanderers": Fraction(2, 6)}
    dungeon.boss = "slain"
    assert stage.odds(f"go:{first.id}") == {"wanderers": Fraction(5, 6)}


def test_running_leaves_the_dead_behind_and_asks_first():
    stage = Stage().own(gold=1000).meet()
    stage.apply(fx.Hurt(n(99)), to=stage.b)
    assert "B would be left behind" in stage.view.choices[-1].grave
    assert stage.dice(5).choose("flee", "leave").b.fate == "lost" and "raise:2" not in stage.ids


def test_the_shop_sells_only_so_many_remedies():
    stage = Stage(town=True).own(gold=999).choose(*["buy:healing-potion"] * 4)
    assert "buy:healing-potion" not in stage.ids


def at_the_finale(key, stage=None):
    stage = stage or Stage(level=4)
    stage.own(gold=999, food=9, clue=9).walk().dice(5)
    stage.campaign.goals = {key: CONTENT.plots[key].count}
    final_boss.force(stage.play)
    return stage


def to_the_villain(stage):
    """Returns how many foes and traps came first."""
    before = 0
    while not (stage.view.foe and stage.view.foe.final):
        before += stage.view.stage != "lull"
        stage.slay() if stage.view.foe else stage.choose(stage.ids[0])
    return before


@pytest.mark.parametrize("key", CONTENT.plots)
def test_each_plot_ends_with_its_own_choice_and_then_its_villain(key):
    plot, outcomes = CONTENT.plots[key], set()
    assert plot.villain.name in plot.text
    for option in ("pass", *(f"try:{each}" for each in plot.finale.options)):
        stage = at_the_finale(key)
        assert plot.finale.name in stage.view.prompt
        stage.choose(next(each for each in stage.ids if each.startswith(option)))
        before = to_the_villain(stage)
        assert stage.view.foe.name == plot.villain.name
        pack = tuple(stage.view.pack.items())
        outcomes.add((before, stage.foe.full, stage.foe.attacks, pack, *stage.a.conditions))
    assert len(outcomes) == len(plot.finale.options) + 1
    assert plot.epilogue in stage.slay().said
    assert "You gain" in stage.said.partition(f"through: {plot.name}.")[2]
    assert [goal.villain != plot.villain.name for goal in stage.view.goals] == [True]


def test_each_retreat_gives_the_villain_a_point_of_life():
    def life(retreats):
        stage = Stage(level=4)
        stage.campaign.goals = {"the-three-seals": 0}
        stage.choose(*["leave", "enter:dungeon"] * retreats)
        return at_the_finale("the-three-seals", stage).choose("pass").foe.full

    assert life(2) == life(0) + 2


def test_running_from_a_villain_s_escort_does_not_get_rid_of_it():
    stage = at_the_finale("the-warlords-pact").choose("pass", "flee")
    assert reloaded(stage.game).view == stage.view
    assert to_the_villain(stage.choose("boss")) == 2


def test_old_meander_drags_the_last_hero_to_the_front():
    stage = Stage(level=4).meet("the-great-atlas").dice(4).choose("fight")
    assert [hero.name for hero in stage.view.heroes] == ["D", "A", "B", "C"]
