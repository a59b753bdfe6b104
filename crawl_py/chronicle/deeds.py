"""Messages for monsters' tricks, speeches and marked attacks outside the Nest."""

from collections.abc import Mapping

from crawl_py.ai.deeds import HeadSevered, Spoke, Trick, TrickPlayed
from crawl_py.ai.signals import CellsMarked, MarksStruck
from crawl_py.chronicle.grammar import Narrator
from crawl_py.chronicle.log import Message
from crawl_py.core.words import sentence
from crawl_py.engine.events import Event

_TRICKS: Mapping[Trick, str] = {
    "mend": "{actor} chants over {other}.",
    "drum": "{actor} drums {other} on.",
    "fetch": "{actor} shakes {other} awake!",
    "raise": "{actor} calls a corpse to its feet!",
    "split": "{actor} splits in two!",
}
# The wind-up, the miss and the hit.
_ASSAULTS = {
    "sweep": (
        "draws back for a great sweep",
        "sweeps the empty air",
        "sweeps through every marked cell",
    ),
    "hurl": ("heaves up a boulder", "hurls the boulder wide", "brings the boulder down"),
    "burst": ("swells up", "bursts harmlessly", "bursts"),
    "trade": (
        "eyes the spot where you stand",
        "snatches at an empty spot",
        "twists space, to trade places",
    ),
}


def tell_deed(voice: Narrator, event: Event) -> Message | None:
    match event:
        case Spoke() if voice.sees(event.actor):
            return Message(f'{voice.does(event.actor, "say")}, "{event.words}"', "omen")
        case TrickPlayed() if voice.sees(event.actor) or voice.sees(event.other):
            names = {"actor": voice.name(event.actor), "other": voice.name(event.other)}
            return Message(sentence(_TRICKS[event.trick].format(**names)), "warning")
        case HeadSevered() if voice.sees(event.target):
            loss = f"{voice.does(event.target, 'lose')} a head"
            if event.sealed:
                return Message(f"{loss}, and the stump is seared shut.", "good")
            return Message(f"{loss}, and grows two more!", "danger")
        case CellsMarked() if event.manner in _ASSAULTS and voice.sees(event.actor):
            windup = f"{sentence(voice.name(event.actor))} {_ASSAULTS[event.manner][0]}"
            return Message(f"{windup}. Step off the marked cells!", "danger")
        case MarksStruck() if event.manner in _ASSAULTS and voice.sees(event.actor):
            name, (_, miss, hit) = sentence(voice.name(event.actor)), _ASSAULTS[event.manner]
            if event.caught:
                return Message(f"{name} {hit}!", "danger")
            return Message(f"{name} {miss}.", "good")
    return None
