"""The preview of an ability, with the move that it takes to bring a target into range."""

from functools import partial

from attrs import evolve

from crawl_py.content.terms import Colour
from crawl_py.core.words import counted, listed
from crawl_py.expedition.bonuses import on_arrival
from crawl_py.expedition.screens import map_marks, wording
from crawl_py.expedition.screens.approach import Approach, Shot
from crawl_py.expedition.screens.cursor import CONFIRM, FloorCursor
from crawl_py.expedition.screens.panel_rows import clipped
from crawl_py.expedition.screens.picture import Marks
from crawl_py.expedition.screens.play import Play
from crawl_py.expedition.tactics.board import Board
from crawl_py.expedition.tactics.commands import UseAbility, Walk
from crawl_py.expedition.tactics.effects import Plan
from crawl_py.expedition.tactics.intents import incoming
from crawl_py.expedition.tactics.plans import in_range, plan, why_not
from crawl_py.expedition.tactics.reach import route
from crawl_py.expedition.tactics.threats import is_deadly
from crawl_py.geometry.point import Point
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import key_row
from crawl_py.ui.keys import Key
from crawl_py.ui.map_drawing import laid_over
from crawl_py.ui.paint import Line, wrapped

ABILITY_KEYS = tuple("123456")


def aim(play: Play, key: Key, cell: Point | None = None) -> None:
    """Open the preview of the ability with this number, or say why not."""
    unit, index = play.display.unit, ABILITY_KEYS.index(key)
    if index >= len(unit.kit.abilities):
        play.hint = f"{unit.name} has {len(unit.kit.abilities)} abilities."
    elif closed := why_not(play.display.board, unit.id, unit.kit.abilities[index].id):
        name = unit.kit.abilities[index].name
        play.hint = closed if name in closed else f"{name}: {closed}"
    else:
        play.app.push(Aiming(play, key, cell))


def _is_as_good(board: Board, planned: Plan, promised: Shot) -> bool:
    """It touches the same units, and is still sure to kill those that it was sure to."""

    def kills(board: Board, planned: Plan) -> dict[int, bool]:
        units = (board.units[effect.target] for effect in planned.effects)
        return {unit.id: planned.kills(unit) for unit in units}

    now, before = kills(board, planned), kills(promised.board, promised.plan)
    is_same = not planned.refusal and now.keys() == before.keys()
    return is_same and all(now[unit] for unit, was_sure in before.items() if was_sure)


class Aiming(FloorCursor):
    def __init__(self, play: Play, key: Key, cell: Point | None) -> None:
        display, unit = play.display, play.display.unit
        self.play, self.key, self.ability = play, key, unit.kit.abilities[ABILITY_KEYS.index(key)]
        may_move = not display.view.calm
        self.approach = Approach(
            display.board,
            unit.id,
            self.ability.id,
            may_move=may_move,
            on_arrival=partial(on_arrival, display.view),
        )
        shots = self.approach.shots()
        stops = [shot.aim for shot in shots]
        self._has_dire = any("dire" in shot.plan.cost for shot in shots)
        super().__init__(display, cell or next(iter(stops), unit.at), stops)
        self.notice = ""

    @property
    def shot(self) -> Shot:
        return self.approach.at(self.cell)

    def draw(self, console: Console) -> None:
        shot, unit = self.shot, self.display.unit
        outcome = wrapped([self._outcome(shot, console.width)], console.width)[:2]
        # The description gets what is left of four rows, less a margin for wrapping.
        text = clipped(unit.kit.describe(self.ability.id), (4 - len(outcome)) * (console.width - 6))
        lines: list[Line] = [(text, "lightgrey"), *outcome, key_row(self._keys(shot))]
        self.display.draw(console, lines, self._marks(shot))

    def _marks(self, shot: Shot) -> Marks:
        unit, board = self.display.unit, self.display.board
        marks = map_marks.plan_marks(shot.board, unit.id, shot.plan)
        ranged = in_range(shot.board, unit.id, self.ability.id) & board.ground.floor & board.sight
        after = self.approach.after(shot)
        attacks = map_marks.attack_marks(after, unit.id) if unit.id in after.units else {}
        ground = laid_over(dict.fromkeys(ranged, map_marks.IN_RANGE), marks.ground) | attacks
        for cell in attacks.keys() & marks.ground.keys():  # The foes' tint matters more.
            ground[cell] = evolve(marks.ground[cell], bg=attacks[cell].bg)
        walk = route(board, unit.id, shot.stand)
        ground = laid_over(ground, map_marks.trail(unit.at, walk, unit, "white"))
        cursor = self.cell if self.approach.is_aimed else None
        return evolve(marks, ground=ground, after=after, cursor=cursor, ability=self.ability.id)

    def _outcome(self, shot: Shot, width: int) -> Line:
        unit = self.display.unit
        if not self.stops() and self.cell == unit.at:
            return "No target in reach.", "yellow"
        if shot.plan.refusal:
            return shot.plan.refusal, "yellow"
        after, head = self.approach.after(shot), self.notice
        loss = incoming(after).get(unit.id, 0)
        deadly = unit.id in after.units and is_deadly(after.units[unit.id], loss)
        if shot.stand != unit.at:
            head = f"{counted(self.approach.reach[shot.stand], 'step')}, then"
        tail = wording.redirected(shot.board, after)
        tail += f" {unit.name} stands to lose {loss}{': DEADLY' * deadly}." if loss else ""
        for brief in (False, True):
            told = (head, wording.forecast(shot.board, shot.plan, brief=brief), tail.strip())
            text = " ".join(filter(None, told))
            if len(text) <= 2 * width - 10:
                break
        tone: Colour = "lightred" if deadly or self.approach.harmed(shot) else "white"
        return text or ("It touches nobody." if self.approach.is_aimed else ""), tone

    def _keys(self, shot: Shot) -> str:
        if harmed := self.approach.harmed(shot):
            return f"It hurts {listed(harmed)}: capital Y uses it. Tab next target, Esc cancels"
        is_dire_left = self._has_dire and "dire" not in shot.plan.cost
        tab = "makes one dire" if is_dire_left else "next target"
        aiming = f"Tab {tab}, arrows aim, " if self.approach.is_aimed else ""
        return f"{self.ability.name}: {self.key} or Enter uses it, {aiming}Esc cancels"

    def press(self, key: Key) -> None:
        shot, self.notice = self.shot, ""
        is_harmful = bool(self.approach.harmed(shot))
        if key in (("Y",) if is_harmful else (*CONFIRM, self.key)):
            if not shot.plan.refusal:
                self.play.app.pop()
                self._use(shot)
        elif key in ABILITY_KEYS and key != self.key:
            self.play.app.pop()
            aim(self.play, key)
        elif key == "escape" or (self.approach.is_aimed and not key.isdigit()):
            self.steer(key)

    def cell_at(self, x: int, y: int) -> Point | None:
        return super().cell_at(x, y) if self.approach.is_aimed else None

    def _use(self, shot: Shot) -> None:
        """If the move spoils what was shown, the player sees the new preview first."""
        play, hero = self.play, self.display.hero
        cell = shot.aim if self.approach.is_aimed else None
        if shot.stand != self.display.unit.at:
            play.send(Walk(hero, shot.stand))
            if play.display.hero != hero or play.view.ending:
                play.advance_turn()
                return
            board = self.display.board
            if not _is_as_good(board, plan(board, hero, self.ability.id, cell), shot):
                play.display.settle()
                aim(play, self.key, cell)
                if isinstance(again := play.app.screens[-1], Aiming):
                    again.notice = "From here:"
                return
        play.do(UseAbility(hero, self.ability.id, cell))
