"""Reactions, morale, doors, traps, the final boss, goals and the town."""

from typing import get_args

import pytest

from crawl_py.delve import layout
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.schema import Price
from crawl_py.delve.tables.terms import Payment
from tests.delve.stage import CONTENT, Stage, n

WARES = {
    "scroll": "sleep-scroll",
    "potion": "elixir",
    "magic-item": "bear-tooth",
    "crystal": "humming-crystal",
    "animal": "live-animal",
    "gear": "bow",
    "supply": "bandage",
}


@pytest.mark.parametrize("pay", [pay for pay in get_args(Payment) if pay != "blood"])
def test_a_bribe_is_taken_from_the_pack_or_cannot_be_paid(pay):
    item = WARES.get(pay, pay)
    stage = Stage().own(**{item: 1}).meet(reaction="bribe", bribes=(Price(pay, 2),))
    assert stage.choose("parley").ids == ["refuse", "flee"]
    view = stage.own(**{item: 2}).choose(f"bribe:1-{pay}").view
    assert (view.stage, view.pack[item], view.xp_rolls) == ("explore", 1, 0)


def test_the_cheapest_goes_first_and_nobody_gives_their_last_blood():
    stage = Stage().own(fine_gem=1, gem=1)
    stage.meet(reaction="bribe", bribes=(Price("blood", 7), Price("gem")))
    assert stage.choose("parley").ids == ["bribe:2-gem", "refuse", "flee"]
    assert "fine-gem" in stage.choose("bribe:2-gem").view.pack


def test_a_reaction_does_not_pass_to_the_next_foe():
    stage = Stage().own(gold=9).meet(reaction="bribe", bribes=(Price("gold"),)).meet("ogre")
    stage.choose("parley", "bribe:1-gold", "face")
    assert (stage.view.foe.kind, stage.view.foe.reaction) == ("ogre", None)
    assert not [each for each in stage.ids if each.startswith("bribe")]


def test_a_foe_that_is_refused_strikes_first():
    stage = Stage().meet(reaction="bribe", bribes=(Price("gold"),)).choose("parley", "refuse")
    assert (len(stage.rolls("defends")), stage.rolls("attacks")) == (1, [])


@pytest.mark.parametrize(("count", "then"), [(3, "explore"), (4, "fight")])
def test_some_flee_only_if_outnumbered(count, then):
    stage = Stage().meet(count=count, reactions=("flee-if-outnumbered",) * 5 + ("peace",))
    assert stage.dice(2).choose("parley").view.stage == then


def test_help_and_quests_are_given():
    assert Stage().meet(reaction="help").dice(3).choose("parley").view.pack["clue"] == 1
    assert len(Stage().meet(reaction="quest").choose("parley").view.goals) == 1


def test_traders_pay_the_full_price_and_the_shop_half():
    stage = Stage().own(chain_mail=2).meet(reaction="trade").choose("parley", "sell:chain-mail")
    assert stage.view.pack["gold"] == 60
    assert stage.choose("part", "leave", "sell:chain-mail").view.pack["gold"] == 90


def test_a_trial_won_yields_the_prize_and_one_lost_starts_the_fight():
    won = Stage().meet(reaction="trial").choose("parley").dice(5).choose("champion:2")
    assert (won.view.stage, won.view.xp_rolls) == ("explore", 1)
    lost = Stage().meet(reaction="trial", attacks=0).choose("parley").dice(1).choose("champion:2")
    assert (lost.view.stage, lost.b.life) == ("fight", 6)


def test_a_mark_provokes_and_the_hated_are_struck_first():
    stage = Stage("warrior warrior elf warrior").apply(fx.Mark("pool"))
    assert set(stage.meet(reaction="peace", provoked_by="pool").view.foe.reactions) == {"fight"}
    stage.slay().meet(hates=("elf",)).dice(2).choose("fight")
    assert stage.rolls("defends")[0].hero == 3


def test_an_ambush_falls_on_the_rear_and_only_bows_reach_from_it():
    stage = Stage("warrior warrior elf warrior").corridor().dice(2).meet(count=5, ambush=True)
    assert [roll.hero for roll in stage.rolls("defends")] == [4, 3]
    assert [roll.hero for roll in stage.choose("fight").rolls("attacks")] == [1, 2, 3]


def test_the_marching_order_decides_who_fights_in_a_corridor():
    stage = Stage().choose("lead:4").corridor().meet().dice(2).choose("fight")
    assert [roll.hero for roll in stage.rolls("attacks")] == [4, 1]


