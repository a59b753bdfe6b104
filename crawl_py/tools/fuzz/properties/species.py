"""The property of what a species adds to a stride."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from crawl_py.content.origins import FollowThrough
from crawl_py.crawl.events import FollowedThrough, Moved
from crawl_py.crawl.monsters.events import TrickPlayed
from crawl_py.engine.events import Damaged, Event, Restored, StatusBegan
from crawl_py.tools.fuzz.cases import Violation, require_none, require_same
from crawl_py.tools.fuzz.oracle.lines import distance
from crawl_py.tools.fuzz.oracle.species import Due


def check_follow_through(hero: int, rule: FollowThrough, due: Due, events: Sequence[Event]) -> None:
    """`events` are those of the whole command. The referee holds the ground to `due`."""
    rest = dropwhile(lambda event: not isinstance(event, FollowedThrough), events)
    own = list(takewhile(lambda event: not isinstance(event, TrickPlayed), rest))
    blows = (e.at for e in own if isinstance(e, Damaged) and e.cause == "melee")
    require_same("species", "the foes in its swipe", due.struck, blows)
    farthest = rule.swipe.knockback if rule.swipe else 0
    moves = (event for event in own if isinstance(event, Moved))
    stray = (
        m.to for m in moves if m.origin not in due.struck or distance(m.origin, m.to) > farthest
    )
    require_none("species", "its swipe wrongly moves somebody to", stray)
    meal = sum(e.hp for e in own if isinstance(e, Restored) and e.target.id == hero)
    if meal != due.meal:
        raise Violation("species", f"it should feed for {due.meal} HP, not {meal}")
    has_gained = any(isinstance(e, StatusBegan) and e.target.id == hero for e in own)
    if has_gained and not (rule.gains and due.may_gain):
        raise Violation("species", "it gains a status with a foe beside it")
