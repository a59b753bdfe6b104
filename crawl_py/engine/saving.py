"""Worlds and commands as plain JSON data, and back."""

import base64
import math
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from operator import attrgetter
from string import ascii_letters, digits
from typing import Any, TypeVar

import numpy as np
from attrs import field

from crawl_py.content.items import Item
from crawl_py.content.terms import Colour
from crawl_py.core import patches
from crawl_py.core.plain import NOT_STORED, Table, plain, typed
from crawl_py.core.records import define
from crawl_py.core.rng import Rng
from crawl_py.core.words import tag_of
from crawl_py.engine.commands import Command, Pending
from crawl_py.engine.components import Fallen, Position
from crawl_py.engine.events import Ending
from crawl_py.engine.features import Cloud, Corpse, Link, Patch, Place, Storefront
from crawl_py.engine.grid import UNSEEN, Codes, Grid, palette_of
from crawl_py.engine.level import Level, Memory
from crawl_py.engine.world import Rules, World
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.sight import Mask

T = TypeVar("T")

_PRINTABLE = ascii_letters + digits + "!#$%&()*+,-./:;<=>?@[]^_{|}~"
_SYMBOLS = _PRINTABLE.encode() + bytes(range(128, 256))
_SYMBOL_OF_CODE = _SYMBOLS.ljust(256)


@define(eq=False)
class SavedMemory:
    terrain: str
    surveyed: str
    items: Table[Point, tuple[Item, ...]]
    in_view: tuple[int, ...]
    arrays: tuple[bytes, ...] = field(default=(), metadata=NOT_STORED)  # Those behind its texts.


@define(eq=False)
class SavedLevel:
    """Terrain is a string, row after row, with one symbol for each entry of `legend`."""

    place: Place
    width: int
    legend: tuple[str, ...]
    terrain: str
    entities: Table[str, Any]  # For each class of component, a table of them by entity.
    items: Table[Point, tuple[Item, ...]]
    links: Table[Point, Link]
    clouds: Table[Point, Cloud]
    patches: Table[Point, Patch]
    memories: Table[str, SavedMemory]
    left_at: int
    tints: Table[Point, Colour]
    corpses: Table[Point, Corpse]
    shops: Table[Point, tuple[Item, ...]]
    storefronts: Table[Point, Storefront] = field(factory=Table)
    no_teleports: tuple[Point, ...] = ()
    no_monsters: tuple[Point, ...] = ()
    codes: bytes = field(default=b"", metadata=NOT_STORED)  # Those behind `terrain`.


@define(eq=False)
class SavedWorld:
    """`levels` holds a SavedLevel for each place, and `here` is the key of the one in play."""

    seed: int
    rng: str
    here: str
    levels: Table[str, Any]
    records: Table[str, Any]
    time: int
    turn: int
    last_id: int
    pending: tuple[dict[str, Any], str] | None
    ending: Ending | None
    agreed: tuple[str, ...] = ()  # The pending command's questions that have had their yes.
    setting: object = field(default=None, metadata=NOT_STORED)  # See `catch_up`.


def dump_command(command: Command) -> dict[str, Any]:
    return {"do": tag_of(type(command)), **plain(command)}


def load_command(data: Mapping[str, Any], kinds: tuple[type, ...]) -> Command:
    return typed({key: data[key] for key in data if key != "do"}, _by_tag(kinds)[data["do"]])


@cache
def _by_tag(kinds: tuple[type[Command], ...]) -> Mapping[str, type[Command]]:
    return {tag_of(kind): kind for kind in kinds}


def dump_world(world: World) -> dict[str, Any]:
    """Equal games give equal data, whatever order their dicts were filled in."""
    data: dict[str, Any] = plain(copy_world(world))
    return data


