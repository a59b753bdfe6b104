"""The page about an item that is on offer."""

from collections.abc import Mapping

from crawl_py.content.items import Item
from crawl_py.core.words import sentence
from crawl_py.crawl.screens.info.descriptions import describe_item
from crawl_py.crawl.screens.play import Play
from crawl_py.ui.keys import Key
from crawl_py.ui.widgets import Action, Page


def show_item(
    play: Play, item: Item, actions: Mapping[Key, tuple[str, Action]] | None = None
) -> None:
    title = sentence(play.view.content.item_name(item))
    play.app.push(Page(play.app, title, describe_item(play.view, item), actions))
