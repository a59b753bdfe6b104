"""Moving a hero: a step at a time, or to a cell chosen with the cursor."""

from crawl_py.core.words import counted
from crawl_py.engine.commands import Command
from crawl_py.expedition.commands import Run
from crawl_py.expedition.offers.menus import quote
from crawl_py.expedition.screens import doors, map_marks
from crawl_py.expedition.screens.aiming import ABILITY_KEYS, aim
from crawl_py.expedition.screens.cursor import CONFIRM, FloorCursor
from crawl_py.expedition.screens.picture import Marks
from crawl_py.expedition.screens.play import Play
from crawl_py.expedition.tactics.commands import March, Walk
from crawl_py.expedition.tactics.plans import plan
from crawl_py.expedition.tactics.reach import reachable, route
from crawl_py.expedition.tactics.threats import Threat, threatened
from crawl_py.geometry.point import Point
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import key_row
from crawl_py.ui.keys import Key
from crawl_py.ui.map_drawing import laid_over
from crawl_py.ui.paint import Line

_LONGEST_HOP = 8


def step(play: Play, way: Point) -> None:
    """Step, passing through friends. Toward a foe, aim an attack; at a door, ask to open it."""
    view, board, unit = play.view, play.display.board, play.display.unit
    cell = unit.at.plus(way)
    there = board.bodies.get(cell)
    if there and there.side != unit.side and aim_at(play, cell):
        return
    if door := next((n for n, door in view.doors.items() if cell in door.cells), None):
        doors.ask_to_open(play, door)
        return
    line = [unit.at.plus(way, n) for n in range(1, _LONGEST_HOP)]
    if view.calm:
        free = (c for c in line if c not in board.bodies or board.bodies[c].hero)
        play.do(March(unit.id, next(free, cell)))
    else:
        reach = reachable(board, unit.id)
        straight = (c for n, c in enumerate(line, 1) if reach.get(c) == n)
        play.do(Walk(unit.id, next(straight, cell)))


def aim_at(play: Play, cell: Point) -> bool:
    unit = play.display.unit
    for key, ability in zip(ABILITY_KEYS, unit.kit.abilities, strict=False):
        planned = plan(play.display.board, unit.id, ability.id, cell)
        if ability.aim != "ally" and (planned.site or any(e.damage for e in planned.effects)):
            aim(play, key, cell)
            return True
    return False


def go_to(play: Play, cell: Point) -> Command:
    """In a battle, a cell beyond this round's steps takes a standing order."""
    hero = play.display.hero
    if play.view.calm:
        return March(hero, cell)
    return Walk(hero, cell) if cell in reachable(play.display.board, hero) else Run(hero, cell)


class Moving(FloorCursor):
    def __init__(self, play: Play) -> None:
        board, unit, view = play.display.board, play.display.unit, play.view
        self.play = play
        self.reach, self.threat = reachable(board, unit.id), threatened(board, unit.id)
        safest = min(self.reach, key=lambda c: (self.threat.get(c, Threat()), self.reach[c], c))
        stops = [] if safest == unit.at else [safest]
        stops += [room.centre for room in view.rooms.values()]
        super().__init__(play.display, unit.at, stops)

    def draw(self, console: Console) -> None:
        board, unit = self.display.board, self.display.unit
        view = self.play.view
        ground = {} if view.calm else map_marks.threat_marks(view, unit.id, self.play.numbered)
        trail = map_marks.trail(unit.at, route(board, unit.id, self.cell), unit, "white")
        keys = "Arrows choose a cell, Tab the safest and each room, Enter goes, Esc cancels"
        marks = Marks(ground=laid_over(ground, trail), cursor=self.cell)
        self.display.draw(console, [self._outcome(), key_row(keys)], marks)

    def _outcome(self) -> Line:
        order = go_to(self.play, self.cell)
        if isinstance(order, March):
            return "The party walks there.", "white"
        if isinstance(order, Run):
            offer = quote(self.play.view, order)
            return offer.closed or f"Out of reach: {offer.text}", "yellow"
        damage = self.threat.get(self.cell, Threat()).damage
        danger = (
            f"Shown attacks do {damage} damage there." if damage else "No attack is aimed there."
        )
        if self.display.board.grip_on(self.display.unit) == "engaged":
            danger += " Breaking away costs the ability."
        return (
            f"{counted(self.reach[self.cell], 'step')} of {self.display.unit.steps}. {danger}",
            "white",
        )

    def press(self, key: Key) -> None:
        if key in (*CONFIRM, "m"):
            self.play.app.pop()
            if self.cell != self.display.unit.at:
                self.play.do(go_to(self.play, self.cell))
        else:
            self.steer(key)
