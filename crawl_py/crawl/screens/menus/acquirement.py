"""Choosing one of the things that acquirement offers."""

from functools import partial
from string import ascii_lowercase

from crawl_py.content.items import Item
from crawl_py.crawl.commands import Acquire
from crawl_py.crawl.screens.info.descriptions import describe_item
from crawl_py.crawl.screens.info.item_pages import show_item
from crawl_py.crawl.screens.play import Play
from crawl_py.ui.widgets import Entry, Menu, note


def show_acquirement(play: Play) -> None:
    """It opens by itself, so it takes a capital Y: no key typed ahead should choose for good."""
    view = play.view

    def take(index: int) -> None:
        play.app.pop()
        play.do(Acquire(play.hero, index))

    def entry(index: int, item: Item) -> Entry:
        actions = {"Y": ("(capital) takes it, and gives up the rest", partial(take, index))}
        show = partial(show_item, play, item, actions)
        name, words = view.content.item_name(item), partial(describe_item, view, item)
        return Entry(ascii_lowercase[index], name, show, details=show, description=words)

    entries = [note("Choose one. If you put it off,"), note("$ brings the same choice back.")]
    entries += (entry(index, item) for index, item in enumerate(view.acquirement))
    title = f"Acquirement. You have {view.gold} gold."
    play.app.push(
        Menu(play.app, title, lambda: entries, "chooses", stays_open=True, escape="puts it off")
    )
