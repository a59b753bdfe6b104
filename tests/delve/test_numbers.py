"""The figures of the pencil-and-dice game, typed here from its rules and not from our tables."""

from fractions import Fraction

import pytest

from crawl_py.delve.game import Game
from crawl_py.delve.rules import final_boss, foes
from crawl_py.delve.setup import Setup
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.schema import Price
from tests.delve.stage import CONTENT, Stage, n


@pytest.mark.parametrize(
    ("level", "sides", "explodes"), [(1, 6, 6), (4, 6, 6), (5, 8, 7), (10, 10, 8), (15, 12, 9)]
)
def test_each_tier_has_its_die(level, sides, explodes):
    for first, thrown in ((explodes - 1, (explodes - 1,)), (explodes, (explodes, 2))):
        stage = Stage(level=level).meet().dice(2, **{f"d{sides}": [first]}).choose("fight")
        assert stage.view.heroes[0].die == sides
        assert stage.rolls("attacks")[0].faces == thrown


def test_a_multiple_of_their_level_slays_that_many_minor_foes():
    stage = Stage(level=2).meet(count=9).dice(1, d6=[6, 3]).choose("fight")
    assert "A attacks, d6: 6+3, +2 = 11 against level 4: two slain" in stage.said
    assert stage.foe.left == 7


@pytest.mark.parametrize(("faces", "left"), [([2], 20), ([3], 19), ([6, 1], 18), ([6, 6, 5], 16)])
def test_each_multiple_of_its_level_wounds_a_major_foe(faces, left):
    assert Stage().meet().dice(1, d6=faces).choose("fight").foe.left == left


def test_a_first_one_fails_any_defence_for_one_damage():
    stage = Stage().meet(level=2).dice(1).choose("fight")
    assert "A defends, d6: 1, +2 = 3 against level 2: a 1 fails, 1 damage" in stage.said
    assert [hero.life for hero in stage.heroes] == [6, 7, 7, 7]


def test_a_corridor_holds_two_abreast_on_each_side():
    stage = Stage().corridor().meet(count=6).dice(2).choose("fight")
    assert [roll.hero for roll in stage.rolls("attacks")] == [1, 2]
    assert [roll.hero for roll in stage.rolls("defends")] == [1, 2]


@pytest.mark.parametrize(("foe", "strikes"), [({"count": 5}, 5), ({"attacks": 3}, 1)])
def test_fleeing_costs_one_strike_for_each_foe(foe, strikes):
    stage = Stage().meet(**foe).dice(2).choose("flee")
    assert len(stage.rolls("defends")) == strikes
    assert stage.view.stage == "explore"


def test_only_rogues_and_halflings_keep_their_footing_in_the_grottoes():
    def totals(place):
        stage = Stage("warrior wizard rogue halfling", place=place).meet(count=4)
        return [roll.total for roll in stage.dice(3).choose("flee").rolls("defends")][::-1]

    assert [a - b for a, b in zip(totals("grottoes"), totals("dungeon"), strict=True)] == [
        -1,
        -1,
        0,
        0,
    ]


@pytest.mark.parametrize(
    ("level", "gold", "table"),
    [(5, 100, "Magic treasure"), (10, 250, "Heroic treasure"), (15, 500, "Legendary treasure")],
)
def test_starting_wealth(level, gold, table):
    game = Game.new(Setup(level=level))
    assert game.view.pack["gold"] == 4 * gold
    assert sum(m.count for m in game.log.messages if m.text.startswith(table)) == 4


def test_wealth_at_level_one_is_rolled_and_halflings_have_two_traits():
    assert len({Game.new(Setup(seed=seed)).view.pack["gold"] for seed in range(6)}) > 1
    assert {key for key, calling in CONTENT.classes.items() if calling.traits == 2} == {"halfling"}
    assert len(CONTENT.classes) == 9


def trainee(level, entered=0):
    stage = Stage(town=True)
    stage.a.level, stage.a.entered, stage.campaign.xp_rolls = level, entered, 3
    return stage


@pytest.mark.parametrize(
    ("level", "entered", "odds"),
    [
        (1, 0, Fraction(5, 6)),  # d6 above the level.
        (4, 0, Fraction(2, 6)),
        (5, 0, Fraction(5, 8)),  # d8+2.
        (8, 0, Fraction(2, 8)),
        (9, 3, Fraction(5, 10)),  # d10+4,
        (13, 3, Fraction(3, 10)),  # or a natural 8 to 10.
        (14, 4, Fraction(6, 12)),  # d12+8,
        (18, 4, Fraction(4, 12)),  # or a natural 9 to 12.
    ],
)
def test_xp_rolls_for_a_level(level, entered, odds):
    assert trainee(level, entered).odds("level:1") == {"succeeds": odds}


