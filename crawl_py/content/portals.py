"""What makes a branch a portal: how long its way in stays open, and how its ground shifts."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from crawl_py.content.creatures import Follower
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within


@frozen(kw_only=True, slots=True)
class Shift:
    """A change inside a portal. It comes `after` so many turns from the last, or from arrival.

    If it `waits_for` something, the count begins only with that: an item's being taken, or the
    last foe's death. Each item taken during the count cuts it by `greed` turns.
    """

    label: str  # On the panel, before the turns that are left.
    after: int = field(validator=within(1, 1000))
    waits_for: Literal["taking", "victory"] | None = None
    greed: int = field(default=0, validator=within(0, 100))
    warning: str = ""  # Told a few turns ahead.
    text: str = ""
    changes: Mapping[str, str] = field(factory=dict)  # What each terrain becomes.
    monsters: tuple[Follower, ...] = ()
    gates: str | None = None  # The terrain from which they come.

    def __attrs_post_init__(self) -> None:
        if not (self.changes or self.monsters):
            raise BadKey("changes", "is missing, and with no monsters either it does nothing")
        if bool(self.monsters) != bool(self.gates):
            raise BadKey("gates", "goes with `monsters`, and each needs the other")


@frozen(kw_only=True, slots=True)
class Portal:
    """It stays open for twice the shortest walk to it, and `spare_turns` more."""

    omen: str  # Told on arriving at its level.
    welcome: str = ""  # Told on entering it.
    spare_turns: int = field(default=60, validator=within(0, 10_000))
    shifts: tuple[Shift, ...] = ()
    repeats: bool = False  # After the last shift comes the first again.

    def __attrs_post_init__(self) -> None:
        if self.repeats and any(shift.monsters for shift in self.shifts):
            raise BadKey("repeats", "would bring monsters without end")
