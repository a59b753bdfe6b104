"""What happens in the run, beside the events of a fight. Heroes are named by their roster ids."""

from typing import Literal

from crawl_py.core.records import frozen
from crawl_py.engine.events import Event
from crawl_py.expedition.components import Stores
from crawl_py.expedition.tables import FindKind


class RunEvent(Event):
    pass


@frozen
class FloorReached(RunEvent):
    depth: int


@frozen
class RoomOpened(RunEvent):
    room: str
    gains: Stores
    guards: tuple[str, ...]
    finds: tuple[FindKind, ...]


@frozen
class SwitchThrown(RunEvent):
    pass


@frozen
class WaveLoosed(RunEvent):
    room: str = ""  # Older releases did not tell.


@frozen
class SiegeGathered(RunEvent):
    pass


@frozen
class SiegeBegan(RunEvent):
    rooms: tuple[str, ...]


@frozen
class BurrowClosed(RunEvent):
    room: str


@frozen
class RuneFound(RunEvent):
    hero: str
    room: str
    gains: Stores


@frozen
class FoesHeard(RunEvent):
    pass


@frozen
class PowerChanged(RunEvent):
    room: str
    on: bool


@frozen
class ModuleBuilt(RunEvent):
    module: str
    room: str


@frozen
class Operated(RunEvent):
    hero: str
    module: str
    gains: Stores


@frozen
class Repaired(RunEvent):
    hero: str
    module: str


@frozen
class Researched(RunEvent):
    module: str
    tier: int


@frozen
class Gathered(RunEvent):
    """With no `hero`, a foe let it fall."""

    hero: str | None
    gains: Stores


@frozen
class GearHandled(RunEvent):
    hero: str
    gear: str
    manner: Literal["found", "bought", "sold", "worn", "stowed"]


@frozen
class ItemImproved(RunEvent):
    hero: str
    text: str
    from_chest: bool


@frozen
class LevelBought(RunEvent):
    hero: str
    level: int
    upgrade: str
    skills: tuple[str, ...]


@frozen
class Fed(RunEvent):
    hero: str
    food: int


@frozen
class SkillUsed(RunEvent):
    hero: str
    skill: str


@frozen
class RosterChanged(RunEvent):
    hero: str
    manner: Literal["met", "hired", "dismissed", "forsaken", "fell", "unlocked"]


@frozen
class OrderGiven(RunEvent):
    hero: str
    order: Literal["post", "run", "escort", "recall", "hold-fire", "open-fire"]


@frozen
class CrystalMoved(RunEvent):
    hero: str
    manner: Literal["lifted", "set-down", "dropped"]


@frozen
class FeatDone(RunEvent):
    feat: str


@frozen
class HellspiderMet(RunEvent):
    wards: tuple[tuple[str, int], ...]


@frozen
class HellspiderReared(RunEvent):
    """Her shown attack is the web."""


@frozen
class HellspiderBeaten(RunEvent):
    """`learned` are the classes that she will resist more when she returns."""

    final: bool
    learned: tuple[str, ...]
