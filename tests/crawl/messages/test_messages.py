"""Every message is good English for every name, in all three modes."""

import re
import typing
from itertools import product

import attrs
import pytest
from attrs import evolve

from crawl_py.content.items import Item
from crawl_py.content.loading import load_content
from crawl_py.core.rng import Rng
from crawl_py.crawl import events as ev
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.messages.monsters import WINDUPS
from crawl_py.crawl.messages.narration import tell
from crawl_py.crawl.monsters import events as deeds
from crawl_py.delve.commands import Choose
from crawl_py.delve.tables import effects as fx
from crawl_py.engine.components import HERO_KIND, Who
from crawl_py.engine.events import (
    Damaged,
    Died,
    Event,
    Faded,
    Missed,
    Restored,
    Sighted,
    StatusBegan,
    Summoned,
    Transformed,
)
from crawl_py.engine.features import Place
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.tactics import events as tactics
from crawl_py.expedition.tactics.components import FOES, PARTY
from crawl_py.expedition.tactics.kinds import foe_kinds, summon_kinds
from crawl_py.expedition.tactics.narration import narrate
from crawl_py.expedition.tactics.terms import CONDITIONS
from crawl_py.geometry.point import Point
from tests.crawl.messages.proofreading import faults
from tests.delve.stage import CONTENT as DELVE
from tests.delve.stage import Stage

CONTENT = load_content()
VOICE = Narrator(CONTENT, 1, PARTY)
YOU = Who(1, HERO_KIND, "Ann", PARTY, "you", (PARTY,))
HERE = Point(0, 0)

# Names that a content folder might bring, and all the words that may come just before each.
COMMON = {"the", "your"}
STRANGERS = {
    "unicorn": {"a", *COMMON},
    "one-headed hydra": {"a", *COMMON},
    "hourglass imp": {"an", *COMMON},
    "Nemean lion": {"a", *COMMON},
    "killer bees": COMMON,
    "Prince Ribbit": set(),
    "Blork the orc": set(),
    "Boris": set(),
    "Grudda": set(),
    "the Enchantress": set(),
}


def being(name, side=FOES, kind="orc", number=2):
    return Who(number, kind, name, side, kind, (PARTY,))


def made(kind, rng, cast, pools):
    """An event of this kind. `pools` has what a field may hold, if its type does not say."""

    def value(name, hint):
        options = typing.get_args(hint)
        if name in pools:
            return rng.choice(pools[name])
        if typing.get_origin(hint) is typing.Literal:
            return rng.choice(options)
        if hint is Who or options == (Who, type(None)):
            return rng.choice(cast)
        if options == (Who, ...):
            return tuple(rng.choice(cast[1:]) for _ in range(rng.between(1, 2)))
        plain = {int: rng.between(1, 3), bool: rng.chance(50), Point: HERE, str: ""}
        return plain.get(hint, ())

    fields = [field for field in attrs.fields(kind) if field.name not in ("via", "time")]
    return kind(**{field.name: value(field.name, field.type) for field in fields})


def kinds_in(*modules):
    found = (each for module in modules for each in vars(module).values())
    return [
        k for k in dict.fromkeys(f for f in found if isinstance(f, type)) if issubclass(k, Event)
    ]


HAZARDS = [kind.hazard for kind in (*CONTENT.clouds.values(), *CONTENT.terrain.values())]
CAUSES = [
    *CONTENT.spells,
    *(key for key, kind in CONTENT.items.items() if kind.use),
    *(hazard.cause for hazard in HAZARDS if hazard),
    *(key for key, kind in CONTENT.statuses.items() if kind.each_turn),
    *("spines", "collision", "distortion", "venom-trap"),
]
SOLO_POOLS = {
    "spell": list(CONTENT.spells),
    "spells": [("magic-dart",), ("magic-dart", "blink")],
    "cause": CAUSES,
    "verb": ["", *sorted({blow.verb for kind in CONTENT.monsters.values() for blow in kind.blows})],
    "technique": list(CONTENT.techniques),
    "refinement": list(CONTENT.refinements),
    "status": list(CONTENT.statuses),
    "trap": [key for key, kind in CONTENT.terrain.items() if kind.trap],
    "terrain": [key for key, kind in CONTENT.terrain.items() if kind.stairs],
    "item": [Item(key) for key in CONTENT.items],
    "look": [key for key, kind in CONTENT.items.items() if kind.is_disguise],
    "kind": [key for key, kind in CONTENT.items.items() if kind.use],
    "god": list(CONTENT.gods),
    "skill": ["long-blades"],
    "letter": ["b"],
    "side": [PARTY],
    "seen_by": [(PARTY,)],
    **dict.fromkeys(("origin", "to"), (Place("dungeon", 1), Place("lair", 1))),
    **dict.fromkeys(("reason", "text", "words"), ("So be it.",)),
}
SOLO_POOLS_BY_KIND = {
    ev.ItemUsed: {"item": SOLO_POOLS["kind"]},
    deeds.CellsMarked: {"manner": list(WINDUPS)},
    deeds.MarksStruck: {"manner": list(WINDUPS)},
}


def solo_messages(rng, creature):
    for kind in kinds_in(ev, deeds):
        is_heroes = kind.__module__ == ev.__name__
        cast = [YOU, creature, creature] if is_heroes else [creature] * 2
        event = made(kind, rng, cast, SOLO_POOLS | SOLO_POOLS_BY_KIND.get(kind, {}))
        is_you_twice = YOU in (getattr(event, "ally", None), getattr(event, "into", None))
        if not is_you_twice and (message := tell(VOICE, event)):
            yield message.text


