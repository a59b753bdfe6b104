"""The rows of a menu."""

from collections.abc import Callable, Iterable
from itertools import cycle
from string import ascii_letters

from attrs import evolve

from crawl_py.core.records import frozen
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line, Text
from crawl_py.ui.theme import Ink

Action = Callable[[], object]


@frozen
class Entry:
    """A row of a menu. One with no key is a heading or a note.

    While a row is selected, the pane shows its `about` whole, or as much of its `description` as
    fits. The rest of that must be on the page that `details`, or else `action`, opens.
    """

    key: Key
    text: str
    action: Action | None = None
    colour: Ink = "lightgrey"
    details: Action | None = None
    about: tuple[Line, ...] = ()
    description: Callable[[], Text] | None = None
    remark: str = ""  # It follows the text, dimly.
    is_heading: bool = False


def note(text: str, colour: Ink = "label") -> Entry:
    return Entry("", text, colour=colour)


def heading(text: str) -> Entry:
    return Entry("", text, colour="heading", is_heading=True)


def lettered(entries: Iterable[Entry]) -> list[Entry]:
    """Give each entry that does something a letter. A long list uses the letters over again."""
    letters = cycle(ascii_letters)
    return [evolve(entry, key=next(letters)) if entry.action else entry for entry in entries]
