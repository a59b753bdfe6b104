"""Words for what happens in a fight. Only what the party saw is told."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from attrs import evolve

from crawl_py.core.words import a, counted, listed, sentence, tallied, the
from crawl_py.engine import events as engine
from crawl_py.engine.components import Who
from crawl_py.engine.events import Event
from crawl_py.engine.log import Message, Tone
from crawl_py.expedition.tactics import events as ev
from crawl_py.expedition.tactics.components import FOES, PARTY
from crawl_py.expedition.tactics.terms import (
    CONDITIONS,
    CRASH,
    CRITICAL,
    FALL,
    HEAT,
    OUTRIGHT,
    POISON,
)

_MOVES = {"push": "is knocked back", "pull": "is dragged along", "flee": "flees"}
_DEEDS = {
    "sentry": "sentry attack",
    "counter": "counterattack",
    "thorns": "wall",
    HEAT: "the crystal's heat",
    "ambush": "ambush",
    "shoot": "shot",  # Attacks are named by verbs, and these two do not serve as nouns.
    "engulf": "ooze",
}


def narrate(events: Iterable[Event]) -> list[Message]:
    events = list(events)
    # The rest after a battle is one line, not one for each wound and condition.
    ends = next((n for n, event in enumerate(events) if isinstance(event, ev.BattleEnded)), 0)
    start = ends
    while start and isinstance(
        events[start - 1], engine.Restored | engine.StatusEnded | engine.Faded
    ):
        start -= 1
    worded = [(event, text) for event in (*events[:start], *events[ends:]) if (text := tell(event))]
    told: list[Message] = []
    for key, run in groupby(worded, key=lambda pair: _likeness(pair[0])):
        alike, texts = zip(*run, strict=True)
        told += [evolve(texts[0], text=_together(alike))] if key and len(alike) > 1 else texts
    if told:
        return told
    deeds = (event for event in events if isinstance(event, ev.Acted) and event.actor.is_hero)
    names = ((deed.actor, deed.ability.replace("-", " ").title()) for deed in deeds)
    return [_say(hero, f"uses {name}, and nothing is seen to come of it") for hero, name in names]


def _likeness(event: Event) -> object:
    """Consecutive events with the same key share one line. None means a line of its own."""
    match event:
        case engine.StatusBegan(target, status):
            return status, target.side
        case engine.Restored(target):
            return target.side
        case engine.Summoned(actor):
            return actor.id
    return None


def _together(events: Sequence[Event]) -> str:
    first = events[0]
    if isinstance(first, engine.Summoned):
        brood = (event.ally.name for event in events if isinstance(event, engine.Summoned))
        return _say(first.actor, f"{_calls(first.actor)} {listed(tallied(brood))}").text
    if isinstance(first, engine.StatusBegan):
        names = Counter(_name(e.target) for e in events if isinstance(e, engine.StatusBegan))
        subjects = (name if count == 1 else counted(count, name) for name, count in names.items())
        return sentence(f"{listed(subjects)} are {CONDITIONS[first.status].word}.")
    healed: Counter[str] = Counter()
    for event in events:
        if isinstance(event, engine.Restored):
            healed[_name(event.target)] += event.hp
    return f"Healed: {listed(f'{name} {hp}' for name, hp in healed.items())}."


def _calls(summoner: Who) -> str:
    return "raises" if summoner.side == FOES else "summons"


def tell(event: Event) -> Message | None:
    """The words for one event, if it is one of a fight's and worth any."""
    match event:
        case engine.Damaged() if _is_seen(event.target):
            return _damage(event)
        case engine.Died(target) if _is_seen(target) and (target.side == FOES or target.is_hero):
            return _say(target, "dies", "good" if target.side == FOES else "danger")
        case engine.Died(target) if _is_seen(target):
            return _say(target, "is destroyed", "warning")
        case engine.Missed(source, target) if _is_seen(target):
            return _say(target, f"dodges {_name(source)}")
        case ev.Absorbed(target, _, amount, source, cause):
            means = _means(source, cause)
            return Message(sentence(f"{_name(target)}'s shield takes {amount} from {means}."))
        case engine.Restored(target, hp) if _is_seen(target):
            return _say(target, f"heals {hp}", "good")
        case engine.StatusBegan(target, status) if _is_seen(target) and status in CONDITIONS:
            bad = CONDITIONS[status].harmful and target.side == PARTY
            return _say(target, CONDITIONS[status].onset, "warning" if bad else "plain")
        case engine.StatusEnded(target, "stealth", False) if _is_seen(target):
            is_foe = target.side == FOES
            return _say(target, "comes out of hiding", "warning" if is_foe else "plain")
        case ev.Resisted(target, condition) if _is_seen(target):
            return _say(target, f"is not {CONDITIONS[condition].word}")
        case ev.Walked(actor, gait=gait) if gait in _MOVES and _is_seen(actor):
            return _say(actor, _MOVES[gait])
        case ev.Stopped(actor, by, "hidden"):
            return _say(actor, f"runs into {_name(by)}", "warning")
        case ev.Stopped(actor, by):
            return _say(by, f"stops {_name(actor)}")
        case ev.AttackWasted(actor, cause):
            return Message(sentence(f"{_means(actor, cause)} hits nothing."))
        case ev.AttackChanged(target, spoilt):
            return _say(target, "is startled out of its attack" if spoilt else "turns its attack")
        case ev.BrokeAway(actor):
            return _say(actor, "breaks away, which takes this turn's ability")
        case ev.Covered(actor, ward):
            return _say(actor, f"takes the blow for {_name(ward)}")
        case engine.Summoned(actor, ally) if _is_seen(ally):
            return _say(actor, f"{_calls(actor)} {a(ally.name)}")
        case engine.Transformed(target, into):
            return _say(target, f"becomes {a(into.name)}", "good")
        case engine.Faded(target) if _is_seen(target) and not target.is_hero:
            return _say(target, "crumbles" if target.side == FOES else "is gone")
        case ev.RaisingFoiled(actor, by):
            return _say(by, f"stops {_name(actor)} from raising the dead", "good")
        case ev.SpawnSensed(actor, where):
            return _say(actor, f"senses foes appearing in {where}", "warning")
        case engine.Sighted(foes=foes):
            return Message(f"In sight: {listed(tallied(f.name for f in foes))}.", "warning")
        case ev.BattleEnded():
            return Message("The battle is over, and the party binds its wounds.", "good")
    return None


