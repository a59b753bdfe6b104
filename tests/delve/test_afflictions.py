"""Madness, drain, plague, lycanthropy and visions. The figures are the pencil-and-dice game's."""

from fractions import Fraction

import pytest

from crawl_py.delve.tables import effects as fx
from tests.delve.stage import Stage, n

VAMPIRE = {"tags": ("vampire", "undead"), "on_wound": (fx.Do("minor-drain"),)}


@pytest.mark.parametrize(("calling", "bearable"), [("warrior", 3), ("wizard", 4)])
def test_madness_above_level_loses_a_hero(calling, bearable):
    stage = Stage(f"{calling} elf elf elf", level=3)
    assert stage.apply(fx.Madden(n(bearable)), to=stage.a).a.fate == "alive"
    assert stage.apply(fx.Madden(), to=stage.a).a.fate == "lost"
    assert "raise:1" not in stage.own(gold=5000).choose("leave").ids


def test_leaving_heals_one_madness_each_and_a_confessor_another():
    stage = Stage(level=3).own(gold=40).apply(fx.Madden(n(2), who="front")).explore(5).go_home()
    assert [hero.madness for hero in stage.heroes] == [1, 1, 0, 0]
    assert stage.choose("service:confessor:2").b.madness == 0


@pytest.mark.parametrize(("script", "level"), [("minor-drain", 4), ("major-drain", 5)])
@pytest.mark.parametrize(("start", "die"), [(5, "d8"), (15, "d12")])
def test_drain_is_saved_against_a_fixed_level(script, level, start, die):
    stage = Stage(level=start).dice(**{die: [level, level - 1]})
    assert stage.script(script, stage.a).a.level == start
    assert stage.script(script, stage.a).a.level == start - 1


@pytest.mark.parametrize("calling", ["wizard", "cleric"])
def test_drain_takes_a_level_its_life_and_one_spell(calling):
    stage = Stage(f"{calling} elf elf elf", level=3)
    before, after = stage.view.heroes[0], stage.apply(fx.Drain(), to=stage.a).view.heroes[0]
    assert (after.level, after.life, after.max_life) == (2, before.life - 1, before.max_life - 1)
    assert after.pools["slots"][0] == before.pools["slots"][0] - 1


def drained_and_fled(level):
    stage = Stage(level=level).meet(**VAMPIRE).dice(1).choose("fight")
    stage.foe.left = 7
    return stage.apply(fx.Escape())  # Unlike running, it carries off the dead.


def test_one_drained_to_level_0_cannot_be_raised_until_the_vampire_is_dead():
    stage = drained_and_fled(1).own(gold=1000, clue=2).choose("leave")
    assert (stage.a.level, stage.a.fate) == (0, "dead")
    assert "raise:1" not in stage.ids
    stage.choose("enter:dungeon", "hunt:5").walk(contents=[3]).slay().go_home().choose("raise:1")
    assert (stage.a.level, stage.a.life) == (1, 7)


def test_the_temple_restores_a_level_once_the_vampire_is_dead():
    stage = drained_and_fled(3).own(gold=200, clue=2).choose("leave")
    assert "restore:1" not in stage.ids
    stage.choose("enter:dungeon", "hunt:5").walk(contents=[3]).slay().go_home().choose("restore:1")
    assert stage.a.level == 3


@pytest.mark.parametrize(("skills", "clues"), [([], 2), (["vampire-hunter"], 1)])
def test_the_price_of_the_hunt(skills, clues):
    stage = drained_and_fled(3).own(clue=clues - 1)
    stage.b.skills = skills
    assert "hunt:5" not in stage.ids
    assert stage.own(clue=1).choose("hunt:5").view.pack["clue"] == 0


@pytest.mark.parametrize(("face", "guarded"), [(2, True), (3, False)])
def test_the_vampire_is_found_unhealed_and_has_minions_two_times_in_six(face, guarded):
    stage = drained_and_fled(3).own(clue=2).choose("hunt:5").walk(contents=[face], rest=5)
    assert stage.view.foe.minor == guarded
    if guarded:
        stage.slay().choose("face")
    assert (stage.foe.kind, stage.foe.left) == ("dummy", 7)


def plagued(party="warrior warrior warrior warrior", level=1):
    stage = Stage(party, level)
    return stage.apply(fx.Give("dark-plague"), to=stage.b)


@pytest.mark.parametrize(("face", "life"), [(1, 6), (2, 7)])
def test_plague_bites_on_a_one_on_a_d8_in_each_room(face, life):
    assert plagued().walk(d6=[2, 2, 2], d8=[face]).b.life == life


def test_plague_spreads_in_rooms_to_those_who_fail_against_level_ten():
    stage = plagued().walk(d6=[6, 4, 6, 3, 1], d8=[5])
    assert ["dark-plague" in hero.conditions for hero in stage.heroes] == [False, True, True, True]
    assert not plagued().walk(shape=(1, 1)).rolls("saves")


@pytest.mark.parametrize(("face", "cured"), [(4, False), (5, True)])
def test_blessing_cures_plague_on_d8_plus_level_against_ten(face, cured):
    stage = plagued("cleric elf elf elf", level=5)
    assert stage.odds("cast:blessing:1:2") == {"cures": Fraction(1, 2)}
    stage.dice(d8=[face]).choose("cast:blessing:1:2")
    assert ("dark-plague" not in stage.b.conditions, stage.a.spent) == (cured, {"slots": 1})


