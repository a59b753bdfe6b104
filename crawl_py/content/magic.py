"""What magic is made of: one shape, which says where, and effects, which say what."""

from typing import Literal

from attrs import field, frozen

from crawl_py.content.terms import Colour, Element, School, Trait
from crawl_py.core.dice import Formula
from crawl_py.core.schema import within
from crawl_py.geometry.sight import SIGHT


@frozen
class Caster:
    """The caster alone."""


@frozen
class Bolt:
    """A line toward the aim. It ends at the first creature unless it pierces."""

    range: Formula
    pierces: bool = False


@frozen
class Burst:
    """Flies to the aim or the first creature, and fills a square there."""

    range: Formula
    radius: int = field(default=1, validator=within(0, 3))


@frozen
class Star:
    """A piercing bolt in every direction."""

    range: Formula


@frozen
class Annulus:
    """Every cell from `inner` to `outer` away."""

    outer: int = field(validator=within(1, SIGHT))
    inner: int = field(default=1, validator=within(1, SIGHT))


@frozen
class Spot:
    """One empty cell that the caster picks."""

    range: Formula


@frozen
class Wisps:
    """Free cells beside the caster, from which wisps fly up to `steps` cells at foes."""

    steps: Formula
    count: int = field(default=2, validator=within(1, 8))


Shape = Caster | Bolt | Burst | Star | Annulus | Spot | Wisps


@frozen
class Damage:
    """`share` is the percentage that is the element's, and so can be resisted."""

    dice: Formula
    element: Element = "physical"
    share: int = field(default=100, validator=within(0, 100))
    armour: Literal["full", "half", "triple", "none"] = "full"


@frozen
class Envenom:
    """Adds levels of poison. A `forceful` dose half works even on the resistant."""

    levels: int = field(default=1, validator=within(1, 4))
    forceful: bool = False


@frozen
class Inflict:
    """Gives a status, good or bad; with `only`, just to creatures that have that trait."""

    status: str
    turns: Formula
    chance: int = field(default=100, validator=within(1, 100))
    only: Trait | None = None


@frozen
class Cure:
    statuses: tuple[str, ...] = ()
    poison: bool = False


@frozen
class Restore:
    hp: Formula | None = None
    mp: Formula | None = None


@frozen
class Knockback:
    cells: Formula
    collision: Formula


@frozen
class Fill:
    """Fills the shape with a cloud."""

    cloud: str
    turns: Formula


@frozen
class Blink:
    """Moves the caster to the chosen spot, or else to a random cell in sight."""


@frozen
class Teleport:
    """Moves the caster far away."""


@frozen
class Reveal:
    """Maps the level."""


@frozen
class Enchant:
    slot: Literal["weapon", "body"]


Effect = (
    Damage
    | Envenom
    | Inflict
    | Cure
    | Restore
    | Knockback
    | Fill
    | Blink
    | Teleport
    | Reveal
    | Enchant
)


@frozen(kw_only=True)
class Magic:
    """A spell, or what an item does. With `hit` it can be dodged; with `hex`, resisted."""

    shape: Shape = Caster()
    effects: tuple[Effect, ...]
    hit: Formula | None = None
    hex: Formula | None = None
    spares: tuple[Trait, ...] = ()
    noise: int = field(default=0, validator=within(0, 30))
    colour: Colour = "lightmagenta"

    @property
    def aimed(self) -> bool:
        return isinstance(self.shape, Bolt | Burst | Spot)

    @property
    def hostile(self) -> bool:
        return not isinstance(self.shape, Caster | Spot)

    @property
    def damage(self) -> Damage | None:
        return next((effect for effect in self.effects if isinstance(effect, Damage)), None)


@frozen(kw_only=True)
class Spell(Magic):
    """An `innate` spell is for monsters only."""

    id: str
    name: str
    description: str
    level: int = field(default=1, validator=within(1, 9))
    schools: tuple[School, ...] = ()
    cap: int = field(default=200, validator=within(1, 200))
    innate: bool = False
    verb: str = ""
