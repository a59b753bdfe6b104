"""Playing a run step by step, and holding what lingers to its rules."""

import json

from crawl_py.content.catalogue import Content
from crawl_py.core.plain import to_json
from crawl_py.crawl.commands import Move, TakeStairs, Wait
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.scenes.script import (
    CastSpell,
    Climb,
    Pause,
    Reload,
    Step,
    UseTechnique,
    Walk,
    aim_of,
)
from crawl_py.engine.commands import Command
from crawl_py.engine.components import Identity, Stats
from crawl_py.engine.events import Event
from crawl_py.engine.grid import Grid
from crawl_py.engine.saving import dump_world, load_world
from crawl_py.engine.world import World
from crawl_py.tools.fuzz.arena import Arena, painted
from crawl_py.tools.fuzz.cases import Case, Outfit, Run, Trial, Violation
from crawl_py.tools.fuzz.checking import check_cases, crashes_as_violations
from crawl_py.tools.fuzz.oracle.spells import power_of
from crawl_py.tools.fuzz.properties import effect, preview
from crawl_py.tools.fuzz.properties.gear import check_replies
from crawl_py.tools.fuzz.properties.lingering import Inspector
from crawl_py.tools.fuzz.properties.strides import Stride
from crawl_py.tools.fuzz.referee import Referee, obey
from crawl_py.tools.fuzz.situations import rows_of
from crawl_py.tools.fuzz.staging import game_for

_PLAIN = Outfit()


class Playthrough:
    """From its first reload on, a `control` that is never reloaded is played beside it."""

    def __init__(self, content: Content, arena: Arena, power: int, outfit: Outfit = _PLAIN) -> None:
        self.arena, self.power, self.outfit = arena, power, outfit
        self.steps: list[Step] = []
        game = game_for(content, self.run)
        self.hero, self.referee = game.hero, Referee(game.world, game.hero)
        self._control: World | None = None
        self._inspector = Inspector(self.hero, content)

    @property
    def world(self) -> World:
        return self.referee.world

    @property
    def run(self) -> Run:
        return Run(self.arena, self.power, tuple(self.steps), self.outfit)

    def take(self, step: Step) -> None:
        self.steps.append(step)
        grid, identities = self.world.level.grid, self.world.entities.table(Identity)
        codes = grid.codes.copy()
        bodies = {cell: identities[body] for cell, body in self.world.level.bodies.items()}
        try:
            with crashes_as_violations():
                self._perform(step)
        except Violation as violation:
            rows = rows_of(Grid(grid.palette, codes))
            violation.moment = painted(rows, {c: who.label or "&" for c, who in bodies.items()})
            raise

    def _perform(self, step: Step) -> None:
        match step:
            case Walk():
                self._give(Move(self.hero, step.step))
            case Climb():
                self._give(TakeStairs(self.hero, step.direction))
            case Pause():
                for _ in range(step.turns):
                    self._give(Wait(self.hero))
            case CastSpell() | UseTechnique() if step.only_preview or self.world.ending:
                pass
            case UseTechnique():
                Stride(self.referee, step.step, self._give).check_technique()
            case CastSpell() if step.step:
                Stride(self.referee, step.step, self._give).check_cast(step, self._power(step))
            case CastSpell():
                self._cast(step)
            case Reload():
                self._reload()

    def _give(self, command: Command, seen: Plan | None = None) -> list[Event]:
        if self.world.ending:
            return []
        self._inspector.look_before(self.world)
        events = self.referee.give(command, seen)
        if self._control and obey(self._control, command) != events:
            raise Violation("reload", "after a reload, the game goes differently")
        effect.check_standing(self.world)
        self._inspector.check(self.world, events)
        check_replies(self.world.entities.get(self.hero, Stats).traits, events)
        return events

    def _reload(self) -> None:
        saved = to_json(dump_world(self.world))
        if self._control and to_json(dump_world(self._control)) != saved:
            raise Violation("reload", "after a reload, the game comes to a different state")
        loaded = load_world(json.loads(saved), self.world.rules)
        for kept in ("clouds", "patches", "corpses"):
            before, after = getattr(self.world.level, kept), getattr(loaded.level, kept)
            if before != after:
                raise Violation("reload", f"a reload changes the {kept}", before, after)
        if to_json(dump_world(loaded)) != saved:
            raise Violation("reload", "a game saves differently once it has been loaded")
        self._control = self._control or self.world
        self.referee.take_over(loaded)

    def _power(self, step: CastSpell) -> int:
        state = self.referee.state
        percent = state.creatures[self.hero].scaled("power")
        return power_of(state.content.spells[step.spell], self.power * percent // 100)

    def _cast(self, step: CastSpell) -> None:
        view, state, power = view_of(self.world, self.hero), self.referee.state, self._power(step)
        spell, aim = view.content.spells[step.spell], aim_of(view, step)
        seen = plan(view.board, view.hero, spell, view.power(spell), aim)
        preview.check_limits(state.situation(state.creatures[self.hero]).arena, spell, power, seen)
        effect.check_cast(self.referee, view, spell, power, aim, seen, self._give)


def judge(content: Content, trial: Trial) -> Violation | None:
    try:
        if isinstance(trial, Case):
            check_cases(content, trial.arena, [trial])
        else:
            with crashes_as_violations():
                play = Playthrough(content, trial.arena, trial.power, trial.outfit)
            for step in trial.steps:
                play.take(step)
    except Violation as violation:
        return violation
    return None