def copy_world(world: World, earlier: SavedWorld | None = None) -> SavedWorld:
    """The world as it is now, in values that later play leaves alone.

    Only taking the stairs changes a level that is not in play. So until then, those levels are
    taken from the `earlier` copy, and a command costs the same however many there are. So are the
    map of the level in play, and each side's memory of it, while they are as they were.
    """
    here, pending = _key_of(world.level.place), world.pending
    if earlier and earlier.here == here:
        levels = Table(earlier.levels)
    else:
        levels = Table({_key_of(at): _copy_level(level) for at, level in world.elsewhere.items()})
    levels[here] = _copy_level(world.level, levels.get(here))
    return SavedWorld(
        seed=world.seed,
        rng=world.rng.dump(),
        here=here,
        levels=levels,
        records=Table({tag_of(kind): record for kind, record in world.records.items()}),
        time=world.time,
        turn=world.turn,
        last_id=world.last_id,
        pending=(dump_command(pending.command), pending.question) if pending else None,
        ending=world.ending,
        agreed=pending.agreed if pending else (),
    )


def catch_up(copy: SavedWorld, world: World) -> tuple[SavedWorld, patches.Patch | None]:
    """An up-to-date copy, which may be the same object, and the patch that leads to it.

    Most commands change only the clock, the dice, the entities and what is remembered. All else
    is their setting, which is checked in one comparison, and copied only if it has changed.
    """
    values, tables = _setting_of(world)
    if copy.setting != (values, tables):
        latest = copy_world(world, copy)
        latest.setting = values, [table.copy() for table in tables]
        return latest, patches.changes(copy, latest)
    level, saved = world.level, copy.levels[copy.here]
    entities, memories = level.entities.copy_tables(), _copy_memories(level, saved)
    patch = patches.update(copy, rng=world.rng.dump(), time=world.time, turn=world.turn)
    if level_patch := patches.update(saved, entities=entities, memories=memories):
        patch["levels"] = {copy.here: level_patch}
    return copy, patch or None


def _setting_of(world: World) -> tuple[tuple[object, ...], list[dict[Any, Any]]]:
    """Its frozen values, and its tables of them. A new saved field must have its source here."""
    level = world.level
    values = (
        world.seed, world.last_id, world.pending, world.ending, level.place, level.left_at,
        level.grid.palette, level.grid.codes.tobytes(), level.no_teleports, level.no_monsters,
    )  # fmt: skip
    return values, [
        world.records, level.items, level.links, level.clouds, level.patches, level.tints,
        level.corpses, level.shops, level.storefronts,
    ]  # fmt: skip


def _key_of(place: Place) -> str:
    return f"{place.branch}:{place.depth}"


def _copy_level(level: Level, earlier: SavedLevel | None = None) -> SavedLevel:
    codes = level.grid.codes.tobytes()
    return SavedLevel(
        place=level.place,
        width=level.grid.width,
        legend=level.grid.palette.ids,
        terrain=earlier.terrain if earlier and earlier.codes == codes else _symbols_for(codes),
        entities=level.entities.copy_tables(),
        items=Table(level.items),
        links=Table(level.links),
        clouds=Table(level.clouds),
        patches=Table(level.patches),
        memories=_copy_memories(level, earlier),
        left_at=level.left_at,
        tints=Table(level.tints),
        corpses=Table(level.corpses),
        shops=Table(level.shops),
        storefronts=Table(level.storefronts),
        no_teleports=_in_order(level.no_teleports),
        no_monsters=_in_order(level.no_monsters),
        codes=codes,
    )


@lru_cache(maxsize=32)
def _in_order(cells: Cells) -> tuple[Point, ...]:
    return tuple(sorted(cells))


def _copy_memories(level: Level, earlier: SavedLevel | None) -> Table[str, SavedMemory]:
    memories: Table[str, SavedMemory] = Table()
    for side, memory in level.memories.items():
        memories[side] = _copy_memory(memory, earlier.memories.get(side) if earlier else None)
    return earlier.memories if earlier and earlier.memories == memories else memories


def _copy_memory(memory: Memory, earlier: SavedMemory | None) -> SavedMemory:
    arrays = memory.terrain.tobytes(), memory.surveyed.tobytes()
    if earlier and earlier.arrays == arrays:
        if earlier.in_view == memory.in_view and earlier.items == memory.items:
            return earlier
        terrain, surveyed = earlier.terrain, earlier.surveyed
    else:
        terrain, surveyed = _symbols_for(arrays[0]), mask_text(memory.surveyed)
    return SavedMemory(terrain, surveyed, Table(memory.items), memory.in_view, arrays)


