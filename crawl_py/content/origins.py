"""What a hero starts from: a species, a background and its kit."""

from collections.abc import Mapping
from functools import cached_property

from attrs import evolve, field

from crawl_py.content.creatures import Blow, Trail
from crawl_py.content.items import Bonuses
from crawl_py.content.magic import Inflict, Magic
from crawl_py.content.shapes import Pattern
from crawl_py.content.terms import Skill, Slot
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within


def grown_blow(blow: Blow, level: int) -> Blow:
    """A species' own blows gain an eighth with each level."""
    return evolve(blow, damage=blow.damage * (8 + level) // 8)


@frozen(kw_only=True, slots=True)
class Swipe:
    """A sure `blow` at each foe in a picture, which is drawn as a technique's is."""

    rows: tuple[str, ...]
    diagonal: tuple[str, ...]
    blow: Blow
    knockback: int = field(default=0, validator=within(0, 7))

    def __attrs_post_init__(self) -> None:
        for key in ("rows", "diagonal"):
            if not getattr(self, key) or {"o", "X"} & {*"".join(getattr(self, key))}:
                raise BadKey(key, "needs a picture whose only marks are x")
        _ = self.magic  # So that a faulty picture is refused as the content loads.

    @cached_property
    def magic(self) -> Magic:
        """It is planned as a spell of the same shape would be."""
        shape = Pattern(self.rows, "direction", self.diagonal)
        return Magic(shape=shape, effects=(), spares_allies=True)


@frozen(kw_only=True, slots=True)
class FollowThrough:
    """What comes after each stride, be that with a spell or a weapon.

    The hero `leaves` terrain on the bare floor that it stepped from, and `gains` a status if no foe
    is beside it. If it ends on a corpse while hurt, it `feeds` for this percentage of its HP.
    """

    swipe: Swipe | None = None
    leaves: Trail | None = None
    gains: Inflict | None = None
    feeds: int = field(default=0, validator=within(0, 100))

    def __attrs_post_init__(self) -> None:
        if not (self.swipe or self.leaves or self.gains or self.feeds):
            raise BadKey("swipe", "is missing, as are leaves, gains and feeds, so it does nothing")


@frozen(kw_only=True)
class Species(Bonuses):
    """`hp` is a percentage. Each point of aptitude makes a skill a fifth quicker to learn.

    `rule` tells the player what its traits, bends and `follow_through` do.
    """

    id: str
    name: str
    description: str
    rule: str = ""
    follow_through: FollowThrough | None = None
    hp: int = field(default=100, validator=within(10, 300))
    ac_per_level: int = 0  # In tenths.
    aptitudes: Mapping[Skill, int] = field(factory=dict)
    blows: tuple[Blow, ...] = ()  # Besides the weapon's. They grow with level.
    cannot_wear: tuple[Slot, ...] = ()
    heaviest_armour: int = 99  # The most encumbrance that it can wear.

    def aptitude(self, skill: Skill) -> int:
        return self.aptitudes.get(skill, 0)


@frozen(kw_only=True, slots=True)
class Kit:
    """What a character starts with. Items are written as in vaults: `dagger plus:2`."""

    knows_all_items: bool = False
    level: int = field(default=1, validator=within(1, 27))
    skills: Mapping[Skill, int] = field(factory=dict)
    items: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    library: tuple[str, ...] = ()


@frozen(kw_only=True, slots=True)
class Background:
    """`kits` has one entry for each start. Every third level adds 2 to the highest attribute."""

    id: str
    name: str
    description: str
    strength: int
    intelligence: int
    dexterity: int
    kits: Mapping[str, Kit]
