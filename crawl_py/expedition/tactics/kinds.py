"""The kinds of unit, as the data files give them: foes, summons and modules alike."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TypeVar

from attrs import field

from crawl_py.content.terms import Colour
from crawl_py.core.errors import unknown
from crawl_py.core.recorded_tables import cached_by_tables, table_file
from crawl_py.core.records import frozen
from crawl_py.core.schema import TomlFile, within
from crawl_py.core.words import counted, title_from

T = TypeVar("T")
DATA = Path(__file__).with_name("data")
ENDLESS = 99  # A range, a vision or a count that has no limit.

Ailment = Literal["stunned", "slowed", "crippled", "feared", "poisoned"]
Rank = Literal["normal", "elite", "boss"]
Trait = Literal[
    "flying",  # May cross chasms, and stay over them.
    "lurks",  # Starts in stealth.
    "steadfast",  # Cannot be pushed or pulled.
    "structure",  # Not alive: heroes' abilities neither heal nor hurt it.
    "teleports",  # Moves to any cell in sight and in range, whatever lies between.
    "unheeded",  # Foes neither aim at it nor step round it.
    "wall",  # Solid only in the foes' phase.
    "wired",  # A foe that is pushed or pulled into it is hurt and stunned.
]


@frozen
class Attack:
    """`name` is a verb. Poison does half of `damage` again, on each of its `turns`.

    A foe's attack of range 1 engages the heroes that it is aimed at. One that `holds` pins them.
    """

    name: str
    damage: int = field(validator=within(0, 999))
    range: int = field(default=1, validator=within(1, ENDLESS))
    radius: int = field(default=0, validator=within(0, 9))
    push: int = field(default=0, validator=within(0, 9))
    inflicts: Ailment | None = None
    chance: int = field(default=100, validator=within(0, 100))
    turns: int = field(default=1, validator=within(1, 9))
    shape: Literal["blast", "arc", "ring", "line"] = "blast"
    holds: bool = False

    @property
    def pattern(self) -> str:
        """Its cells, in words."""
        shapes = {
            "arc": "3 cells in front",
            "ring": "all 4 sides",
            "line": f"a line of {self.range}",
        }
        blast = [f"range {self.range}"] * (self.range > 1) + [f"radius {self.radius}"] * bool(
            self.radius
        )
        return shapes.get(self.shape, ", ".join(blast))

    @property
    def summary(self) -> str:
        return self.described(self.damage)

    def described(self, damage: int) -> str:
        parts = [f"{damage} damage"]
        parts += [self.pattern] if self.pattern else []
        parts += ["holds"] if self.holds else []
        parts += [f"pushes {self.push}"] if self.push else []
        if self.inflicts:
            odds = f"{self.chance}% " if self.chance < 100 else ""
            parts.append(f"{odds}{self.inflicts} for {counted(self.turns, 'turn')}")
        return ", ".join(parts)


@frozen
class Raising:
    kind: str
    every: int = field(validator=within(1, 99))
    limit: int = field(validator=within(1, 99))


@frozen
class Kind:
    """Each unit carries its own as a component. An elite's `souls` are dire."""

    id: str
    name: str
    glyph: str
    colour: Colour
    health: int = field(default=1, validator=within(1, 9999))
    description: str = ""
    family: str = ""
    rank: Rank = "normal"
    speed: int = field(default=0, validator=within(0, ENDLESS))
    vision: int = field(default=6, validator=within(0, ENDLESS))
    guard: int = field(default=0, validator=within(0, 90))
    brain: str = ""
    prefers: Literal["nearest", "weakest", "quarry", "structures", "crowds", "pinned"] = "nearest"
    attack: Attack | None = None
    heals: int = 0
    heal_range: int = 0
    traits: tuple[Trait, ...] = ()
    raises: Raising | None = None
    splits_into: tuple[str, ...] = ()
    souls: int = 1
    danger: int = 1


def named_entries(file: TomlFile, kind: type[T], *, titled: bool = False) -> dict[str, T]:
    """Each table's heading is its `id`, and its `name` too unless it gives one."""
    entries = {}
    for key, values in file.data.items():
        if not isinstance(values, dict):
            raise file.error([key], f"expected a table, headed [{key}]")
        name = title_from(key) if titled else key.replace("-", " ")
        entries[key] = file.structure({"name": name, **values, "id": key}, kind, [key])
    return entries


@cached_by_tables(32)
def load_kinds(path: Path) -> Mapping[str, Kind]:
    return named_entries(table_file(path), Kind)


@cached_by_tables()
def foe_kinds() -> Mapping[str, Kind]:
    path = DATA / "foes.toml"
    kinds = load_kinds(path)
    for kind in kinds.values():
        for other in (*kind.splits_into, *([kind.raises.kind] if kind.raises else [])):
            if other not in kinds:
                file = table_file(path)
                raise file.error([kind.id], unknown("foe", other, kinds))
    return kinds


def summon_kinds() -> Mapping[str, Kind]:
    return load_kinds(DATA / "summons.toml")
