"""Each hero's talent and its mastery, in a scene whose outcome differs without it."""

import pytest
from attrs import evolve

from crawl_py.core.errors import FileError
from crawl_py.core.schema import TomlFile
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.tactics.components import Hero
from crawl_py.expedition.tactics.kinds import DATA, Attack
from crawl_py.expedition.tactics.talents import read_talents, talents
from tests.expedition.tactics.field import DUMMY, MAULER, Field

ROOTED = evolve(MAULER, speed=0)
CAST = {
    "m": ROOTED,
    "w": evolve(DUMMY, attack=Attack("bite", 8, holds=True)),
    "k": evolve(DUMMY, health=1),
    "z": evolve(DUMMY, traits=("structure", "wired")),
}
POOLS = {"defender": {"rage": 10}, "healer": {"spirit": 10}, "wizard": {"mana": 10}}


def picture(field):
    return field.picture


def marks(field):
    return field.marked


def again(field):
    return field["@"].can_act


def friend_again(field):
    return field["x"].can_act


def pool(field):
    return field.pool()


def grip(field):
    return field.view.board.grip_on(field["@"])


def lost(letters):
    return lambda field: field.lost(letters)


def state(letter):
    return lambda field: sorted(field[letter].conditions)


def shield(letter):
    return lambda field: field[letter].shield


def summons(field):
    return [(unit.kind, unit.summon.turns) for unit in field.summons]


# The talent, the scene, what is done there, what is looked at, and what that must be.
FIRST = [
    ("bouncer", "@a..", "strike a", picture, "@.a."),
    ("challenge", "@. mx", "aim-at x; strike m", marks, "!. mx"),
    ("toe-to-toe", "@m", "strike m", lost("m"), 10),
    ("barge", "@w.*", "charge *", pool, 11),  # Being aimed at gave him 4.
    ("doorpost", "a@b", "protect", lost("ab"), [4, 4]),
    ("stand-clear", "@.xa.", "heal x", picture, "@.x.a"),
    ("second-helping", "@x..a", "x:longshot a; restore x", friend_again, True),
    ("snake-oil", "@a", "smite a; end; end; end", lost("a"), 8),
    ("creeping-moss", "@.a", "shield @", lost("a"), 3),
    ("about-face", "@m.", "smite m", marks, "@m!"),
    ("warning-shot", "@..mx", "longshot m; end", lost("x"), 4),
    ("crossfire", "@..a..z", "longshot a", lost("a"), 8),
    ("lying-in-wait", "@..a", "longshot a", lost("a"), 7),
    ("mutiny", "@..mx", "piercing-shot m", marks, "@.!mx"),
    ("silk-line", "@...a", "longshot a", picture, "@..a."),
    ("arrest", "@. mx", "aim-at x; stab m", state("m"), ["stunned"]),
    ("cut-and-run", "@*a", "walk *; stab a", lambda field: field["@"].steps, 7),
    ("contagion", "@a.b", "hide; poison a; end; end; end", lost("b"), 9),
    ("vanishing-act", "@", "stealth", again, True),
    ("back-to-the-dark", "@k", "stab k", state("@"), ["stealth"]),
    ("dead-reckoning", "@..a", "pull a", again, True),
    ("backdraught", "@..*a.", "fireball *", lambda f: (f.picture, f.pool()), ("@....a", 6)),
    ("forged-orders", "@m.", "zap m", marks, "@m!"),
    ("cold-light", "@.a.b", "ice-bolt a", state("b"), ["stunned"]),
    ("double-entry", "@*", "magic-wall *", again, True),
    ("sanctuary", "@*x", "magic-wall *", shield("x"), 6),
    ("upheaval", "@*a..", "magic-wall *", picture, "@=..a"),
    ("bone-song", "@..a", "doom-scarab a", state("a"), ["crippled"]),
]
MASTERY = [
    ("bouncer", "..a@b..", "protect", picture, "a..@..b"),
    ("challenge", "@", "protect", shield("@"), 8),
    ("toe-to-toe", "@k", "strike k", again, True),
    ("barge", "@ab*", "charge *", state("b"), ["stunned"]),
    ("doorpost", "@a", "protect", state("a"), ["crippled"]),
    ("stand-clear", "@x", "heal x", shield("x"), 5),
    ("second-helping", "@x..a", "x:longshot a; renewal x", friend_again, True),
    ("snake-oil", "@a", "smite a; end; smite a", lost("a"), 2 + 2 + 6),
    ("creeping-moss", "@.a", "renewal @", state("a"), ["crippled", "slowed"]),
    ("about-face", "@a", "smite a", lost("a"), 4),
    ("warning-shot", "@..mx", "fire-shot m", state("m"), ["stunned"]),
    ("crossfire", "@..ab", "fire-shot a", lost("b"), 6),
    ("lying-in-wait", "@..k", "longshot k", again, True),
    ("mutiny", "@..mx", "longshot m", marks, "@.!mx"),
    ("silk-line", "@w", "", grip, ""),
    ("arrest", "@.*a", "hide; shadowstrike *", state("a"), ["stunned"]),
    ("cut-and-run", "@a", "stab a", lost("a"), 8),
    ("contagion", "@a", "slow a; stab a", lost("a"), 10),
    ("vanishing-act", "@.*a", "hide; shadowstrike *", lost("a"), 11),
    ("back-to-the-dark", "@k.a", "stab k", state("a"), ["feared"]),
    ("dead-reckoning", "@..x", "pull x", shield("x"), 8),
    ("backdraught", "@..k", "fireball k", pool, 10),
    ("forged-orders", "@x", "invisibility x", again, True),
    ("cold-light", "@a", "slow a; zap a", lost("a"), 10),
    ("double-entry", "@*", "sledge-monkey *", again, True),
    ("sanctuary", "@*", "living-tree *", summons, [("living-tree", 4)]),
    ("upheaval", "@*a", "magic-wall *", lost("a"), 5),
    ("bone-song", "1@2", "sledge-monkey 1; end; sledge-monkey 2", lambda f: len(f.summons), 2),
]


