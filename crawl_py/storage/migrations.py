"""How the files of each older format are brought up to the next."""

from collections.abc import Callable
from typing import Literal

from crawl_py.core.records import frozen
from crawl_py.modes.playable import Data

Change = Callable[[str, Data], Data]  # Given the mode, and the data in the older shape.
Part = Literal["setup", "bookmark", "state", "story", "command"]


@frozen(kw_only=True)
class Migration:
    """A part that is not named keeps its shape."""

    setup: Change | None = None
    bookmark: Change | None = None
    state: Change | None = None
    story: Change | None = None
    command: Change | None = None


# The first leads from format 1 to format 2, and so on. Adding one makes a new format.
STEPS: tuple[Migration, ...] = ()


def current_version() -> int:
    return len(STEPS) + 1


def changes_since(version: int, part: Part) -> list[Change]:
    return [change for step in STEPS[version - 1 :] if (change := getattr(step, part))]


def migrated(data: Data, part: Part, mode: str, version: int) -> Data:
    for change in changes_since(version, part):
        data = change(mode, data)
    return data