def _damage(event: engine.Damaged) -> Message:
    target, source, amount = _name(event.target), event.via or event.source, event.amount
    means = _means(source, event.cause)
    tone: Tone = "warning" if event.target.side == PARTY else "plain"
    if event.cause == FALL:
        return _say(event.target, f"goes over the edge, and loses {amount}", "good")
    if event.cause == CRASH and source:
        return _say(event.target, f"crashes into {_name(source)} for {amount}", "good")
    if event.cause == POISON or source is None:
        return _say(event.target, f"takes {amount} from {means}", tone)
    if event.verb == OUTRIGHT:
        return Message(sentence(f"{means} fells {target} outright!"), "good")
    if event.verb == CRITICAL:
        return Message(sentence(f"{means} hits {target} for a critical {amount}!"), tone)
    return Message(sentence(f"{means} hits {target} for {amount}."), tone)


def _means(source: Who | None, cause: str) -> str:
    """As in `Wren's Fire Shot`, `the ogre's smash` or `poison`."""
    if cause == POISON:
        return "poison"
    deed = _DEEDS.get(cause, cause.replace("-", " "))
    if source is None:
        return deed
    return f"{_name(source)}'s {deed.title() if source.is_hero and cause not in _DEEDS else deed}"


def _is_seen(unit: Who) -> bool:
    return PARTY in unit.seen_by


def _name(unit: Who) -> str:
    if not _is_seen(unit):
        return "something"
    return unit.name if unit.is_hero else the(unit.name)


def _say(subject: Who, deed: str, tone: Tone = "plain") -> Message:
    return Message(sentence(f"{_name(subject)} {deed}."), tone)
