"""The preview of magic that cannot stride: a cursor, step hints, and a ghost to try a step."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial

from crawl_py.content.magic import Magic, Spell
from crawl_py.content.shapes import Spot
from crawl_py.crawl.assist.counters import cause_of
from crawl_py.crawl.assist.routes import step_onto
from crawl_py.crawl.assist.step_hints import (
    Advice,
    Footwork,
    Hint,
    advise,
    hint_from_plan,
    is_best_from_here,
    is_positional,
    worst_case_count,
)
from crawl_py.crawl.assist.wounds import Wound, magic_wounds
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.magic.aiming import best_aim
from crawl_py.crawl.magic.plan import plan, range_of
from crawl_py.crawl.screens.map.preview import GHOST, AttackPreview
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting import step_hints
from crawl_py.crawl.screens.targeting.consequences import (
    after_kills,
    dangers,
    standing_aut,
    threats_after,
)
from crawl_py.crawl.screens.targeting.cursor import CursorScreen
from crawl_py.crawl.screens.targeting.forecast import fitted, forecast, framed, misses
from crawl_py.crawl.screens.targeting.legend import legend
from crawl_py.crawl.screens.targeting.plan_marks import plan_overlay
from crawl_py.crawl.screens.targeting.zeal import zeal_row
from crawl_py.engine.commands import Command
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT
from crawl_py.ui.app import Screen
from crawl_py.ui.console import Console
from crawl_py.ui.keys import STEPS, Key
from crawl_py.ui.map_drawing import Glyph, laid_over
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.paint import Line

_FIRE = ("f", "enter", ".", " ", "5")


class Aiming(CursorScreen):
    """After a step is taken from here, `again` brings the preview back.

    `aim` is the best one, if the caller has already worked that out. With `needs_a_foe`, it will
    not fire at nobody.
    """

    def __init__(
        self,
        play: Play,
        title: str,
        magic: Magic,
        power: int,
        fire: Callable[[Point | None], Command],
        again: Callable[[], object] | None = None,
        aim: Point | None = None,
        *,
        needs_a_foe: bool = False,
    ) -> None:
        view = play.view
        nearest = view.foes[0].at if view.foes and magic.hostile else None
        start = aim or best_aim(view.board, view.hero, magic, power) or nearest or view.hero.at
        super().__init__(play, start, SIGHT)
        self.title, self.magic, self.power, self.fire, self.again = title, magic, power, fire, again
        self.footwork = Footwork(view, play.previous)
        self.ghost: Hint | None = None
        self.needs_a_foe, self._was_refused = needs_a_foe, False
        self._at_best_aim = self._here()

    @property
    def _aim(self) -> Point | None:
        return self.cell if self.magic.aimed else None

    def _here(self) -> Hint:
        now = self.footwork.now
        outcome = plan(now.board, now.caster, self.magic, self.power, self._aim)
        return hint_from_plan(now, self.magic, self.power, self._aim, outcome)

    @cached_property
    def _advice(self) -> Advice | None:
        """The step hints. A plain missile has them only when it needs a step to reach anybody."""
        if not self.magic.hostile or not self.play.view.foes:
            return None
        if is_best_from_here(self.footwork.now, self.magic, self.power):
            return None
        advice = advise(self.footwork, self.magic, self.power, self._at_best_aim)
        return advice if advice.choices and (is_positional(self.magic) or advice.best) else None

    def stops(self) -> list[Point]:
        view = self.play.view
        reach = range_of(view.hero, self.magic, self.power) + 1
        return [foe.at for foe in view.foes if view.distance(foe.at) <= reach]

    def draw(self, console: Console) -> None:
        if self.ghost and self._advice:
            self._draw_ghost(console, self.ghost, self._advice)
            return
        view, advice = self.play.view, self._advice
        here = self._at_best_aim if self._aim == self._at_best_aim.aim else self._here()
        overlay = plan_overlay(view, here.stance, self.magic, here.outcome)
        tail = ""
        if advice:
            best, unicode = advice.best, self.play.app.unicode
            shadows = step_hints.shadows(view, best, unicode) if best else {}
            overlay = laid_over(overlay, shadows | step_hints.digits(advice))
            tail = step_hints.recommendation(view, self.magic, advice)
        if self.magic.aimed:
            overlay |= self.cursor(overlay.get(self.cell))
        wounds = magic_wounds(self.magic, self.power, here)
        preview = self._preview(here, wounds)
        rows = [self._summary(console, here, wounds, "", tail)]
        if here.count:
            zeal = fitted(console.width, partial(zeal_row, view, here, wounds, self.magic.pushes))
            rows += [zeal] if zeal[0] else []
            rows.append(self._aftermath(console.width, here, wounds, preview.threats or {}))
        if self._was_refused:
            rows.append(("That would hurt no foe. Esc and then Z casts it anyway.", "lightred"))
        if advice and self.play.app.options.screen_reader:
            rows.append((step_hints.in_words(view, advice, "Steps"), "white"))
        rows.append(self.play.key_row(f"{self.title}: {self._keys()}"))
        self.play.draw_with(console, rows, overlay, preview)

    def _preview(self, hint: Hint, wounds: list[Wound]) -> AttackPreview:
        """After a step of its own, the foes will have moved, and their threats are not known."""
        view, saga, threats = self.play.view, self.play.game.saga, dict[int, str]()
        if not self.ghost:
            after = hint.cell, standing_aut(view), wounds, hint.outcome
            threats = threats_after(view, saga, *after, pushes=self.magic.pushes)
        advice = self._advice if self._advice and self._advice.better_steps else None
        return AttackPreview(None, wounds, threats, legend(view, wounds, advice, hint.cell))

    def _aftermath(
        self, width: int, here: Hint, wounds: list[Wound], threats: Mapping[int, str]
    ) -> Line:
        view = self.play.view
        cause = cause_of(view, self.fire(self._aim))

        def wording(brief: bool) -> Line:
            return dangers(view, here.cell, wounds, here.outcome, threats, cause=cause, brief=brief)

        return after_kills(width, wounds, wording)

    def _keys(self) -> str:
        if isinstance(self.magic.shape, Spot):
            escape = "waits" if self.play.view.half_used else "cancels"
            return f"arrows pick a cell, < > stairs, f confirms, Esc {escape}"
        if self.magic.aimed:
            more = "s tries steps" if self._advice else "arrows aim"
            return f"f fires, + - cycle, {more}, Esc cancels"
        if self._advice:
            return "f casts, arrows or s try a step, Esc cancels"
        return "f or Enter casts, Esc cancels"

    def _draw_ghost(self, console: Console, ghost: Hint, advice: Advice) -> None:
        view = self.play.view
        overlay = plan_overlay(view, ghost.stance, self.magic, ghost.outcome)
        overlay = laid_over(overlay, step_hints.digits(advice))
        overlay |= step_hints.shadows(view, ghost, self.play.app.unicode)
        overlay[view.hero.at] = Glyph(view.hero.glyph, "darkgrey")
        overlay[ghost.cell] = Glyph(view.hero.glyph, "black", GHOST)
        way = step_hints.way_to(view, ghost)
        least = worst_case_count(self.footwork, ghost.cell, self.magic, self.power)
        doubt = f"May be {least}." if least < ghost.count else ""
        wounds = magic_wounds(self.magic, self.power, ghost)
        summary = self._summary(console, ghost, wounds, f"Step {way}:" if way else "Wait:", doubt)
        deed = f"takes the step {way}" if way else "waits a turn"
        keys = f"Enter {deed}, arrows or s try another, f goes back, Esc cancels"
        self.play.draw_with(
            console,
            [summary, self.play.key_row(keys)],
            overlay,
            preview=self._preview(ghost, wounds),
        )

    def _summary(
        self, console: Console, hint: Hint, wounds: list[Wound], head: str, tail: str
    ) -> Line:
        """The forecast on one row. Foes are counted instead of named if it would be too long."""
        if isinstance(self.magic.shape, Spot) and self.cell == self.play.view.hero.at:
            return "Where to?", "white"
        foreseen = forecast(self.play.view, self.magic, self.power, hint, wounds)
        return fitted(console.width, framed(foreseen, head, tail))

    def press(self, key: Key) -> None:
        self._was_refused = False
        if key == "escape":
            self.play.app.pop()
            if self.play.view.half_used:
                self.play.do(Wait(self.play.hero))
        elif key == "z" and isinstance(self.magic, Spell):
            self.play.app.pop()
            self.play.press(key)
        elif key == "s":
            self._next_choice()
        elif self.ghost and key == "enter":
            self._take_step(self.ghost.cell)
        elif self.ghost and key in _FIRE:
            self.ghost = None
        elif key in _FIRE:
            here = self._here()
            self._was_refused = self.needs_a_foe and not here.count
            if not (self._was_refused or here.outcome.problem):
                self.play.app.pop()
                self.play.do(self.fire(self._aim))
        elif self.magic.aimed and not self.ghost:
            self.steer(key)
        elif key in STEPS:
            self._move_ghost(STEPS[key])

    def point_at(self, cell: Point) -> bool:
        if not self.magic.aimed:
            return False
        had_ghost, self.ghost = self.ghost is not None, None
        has_moved = super().point_at(cell)
        self._was_refused &= not has_moved
        return has_moved or had_ghost

    def confirm(self) -> None:
        if self.magic.aimed:
            self.press("f")

    def _next_choice(self) -> None:
        """Move the ghost to the next best step. After the last, it is put away."""
        order = [None, *(self._advice.choices if self._advice else ())]
        self.ghost = order[(order.index(self.ghost) + 1) % len(order)]

    def _move_ghost(self, step: Point) -> None:
        """If the ghost cannot go that way, it starts again from the hero: no cell is cut off."""
        hints = {hint.cell: hint for hint in self._advice.steps} if self._advice else {}
        home = self.play.view.hero.at
        onward = (self.ghost.cell if self.ghost else home).plus(step)
        if onward == home:
            self.ghost = None
        else:
            self.ghost = hints.get(onward) or hints.get(home.plus(step)) or self.ghost

    def _take_step(self, cell: Point) -> None:
        play = self.play
        play.app.pop()
        play.do(Wait(play.hero) if cell == play.view.hero.at else step_onto(play.view, cell))
        if self.again:
            play.resume(self.again)


class RefusalHints(Screen):
    """Why a cast was refused, and the steps that would help. The next key acts as usual."""

    def __init__(self, play: Play, magic: Magic, advice: Advice) -> None:
        self.play, self.magic, self.advice = play, magic, advice

    @property
    def key_context(self) -> Context | None:
        return self.play.key_context

    def draw(self, console: Console) -> None:
        view, advice = self.play.view, self.advice
        text, overlay = misses(self.magic, advice.now), {}
        if advice.best:
            text += f" {step_hints.recommendation(view, self.magic, advice)} Then z. casts it."
            overlay = step_hints.shadows(view, advice.best, self.play.app.unicode)
            overlay |= step_hints.digits(advice)
        self.play.draw_with(console, [(text.strip(), "cyan")] if text else [], overlay)

    def press(self, key: Key) -> None:
        self.play.app.pop()
        self.play.press(key)

    def click(self, x: int, y: int) -> None:
        self.play.app.pop()
        self.play.click(x, y)
