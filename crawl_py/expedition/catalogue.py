"""Reading the run's data, and checking that every id that it mentions exists."""

import json
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path

from crawl_py.content.loading import load_content
from crawl_py.core.errors import unknown
from crawl_py.core.plain import to_json
from crawl_py.core.recorded_tables import cached_by_tables, table_file, tables_under
from crawl_py.core.records import frozen
from crawl_py.core.schema import Key, TomlFile
from crawl_py.core.textfile import read_text
from crawl_py.expedition import tables
from crawl_py.expedition.tactics import kinds
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.kinds import Kind, foe_kinds, load_kinds, named_entries
from crawl_py.expedition.tactics.talents import talents
from crawl_py.vaults.model import Vault
from crawl_py.vaults.parser import parse_des

DATA = Path(__file__).with_name("data")

# The circumstances in which a secret hero is met.
DARKNESS, LOCKS = "darkness", "locks"


@frozen(eq=False)
class Catalogue:
    heroes: Mapping[str, tables.Hero]
    factions: Mapping[str, tables.Faction]
    skills: Mapping[str, tables.Skill]
    feats: Mapping[str, tables.Feat]
    gear: Mapping[str, tables.Gear]
    modules: Mapping[str, tables.Blueprint]
    units: Mapping[str, Kind]
    floors: tuple[tables.FloorKind, ...]
    economy: tables.Economy
    rooms: tuple[Vault, ...]


@cached_by_tables()
def catalogue() -> Catalogue:
    return read_catalogue(DATA)


@cache
def tables_json() -> str:
    """All of Expedition's tables, and the solo game's terrain, which it shares."""
    terrain = json.loads(load_content().tables_json)["terrain"]
    return to_json({"terrain": terrain} | tables_under(DATA, kinds.DATA))


def read_catalogue(folder: Path) -> Catalogue:
    files = {path.stem: table_file(path) for path in folder.glob("*.toml")}
    floors, economy, rooms = files["floors"], files["economy"], folder / "rooms.des"
    parsed = parse_des(str(rooms), read_text(rooms))
    if parsed.errors:
        raise parsed.errors[0]
    data = Catalogue(
        heroes=named_entries(files["heroes"], tables.Hero, titled=True),
        factions=named_entries(files["factions"], tables.Faction),
        skills=named_entries(files["skills"], tables.Skill, titled=True),
        feats=named_entries(files["feats"], tables.Feat, titled=True),
        gear=named_entries(files["gear"], tables.Gear),
        modules=named_entries(files["modules"], tables.Blueprint),
        units=load_kinds(folder / "units.toml"),
        floors=floors.structure(floors.data["floors"], tuple[tables.FloorKind, ...], ["floors"]),
        economy=economy.structure(economy.data, tables.Economy),
        rooms=parsed.vaults,
    )
    _check(data, files)
    return data


def _check(data: Catalogue, files: Mapping[str, TomlFile]) -> None:
    def expect(file: str, key: Key, words: Iterable[str | None], ids: Collection[str]) -> None:
        for word in words:
            if word is not None and word not in ids:
                raise files[file].error(key, unknown("id", word, ids))

    needs: Mapping[str, Collection[str]] = {"feat": data.feats, "secret": (DARKNESS, LOCKS)}
    for hero in data.heroes.values():
        expect("heroes", [hero.id, "faction"], [hero.faction], data.factions)
        expect("heroes", [hero.id, "calling"], [hero.calling], classes())
        expect("heroes", [hero.id, "skills"], hero.skills, data.skills)
        fit = [talent.id for talent in talents().values() if talent.calling == hero.calling]
        expect("heroes", [hero.id, "talent"], [hero.talent or None], fit)
        expect("heroes", [hero.id, "needs"], [hero.needs], needs.get(hero.access, ()))
    for faction in data.factions.values():
        expect("factions", [faction.id, "skill"], [faction.skill], data.skills)
        if len(faction.levels) != tables.TOP_LEVEL - 1:
            cause = f"needs {tables.TOP_LEVEL - 1} prices"
            raise files["factions"].error([faction.id, "levels"], cause)
    for gear in data.gear.values():
        expect("gear", [gear.id, "skill"], [gear.skill], data.skills)
    for module in data.modules:
        expect("modules", [module], [module], data.units)
    for calling in classes().values():
        reflex, abilities = data.economy.reflexes.get(calling.id, ""), calling.abilities
        expect("economy", ["reflexes", calling.id], [reflex], [each.id for each in abilities])
    for number, floor in enumerate(data.floors):
        guards = [guard for plot in floor.script for guard in plot.guards]
        expect("floors", ["floors", number, "foes"], [*floor.foes, *guards], foe_kinds())
        expect("floors", ["floors", number, "hellspider"], [floor.hellspider], data.units)
