"""A campaign's saved state. Each fight, door, trap or feature to be faced is a `Task`."""

from typing import Literal

from attrs import Factory

from crawl_py.core.records import define, frozen
from crawl_py.delve.chart import Exit, Tile
from crawl_py.delve.tables.terms import Reaction, Way
from crawl_py.delve.tiers import BASIC, EXPERT, TIERS, Tier
from crawl_py.engine.events import Ending

Stance = Literal["attack", "defence", "hold"]


@define(eq=False)
class Hero:
    """A hero or, at level 0, a retainer."""

    id: int
    name: str
    calling: str
    level: int
    retainer: bool = False
    life: int = 0
    fate: Literal["alive", "dead", "lost"] = "alive"
    entered: int = 0  # The highest tier that was paid for, or begun in, above Expert.
    traits: list[str] = Factory(list)
    skills: list[str] = Factory(list)
    gear: dict[str, str] = Factory(dict)  # By slot.
    conditions: dict[str, int] = Factory(dict)  # Rounds left, or 0 if they are not counted.
    madness: int = 0
    spent: dict[str, int] = Factory(dict)  # By pool.
    panache: int = 0
    stance: Stance = "attack"  # What Panache is spent on.
    drained: list[int] = Factory(list)  # The id of the vampire that took each lost level.

    @property
    def alive(self) -> bool:
        return self.fate == "alive"

    @property
    def tier(self) -> Tier:
        if self.entered:
            return TIERS[self.entered - 1]
        return EXPERT if self.level >= EXPERT.first_level else BASIC


@define(eq=False)
class Foe:
    """One major foe, or a band of minor ones."""

    id: int
    kind: str
    place: str
    level: int
    left: int  # Life, or heads.
    full: int
    attacks: int
    damage: int = 1
    leader: int = 0  # The leader's Life.
    final: bool = False

    @property
    def beaten(self) -> bool:
        return self.left + self.leader == 0


@frozen
class Cover:
    """One hero takes blows that are meant for another. Both are ids."""

    by: int
    ward: int


@define(eq=False)
class Fight:
    """A meeting with a foe. Its reaction lives here, and so cannot outlast it."""

    foe: Foe
    task: Literal["fight"] = "fight"
    ambush: bool = False
    met: bool = False
    reaction: Reaction | None = None
    engaged: bool = False
    round: int = 1
    acted: list[int] = Factory(list)
    foes_turn: bool = False
    opened: bool = False  # The foe has used its opening.
    edge: int = 0  # Added to the next attack roll.
    stunned: int = 0
    burnt: bool = False
    morale_rolled: bool = False
    marked: int | None = None  # The hero whom a heavy blow is meant for.
    cover: Cover | None = None  # It lasts until it is changed,
    guards: list[Cover] = Factory(list)  # and these for a round.
    cast: list[str] = Factory(list)  # Those powers that work once in a fight.
    fallen: list[int] = Factory(list)  # Heroes killed here, whom a flight would leave behind.


@define(eq=False)
class Lock:
    exit: int
    name: str
    level: int
    ways: list[Way]
    task: Literal["door"] = "door"
    tried: list[tuple[Way, int]] = Factory(list)  # Each hero may try each way once.


@define(eq=False)
class Snare:
    kind: str
    guards: str | None
    task: Literal["trap"] = "trap"
    seen: bool = False


@define(eq=False)
class Discovery:
    kind: str
    task: Literal["feature"] = "feature"
    seen: bool = False


Task = Fight | Lock | Snare | Discovery


@define(eq=False)
class Dungeon:
    tiles: list[Tile]
    exits: list[Exit] = Factory(list)
    here: int = 0
    back: int = 0  # Where the party would flee to.
    agenda: list[Task] = Factory(list)
    heading: int | None = None  # The exit to take when the agenda is clear.
    diverted: int | None = None  # The exit that a fight or a trap kept the party from taking.
    lull: bool = False  # The next foe on the agenda waits until the party is ready.
    doors_rolled: list[int] = Factory(list)
    locks: list[Lock] = Factory(list)  # Those left for later.
    searchable: list[int] = Factory(list)
    majors: int = 0  # Met so far. Each makes the next more likely to be the final boss.
    boss: Literal["unmet", "met", "slain"] = "unmet"
    lair: int | None = None
    waiting: Foe | None = None  # The final boss, in its lair.
    hunted: int | None = None  # The vampire that the next tile holds.
    rests: int = 0
    marks: list[str] = Factory(list)
    zone: str | None = None
    zone_tiles: int = 0  # Still to come.
    escort: list[Foe] = Factory(list)  # Those who wait with the final boss, and are fought first.
    homeward: bool = False  # The party is walking out.
    unclaimed: bool = False  # The final boss is dead, and the win is counted on getting out.


@define(eq=False)
class Campaign:
    place: str
    heroes: list[Hero] = Factory(list)  # In marching order, then the retainers.
    pack: dict[str, int] = Factory(dict)
    dungeon: Dungeon | None = None
    xp_rolls: int = 0
    minor_wins: int = 0  # Towards the next XP roll.
    goals: dict[str, int] = Factory(dict)  # Quests and the plot, with how much of each is done.
    secrets: list[str] = Factory(list)
    vampires: list[Foe] = Factory(list)  # Left alive.
    dungeons: int = 0
    dungeons_won: int = 0
    kills: int = 0
    score: int = 0
    peril: str = ""  # What last harmed a hero.
    last_id: int = 0
    turn: int = 0
    ending: Ending | None = None
    retreats: int = 0  # Since this plot began. Each gives its villain 1 Life.
    debt: int = 0  # Gold owed to novices, who are paid on the next return to town.

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id
