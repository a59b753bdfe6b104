"""Joining like events into one sentence: `Two jackals bite you for 2 and 3.`"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from crawl_py.core.words import base_form, in_words, listed, plural, sentence
from crawl_py.crawl import events as ev
from crawl_py.crawl.messages.combat import harm_of, hit_by, verb_of
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.engine.components import Who
from crawl_py.engine.events import Damaged, Died, Event, Faded, Missed, StatusBegan
from crawl_py.engine.log import Message


class Told(NamedTuple):
    event: Event
    message: Message


class _Likeness(NamedTuple):
    """Events with equal ones are joined, by `wording`. An aside does not part its neighbours."""

    wording: Callable[[Narrator, Sequence[Told]], str]
    about: Hashable = None
    is_aside: bool = False


def joined(voice: Narrator, told: Sequence[Told]) -> Iterator[Message]:
    """A joined message keeps its parts' wordings, for the player's filters to find."""
    if len(told) == 1:
        yield told[0].message
        return
    groups: list[tuple[_Likeness | None, list[Told]]] = []
    growing: dict[_Likeness, list[Told]] = {}
    for each in told:
        likeness = _likeness(voice, each)
        if likeness and likeness in growing:
            growing[likeness].append(each)
            continue
        if not (likeness and likeness.is_aside):
            growing.clear()
        groups.append((likeness, group := [each]))
        if likeness:
            growing[likeness] = group
    for likeness, group in groups:
        messages = [each.message for each in group]
        if likeness and len(group) > 1 and (text := likeness.wording(voice, group)):
            yield evolve(messages[0], text=text, wordings=tuple(m.text for m in messages))
        else:
            yield from messages


def _likeness(voice: Narrator, told: Told) -> _Likeness | None:
    """Magic that hits the hero stands out alone."""
    match event := told.event:
        case Damaged(source=Who() as source) if event.verb and voice.is_you(event.target):
            is_plain = event.amount and not event.resisted and voice.sees(source)
            attack = source.name, source.side, verb_of(event)
            return _Likeness(_blows, attack) if is_plain else None
        case Damaged() if voice.sees(event.target) and not voice.is_you(event.target):
            return _Likeness(_hits, (hit_by(voice, event), event.time))
        case Died(manner="wounds") if voice.is_you(event.source) and not event.target.is_hero:
            return _Likeness(_kills)
        case ev.Discovered():
            return _Likeness(_finds)
    if deed := _deed(voice, told):
        is_aside = isinstance(event, StatusBegan | ev.Poisoned | ev.Moved)
        return _Likeness(_alike_deeds, deed, is_aside)
    return None


def _subject(event: Event) -> Who | None:
    match event:
        case ev.Shouted() | ev.Moved():
            return event.actor
        case Missed(manner="dodged" | "fumbled" | "warded"):
            return event.source
        case Missed() | Died() | Faded() | StatusBegan() | ev.Poisoned():
            return event.target
    return None


def _deed(voice: Narrator, told: Told) -> str:
    """The words after a monster's name, if they would do as well for several monsters."""
    subject, text = _subject(told.event), told.message.text
    if subject is None or subject.is_hero or not voice.sees(subject):
        return ""
    before, name, deed = text.partition(f"{sentence(voice.name(subject))} ")
    return deed if name and not before and " its" not in deed else ""


def _together(voice: Narrator, creatures: Iterable[Who]) -> str:
    """`two jackals and the rat`."""
    alike: dict[str, dict[int, Who]] = {}
    for creature in creatures:
        alike.setdefault(voice.name(creature), {})[creature.id] = creature
    names = []
    for name, (first, *others) in ((name, group.values()) for name, group in alike.items()):
        whose = "of your " if first.side == voice.side else ""
        names.append(f"{in_words(1 + len(others))} {whose}{plural(first.name)}" if others else name)
    return listed(names)


def _hits(voice: Narrator, group: Sequence[Told]) -> str:
    """`Hailstorm hits the orc for 5, another for 3 and the rat for 4.`"""
    hits = [each.event for each in group if isinstance(each.event, Damaged)]
    names = [voice.name(hit.target) for hit in hits]
    ids = [hit.target.id for hit in hits]
    hits.sort(key=lambda hit: (names.index(voice.name(hit.target)), ids.index(hit.target.id)))
    victims = []
    for last, hit in zip([None, *hits], hits, strict=False):
        victim = voice.name(hit.target)
        if last and voice.name(last.target) == victim:
            victim = "again" if last.target.id == hit.target.id else "another"
        victims.append(f"{victim} {harm_of(hit)}")
    return f"{hit_by(voice, hits[0])} {listed(victims)}."


def _blows(voice: Narrator, group: Sequence[Told]) -> str:
    blows = [each.event for each in group if isinstance(each.event, Damaged)]
    attackers = {blow.source.id: blow.source for blow in blows if blow.source}
    attack = hit_by(voice, blows[0])
    if len(attackers) > 1:
        attack = f"{sentence(_together(voice, attackers.values()))} {verb_of(blows[0])}"
    return f"{attack} you for {listed(str(blow.amount) for blow in blows)}."


def _kills(voice: Narrator, group: Sequence[Told]) -> str:
    dead = (each.event.target for each in group if isinstance(each.event, Died))
    return f"You kill {_together(voice, dead)}!"


def _finds(voice: Narrator, group: Sequence[Told]) -> str:
    things = [each.message.text.removeprefix("Found ").removesuffix(".") for each in group]
    return f"Found {listed(things)}." if len(set(things)) == len(things) else ""


def _alike_deeds(voice: Narrator, group: Sequence[Told]) -> str:
    """Nothing, if one monster did it again: the log counts that as a repeat."""
    subjects = {who.id: who for each in group if (who := _subject(each.event))}
    if len(subjects) == 1:
        return ""
    return f"{sentence(_together(voice, subjects.values()))} {base_form(_deed(voice, group[0]))}"
