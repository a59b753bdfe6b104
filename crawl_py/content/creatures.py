"""Monsters, and the statuses that any creature can have."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from crawl_py.content.brains import BrainName
from crawl_py.content.magic import Damage, Effect, Fill, Inflict
from crawl_py.content.terms import Colour, Element, Resistances, Trait
from crawl_py.content.tricks import Tricks
from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.core.schema import within

# Where the creature that gave a status must stay, alive and in its own shape, for it to last.
SourceNeed = Literal["gripping", "in-sight"]


@frozen(slots=True)
class Blow:
    """One melee attack, for 1 to `damage`. A `brand` adds `extra` percent as that element."""

    damage: int
    verb: str = "hit"
    brand: Element | None = None
    extra: int = 0
    venom: int = 0  # A dose, in HP, given by one wound in three.
    inflicts: Inflict | None = None
    drains_mp: int = 0
    knockback: int = 0  # The cells that a wound drives its victim back.
    distorts: bool = False
    weapon: Literal["", "fast", "hard", "missile"] = ""


@frozen(slots=True)
class Follower:
    monster: str
    count: Formula


@frozen(kw_only=True, slots=True)
class Heads:
    """A blow with one of these verbs may take a head. Two grow back, unless the stump is sealed."""

    cut_by: tuple[str, ...]
    sealed_by: Element = "fire"
    chance: int = field(default=50, validator=within(1, 100))
    most: int = field(default=9, validator=within(1, 9))


@frozen(kw_only=True, slots=True)
class Monster:
    id: str
    name: str
    description: str
    glyph: str
    colour: Colour
    hd: int = field(validator=within(1, 50))
    hp: int = field(validator=within(1, 100_000))
    hp_spread: int = field(default=25, validator=within(0, 90))
    regeneration: int | None = None  # HP per 100 turns; None goes by HD.
    ac: int = field(default=0, validator=within(0, 200))
    ev: int = field(default=0, validator=within(0, 200))
    mr: int = field(default=0, validator=within(0, 1000))
    speed: int = field(default=10, validator=within(1, 100))
    blows: tuple[Blow, ...] = ()
    accuracy: int | None = None  # None goes by HD.
    resist: Resistances = field(factory=dict)
    resist_scale: str = "monster"
    traits: tuple[Trait, ...] = ()
    brain: BrainName | None = "hunter"
    spells: tuple[str, ...] = ()
    cast_chance: int = field(default=30, validator=within(1, 100))
    band: tuple[Follower, ...] = ()
    shout: str = ""
    speech: str = ""  # Said once, when it is first seen awake.
    loot: tuple[str, ...] = ()  # Dropped when it dies. Items are written as in kits.
    spoils: tuple[str, ...] = ()  # One death in three drops one of these.
    heads: Heads | None = None
    tricks: Tricks | None = None
    xp: int | None = None  # None goes by HD, HP and speed.


@frozen(kw_only=True, slots=True)
class ResistScale:
    """The percentage of an element's damage left by one, two and three pips."""

    id: str
    default: tuple[int, ...]
    elements: Mapping[Element, tuple[int, ...]] = field(factory=dict)

    def percent(self, element: Element, pips: int) -> int:
        if pips <= 0:
            return 150 if pips else 100
        steps = self.elements.get(element, self.default)
        return steps[min(pips, len(steps)) - 1]


@frozen(slots=True)
class Trail:
    terrain: str
    turns: Formula


@frozen(kw_only=True, slots=True)
class StatusKind:
    """Numbers are percentages of the normal value. `then` happens when it runs out."""

    id: str
    label: str
    adjective: str
    description: str
    good: bool = False
    hex: bool = False
    speed: int = 100
    ac: int = 100
    ev: int = 100
    melee: int = 100
    power: int = 100
    mr: int = 0  # This and `regeneration` are added.
    regeneration: int = 0
    resist: Resistances = field(factory=dict)
    cancels: tuple[Element, ...] = ()
    traits: tuple[Trait, ...] = ()
    grip: int = 0  # For one who is held: the percentage of steps that fail, if not a third.
    trail: Trail | None = None
    each_turn: Damage | None = None  # It grows the longer that the status has lasted.
    on_wound: Fill | None = None
    on_death: tuple[Effect, ...] = ()  # A blast, over the victim's cell and its neighbours.
    ends_on_wound: bool = False
    needs_source: SourceNeed | None = None
    then: tuple[Effect, ...] = ()
    starts: str = ""
    starts_other: str = ""
    ends: str = ""
