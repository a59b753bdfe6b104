"""The effects of magic, and a spell: one shape, which says where, and effects, which say what."""

from functools import cached_property
from itertools import groupby
from typing import Literal

from attrs import evolve, field

from crawl_py.content.pictures import FULL, STRENGTHS
from crawl_py.content.shapes import Caster, Homing, Pattern, Shape
from crawl_py.content.terms import Colour, Element, School, Trait
from crawl_py.core.dice import Formula
from crawl_py.core.plain import NOT_STORED
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within


@frozen(slots=True)
class Placed:
    """An effect that works on cells or on whoever is there, and so may have a shape of its own."""

    # A creature's blows are saved with their effects, but those never have a shape.
    shape: Shape | None = field(default=None, kw_only=True, metadata=NOT_STORED)


@frozen
class Damage(Placed):
    """`share` is the percentage that is the element's, and so can be resisted.

    It may grow with the `open-cells` around the victim, with `nearness`, or with `poison` levels.
    """

    dice: Formula
    element: Element = "physical"
    share: int = field(default=100, validator=within(0, 100))
    armour: Literal["full", "half", "triple", "none"] = "full"
    grows_with: Literal["open-cells", "nearness", "poison"] | None = None


@frozen
class Drain(Placed):
    """Negative energy, no more than the caster is wounded by. The caster gains half."""

    dice: Formula


class Torment(Placed):
    """Takes just under half of the victim's HP, and so never kills."""


@frozen
class Envenom(Placed):
    """Adds levels of poison. A `forceful` dose half works even on the resistant."""

    levels: int = field(default=1, validator=within(1, 4))
    forceful: bool = False


