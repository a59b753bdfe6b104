"""What units have besides the engine's components. Names and fields are part of the save format."""

from collections.abc import Mapping

from attrs import field

from crawl_py.core.records import frozen
from crawl_py.engine.components import Who
from crawl_py.expedition.tactics.kinds import Attack
from crawl_py.geometry.point import Point

PARTY = "heroes"
FOES = "monsters"


@frozen
class Hero:
    """`walked`, `acted`, `halted` and `repeated` tell what it has done this phase."""

    calling: str
    level: int
    upgrades: tuple[str, ...]
    pools: Mapping[str, int]
    walked: int = 0
    acted: bool = False
    halted: bool = False  # Its move is over.
    repeated: bool = False  # A talent has given it a second ability.
    talent: str = ""


@frozen(kw_only=True)
class Bonus:
    """`damage`, `speed` and `vision` are added on. The others are percentages."""

    power: int = 0
    damage: int = 0
    guard: int = 0
    speed: int = 0
    vision: int = 0
    resists: Mapping[str, int] = field(factory=dict)  # By the class of the attacker.


@frozen
class Bonuses:
    by_source: Mapping[str, Bonus]
    total: Bonus


@frozen
class Condition:
    """It ends as the `turns`-th round from now begins, or never if that is None.

    `amount` is a shield's health, the blows left to a protector, or the speed of the invisible.
    """

    turns: int | None = None
    amount: int = 0
    doses: tuple[int, ...] = ()  # Of poison.
    source: Who | None = None


@frozen
class Conditions:
    active: Mapping[str, Condition]


@frozen
class Summon:
    """`turns` are those that it has yet to take. It heads for `goal`, or follows `mark`."""

    owner: int
    ability: str
    turns: int
    dire: bool = False
    goal: Point | None = None
    mark: int | None = None
    spent: bool = False  # It ends with this player phase.
    wings: tuple[Point, ...] = ()  # The other cells of a wide wall.


@frozen
class Intent:
    """The attack that a foe has committed to. `aim` is an offset, and so moves with the foe.

    While the foe stays on `origin`, it has a grip on the heroes whose cells are `caught`.
    """

    attack: Attack
    aim: Point
    origin: Point
    caught: tuple[Point, ...] = ()

    def turned(self, aim: Point) -> "Intent":
        return Intent(self.attack, aim, self.origin)


@frozen
class Quarry:
    """What a foe makes for when nothing is in reach."""

    target: int


@frozen
class Origin:
    """How a foe's health was scaled, which its offspring inherit, and who raised it."""

    health: int
    master: int | None = None


@frozen
class Cooldown:
    turns: int


@frozen
class Reacted:
    """It has used this round's chance to stop a foe."""


@frozen
class Light:
    """The party sees from here for `turns`, and half as far when `dims_at` or fewer are left."""

    at: Point
    vision: int
    turns: int
    dims_at: int = 0


@frozen
class Watched:
    """Cells that are always in the party's sight."""

    cells: tuple[Point, ...]


@frozen
class Battle:
    """A record. With `alarm` raised, the battle goes on even when no foe is left."""

    raging: bool = False
    alarm: bool = False


@frozen
class Footprint:
    hero: int
    cell: Point
    before: Hero


@frozen
class Trail:
    """A record of the moves that can be undone, oldest first."""

    prints: tuple[Footprint, ...]


ALL = (
    Hero, Bonuses, Conditions, Summon, Quarry, Origin, Cooldown, Reacted, Light, Watched, Battle,
    Trail, Intent,
)  # fmt: skip
