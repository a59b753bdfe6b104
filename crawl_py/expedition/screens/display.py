"""An expedition on the screen: the map, the panel and the log. It gives no orders."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from crawl_py.engine.events import Damaged, Event
from crawl_py.engine.log import Log, Message
from crawl_py.expedition.floorplan import SIZE
from crawl_py.expedition.game import Game
from crawl_py.expedition.screens import panel, spoken
from crawl_py.expedition.screens.foe_list import foe_rows
from crawl_py.expedition.screens.layout import Layout
from crawl_py.expedition.screens.legend import draw_legend
from crawl_py.expedition.screens.panel_rows import draw_panel, rule
from crawl_py.expedition.screens.picture import (
    NO_MARKS,
    Marks,
    Picture,
    draw_picture,
    known_columns,
    picture_of,
)
from crawl_py.expedition.screens.playback import Still, ends_phase, stills
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.intents import incoming
from crawl_py.expedition.view import View
from crawl_py.geometry.point import Point
from crawl_py.ui import logview
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import write_key_rows
from crawl_py.ui.logview import Row
from crawl_py.ui.mode_screens import GameDisplay
from crawl_py.ui.paint import Line, wrapped

_MOST_PROMPT_ROWS = 5
_AROUND_FOCUS = 10  # Cells kept in view to each side, when the map scrolls.
_KIT_ROWS, _AGENDA_ROWS, _FOE_ROWS = 7, 12, 6
_RECENT = 60  # Messages: more than any screen shows.
_WEIGHT = {"plain": 0, "warning": 1, "good": 1, "danger": 2, "omen": 2}


class Display(GameDisplay[Game]):
    """`hero` is the selected one, and `done` are those whose turn the player has ended."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app, game)
        heroes = sorted(game.view.battle.heroes, key=lambda unit: not unit.can_act)
        self._hero = heroes[0].id if heroes else 0
        self.done: list[int] = []
        self.stills: list[Still] = []
        self.wounds: dict[int, int] = {}  # What each hero lost in the foes' last phase.
        self.read: logview.Mark | None = None  # Later messages came of the latest order.
        self._scrolled = 0  # The first column of the floor that was last drawn.

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def board(self) -> Board:
        return self.game.view.battle.board

    @property
    def hero(self) -> int:
        """The selected hero; or the first, if that one has left the party."""
        members = self.view.members
        return self._hero if self._hero in members else next(iter(members), 0)

    @hero.setter
    def hero(self, hero: int) -> None:
        self._hero = hero

    @property
    def unit(self) -> Unit:
        return self.board.units[self.hero]

    @property
    def is_animating(self) -> bool:
        return bool(self.stills)

    @property
    def layout(self) -> Layout:
        return Layout.of(self.app)

    def cell_at(self, x: int, y: int) -> Point | None:
        return self.layout.viewport(self._scrolled).cell_at(x, y)

    def animate(self, advance: Callable[[], Sequence[Event]]) -> None:
        before, log = self.view, self.game.log.messages[-_RECENT:]
        events = advance()
        options = self.app.options
        if options.animations and not options.screen_reader:
            self.stills += stills(before, self.view, events, log)
        if self.view.calm or ends_phase(events) or before.depth != self.view.depth:
            self.wounds = _wounds(events) if not self.view.calm else {}

    def next_frame(self) -> None:
        del self.stills[:1]

    def settle(self) -> None:
        self.stills = []

    def draw(
        self,
        console: Console,
        prompt: Sequence[Line],
        marks: Marks = NO_MARKS,
        *,
        instead: Sequence[Row] = (),
        whole: bool = False,
    ) -> None:
        """`instead` takes the place of the abilities, or with `whole`, of all below the stores."""
        if self.app.options.screen_reader:
            spoken.draw(console, self.view, self.hero, marks, instead, prompt)
            return
        still = self.stills[0] if self.stills else None
        picture, marks = (still.picture, still.marks) if still else (picture_of(self.view), marks)
        layout, hero = self.layout, None if still and still.is_theirs else self.hero
        viewport = layout.viewport(self._scrolled, self._columns_to_show(picture, marks, layout))
        self._scrolled, height, x = viewport.first.x, layout.panel_height, layout.panel_left
        draw_picture(console, picture, marks, hero, viewport, self.app)
        losses = {} if still else incoming(marks.after or self.board)
        rows, width = panel.head(picture, losses), console.width - x
        if not whole:
            room = height - len(rows)
            instead = self._party_and_foes(picture, marks, losses, instead, width, room)
        draw_panel(console, x, [*rows, *instead][:height])
        if height > SIZE.y:
            draw_legend(console, picture, range(SIZE.y, height), x - 2, self.app.unicode)
        layout.draw_rules(console)
        self._draw_log(console, layout.log_top, wrapped(prompt, console.width)[-_MOST_PROMPT_ROWS:])

    def _columns_to_show(self, picture: Picture, marks: Marks, layout: Layout) -> Iterator[range]:
        """Under the mouse the map keeps still, or else a click would miss what was pointed at."""
        known, focus = known_columns(picture.view), marks.cursor or marks.focus
        if len(known) <= layout.cells:
            yield known
            if focus is None or focus.x in known:
                return
        elif not (self.stills or focus) and (unit := picture.units.get(self.hero)):
            yield range(unit.at.x - _AROUND_FOCUS, unit.at.x + _AROUND_FOCUS + 1)
        if focus:
            margin = 0 if self.app.is_pointing else _AROUND_FOCUS
            yield range(focus.x - margin, focus.x + margin + 1)

    def _party_and_foes(
        self,
        picture: Picture,
        marks: Marks,
        losses: Mapping[int, int],
        instead: Sequence[Row],
        width: int,
        room: int,
    ) -> list[Row]:
        notes: dict[int, Line] = {
            n: (f"(-{lost})", "lightred")
            for n, lost in (() if self.stills or marks.notes else self.wounds.items())
            if n in picture.units and (width > panel.WIDTH or not picture.units[n].conditions)
        }
        # What is about to land matters more than what last did.
        notes |= {n: (f"!{loss}", "lightred") for n, loss in losses.items()}
        party = list(
            panel.party(picture, self.hero, self.done, notes | dict(marks.notes), losses, width)
        )
        unit = picture.view.battle.board.units.get(self.hero)
        # Each part is given the most rows that it may need, so that the panel does not jump about.
        room -= len(party)
        has_kit = not instead or room >= _KIT_ROWS + _AGENDA_ROWS
        kit = [*panel.abilities(picture.view, unit, marks.ability, width)] if unit else []
        room -= _KIT_ROWS if has_kit else 0
        parts = {"Party": party, "Abilities": kit + [[]] * (_KIT_ROWS - len(kit))}
        if not has_kit:
            del parts["Abilities"]
        rules = len(parts) + 1  # One above each part, if there is room for them all.
        is_ruled = room - rules >= (_AGENDA_ROWS if instead else _FOE_ROWS)
        if instead:
            parts["Next"] = list(instead)
        else:
            parts["In sight"] = foe_rows(picture, marks, width, room - rules * is_ruled)
        return [
            row for title, rows in parts.items() for row in [rule(title, width)] * is_ruled + rows
        ]

    def _draw_log(self, console: Console, top: int, prompt: Sequence[Line]) -> None:
        room = console.height - top - len(prompt)
        if self.stills:
            rows = logview.last_rows(self.stills[0].messages, console.width, room)
        else:
            rows = _recent_rows(self.game.log, self.read, console.width, room)
        logview.draw_rows(console, top, rows)
        write_key_rows(self.app, console, 0, console.height - len(prompt), prompt)


