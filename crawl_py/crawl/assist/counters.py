"""Foreseeing the Hellspider's counter to an attack."""

from collections.abc import Iterable

from crawl_py.content.guard import HabitAnswer, HeroHabit
from crawl_py.crawl.board import Figure
from crawl_py.crawl.commands import Cast, Invoke, Use
from crawl_py.crawl.rules.combat.guard import counter_to
from crawl_py.crawl.rules.combat.hit_style import style_of
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.engine.components import Blame
from crawl_py.geometry.point import Point
from crawl_py.trackers.habits import habits_of


def cause_of(view: View, command: Command) -> str:
    """What the log will name as the cause of its damage."""
    match command:
        case Cast(spell=spell) | Invoke(ability=spell):
            return spell
        case Use(letter=letter):
            return view.pack.items[letter].kind
    return "melee"


def habits_shown(view: View, cause: str, cell: Point, foe: Figure) -> tuple[HeroHabit, ...]:
    """By a hit on a foe from `cell`, which is the hero's own or the end of a stride."""
    return habits_of(style_of(view.content, Blame(None, cause), view.hero.at, cell, foe.at))


def counter_from(
    view: View, cause: str, cell: Point, wounded: Iterable[Figure]
) -> HabitAnswer | None:
    for foe in wounded:
        if foe.guard:
            habits = habits_shown(view, cause, cell, foe)
            return counter_to(foe.guard, habits, is_winding_up=bool(foe.marks))
    return None