@frozen
class Inflict(Placed):
    """Gives a status, good or bad; with `only`, just to creatures that have that trait.

    If `uniques_resist`, it works a third as often on them: they have the trait `unchanging`.
    """

    status: str
    turns: Formula
    chance: int = field(default=100, validator=within(1, 100))
    only: Trait | None = None
    uniques_resist: bool = False

    def chance_on(self, traits: tuple[Trait, ...]) -> int:
        """As a percentage."""
        if self.only and self.only not in traits:
            return 0
        return self.chance_on_uniques if "unchanging" in traits else self.chance

    @property
    def chance_on_uniques(self) -> int:
        return max(1, self.chance // 3) if self.uniques_resist else self.chance


@frozen
class Cure(Placed):
    statuses: tuple[str, ...] = ()
    poison: bool = False


@frozen
class Restore(Placed):
    hp: Formula | None = None
    mp: Formula | None = None


@frozen
class Knockback(Placed):
    cells: Formula
    collision: Formula


@frozen
class Pull(Placed):
    """Drags a foe up to so many `cells`, toward the caster or the `middle` of the shape."""

    cells: Formula
    toward: Literal["caster", "middle"] = "caster"


@frozen
class Fill(Placed):
    """Fills the shape with a cloud; with `only_fuel`, just where there is something to burn."""

    cloud: str
    turns: Formula
    chance: int = field(default=100, validator=within(1, 100))
    only_fuel: bool = False


@frozen
class Summon(Placed):
    """An ally on each cell of the shape. Past `limit`, the oldest of its kind goes."""

    monster: str
    turns: Formula
    limit: int = field(default=1, validator=within(1, 8))
    hd: Formula | None = None
    borrows_spell: bool = False  # It casts the caster's highest aimed conjuration.


class Banish(Placed):
    """Sends the victim out of the world."""


@frozen
class Pacify(Placed):
    """Sends the victim away in peace. The chance is `strength` out of its HP, up to 90%."""

    strength: Formula


class Polymorph(Placed):
    """Turns the victim into another monster of about its HD."""


class Dig(Placed):
    """Turns the rock in the shape to floor."""


@frozen(slots=True)
class Blink:
    """Moves the caster to the chosen spot, or else to a random cell in sight."""


@frozen(slots=True)
class Teleport:
    """Moves the caster far away."""


@frozen(slots=True)
class Reveal:
    """Maps the level."""


@frozen(slots=True)
class Identify:
    """Names one unknown potion or scroll in the pack."""


@frozen(slots=True)
class Enchant:
    slot: Literal["weapon", "body"]


# These happen to each creature that a cast touches.
CreatureEffect = (
    Damage | Drain | Torment | Envenom | Inflict | Cure | Restore | Knockback | Banish | Pacify
    | Polymorph | Pull
)  # fmt: skip
# These happen once for a cast: to its caster, or to its cells.
CasterEffect = Blink | Teleport | Reveal | Identify | Enchant
AreaEffect = Fill | Summon | Dig | CasterEffect
Effect = CreatureEffect | AreaEffect


def own_shape(effect: object) -> Shape | None:
    return effect.shape if isinstance(effect, Placed) else None


@frozen(kw_only=True, slots=True)
class Magic:
    """A spell, or what an item does.

    With `hit` it can be dodged, and with `hex` resisted. A `glare` lands less often the farther
    and mightier its victim. It passes over those with a trait that it `spares`, and if `only`
    names a trait, over all who lack that. `by_distance` has a mark of strength (o, x or X) for each
    cell out from the caster, and its last goes on for ever. With a `charge`, it marks its
    cells at once, and falls on them that many turns later.
    """

    shape: Shape = Caster()
    effects: tuple[Effect, ...]
    by_distance: str = ""
    charge: int = field(default=0, validator=within(0, 9))
    hit: Formula | None = None
    hex: Formula | None = None
    glare: bool = False
    spares: tuple[Trait, ...] = ()
    spares_allies: bool = False
    only: Trait | None = None
    needs_corpse: bool = False
    noise: int = field(default=0, validator=within(0, 30))
    colour: Colour = "lightmagenta"

    def __attrs_post_init__(self) -> None:
        if not STRENGTHS.keys() >= set(self.by_distance):
            raise BadKey("by_distance", 'takes only the marks o, x and X, as in "oxX"')
        has_rings = self.shape.anchored and self.shape.hostile
        if self.by_distance and (isinstance(self.shape, Pattern | Homing) or not has_rings):
            raise BadKey("by_distance", "is for a shape around the caster that has no picture")

    def strength_at(self, distance: int) -> int:
        marks = self.by_distance
        return STRENGTHS[marks[min(distance, len(marks)) - 1]] if marks and distance else FULL

    @property
    def aimed(self) -> bool:
        return self.shape.aimed

    @cached_property
    def is_staged(self) -> bool:
        return any(map(own_shape, self.effects))

    @property
    def stages(self) -> tuple["Magic", ...]:
        """Each run of effects that share a shape, as magic that has only those."""
        return self._stages if self.is_staged else (self,)

    @cached_property
    def _stages(self) -> tuple["Magic", ...]:
        runs = groupby(self.effects, key=lambda effect: own_shape(effect) or self.shape)
        return tuple(self._stage(shape, tuple(effects)) for shape, effects in runs)

    def _stage(self, shape: Shape, written: tuple[Effect, ...]) -> "Magic":
        effects = tuple(evolve(e, shape=None) if isinstance(e, Placed) else e for e in written)
        if all(isinstance(e, CasterEffect) for e in effects) and not shape.is_destination:
            shape = Caster()  # It would otherwise have victims, and do nothing to them.
        if shape == self.shape:
            return evolve(self, effects=effects)
        return evolve(
            self, shape=shape, effects=effects, by_distance="", hit=None, hex=None, glare=False
        )

    @property
    def lies_in_wait(self) -> bool:
        """Whether it is worth casting before any foe is in reach."""
        return self.shape.lies_in_wait or self.charge > 0 or self.barrier is not None

    @cached_property
    def barrier(self) -> Fill | None:
        """The cloud of a picture that does nothing else, and so is of use on empty ground."""
        match self.shape, self.effects:
            case Pattern(), [Fill(only_fuel=False) as fill]:
                return fill
        return None

    @cached_property
    def hostile(self) -> bool:
        """A picture that only says where allies appear has no victims."""
        if self.is_staged:
            return any(stage.hostile for stage in self.stages)
        if isinstance(self.shape, Pattern) and self.effects:
            return not all(isinstance(effect, Summon) for effect in self.effects)
        return self.shape.hostile

    @cached_property
    def summon(self) -> Summon | None:
        return next((effect for effect in self.effects if isinstance(effect, Summon)), None)

    @cached_property
    def damage(self) -> Damage | None:
        return next((effect for effect in self.effects if isinstance(effect, Damage)), None)

    @cached_property
    def drains(self) -> bool:
        return any(isinstance(effect, Drain) for effect in self.effects)

    @cached_property
    def pull(self) -> Pull | None:
        return next((effect for effect in self.effects if isinstance(effect, Pull)), None)

    @cached_property
    def only_pulls(self) -> bool:
        return self.pull is not None and len(self.effects) == 1

    @cached_property
    def pushes(self) -> bool:
        """Whether it drives its victims back before they can act."""
        return not self.charge and any(isinstance(effect, Knockback) for effect in self.effects)


@frozen(kw_only=True)
class Spell(Magic):
    """An `innate` spell belongs to monsters or gods, and is in no book."""

    id: str
    name: str
    description: str
    level: int = field(default=1, validator=within(1, 9))
    schools: tuple[School, ...] = ()
    cap: int = field(default=200, validator=within(1, 200))
    stepdown: int = field(default=0, validator=within(0, 200))  # Power above this counts for less.
    hp_cost: int = field(default=0, validator=within(0, 100))
    repeats: int = field(default=0, validator=within(0, 9))  # More shots, for a wait and 1 MP each.
    innate: bool = False
    needs_room: bool = False  # No monster uses it on a neighbour.
    verb: str = ""
