"""The public API. What is named here keeps working in later releases; see docs/api.md."""

from pathlib import Path
from typing import Any

from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.commands import (
    AcceptGift,
    Acquire,
    Buy,
    Cast,
    CloseDoor,
    Drop,
    Equip,
    Forget,
    Inscribe,
    Invoke,
    Memorise,
    Move,
    OrderAllies,
    PickUp,
    Quiver,
    Refine,
    Reletter,
    Renounce,
    SetExclusions,
    SetPickups,
    SetShoppingList,
    SetSkillTarget,
    SetTraining,
    SetWaypoints,
    Shout,
    Strike,
    TakeStairs,
    Technique,
    Train,
    Unequip,
    Use,
    Wait,
    Worship,
)
from crawl_py.crawl.game import Game
from crawl_py.crawl.rules.hero.preferences import Exclusion, Pickups, Waypoint
from crawl_py.crawl.rules.items.shelves import Shelf
from crawl_py.crawl.scenes.reading import read_scene
from crawl_py.crawl.setup import Setup
from crawl_py.engine.commands import Abandon, Answer, Command
from crawl_py.engine.event_log import log_record
from crawl_py.engine.events import Event
from crawl_py.geometry.point import Point
from crawl_py.tools import scene_runner

__all__ = [
    "Abandon",
    "AcceptGift",
    "Acquire",
    "Answer",
    "Buy",
    "Cast",
    "CloseDoor",
    "Command",
    "Drop",
    "Equip",
    "Event",
    "Exclusion",
    "Forget",
    "Game",
    "Inscribe",
    "Invoke",
    "Memorise",
    "Move",
    "Option",
    "OrderAllies",
    "PickUp",
    "Pickups",
    "Point",
    "Quiver",
    "Refine",
    "Reletter",
    "Renounce",
    "SetExclusions",
    "SetPickups",
    "SetShoppingList",
    "SetSkillTarget",
    "SetTraining",
    "SetWaypoints",
    "Setup",
    "Shelf",
    "Shout",
    "Strike",
    "TakeStairs",
    "Technique",
    "Train",
    "Unequip",
    "Use",
    "UserError",
    "Wait",
    "Waypoint",
    "Worship",
    "log_record",
    "run_scene",
]


def run_scene(path: Path | str) -> list[dict[str, Any]]:
    """The lines that `crawl-py scene` prints. A faulty scene raises UserError."""
    content = load_content()
    return list(scene_runner.run_scene(content, read_scene(content, Path(path))))
