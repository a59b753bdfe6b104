"""Turning events into messages. Nothing is told that the hero's side did not see."""

from collections.abc import Callable, Mapping

from crawl_py.content.items import Item
from crawl_py.core import words
from crawl_py.crawl import events as ev
from crawl_py.crawl.messages.combat import tell_combat
from crawl_py.crawl.messages.gods import tell_gods
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.messages.hellspider import tell_hellspider
from crawl_py.crawl.messages.loot import tell_loot
from crawl_py.crawl.messages.monsters import tell_monsters
from crawl_py.crawl.messages.portals import tell_portals
from crawl_py.crawl.messages.refinements import subject_name
from crawl_py.crawl.messages.ways import tell_ways
from crawl_py.engine.events import Damaged, Event, Missed, Refused, Sighted
from crawl_py.engine.log import Message

_STRUGGLES = {
    "hold": "You fail to pull free.",
    "wall": "You bump into a wall.",
    "confusion": "You stagger off course.",
}
_HANDLING = {
    "dropped": "You drop {}.",
    "unequipped": "You put away {}.",
    "enchanted": "It glows: you now have {}.",
}
_ORDERS = {
    "attack": "attack",
    "retreat": "fall back",
    "stop": "stop attacking",
    "guard": "guard this place",
    "follow": "follow you",
}


def tell(voice: Narrator, event: Event) -> Message | None:
    if only_teller := _ONLY_TELLER_OF.get(type(event)):
        return only_teller(voice, event)
    for teller in _TELLERS:
        if message := teller(voice, event):
            return message
    return None


def _tell_movement(voice: Narrator, event: Event) -> Message | None:
    match event:
        case Refused():
            return Message(event.reason)
        case ev.Moved(gait="blink" | "teleport") if voice.sees(event.actor):
            return Message(f"{voice.does(event.actor, event.gait)}.")
        case ev.Moved(gait="knockback") if voice.sees(event.actor):
            return Message(f"{voice.does(event.actor, 'are')} hurled back.")
        case ev.Moved(gait="pull") if voice.sees(event.actor):
            return Message(f"{voice.does(event.actor, 'are')} dragged in.")
        case ev.Struggled(against="wall") if event.terrain and voice.is_you(event.actor):
            terrain = voice.content.terrain[event.terrain]
            how = "bump into" if terrain.solid else "stop at the edge of"
            return Message(f"You {how} {words.the(terrain.name)}.", "warning")
        case ev.Struggled() if voice.is_you(event.actor):
            return Message(_STRUGGLES[event.against], "warning")
        case ev.Thwarted() if voice.is_you(event.actor):
            return Message(event.reason, "warning")
        case ev.DoorMoved() if voice.sees(event.actor):
            verb = "open" if event.opened else "close"
            return Message(f"{voice.does(event.actor, verb)} a door.")
        case ev.Struck(met_somebody=False) if voice.is_you(event.actor):
            return Message("You hit nothing.")
        case ev.Ambushed() if voice.is_you(event.actor):
            text = "The rune hauls you upward. Spiders skitter from the stairs ahead!"
            return Message(text, "omen")
        case ev.ClockStruck(turns_left=0) if voice.is_you(event.actor):
            text = "Unseen silk tightens. You lose a tenth of your health for good."
            return Message(text, "danger")
        case ev.ClockStruck() if voice.is_you(event.actor):
            left = words.counted(event.turns_left, "turn")
            return Message(f"Unseen silk settles on you. Reach a new level in {left}.", "warning")
        case ev.Travelled():
            return _tell_journey(voice, event)
        case ev.Shouted() if event.actor.is_hero:
            return Message(f"{voice.does(event.actor, 'shout')}!")
        case ev.Shouted() if voice.sees(event.actor):
            shout = voice.content.monsters[event.actor.kind].shout
            return Message(f"{voice.acts(event.actor, shout)}!") if shout else None
    return None


def _tell_journey(voice: Narrator, event: ev.Travelled) -> Message:
    content = voice.content
    verb = "drop" if event.terrain == "shaft" else f"go {content.terrain[event.terrain].stairs}"
    text = f"You {verb} to {event.to.title(content)}."
    if event.first_visit and event.to.branch != event.origin.branch:
        branch = content.branches[event.to.branch]
        text = f"Welcome to {branch.title}!"
        text += f" {branch.portal.welcome}" if branch.portal and branch.portal.welcome else ""
    if not event.followers:
        return Message(text)
    names = words.listed(words.tallied(follower.name for follower in event.followers))
    return Message(f"{text} You are followed by {names}.", "warning")