@pytest.mark.parametrize(
    ("level", "entered", "skill", "odds"),
    [
        (5, 0, "tough", Fraction(5, 8)),  # An Expert skill: d8+2,
        (9, 0, "tough", Fraction(2, 8)),  # or a natural 7 or 8;
        (10, 3, "tough", Fraction(5, 10)),  # d10+5;
        (15, 4, "tough", Fraction(7, 12)),  # d12+10.
        (10, 3, "cleave", Fraction(4, 10)),  # A Heroic one: d10+4;
        (15, 4, "cleave", Fraction(6, 12)),  # d12+9.
        (15, 4, "deathless", Fraction(5, 12)),  # A Legendary one: d12+8.
    ],
)
def test_xp_rolls_for_a_skill(level, entered, skill, odds):
    assert trainee(level, entered).odds(f"skill:{skill}:1") == {"succeeds": odds}


def test_no_skill_is_above_the_heros_tier():
    assert not [each for each in trainee(4).ids if each.startswith("skill")]
    assert "skill:cleave:1" not in trainee(9).ids


@pytest.mark.parametrize(("face", "level", "life"), [(1, 1, 7), (2, 2, 8), (6, 2, 8)])
def test_a_level_brings_a_point_of_life(face, level, life):
    stage = trainee(1).dice(face).choose("level:1")
    assert (stage.a.level, stage.a.life, stage.campaign.xp_rolls) == (level, life, 2)


@pytest.mark.parametrize(
    ("level", "entered", "rolls", "gold", "die"), [(9, 0, 2, 1000, 10), (14, 3, 3, 2000, 12)]
)
def test_tier_entry(level, entered, rolls, gold, die):
    stage = trainee(level, entered).own(gold=gold - 1)
    assert {"tier:1", "level:1"}.isdisjoint(stage.ids)
    stage.own(gold=1).campaign.xp_rolls = rolls - 1
    assert "tier:1" not in stage.ids
    stage.campaign.xp_rolls = rolls
    view = stage.choose("tier:1").view
    assert (view.heroes[0].level, view.heroes[0].die) == (level, die)
    assert (view.xp_rolls, view.pack["gold"]) == (0, 0)


def test_there_is_no_epic_tier():
    assert {"tier:1", "level:1"}.isdisjoint(trainee(19, 4).own(gold=9999).ids)


@pytest.mark.parametrize(("place", "fights"), [("dungeon", 10), ("abyss", 5)])
def test_minor_encounters_for_an_xp_roll(place, fights):
    stage = Stage(place=place)
    earned = [stage.meet(count=3).slay().campaign.xp_rolls for _ in range(fights)]
    assert earned == [0] * (fights - 1) + [1]


@pytest.mark.parametrize(
    ("place", "rank", "final", "rolls"),
    [
        ("dungeon", "weird", False, 1),
        ("dungeon", "boss", False, 1),
        ("dungeon", "boss", True, 2),
        ("abyss", "boss", False, 2),
    ],
)
def test_xp_rolls_for_a_major_foe(place, rank, final, rolls):
    assert Stage(place=place).meet(rank=rank, final=final).slay().campaign.xp_rolls == rolls


def test_two_retainers_at_most_serve_an_expert_party_for_one_dungeon():
    assert "hire:porter" not in Stage(town=True).own(gold=999).ids
    stage = Stage(level=5, town=True).own(gold=999).choose("hire:porter", "hire:guard")
    assert [(hero.level, hero.die) for hero in stage.view.heroes[4:]] == [(0, 6), (0, 6)]
    assert stage.view.pack["gold"] < 999
    assert "hire:scout" not in stage.ids
    assert len(stage.choose("enter:dungeon", "leave").view.heroes) == 4


@pytest.mark.parametrize(("face", "members"), [(3, 4), (4, 5)])
def test_a_retainer_needs_a_four_to_stay_when_a_hero_falls(face, members):
    stage = Stage(level=5, town=True).own(gold=99).choose("hire:porter", "enter:dungeon")
    stage.dice(face).apply(fx.Hurt(n(99)), to=stage.a)
    assert len(stage.view.heroes) == members


def test_the_swashbuckler():
    stage = Stage("swashbuckler warrior warrior warrior", level=4)
    assert (stage.view.heroes[0].attack, stage.view.heroes[0].defence) == (2, 2 + 1)  # In leather.
    stage.meet(count=30).dice(2, d6=[6, 1, 2]).choose("fight")
    first, second = (roll for roll in stage.rolls("attacks") if roll.hero == 1)
    assert (first.total, second.total) == (9, 2 + 2 + 1)  # Two slain, and one Panache spent.
    assert stage.a.panache == 2
    stage = Stage("swashbuckler warrior warrior warrior", level=4).meet(count=30)
    stage.choose("panache:hold:1").dice(2, d6=[6, 6, 6, 6, 1]).choose("fight")
    assert stage.a.panache == 4


