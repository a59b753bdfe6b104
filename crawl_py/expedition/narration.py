"""The words for the run's events. It leaves those of a fight to `tactics`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from crawl_py.core.words import a, counted, listed, tallied
from crawl_py.engine.events import Died, Event, Faded, Sighted
from crawl_py.engine.log import Message, Tone
from crawl_py.expedition import events as ev
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.offers.floor import module_name
from crawl_py.expedition.perks import gear_text, skill_text
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.events import Acted
from crawl_py.expedition.tactics.kinds import foe_kinds
from crawl_py.expedition.tactics.narration import narrate
from crawl_py.expedition.tactics.talents import MASTERY_LEVEL, talents

_ROSTER: Mapping[str, tuple[str, Tone]] = {
    "met": ("{name} {title} is here, and can be hired.", "omen"),
    "hired": ("{name} {title} joins the party.", "good"),
    "dismissed": ("{name} leaves the party.", "plain"),
    "forsaken": ("{name} is left behind in the dark.", "danger"),
    "fell": ("{name} {title} is gone.", "danger"),
    "unlocked": ("{name} is unlocked, and can start any later expedition.", "omen"),
}
_ORDERS = {
    "post": "{} takes up a post.",
    "run": "{} breaks into a run.",
    "escort": "The party closes round {}, and will move on at the end of each phase.",
    "recall": "{} awaits your orders.",
    "hold-fire": "{} will fight only when told to.",
    "open-fire": "{} will fight whatever is in reach.",
}
_CRYSTAL: Mapping[str, tuple[str, Tone]] = {
    "lifted": ("{} lifts the crystal. The whole floor stirs!", "warning"),
    "set-down": ("{} sets the crystal down.", "plain"),
    "dropped": ("The crystal rolls from {}'s hands!", "danger"),
}
_GEAR = {"found": "finds", "bought": "buys", "sold": "sells", "worn": "takes up", "stowed": "stows"}
_SIGHTS = {"merchant": "a merchant", "artifact": "an artifact", "switch": "a switch"}


def tell(events: Iterable[Event]) -> Iterator[Message]:
    events = list(events)
    told = (e for e in events if not _is_told_otherwise(e) and not _is_told_by_another(e, events))
    for is_ours, batch in groupby(told, lambda event: isinstance(event, ev.RunEvent)):
        if not is_ours:
            yield from narrate(list(batch))
            continue
        for event in batch:
            yield from _of_the_floor(event)
            yield from _of_the_party(event)


def _is_told_by_another(event: Event, events: Sequence[Event]) -> bool:
    """An opened room names its guards, and a rune that is found tells of the Shadowsense."""
    if isinstance(event, Sighted):
        rooms = (room for room in events if isinstance(room, ev.RoomOpened))
        guards = Counter(foe_kinds()[guard].name for room in rooms for guard in room.guards)
        return Counter(foe.name for foe in event.foes) <= guards
    return isinstance(event, Acted) and any(isinstance(other, ev.RuneFound) for other in events)


def _is_told_otherwise(event: Event) -> bool:
    """A lifted crystal and a hired stranger leave the board, and a beaten Hellspider may live."""
    units = catalogue().units
    if isinstance(event, Died):
        kind = units.get(event.target.kind)
        return bool(kind and (kind.rank == "boss" or kind.id == "burrow"))
    return isinstance(event, Faded) and event.target.kind in units


def _name(hero: str) -> str:
    return catalogue().heroes[hero].name


def _classes(callings: Iterable[str]) -> str:
    return listed(f"the {classes()[calling].name}" for calling in callings)


def _of_the_floor(event: Event) -> Iterator[Message]:
    data = catalogue()
    match event:
        case ev.FloorReached(depth=depth):
            floor = data.floors[depth - 1]
            yield Message(f"Floor {depth} of {len(data.floors)}: {floor.name}.", "omen")
            if floor.hellspider:
                yield Message("Silk hangs in the air. The Hellspider bars this exit.", "warning")
        case ev.RoomOpened():
            yield Message(f"The door opens on the {event.room}. You gain {event.gains}.")
            if sights := [_SIGHTS[find] for find in event.finds if find in _SIGHTS]:
                yield Message(f"It holds {listed(sights)}.", "good")
            if "rune" in event.finds:
                yield Message("A buried rune hums here. An Assassin's Shadowsense would find it.")
            if "exit" in event.finds:
                yield Message("The exit is here. The crystal must be carried to it.", "omen")
            if event.guards:
                guards = tallied(foe_kinds()[guard].name for guard in event.guards)
                yield Message(f"It is guarded by {listed(guards)}.", "warning")
        case ev.SwitchThrown():
            yield Message("The switch clangs over, and the gate is unbarred.", "good")
        case ev.WaveLoosed():
            where = f"the {event.room or 'dark'}"
            yield Message(f"A wave rises in {where}, and makes for the crystal!", "danger")
        case ev.SiegeGathered():
            yield Message("The floor is roused: a siege is gathering.", "omen")
        case ev.SiegeBegan():
            yield Message(f"The siege begins, on {counted(len(event.rooms), 'front')}.", "omen")
        case ev.BurrowClosed():
            yield Message(f"The burrow in the {event.room} caves in.", "good")
        case ev.RuneFound():
            finder = _name(event.hero)
            yield Message(f"{finder} finds a rune in the {event.room}: {event.gains}.", "good")
        case ev.FoesHeard():
            yield Message("The last foes give themselves away by their noise.")
        case ev.PowerChanged():
            yield Message(f"The {event.room} {'lights up' if event.on else 'goes dark'}.")
        case ev.ModuleBuilt():
            yield Message(f"You build {a(data.modules[event.module].name)} in the {event.room}.")
        case ev.Researched():
            yield Message(f"The artifact teaches: {module_name(event.module, event.tier)}.", "good")
        case ev.FeatDone():
            feat = data.feats[event.feat]
            yield Message(f"A feat: {feat.description} A new hero may now be met.", "omen")
        case ev.HellspiderMet():
            yield Message("The Hellspider unfolds above the exit!", "danger")
            for calling, percent in event.wards:
                yield Message(f"She shrugs off {percent}% from {_classes([calling])}.", "warning")
        case ev.HellspiderReared():
            yield Message("The Hellspider rears, to cast a web.", "warning")
        case ev.HellspiderBeaten(final=True):
            yield Message("The Hellspider dies at last. The final exit is clear.", "omen")
        case ev.HellspiderBeaten():
            yield Message("The Hellspider breaks, and drags herself below.", "omen")
            if event.learned:
                yield Message(f"She has learned to resist {_classes(event.learned)}.", "warning")


def _of_the_party(event: Event) -> Iterator[Message]:
    data = catalogue()
    match event:
        case ev.Operated():
            module = data.modules[event.module].name
            yield Message(f"{_name(event.hero)} works the {module} (+{event.gains}).")
        case ev.Repaired():
            yield Message(f"{_name(event.hero)} repairs the {data.modules[event.module].name}.")
        case ev.Gathered(hero=str(hero)):
            yield Message(f"{_name(hero)} gathers {event.gains}.", "good")
        case ev.Gathered():
            yield Message(f"It leaves {event.gains}.", "good")
        case ev.GearHandled():
            gear = data.gear[event.gear]
            text = f"{_name(event.hero)} {_GEAR[event.manner]} the {gear.name}"
            if event.manner == "found":
                yield Message(f"{text} in a chest ({gear_text(gear)}).", "good")
            else:
                yield Message(f"{text}.")
        case ev.ItemImproved():
            lead = "A chest" if event.from_chest else "The merchant"
            yield Message(f"{lead} improves {_name(event.hero)}'s {event.text}", "good")
        case ev.LevelBought():
            name = _name(event.hero)
            yield Message(f"{name} reaches level {event.level}. {event.upgrade}", "good")
            talent = talents().get(data.heroes[event.hero].talent)
            if talent and event.level == MASTERY_LEVEL:
                yield Message(f"{name} masters {talent.name}. {talent.mastery.text}", "omen")
            for skill in (data.skills[skill] for skill in event.skills):
                yield Message(f"New skill, {skill.name}: {skill_text(skill)}.", "good")
        case ev.Fed():
            yield Message(f"{_name(event.hero)} eats {event.food} Food.")
        case ev.SkillUsed():
            yield Message(f"{_name(event.hero)} uses {data.skills[event.skill].name}.", "good")
        case ev.RosterChanged():
            who, (text, tone) = data.heroes[event.hero], _ROSTER[event.manner]
            yield Message(text.format(name=who.name, title=who.title), tone)
        case ev.OrderGiven():
            yield Message(_ORDERS[event.order].format(_name(event.hero)))
        case ev.CrystalMoved():
            text, tone = _CRYSTAL[event.manner]
            yield Message(text.format(_name(event.hero)), tone)