def _tell_finds(voice: Narrator, event: Event) -> Message | None:
    content = voice.content
    match event:
        case ev.SteppedOn() if voice.is_you(event.actor):
            things = [content.item_name(item) for item in event.items]
            if event.terrain:
                things.append(event.sign or words.a(content.terrain[event.terrain].name))
            is_fixture = event.terrain and not content.terrain[event.terrain].stairs
            hint = " Press >." if is_fixture else ""
            return Message(f"You see here {words.listed(things)}.{hint}")
        case Sighted() if event.side == voice.side:
            return _tell_sighting([foe.name for foe in event.foes])
        case ev.Discovered(item=Item() as item) if event.side == voice.side:
            if content.items[item.kind].category == "missile" and item.count == 1:
                return None  # It was just thrown there.
            return Message(f"Found {content.item_name(item)}.")
        case ev.Discovered() if event.side == voice.side:
            terrain = content.terrain[event.terrain or "floor"]
            return Message(f"Found {event.sign or words.a(terrain.name)}.")
        case ev.LevelCleared() if event.side == voice.side:
            return Message("The level falls quiet.", "good")
        case ev.Mapped() if event.side == voice.side:
            return Message("The shape of the level forms in your mind. X shows the map.", "good")
        case ev.GoldTaken() if voice.is_you(event.actor):
            return Message(f"You pick up {event.amount} gold, and have {event.total}.")
        case ev.Identified() if voice.is_you(event.actor):
            look, kind = content.items[event.look], content.items[event.kind]
            subject = words.sentence(words.does(words.the(look.name), "are"))
            return Message(f"{subject} {words.a(kind.name)}.", "good")
        case ev.Bought() if voice.is_you(event.actor):
            return Message(f"You pay {event.cost} gold.")
        case ev.ItemHandled() if voice.is_you(event.actor):
            return _tell_handling(voice, event)
    return None


def _tell_sighting(foes: list[str]) -> Message:
    """No sentence opens with a figure, but a filter written for DCSS may look for one."""
    verb = "come" if len(foes) > 1 or words.is_plural(foes[0]) else "comes"
    in_words, in_figures = (
        words.sentence(f"{words.listed(words.tallied(foes, spelt=spelt))} {verb} into view.")
        for spelt in (True, False)
    )
    return Message(in_words, "warning", wordings=(in_figures,), is_counted=False)


def _tell_handling(voice: Narrator, event: ev.ItemHandled) -> Message:
    name, kind = voice.content.item_name(event.item), voice.content.items[event.item.kind]
    if event.manner == "inscribed":
        return Message(f"{event.letter} - {name}.")
    if kind.category == "rune":
        text = f"You have {name}! Now climb to the surface: G, then 0, walks there."
        return Message(text, "omen")
    if event.manner == "picked-up":
        text = f"You now have {name} ({event.letter}).{' e equips it.' if kind.slot else ''}"
        return Message(text, wordings=(f"{event.letter} - {name}.",))  # As DCSS puts it.
    if event.manner == "equipped":
        return Message(f"You {'wield' if kind.weapon else 'put on'} {name}.")
    return Message(_HANDLING[event.manner].format(name))


def _tell_instructions(voice: Narrator, event: Event) -> Message | None:
    match event:
        case ev.AlliesOrdered() if voice.is_you(event.actor):
            whom = f" {words.the(event.target.name)}" if event.target else ""
            return Message(f"You order your allies to {_ORDERS[event.order]}{whom}.")
        case ev.WaypointsChanged() if voice.is_you(event.actor):
            added = [f"Waypoint {n} is set: G, then {n}, travels to it." for n in event.added]
            return Message(" ".join([*added, *(f"Waypoint {n} is gone." for n in event.deleted)]))
    return None


def _tell_growth(voice: Narrator, event: Event) -> Message | None:
    match event:
        case ev.LevelGained() if voice.is_you(event.actor):
            return Message(f"You have reached level {event.level}!", "good")
        case ev.RefinementsOffered() if voice.is_you(event.actor):
            return Message("You can choose a refinement. Press +.", "good")
        case ev.Refined() if voice.is_you(event.actor):
            refinement = voice.content.refinements[event.refinement]
            subject = subject_name(voice.content, refinement)
            return Message(f"You refine {subject} with {refinement.name}.", "good")
        case ev.SkillRose() if voice.is_you(event.actor):
            return Message(f"{words.title_from(event.skill)} skill rises to {event.level}.", "good")
        case ev.SkillTargetReached() if voice.is_you(event.actor):
            then = "m chooses another to train" if event.is_still_trained else "its training is off"
            return Message(f"{words.title_from(event.skill)} is at its target: {then}.", "good")
        case ev.SpellsChanged(spells=()) if voice.is_you(event.actor):
            return Message("The book holds nothing new.")
        case ev.SpellsChanged() if voice.is_you(event.actor):
            names = words.listed(voice.content.spells[spell].name for spell in event.spells)
            texts = {
                "found": f"You add {names} to your library. M memorises.",
                "memorised": f"You memorise {names}.",
                "forgot": f"You return {names} to your library.",
                "quivered": f"p now casts {names}.",
            }
            return Message(texts[event.manner], "good" if event.manner == "found" else "plain")
    return None


_TELLERS = (
    tell_monsters,
    _tell_movement,
    tell_combat,
    _tell_finds,
    tell_loot,
    _tell_growth,
    tell_gods,
    tell_hellspider,
    _tell_instructions,
    tell_ways,
    tell_portals,
)
# The commonest events go straight to the one teller that has words for them.
_ONLY_TELLER_OF: Mapping[type[Event], Callable[[Narrator, Event], Message | None]] = {
    ev.Moved: _tell_movement,
    **dict.fromkeys((Damaged, Missed), tell_combat),
    **dict.fromkeys((Sighted, ev.Discovered, ev.SteppedOn), _tell_finds),
}
