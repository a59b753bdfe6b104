"""The shapes of the run's data: heroes, skills, gear, modules, floors and prices."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from crawl_py.content.places import MapColours
from crawl_py.core.records import frozen
from crawl_py.core.schema import within
from crawl_py.expedition.tactics.kinds import Attack

TOP_LEVEL = 15
PARTY_LIMIT = 4

Resource = Literal["food", "industry", "dust"]
Perk = Literal[
    "health", "power", "damage", "guard", "speed", "vision", "regen", "wits", "repair", "turrets",
    "haggle", "thrift", "quiet", Resource,
]  # fmt: skip
Perks = Mapping[Perk, int]
When = Literal[
    "always", "with-faction", "alone", "wounded", "unhurt", "dark", "powered", "bearing", "carry"
]
Slot = Literal["weapon", "armour", "device"]
Size = Literal["major", "minor"]
Lock = Literal["", "key", "gate"]
FindKind = Literal[
    "dust", "chest", "key", "switch", "merchant", "artifact", "stranger", "exit", "rune"
]
Layout = Literal["maze", "line", "hub", "comb", "fork"]
Tally = Literal[
    "floors", "doors", "locks", "swept", "kills", "hellspider", "chests", "modules", "research",
    "level", "factions",
]  # fmt: skip


@frozen(kw_only=True)
class Entry:
    id: str
    name: str


@frozen(kw_only=True)
class Growth:
    perks: Perks
    first: int = 2
    last: int = TOP_LEVEL


@frozen(kw_only=True)
class Faction(Entry):
    description: str
    hire: int
    levels: tuple[int, ...]
    growth: tuple[Growth, ...]
    skill: str | None = None

    def food_to_reach(self, level: int) -> int:
        return sum(self.levels[: level - 1])


@frozen(kw_only=True)
class Skill(Entry):
    perks: Perks = field(factory=dict)
    when: When = "always"
    shared: bool = False
    recharge: int = 0
    rounds: int = 0
    mends: int = 0  # A percentage of health.
    inflicts: Literal["stunned", "slowed", "crippled"] | None = None


@frozen(kw_only=True)
class Hero(Entry):
    title: str
    faction: str
    calling: str
    access: Literal["open", "recruit", "feat", "secret"]
    needs: str | None = None
    stats: Perks
    skills: Mapping[str, int]
    story: tuple[str, ...]
    talent: str = ""


@frozen(kw_only=True)
class Feat(Entry):
    description: str
    tally: Tally
    count: int


@frozen(kw_only=True)
class Gear(Entry):
    slot: Slot
    floor: int
    price: int
    perks: Perks = field(factory=dict)
    skill: str | None = None


@frozen(kw_only=True)
class Blueprint(Entry):
    size: Size
    price: int
    known: bool = False
    yields: Mapping[Resource, int] = field(factory=dict)


@frozen(kw_only=True)
class Chance:
    kind: FindKind
    chance: int = field(default=100, validator=within(0, 100))


@frozen(kw_only=True)
class Plot:
    """A room's place among the others, and what waits in it. `lock` is on the door to `parent`."""

    column: int
    row: int
    parent: int | None = None
    lock: Lock = ""
    guards: tuple[str, ...] = ()
    finds: tuple[FindKind, ...] = ()


@frozen(kw_only=True)
class FloorKind:
    name: str
    wall: str
    food: int
    industry: int
    crystal: int
    stranger_level: int = field(validator=within(1, TOP_LEVEL))
    foes: Mapping[str, int]
    elites: int = field(validator=within(0, 100))
    health: int
    power: int
    wave: int
    wave_chance: int = field(validator=within(0, 100))
    most_waves: int
    carry_pace: int = field(validator=within(1, 10))
    palette: MapColours | None = None
    hellspider: str | None = None
    script: tuple[Plot, ...] = ()
    # For a floor with no script:
    rooms: int = field(default=4, validator=within(4, 12))
    exit_doors: int = field(default=2, validator=within(2, 4))
    layout: Layout = "maze"
    style: str = ""  # Rooms with this tag are drawn first.
    guards: int = 0
    finds: tuple[Chance, ...] = ()


@frozen(kw_only=True)
class Economy:
    food: int
    industry: int
    dust: int
    room_dust: int
    pile: int
    pile_chance: int
    mote_chance: int
    guard_chance: int
    treasury_chance: int
    gate_chance: int
    heal: int
    heal_food: int
    heal_levels: int
    operating: int
    repair: int
    tiers: tuple[int, ...]
    research: tuple[int, ...]
    major_surcharge: int
    wares: int
    improvements: int
    improvement: int
    long_battle: int
    skill_reach: int
    burden: int
    ward: int
    web: Attack
    web_every: int
    floors_to_unlock: int
    reflexes: Mapping[str, str]
    # The tables in an older release's replays lack these.
    door_unrest: int = 0
    round_unrest: int = 0
    siege_waves: int = 1
    burrow_waves: int = 1
    siege_pace: int = 1
    siege_growth: int = 0
