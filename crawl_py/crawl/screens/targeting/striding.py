"""What the previews of anchored spells and of weapons share: digits, and a ghost that strides."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import ClassVar

from crawl_py.content.magic import Magic, Spell
from crawl_py.core.columns import width_of
from crawl_py.crawl.assist.counters import cause_of
from crawl_py.crawl.assist.options import Footing, Option, Options
from crawl_py.crawl.assist.species_strides import aftermath_words
from crawl_py.crawl.assist.step_hints import Advice, Hint
from crawl_py.crawl.assist.stride_advice import Attack, StrideAdvice
from crawl_py.crawl.assist.stride_hints import compass
from crawl_py.crawl.assist.wounds import Wound
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.stride_steps import KNIGHTS_MOVES, STRAIGHT_LEAPS, stride_steps
from crawl_py.crawl.magic.strides import why_no_stride
from crawl_py.crawl.screens.first_hints.guide import HINTS_KEY
from crawl_py.crawl.screens.first_hints.moment import Preview
from crawl_py.crawl.screens.map.preview import GHOST, AttackPreview
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting import consequences, step_hints
from crawl_py.crawl.screens.targeting.forecast import Wording, fitted, framed
from crawl_py.crawl.screens.targeting.legend import legend
from crawl_py.crawl.screens.targeting.plan_marks import plan_overlay
from crawl_py.crawl.screens.targeting.zeal import zeal_row
from crawl_py.geometry.point import Point
from crawl_py.ui.app import Screen
from crawl_py.ui.console import Console
from crawl_py.ui.cursor import Cursor
from crawl_py.ui.keys import STEPS, Key
from crawl_py.ui.map_drawing import Glyph, laid_over
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.paint import Line

_STAND = (".", "5")
_MOST_TURNS = 8


class StridePreview(Screen):
    """The ghost is on `footing`. Without `shows_hints`, there are no digits and no advice."""

    key_context: Context | None = "target"
    fire_keys: ClassVar[tuple[Key, ...]] = ("f", "enter", " ")
    wheel_keys: tuple[Key, Key] = ("-", "+")

    def __init__(self, play: Play, magic: Magic, *, shows_hints: bool = True) -> None:
        self.play, self.view, self.magic = play, play.view, magic
        self.options = Options(play.view)
        self.footing = self.options.here
        self.turns = 0  # Presses of +, less those of -, since the ghost last moved.
        self.refusal = ""
        self._was_blocked = False  # The last key failed to move the ghost.
        self._pointed: Point | None = None  # The cell that the mouse has last previewed.
        self.shows_hints = shows_hints and magic.hostile and bool(play.view.foes)

    @abstractmethod
    def best_from(self, footing: Footing) -> Attack: ...

    @abstractmethod
    def chosen(self) -> tuple[Hint, Option | None]:
        """The attack from the ghost's cell, as the player has turned it, if there is one."""

    @abstractmethod
    def wounds(self, hint: Hint, option: Option) -> list[Wound]: ...

    @abstractmethod
    def summary(self, hint: Hint, wounds: Sequence[Wound]) -> Wording: ...

    @abstractmethod
    def key_help(self) -> str: ...

    @abstractmethod
    def fire(self) -> None: ...

    def foreseen_wait(self) -> Hint | None:
        return None

    @cached_property
    def attacks(self) -> dict[Point, Attack]:
        """The best from the hero's cell, and after each stride."""
        footings = (self.options.here, *self.options.strides)
        self.view.board.look_from(footing.hero.at for footing in footings)
        return {footing.hero.at: self.best_from(footing) for footing in footings}

    @cached_property
    def hints(self) -> dict[Point, Hint]:
        return {cell: attack.hint for cell, attack in self.attacks.items()}

    @cached_property
    def advice(self) -> Advice:
        standing, *strides = self.attacks.values()
        return StrideAdvice(self.view, standing, strides, self.foreseen_wait())

    @property
    def way(self) -> str:
        """The ghost's compass point; or nothing, while it is on the hero."""
        return compass(self.footing.step) if self.footing.step else ""

    def with_escape(self, title: str, keys: Sequence[str]) -> str:
        """The row of keys. Its last word is left off if it would not fit."""
        text = f"{title}: {', '.join(keys)}, Esc cancels"
        return (
            text.removesuffix(" cancels") if width_of(text) > self.play.app.console.width else text
        )

    def draw(self, console: Console) -> None:
        hint, option = self.chosen()
        wounds = self.wounds(hint, option) if option else []
        shown = self._preview(hint, option, wounds)
        rows = self._rows(console.width, hint, option, wounds, shown.threats or {})
        if self.shows_hints and self.play.app.options.screen_reader:
            rows.append((step_hints.in_words(self.view, self.advice, "Strides"), "white"))
        rows.append(self.play.key_row(self.key_help()))
        if self.shows_hints:
            is_spell = isinstance(self.magic, Spell)
            preview = Preview(self.advice, self.footing.step, hint.count, is_spell)
            rows += self.play.guidance(rows, preview)
        self.play.draw_with(console, rows, self._overlay(hint), shown)

    def _preview(self, hint: Hint, option: Option | None, wounds: Sequence[Wound]) -> AttackPreview:
        view, saga, pushes = self.view, self.play.game.saga, self.attacks[hint.cell].pushes
        aut = option.aut if option else consequences.standing_aut(view)
        outcome = option.outcome if option else Plan()
        threats = consequences.threats_after(
            view, saga, hint.cell, aut, wounds, outcome, pushes=pushes
        )
        key = legend(view, wounds, self.advice if self.shows_hints else None, hint.cell)
        return AttackPreview(hint.cell, wounds, threats, key)

    def _overlay(self, hint: Hint) -> dict[Point, Glyph]:
        """The digits lie over the shape. Once the ghost is out, only the best do."""
        view, unicode = self.view, self.play.app.unicode
        shape = plan_overlay(view, hint.stance, self.magic, hint.outcome)
        ghost = Glyph(view.hero.glyph, "black", "lightred" if hint.unsafe else GHOST)
        if not self.shows_hints:
            moved = {view.hero.at: Glyph(".", "white")} | shape | {hint.cell: ghost}
            return moved if self.footing.step else shape
        digits = step_hints.digits(self.advice)
        if self.footing.step:
            home = step_hints.digit(self.advice.now)
            if step_hints.best_of(self.advice) is self.advice.now:
                shape[view.hero.at] = Glyph(home.character, "black", "best")
            digits[view.hero.at] = home
            best = step_hints.best_digits(self.advice)
            return laid_over(digits | shape, best) | {hint.cell: ghost}
        wait = self.advice.better_wait
        shadows = step_hints.shadows(view, wait, unicode) if wait else {}
        idle = {
            cell for cell in hint.outcome.arrivals & digits.keys() if not self.hints[cell].count
        }
        marks = shadows | {cell: digits[cell] for cell in digits.keys() - idle}
        return step_hints.staying(view, self.advice) | laid_over(shape, marks)

    def _rows(
        self,
        width: int,
        hint: Hint,
        option: Option | None,
        wounds: Sequence[Wound],
        threats: Mapping[int, str],
    ) -> list[Line]:
        """What it hits; whom it kills, at what cost; and what can strike back."""
        view = self.view
        head = f"Stride {self.way}{'' if hint.is_sure else ', if no unseen wall stops it'}:"
        advised = self.shows_hints and not self.way
        tip = step_hints.recommendation(view, self.magic, self.advice, "Stride") if advised else ""
        hits = framed(self.summary(hint, wounds), head if self.way else "")

        def dangers(brief: bool) -> Line:
            if not option or not (view.foes or view.marked_by_foes):
                return "", "white"
            cause = cause_of(view, option.command)
            return consequences.dangers(
                view, hint.cell, wounds, option.outcome, threats, cause=cause, brief=brief
            )

        costs = [*aftermath_words(view, option), *consequences.costs(option)] if option else []
        costs_and_tip: Line = " ".join([*costs, tip]), "white"
        results = consequences.after_kills(width, wounds, lambda _: costs_and_tip)
        pushes = self.attacks[hint.cell].pushes
        zeal = fitted(width, partial(zeal_row, view, hint, wounds, pushes))
        rows = [fitted(width, hits), results, zeal, fitted(width, dangers)]
        if self.refusal:
            rows[-1] = self.refusal, "lightred"
        return [row for row in rows if row[0]]

    def press(self, key: Key) -> None:
        is_fire = key in self.fire_keys or (key in _STAND and not self.footing.step)
        was_blocked, self._was_blocked = self._was_blocked, False
        if is_fire and was_blocked:  # `zalf` into a wall must not be cast from somewhere else.
            self.refusal += " Press f again to attack as shown."
            return
        self.refusal = ""
        if key not in self.wheel_keys:
            self._pointed = None
        if is_fire:
            self.fire()
        elif key == "escape":
            self.play.app.pop()
        elif key in STEPS:
            self._move_ghost(STEPS[key])
        elif key == "s" and self.shows_hints:
            self._next_stride()
        elif key in Cursor.cycle_keys:
            self.turns += Cursor.cycle_keys[key]
        elif key == HINTS_KEY:
            self.play.toggle_hints()
        elif key in _STAND:
            self._put_ghost(self.view.hero.at)

    def hover(self, x: int, y: int) -> bool:
        """The ghost follows over the strides. A foe is attacked standing, turned to hit it."""
        cell, left = self.play.cell_at(x, y), self._pointed
        if cell is None or cell == left:
            return False
        self._pointed, before = cell, (self.footing.step, self.turns, self.refusal)
        is_foe = any(foe.at == cell for foe in self.view.foes)
        # A nudge of the mouse elsewhere does not undo a stride that was chosen by keys.
        if is_foe or cell in self.attacks or left == self.footing.hero.at:
            self._put_ghost(cell)
            self.refusal, self._was_blocked = "", False
        if is_foe:
            self.turns = next((n for n in range(_MOST_TURNS) if self._hits_turned(cell, n)), 0)
        return (self.footing.step, self.turns, self.refusal) != before

    def _hits_turned(self, cell: Point, turns: int) -> bool:
        self.turns = turns
        return any(victim.at == cell for victim in self.chosen()[0].outcome.victims)

    def click(self, x: int, y: int) -> None:
        """Only the attack that is on the screen is made. With no hover, that takes two clicks."""
        cell = self.play.cell_at(x, y)
        if cell is None or self.hover(x, y):
            return
        is_victim = not self.way and self._hits_turned(cell, self.turns)
        if cell == self.footing.hero.at or is_victim:
            self.refusal = ""
            self.fire()
        else:
            self.refusal = "Click beside you to stride, or on yourself to stand."

    def _move_ghost(self, step: Point) -> None:
        """A step past the hero's strides starts again from the hero."""
        view, home = self.view, self.view.hero.at
        cell = self.footing.hero.at.plus(step)
        is_a_stride = cell.minus(home) in stride_steps(view.hero.stats.traits)
        if not (cell == home or (self.footing.step and is_a_stride)):
            cell = home.plus(self._stride_toward(step))
        if cell != home and (reason := why_no_stride(view.board, view.hero, cell.minus(home))):
            self.refusal, self._was_blocked = reason, True
        else:
            self._put_ghost(cell)

    def _stride_toward(self, step: Point) -> Point:
        """The next free one that way: the step itself, a knight's move or a leap."""
        allowed = stride_steps(self.view.hero.stats.traits)
        ways = [way for way in (step, KNIGHTS_MOVES[step], STRAIGHT_LEAPS[step]) if way in allowed]
        ways.sort(key=lambda way: way == self.footing.step)
        free = {footing.step for footing in self.options.strides}
        return next((way for way in ways if way in free), ways[0] if ways else step)

    def _next_stride(self) -> None:
        """Each that would hit, the best first, and then back to the hero."""
        here, home = self.footing.hero.at, self.view.hero.at
        order = [home, *(hint.cell for hint in self.advice.steps if hint.count)]
        self._put_ghost(order[((order.index(here) if here in order else 0) + 1) % len(order)])

    def _put_ghost(self, cell: Point) -> None:
        footings = (footing for footing in self.options.strides if footing.hero.at == cell)
        self.footing, self.turns = next(footings, self.options.here), 0
