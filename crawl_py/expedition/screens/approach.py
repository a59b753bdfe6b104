"""Where an ability is worth aiming, and where its user would have to stand."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from crawl_py.expedition.tactics.board import Board
from crawl_py.expedition.tactics.effects import Effect, Plan
from crawl_py.expedition.tactics.foresight import foresee
from crawl_py.expedition.tactics.plans import aims, plan, span
from crawl_py.expedition.tactics.reach import reachable
from crawl_py.expedition.tactics.threats import Threat, threatened
from crawl_py.expedition.tactics.units import rebuilt
from crawl_py.geometry.point import DIAMOND, Point
from crawl_py.geometry.shapes import disc


class Shot(NamedTuple):
    """`board` is as it would be once the hero stood on `stand`."""

    stand: Point
    aim: Point
    board: Board
    plan: Plan


class Approach:
    def __init__(
        self,
        board: Board,
        hero: int,
        ability: str,
        *,
        may_move: bool,
        on_arrival: Callable[[Board], Board] = lambda board: board,
    ) -> None:
        """`on_arrival` adds what else follows from a move, such as another room's bonuses."""
        self._on_arrival = on_arrival
        self.board, self.hero, self.ability = board, board.units[hero], ability
        self.is_aimed = self.hero.kit.by_id[ability].aim != "none"
        may_move = may_move and not board.grip_on(self.hero)  # Breaking away takes the ability.
        self.reach = reachable(board, hero) if may_move else {self.hero.at: 0}
        self._boards = {self.hero.at: board}

    @cached_property
    def _stands(self) -> list[Point]:
        """Cells to act from: those under no shown attack first, and then the nearest."""
        threat = threatened(self.board, self.hero.id)
        return sorted(self.reach, key=lambda c: (threat.get(c, Threat()), self.reach[c], c))

    @property
    def _drains_shadow(self) -> bool:
        return "stealth" in self.hero.conditions and "invisible" not in self.hero.conditions

    def after(self, shot: Shot) -> Board:
        """The board once the move has been made and the ability used."""
        return foresee(shot.board, self.hero.id, self.ability, shot.plan)

    def _moved(self, stand: Point) -> Board:
        """The board after a move. Steps in stealth drain Shadow, which damage depends on."""
        board = self.board.after_walk(self.hero.id, stand, self.reach[stand])
        hero = board.units[self.hero.id]
        if hero.hero and self._drains_shadow:
            drain = self.reach[stand] * hero.kit.numbers["stealth"]["per_step"]
            left = max(0, hero.pools["shadow"] - drain)
            kept = {
                name: each for name, each in hero.conditions.items() if left or name != "stealth"
            }
            walker = evolve(hero, hero=evolve(hero.hero, pools={"shadow": left}))
            return evolve(board, units={**board.units, hero.id: rebuilt(walker, conditions=kept)})
        return board

    def _from(self, stand: Point, aim: Point) -> Shot:
        if stand not in self._boards:
            self._boards[stand] = self._on_arrival(self._moved(stand))
        board = self._boards[stand]
        planned = plan(board, self.hero.id, self.ability, aim if self.is_aimed else None)
        return Shot(stand, aim, board, planned)

    def at(self, aim: Point) -> Shot:
        """The shot from the hero's cell if it reaches; or else from the best cell that does."""
        here = self._from(self.hero.at, aim)
        if aim == self.hero.at or self._reaches(here):
            return here
        least, most = span(self.hero, self.ability)
        stands = (cell for cell in self._stands if least <= DIAMOND.distance(cell, aim) <= most)
        shots = (self._from(stand, aim) for stand in stands if stand != aim)
        return next((shot for shot in shots if self._reaches(shot) and not self.harmed(shot)), here)

    def _reaches(self, shot: Shot) -> bool:
        """Whether it is allowed, and touches any foe that it is aimed at. An arrow may not."""
        target, planned = self.board.unit_at(shot.aim), shot.plan
        if planned.refusal or (target and target.id not in shot.board.units):
            return False
        is_foe = target and target.side != self.hero.side
        return not is_foe or bool(planned.site) or any(e.at == shot.aim for e in planned.effects)

    def harmed(self, shot: Shot) -> list[str]:
        """The allies who would be hurt."""
        units = (shot.board.units[effect.target] for effect in shot.plan.effects if effect.damage)
        return list(dict.fromkeys(unit.name for unit in units if unit.side == self.hero.side))

    def _served(self, shot: Shot) -> int:
        """How many allies it helps and foes it affects; or 0 if it would hurt an ally."""

        def serves(effect: Effect) -> bool:
            unit = self.board.units[effect.target]
            helps = effect.afflictions or effect.cures or (effect.heal and unit.hp < unit.max_hp)
            return unit.side != self.hero.side or bool(helps or effect.again)

        served = {effect.target for effect in shot.plan.effects if serves(effect)}
        return 0 if self.harmed(shot) else len(served) or bool(shot.plan.site)

    def _worth_a_move(self) -> list[Point]:
        """Aims to try after a move: each unit, weakest first, then areas that hit two foes."""
        origin, foes = self.hero.at, self.board.foes
        units = sorted(
            self.board.units.values(), key=lambda u: (u.hp, DIAMOND.distance(origin, u.at))
        )
        radius = self.hero.kit.numbers[self.ability].get("radius", 0)
        covered = Counter(cell for foe in foes for cell in disc(foe.at, radius, DIAMOND))
        between = sorted(cell for cell, count in covered.items() if count > 1)
        return [unit.at for unit in units] + between

    def shots(self) -> list[Shot]:
        """Best first, and one for each different outcome. None harms friends alone."""
        if not self.is_aimed:
            return [self._from(self.hero.at, self.hero.at)]
        cells = aims(self.board, self.hero.id, self.ability)
        here = [self._from(self.hero.at, aim) for aim in cells]
        moved = [shot for shot in map(self.at, self._worth_a_move()) if shot.stand != self.hero.at]
        outcomes: dict[object, Shot] = {}
        for shot in sorted(here + moved, key=lambda shot: -self._served(shot)):
            targets = tuple(sorted({effect.target for effect in shot.plan.effects}))
            body = self.board.unit_at(shot.aim)
            hits_foe = any(self.board.units[t].side != self.hero.side for t in targets)
            if hits_foe or not self.harmed(shot):
                outcomes.setdefault(targets or (body and body.id), shot)
        return list(outcomes.values())
