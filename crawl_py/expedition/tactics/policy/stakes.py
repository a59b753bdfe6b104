"""What the foes' shown attacks would cost the party, as the bot values it in points of health."""

from functools import cached_property

from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.intents import ShownAttack, after_guard, shown_attacks, victims
from crawl_py.geometry.point import Point

_DEATH = 60
_TURN = 7  # An ability's worth, at a power of 100%.


class Stakes:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.attacks = {shown.foe.id: shown for shown in shown_attacks(board)}
        self.marks: dict[Point, int] = {}  # The damage that each cell would take.
        for shown in self.attacks.values():
            for cell in shown.cells:
                self.marks[cell] = self.marks.get(cell, 0) + shown.damage

    def pain(self, unit: Unit, damage: int) -> float:
        """A battle's end heals heroes, so a wound matters more as it nears a death."""
        if not damage:
            return 0
        loss = max(0, after_guard(unit, damage) - unit.shield)
        if unit.side == FOES:
            return -min(loss, unit.hp)
        if unit.summon:
            return 0.3 * min(loss, unit.hp)
        if not unit.hero and unit.kind != "crystal":
            return 0.7 * min(loss, unit.hp)
        left = max(0, unit.hp - loss) / unit.max_hp
        return loss * ((1.9 if unit.hero else 2.6) - 1.4 * left) + (0 if left else _DEATH)

    def pain_at(self, unit: Unit, cell: Point) -> float:
        return self.pain(unit, self.marks.get(cell, 0))

    @cached_property
    def at_stake(self) -> dict[int, float]:
        """What the marks under each unit will cost, given that a hero may yet walk off them."""
        stakes: dict[int, float] = {}
        for cell in self.marks:
            if unit := self.board.unit_at(cell):
                pain = self.pain_at(unit, cell)
                if unit.hero and not unit.hero.walked and self.board.steps_of(unit):
                    pain = min(pain, _TURN * unit.power / 100) if self.board.grip_on(unit) else 0
                stakes[unit.id] = pain
        return stakes

    def menace(self, shown: ShownAttack | None, chooser: Unit) -> float:
        """One attack's share of the stakes. The hero who is choosing counts its own in full."""
        total = 0.0
        for unit in victims(self.board, shown.cells) if shown else ():
            assert shown
            if unit.id == shown.foe.id:
                continue
            marked = self.marks.get(unit.at)
            if unit.id == chooser.id and self.board.grip_on(unit):
                total += self.pain_at(unit, unit.at) * shown.damage / (marked or 1)
            elif marked and unit.side != FOES:
                total += self.at_stake[unit.id] * shown.damage / marked
            elif not (unit.hero and unit.steps and not unit.hero.walked):
                total += self.pain(unit, shown.damage)
        return total
