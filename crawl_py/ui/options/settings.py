"""Every option, and its default."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from crawl_py.content.terms import Category
from crawl_py.core.records import frozen
from crawl_py.core.words import counted
from crawl_py.ui.keys import Key
from crawl_py.ui.options.filters import MessageFilter, PickupRule
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.options.skipping import Skipped
from crawl_py.ui.theme import Colours, ThemeName


@frozen(kw_only=True)
class Options:
    autofight_stop: int = 50
    hp_warning: int = 30
    rest_wait_percent: int = 100
    travel_delay: int = 0
    explore_delay: int = -1  # Below zero, the same as travel's.
    explore_auto_rest: bool = True
    explore_greedy: bool = True
    show_more: bool = True
    animations: bool = True
    hints: bool = True
    mouse_input: bool = True
    screen_reader: bool = False
    theme: ThemeName = "standard"
    # None leaves each of these three to the terminal: its name, its locale and its width.
    colours: Colours | None = None
    char_set: Literal["ascii", "unicode"] | None = None
    square_cells: bool | None = None
    default_autopickup: bool = True
    autopickup: tuple[Category, ...] | None = None  # None leaves it to the rules.
    autopickup_exceptions: tuple[PickupRule, ...] = ()
    force_more_message: tuple[MessageFilter, ...] = ()
    runrest_stop_message: tuple[MessageFilter, ...] = ()  # With those to ignore, in order.
    # For a key pressed in some context, the key that has its meaning by default.
    keys: Mapping[tuple[Context, Key], Key] = field(factory=dict)
    skipped: tuple[Skipped, ...] = ()

    @property
    def takes_mouse(self) -> bool:
        return self.mouse_input and not self.screen_reader

    @property
    def notice(self) -> str:
        if not self.skipped:
            return ""
        lines = counted(sum(each.last - each.line + 1 for each in self.skipped), "line")
        return f"Skipped {lines} of your options. Press ? and then o for the list."
