"""A snapshot of a fight for planning on: the true one, or what one side knows of it."""

from collections.abc import Iterable, Mapping
from typing import Literal

from attrs import evolve, field

from crawl_py.content.terms import Colour
from crawl_py.core.records import define, frozen
from crawl_py.engine.grid import Grid
from crawl_py.expedition.tactics.components import FOES, Bonus, Condition, Hero, Intent, Summon
from crawl_py.expedition.tactics.ground import Ground
from crawl_py.expedition.tactics.kinds import Attack, Kind, Rank
from crawl_py.expedition.tactics.kit import Kit
from crawl_py.geometry.point import Cells, Point

Grip = Literal["", "engaged", "held"]


@frozen(kw_only=True)
class Unit:
    """A hero, foe, summon or structure. Its numbers include its bonuses and conditions."""

    id: int
    nature: Kind
    side: str
    at: Point
    hp: int
    max_hp: int
    speed: int
    vision: int
    power: int  # The percentage of its damage that it does.
    guard: int  # The percentage of damage that it is spared.
    hidden: bool
    bonus: Bonus
    conditions: Mapping[str, Condition]
    hero: Hero | None
    summon: Summon | None
    quarry: int | None = None  # What a foe of a wave is making for.
    intent: Intent | None = None
    hero_kit: Kit | None = field(default=None, eq=False, repr=False)

    @property
    def cells(self) -> tuple[Point, ...]:
        """Only a wide wall has more than one."""
        return (self.at, *self.summon.wings) if self.summon else (self.at,)

    @property
    def kind(self) -> str:
        return self.nature.id

    @property
    def name(self) -> str:
        return self.nature.name

    @property
    def glyph(self) -> str:
        return self.nature.glyph

    @property
    def colour(self) -> Colour:
        return self.nature.colour

    @property
    def description(self) -> str:
        return self.nature.description

    @property
    def rank(self) -> Rank:
        return self.nature.rank

    @property
    def family(self) -> str:
        return self.nature.family

    @property
    def attack(self) -> Attack | None:
        return self.nature.attack

    @property
    def flies(self) -> bool:
        return "flying" in self.nature.traits

    @property
    def is_structure(self) -> bool:
        return "structure" in self.nature.traits

    @property
    def is_fixed(self) -> bool:
        return "steadfast" in self.nature.traits or "frozen" in self.conditions

    @property
    def is_known_to_foes(self) -> bool:
        return self.side == FOES or not (self.hidden or "unheeded" in self.nature.traits)

    @property
    def is_helpless(self) -> bool:
        return "stunned" in self.conditions or "feared" in self.conditions

    @property
    def shield(self) -> int:
        return self.conditions["shielded"].amount if "shielded" in self.conditions else 0

    def is_sure_to_die_of(self, damage: int) -> bool:
        return damage >= self.hp + self.shield and not self.knack("dodge")

    @property
    def calling(self) -> str:
        return self.hero.calling if self.hero else ""

    @property
    def level(self) -> int:
        return self.hero.level if self.hero else 0

    @property
    def kit(self) -> Kit:
        """Only a hero has one."""
        assert self.hero_kit
        return self.hero_kit

    def knack(self, name: str) -> int:
        """A number of one of its class's passive rules, such as `dodge`; 0 if it has none."""
        return self.hero_kit.knacks.get(name, 0) if self.hero_kit else 0

    @property
    def pools(self) -> Mapping[str, int]:
        return self.hero.pools if self.hero else {}

    @property
    def steps(self) -> int:
        """How far it may still move this phase, if no foe has a grip on it."""
        if self.hero is None:
            return 0 if "stunned" in self.conditions else self.speed
        return 0 if self.hero.halted or self.is_helpless else max(0, self.speed - self.hero.walked)

    @property
    def acted(self) -> bool:
        return bool(self.hero and self.hero.acted)

    @property
    def can_act(self) -> bool:
        return not (self.acted or self.is_helpless)


@define(eq=False)
class Board:
    """The true board also has the `unseen` units, which the planning side knows nothing of.

    Magic walls are among the `bodies` only while `walls_up`, in the foes' phase.
    """

    ground: Ground
    units: Mapping[int, Unit]
    sight: Cells
    unseen: frozenset[int] = frozenset()
    walls_up: bool = False
    bodies: Mapping[Point, Unit] = field(init=False)
    walls: Mapping[Point, Unit] = field(init=False)

    def __attrs_post_init__(self) -> None:
        walls, bodies = {}, {}
        for unit in self.units.values():
            if unit.summon and "wall" in unit.nature.traits:
                walls.update(dict.fromkeys(unit.cells, unit))
            else:
                bodies[unit.at] = unit
        self.walls = walls
        self.bodies = walls | bodies if self.walls_up else bodies

    @property
    def grid(self) -> Grid:
        return self.ground.grid

    @property
    def heroes(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.hero]

    @property
    def foes(self) -> list[Unit]:
        """Those that the planner knows of."""
        return [u for u in self.units.values() if u.side == FOES and u.id not in self.unseen]

    def unit_at(self, cell: Point) -> Unit | None:
        return self.bodies.get(cell) or self.walls.get(cell)

    def units_in(self, cells: Iterable[Point], side: str | None = None) -> list[Unit]:
        """The bodies on these cells, in their order: those of one side, or of both."""
        units = filter(None, map(self.bodies.get, cells))
        return [unit for unit in units if side in (None, unit.side)]

    def seen_at(self, cell: Point) -> Unit | None:
        unit = self.bodies.get(cell)
        return None if unit is None or unit.id in self.unseen else unit

    def has_room(self, cell: Point, flies: bool = False) -> bool:
        return cell in self.ground.footing(flies) and cell not in self.bodies

    def moved(self, unit: int, cell: Point) -> "Board":
        """The board as it would be with one unit elsewhere."""
        units = {**self.units, unit: evolve(self.units[unit], at=cell)}
        return Board(self.ground, units, self.sight, self.unseen, self.walls_up)

    def after_walk(self, hero: int, cell: Point, steps: int = 1) -> "Board":
        """As `moved`, but the hero is known to have walked, which some talents ask."""
        unit = self.units[hero]
        assert unit.hero
        walker = evolve(unit, at=cell, hero=evolve(unit.hero, walked=unit.hero.walked + steps))
        return Board(self.ground, {**self.units, hero: walker}, self.sight, self.unseen)

    def gripping(self, hero: Unit) -> list[Unit]:
        """The foes that engage or hold a hero. Moving either of the two breaks a grip."""
        if not hero.hero or hero.hero.walked or hero.hidden or hero.knack("slippery"):
            return []
        if "freed" in hero.conditions:
            return []
        return [
            foe
            for foe in self.units.values()
            if foe.intent and hero.at in foe.intent.caught and foe.at == foe.intent.origin
        ]

    def grip_on(self, hero: Unit) -> Grip:
        """One who is engaged gives up its ability to walk. One who is held cannot walk at all."""
        foes = self.gripping(hero)
        if not foes:
            return ""
        return "held" if any(foe.intent and foe.intent.attack.holds for foe in foes) else "engaged"

    def steps_of(self, unit: Unit) -> int:
        """How far a unit may still move this phase, counting any grip on it."""
        grip = self.grip_on(unit)
        return 0 if grip == "held" or (grip and unit.acted) else unit.steps
