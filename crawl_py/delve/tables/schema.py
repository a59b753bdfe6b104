"""The entries of the tables. Foes, traps and doors are written at their weakest: see tiers.py."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within
from crawl_py.delve.tables import terms
from crawl_py.delve.tables.effects import ONE, Effects
from crawl_py.delve.tables.rolls import Span, Table


@frozen(kw_only=True)
class Entry:
    name: str
    text: str = ""  # What it does, for the player.


@frozen(kw_only=True)
class PerkSource(Entry):
    """Whatever changes a hero's stats for as long as they have it."""

    perks: tuple[terms.Perk, ...] = ()


@frozen(kw_only=True)
class Calling(PerkSource):
    """A class of hero or, given a `wage`, a kind of retainer."""

    life: int  # At level 0. Each level adds one.
    names: tuple[str, ...]
    wealth: Formula = Formula.parse(0)
    training: tuple[terms.Training, ...] = ()
    kit: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()  # A hero who starts above Basic has one of these for each tier.
    traits: int = 1
    nimble: bool = False
    wage: int = 0


@frozen(kw_only=True)
class Talent(PerkSource):
    """A trait or a skill, open to the `classes` named, or to all."""

    classes: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    tier: int = field(default=1, validator=within(1, 4))

    def suits(self, calling: str) -> bool:
        return not self.classes or calling in self.classes


@frozen(kw_only=True)
class Condition(PerkSource):
    lasts: Literal["fight", "dungeon", "until-cured"] = "fight"
    bad: bool = False
    hinders: Literal["helpless", "strikes-allies"] | None = None
    ends_on_damage: bool = False
    # The next roll of one of these kinds fails if the condition is bad, or else succeeds.
    decides: tuple[Literal["save", "defence"], ...] = ()
    barred_by: str | None = None  # A condition that makes a hero immune to this one,
    leaves: str | None = None  # and one that its cure gives.


@frozen(kw_only=True)
class Power(Entry):
    """A spell, or a feat of rage or luck."""

    effects: Effects
    pool: terms.Pool = "slots"
    cost: int = field(default=1, validator=within(1, 3))  # A spell takes one slot, however great.
    once: bool = False  # In a fight, whoever casts it.
    targeted: bool = False  # The player picks the hero whom its effects concern.
    free: bool = False  # The hero may still attack in that round.
    fight_only: bool = True


@frozen(kw_only=True)
class Item(PerkSource):
    sort: terms.Sort
    plural: str | None = None
    price: int = 0  # Gems sell for this, and all else for half.
    sold: bool = False  # Whether the shop has it.
    slot: terms.Slot | None = None
    needs: tuple[terms.Training, ...] = ()
    two_handed: bool = False
    use: Effects = ()  # Using it uses it up.
    casts: str | None = None  # The power on a scroll.


@frozen
class Price:
    pay: terms.Payment
    amount: int = field(default=1, validator=within(1, 10_000))
    each: bool = False  # In a bribe: for each foe.


@frozen(kw_only=True)
class Option(Entry):
    """A professional's service, a secret, or one thing to do with a feature."""

    effects: Effects
    price: Price | None = None
    by_hero: bool = False  # The player picks who is concerned.
    tier: int = field(default=1, validator=within(1, 4))


@frozen(kw_only=True)
class Feature(Entry):
    options: Mapping[str, Option]  # The party may always pass by instead.
    memorable: bool = False  # What is done here goes in the journal.
    unheeded: Option | None = None  # What passing by comes to, if it comes to anything.


@frozen(kw_only=True)
class Goal(Entry):
    """A quest or a plot: do a deed `count` times, where one of the tags in `when` holds."""

    deed: terms.Deed
    count: int = field(validator=within(1, 999))
    reward: Effects
    when: tuple[terms.Tag, ...] = ()


@frozen(kw_only=True)
class TrapKind(Entry):
    level: int = field(validator=within(1, 20))  # To disarm it.
    effects: Effects  # Their "hero" is whoever failed to disarm it, or else the first in line.


