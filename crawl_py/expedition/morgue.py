"""The story that is kept as a run goes, and the morgue that is written from it."""

from collections.abc import Iterable, Iterator, Mapping

from attrs import field

from crawl_py import __version__
from crawl_py.core.records import define, frozen
from crawl_py.core.words import counted, listed, section
from crawl_py.engine.events import Died, Event
from crawl_py.engine.log import Log
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Member
from crawl_py.expedition.offers.floor import module_name
from crawl_py.expedition.perks import lasting_perks, perks_text, skills_of
from crawl_py.expedition.records import fate, score
from crawl_py.expedition.setup import Setup
from crawl_py.expedition.tables import Tally
from crawl_py.expedition.tactics.components import Hero
from crawl_py.expedition.tactics.kit import Kit, kit_of
from crawl_py.expedition.view import View
from crawl_py.geometry.sight import point_table

FORMAT = 1
_LAST_MESSAGES = 20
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


@frozen
class Note:
    turn: int
    depth: int
    text: str


@define
class Story:
    log: Log = field(factory=Log)
    notes: list[Note] = field(factory=list)
    fallen: list[str] = field(factory=list)  # The lines of each dead hero's sheet.
    tried: list[str] = field(factory=list)  # The kinds of command that have been obeyed.


def morgue_text(view: View, setup: Setup, turn: int, story: Story) -> str:
    data, progress = catalogue(), view.progress
    began = listed(data.heroes[hero].name for hero in setup.party)
    wards = (f"{calling}: {n * data.economy.ward}%" for calling, n in view.grudge.wards.items())
    stores = [str(view.stores), *(data.gear[gear].name for gear in progress.pack)]
    tallies = (f"{progress.tallies.get(t, 0):>4}  {text}" for t, text in _TALLIES.items())
    lines = [
        f"crawl-py {__version__} expedition file (format {FORMAT})",
        f"Seed: {setup.seed}",
        "",
        f"{setup.name}, begun by {began}",
        f"{fate(view)}, after {counted(turn, 'round')}.",
        f"Score: {score(view)}",
        *section("Party", _party(view)),
        *section("The fallen", story.fallen),
        *section("Stores", filter(None, stores)),
        *section("Modules known", (module_name(m, progress.tiers[m]) for m in view.buildable)),
        *section("The Hellspider's wards", wards),
        *section("Tallies", tallies),
        *section("Last messages", map(str, story.log.messages[-_LAST_MESSAGES:])),
        *section("Map", map_rows(view)),
        *section("Notes", (f"{n.turn:>5}  Floor {n.depth}  {n.text}" for n in story.notes)),
    ]
    return "\n".join(lines) + "\n"


def _party(view: View) -> Iterator[str]:
    for hero, member in view.members.items():
        unit = view.battle.board.units[hero]
        yield from _sheet(member, unit.kit, f"{unit.hp}/{unit.max_hp} health")


def sheets_of_the_fallen(events: Iterable[Event], depth: int) -> Iterator[str]:
    """The dead leave the world at once, so their sheets are written as they fall."""
    for death in (event for event in events if isinstance(event, Died)):
        if (member := death.remnant(Member)) and (hero := death.remnant(Hero)):
            yield from _sheet(member, kit_of(hero.calling, hero.upgrades), f"Fell on floor {depth}")


def _sheet(member: Member, kit: Kit, state: str) -> Iterator[str]:
    data = catalogue()
    who = data.heroes[member.hero]
    faction = data.factions[who.faction].name
    yield f"{who.name} {who.title}: {faction} {who.calling}, level {member.level}"
    yield f"  {state}; {perks_text(lasting_perks(member))}"
    yield f"  Skills: {', '.join(skill.name for skill in skills_of(member)) or 'none'}"
    yield f"  Gear: {', '.join(data.gear[gear].name for gear in member.gear.values()) or 'none'}"
    yield from (f"  Upgraded {name}: {text}" for name, text in kit.gains)


def map_rows(view: View) -> list[str]:
    board = view.battle.board
    glyphs = {unit.at: unit.glyph for unit in board.units.values()}
    cells = point_table(board.grid.width, board.grid.height)
    rows = ("".join(glyphs.get(cell, board.grid[cell].glyph) for cell in row) for row in cells)
    return [row for row in rows if row.strip()]
