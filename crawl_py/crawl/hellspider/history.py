"""The `Saga`: her state between fights. Only `fold` changes it, so the event log rebuilds it."""

from collections.abc import Iterable, Mapping
from functools import reduce

from attrs import evolve, field

from crawl_py.content.hellspider import LAST_ROW, Gift, Growth
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.hellspider.presets import PRESETS, Preset
from crawl_py.engine.events import Damaged, Event
from crawl_py.trackers import defence, habits, offence
from crawl_py.trackers import events as ev
from crawl_py.trackers.defence import Defence
from crawl_py.trackers.habits import Habits
from crawl_py.trackers.offence import Offence
from crawl_py.trackers.terms import HELLSPIDER, Power

NEST_DEPTHS = range(3, 8)

SAGA_EVENTS: tuple[type[Event], ...] = (
    ev.SagaBegan, ev.HellspiderArrived, ev.HellspiderWithdrew, ev.FightEnded, ev.ChaseBegan,
    ev.PowerGained, ev.CountersHalved, ev.GiftGained, ev.LimbMet, Damaged,
)  # fmt: skip


@frozen
class Saga:
    """The Hellspider's state across all her fights, with what she has learnt in them.

    `fight` is the one now due, from 1. It is also the level of the Nest that it is on.
    `fed_in` has the fights in which each counter grew, and `taught_by` those behind each power.
    """

    fights: int
    fight: int = 1
    defence: Defence = Defence()
    gifts: tuple[Gift, ...] = ()
    brand: str | None = None
    preset_name: str = "gauntlet"
    offence: Offence = Offence()
    left_at: int = 0
    chasing: bool = False
    habits: Habits = Habits()
    fed_in: Mapping[str, tuple[int, ...]] = field(factory=dict)
    taught_by: Mapping[Power, tuple[int, ...]] = field(factory=dict)
    fled_from: int = 0  # The last fight that she was paid for the hero's leaving.
    met: bool = False
    alone: bool = False  # She has no escort, as in a scene or a generated fight.

    @property
    def preset(self) -> Preset:
        return PRESETS[self.preset_name]

    @property
    def is_last_fight(self) -> bool:
        return self.fight == self.fights

    @property
    def slain(self) -> bool:
        return self.fight > self.fights

    @property
    def is_learning(self) -> bool:
        """Whether she has a return left."""
        return self.fight < self.fights

    @property
    def is_roaming(self) -> bool:
        """Whether she comes to the hero, and keeps no post."""
        return self.chasing or self.preset.appears == "hunting"

    @property
    def row(self) -> int:
        """The nearest row of the table, from 0."""
        return self.grown(Growth(0, 1))

    def grown(self, growth: Growth) -> int:
        """A number of the table at this fight, in proportion to the fights done, and rounded."""
        done, span = min(self.fight, self.fights) - 1, self.fights - 1
        return growth.first + (2 * growth.per_row * LAST_ROW * done + span) // (2 * span)

    def count(self, power: Power) -> int:
        return self.defence.powers.count(power)


def start_event(saga: Saga) -> ev.SagaBegan:
    brands = tuple(saga.offence.brands[limb] for limb in offence.shares(saga.offence))
    return ev.SagaBegan(saga.preset_name, saga.fights, brands, saga.offence.resets)


def new_saga(preset: str, fights: int, resets_weights: bool, rng: Rng) -> Saga:
    brands = offence.draw_brands(rng) if PRESETS[preset].learns_attack else ()
    return saga_from_events([ev.SagaBegan(preset, fights, brands, resets_weights)])


def fold(saga: Saga, event: Event) -> Saga:
    """The saga after one more event."""
    match event:
        case ev.SagaBegan():
            limbs = offence.new_offence(event.brands, event.resets_weights)
            return Saga(event.fights, preset_name=event.preset, offence=limbs)
        case ev.HellspiderArrived():
            saga = evolve(saga, fight=event.fight, met=True)
        case ev.HellspiderWithdrew():
            saga = evolve(saga, left_at=event.time)
        case ev.FightEnded():
            onward = event.final or saga.preset.appears != "hunting"
            saga = evolve(saga, fight=event.fight + onward, left_at=event.time)
        case ev.ChaseBegan():
            saga = evolve(saga, fight=saga.fights, chasing=True)
        case ev.GiftGained():
            saga = evolve(saga, gifts=(*saga.gifts, event.gift), brand=event.brand or saga.brand)
            saga = evolve(saga, fled_from=saga.fight) if event.cause == "fled" else saga
        case ev.PowerGained(gain=gain):
            fights = sorted({*saga.taught_by.get(gain.power, ()), *event.fights})
            saga = evolve(saga, taught_by={**saga.taught_by, gain.power: tuple(fights)})
        case Damaged() if event.target_kind != HELLSPIDER:
            return saga
    after = evolve(
        saga,
        defence=defence.observe(saga.defence, event),
        offence=offence.observe(saga.offence, event),
        habits=habits.observe(saga.habits, event),
    )
    return evolve(after, fed_in=_fed_in(saga, after))


def _fed_in(before: Saga, after: Saga) -> dict[str, tuple[int, ...]]:
    """A counter that has been halved to nothing forgets its fights."""
    old, fed = _counters(before), {}
    for counter, total in sorted(_counters(after).items()):
        fights = before.fed_in.get(counter, ())
        is_new = total > old.get(counter, 0) and before.fight not in fights
        fed[counter] = (*fights, before.fight) if is_new else fights
    return fed


def _counters(saga: Saga) -> dict[str, int]:
    return {**saga.defence.methods, **saga.defence.counters, **saga.habits.counters}


def saga_from_events(events: Iterable[Event]) -> Saga:
    """A log that does not say how she began is taken as a gauntlet of five."""
    return reduce(fold, events, Saga(fights=LAST_ROW + 1))
