"""Messages for blows, spells, statuses and deaths."""

from collections.abc import Callable

from crawl_py.content.catalogue import Content
from crawl_py.core.words import a, does, sentence, the, third_person
from crawl_py.crawl import events as ev
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.engine.components import Who
from crawl_py.engine.events import (
    Damaged,
    Died,
    Event,
    Faded,
    Missed,
    Restored,
    StatusBegan,
    StatusEnded,
    Summoned,
    Transformed,
)
from crawl_py.engine.log import Message, Tone

_USING = {"potion": "drink", "scroll": "read", "wand": "zap", "missile": "throw"}
_EXITS = {
    "banished": "is banished",
    "pacified": "leaves in peace",
    "drowned": "falls in and drowns",
}


def tell_combat(voice: Narrator, event: Event) -> Message | None:
    content = voice.content
    match event:
        case Damaged() if voice.sees(event.target) and event.cause != "poison":
            return _tell_damage(voice, event)
        case Damaged() if voice.is_you(event.source) and event.verb:
            return _tell_damage(voice, event)  # A blow is felt to land, even on the unseen.
        case Missed() if voice.sees(event.target) or (
            voice.is_you(event.source) and event.cause == "melee"
        ):
            return Message(_miss(voice, event))
        case Died() if voice.is_you(event.target):
            return Message("You die...", "danger")
        case Died(manner="banished" | "pacified" | "drowned") if voice.sees(event.target):
            return Message(f"{voice.acts(event.target, _EXITS[event.manner])}.", "good")
        case Died() if voice.sees(event.target):
            if voice.is_you(event.source):
                return Message(f"You kill {voice.name(event.target)}!", "good")
            return Message(f"{voice.does(event.target, 'die')}.")
        case ev.Flared(manner="blast") if voice.side in event.seen_by:
            return Message(f"{_cause_does(voice, event.cause, 'burst')}!")
        case ev.Flared(manner="fall") if voice.side in event.seen_by:
            return Message(f"{_cause_does(voice, event.cause, 'fall')} on the marked cells!")
        case ev.Flared(manner="storm") if voice.side in event.seen_by:
            return Message(f"{_cause_does(voice, event.cause, 'fall')}!")
        case Summoned() if voice.sees(event.ally):
            return Message(f"{sentence(does(a(event.ally.name), 'appear'))}.")
        case Transformed() if voice.sees(event.target):
            return Message(f"{voice.does(event.target, 'turn')} into {a(event.into.name)}.")
        case ev.TrapSprung() if voice.is_you(event.actor):
            return Message(f"You set off {a(content.terrain[event.trap].name)}!", "warning")
        case Faded() if voice.sees(event.target):
            return Message(f"{voice.does(event.target, 'fade')}.")
        case ev.SpellCast() if voice.sees(event.actor):
            spell = content.spells[event.spell]
            if spell.charge:
                charges = voice.does(event.actor, "begin")
                text = f"{charges} to charge {_title_or(a, spell.name)}."
                return Message(text, "plain" if voice.is_you(event.actor) else "warning")
            if spell.verb:
                return Message(f"{voice.acts(event.actor, spell.verb)}.")
            is_boon = voice.is_you(event.actor) and _is_granted(content, spell.id)
            verb = "invoke" if is_boon else "cast"
            return Message(f"{voice.does(event.actor, verb)} {_title_or(a, spell.name)}.")
        case ev.TechniqueUsed() if voice.sees(event.actor):
            name = event.name or content.techniques[event.technique].name
            parry = _parries(voice, event.parried_by)
            return Message(f"{voice.does(event.actor, 'use')} {_title_or(a, name)}.{parry}")
        case ev.FollowedThrough(fed=True) if voice.sees(event.actor):
            return Message(f"{voice.does(event.actor, 'devour')} the corpse.", "good")
        case ev.Miscast() if voice.sees(event.actor):
            name = _title_or(a, content.spells[event.spell].name)
            return Message(
                f"{voice.does(event.actor, 'miscast')} {name}, and it lashes back.", "warning"
            )
        case ev.ItemUsed() if voice.sees(event.actor):
            kind = content.items[event.item]
            spent = " It crumbles." if kind.category == "wand" and not event.left else ""
            using = voice.does(event.actor, _USING.get(kind.category, "use"))
            return Message(f"{using} {a(kind.name)}.{spent}")
    return _tell_condition(voice, event)


