"""What a hero starts from: a species, a background and its kit."""

from collections.abc import Mapping

from attrs import field

from crawl_py.content.creatures import Blow
from crawl_py.content.items import Bonuses
from crawl_py.content.terms import Skill, Slot
from crawl_py.core.records import frozen
from crawl_py.core.schema import within


@frozen(kw_only=True)
class Species(Bonuses):
    """`hp` is a percentage. Each point of aptitude makes a skill a fifth quicker to learn."""

    id: str
    name: str
    description: str
    hp: int = field(default=100, validator=within(10, 300))
    ac_per_level: int = 0  # In tenths.
    aptitudes: Mapping[Skill, int] = field(factory=dict)
    blows: tuple[Blow, ...] = ()  # Besides the weapon's. They grow with level.
    cannot_wear: tuple[Slot, ...] = ()
    heaviest_armour: int = 99  # The most encumbrance that it can wear.

    def aptitude(self, skill: Skill) -> int:
        return self.aptitudes.get(skill, 0)


@frozen(kw_only=True)
class Kit:
    """What a character starts with. Items are written as in vaults: `dagger plus:2`."""

    knows_all_items: bool = False
    level: int = field(default=1, validator=within(1, 27))
    skills: Mapping[Skill, int] = field(factory=dict)
    items: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    library: tuple[str, ...] = ()


@frozen(kw_only=True)
class Background:
    """`kits` has one entry for each start. Every third level adds 2 to the highest attribute."""

    id: str
    name: str
    description: str
    strength: int
    intelligence: int
    dexterity: int
    kits: Mapping[str, Kit]