def test_a_horde_strikes_every_hero():
    stage = Stage().meet(rank="horde").dice(2).choose("fight")
    assert [roll.hero for roll in stage.rolls("defends")] == [1, 2, 3, 4]


@pytest.mark.parametrize(("face", "then"), [(3, "explore"), (4, "fight")])
def test_morale_is_rolled_once_under_half(face, then):
    stage = Stage().meet(count=8).dice(2, d6=[3] * 4).choose("fight")
    assert not stage.rolls("Morale")
    assert stage.dice(2, d6=[3, 2, 2, 2, face]).choose("fight").view.stage == then
    assert then == "explore" or not stage.choose("fight").rolls("Morale")


def test_there_is_no_morale_roll_while_the_leader_lives():
    stage = Stage().meet(count=7, leader="chief").dice(3).choose("fight")
    assert (stage.foe.left, stage.rolls("Morale")) == (3, [])
    stage.dice(2, d6=[4, 4]).choose("leader")
    assert "leader slain" in stage.said
    assert stage.view.stage == "explore"


def test_fire_stops_regeneration():
    stage = Stage("wizard elf elf elf").meet(regenerates=5, attacks=0)
    stage.foe.left = 15
    assert stage.dice(1).choose("fight").foe.left == 16
    assert stage.dice(1, d6=[5]).choose("cast:fireball:1", "fight", "fight").foe.left == 15


def test_a_spell_takes_the_casters_action_and_sleep_the_foes_turn():
    stage = Stage("wizard elf elf elf").meet().dice(2).choose("cast:sleep:1")
    assert not [each for each in stage.ids if each.startswith("cast") and each.endswith(":1")]
    stage.choose("fight")
    assert ([roll.hero for roll in stage.rolls("attacks")], stage.rolls("defends")) == (
        [2, 3, 4],
        [],
    )


def test_barbarians_read_no_scrolls_and_wear_no_magic():
    stage = Stage("barbarian " * 4).own(fireball_scroll=1, warding_ring=1)
    assert not [each for each in stage.ids if "warding-ring" in each]
    assert not [each for each in stage.meet().ids if "scroll" in each]


def at_a_door(*ways, party="warrior rogue wizard elf"):
    stage = Stage(party)
    stage.play.dungeon.heading = stage.play.dungeon.exits[0].id
    return stage.apply(fx.Door("door", 6, ways))


@pytest.mark.parametrize("way", ["bash", "pick", "spell", "clue", "hack"])
def test_each_way_through_a_door(way):
    stage = at_a_door("bash", "pick", "spell", "clue").own(clue=1).dice(4 if way == "pick" else 5)
    assert len(stage.choose(way).view.chart.tiles) == 2
    assert (stage.view.pack["clue"], stage.c.spent.get("slots")) == (
        way != "clue",
        way == "spell" or None,
    )


def test_a_door_that_defeats_everyone_can_still_be_hacked_down_or_left():
    stage = at_a_door("bash", "pick").dice(2).choose("pick", *["bash"] * 4)
    assert stage.ids == ["hack", "pass"]
    way = stage.play.dungeon.heading
    assert stage.choose("pass", f"go:{way}").ids == ["hack", "pass"]


@pytest.mark.parametrize(("face", "life"), [(1, 3), (5, 5)])
def test_a_trap_falls_on_whoever_fails_to_disarm_it_and_gives_up_its_treasure(face, life):
    stage = Stage("warrior rogue elf elf").apply(fx.Trap("covered-pit", guards="treasure"))
    assert stage.dice(face).choose("disarm").b.life == life
    assert stage.rolls("Treasure")


def test_an_empty_tile_may_be_searched_once():
    assert "search" not in Stage().ids
    stage = Stage().walk().dice(5).choose("search")
    assert (stage.view.pack["clue"], "search" in stage.ids) == (1, False)


def walk_to_the_end(stage):
    """Every foe is slain at once, and all else is passed by."""
    stage.play.dungeon.majors = -99  # So that no roll makes a final boss.
    while not (stage.view.foe and stage.view.foe.final):
        for hero in stage.heroes:
            hero.life, hero.madness = 20, 0
        stage.slay() if stage.view.foe else stage.choose(stage.ids[0])
    return stage


@pytest.mark.parametrize("seed", range(3))
def test_the_final_boss_is_forced_when_the_grid_runs_out(seed):
    stage = Stage(level=15).dice()
    for _ in range(seed):
        stage.play.rng.below(2)
    chart = walk_to_the_end(stage).view.chart
    assert layout.is_full(stage.play.dungeon)
    floors = [cell for tile in chart.tiles for cell in tile.cells()]
    assert len(floors) == len(set(floors))
    assert all(0 < x < 39 and 0 < y < 13 for x, y in floors)
    assert len(layout.distances(stage.play.dungeon)) == len(chart.tiles) > 10
    rows = chart.rows()
    assert all(rows[y][x] in ".@<" for x, y in floors)


