"""Messages for monsters' tricks, speeches and marked attacks."""

from collections.abc import Mapping

from crawl_py.content.patterns import MarkedPattern
from crawl_py.core.words import a, sentence
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.monsters.events import (
    CellsMarked,
    HeadSevered,
    MarksStruck,
    SealBroken,
    Spoke,
    Spun,
    Trick,
    TrickPlayed,
)
from crawl_py.engine.events import Event
from crawl_py.engine.log import Message
from crawl_py.trackers.terms import HELLSPIDER

TRICKS: Mapping[Trick, str] = {
    "mend": "chants over {other}.",
    "drum": "urges {other} on.",
    "fetch": "shakes {other} awake!",
    "raise": "calls a corpse to its feet!",
    "split": "splits in two!",
    "lunge": "lunges after {other}!",
    "jab": "jabs over {other}!",
    "stumble": "mirrors {other}, and stumbles!",
    "yank": "yanks on the leash!",
    "swap": "trades places with {other}!",
    "dowse": "wakes a ley stone under {other}!",
    "siphon": "drinks a ley stone dark.",
}
# By the name of a marked attack: what its maker does as it marks the cells.
WINDUPS = {
    "beam": "rings on a rising note",
    "burst": "swells up",
    "charge": "lowers its horns",
    "fan": "draws a great breath",
    "flail": "whirls its weapon wide",
    "hurl": "heaves up a boulder",
    "lasso": "swings its line",
    "net": "whirls a net",
    "pounce": "coils to pounce",
    "reap": "spreads its blades",
    "shot": "takes careful aim",
    "spray": "hisses and takes aim",
    "sweep": "draws back for a great sweep",
    "thrust": "draws back to thrust",
    "trade": "eyes the spot where you stand",
    "tremor": "sets the ground trembling",
}
# An attack that is not here `finds nobody` or `falls on the marked cells`. Its blows may
# still miss, so no wording says that it hurts.
_MISSES_AND_HITS = {
    "burst": ("bursts harmlessly", "bursts"),
    "hurl": ("hurls the boulder wide", "brings the boulder down"),
    "net": ("casts the net on bare ground", "brings the net down"),
    "sweep": ("sweeps the empty air", "sweeps through every marked cell"),
    "trade": ("snatches at an empty spot", "twists space, to trade places"),
}


def tell_monsters(voice: Narrator, event: Event) -> Message | None:
    match event:
        case Spoke() if voice.sees(event.actor):
            return Message(f'{voice.does(event.actor, "say")}, "{event.words}"', "omen")
        case SealBroken() if voice.sees(event.actor):
            return Message(f"{voice.does(event.actor, 'break')} the seal. The ghost stirs!", "omen")
        case TrickPlayed() if voice.sees(event.actor) or voice.sees(event.other):
            trick = voice.acts(event.actor, TRICKS[event.trick])
            return Message(trick.replace("{other}", voice.name(event.other)), "warning")
        case HeadSevered() if voice.sees(event.target):
            if event.sealed:
                loss = voice.does(event.target, "lose a head")
                return Message(f"{loss}, and the stump is seared shut.", "good")
            return Message(voice.acts(event.target, "loses a head, and grows two more!"), "danger")
        case CellsMarked() if voice.sees(event.actor):
            return Message(_warning(voice, event), "danger")
        case MarksStruck() if voice.sees(event.actor):
            miss, hit = _miss_and_hit(voice, event)
            return Message(hit, "danger") if event.caught else Message(miss, "good")
        case Spun() if voice.sees(event.actor):
            deed = "drop a spiderling" if event.what == "spawn" else "fling webs"
            return Message(f"{voice.does(event.actor, deed)}.")
    return None


def _warning(voice: Narrator, event: CellsMarked) -> str:
    pattern = _pattern_of(voice, event)
    if pattern and event.beat:
        return f"Her {pattern.name} comes on again. Keep off the marked cells!"
    if event.beat:
        whose = sentence(voice.whose(event.actor))
        return f"{whose} {event.manner} comes on again. Keep off the marked cells!"
    windup = pattern.windup if pattern else WINDUPS.get(event.manner) or _own_windup(voice, event)
    return f"{voice.acts(event.actor, windup)}. Step off the marked cells!"


def _own_windup(voice: Narrator, event: CellsMarked) -> str:
    tricks = voice.content.monsters[event.actor.kind].tricks
    return tricks.signature.windup if tricks and tricks.signature else f"readies {a(event.manner)}"


def _pattern_of(voice: Narrator, event: CellsMarked | MarksStruck) -> MarkedPattern | None:
    return voice.content.patterns.get(event.manner) if event.actor.kind == HELLSPIDER else None


def _miss_and_hit(voice: Narrator, event: MarksStruck) -> tuple[str, str]:
    name = event.manner
    if name in _MISSES_AND_HITS:
        miss, hit = _MISSES_AND_HITS[name]
        return f"{voice.acts(event.actor, miss)}.", f"{voice.acts(event.actor, hit)}!"
    if event.actor.kind == HELLSPIDER:
        name = pattern.name if (pattern := _pattern_of(voice, event)) else name
        return f"Her {name} finds nobody.", f"Her {name} falls with all her strength!"
    whose = sentence(voice.whose(event.actor))
    return f"{whose} {name} finds nobody.", f"{whose} {name} falls on the marked cells!"
