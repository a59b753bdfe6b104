"""How a run stands and how it went: its score, its milestones, its xlog fields and its morgue."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import frozen

from crawl_py import __version__
from crawl_py.chronicle.log import Log
from crawl_py.chronicle.morgue import section
from crawl_py.core.words import counted, listed
from crawl_py.engine.events import Event
from crawl_py.geometry.sight import point_table
from crawl_py.modes.expedition import events as ev
from crawl_py.modes.expedition.catalogue import catalogue
from crawl_py.modes.expedition.offers.floor import module_name
from crawl_py.modes.expedition.perks import lasting_perks, perks_text, skills_of
from crawl_py.modes.expedition.setup import Setup
from crawl_py.modes.expedition.tables import Tally
from crawl_py.modes.expedition.view import View

FORMAT = 1
CRYSTAL_LOST = "crystal"

# Kills score nothing, since the carry's waves never end.
_POINTS: Mapping[Tally, int] = {"floors": 500, "hellspider": 1000, "doors": 25}
_POINTS_A_LEVEL, _POINTS_FOR_A_WIN = 50, 5000
_TALLIES: Mapping[Tally, str] = {
    "floors": "Floors come through",
    "swept": "Floors with every door opened",
    "doors": "Doors opened",
    "locks": "Locks opened",
    "chests": "Chests opened",
    "kills": "Foes killed",
    "hellspider": "Defeats of the Hellspider",
    "modules": "Modules built",
    "research": "Modules researched",
    "level": "Highest level",
    "factions": "Most factions at once",
}
_ENDINGS = {"won": "winning", "abandoned": "quitting", "died": "mon"}
_LAST_MESSAGES = 20
_LEVELS_OF_NOTE = 5


@frozen
class Note:
    turn: int
    depth: int
    text: str


def score(view: View) -> int:
    tallies = view.progress.tallies
    deeds = sum(points * tallies.get(name, 0) for name, points in _POINTS.items())
    levels = sum(member.level - 1 for member in view.members.values())
    return deeds + levels * _POINTS_A_LEVEL + (view.ending == "won") * _POINTS_FOR_A_WIN


def fate(view: View) -> str:
    where, undoing = f"floor {view.depth}", view.progress.undoing
    match view.ending:
        case "won":
            return f"Carried the crystal out with {counted(len(view.members), 'survivor')}"
        case "died" if undoing == CRYSTAL_LOST:
            return f"Lost the crystal on {where}"
        case "died":
            return f"Wiped out{f' by {undoing}' if undoing else ''} on {where}"
        case "abandoned":
            return f"Gave up on {where}"
    return f"On {where}, {view.floor.name}"


def standing(view: View, setup: Setup) -> dict[str, str]:
    """A party that has been wiped out goes by the heroes that it began with."""
    heroes = [view.hero(n) for n in view.members] or [catalogue().heroes[h] for h in setup.party]
    return {
        "char": "".join(hero.calling[0].upper() for hero in heroes),
        "cls": "Expedition",
        "party": ",".join(hero.id for hero in heroes),
        "xl": str(view.progress.tallies.get("level", 1)),
        "place": f"Floor:{view.depth}",
        "kills": str(view.progress.tallies.get("kills", 0)),
    }


def outcome(view: View) -> dict[str, str]:
    fields = {"sc": str(score(view)), "ktyp": _ENDINGS.get(view.ending or "", "")}
    if view.ending != "died":
        return fields
    undoing = view.progress.undoing
    return fields | ({"ktyp": "crystal"} if undoing == CRYSTAL_LOST else {"killer": undoing})


def milestones(events: Iterable[Event]) -> Iterator[tuple[str, str]]:
    data = catalogue()
    for event in events:
        match event:
            case ev.FloorReached() if event.depth > 1:
                yield "floor", f"reached floor {event.depth}, {data.floors[event.depth - 1].name}."
            case ev.HellspiderBeaten():
                verb = "killed" if event.final else "drove off"
                yield "uniq" if event.final else "hellspider", f"{verb} the Hellspider."
            case ev.RosterChanged(manner="hired" | "unlocked"):
                yield f"hero.{event.manner}", f"{event.manner} {data.heroes[event.hero].name}."
            case ev.RosterChanged(manner="fell" | "forsaken"):
                yield "hero.lost", f"lost {data.heroes[event.hero].name}."
            case ev.LevelBought() if event.level % _LEVELS_OF_NOTE == 0:
                yield "xl", f"raised {data.heroes[event.hero].name} to level {event.level}."
            case ev.FeatDone():
                yield "feat", f"did the feat {data.feats[event.feat].name}."


def morgue_text(view: View, setup: Setup, turn: int, log: Log, notes: Sequence[Note]) -> str:
    data, progress = catalogue(), view.progress
    began = listed(data.heroes[hero].name for hero in setup.party)
    wards = (f"{calling}: {n * data.economy.ward}%" for calling, n in view.grudge.wards.items())
    lines = [
        f"crawl-py {__version__} expedition file (format {FORMAT})",
        f"Seed: {setup.seed}",
        "",
        f"{setup.name}, begun by {began}",
        f"{fate(view)}, after {counted(turn, 'round')}.",
        f"Score: {score(view)}",
        *section("Party", (line for member in view.members for line in _sheet(view, member))),
        *section(
            "Stores", filter(None, [str(view.stores), *(data.gear[g].name for g in progress.pack)])
        ),
        *section("Modules known", (module_name(m, progress.tiers[m]) for m in view.buildable)),
        *section("The Hellspider's wards", wards),
        *section(
            "Tallies", (f"{progress.tallies.get(t, 0):>4}  {text}" for t, text in _TALLIES.items())
        ),
        *section("Last messages", map(str, log.messages[-_LAST_MESSAGES:])),
        *section("Map", map_rows(view)),
        *section("Notes", (f"{n.turn:>5}  Floor {n.depth}  {n.text}" for n in notes)),
    ]
    return "\n".join(lines) + "\n"


def _sheet(view: View, hero: int) -> Iterator[str]:
    data, member, who = catalogue(), view.members[hero], view.hero(hero)
    unit, faction = view.battle.board.units[hero], data.factions[who.faction].name
    yield f"{who.name} {who.title}: {faction} {who.calling}, level {member.level}"
    yield f"  {unit.hp}/{unit.max_hp} health; {perks_text(lasting_perks(member))}"
    yield f"  Skills: {', '.join(skill.name for skill in skills_of(member)) or 'none'}"
    yield f"  Gear: {', '.join(data.gear[gear].name for gear in member.gear.values()) or 'none'}"
    yield from (f"  Upgraded {name}: {text}" for name, text in unit.kit.gains)


def map_rows(view: View) -> list[str]:
    board = view.battle.board
    glyphs = {unit.at: unit.glyph for unit in board.units.values()}
    cells = point_table(board.grid.width, board.grid.height)
    rows = ("".join(glyphs.get(cell, board.grid[cell].glyph) for cell in row) for row in cells)
    return [row for row in rows if row.strip()]
