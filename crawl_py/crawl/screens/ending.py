"""The screen after the last turn."""

from crawl_py.core.words import counted, listed
from crawl_py.crawl.game import Game
from crawl_py.crawl.messages import character_sheet, death_recap
from crawl_py.crawl.screens.choosing_rank import highest_unlocked
from crawl_py.storage.hidden_seeds import shown_seed
from crawl_py.ui.app import App
from crawl_py.ui.last_page import last_page
from crawl_py.ui.paint import Text
from crawl_py.ui.widgets import Page

_LAST_MESSAGES = 8


def _recap(game: Game) -> Text:
    view, escapes = game.view, death_recap.escapes(game.view)
    kinds = view.content.items
    unknown = sum(item.count for item in view.pack.items.values() if kinds[item.kind].is_disguise)
    return [
        ("The last blows", "cyan"),
        *map(str, game.chronicle.wounds),
        "",
        (f"You still had {listed(escapes)}." if escapes else "You knew of no escape.", "yellow"),
        *([f"You carried {counted(unknown, 'untried item')}."] if unknown else []),
        "",
    ]


def _unlocking(app: App, game: Game) -> Text:
    """Asked before the win is in the logfile."""
    rank = game.setup.rank + 1
    if not (app.slot and highest_unlocked(app.solo_homes) < rank <= game.view.content.top_rank):
        return []
    return [(f"Rank {rank} is unlocked. Press R when you next choose a background.", "yellow"), ""]


def ending_page(app: App, game: Game) -> Page:
    view, chronicle = game.view, game.chronicle
    won = view.ending == "won"
    who = f"{view.hero.name} the {character_sheet.calling(view)}, level {view.character.level}"
    who += f", rank {rank}" if (rank := view.character.rank) else ""
    fate = f"{character_sheet.fate(view)}, after {counted(view.turn, 'turn')}."
    lines: Text = [
        (who, "yellow"),
        (fate, "lightgreen" if won else "lightred"),
        f"Score: {character_sheet.score(view, chronicle.fights_won)}"
        f"   Kills: {sum(chronicle.kills.values())}"
        f"   Hellspider fights won: {chronicle.fights_won}   Seed: {shown_seed(app.home, game)}",
        "",
        *(_unlocking(app, game) if won else []),
        *(_recap(game) if view.killer else []),
    ]
    title = "Victory!" if won else "You have died." if view.killer else "The game is over."
    return last_page(app, game, title, lines, f"{who}. {fate}", _LAST_MESSAGES)
