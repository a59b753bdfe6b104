"""`crawl-py spell --try`: generated fights on the game's own screen, with a spell that reloads."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.loading import BUILT_IN, load_content
from crawl_py.content.magic import Spell
from crawl_py.core.errors import UserError, unknown
from crawl_py.core.records import frozen
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.crawl.commands import Cast
from crawl_py.crawl.game import Game
from crawl_py.crawl.screens.bindings import BINDINGS
from crawl_py.crawl.screens.map.preview import NO_PREVIEW, AttackPreview
from crawl_py.crawl.screens.menus.spell_menus import preview
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.aiming import Aiming
from crawl_py.crawl.screens.targeting.anchored import AnchoredPreview
from crawl_py.crawl.setup import Setup, content_for
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event
from crawl_py.engine.log import Message
from crawl_py.tools.workshop.dice import capped_power
from crawl_py.tools.workshop.staging import (
    Needs,
    Setting,
    meet_needs,
    memorise_first,
    new_fight,
    refined_by,
)
from crawl_py.tools.workshop.watching import TableWatcher
from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.key_rows import hint_row
from crawl_py.ui.keys import Key
from crawl_py.ui.map_drawing import Overlay
from crawl_py.ui.paint import Line, wrapped

_POWER_STEP = 10
_FAULT_ROWS = 4
_KEYS = "> new fight   r same fight   + - power   S leaves"
_ENDINGS = {"won": "The band is dead.", "died": "You have died."}


@frozen
class Bout:
    """All that decides one fight. With no `place` or `power`, those of the spell's level."""

    content: Content
    spell_id: str
    setup: Setup
    place: str | None = None
    power: int | None = None
    refinements: tuple[str, ...] = ()

    @property
    def spell(self) -> Spell:
        if self.spell_id not in self.content.spells:
            raise UserError(unknown("spell", self.spell_id, self.content.spells))
        return refined_by(self.content, self.spell_id, self.refinements)

    @property
    def setting(self) -> Setting:
        return Setting.for_level(self.spell.level, self.place, self.power)

    def game(self) -> Game:
        spell, needs = self.spell, Needs.of(self.content, self.spell)
        world, hero = new_fight(self.content, self.setup, self.setting, self.refinements)
        memorise_first(world, hero, spell)
        meet_needs(world, hero, needs)
        game, power = Game(self.setup, world, hero), capped_power(spell, self.setting.power)
        about = f"{spell.name} at power {power}, seed {self.setup.seed}. Nothing is saved."
        game.say(" ".join([about, *needs.notes()]), "omen")
        game.begin()
        return game


class Arena:
    """What lasts from one fight to the next: the last good content, and any fault in the files."""

    def __init__(self, app: App, bout: Bout) -> None:
        self.app, self.bout, self.fault = app, bout, ""
        self._watcher = TableWatcher([BUILT_IN, *bout.content.folders])

    def restart(self) -> None:
        self._start(self.bout)

    def next_fight(self) -> None:
        setup = self.bout.setup
        self._start(evolve(self.bout, setup=evolve(setup, seed=(setup.seed + 1) % SEED_LIMIT)))

    def change_power(self, by: int) -> None:
        cap = self.bout.spell.cap
        power = min(cap, max(1, min(cap, self.bout.setting.power) + by))
        self._rewind(evolve(self.bout, power=power))

    def _start(self, bout: Bout, commands: Sequence[Command] = ()) -> None:
        game = bout.game()
        for command in commands:
            game.do(command)
        self.bout, self._screen = bout, _ArenaScreen(self, game, commands)
        self.app.screens[:] = [self._screen]

    def _rewind(self, bout: Bout) -> None:
        """To just before the spell was first cast, so that it can be tried on the same foes."""

        def is_earlier(command: Command) -> bool:
            return not (isinstance(command, Cast) and command.spell == bout.spell_id)

        is_same_fight = bout.setting.place == self.bout.setting.place
        commands = self._screen.commands if is_same_fight else []
        self._start(bout, list(takewhile(is_earlier, commands)))

    def reload_if_saved(self) -> None:
        if not self._watcher.has_changed():
            return
        was_previewing = isinstance(self.app.screens[-1], Aiming | AnchoredPreview)
        load_content.cache_clear()
        try:
            self._rewind(evolve(self.bout, content=content_for(self.bout.setup)))
        except UserError as error:
            self.fault = str(error)
            return
        self.fault, screen, spell = "", self._screen, self.bout.spell
        screen.game.say(f"Reloaded {spell.name}.", "good")
        if was_previewing and screen.idle:
            preview(screen, spell, forced=False)


class _ArenaScreen(Play):
    def __init__(self, arena: Arena, game: Game, commands: Sequence[Command]) -> None:
        self.arena, self.commands = arena, list(commands)
        # The caster has no scroll to read and no stairs to take, so these keys are free.
        self._own_keys: dict[Key, Callable[[], None]] = {
            "r": arena.restart,
            ">": arena.next_fight,
            "+": lambda: arena.change_power(_POWER_STEP),
            "-": lambda: arena.change_power(-_POWER_STEP),
        }
        super().__init__(arena.app, game, BINDINGS)

    def _carry_out(self, command: Command) -> list[Event]:
        self.commands.append(command)
        return super()._carry_out(command)

    def _end_game(self, fresh: Sequence[Message]) -> None:
        """The field stays on the screen, with no last page."""

    def press(self, key: Key) -> None:
        if action := self._own_keys.get(key):
            action()
        elif not self.view.ending:
            super().press(key)
        elif key in ("S", "ctrl-q", "ctrl-s"):
            self.app.quit()

    def draw(self, console: Console) -> None:
        if ending := self.view.ending:
            over = _ENDINGS.get(ending, "The fight is over.")
            self.draw_with(console, [(f"{over} {_KEYS}", "yellow")])
        elif self.idle and not self.hint:
            self.draw_with(console, [hint_row(f"za casts   {_KEYS}")])
        else:
            super().draw(console)

    def draw_with(
        self,
        console: Console,
        prompt: Sequence[Line],
        overlay: Overlay | None = None,
        preview: AttackPreview = NO_PREVIEW,
    ) -> None:
        if fault := self.arena.fault:
            text = f"{fault.rstrip('.')} (the last good spell is kept)"
            prompt = [*wrapped([(text, "lightred")], console.width)[:_FAULT_ROWS], *prompt]
        super().draw_with(console, prompt, overlay, preview)


def open_arena(app: App, bout: Bout) -> None:
    arena = Arena(app, bout)
    arena.restart()
    app.when_idle = arena.reload_if_saved
