"""Autofight and autofire. Neither strides, and both refuse when HP is low, so can be held down."""

from crawl_py.core.words import the
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.assist.routes import is_passable, path_to, step_onto
from crawl_py.crawl.assist.stride_hints import spell_tip, technique_tip
from crawl_py.crawl.commands import Cast, Move, Strike, Wait
from crawl_py.crawl.magic.aiming import best_or_futile_plan
from crawl_py.crawl.magic.immunity import immunity_note
from crawl_py.crawl.magic.outcome import immune_foes
from crawl_py.crawl.magic.reach import strikable
from crawl_py.crawl.magic.why_not import too_confused
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.geometry.point import Point
from crawl_py.geometry.rays import line


def _reason_to_refuse(view: View, stop_percent: int) -> Stop | None:
    if not view.foes:
        return Stop("No foe is in view. o explores.")
    if view.hero.hp * 100 <= view.hero.max_hp * stop_percent:
        return Stop("You are too hurt to fight without thought. Drink (q), flee or aim by hand.")
    if view.hero.at in view.marked:
        return Stop("You are on a marked cell. Step off it!")
    if hazard := view.hazard_at(view.hero.at):
        peril = the(view.content.cause_name(hazard.cause).lower())
        return Stop(f"You are standing in {peril}! Step out of it.")
    if "confused" in view.hero.stats.traits:
        return Stop(too_confused("fight"))
    return None


def autofight(view: View, stop_percent: int) -> Command | Stop:
    """Hit the weakest foe in reach, or else step toward the nearest."""
    if stop := _reason_to_refuse(view, stop_percent):
        return stop
    if beside := [foe for foe in view.foes if view.distance(foe.at) == 1]:
        return step_onto(view, min(beside, key=lambda foe: foe.hp).at)
    if view.hero.stats.reach > 1 and (targets := strikable(view.board, view.hero)):
        return Strike(view.hero.id, targets[0].at)
    metric = view.board.metric
    path = path_to(view, (cell for foe in view.foes for cell in metric.neighbours(foe.at)))
    path = path or _straight_toward(view)
    if not path:
        return Stop("You know no way to any foe in view. Shoot, or walk away.")
    if path[0] in view.marked | view.gaps or view.hazard_at(path[0]):
        return Stop("The next step is not safe. Wait (.), or step by hand.")
    return step_onto(view, path[0])


def _straight_toward(view: View) -> list[Point]:
    """A foe can be in reach across ground that has not all been seen yet."""
    foe = next((foe for foe in view.foes if foe.at in view.outlook.reach), None)
    if foe is None or not is_passable(view, foe.at):
        return []
    cells = [cells[0] for cells in line(view.hero.at, foe.at, view.distance(foe.at))]
    may_be_open = all(is_passable(view, cell) or view.grid[cell].id == "unseen" for cell in cells)
    return cells if may_be_open and is_passable(view, cells[0]) else []


def autofire(view: View, stop_percent: int) -> Command | Stop:
    """Cast the quivered spell at its best aim, but never at a friend."""
    if view.book.quiver is None and view.hero.stats.reach > 1:
        order = autofight(view, stop_percent)
        walks = isinstance(order, Move) and view.distance(view.foes[0].at) > 1
        if walks:
            tip = technique_tip(view) or "Tab closes in."
            return Stop(f"No foe is in reach of your weapon. {tip}")
        return order
    if view.book.quiver is None:
        return Stop("No spell is quivered. Q chooses one.")
    if stop := _reason_to_refuse(view, stop_percent):
        return stop
    spell = view.content.spells[view.book.quiver]
    aim, outcome = best_or_futile_plan(view.board, view.hero, spell, view.power(spell))
    if spell.hostile and not outcome.foes_of(view.hero):
        if tip := spell_tip(view, spell):
            return Stop(f"{spell.name} hurts no foe from here. {tip}")
        if outcome.problem and not spell.aimed:
            return Stop(outcome.problem)
        if immune := immune_foes(view.board, view.hero, spell, outcome):
            return Stop(f"{immunity_note(immune)}. {spell.name} cannot hurt that. Try another.")
        return Stop(f"No foe is in reach of {spell.name}. Get nearer, or wait (.).")
    if outcome.friends_of(view.hero):
        return Stop(f"{spell.name} would hit you or an ally. z aims it by hand.")
    if spell.repeats and "channelling" in view.hero.statuses:
        return Wait(view.hero.id)
    return Cast(view.hero.id, spell.id, aim)
