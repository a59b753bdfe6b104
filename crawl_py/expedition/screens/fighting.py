"""Ending a hero's turn or the phase, and autofight."""

from crawl_py.expedition import obvious
from crawl_py.expedition.commands import HoldFire
from crawl_py.expedition.offers.menus import quote
from crawl_py.expedition.screens.play import Play
from crawl_py.expedition.siege import is_due
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.commands import EndPhase, Undo

_MOST_COMMANDS = 5  # For one hero in one phase.


def end_phase(play: Play) -> None:
    play.hint = "A round passes: Mana returns, and unrest grows." if play.view.calm else ""
    play.do(EndPhase(play.display.hero))


def undo(play: Play) -> None:
    play.do(Undo(play.display.hero))


def finish_hero(play: Play) -> None:
    if play.view.calm:
        end_phase(play)
    else:
        play.display.done.append(play.display.hero)
        play.advance_turn()


def toggle_holding(play: Play) -> None:
    hero = play.display.hero
    offer = quote(play.view, HoldFire(hero, not play.view.members[hero].holds_fire))
    if play.do(offer.command):
        play.hint = offer.text


def fight(play: Play) -> None:
    _autofight(play, [play.display.unit])


def fight_all(play: Play) -> None:
    _autofight(play, [u for u in play.view.battle.heroes if u.id not in play.display.done])


def _autofight(play: Play, units: list[Unit]) -> None:
    """Autofight. It refuses if a hero is badly hurt, so that the key is safe to hold down."""
    view, limit = play.view, play.app.options.autofight_stop
    if view.calm:
        door = " o opens a door." if obvious.next_door(view, play.display.hero) else ""
        play.hint = f"No foe is about.{' o meets the siege.' if is_due(view) else door}"
        return
    if hurt := next((unit for unit in units if unit.hp * 100 <= unit.max_hp * limit), None):
        play.display.hero = hurt.id
        play.hint = (
            f"{hurt.name} is too hurt to fight unwatched. H heals; 1-6 and arrows give orders."
        )
        return
    free = [unit.id for unit in units]
    for _ in range(_MOST_COMMANDS * len(free)):
        command = obvious.obvious_turn(play.view, free)
        if isinstance(command, EndPhase) or not play.send(command):
            break
        if play.view.calm or play.view.ending:
            break
    play.display.done += [] if play.view.calm else [unit.id for unit in units]
    play.advance_turn()
