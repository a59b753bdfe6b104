"""Describing an item that is on offer: in brief under a list, or on a page of its own."""

from collections.abc import Mapping
from itertools import takewhile

from crawl_py.content.items import Item
from crawl_py.core.words import sentence
from crawl_py.crawl.screens.info.descriptions import describe_item
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line, wrapped
from crawl_py.ui.widgets import Action, Page

_ROWS = 6
_WIDTH = 79


def item_summary(view: View, item: Item) -> tuple[Line, ...]:
    """Its words, without the diagrams and headings that follow them in colour."""
    words = takewhile(lambda line: isinstance(line, str), describe_item(view, item))
    rows = wrapped([" ".join(str(line) for line in words if line)], _WIDTH)
    if len(rows) > _ROWS:
        rows[_ROWS - 1 :] = [("? describes the rest.", "darkgrey")]
    return tuple(rows)


def show_item(
    play: Play, item: Item, actions: Mapping[Key, tuple[str, Action]] | None = None
) -> None:
    title = sentence(play.view.content.item_name(item))
    play.app.push(Page(play.app, title, describe_item(play.view, item), actions))