def party_messages(rng, creature):
    units = [*foe_kinds().values(), *catalogue().units.values()]
    pools = {
        "cause": sorted({unit.attack.name for unit in units if unit.attack}),
        **dict.fromkeys(("status", "condition"), tuple(CONDITIONS)),
        **dict.fromkeys(("ally", "into"), (creature,)),
        "where": ["the hall"],
        "ability": ["zap"],
    }
    shared = [Damaged, Died, Missed, Restored, StatusBegan, Summoned]
    for kind in (*shared, Transformed, Faded, Sighted, *kinds_in(tactics)):
        events = [made(kind, rng, [YOU, creature], pools) for _ in range(rng.between(1, 2))]
        yield from (message.text for message in narrate(events))


def test_her_spit_has_no_article():
    spit = next(key for key, spell in CONTENT.spells.items() if spell.name == "her spit")
    her = being("Transdimensional Hellspider", kind="hellspider")
    assert tell(VOICE, Missed(her, YOU, spit)).text == "Her spit misses you."


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (ev.Shouted(being("killer bees", kind="killer-bee")), "The killer bees buzz!"),
        (Sighted(PARTY, (being("killer bees"),)), "Killer bees come into view."),
        (deeds.MarksStruck(being("bees"), "lunge", (), False), "The bees' lunge finds nobody."),
        (ev.SpellCast(YOU, "sling-stone", HERE, (), ()), "You sling a stone."),
        (ev.Flared("wand-of-flame", "blast", HERE, (), (PARTY,)), "The wand of flame bursts!"),
        (Missed(being("orc"), YOU, "spines"), "The spines miss you."),
        (ev.Discovered(PARTY, HERE, "lava"), "Found lava."),
    ],
)
def test_the_verb_goes_with_its_subject(event, text):
    assert tell(VOICE, event).text == text


def test_a_marked_attack_claims_no_hit_before_its_blows_are_rolled():
    thrust = deeds.MarksStruck(being("kobold"), "thrust", (HERE,), True)
    assert tell(VOICE, thrust).text == "The kobold's thrust falls on the marked cells!"


def test_every_solo_message_for_every_monster():
    rng = Rng(1)
    for key, kind in CONTENT.monsters.items():
        for text in solo_messages(rng, being(kind.name, rng.choice([FOES, PARTY]), key)):
            assert not faults(text), text


def test_every_cause_of_harm_and_everything_that_can_be_found():
    orc = being("orc")
    events = [ev.Discovered(PARTY, HERE, key) for key in CONTENT.terrain]
    events += [ev.Discovered(PARTY, HERE, None, Item(*n)) for n in product(CONTENT.items, (1, 2))]
    for cause in CAUSES:
        hit = Damaged(source=orc, target=YOU, target_kind="", at=HERE, amount=1, cause=cause)
        events += [hit, Missed(orc, YOU, cause), Missed(orc, YOU, cause, "immune")]
    for message in filter(None, (tell(VOICE, event) for event in events)):
        assert not faults(message.text), message.text
        assert not re.match(r"The \w+ed hits", message.text)


def test_every_expedition_message_for_every_unit():
    rng = Rng(2)
    for kind in (*foe_kinds().values(), *summon_kinds().values(), *catalogue().units.values()):
        for text in party_messages(rng, being(kind.name, rng.choice([FOES, PARTY]))):
            assert not faults(text), text
            assert not re.search(r"(?<![Tt]he )Hellspider(?!s)|'s (shoot|engulf)", text), text


@pytest.mark.parametrize(("name", "articles"), STRANGERS.items())
def test_a_new_name_takes_only_the_articles_that_it_should(name, articles):
    rng, before = Rng(3, name), set()
    for side in (FOES, PARTY) * 3:
        for text in solo_messages(rng, being(name, side)):
            assert not faults(text), text
            before.update(re.findall(rf"\b(an?|the|your) {name.lower()}\b(?!s)", text.lower()))
            assert not re.search(r"bees('s| is\b| [a-z]+[^s]s\b)", text), text
    assert before == articles


@pytest.mark.parametrize("place", DELVE.places)
def test_every_delve_foe_trap_feature_and_zone(place):
    rng, tables = Rng(4, place), DELVE.places[place]
    scenes = [fx.Meet(foe=key) for key in tables.foes] + [fx.Trap(key) for key in tables.traps]
    scenes += [fx.Find(key) for key in tables.features] + [fx.Enter(key) for key in tables.zones]
    scenes += [fx.Gain(key) for key in tables.items]
    for scene in scenes:
        stage = Stage("warrior cleric rogue wizard", 5, place).own(gold=99, gem=1)
        stage.play.rng = rng
        for hero, name in zip(stage.heroes, ("Ida", "Ness", "Odo", "Una"), strict=True):
            hero.name = name
        game = stage.apply(scene).game
        for _ in range(2):
            if not game.ending:
                game.do(Choose(rng.choice(game.view.choices[:3]).id))
        for text in (*(message.text for message in game.log.messages), game.view.prompt):
            assert not faults(text), text


def test_an_artefact_and_a_plural_item_are_named_well():
    robe = CONTENT.items["robe"]
    content = evolve(CONTENT, items={"robe": evolve(robe, name="greaves")})
    assert content.item_name(Item("robe")) == "+0 greaves"
    assert content.item_name(Item("robe", title="Dusk")).startswith('the +0 greaves "Dusk"')