def _symbols_for(codes: bytes) -> str:
    return codes.translate(_SYMBOL_OF_CODE).decode("latin-1")


def mask_text(mask: Mask) -> str:
    return base64.b64encode(np.packbits(mask).tobytes()).decode()


def mask_from(text: str, shape: tuple[int, ...]) -> Mask:
    bits = np.unpackbits(np.frombuffer(base64.b64decode(text), dtype=np.uint8))
    return bits[: math.prod(shape)].reshape(shape).astype(np.bool_)


def terrain_in(level_data: Mapping[str, Any]) -> list[str]:
    """The kinds of terrain that a saved level has."""
    symbols = zip(_SYMBOLS.decode("latin-1"), level_data["legend"], strict=False)
    return [kind for symbol, kind in symbols if symbol in level_data["terrain"]]


def load_world(data: Any, rules: Rules) -> World:
    return WorldLoader(rules).load(data)


class WorldLoader:
    """A replay loads one moment after another, and they share most of their data.

    Data that is the same object as last time is not loaded again. So the worlds of one loader share
    levels, and only the last may be played on.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._kinds = {tag_of(kind): kind for kind in rules.book.saved_types}
        self._last: dict[tuple[str, ...], tuple[object, Any]] = {}

    def load(self, data: Any) -> World:
        saved, kinds = typed(data, SavedWorld), self._kinds
        levels = {
            key: self._once(("level", key), level, self._level)
            for key, level in saved.levels.items()
        }
        here = levels.pop(saved.here)
        return World(
            self._rules,
            saved.seed,
            Rng.restore(saved.rng),
            here,
            {level.place: level for level in sorted(levels.values(), key=attrgetter("place"))},
            {kinds[tag]: typed(record, kinds[tag]) for tag, record in saved.records.items()},
            saved.time,
            saved.turn,
            saved.last_id,
            self._pending(*saved.pending, saved.agreed) if saved.pending else None,
            saved.ending,
        )

    def _once(self, name: tuple[str, ...], data: object, load: Callable[[Any], T]) -> T:
        if name not in self._last or self._last[name][0] is not data:
            self._last[name] = data, load(data)
        loaded: T = self._last[name][1]
        return loaded

    def _pending(self, data: Mapping[str, Any], question: str, agreed: tuple[str, ...]) -> Pending:
        return Pending(load_command(data, tuple(self._rules.book.handlers)), question, agreed)

    def _level(self, data: Any) -> Level:
        saved, palette = typed(data, SavedLevel), palette_of(self._rules.content)
        code_of_symbol = bytes.maketrans(
            _SYMBOLS[: len(saved.legend)],
            bytes(palette.code_of.get(kind, UNSEEN) for kind in saved.legend),
        )

        def codes(text: str) -> Codes:
            flat = np.frombuffer(text.encode("latin-1").translate(code_of_symbol), dtype=np.uint8)
            return flat.reshape(-1, saved.width).copy()

        level = Level(saved.place, Grid(palette, codes(saved.terrain)), left_at=saved.left_at)
        level.items, level.links = dict(saved.items), dict(saved.links)
        level.clouds, level.patches = dict(saved.clouds), dict(saved.patches)
        level.tints, level.corpses = dict(saved.tints), dict(saved.corpses)
        level.shops, level.storefronts = dict(saved.shops), dict(saved.storefronts)
        level.no_teleports = frozenset(saved.no_teleports)
        level.no_monsters = frozenset(saved.no_monsters)
        for side, memory in saved.memories.items():
            terrain = codes(memory.terrain)
            surveyed = mask_from(memory.surveyed, terrain.shape)
            level.memories[side] = Memory(terrain, surveyed, dict(memory.items), memory.in_view)
        for tag, table in saved.entities.items():
            kind = self._kinds[tag]
            components = self._once(("table", tag), table, partial(_components, kind))
            level.entities.put_all(kind, components)
        for entity in level.entities.ids(Position):
            if not level.entities.has(entity, Fallen):
                level.put(entity, level.entities.get(entity, Position).cell)
        return level


def _components(kind: type[T], table: Mapping[Any, Any]) -> dict[int, T]:
    return {int(entity): typed(table[entity], kind) for entity in sorted(table, key=int)}
