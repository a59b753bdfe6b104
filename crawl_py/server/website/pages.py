"""The pages of a website. A game's is made once, and the lists on every run."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from importlib.resources import files
from typing import TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined

from crawl_py import __version__
from crawl_py.core.errors import FileError
from crawl_py.core.records import frozen
from crawl_py.core.words import counted
from crawl_py.server.careers import Career, bests_of, careers_of
from crawl_py.server.results import MOST_ROWS
from crawl_py.server.website.output import Output, stamp_of, versions_of
from crawl_py.server.website.public_games import PublicGame, best_first
from crawl_py.storage.score_tables import ScoreTable

K = TypeVar("K", bound=Hashable)

_PACKAGE = "crawl_py.server.website"


@frozen
class _Player:
    name: str
    games: list[PublicGame]
    careers: list[Career]

    @property
    def wins(self) -> int:
        return sum(game.is_win for game in self.games)


class Pages:
    def __init__(self, output: Output, title: str, note: str, games: list[PublicGame]) -> None:
        self._output, self._games = output, games
        self._by_number = {game.record["number"]: game for game in games}
        self._templates = Environment(
            loader=PackageLoader(_PACKAGE),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters.update(
            counted=counted,
            thousands="{:,}".format,
            table_page=_table_page,
            game=lambda record: self._by_number[record["number"]],
        )
        self._templates.globals.update(site_title=title, note=note, version=__version__)
        sources = sorted(file.read_bytes() for file in (files(_PACKAGE) / "templates").iterdir())
        self._design = stamp_of(sources, title, __version__)

    def _write(self, name: str, template: str, stamp: str = "", **values: object) -> None:
        root = "../" * name.count("/")
        text = self._templates.get_template(f"{template}.html").render(root=root, **values)
        self._output.write_text(name, text, stamp)

    def write_static_files(self) -> None:
        for file in (files(_PACKAGE) / "static").iterdir():
            self._output.write_text(file.name, file.read_text("utf-8"))

    def write_game(self, game: PublicGame, has_recording: bool) -> None:
        page, text_file = f"games/{game.number}.html", f"games/{game.number}.txt"
        written = versions_of(game.morgue_path)
        shown = game.is_secret, bool(game.replay_parts), has_recording
        stamp = stamp_of(self._design, game.record, shown, written)
        keep = partial(self._output.keep, stamp=stamp)
        if keep(page) and (not written or keep(text_file)):
            return
        morgue = ""
        with suppress(FileError):  # Its player may have deleted it.
            morgue = game.morgue()
        if morgue:
            self._output.write_text(text_file, morgue, stamp)
        self._write(page, "game", stamp, game=game, morgue=morgue, has_recording=has_recording)

    def write_lists(self) -> None:
        """The front page comes last, so that no link leads to a page that is not there yet."""
        ranked = best_first(self._games)
        tables = _grouped((g for g in ranked if not g.day), lambda game: game.table)
        tables = dict(sorted(tables.items(), key=lambda pair: pair[0].order))
        days = _grouped((g for g in ranked if g.day), lambda game: game.day)
        days = {day: [g for g in days[day] if not g.record["late"]] for day in sorted(days)[::-1]}
        players = list(self._write_players(tables))
        for table, games in tables.items():
            self._write_table(_table_page(table), table.title, "scores", games)
        for day, games in days.items():
            self._write_table(f"daily/{day}.html", f"The daily of {day}", "daily", games)
        players.sort(key=lambda player: (-player.wins, -len(player.games), player.name))
        streaks = [(p.name, c) for p in players for c in p.careers if c.longest_streak > 1]
        streaks.sort(key=lambda pair: -pair[1].longest_streak)
        self._write("scores.html", "scores", tables=tables)
        self._write("daily.html", "daily", days=days)
        self._write("players.html", "players", players=players)
        self._write(
            "index.html",
            "index",
            games=self._games,
            players=players,
            tables=sorted(tables.items(), key=lambda pair: -len(pair[1])),
            days=days,
            streaks=streaks,
        )

    def _write_table(self, name: str, heading: str, section: str, games: list[PublicGame]) -> None:
        shown = games[:MOST_ROWS]
        self._write(name, "table", heading=heading, section=section, games=shown, total=len(games))

    def _write_players(self, tables: dict[ScoreTable, list[PublicGame]]) -> Iterator[_Player]:
        places = {g.number: n for games in tables.values() for n, g in enumerate(games, 1)}
        with_pages = (game for game in self._games if game.has_page)
        for name, games in _grouped(with_pages, lambda game: game.name).items():
            history = [game.record for game in games]
            player = _Player(name, games, careers_of(history))
            page = f"players/{name.lower()}.html"
            self._write(page, "player", player=player, bests=bests_of(history), places=places)
            yield player


def _grouped(
    games: Iterable[PublicGame], key: Callable[[PublicGame], K]
) -> dict[K, list[PublicGame]]:
    groups: dict[K, list[PublicGame]] = {}
    for game in games:
        groups.setdefault(key(game), []).append(game)
    return groups


def _table_page(table: ScoreTable) -> str:
    """A variant's title may hold any letter, so a hash stands for it."""
    rank = f"rank-{table.rank}" if table.rank else ""
    variant = stamp_of(table.variants)[:8] if table.variants else ""
    words = filter(None, (table.start or table.mode, table.preset, rank, variant))
    return f"scores/{re.sub('[^a-z0-9]', '-', '-'.join(words))}.html"