def played(talent, scene, script, gifted, level):
    calling = talents()[talent].calling
    field = Field(calling, scene, pools=POOLS.get(calling, {}), **CAST)
    if script.startswith("aim-at x"):
        field.give("@", "invisible")
    field.aim().gift(talent if gifted else "", level)
    for deed, *aim in (words.split() for words in script.split(";") if words):
        by, _, deed = deed.rpartition(":")
        match deed:
            case "end":
                field.end()
            case "walk":
                field.walk(*aim)
            case "hide":
                field.give("@", "stealth", 9)
            case "slow":
                field.give(*aim, "slowed")
            case _ if deed != "aim-at":
                field.use(deed, *aim, by=by or "@")
    return field


def cases(table):
    return pytest.mark.parametrize(
        ("talent", "scene", "script", "look", "outcome"), table, ids=[row[0] for row in table]
    )


@cases(FIRST)
def test_a_talent(talent, scene, script, look, outcome):
    assert look(played(talent, scene, script, True, 1)) == outcome
    assert look(played(talent, scene, script, False, 1)) != outcome


@cases(MASTERY)
def test_its_mastery_comes_at_level_11(talent, scene, script, look, outcome):
    assert look(played(talent, scene, script, True, 11)) == outcome
    assert look(played(talent, scene, script, True, 10)) != outcome


def test_each_of_the_28_heroes_has_a_talent_of_their_own_that_is_tested_here():
    owned = sorted(hero.talent for hero in catalogue().heroes.values())
    assert len(set(owned)) == 28
    assert (
        owned == sorted(talents()) == sorted(r[0] for r in FIRST) == sorted(r[0] for r in MASTERY)
    )


def test_a_rider_waits_for_its_condition():
    assert played("toe-to-toe", "@a", "strike a", True, 1).lost("a") == 5
    assert played("lying-in-wait", "@*..a", "walk *; longshot a", True, 1).lost("a") == 5
    assert played("crossfire", "@..a...z", "longshot a", True, 1).lost("a") == 5
    assert played("arrest", "@m", "stab m", True, 1).marked == "!m"
    assert not played("toe-to-toe", "@a", "strike a", True, 11)["@"].can_act


def test_a_second_ability_comes_only_once_a_round():
    field = played("dead-reckoning", "@.......a", "pull a; pull a", True, 1)
    assert not field["@"].can_act
    assert not field.end().world.entities.get(field.hero, Hero).repeated


def test_a_talent_s_push_crashes_too():
    assert played("bouncer", "@a:", "strike a", True, 1).is_dead("a")


def test_a_fault_in_a_talent_is_placed():
    text = (DATA / "talents.toml").read_text().replace('["strike"], push', '["strik"], push')
    with pytest.raises(FileError, match=r"bouncer.first: unknown ability 'strik'; did you mean"):
        read_talents(TomlFile("talents.toml", text))
