"""What a hint may know, and the phrases that hints share."""

from collections.abc import Callable, Collection, Sequence

from crawl_py.content.items import ItemKind
from crawl_py.core.records import frozen
from crawl_py.crawl.assist.step_hints import Advice
from crawl_py.crawl.view import View
from crawl_py.engine.events import Event
from crawl_py.geometry.point import COMPASS, Point
from crawl_py.ui.key_names import KeyNames
from crawl_py.ui.spoken import DIRECTIONS

_ITEM_KEYS = {"potion": ("q", "drinks"), "scroll": ("r", "reads")}
WAYS = {COMPASS[way]: name for way, name in DIRECTIONS.items()}


@frozen
class Preview:
    """Of an attack that can stride. `step` is to the ghost, and `hits` counts foes from there."""

    advice: Advice
    step: Point | None
    hits: int
    is_spell: bool


@frozen
class Moment:
    view: View
    keys: KeyNames
    events: Sequence[Event] = ()  # Of the last command.
    found: Collection[str] = ()  # The notable terrain that has come into view on this level.
    preview: Preview | None = None

    def carried(self, wanted: Callable[[ItemKind], object]) -> dict[str, ItemKind]:
        """By letter. An unknown item has the kind that it looks like, so nothing is given away."""
        kinds, items = self.view.content.items, self.view.pack.items
        return {key: kinds[item.kind] for key, item in items.items() if wanted(kinds[item.kind])}

    def how_to_use(self, letter: str) -> str:
        """`q, then e, drinks your potion of curing`."""
        kind = self.view.content.items[self.view.pack.items[letter].kind]
        key, verb = _ITEM_KEYS[kind.category]
        return f"{self.keys.of(key)}, then {letter}, {verb} your {kind.name}"


Wording = Callable[[Moment], str]  # A hint's words; or nothing, if this is not its moment.
