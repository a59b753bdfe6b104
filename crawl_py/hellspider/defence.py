"""The defence tracker: a pure fold over the event log, and the powers drawn from it."""

from collections.abc import Mapping
from typing import Literal

from attrs import evolve, field, frozen

from crawl_py.core.rng import Rng
from crawl_py.engine.events import Damaged, Event

HELLSPIDER = "hellspider"
POWERS_PER_RETURN = 2
TOP_PIPS = 3

Power = Literal[
    "fire", "cold", "electricity", "poison", "negative",
    "retribution", "carry-on", "warding", "mr", "ac", "ev", "hp", "vigilance",
]  # fmt: skip

# What each counter can give. A power that is listed again can be gained again.
_STOCK: Mapping[str, tuple[Power, ...]] = {
    "fire": ("fire", "fire", "fire"),
    "cold": ("cold", "cold", "cold"),
    "poison": ("poison", "poison", "poison"),
    "negative": ("negative", "negative", "negative"),
    "electricity": ("electricity",),
    "allies": ("retribution", "carry-on", "warding"),
    "plain": ("ac", "ev"),
}


@frozen
class Gain:
    """`cause` is the counter that was drawn, `stab`, or `toll` for the price of electricity."""

    power: Power
    cause: str


@frozen
class Defence:
    counters: Mapping[str, int] = field(factory=dict)
    powers: tuple[Power, ...] = ()
    stabbed: bool = False
    owes_toll: bool = False


def observe(defence: Defence, event: Event) -> Defence:
    if not isinstance(event, Damaged) or event.target_kind != HELLSPIDER:
        return defence
    unaided = not (event.by_ally or event.hexed)
    shares = {
        event.element: event.elemental,
        "allies": event.amount if event.by_ally else 0,
        "hexes": event.amount if event.hexed else 0,
        "plain": event.amount - event.elemental if unaided else 0,
    }
    counters = dict(defence.counters)
    for counter, amount in shares.items():
        if amount > 0:
            counters[counter] = counters.get(counter, 0) + amount
    return evolve(defence, counters=counters, stabbed=defence.stabbed or event.stab)


def weights(defence: Defence) -> list[tuple[str, int]]:
    """The counters, heaviest first. With nothing logged she thickens her hide."""
    return sorted(defence.counters.items(), key=lambda pair: (-pair[1], pair[0])) or [("plain", 1)]


def odds(defence: Defence) -> dict[str, float]:
    """The chance of each counter in her next draw."""
    total = sum(weight for _, weight in weights(defence))
    return {counter: weight / total for counter, weight in weights(defence)}


def adapt(defence: Defence, rng: Rng) -> tuple[Defence, tuple[Gain, ...]]:
    """Gain the powers of one return, then halve the counters."""
    gains = []
    for _ in range(POWERS_PER_RETURN):
        gain = _next_gain(defence, rng)
        gains.append(gain)
        owes_toll = gain.power == "electricity" or (defence.owes_toll and gain.cause != "toll")
        defence = evolve(defence, powers=(*defence.powers, gain.power), owes_toll=owes_toll)
    halved = {counter: total // 2 for counter, total in defence.counters.items() if total > 1}
    return evolve(defence, counters=halved, stabbed=False), tuple(gains)


def _next_gain(defence: Defence, rng: Rng) -> Gain:
    if defence.stabbed and "vigilance" not in defence.powers:
        return Gain("vigilance", "stab")
    if defence.owes_toll:
        return Gain("hp", "toll")
    counter = rng.weighted(weights(defence))
    if counter == "hexes":
        return Gain("mr", counter)
    stock = _STOCK.get(counter, ())
    left = [power for power in stock if defence.powers.count(power) < stock.count(power)]
    return Gain(rng.choice(left) if left else "hp", counter)
