"""A hero, an ability and an aim, and the checks that most abilities share."""

from collections.abc import Callable, Iterable

from crawl_py.core.records import define
from crawl_py.core.words import to_id
from crawl_py.engine.commands import Refusal
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.classes import Ability, Numbers
from crawl_py.expedition.tactics.effects import Affliction, Plan
from crawl_py.expedition.tactics.ground import distance
from crawl_py.expedition.tactics.lines import Path, area, clear_line, is_clear
from crawl_py.geometry.point import Point


@define
class Attempt:
    """Its checks raise `Refusal`. Those that find a clear line leave it in `flight`."""

    board: Board
    hero: Unit
    ability: Ability
    numbers: Numbers
    aim: Point
    flight: Path = ()

    def __getitem__(self, name: str) -> int:
        return self.numbers[name]

    def foe(self) -> Unit:
        unit = self.board.seen_at(self.aim)
        if unit is None or unit.side == self.hero.side:
            raise Refusal("Aim at a foe.")
        self.check_line()
        return unit

    def ally(self) -> Unit:
        unit = self.board.seen_at(self.aim)
        if unit is None or unit.side != self.hero.side:
            raise Refusal("Aim at an ally.")
        if unit.is_structure:
            raise Refusal("It works only on the living.")
        self.check_line()
        return unit

    def area(self) -> Path:
        """The cells that it covers around the aim."""
        square = bool(self.numbers.get("square"))
        return area(self.board.ground, self.aim, self["radius"], square)

    def living(self, cells: Iterable[Point]) -> list[Unit]:
        return [unit for unit in self.board.units_in(cells) if not unit.is_structure]

    def allies(self, cells: Iterable[Point]) -> list[Unit]:
        return [unit for unit in self.living(cells) if unit.side == self.hero.side]

    def foes(self, cells: Iterable[Point]) -> list[Unit]:
        return [unit for unit in self.living(cells) if unit.side != self.hero.side]

    def freeing(self, ally: Unit) -> tuple[Affliction, ...]:
        """What takes an ally out of any grip that it is in."""
        return (Affliction("freed"),) if self.board.gripping(ally) else ()

    def check_range(self, most: int | None = None) -> None:
        most = self["range"] if most is None else most
        if distance(self.hero.at, self.aim) > most:
            raise Refusal("That is not adjacent." if most == 1 else f"Out of range ({most}).")

    def check_line(self) -> None:
        self.check_range()
        board, origin = self.board, self.hero.at
        if self.aim not in board.sight:
            raise Refusal("Nobody can see there.")
        if self.aim not in board.ground.open:
            raise Refusal("A wall is in the way.")
        flight = clear_line(board, self.hero.side, origin, self.aim)
        if flight is None:
            if not is_clear(board.ground, origin, self.aim):
                raise Refusal("A wall is in the way.")
            if not self.numbers.get("past_foes"):
                raise Refusal("A foe is in the way.")
        self.flight = flight or ()

    def check_empty(self) -> None:
        if self.aim in self.board.bodies:
            raise Refusal("Somebody is there.")
        if self.aim not in self.board.ground.floor:
            raise Refusal("There is no footing there.")


Planner = Callable[[Attempt], Plan]


def by_name(*planners: Planner) -> dict[str, Planner]:
    """Each for the ability that it is named after: `ice_bolt` for `ice-bolt`."""
    return {to_id(planner.__name__): planner for planner in planners}
