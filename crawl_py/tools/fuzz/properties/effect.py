"""Properties of a cast that tie it to its preview, and leave everyone somewhere sensible."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from crawl_py.content.magic import Spell
from crawl_py.content.shapes import Wisps
from crawl_py.crawl.assist.wounds import Wound
from crawl_py.crawl.commands import Cast
from crawl_py.crawl.events import Moved, Repelled, SpellCast, Thwarted
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.engine.components import Fallen, Position, Stats
from crawl_py.engine.events import Asked, Damaged, Died, Event, Faded, Refused, Transformed
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.cases import Violation, require_none
from crawl_py.tools.fuzz.oracle.promises import is_able
from crawl_py.tools.fuzz.oracle.state import Unforeseen
from crawl_py.tools.fuzz.properties import preview
from crawl_py.tools.fuzz.referee import Referee

Give = Callable[[Command, Plan | None], list[Event]]


def check_cast(
    referee: Referee,
    view: View,
    spell: Spell,
    power: int,
    aim: Point | None,
    seen: Plan,
    give: Give,
) -> bool:
    """From the preview, `seen`, to the cast, which `give` makes. Returns whether it was cast."""
    state, wounds = referee.state, list[Wound]()
    with suppress(Unforeseen):
        expected = preview.check_oracle(state, spell, power, aim, seen)
        wounds = preview.check_wounds(expected, view, spell, power, seen)
    is_due, friends = is_able(state, spell) and not seen.problem, seen.friends_of(view.hero)
    events = give(Cast(view.hero.id, spell.id, aim, forced=True), seen)
    is_cast = any(isinstance(e, SpellCast) and e.actor.id == view.hero.id for e in events)
    if is_cast != is_due:
        reason = next((e.reason for e in events if isinstance(e, Refused)), seen.problem)
        raise Violation("effect", f"it should {'' if is_due else 'not '}be cast. {reason}")
    if is_cast:
        questions = [event.question for event in events if isinstance(event, Asked)]
        if sum(question.startswith("Really hit") for question in questions) != bool(friends):
            message = f"the preview calls for {'one' if friends else 'no'} warning"
            raise Violation("friend", message, actual=[friend.at for friend in friends])
        # A summons fades if its summoner dies first, and one who is deathless is driven off.
        ends = (e for e in events if isinstance(e, Died | Faded | Repelled))
        dead = {end.target.id for end in ends if end.time == view.time}
        check_promises(spell, seen, wounds, referee.own_events, dead)
    return is_cast


def check_promises(
    spell: Spell, seen: Plan, wounds: list[Wound], own: list[Event], dead: set[int]
) -> None:
    """No more than the most, and "surely kills", unless something happens that no preview knows.

    Somebody unseen is in the way, or a victim changes form.
    """
    if any(isinstance(event, Thwarted | Transformed) for event in own):
        return
    spared = (w.foe.at for w in wounds if w.is_surely_fatal and w.foe.id not in dead)
    require_none("promise", "it does not kill, as it surely would, at", spared)
    is_thrown = any(isinstance(event, Moved) and event.gait != "walk" for event in own)
    if is_thrown and isinstance(spell.shape, Wisps):
        return  # The next wisp may then find another foe, or fly farther and be hotter.
    taken: Counter[int] = Counter()
    for event in own:
        if isinstance(event, Damaged) and event.cause == spell.id:
            taken[event.target.id] += event.amount
    # The most is for one hit, and each wisp that comes is one.
    hits = {w.foe.id: max(1, seen.flight.count(w.foe.at)) for w in wounds}
    # Overkill is no HP taken: a strong torment on a foe that is weak to it takes more than is left.
    lost = {w.foe.id: min(w.foe.hp, taken[w.foe.id]) for w in wounds}
    overdone = (w.foe.at for w in wounds if lost[w.foe.id] > w.most * hits[w.foe.id])
    require_none("promise", "it does more than the most that was shown, at", overdone)


def check_standing(world: World) -> None:
    entities, grid = world.entities, world.level.grid
    standing = [
        (world.at(creature), creature)
        for creature in entities.ids(Position)
        if not entities.has(creature, Fallen)
        and "intangible" not in entities.get(creature, Stats).traits
    ]
    crowds = Counter(cell for cell, _ in standing)
    require_none("pushes", "creatures are stacked at", (c for c in crowds if crowds[c] > 1))
    require_none("pushes", "a creature is buried at", (c for c in crowds if grid[c].solid))
    lost = (cell for cell, _ in set(standing).symmetric_difference(world.level.bodies.items()))
    require_none("pushes", "the level has lost track of who is at", lost)
    require_none(
        "walls", "a cloud is in a wall at", (c for c in world.level.clouds if grid[c].solid)
    )
