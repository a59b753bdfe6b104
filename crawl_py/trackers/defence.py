"""How her defence learns: it counts damage by kind, and her new powers are drawn by the counts."""

from collections.abc import Iterator, Mapping

from attrs import evolve, field

from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.engine.events import Damaged, Event
from crawl_py.trackers.counters import added, halved, ranked, shares_of
from crawl_py.trackers.events import CountersHalved, FightEnded, PowerGained
from crawl_py.trackers.terms import HELLSPIDER, Gain, Power

POWERS_PER_RETURN = 2
TOP_PIPS = 3

# What each counter can give. A power that is listed again can be gained again.
_POWERS_BY_COUNTER: Mapping[str, tuple[Power, ...]] = {
    "fire": ("fire", "fire", "fire"),
    "cold": ("cold", "cold", "cold"),
    "poison": ("poison", "poison", "poison"),
    "negative": ("negative", "negative", "negative"),
    "electricity": ("electricity",),
    "allies": ("retribution", "carry-on", "warding"),
    "plain": ("ac", "ev"),
}
# Each of these works once: the next power is always the answer to it.
_POWERS_BY_TRICK: Mapping[str, Power] = {
    "pacified": "implacable",
    "banished": "unbanishable",
    "drowned": "jumps-clear",
    "stab": "vigilance",
}


@frozen
class Defence:
    """`counters` is the damage taken by kind; `methods`, the same by the guardian's finer kinds.

    Resisting electricity is strong, so she then `owes_toll`: her next power is only HP.
    """

    counters: Mapping[str, int] = field(factory=dict)
    powers: tuple[Power, ...] = ()
    stabbed: bool = False
    owes_toll: bool = False
    beaten_by: str = "wounds"
    methods: Mapping[str, int] = field(factory=dict)


def observe(defence: Defence, event: Event) -> Defence:
    match event:
        case Damaged() if event.target_kind == HELLSPIDER:
            return _wounded(defence, event)
        case FightEnded():
            return evolve(defence, beaten_by=event.manner)
        case PowerGained(gain=gain):
            owes_toll = gain.power == "electricity" or (defence.owes_toll and gain.cause != "toll")
            return evolve(defence, powers=(*defence.powers, gain.power), owes_toll=owes_toll)
        case CountersHalved():
            counters, methods = halved(defence.counters), halved(defence.methods)
            return Defence(counters, defence.powers, owes_toll=defence.owes_toll, methods=methods)
    return defence


def _wounded(defence: Defence, event: Damaged) -> Defence:
    shares = {
        "allies": event.amount if event.by_ally else 0,
        "hexes": event.amount if event.hexed else 0,
    }
    elemental = 0 if event.element == "physical" else event.elemental
    shares[event.element] = elemental
    plain = 0 if event.by_ally or event.hexed else event.amount - elemental
    means = event.weapon or ("fast" if event.cause == "melee" else "conjuration")
    return evolve(
        defence,
        counters=added(defence.counters, {**shares, "plain": plain}),
        methods=added(defence.methods, {**shares, means: plain}),
        stabbed=defence.stabbed or event.stab,
    )


def with_damage(defence: Defence, counter: str, amount: int) -> Defence:
    """For a mode that has counters of its own. A draw of one gives `hp`, and names it as cause."""
    return evolve(defence, counters=added(defence.counters, {counter: amount}))


def open_counters(defence: Defence, *, stacks: bool) -> list[tuple[str, int]]:
    """Those with something left to give, heaviest first."""
    counters = ranked(defence.counters)
    return [pair for pair in counters if possible_powers(defence, pair[0], stacks=stacks)]


def weights(defence: Defence, *, stacks: bool = False) -> list[tuple[str, int]]:
    """With no open counter she draws AC or EV; and with those spent, whatever is left."""
    if counters := open_counters(defence, stacks=stacks):
        return counters
    left = [c for c in (*_POWERS_BY_COUNTER, "hexes") if possible_powers(defence, c, stacks=stacks)]
    return [(counter, 1) for counter in (["plain"] if "plain" in left else left)]


def odds(defence: Defence, *, stacks: bool = False) -> dict[str, float]:
    """The chance of each counter in her next draw."""
    return shares_of(weights(defence, stacks=stacks))


def answers_owed(defence: Defence) -> list[Gain]:
    """The powers that tricks have earned her, which come before any draw."""
    tricks = (defence.beaten_by, "stab" if defence.stabbed else "")
    owed = (Gain(_POWERS_BY_TRICK[trick], trick) for trick in tricks if trick in _POWERS_BY_TRICK)
    return [gain for gain in owed if gain.power not in defence.powers]


def possible_powers(defence: Defence, counter: str, *, stacks: bool = False) -> list[Power]:
    """What a draw of this counter may give, each as likely as the next.

    If her armour `stacks`, AC and EV can be drawn again.
    """
    if counter not in _POWERS_BY_COUNTER:
        return ["mr" if counter == "hexes" else "hp"]
    stock = _POWERS_BY_COUNTER[counter]
    left = (power for power in stock if defence.powers.count(power) < stock.count(power))
    return list(stock if stacks and counter == "plain" else dict.fromkeys(left))


def draw(defence: Defence, rng: Rng) -> Iterator[Event]:
    """The events of one return: two powers, and then the counters halve."""
    for _ in range(POWERS_PER_RETURN):
        event = gained(defence, next_gain(defence, rng))
        defence = observe(defence, event)
        yield event
    yield CountersHalved()


def gained(defence: Defence, gain: Gain) -> PowerGained:
    return PowerGained(gain, defence.powers.count(gain.power) + 1)


def next_gain(defence: Defence, rng: Rng, *, stacks: bool = False) -> Gain:
    if owed := answers_owed(defence):
        return owed[0]
    if defence.owes_toll:
        return Gain("hp", "toll")
    counter = rng.weighted(weights(defence, stacks=stacks))
    power = rng.choice(possible_powers(defence, counter, stacks=stacks))
    return Gain(power, counter if counter in defence.counters else "guess")
