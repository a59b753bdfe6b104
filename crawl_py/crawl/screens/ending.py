"""The screen after the last turn."""

from collections import Counter
from functools import partial

from crawl_py.core.words import counted, listed
from crawl_py.crawl.game import Game
from crawl_py.crawl.messages import character_sheet, death_recap
from crawl_py.crawl.screens.choosing_rank import highest_unlocked
from crawl_py.crawl.screens.ending_art import ending_picture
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
    blows = [str(wound) for wound in reversed(game.chronicle.wounds)]
    return [
        (f"You still had {listed(escapes)}." if escapes else "You knew of no escape.", "yellow"),
        *([f"You carried {counted(unknown, 'untried item')}."] if unknown else []),
        "",
        ("The last blows, latest first", "heading"),
        *((blow, "lightred") for blow in blows[:1]),
        *blows[1:],
        "",
    ]


def _triumph(game: Game) -> Text:
    view = game.view
    gear = [view.content.item_name(view.pack.items[key]) for key in sorted(view.pack.equipped)]
    kills = Counter(game.chronicle.kills).most_common(3)
    parts = {
        "Most slain": [counted(count, name) for name, count in kills],
        "Spells": [view.content.spells[spell].name for spell in view.book.memorised.values()],
        "Refinements": [view.content.refinements[each].name for each in view.refinements.taken],
        "Gear": gear,
    }
    lines: Text = []
    for title, names in parts.items():
        lines += [(title, "heading"), listed(names), ""] if names else []
    return lines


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
        (who, "value"),
        (fate, "lightgreen" if won else "lightred"),
        f"Score: {character_sheet.score(view, chronicle.fights_won)}"
        f"   Kills: {sum(chronicle.kills.values())}",
        f"Hellspider fights won: {chronicle.fights_won}",
        (f"Seed: {shown_seed(app.home, game)}", "label"),
        "",
        *([*_unlocking(app, game), *_triumph(game)] if won else []),
        *(_recap(game) if view.killer else []),
    ]
    title = "Victory!" if won else "You have died." if view.killer else "The game is over."
    page = last_page(app, game, title, lines, f"{who}. {fate}", _LAST_MESSAGES)
    page.picture = partial(ending_picture, app, view)
    return page