@frozen(kw_only=True)
class FoeKind(PerkSource):
    """Its `perks` fall on the heroes who face it. Its `text` tells the player what is special."""

    rank: terms.Rank
    level: int = field(validator=within(1, 20))
    reactions: tuple[terms.Reaction, ...]  # For rolls of 1 to 6.
    plural: str | None = None
    count: Formula = ONE  # Of vermin and minions, who fall to one wound each.
    life: int = field(default=1, validator=within(1, 30))  # Of the other ranks.
    attacks: int = field(default=1, validator=within(0, 6))  # A horde has these for each hero.
    damage: int = field(default=1, validator=within(0, 6))
    tags: tuple[terms.Kin, ...] = ()  # The undead and the mindless have no morale to break.
    immune: tuple[terms.Hazard, ...] = ()
    bribes: tuple[Price, ...] = ()  # Any one will do.
    hates: tuple[str, ...] = ()  # Classes that it strikes first, and fights to the death.
    provoked_by: str | None = None  # A mark that makes it fight, whatever the roll.
    leader: str | None = None  # A name. There is no morale roll while the leader lives.
    morale: int = field(default=0, validator=within(-3, 3))
    surprise: int = field(default=0, validator=within(0, 6))  # In six.
    regenerates: int = field(default=0, validator=within(0, 5))  # In six a round, until burnt.
    treasure: int = field(default=1, validator=within(0, 4))  # Rolls on the treasure table,
    riches: int = 0  # each with this added.
    rare: bool = False  # Met only by name,
    citadel: bool = False  # or, if this is set too, on half of the rolls for its rank.
    heavy_blow: str = ""  # The name of one that it readies a round ahead.
    fixed: bool = False  # No stronger against a stronger party.
    opening: Effects = ()  # Before it first strikes.
    each_round: Effects = ()  # Before it strikes.
    on_wound: Effects = ()  # On a hero whose defence fails.
    on_defeat: Effects = ()  # When it is slain or routed.

    def __attrs_post_init__(self) -> None:
        if len(self.reactions) != 6:
            raise BadKey("reactions", f"needs one for each roll of a d6, not {len(self.reactions)}")
        if ("bribe" in self.reactions) != bool(self.bribes):
            raise BadKey("bribes", 'must be given if a reaction is "bribe", and only then')
        if self.minor and self.life != 1:
            raise BadKey("life", "vermin and minions have a count, and no Life")
        if not self.minor and (self.count != ONE or self.leader):
            raise BadKey("rank", "only vermin and minions have a count or a leader")
        if self.count.bounds(1)[0] < 1:
            raise BadKey("count", "must be at least 1")

    @property
    def minor(self) -> bool:
        return self.rank in terms.MINOR_RANKS


@frozen(kw_only=True)
class Plot(Goal):
    """Once its deeds are done, the next final boss is its villain, met after its finale.

    Every place has the two under the plot's id. The tables of an old replay have neither.
    """

    villain: FoeKind | None = None
    finale: Feature | None = None
    epilogue: str = ""


@frozen(kw_only=True)
class Zone(PerkSource):
    """A stretch of tiles with its own ways: ruins, a citadel, a river."""

    tiles: Formula
    contents: str | None = None  # A table rolled in place of `rooms` and `corridors`.
    each_tile: Effects = ()
    finale: Effects = ()  # In place of the last tile's contents.
    water: bool = False


@frozen(kw_only=True)
class Place(PerkSource):
    """One file of `places/`. It has the entries of `common.toml` too, unless it has its own.

    The rules roll on the tables `rooms`, `corridors`, `wanderers`, `treasure`, `search`, `doors`
    and `help`. Its `perks` fall on every hero.
    """

    order: int  # In lists.
    min_level: int = 1
    fixed_levels: bool = False  # Its foes have the levels that are written, whoever comes.
    # Added to the Life of major foes and the count of minor ones, for a party of each tier.
    menace: tuple[int, ...] = (0, 0, 0, 0)
    # Taken off attacks, defences and spells, so that fixed levels leave a great party some doubt.
    gloom: tuple[int, ...] = (0, 0, 0, 0)
    minors_per_xp: int = field(default=10, validator=within(1, 20))
    xp_per_boss: int = field(default=1, validator=within(1, 5))
    each_tile: Effects = ()
    finale: Effects = ()  # As the final boss is rolled. Any boss that it brings is then the last.
    foes: Mapping[str, FoeKind] = field(factory=dict)
    traps: Mapping[str, TrapKind] = field(factory=dict)
    features: Mapping[str, Feature] = field(factory=dict)
    zones: Mapping[str, Zone] = field(factory=dict)
    tables: Mapping[str, Table] = field(factory=dict)
    scripts: Mapping[str, Effects] = field(factory=dict)
    # These leave with the party, so their ids are the whole game's.
    items: Mapping[str, Item] = field(factory=dict)
    conditions: Mapping[str, Condition] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        for key, by_tier in ("menace", self.menace), ("gloom", self.gloom):
            if len(by_tier) != 4:
                raise BadKey(key, "needs a number for each of the four tiers")


@frozen
class Shape:
    """A tile as seen from the way in. A corridor is one square across."""

    roll: Span
    across: int = field(validator=within(1, 4))
    deep: int = field(validator=within(1, 8))
    doors: tuple[Literal["left", "ahead", "right"], ...] = ()
    arches: tuple[Literal["left", "ahead", "right"], ...] = ()


@frozen
class Content:
    classes: Mapping[str, Calling]
    retainers: Mapping[str, Calling]
    traits: Mapping[str, Talent]
    skills: Mapping[str, Talent]
    powers: Mapping[str, Power]
    conditions: Mapping[str, Condition]
    items: Mapping[str, Item]
    services: Mapping[str, Option]
    secrets: Mapping[str, Option]
    quests: Mapping[str, Goal]
    plots: Mapping[str, Plot]
    shapes: tuple[Shape, ...]
    places: Mapping[str, Place]

    def calling(self, key: str) -> Calling:
        return self.classes.get(key) or self.retainers[key]

    def goal(self, key: str) -> Goal:
        return self.quests.get(key) or self.plots[key]
