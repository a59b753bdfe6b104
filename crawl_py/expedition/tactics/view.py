"""All that the party knows of a fight. Screens and the bot get this, and never the world."""

from crawl_py.core.records import frozen
from crawl_py.engine.components import TURN
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import FOES, Trail
from crawl_py.expedition.tactics.ground import distance
from crawl_py.expedition.tactics.party import is_calm
from crawl_py.expedition.tactics.sight import Lighting, known_board, lighting
from crawl_py.expedition.tactics.units import all_units
from crawl_py.geometry.point import Point


@frozen
class Trace:
    """A foe out of sight, as Shadowsense shows it."""

    at: Point
    name: str
    glyph: str


@frozen(eq=False)
class BattleView:
    """`undo` is the hero whose move can be taken back."""

    board: Board
    round: int
    calm: bool
    undo: int | None = None
    traces: tuple[Trace, ...] = ()
    lighting: Lighting = Lighting()

    @property
    def heroes(self) -> list[Unit]:
        return self.board.heroes

    @property
    def foes(self) -> list[Unit]:
        return self.board.foes

    def senses_treasure(self, cell: Point) -> bool:
        return any(_senses(hero, cell, "treasure") for hero in self.heroes)


def battle_view(world: World) -> BattleView:
    board, trail = known_board(world), world.record(Trail)
    undo = trail.prints[-1].hero if trail else None
    traces, light = _traces(world, board), lighting(world)
    return BattleView(board, world.time // TURN, is_calm(world), undo, traces, light)


def _traces(world: World, board: Board) -> tuple[Trace, ...]:
    sensing = [hero for hero in board.heroes if "sensing" in hero.conditions]
    traces = []
    for foe in all_units(world).values() if sensing else ():
        if foe.side == FOES and foe.id not in board.units:
            if any(_senses(hero, foe.at, "ranks") for hero in sensing):
                traces.append(Trace(foe.at, foe.name, foe.glyph))
            elif any(_senses(hero, foe.at, "reach") for hero in sensing):
                traces.append(Trace(foe.at, foe.family or foe.name, foe.glyph.lower()))
    return tuple(traces)


def _senses(hero: Unit, cell: Point, what: str) -> bool:
    if "sensing" not in hero.conditions:
        return False
    numbers = hero.kit.numbers["shadowsense"]
    return bool(numbers[what]) and distance(hero.at, cell) <= numbers["reach"]