def _is_granted(content: Content, spell: str) -> bool:
    return any(boon.ability == spell for god in content.gods.values() for boon in god.all_boons)


def _tell_damage(voice: Narrator, event: Damaged) -> Message:
    victim = voice.victim(event.target, event.source if event.verb else None)
    tone: Tone = "danger" if event.amount and voice.is_you(event.target) else "plain"
    return Message(f"{hit_by(voice, event)} {victim} {harm_of(event)}.", tone)


def verb_of(blow: Damaged) -> str:
    return "stab" if blow.stab else blow.verb


def hit_by(voice: Narrator, event: Damaged) -> str:
    """`The jackal bites`, or `Hailstorm hits`."""
    if event.verb and event.source:
        return voice.does(event.source, verb_of(event))
    return _cause_does(voice, event.cause, "hit")


def harm_of(event: Damaged) -> str:
    note = " (resisted)" if event.resisted > 0 else " (weakness)" if event.resisted else ""
    return (f"for {event.amount}" if event.amount else "harmlessly") + note


def _miss(voice: Narrator, event: Missed) -> str:
    if event.manner == "fumbled":
        return f"{voice.does(event.source, 'fumble')} in the water."
    if event.manner == "resisted":
        return f"{voice.does(event.target, 'resist')}."
    if event.manner == "immune":
        return f"{voice.does(event.target, 'are')} unaffected by {_cause_name(voice, event.cause)}."
    if event.manner == "warded":
        return f"{voice.does(event.source, 'are')} warded off."
    if event.cause in ("melee", "shot"):
        return f"{voice.does(event.source, 'miss')} {voice.victim(event.target, event.source)}."
    return f"{_cause_does(voice, event.cause, 'miss')} {voice.name(event.target)}."


def _cause_name(voice: Narrator, cause: str) -> str:
    return _title_or(the, voice.content.cause_name(cause))


def _cause_does(voice: Narrator, cause: str, verb: str) -> str:
    means = _cause_name(voice, cause)
    return f"{means} {third_person(verb)}" if means[0].isupper() else sentence(does(means, verb))


def _title_or(article: Callable[[str], str], name: str) -> str:
    """A spell's capitalised name is one title, however it ends: `Summon rats`."""
    return name if name[0].isupper() else article(name)


def _tell_condition(voice: Narrator, event: Event) -> Message | None:
    statuses = voice.content.statuses
    match event:
        case Restored() if voice.is_you(event.target):
            if event.mp < 0 or event.hp < 0:
                return Message(f"You lose {-event.mp} MP.", "warning") if event.mp else None
            gains = [f"{n} {unit}" for n, unit in ((event.hp, "HP"), (event.mp, "MP")) if n]
            return Message(f"You regain {' and '.join(gains)}.", "good")
        case Restored() if voice.sees(event.target) and event.hp > 0:
            return Message(f"{voice.does(event.target, 'heal')} {event.hp} HP.")
        case StatusBegan() if voice.is_you(event.target) and statuses[event.status].starts:
            kind = statuses[event.status]
            return Message(kind.starts, "good" if kind.good else "warning")
        case StatusBegan() if voice.sees(event.target) and statuses[event.status].starts_other:
            return Message(f"{voice.acts(event.target, statuses[event.status].starts_other)}.")
        case StatusEnded() if voice.is_you(event.target) and statuses[event.status].ends:
            return Message(statuses[event.status].ends)
        case ev.Poisoned() if voice.is_you(event.target):
            return Message(f"You are {'more ' if event.again else ''}poisoned.", "warning")
        case ev.Poisoned(again=False) if voice.sees(event.target):
            return Message(f"{voice.does(event.target, 'are')} poisoned.")
        case ev.PoisonEnded() if voice.is_you(event.target):
            return Message("The poison has run its course.")
    return None


def _parries(voice: Narrator, foes: tuple[Who, ...]) -> str:
    if len(foes) > 1:
        return f" {len(foes)} wary foes parry half."
    return f" {voice.does(foes[0], 'parry')} half." if foes else ""