def test_a_swashbuckler_who_misses_has_no_second_attack():
    stage = Stage("swashbuckler warrior warrior warrior").meet().dice(2).choose("fight")
    assert [roll.hero for roll in stage.rolls("attacks")] == [1, 2, 3, 4]


def test_panache_spent_on_defence_adds_one_to_each_roll():
    stage = Stage("swashbuckler warrior warrior warrior", level=2).corridor().meet(attacks=5)
    stage.a.panache = 2
    stage.choose("panache:defence:1").dice(2).choose("fight")
    assert [roll.total for roll in stage.rolls("defends") if roll.hero == 1] == [5, 5, 4]


def test_a_swashbuckler_saves_as_a_rogue_and_reads_scrolls_as_a_level_one_caster():
    stage = Stage("swashbuckler rogue barbarian barbarian", level=4).dice(2)
    stage.apply(fx.Save("trap", 4, (), who="front"))
    assert [roll.total for roll in stage.rolls("saves")] == [5, 5]
    stage.own(fireball_scroll=1).meet().choose("use:fireball-scroll:1")
    assert stage.rolls("casts")[0].total == 2 + 1


def test_blood_is_two_life_from_the_most_wounded():
    stage = Stage()
    stage.b.life, stage.c.life = 4, 6
    stage.dice(1).meet("blood-warlock").choose("parley", "bribe:1-blood")
    assert [hero.life for hero in stage.heroes] == [7, 2, 6, 7]


def test_a_bribe_for_each_foe_is_the_count_times_the_amount():
    stage = Stage().own(gold=31).meet(count=6, reaction="bribe", bribes=(Price("gold", 5, True),))
    assert stage.choose("parley", "bribe:1-gold").view.pack["gold"] == 1


def test_a_sleeper_takes_the_first_attack_at_plus_two():
    stage = Stage().meet(reaction="sleep").dice(2).choose("parley", "fight")
    assert [roll.total for roll in stage.rolls("attacks")] == [5, 3, 3, 3]


def test_trolls_fight_a_dwarf_to_the_death():
    stage = Stage("dwarf elf elf elf").meet("troll")
    assert stage.view.foe.reaction == "fight-to-death"
    assert "parley" not in stage.ids


def test_the_abyss_has_fixed_levels_and_the_depths_follow_the_highest_hero():
    def level(place, highest):
        return Stage(level=highest, place=place).meet(level=7, fixed=False).foe.level

    assert [level("abyss", highest) for highest in (5, 9, 10, 15)] == [7, 7, 7, 7]
    assert level("depths", 5) < level("depths", 9) < level("depths", 10) < level("depths", 15)


def test_ruins_last_d6_plus_three_tiles():
    stage = Stage(level=10, place="depths").dice(4).apply(fx.Enter("ruins"))
    assert stage.play.dungeon.zone_tiles == 7


def test_corridors_are_one_square_wide_and_rooms_two_to_four():
    assert {shape.across for shape in CONTENT.shapes} == {1, 2, 3, 4}
    assert all(2 <= shape.deep <= 4 for shape in CONTENT.shapes if shape.across > 1)


def test_between_dungeons_the_living_recover_and_the_dead_stay_dead():
    stage = Stage("wizard warrior warrior warrior").own(gold=999, clue=2)
    stage.a.life, stage.a.spent = 1, {"slots": 2}
    view = stage.apply(fx.Hurt(n(99)), to=stage.b).choose("leave").view
    assert (view.heroes[0].life, view.heroes[0].pools["slots"]) == (4, (4, 4))
    assert (view.heroes[1].fate, view.pack["clue"]) == ("dead", 2)
    assert "raise:2" not in stage.ids
    view = stage.own(gold=1).choose("raise:2").view
    assert (view.heroes[1].life, view.pack["gold"]) == (7, 0)


@pytest.mark.parametrize("skill", [key for key, skill in CONTENT.skills.items() if skill.powers])
def test_a_cast_takes_one_slot_whatever_the_spell_s_tier(skill):
    stage = Stage(f"{CONTENT.skills[skill].classes[0]} elf elf elf", level=15).meet()
    stage.a.skills, stage.a.life, stage.a.madness = [skill], 9, 1
    cast = next(each for each in stage.ids if each.startswith(f"cast:{skill}:1"))
    assert stage.choose(cast).a.spent == {"slots": 1}


