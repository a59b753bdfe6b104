"""Closing a game of any mode, and the page that follows its last turn."""

from functools import partial

from crawl_py.engine.playable import Playable
from crawl_py.storage.hidden_seeds import shown_morgue
from crawl_py.ui.app import App
from crawl_py.ui.paint import Text
from crawl_py.ui.widgets import Action, Page


def last_page(
    app: App, game: Playable, title: str, lines: Text, farewell: str, messages: int = 6
) -> Page:
    """Writes the score and the morgue. Call it before the player hears of the end."""
    lines = [*lines, ("The last moments", "heading"), *map(str, game.log.messages[-messages:])]
    slot, app.slot = app.slot, None
    app.farewell = farewell
    if slot:
        morgue = slot.finish()
        lines = [*lines, "", ("The whole story is in the morgue:", "heading"), str(morgue)]
        app.farewell += f"\nMorgue: {morgue}"

    def returning(action: Action) -> Action:
        """A Page closes before its action runs, so this one opens again beneath."""

        def act() -> None:
            app.push(page)
            action()

        return act

    story = Page(app, "Morgue", shown_morgue(app.home, game).splitlines())
    actions = {"m": ("reads the morgue", returning(lambda: app.push(story)))}
    if slot and (show := app.show_scores):
        actions["s"] = "shows scores", returning(partial(show, slot.record))
    page = Page(app, title, lines, actions)
    return page
