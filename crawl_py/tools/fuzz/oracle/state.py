"""The oracle's own picture of a level, and of the magic that is at work on it."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from attrs import evolve, field

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster, StatusKind
from crawl_py.content.gods import Grade
from crawl_py.content.magic import Magic
from crawl_py.content.places import Terrain
from crawl_py.content.terms import Element, Trait
from crawl_py.core.records import define, frozen
from crawl_py.tools.fuzz.arena import DEEP_WATER, HERO, METAL, Arena, Cell, Role, painted
from crawl_py.tools.fuzz.oracle.deeds import NOBODY, Deed
from crawl_py.tools.fuzz.oracle.dice import Luck
from crawl_py.tools.fuzz.oracle.lines import neighbours, reach, sees
from crawl_py.tools.fuzz.oracle.spells import Situation

T = TypeVar("T")

TURN = 10  # In aut.
Ids = frozenset[int]


class Unforeseen(Exception):
    """Something has happened of which the oracle has no account, so it can say no more."""


@frozen
class Source:
    """Who is behind some magic. It outlasts the creature."""

    id: int
    kind: str
    side: str


@frozen
class Blame:
    source: Source | None
    cause: str
    via: int = NOBODY
    manner: str = "wounds"


@frozen
class Status:
    kind: StatusKind = field(eq=False, repr=False)
    until: int
    power: int
    source: Source | None
    since: int
    risked: Ids = frozenset()  # The friends of its source who may be hurt by it.


@frozen
class Laid:
    """A cloud of some `kind`, with any turns of `fuel` yet to burn; or a patch, over `under`."""

    until: int
    owner: Source | None
    risked: Ids = frozenset()
    kind: str = ""
    fuel: int = 0
    under: str = ""


@frozen
class Build:
    """A creature's numbers, before its statuses."""

    hd: int
    ac: int
    ev: int
    mr: int
    speed: int
    regeneration: int
    accuracy: int
    blows: tuple[int, ...]
    resist: Mapping[Element, int]
    resist_scale: str
    traits: tuple[Trait, ...]
    heroic: bool = False

    @classmethod
    def of(cls, kind: Monster) -> "Build":
        heals = 4 + 2 * kind.hd if kind.regeneration is None else kind.regeneration
        aims = accuracy_at(kind.hd) if kind.accuracy is None else kind.accuracy
        numbers = kind.hd, kind.ac, kind.ev, kind.mr, kind.speed, heals, aims
        blows = tuple(blow.damage for blow in kind.blows)
        return cls(*numbers, blows, kind.resist, kind.resist_scale, kind.traits)


def accuracy_at(hd: int) -> int:
    return 19 + hd + hd // 2


