"""The main screen during a lesson: fewer keys, a goal, and a verdict."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.core.records import frozen
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.scenes.attempt import Attempt
from crawl_py.crawl.scenes.lesson import Coach
from crawl_py.crawl.scenes.reading import Scene
from crawl_py.crawl.screens.bindings import BINDINGS
from crawl_py.crawl.screens.lessons import lesson_panel
from crawl_py.crawl.screens.lessons.casting import choose_spell, describe_attacks, preview_technique
from crawl_py.crawl.screens.map import panel
from crawl_py.crawl.screens.map.creature_list import draw_creatures
from crawl_py.crawl.screens.map.preview import NO_PREVIEW, AttackPreview
from crawl_py.crawl.screens.play import DEEDS, Binding, Play
from crawl_py.crawl.screens.targeting.aiming import Aiming
from crawl_py.crawl.screens.targeting.striding import StridePreview
from crawl_py.engine.commands import Command
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import key_row
from crawl_py.ui.keys import STEPS, Key
from crawl_py.ui.map_drawing import Overlay
from crawl_py.ui.paint import Line, wrapped
from crawl_py.ui.prompts import Prompt

_USUAL_KEYS = (*STEPS, ".", "s", "delete", "q", "x", "ctrl-x", "ctrl-p")
_SHOWING_SECONDS = 0.8


@frozen
class LessonSession:
    """What lasts from one try at a lesson to the next. `hinted` turns on the step hints too."""

    content: Content
    scene: Scene
    number: str = ""
    on_solved: Callable[[], object] | None = None
    onward: Callable[[], object] | None = None
    hinted: bool = False


class LessonScreen(Play):
    def __init__(self, app: App, session: LessonSession, *, showing: bool = False) -> None:
        """When `showing`, the lesson plays its own answer."""
        self.session, self.showing = session, showing
        self.attempt = Attempt(session.content, session.scene)
        self._answer: Iterator[Command] | None = self.attempt.answer() if showing else None
        super().__init__(app, self.attempt, self._keys())

    def _keys(self) -> Mapping[Key, Binding]:
        by_z = choose_spell if self.session.scene.player.spells else preview_technique
        return {
            **{key: BINDINGS[key] for key in _USUAL_KEYS},
            **dict.fromkeys("zZ", lambda _: self._attack(by_z)),
            "v": lambda _: self._attack(preview_technique),
            "I": describe_attacks,
            "?": lambda _: self._give_hint(),
        }

    def _attack(self, preview: Callable[[Play, Callable[[], bool]], None]) -> None:
        if self.attempt.casts:
            preview(self, self._shows_step_hints)
        else:
            self.hint = "You have no cast left. Press . to let time pass."

    def _shows_step_hints(self) -> bool:
        return (self.session.hinted or self.attempt.lesson.step_hints) and self.attempt.steps > 0

    def _give_hint(self) -> None:
        self.session = evolve(self.session, hinted=True)

    def do(self, order: Command | Stop) -> None:
        super().do(order)
        verdict = self.attempt.verdict
        if verdict and verdict.solved and self.session.on_solved and not self.showing:
            self.session.on_solved()

    def press(self, key: Key) -> None:
        """Enter goes on only after a success, so that a second tap of it skips nothing."""
        verdict, asking = self.attempt.verdict, self.view.question
        if asking and not self.showing:
            super().press(key)
        elif key == "r":
            self._start_again()
        elif key in ("escape", "S", "ctrl-q"):
            self.app.pop()
        elif key == ">" or (key == "enter" and verdict and verdict.solved):
            self._go_on()
        elif key == "A" and self.attempt.has_answer:
            self._start_again(showing=True)
        elif verdict or self.showing:
            if key == "?":
                self._give_hint()
                self._start_again()
        elif key in (*self.bindings, DEEDS) or not self.idle:
            super().press(key)
        else:
            attack = "z casts" if self.session.scene.player.spells else "v attacks"
            self.hint = f"That key does nothing in a lesson. Arrows or y u b n step, and {attack}."

    @property
    def takes_orders(self) -> bool:
        return self.idle and not (self.attempt.verdict or self.showing)

    def _start_again(self, showing: bool = False) -> None:
        self.app.screens[-1] = LessonScreen(self.app, self.session, showing=showing)

    def _go_on(self) -> None:
        self.app.pop()
        if self.session.onward:
            self.session.onward()

    @property
    def delay(self) -> float | None:
        return super().delay or (_SHOWING_SECONDS if self._answer else None)

    def tick(self) -> None:
        if super().delay or not self._answer:
            super().tick()
        elif not self.attempt.verdict and (command := next(self._answer, None)):
            self.do(command)
        else:
            self._answer = None

    def draw(self, console: Console) -> None:
        if self.attempt.verdict and not super().delay:
            onward = "the next lesson" if self.session.onward else ""
            self.draw_with(console, lesson_panel.verdict(self.attempt, onward, shown=self.showing))
        elif self.showing:
            self.draw_with(console, [key_row("Watch the answer. r starts again.")])
        else:
            super().draw(console)

    def draw_with(
        self,
        console: Console,
        prompt: Sequence[Line],
        overlay: Overlay | None = None,
        preview: AttackPreview = NO_PREVIEW,
    ) -> None:
        advice = self._advice()
        advice = wrapped([*advice, *self.own_keys([text for text, _ in advice])], console.width)
        super().draw_with(console, [*advice, *prompt], overlay, preview)

    def draw_panel(
        self, console: Console, x: int, height: int, preview: AttackPreview
    ) -> panel.PanelRows:
        keys = lesson_panel.draw(console, x, self.attempt, self.session.number, preview.legend)
        if self.app.screens[-1] is self:  # A cursor or a prompt has other uses for them.
            self.app.row_buttons += keys
        rows = range(panel.LIST_TOP, height)
        width = panel.width_for(console.size[0])
        return panel.PanelRows(draw_creatures(console, x, rows, width, self.view, preview))

    def _advice(self) -> list[Line]:
        lesson = self.attempt.lesson
        if self.attempt.verdict or self.showing:
            return []
        if self.session.hinted:
            return [(f"Hint: {lesson.hint}", "yellow")]
        said = self._coaching(lesson.coach) if lesson.coach else ""
        return [(said, "yellow")] if said else []

    def _coaching(self, coach: Coach) -> str:
        attempt, screen = self.attempt, self.app.screens[-1]
        if isinstance(screen, Prompt):
            return coach.choosing
        if attempt.is_astray:
            return coach.astray
        if attempt.has_walk_to_take:
            return coach.start if screen is self else ""
        if isinstance(screen, StridePreview) and screen.way:
            is_astray = screen.footing.step != attempt.scripted_stride
            return coach.ghost_astray if is_astray and coach.ghost_astray else coach.striding
        if isinstance(screen, Aiming | StridePreview):
            has_attacked = attempt.casts < attempt.lesson.casts
            return coach.aiming_again if has_attacked else coach.aiming
        return dict(enumerate([coach.start, *coach.then])).get(len(attempt.deeds), coach.placed)