def test_a_final_boss_waits_healed_for_a_party_that_fled():
    stage = Stage().walk().meet(final=True)
    full, stage.foe.left = stage.foe.full, 1
    assert "&" in "".join(stage.dice(5).choose("flee").view.chart.rows())
    assert stage.choose("boss").foe.left == full
    assert stage.slay().ids[0] == "leave"


@pytest.mark.parametrize("key", [*CONTENT.quests, *CONTENT.plots])
def test_every_quest_pays_and_every_plot_draws_out_its_villain(key):
    goal, stage = CONTENT.goal(key), Stage("rogue warrior warrior warrior").walk().own(clue=3)
    stage.campaign.goals = {key: goal.count - 1}
    foe = {"count": 1} if "minor" in goal.when else {"rank": (*goal.when, "boss")[0], "life": 1}
    stage.dice(5)
    match goal.deed:
        case "slay" | "win":
            stage.meet(final=goal.deed == "win", **foe).foe.left = 1
            stage.choose("fight", *["leave"] * (goal.deed == "win"))
        case "peace":
            stage.meet(reaction="peace").choose("parley")
        case "explore":
            stage.walk()
        case "search":
            stage.choose("search")
        case "secret":
            stage.choose("secret:weak-spot")
        case "disarm":
            stage.apply(fx.Trap()).choose("disarm")
        case "open":
            stage.play.dungeon.heading = layout.unexplored(stage.play.dungeon)[0].id
            stage.apply(fx.Door("door", 2, ("bash",))).choose("bash")
    if key in CONTENT.plots:
        assert f"drawn out {goal.villain.name}" in stage.said
    else:
        assert "You gain" in stage.said.partition(f"through: {goal.name}.")[2]
        assert not stage.view.goals


def test_a_quest_counts_only_the_foes_that_it_names():
    stage = Stage()
    stage.campaign.goals = {"the-cull": 0}
    stage.meet(life=1).dice(3).choose("fight").meet(count=2).choose("fight")
    assert stage.campaign.goals == {"the-cull": 2}


def test_a_secret_takes_its_clues_and_acts():
    stage = Stage().own(clue=2)
    assert "secret:weak-spot" not in stage.ids
    stage.own(clue=1).choose("secret:weak-spot")
    assert (stage.view.pack["clue"], stage.view.secrets) == (0, ("weak-spot",))
    assert stage.meet(final=True).view.heroes[0].attack == 1 + 2


def test_a_zone_has_its_own_contents_until_it_ends():
    stage = Stage(level=10, place="depths")
    river = stage.play.place.zones["river"]
    stage.amend(
        zones={"river": type(river)(name="a river", tiles=n(1), contents="help", water=True)}
    )
    stage.apply(fx.Enter("river")).dice(3).choose("explore")
    assert stage.rolls("Help")
    assert "~" in "".join(stage.view.chart.rows())
    assert stage.view.where.endswith(": a river")
    assert not stage.walk().view.where.endswith(": a river")


def test_better_gear_is_put_on_and_a_great_axe_frees_the_shield():
    stage = Stage("wizard warrior elf elf", town=True).own(gold=75).choose("buy:chain-mail")
    assert (stage.b.gear["armour"], "armour" in stage.a.gear) == ("chain-mail", False)
    stage.choose("buy:great-axe", "equip:great-axe:2", "stow:armour:2")
    assert stage.b.gear == {"weapon": "great-axe"}
    assert {"shield", "sword", "chain-mail"} < set(stage.view.pack)
    assert "equip:shield:2" not in stage.ids


def test_wares_keep_their_letters_whatever_the_party_can_afford():
    def keys(gold):
        choices = Stage(town=True).own(gold=gold).view.choices
        return {(choice.id, choice.key) for choice in choices if choice.verb == "buy"}

    assert set() < keys(12) < keys(999)


def test_every_die_in_an_amount_is_shown():
    stage = Stage().dice(d6=[2, 5]).apply(fx.Gain("sleep-scroll"), fx.Gain("food", n("2d6+1")))
    assert stage.said == "You gain a scroll of Sleep.\nFood, 2d6: 2+5, +1 = 8\nYou gain 8 Food."


def test_a_place_is_closed_to_a_party_too_weak_for_it():
    assert "enter:abyss" not in Stage(level=4, town=True).ids
    assert "enter:abyss" in Stage(level=5, town=True).ids