@define
class Creature:
    """One that was conjured has an `owner`, and may have a time, `until`."""

    id: int
    kind: str
    side: str
    at: Cell
    hp: int
    max_hp: int
    build: Build
    statuses: Mapping[str, Status] = field(factory=dict)  # Replaced, never changed in place.
    poison: int = 0
    poisoner: Source | None = None
    mp: int = 0
    max_mp: int = 0
    owner: int | None = None
    until: int | None = None
    outlives_owner: bool = False
    lent_spells: tuple[str, ...] = ()
    grades: tuple[Grade, ...] = ()

    @property
    def source(self) -> Source:
        return Source(self.id, self.kind, self.side)

    @property
    def traits(self) -> tuple[Trait, ...]:
        own = self.build.traits
        return sum((status.kind.traits for status in self.statuses.values()), own)

    def scaled(self, number: str) -> int:
        """Its `ac`, `ev`, `speed` or `power`, after the percentage of each status."""
        value: int = 100 if number == "power" else getattr(self.build, number)
        for status in self.statuses.values():
            value *= getattr(status.kind, number)
            value = max(1, (value + 50) // 100) if number == "speed" else value // 100
        return value

    def summed(self, number: str) -> int:
        """Its `mr` or `regeneration`, with what each status adds."""
        parts = (self.build, *(status.kind for status in self.statuses.values()))
        return sum(getattr(part, number) for part in parts)

    def pips(self, element: Element) -> int:
        kinds = [status.kind for status in self.statuses.values()]
        pips = self.build.resist.get(element, 0) + sum(k.resist.get(element, 0) for k in kinds)
        return min(0, pips) if any(element in kind.cancels for kind in kinds) else pips

    def is_hidden_from(self, viewer: "Creature") -> bool:
        if self.side == viewer.side:
            return False
        traits, senses = self.traits, viewer.traits
        shows = "invisible" not in traits or "revealed" in traits or "sees-invisible" in senses
        return "blind" in senses or not shows


@frozen
class Casting:
    """One use of some magic. `percent` is its strength on the victim or the cell in hand."""

    caster: int
    magic: Magic
    power: int
    blame: Blame
    origin: Cell
    risked: Ids = frozenset()
    percent: int = 100
    middle: Cell | None = None


@define
class State:
    """`deeds` are those foretold and not yet seen. `lasting` is what no look at a level shows.

    That is the course of each orb, the shots of each sphere and so on, by its class and then the
    creature that has it.
    """

    content: Content
    luck: Luck
    hero: int
    time: int
    turn: int
    last_id: int
    ground: list[list[str]]
    creatures: dict[int, Creature]
    clouds: dict[Cell, Laid]
    patches: dict[Cell, Laid]
    corpses: dict[Cell, int]  # When each will have rotted.
    dying: dict[int, Blame]
    known_spells: tuple[str, ...]
    pluses: dict[str, int]  # Of what the hero has in each slot.
    loose: list[Cell] = field(factory=list)  # Ground that gives way when this action is over.
    deeds: list[Deed] = field(factory=list)
    lasting: dict[type, dict[int, Any]] = field(factory=dict)
    # The modules above this one say what a move sets off.
    after_move: Callable[["State", Creature, Cell], None] = lambda *_: None
    bodies: dict[Cell, Creature] = field(init=False)
    _rows: tuple[str, ...] = field(default=(), init=False)

    def __attrs_post_init__(self) -> None:
        self.bodies = {c.at: c for c in self.creatures.values() if "intangible" not in c.traits}

    def all(self, kind: type[T]) -> dict[int, T]:
        return self.lasting.setdefault(kind, {})

    def is_on_map(self, cell: Cell) -> bool:
        return 0 <= cell[1] < len(self.ground) and 0 <= cell[0] < len(self.ground[0])

    def terrain(self, cell: Cell) -> Terrain:
        name = self.ground[cell[1]][cell[0]] if self.is_on_map(cell) else "rock"
        return self.content.terrain[name]

    def set_terrain(self, cell: Cell, name: str) -> None:
        self.ground[cell[1]][cell[0]], self._rows = name, ()

    def cells(self) -> list[Cell]:
        """In reading order."""
        return [(x, y) for y, row in enumerate(self.ground) for x in range(len(row))]

    def arena(self, origin: Cell, far_casting: bool = False) -> Arena:
        if not self._rows:
            kinds = self.content.terrain
            glyphs = {name: glyph_of(kinds[name]) for name in set().union(*self.ground)}
            self._rows = tuple("".join(map(glyphs.__getitem__, row)) for row in self.ground)
        return _arena(self._rows, origin, far_casting)

    def reach(self, origin: Cell) -> frozenset[Cell]:
        cells = reach(self.arena(origin))
        return cells - {origin} if self.terrain(origin).solid else cells

    def is_in_sight(self, origin: Cell, cell: Cell) -> bool:
        return sees(self.arena(self.creatures[self.hero].at), origin, cell)

    def sees(self, viewer: Creature, other: Creature) -> bool:
        return self.is_in_sight(viewer.at, other.at) and not other.is_hidden_from(viewer)

    def is_alive(self, creature: int | None) -> bool:
        return creature in self.creatures and creature not in self.dying

    def protects(self, creature: Creature, source: Source | None, risked: Ids) -> bool:
        """Magic from the hero's side hurts only the friends whom the player agreed to hit."""
        side = self.creatures[self.hero].side
        return bool(source and source.side == creature.side == side and creature.id not in risked)

    def can_stand(self, traits: tuple[Trait, ...], cell: Cell) -> bool:
        terrain = self.terrain(cell)
        swims = "swims" in traits and not terrain.molten
        return not terrain.solid and (terrain.water != "deep" or "flying" in traits or swims)

    def can_stand_or_cling(self, traits: tuple[Trait, ...], cell: Cell) -> bool:
        if "clings" in traits and any(self.terrain(wall).opaque for wall in neighbours(cell)):
            return not self.terrain(cell).solid
        return self.can_stand(traits, cell)

    def is_fuel(self, cell: Cell) -> bool:
        cloud = self.clouds.get(cell)
        burns = cloud is not None and self.content.clouds[cloud.kind].flammable
        return burns or self.terrain(cell).flammable

    def situation(self, caster: Creature) -> Situation:
        """As `spells` takes it: the creatures in the order of their ids."""
        others = [c for c in self.creatures.values() if c is not caster]
        return Situation(
            self.arena(caster.at, "far-casting" in caster.traits),
            {c.at: role_of(c, caster) for c in others if self.bodies.get(c.at) is c},
            role_of(caster, caster),
            hovering=frozenset(c.at for c in others if self.bodies.get(c.at) is not c),
            poisoned=frozenset(cell for cell, c in self.bodies.items() if c.poison),
            fuel=frozenset(filter(self.is_fuel, [*self.clouds, *self.patches])),
            hard=frozenset(c for c in self.patches if self.terrain(c).solid),
            grades=caster.grades,
        )

    def put(self, creature: Creature, cell: Cell) -> None:
        self._vacate(creature)
        self.creatures[creature.id], creature.at = creature, cell
        if "intangible" not in creature.traits:
            self.bodies[cell] = creature

    def add(self, kind: Monster, side: str, cell: Cell, **facts: Any) -> Creature:
        self.last_id += 1
        plain = Creature(self.last_id, kind.id, side, cell, kind.hp, kind.hp, Build.of(kind))
        self.put(creature := evolve(plain, **facts), cell)
        return creature

    def remove(self, creature: Creature) -> None:
        self._vacate(creature)
        del self.creatures[creature.id]
        self.dying.pop(creature.id, None)
        for table in self.lasting.values():
            table.pop(creature.id, None)

    def _vacate(self, creature: Creature) -> None:
        if self.bodies.get(creature.at) is creature:
            del self.bodies[creature.at]


def role_of(creature: Creature, viewer: Creature) -> Role:
    """Its `traits` have "invisible" just if the viewer cannot see it."""
    traits = tuple(trait for trait in creature.traits if trait != "invisible")
    given = (e for status in creature.statuses.values() for e in status.kind.resist)
    return Role(
        creature.kind,
        (*traits, "invisible") if creature.is_hidden_from(viewer) else traits,
        ally=creature.side == viewer.side,
        resists=tuple(e for e in (*creature.build.resist, *given) if creature.pips(e) > 0),
    )


def glyph_of(terrain: Terrain) -> str:
    if not terrain.solid:
        return DEEP_WATER if terrain.water == "deep" else "."
    if not terrain.opaque:
        return "="
    return "+" if terrain.opens_to else METAL if terrain.earthed else "#"


@lru_cache(maxsize=32)
def _arena(rows: tuple[str, ...], origin: Cell, far_casting: bool) -> Arena:
    return Arena(painted(rows, {origin: HERO}), far_casting)
