"""Nothing in the tables is only a note: with an entry taken away, the game goes otherwise."""

from typing import get_args

import pytest
from attrs import evolve, fields

from crawl_py.core.plain import plain
from crawl_py.delve.rules import stats
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.schema import FoeKind, Talent
from crawl_py.delve.tables.terms import Hazard, Kin, Perk, Stat
from tests.delve.stage import CONTENT, Stage, n


def at_a_door(stage):
    stage.play.dungeon.heading = stage.play.dungeon.exits[0].id
    return stage.apply(fx.Door("door", 6, ("bash", "pick")))


def fought(stage, face):
    return stage.dice(face).choose("fight").said


def with_panache(stage):
    stage.a.panache = 3
    return stage.view.heroes[0].hit


def in_training(stage):
    stage.campaign.xp_rolls = 1
    return stage.odds("level:1")


def with_a_vampire_at_large(stage):
    stage.meet(tags=("vampire",)).dice(5).choose("flee")
    return stage.own(clue=1).ids


def as_a_hero_falls(stage):
    stage.choose("leave").own(gold=99).choose("hire:porter", "enter:dungeon")
    return len(stage.dice(3).apply(fx.Hurt(n(99)), to=stage.b).view.heroes)


def at_half_strength(stage):
    stage.foe.left, stage.play.fight.engaged = 2, True
    return stage.dice(4).view.stage


def after_a_rest(stage):
    stage.b.life, stage.play.dungeon.rests = 1, 1
    return stage.own(food=1).ids


def wounded(stage):
    stage.b.life = 1
    return stage


# For each stat, something that a player would see. The first group is seen in a fight.
IN_A_FIGHT = {
    "attack": lambda stage, _: stage.view.heroes[0].hit,
    "defence": lambda stage, _: (stage.view.heroes[0].block, stage.odds("flee")),
    "save": lambda stage, hazard: stage.dice(3).apply(fx.Save(hazard, 5, ()), to=stage.a).said,
    "cast": lambda stage, hazard: stage.dice(3).apply(fx.Blast(hazard), to=stage.a).said,
    "stealth": lambda stage, _: stage.odds("sneak") if "sneak" in stage.ids else None,
    "damage": lambda stage, _: fought(stage, 6),
    "follow-up": lambda stage, _: fought(stage, 6),
    "reach": lambda stage, _: stage.corridor().campaign.heroes.reverse() or fought(stage, 3),
    "blade-dance": lambda stage, _: with_panache(stage),
    "dread": lambda stage, _: at_half_strength(stage),
    "mending": lambda stage, _: wounded(stage).slay().b.life,
}
IN_A_FIGHT["immunity"] = IN_A_FIGHT["save"]
AT_PEACE = {
    "bash": lambda stage: at_a_door(stage).odds("bash"),
    "pick": lambda stage: [choice.odds for choice in at_a_door(stage).view.choices],
    "disarm": lambda stage: stage.apply(fx.Trap("gas-vent")).odds("disarm"),
    "learning": in_training,
    "healing": lambda stage: wounded(stage).apply(fx.Heal(who="neediest"), to=stage.a).b.life,
    "life": lambda stage: stage.choose("leave").a.life,
    "sanity": lambda stage: stage.apply(fx.Madden(n(7)), to=stage.a).a.fate,
    "luck": lambda stage: stage.apply(fx.Hurt(n(99)), to=stage.b).b.fate,
    **dict.fromkeys(("slots", "rage", "panache"), lambda stage: stage.view.heroes[0].pools),
    "search": lambda stage: stage.walk().odds("search"),
    "leadership": as_a_hero_falls,
    "alertness": lambda stage: stage.dice(1).meet(surprise=1).view.stage,
    "greed": lambda stage: stage.apply(fx.Gain("gold", n(100))).view.pack["gold"],
    "haggling": lambda stage: stage.own(gold=99).choose("leave", "buy:bow").view.pack["gold"],
    "tracking": with_a_vampire_at_large,
    "rests": after_a_rest,
}


def seen(perk, tag, traits, skills):
    """What the probe for a perk's stat sees, in a scene where `tag` holds."""
    stage = Stage(level=6)
    stage.amend(traits={"probe": Talent(name="probe", perks=(perk,))})
    stage.a.traits, stage.a.skills = traits, skills
    if perk.stat in AT_PEACE:
        return AT_PEACE[perk.stat](stage)
    foe = {"level": 10, "tags": (tag,) if tag in get_args(Kin) else ()}
    foe |= {"count": 9} if tag in ("minor", "outnumbered", "fleeing") else {}
    foe |= {"rank": tag} if tag in ("weird", "boss") else {}
    if tag == "corridor":
        stage.corridor()
    if tag == "wounded":
        stage.a.life = 1
    if tag == "rear":
        stage.campaign.heroes[:] = [stage.b, stage.c, stage.a, stage.d]
        return stage.meet(**foe).view.heroes[2].hit
    return IN_A_FIGHT[perk.stat](stage.meet(**foe), tag if tag in get_args(Hazard) else "magic")


