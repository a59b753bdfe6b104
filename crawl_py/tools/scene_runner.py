"""Running a scene's script, as lines of the event log."""

import json
from collections.abc import Iterator

from crawl_py.content.catalogue import Content
from crawl_py.core.plain import to_json
from crawl_py.crawl.assist.options import Option, Options
from crawl_py.crawl.closing_state import Record, state_record
from crawl_py.crawl.game import Game
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.magic.strides import why_no_stride
from crawl_py.crawl.magic.striking import NO_TECHNIQUE
from crawl_py.crawl.scenes.reading import Scene
from crawl_py.crawl.scenes.script import CastSpell, Reload, Step, UseTechnique, aim_of, commands_for
from crawl_py.crawl.scenes.staging import stage
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Answer, Command
from crawl_py.engine.event_log import log_record
from crawl_py.engine.saving import dump_world, load_world
from crawl_py.geometry.point import Cells


def run_scene(content: Content, scene: Scene) -> Iterator[Record]:
    game = stage(content, scene)
    game.begin()
    index = 0
    for index, step in enumerate(scene.steps):
        if isinstance(step, Reload):
            world = load_world(json.loads(to_json(dump_world(game.world))), game.world.rules)
            game = Game(game.setup, world, game.hero, game.chronicle)
        else:
            yield from (_numbered(record, index) for record in _perform(game, step))
    yield _numbered(state_record(game.world), index)


def _numbered(record: Record, index: int) -> Record:
    return {"event": record["event"], "step": index, **record}


def _perform(game: Game, step: Step) -> Iterator[Record]:
    view = game.view
    if isinstance(step, CastSpell) and step.only_preview:
        yield _preview_spell(view, step)
    if isinstance(step, UseTechnique) and step.only_preview:
        yield _preview_technique(view, step)
    for command in commands_for(view, step):
        yield from _give(game, command)
        if game.world.ending:
            break


def _give(game: Game, command: Command) -> Iterator[Record]:
    events = game.do(command)
    while game.world.pending:
        events += game.do(Answer(game.hero, yes=True))
    return map(log_record, events)


def _preview_spell(view: View, cast: CastSpell) -> Record:
    spell, options = view.content.spells[cast.spell], Options(view)
    subject: Record = {"spell": spell.id}
    if cast.step and (problem := why_no_stride(view.board, view.hero, cast.step, spell)):
        return _preview_record(view, subject, Plan(problem=problem))
    footing = next((f for f in options.strides if f.step == cast.step), options.here)
    aim = aim_of(view, cast)
    outcome = plan(footing.board, footing.hero, spell, view.power(spell), aim)
    return _preview_record(view, subject, outcome, options.cast(spell, footing, aim, outcome))


def _preview_technique(view: View, use: UseTechnique) -> Record:
    technique, options = technique_of(view.content, view.pack), Options(view)
    if technique is None:
        return _preview_record(view, {"technique": None}, Plan(problem=NO_TECHNIQUE))
    subject: Record = {"technique": technique.id}
    if problem := why_no_stride(view.board, view.hero, use.step):
        return _preview_record(view, subject, Plan(problem=problem))
    option = options.technique(technique, next(f for f in options.strides if f.step == use.step))
    return _preview_record(view, subject, option.outcome, option)


def _listed(cells: Cells) -> list[list[int]]:
    return [list(cell) for cell in sorted(cells)]


def _preview_record(
    view: View, subject: Record, outcome: Plan, option: Option | None = None
) -> Record:
    landings = [[foe.label, list(cell)] for foe, cell in outcome.landings]
    return {
        "event": "preview",
        "time": view.time,
        **subject,
        "cells": _listed(outcome.cells),
        "weak": _listed(outcome.weak),
        "strong": _listed(outcome.strong),
        "echo": option.echo if option else 0,
        "aut": option.aut if option and not outcome.problem else 0,
        "targets": [victim.label for victim in outcome.victims if victim not in outcome.immune],
        "warnings": [friend.label for friend in outcome.friends_of(view.hero)],
        **({"heals": option.heals} if option and option.heals else {}),
        **({"immune": [victim.label for victim in outcome.immune]} if outcome.immune else {}),
        **({"aim": list(outcome.target)} if outcome.target else {}),
        **({"landings": landings} if landings else {}),
        **({"problem": outcome.problem} if outcome.problem else {}),
    }