@pytest.mark.parametrize("level", [1, 5, 10, 15])
def test_a_failed_defence_is_one_damage_in_every_tier(level):
    stage = Stage(level=level).dice(2).meet("skeleton").dice(1).choose("fight")
    lost = sum(hero.max_life - hero.life for hero in stage.view.heroes)
    assert lost == len(stage.rolls("defends")) > 0


def test_a_foe_that_does_more_says_so():
    for place in CONTENT.places.values():
        for key, kind in place.foes.items():
            assert kind.damage == 1 or "heavy" in kind.text or "hard" in kind.text, key


@pytest.mark.parametrize(
    ("place", "foe", "gold"),
    [
        ("depths", "scaled-ferryman", 100),
        ("depths", "scaled-flotilla", 100),
        ("depths", "soot-goblin", 80),
        ("depths", "goblin-tide", 80),
        ("depths", "troll-moot", 200),
        ("depths", "plated-troll", 200),
        ("abyss", "dust-archivist", 300),
        ("caverns", "pale-delver", 15),
        ("grottoes", "cap-king", 100),
    ],
)
def test_a_bribe_is_its_stated_price_in_any_tier_even_to_a_haggler(place, foe, gold):
    stage = Stage(level=15, place=place).own(gold=gold).dice(6).meet(foe)
    stage.a.traits = ["haggler"]
    stage.dice(stage.view.foe.reactions.index("bribe") + 1).choose("parley", "bribe:1-gold")
    assert stage.view.pack["gold"] == 0


@pytest.mark.parametrize(("place", "count"), [("abyss", 30), ("depths", 36)])
def test_the_number_of_foes(place, count):
    assert len(CONTENT.places[place].foes.keys() - CONTENT.places["dungeon"].foes.keys()) == count


def test_five_citadel_weirds_are_the_four_to_six_half_of_weird_encounters():
    def met(face):
        play = Stage(level=10, place="depths").dice().play
        kinds = set()
        for _ in range(60):
            play.rng.faces = {6: [face]}
            kinds.add(foes.any_of_rank(play, "weird"))
        return kinds

    assert met(1) == met(3) and met(4) == met(6)
    assert (len(met(3)), len(met(4)), met(3) & met(4)) == (6, 5, set())


def test_a_citadel_roll_sets_a_room_count_and_a_type():
    types = set()
    for face in range(1, 7):
        stage = Stage(level=10, place="depths").dice(2, d6=[5, face]).apply(fx.Roll("ways"))
        assert "citadel" in stage.view.where and stage.play.dungeon.zone_tiles == 4
        zone = stage.play.place.zones[stage.play.dungeon.zone]
        types.add((zone.contents, zone.finale))
    assert len(types) == 6


def test_several_bosses_are_fought_one_after_the_other_and_the_last_is_final(monkeypatch):
    monkeypatch.setattr(final_boss, "BOSS_AFTER", 1)
    stage = Stage(level=5, place="abyss")
    stage.play.dungeon.majors = 5
    first = stage.walk(contents=(5, 6, 4), rest=2).view.foe
    assert (first.rank, first.final, first.behind) == ("boss", False, 1)
    second = stage.slay().choose("face").view.foe
    assert (second.rank, second.final, second.behind) == ("boss", True, 0)


@pytest.mark.parametrize(("shape", "is_lair"), [((6, 2), True), ((4, 1), False)])
def test_a_twelve_in_the_abyss_is_a_dragons_lair_only_in_a_wide_room(shape, is_lair):
    stage = Stage(level=5, place="abyss").walk(shape, contents=(6, 6), rest=2)
    assert (stage.play.tile.is_wide, stage.view.foe.rank) == (is_lair, "boss")
    assert ("dragon" in stage.play.kind(stage.foe).tags) == is_lair


def test_the_dice_of_the_tables_and_the_rivers_hazard():
    depths = CONTENT.places["depths"]
    assert depths.tables["treasure"].dice == "d10"
    assert [effect.in_six for effect in depths.zones["river"].each_tile] == [1]
    for place in CONTENT.places.values():
        assert {place.tables[key].dice for key in ("rooms", "corridors", "doors")} == {"2d6"}


@pytest.mark.parametrize(("level", "hit", "block"), [(10, 8, 6), (15, 8, 6)])
def test_the_gloom_of_the_abyss_keeps_a_great_warrior_s_dice_alive(level, hit, block):
    """At +7 and +5, less 4, on a d10; and at +9 and +7, less 7, on a d12. Levels 6 and 7."""
    stage = Stage(level=level, place="abyss").meet(level=level // 5 + 4)
    warrior = stage.view.heroes[0]
    assert (warrior.hit * warrior.die, warrior.block * warrior.die) == (hit, block)
    assert Stage(level=level, place="abyss").meet(level=7, final=True).view.heroes[0].hit == 1