def _wounds(events: Sequence[Event]) -> dict[int, int]:
    lost = Counter[int]()
    for event in events:
        if isinstance(event, Damaged) and event.target.is_hero:
            lost[event.target.id] += event.amount
    return {hero: amount for hero, amount in lost.items() if amount > 0}


def _recent_rows(log: Log, read: logview.Mark | None, width: int, room: int) -> list[Row]:
    """Messages from before `read` are dim."""
    if read is None or room < 2:
        return logview.last_rows(log.messages, width, room)
    fresh = logview.since(log, read)
    rows = logview.rows_of(fresh, width)
    if len(rows) > room:
        rows = _digest(fresh, width, room)
    stale = logview.last_rows(log.messages[: -len(fresh)], width, room - len(rows))
    return [*logview.dimmed(stale), *rows]


def _digest(fresh: Sequence[Message], width: int, room: int) -> list[Row]:
    """Fit new messages into the log, by dropping the least important, and earliest, first."""
    kept = list(fresh)
    while True:
        kept.remove(min(kept, key=lambda message: _WEIGHT[message.tone]))
        rest = Message(f"({len(fresh) - len(kept)} more: Ctrl-P)", turn=fresh[-1].turn)
        rows = logview.rows_of([*kept, rest], width)
        if len(rows) <= room:
            return rows
