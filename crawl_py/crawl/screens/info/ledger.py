"""What the Hellspider has learned and may learn next, and the page that follows each fight."""

from collections.abc import Iterable

from crawl_py.content.catalogue import Content
from crawl_py.crawl.game import Game
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.messages.after_fight import after_fight
from crawl_py.crawl.messages.ledger import Section, how_she_fights, ledger_of
from crawl_py.ui.app import App
from crawl_py.ui.paint import Text
from crawl_py.ui.widgets import Page


def _lines(sections: Iterable[Section]) -> Text:
    lines: Text = []
    for section in sections:
        lines += ["", (section.heading, "lightmagenta"), *section.lines]
    return lines


def ledger_lines(content: Content, saga: Saga) -> Text:
    return _lines([*ledger_of(saga), *([] if saga.slain else [how_she_fights(content, saga)])])


def show_ledger(app: App, game: Game) -> None:
    content, saga = game.view.content, game.saga
    lines: Text = ledger_lines(content, saga)[1:] if saga else ["She keeps no ledger here."]
    if bouts := game.chronicle.bouts:
        lines += _lines([Section("Your fights with her", [bout.line(content) for bout in bouts])])
    app.push(Page(app, "The Hellspider's ledger", lines))


def show_lessons_of_fight(app: App, game: Game) -> None:
    """After a fight that she has lost, and learnt from."""
    saga, bouts = game.saga, game.chronicle.bouts
    if saga and saga.preset.defence and bouts and bouts[-1].won and not saga.slain:
        title = f"The Hellspider: fight {bouts[-1].fight} of {saga.fights} is won"
        lines = _lines(after_fight(game.view.content, saga, bouts[-1]))[1:]
        app.push(Page(app, title, lines, {"E": ("her ledger", lambda: show_ledger(app, game))}))
