"""The main screen in words, for a screen reader."""

from collections.abc import Iterator, Sequence

from crawl_py.core.words import counted
from crawl_py.expedition.screens import wording
from crawl_py.expedition.screens.picture import Marks
from crawl_py.expedition.screens.siege_panel import waves_due
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.reach import reachable
from crawl_py.expedition.tactics.threats import threatened
from crawl_py.expedition.view import View
from crawl_py.geometry.point import COMPASS, Point, bearing
from crawl_py.ui.console import Console
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Line
from crawl_py.ui.spoken import DIRECTIONS, draw_facts


def draw(
    console: Console,
    view: View,
    hero: int,
    marks: Marks,
    side: Sequence[Row],
    prompt: Sequence[Line],
) -> None:
    """Bearings are from the selected hero."""
    lines = [f"Floor {view.depth}, {view.floor.name}", wording.purse(view)]
    lines += [_hero(view, unit) for unit in view.battle.heroes]
    if unit := view.battle.board.units.get(hero):
        room = view.room_at(unit.at)
        in_room = f", in the {view.rooms[room].name}" if room else ""
        lines.append(f"Selected: {unit.name}{in_room}")
        lines += () if view.calm else _battle(view, unit)
        lines += [f"Cursor {bearing(unit.at, marks.cursor)}"] if marks.cursor else []
    lines += ["".join(text for text, _ in row) for row in side]
    draw_facts(console, lines, prompt)


def _hero(view: View, unit: Unit) -> str:
    facts = [f"{unit.name} the {unit.calling}", f"{unit.hp}/{unit.max_hp} HP", wording.pools(unit)]
    if not view.calm:
        facts += [
            f"{counted(unit.steps, 'step')} left",
            "can act" if unit.can_act else "cannot act",
            *filter(None, [view.battle.board.grip_on(unit)]),
        ]
    return ", ".join([*facts, *wording.conditions(unit)])


def _battle(view: View, hero: Unit) -> Iterator[str]:
    board = view.battle.board
    costs = ((a.name, wording.cost(board, hero, a.id)[0]) for a in hero.kit.abilities)
    yield "; ".join(f"{n} {name}, {cost or 'free'}" for n, (name, cost) in enumerate(costs, 1))
    others = [unit for unit in board.units.values() if unit.id != hero.id]
    for unit in sorted(others, key=lambda unit: unit.side == hero.side):
        if unit.side != hero.side or unit.hero or unit.summon or unit.id == view.crystal.unit:
            facts = [] if unit.hero else [f"{unit.hp}/{unit.max_hp} HP", *wording.conditions(unit)]
            facts += [f"will hit {prey}"] if (prey := wording.prey(board, unit)) else []
            facts += [f"resists {resist}" for resist in wording.resistances(unit)]
            yield ", ".join([f"{unit.name} {bearing(hero.at, unit.at)}", *facts])
    for trace in view.battle.traces:
        yield f"{trace.name} sensed {bearing(hero.at, trace.at)}"
    yield from waves_due(view)
    if view.crystal.bearer and view.exit:
        yield f"Exit {bearing(hero.at, view.exit.at)}"
    yield from _footing(view, hero)


def _footing(view: View, hero: Unit) -> Iterator[str]:
    board = view.battle.board
    reach, threat = reachable(board, hero.id), threatened(board, hero.id)
    ways = [DIRECTIONS[way] for way in "nesw" if hero.at.plus(COMPASS[way]) in reach]
    yield f"Open: {', '.join(ways) or 'nowhere'}"
    if hero.at in threat:
        safe: list[Point] = sorted(reach.keys() - threat.keys(), key=lambda c: (reach[c], c))
        escape = (
            f"Nearest safe cell {bearing(hero.at, safe[0])}" if safe else "No safe cell in reach"
        )
        yield f"Threat here: {threat[hero.at].damage} damage. {escape}"