def test_elven_bread_cures_plague_and_gives_immunity_for_that_adventure():
    stage = plagued().own(elven_bread=1).choose("use:elven-bread:2").dice(1)
    assert "dark-plague" not in stage.script("dark-plague", stage.b).b.conditions
    stage.choose("leave", "enter:dungeon")
    assert "dark-plague" in stage.script("dark-plague", stage.b).b.conditions


def test_plague_follows_the_party_to_a_church_that_cures_two_times_in_six():
    stage = plagued().own(gold=99).choose("leave")
    assert list(stage.odds("service:plague-priest:2").values()) == [Fraction(2, 6)]
    assert "dark-plague" not in stage.dice(1).choose("service:plague-priest:2").b.conditions


@pytest.mark.parametrize(("calling", "needs"), [("warrior", 5), ("elf", 3), ("halfling", 3)])
def test_lycanthropy_is_saved_against_level_five(calling, needs):
    stage = Stage(f"{calling} elf elf elf", level=4).dice(d6=[needs, needs - 1])
    assert not stage.script("lycanthropy", stage.a).a.conditions
    assert "lycanthropy" in stage.script("lycanthropy", stage.a).a.conditions


def at_the_monastery(*faces):
    stage = Stage(town=True).own(gold=399)
    assert "monastery:1" not in stage.apply(fx.Give("lycanthropy"), to=stage.a).ids
    assert stage.own(gold=1).odds("monastery:1") == {
        "cures": Fraction(3, 6),
        "kills": Fraction(1, 6),
    }
    assert stage.dice(d6=faces).choose("monastery:1").view.pack["gold"] == 0
    return stage


@pytest.mark.parametrize(
    ("faces", "conditions"), [([3], ["lycanthropy"]), ([4], []), ([6, 1], ["wolfproof"])]
)
def test_the_monastery_is_400_gold_for_a_save_at_plus_one(faces, conditions):
    assert list(at_the_monastery(*faces).a.conditions) == conditions


def test_the_immune_never_catch_it_again():
    stage = at_the_monastery(6, 1).choose("enter:dungeon", "leave", "enter:dungeon").dice(1)
    assert "lycanthropy" not in stage.script("lycanthropy", stage.a).a.conditions


def test_a_one_at_the_monastery_kills_and_the_curse_rises_with_the_hero():
    stage = at_the_monastery(1)
    assert stage.a.fate == "dead"
    assert "lycanthropy" in stage.own(gold=1000).choose("raise:1").a.conditions


def test_the_infected_turn_when_madness_passes_their_level():
    stage = Stage(level=10)
    stage.apply(fx.Give("lycanthropy"), fx.Madden(n(10)), to=stage.a)
    assert stage.view.foe is None
    foe = stage.apply(fx.Madden(), to=stage.a).view.foe
    assert (foe.name, foe.rank, foe.level, foe.left, foe.blows) == ("the werewolf", "boss", 6, 5, 2)
    assert stage.a.fate == "lost"


def seeing(vision, level=1, **dice):
    face = {"surrounded": 1, "worms": 3, "no-danger": 5, "horrors": 7, "revelations": 9}[vision]
    stage = Stage("warrior cleric warrior warrior", level).meet(attacks=0)
    return stage.dice(2, d10=[face], **dice).script("hallucinate", stage.a)


@pytest.mark.parametrize("d3", [1, 3])
def test_surrounded_strikes_allies_for_d3_plus_one_turns(d3):
    stage = seeing("surrounded", d3=[d3]).choose(*["fight"] * 5)
    assert len(stage.rolls("fends off A")) == d3 + 1
    assert sum(roll.hero == 1 for roll in stage.rolls("attacks")) == 5 - (d3 + 1)


@pytest.mark.parametrize("vision", ["surrounded", "worms"])
def test_blessing_ends_a_vision(vision):
    assert not seeing(vision).choose("cast:blessing:2:1").a.conditions


def test_worms_stop_a_hero_until_damage_or_the_end_of_the_encounter():
    stage = seeing("worms").choose("fight")
    assert [roll.hero for roll in stage.rolls("attacks")] == [2, 3, 4]
    assert not stage.apply(fx.Hurt(), to=stage.a).a.conditions
    assert not seeing("worms").slay().a.conditions


def test_no_danger_fails_the_next_save_or_defence_and_ends():
    stage = seeing("no-danger")
    assert stage.view.heroes[0].block == 0
    stage.dice(5).apply(*[fx.Save("magic", 2, ())] * 2, to=stage.a)
    assert [roll.success for roll in stage.rolls("saves")] == [False, True]


@pytest.mark.parametrize(("level", "tier"), [(1, 1), (5, 2), (10, 3), (15, 4)])
def test_horrors_give_madness_equal_to_the_tier(level, tier):
    assert seeing("horrors", level).a.madness == tier


def test_revelations_give_one_madness_and_one_sure_save_when_it_is_spent():
    stage, save = seeing("revelations"), fx.Save("magic", 20, ())
    assert not stage.apply(save, to=stage.a).rolls("saves")[0].success
    stage.choose("reveal:save:1").apply(save, save, to=stage.a)
    assert (stage.a.madness, [roll.success for roll in stage.rolls("saves")]) == (1, [True, False])
    assert "reveal:save:1" not in stage.ids
