"""What surrounds the lobby's menu: the heading, the games in progress, the deeds and the chat."""

from collections.abc import Sequence
from itertools import zip_longest

from crawl_py import __version__
from crawl_py.core.columns import wrap
from crawl_py.menu.title_art import FLAME
from crawl_py.server.hosted_content import title_of_copy
from crawl_py.server.worker.chat_panel import chat_rows, draw_pane
from crawl_py.server.worker.lobby_news import deed_rows, game_rows
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.ui.console import Console
from crawl_py.ui.lettering import lettering
from crawl_py.ui.logview import Row, draw_rows
from crawl_py.ui.paint import Line, wrapped
from crawl_py.ui.widgets.frame import Box, Hint

_LEAST_PANE = 3  # Rows: a border, a line, a border.
_LEAST_GAMES = 5
_SPOKEN_CHAT = 7  # Rows. All are read out on each return to the lobby.
_SIDE_BY_SIDE = 110  # The columns that the games and the deeds need between them for that.
_BANNER_ROWS, _LARGE_BANNER_ROWS = 30, 40  # The least that a terminal must have for each.
_LEAST_BESIDE_BANNER, _BANNER_GAP = 50, 4


def heading_rows(app: LoginApp, motd: str, width: int) -> list[Row]:
    """The greeting and all notices, beside the game's name in big letters if there is room."""
    added = ", ".join(map(title_of_copy, app.content))
    lines: list[Line] = [
        (f"crawl-py {__version__}: welcome, {app.name}", "heading"),
        (app.chat.warning, "lightred"),
        *((notice, "yellow") for notice in app.notices),
        (motd, "value"),
        (added and f"New solo games here add this content: {added}.", "label"),
    ]
    banner = _banner(app, width)
    indent = len(banner[0][0]) + _BANNER_GAP if banner else 0
    texts = wrapped([line for line in lines if line[0]], width - indent)
    blank: Line = "", "black"
    texts[:0] = [blank] * ((len(banner) - len(texts)) // 2)
    return [
        [(letters.ljust(indent), ink), text]
        for (letters, ink), text in zip_longest(banner, texts, fillvalue=blank)
    ]


def _banner(app: LoginApp, width: int) -> list[Line]:
    for least_rows, is_large in ((_LARGE_BANNER_ROWS, True), (_BANNER_ROWS, False)):
        if app.console.height >= least_rows and app.unicode and not app.options.screen_reader:
            rows = lettering(app, "crawl-py", FLAME, large=is_large)
            if len(rows[0][0]) + _BANNER_GAP + _LEAST_BESIDE_BANNER <= width:
                return rows
    return []


def draw_panes(app: LoginApp, console: Console, area: Box, menu: Box) -> None:
    """Fill `area`, whose top left corner has the menu."""
    if app.options.screen_reader:  # Each change to the other panes would be read out.
        _draw_chat(app, console, area._replace(top=menu.bottom, height=_SPOKEN_CHAT))
        return
    upper = area.height * 2 // 3
    if upper >= menu.height + _LEAST_PANE:
        _draw_present(app, console, menu._replace(top=menu.bottom, height=upper - menu.height))
    else:
        upper = menu.height
    games = deeds = Box(menu.right, area.top, area.right - menu.right, upper)
    if games.width >= _SIDE_BY_SIDE:
        games = games._replace(width=games.width * 3 // 5)
        deeds = deeds._replace(left=games.right, width=area.right - games.right)
    else:
        wanted = _LEAST_PANE + len(app.news.games)
        games = games._replace(height=max(_LEAST_GAMES, min(wanted, upper // 2)))
        deeds = deeds._replace(top=games.bottom, height=upper - games.height)
    chat = area._replace(top=area.top + upper, height=area.height - upper)
    if chat.height <= _LEAST_PANE:  # As under a long heading.
        deeds = deeds._replace(height=deeds.height // 2)
        chat = deeds._replace(top=deeds.bottom, height=area.bottom - deeds.bottom)
    _draw_games(app, console, games)
    _draw_deeds(app, console, deeds)
    _draw_chat(app, console, chat)


def _fill(console: Console, body: Box, rows: Sequence[Row], if_empty: str) -> None:
    draw_rows(console, body.top, rows[: body.height] or [[(if_empty, "label")]], body.left)


def _draw_games(app: LoginApp, console: Console, box: Box) -> None:
    """Those most worth watching come first, since there may not be room for all."""
    games = sorted(app.news.games, key=lambda game: (game.idle_minutes, -game.watchers))
    title = f"Playing now: {len(games)}" if games else "Playing now"
    body = draw_pane(app, console, box, title, [Hint("w", "watches")])
    rows = game_rows(games[: body.height - 1], body.width) if games else []
    _fill(console, body, rows, "Nobody is playing.")


def _draw_deeds(app: LoginApp, console: Console, box: Box) -> None:
    body = draw_pane(app, console, box, "Deeds (UTC)")
    _fill(console, body, deed_rows(app.news.deeds, body.width, body.height), "None yet.")


def _draw_present(app: LoginApp, console: Console, box: Box) -> None:
    body = draw_pane(app, console, box, "In the lobby")
    rows = wrap(", ".join(app.chat.names), body.width, break_on_hyphens=False)
    _fill(console, body, [[(row, "lightgrey")] for row in rows], "")


def _draw_chat(app: LoginApp, console: Console, box: Box) -> None:
    chat = app.chat
    body = draw_pane(app, console, box, f"Chat: {len(chat.names)} here", [Hint("c", "talks")])
    lines = chat.lines[-body.height :]
    rows = chat_rows(lines, body.width)[-body.height :]
    while lines and len(chat_rows(lines, body.width)) > body.height:
        del lines[0]
    chat.mark_read(but=[line for line in chat.announcements() if line not in lines])
    _fill(console, body, rows, "Nobody has said anything yet.")
