"""Ending a hero's turn or the phase, and letting heroes take the obvious turn."""

from crawl_py.modes.expedition.tactics.board import Unit
from crawl_py.modes.expedition.tactics.commands import EndPhase, Undo
from crawl_py.modes.expedition.tactics.policy import decide
from crawl_py.ui.expedition.play import Play

_MOST_COMMANDS = 4  # For one hero in one phase.


def end_phase(play: Play) -> None:
    play.do(EndPhase(play.display.hero))


def undo(play: Play) -> None:
    play.do(Undo(play.display.hero))


def finish_hero(play: Play) -> None:
    if play.view.calm:
        end_phase(play)
    else:
        play.display.done.append(play.display.hero)
        play.carry_on()


def fight(play: Play) -> None:
    _let_fight(play, [play.display.unit])


def fight_all(play: Play) -> None:
    _let_fight(play, [u for u in play.view.battle.heroes if u.id not in play.display.done])


def _let_fight(play: Play, units: list[Unit]) -> None:
    """It refuses for the badly hurt, so that the key is safe to hold. Standing orders hold."""
    view, limit = play.view, play.app.options.autofight_stop
    if view.calm:
        play.hint = "No foe is about. o opens a door."
        return
    if hurt := next((unit for unit in units if unit.hp * 100 <= unit.max_hp * limit), None):
        play.display.hero = hurt.id
        play.hint = (
            f"{hurt.name} is too hurt to fight unwatched. H heals; 1-6 and arrows give orders."
        )
        return
    orders = {n: member.standing.kind for n, member in view.members.items() if member.standing}
    free = [unit.id for unit in units if orders.get(unit.id, "post") == "post"]
    for _ in range(_MOST_COMMANDS * len(free)):
        command = decide(play.view.battle, [n for n in play.view.members if n not in free])
        if isinstance(command, EndPhase) or not play.send(command):
            break
        if play.view.calm or play.view.ending:
            break
    play.display.done += [] if play.view.calm else [unit.id for unit in units]
    play.carry_on()
