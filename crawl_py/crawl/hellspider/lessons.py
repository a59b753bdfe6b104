"""What she takes from a fight, as events. These functions change nothing."""

from collections.abc import Iterator

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.hellspider import GIFTS, GIFTS_FOR_SKIPPING, Gift
from crawl_py.core.rng import Rng
from crawl_py.crawl.hellspider import guardian
from crawl_py.crawl.hellspider.history import Saga, fold
from crawl_py.engine.events import Event
from crawl_py.trackers import defence, habits
from crawl_py.trackers.events import CountersHalved, GiftGained, PowerGained
from crawl_py.trackers.terms import Gain


def gains_from_defeat(content: Content, saga: Saga, rng: Rng) -> Iterator[Event]:
    """`saga` has taken in the end of the fight."""
    if saga.preset.defence:
        is_drawn = saga.preset.defence == "drawn"
        for event in _draws(saga, rng) if is_drawn else guardian.gain_events(saga.defence):
            yield _with_its_fights(saga, event) if isinstance(event, PowerGained) else event
    if saga.preset.grows:
        brands = sorted(b.id for b in content.brands.values() if b.element or b.venom)
        for choices in GIFTS[evolve(saga, fight=saga.fight - 1).row + 1 : saga.row + 1]:
            gift = rng.choice([gift for gift in choices if gift not in saga.gifts])
            yield GiftGained(gift, rng.choice(brands) if gift == "brand" else None)


def _with_its_fights(saga: Saga, event: PowerGained) -> PowerGained:
    return evolve(event, fights=saga.fed_in.get(event.gain.cause) or (saga.fight - 1,))


def _draws(saga: Saga, rng: Rng) -> Iterator[Event]:
    for left in range(defence.POWERS_PER_RETURN, 0, -1):
        event = defence.gained(saga.defence, _next_gain(saga, left, rng))
        saga = fold(saga, event)
        yield event
    yield CountersHalved()


def _next_gain(saga: Saga, left: int, rng: Rng) -> Gain:
    """The first draw is a habit's, and so is the second if no other counter is open."""
    owed, stacks = defence.answers_owed(saga.defence), saga.preset.armour_stacks
    if saga.preset.learns_habits and habits.weights(saga.habits) and len(owed) < left:
        has_more = saga.defence.owes_toll or defence.open_counters(saga.defence, stacks=stacks)
        if left == defence.POWERS_PER_RETURN or not has_more:
            return habits.next_gain(saga.habits, rng)
    return defence.next_gain(saga.defence, rng, stacks=stacks)


def gifts_for_skipping(saga: Saga, rng: Rng) -> Iterator[GiftGained]:
    for choices in GIFTS_FOR_SKIPPING:
        if left := _not_yet_had(saga, choices):
            yield GiftGained(rng.choice(left), cause="skipped")


def gift_for_fleeing(saga: Saga, rng: Rng) -> GiftGained:
    left = [gift for choices in GIFTS_FOR_SKIPPING for gift in _not_yet_had(saga, choices)]
    return GiftGained(rng.choice(left), cause="fled")


def _not_yet_had(saga: Saga, choices: tuple[Gift, ...]) -> list[Gift]:
    """Only speed can come twice."""
    return [gift for gift in choices if gift == "speed" or gift not in saga.gifts]
