"""How the `guardian` preset learns: with no dice, she answers whatever hurt her most."""

from collections.abc import Iterator, Mapping

from crawl_py.engine.events import Event
from crawl_py.trackers.counters import ranked
from crawl_py.trackers.defence import Defence, answers_owed, gained, observe
from crawl_py.trackers.events import CountersHalved
from crawl_py.trackers.terms import Gain, Power

# These can be learned any number of times.
_REPEATABLE: Mapping[str, Power] = {
    "fast": "plating",
    "hard": "agility",
    "missile": "agility",
    "conjuration": "bulk",
    "hexes": "mr",
}
# These are learned in order, one lesson a defeat, until they run out.
_IN_ORDER: Mapping[str, tuple[tuple[Power, ...], ...]] = {
    "fire": (("fire", "fire"), ("fire", "fire-claws")),
    "cold": (("cold", "cold"), ("cold", "cold-claws")),
    "electricity": (("electricity",),),
    "poison": (("poison", "poison"), ("poison",)),
    "negative": (("negative", "negative"), ("negative",)),
    "allies": (("warding",), ("brood",)),
}
_BRANDS: tuple[Power, ...] = ("fire-claws", "cold-claws")


def lesson(defence: Defence, method: str) -> list[Power]:
    """What this method would teach her now. She takes only one brand."""
    if method in _REPEATABLE:
        return [_REPEATABLE[method]]
    branded = any(brand in defence.powers for brand in _BRANDS)
    taught: list[Power] = []
    for powers in _IN_ORDER[method]:
        taught += powers
        if defence.powers.count(powers[0]) < taught.count(powers[0]):
            return [power for power in powers if not (branded and power in _BRANDS)]
    return []


def next_gains(defence: Defence) -> list[Gain]:
    """The answer to a trick, or else to the heaviest method that still has something to teach."""
    if owed := answers_owed(defence):
        return owed
    for method, _ in ranked(defence.methods):
        if powers := lesson(defence, method):
            return [Gain(power, method) for power in powers]
    return [Gain("bulk", "plain")]


def gain_events(defence: Defence) -> Iterator[Event]:
    for gain in next_gains(defence):
        event = gained(defence, gain)
        defence = observe(defence, event)
        yield event
    yield CountersHalved()
