"""What is kept of a dead character. It is also the component that makes a monster their ghost."""

from collections.abc import Mapping

from attrs import field
from attrs.validators import deep_mapping, instance_of, max_len

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Weapon
from crawl_py.content.magic import Spell
from crawl_py.content.techniques import TechniqueKind
from crawl_py.core.records import frozen
from crawl_py.core.schema import within
from crawl_py.core.words import NAME_LIMIT
from crawl_py.crawl.components import MarkedStage
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point

LONGEST_FATE = 160


@frozen(kw_only=True)
class Bones:
    """`place` is the level that it haunts, and `depth` how far that is below the surface.

    `spells` has the power of each. Every number has bounds, since a file may have been edited.
    """

    name: str = field(validator=max_len(NAME_LIMIT))
    species: str
    background: str
    fate: str = field(validator=max_len(LONGEST_FATE))
    place: Place
    depth: int = field(validator=within(1, 200))
    level: int = field(validator=within(1, 50))
    max_hp: int = field(validator=within(1, 2000))
    ac: int = field(validator=within(0, 200))
    ev: int = field(validator=within(0, 200))
    damage: int = field(validator=within(0, 500))  # The most that it dealt by blows in one turn.
    weapon: str | None  # Its kind.
    brand: str | None
    spells: Mapping[str, int] = field(validator=deep_mapping(instance_of(str), within(0, 200)))
    refinements: tuple[str, ...]

    @property
    def ghost_name(self) -> str:
        return f"the ghost of {self.name}"

    def spells_used(self, content: Content) -> list[Spell]:
        """Those that attack or summon."""
        spells = map(content.spells.__getitem__, sorted(self.spells))
        return [spell for spell in spells if spell.hostile or spell.summon]

    def weapon_in(self, content: Content) -> Weapon | None:
        kind = content.items.get(self.weapon or "")
        return kind.weapon if kind else None

    def technique(self, content: Content) -> TechniqueKind | None:
        weapon = self.weapon_in(content)
        return content.techniques.get(weapon.skill) if weapon else None

    def fits(self, content: Content) -> bool:
        """Whether this game has all that it names. It may have died with other `--content`."""
        return (
            self.species in content.species
            and self.background in content.backgrounds
            and (self.weapon is None or self.weapon_in(content) is not None)
            and (self.brand is None or self.brand in content.brands)
            and all(spell in content.spells for spell in self.spells)
            and not content.why_not_together(self.refinements)
        )


@frozen
class Readied:
    """What a ghost's marks stand for: a spell with its stages, or a technique after a `step`."""

    spell: str | None
    stages: tuple[MarkedStage, ...]
    step: Point
