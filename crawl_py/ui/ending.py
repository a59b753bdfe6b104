"""The screen after the last turn."""

from pathlib import Path

from crawl_py.chronicle import recap, summary
from crawl_py.core.words import counted, listed
from crawl_py.modes.crawl.game import Game
from crawl_py.storage.xlog import Record
from crawl_py.ui.app import App
from crawl_py.ui.paint import Text
from crawl_py.ui.scores import show_scores
from crawl_py.ui.widgets import Action, Page

_LAST_MESSAGES = 8


def _recap(game: Game) -> Text:
    view, escapes = game.view, recap.escapes(game.view)
    kinds = view.content.items
    unknown = sum(item.count for item in view.pack.items.values() if kinds[item.kind].is_disguise)
    return [
        ("The last blows", "cyan"),
        *recap.wound_lines(game.chronicle.wounds),
        "",
        (f"You still had {listed(escapes)}." if escapes else "You knew of no escape.", "yellow"),
        *([f"You carried {counted(unknown, 'untried item')}."] if unknown else []),
        "",
    ]


def ending_page(app: App, game: Game, morgue: Path | None, record: Record | None) -> Page:
    view, chronicle = game.view, game.chronicle
    won = view.ending == "won"
    who = f"{view.hero.name} the {summary.calling(view)}, level {view.character.level}"
    fate = f"{summary.fate(view)}, after {counted(view.turn, 'turn')}."
    lines: Text = [
        (who, "yellow"),
        (fate, "lightgreen" if won else "lightred"),
        f"Score: {summary.score(view, chronicle.fights_won)}"
        f"   Kills: {sum(chronicle.kills.values())}"
        f"   Hellspider fights won: {chronicle.fights_won}   Seed: {game.setup.seed}",
        "",
        *(_recap(game) if view.killer else []),
        ("The last moments", "cyan"),
        *map(str, chronicle.log.messages[-_LAST_MESSAGES:]),
    ]
    app.farewell = f"{who}. {fate}"
    if morgue:
        lines += ["", ("The whole story is in the morgue:", "cyan"), str(morgue)]
        app.farewell += f"\nMorgue: {morgue}"
    title = "Victory!" if won else "You have died." if view.killer else "The game is over."

    def returning(action: Action) -> Action:
        def act() -> None:
            app.push(page)
            action()

        return act

    story = Page(app, "Morgue", game.morgue().splitlines())
    actions = {"m": ("reads the morgue", returning(lambda: app.push(story)))}
    if record:
        actions["s"] = "shows scores", returning(lambda: show_scores(app, record))
    page = Page(app, title, lines, actions)
    return page