@pytest.mark.parametrize("stat", get_args(Stat))
def test_every_stat_acts(stat):
    perk = Perk(stat, 50 if stat in ("greed", "haggling") else 2)
    assert seen(perk, None, ["probe"], []) != seen(perk, None, [], [])


@pytest.mark.parametrize("key", [*CONTENT.traits, *CONTENT.skills])
def test_every_trait_and_skill_acts(key):
    talent = CONTENT.traits.get(key) or CONTENT.skills[key]
    having = ([key], []) if key in CONTENT.traits else ([], [key])
    assert talent.perks or talent.powers
    for perk in talent.perks:
        for tag in perk.when or [None]:
            assert seen(perk, tag, *having) != seen(perk, tag, [], []), (perk, tag)
    for power in talent.powers:
        stage = needy(f"{talent.classes[0]} elf elf elf").meet()
        assert not any(each.startswith(f"cast:{power}:1") for each in stage.ids)
        stage.a.skills = [key]
        assert any(each.startswith(f"cast:{power}:1") for each in stage.ids)


def needy(party="wizard cleric elf dwarf", place="dungeon"):
    """A party with something of everything to lose, and to have mended."""
    stage = Stage(party, level=15, place=place)
    stage.own(gold=900, food=5, clue=5, gem=2, sleep_scroll=2, elixir=2, bear_tooth=2, bow=2)
    stage.own(live_animal=2, humming_crystal=2, bandage=2)
    for hero in stage.heroes:
        hero.life, hero.madness, hero.spent = hero.life - 3, 1, {"slots": 1}
    stage.d.conditions = {"poisoned": 0, "cursed": 0, "dark-plague": 0}
    return stage


def effect_of(stage):
    """The campaign, but for the count of choices and the bare price of the last."""
    state = plain(stage.campaign) | {"turn": 0}
    for hero in state["heroes"]:
        hero["spent"] = {}
    return state


@pytest.mark.parametrize("key", CONTENT.powers)
def test_every_power_acts(key):
    def after(effects):
        stage = needy().meet(tags=("demon",), attacks=0)
        stage.play.fight.engaged = True
        return effect_of(stage.dice(5).apply(*effects, to=stage.d))

    assert after(CONTENT.powers[key].effects) != after(())


@pytest.mark.parametrize(
    "key", [key for key, item in CONTENT.items.items() if item.use or item.casts]
)
def test_every_usable_item_can_be_used_up(key):
    stage = needy().meet(tags=("demon",), attacks=0)
    stage.campaign.pack[key] = 1
    stage.choose(next(each for each in stage.ids if each.startswith(f"use:{key}:")))
    assert key not in stage.view.pack


HOOKS = ("opening", "each_round", "on_wound", "on_defeat", "regenerates", "surprise")


def fight_with(place, key, kind, hook, face):
    """Dice that all show one face, through a flight or a round and then a victory."""
    stage = needy("warrior barbarian warrior barbarian", place).amend(foes={key: kind})
    for hero in stage.heroes:
        hero.level, hero.life = 1, 6  # Too low to save on a 1.
    lasting = tuple(Perk(stat, 99) for stat in ("slots", "luck", "sanity"))
    stage.amend(traits={"lasting": Talent(name="lasting", perks=lasting)})
    for hero in stage.heroes:
        hero.traits = ["lasting"]
    stage.dice(face).meet(key)
    stage.foe.full, stage.foe.level = stage.foe.full + 1, 12  # Hurt, but it lives to strike.
    if hook != "on_wound":
        stage.foe.attacks = 0  # A blow would end some of the conditions given.
    if hook != "surprise":
        stage.choose("fight")
    if hook == "on_defeat" and stage.play.fight:
        stage.slay()
    return plain(stage.campaign)


@pytest.mark.parametrize("place", CONTENT.places)
def test_every_foe_effect_acts(place):
    idle = []
    for key, kind in CONTENT.places[place].foes.items():
        for hook in HOOKS:
            without = evolve(kind, **{hook: getattr(fields(FoeKind), hook).default})
            if without != kind and all(
                fight_with(place, key, kind, hook, face)
                == fight_with(place, key, without, hook, face)
                for face in (1, 5)
            ):
                idle.append((key, hook))
    assert not idle


@pytest.mark.parametrize("place", CONTENT.places)
def test_every_foes_perks_fall_on_the_heroes_and_its_immunities_hold(place):
    for key, kind in CONTENT.places[place].foes.items():
        if not kind.perks and not kind.immune:
            continue
        stage = Stage(level=15, place=place).dice(6).meet(key)
        stage.play.fight.round = 2
        for element in kind.immune:
            assert not stage.apply(fx.Blast(element), to=stage.a).rolls("casts"), key
        for perk in kind.perks:
            with_it = stats.bonus(stage.play, stage.a, perk.stat, *perk.when)
            stage.amend(foes={key: evolve(kind, perks=tuple(p for p in kind.perks if p != perk))})
            assert stats.bonus(stage.play, stage.a, perk.stat, *perk.when) != with_it, key
            stage.amend(foes={key: kind})
