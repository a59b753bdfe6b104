"""Building each `Unit` from its components, with a cache, and changing bonuses and resources."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, fields

from crawl_py.engine.components import Health, Identity, Position
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.components import (
    Bonus,
    Bonuses,
    Condition,
    Conditions,
    Hero,
    Intent,
    Quarry,
    Summon,
)
from crawl_py.expedition.tactics.kinds import Kind
from crawl_py.expedition.tactics.kit import kit_of_hero

SLOWED_SPEED = 2
CRIPPLED_POWER = 50
MOST_GUARD = 90

_PARTS: tuple[type, ...] = (
    Kind, Identity, Position, Health, Bonuses, Conditions, Hero, Summon, Quarry, Intent,
)  # fmt: skip
_NO_BONUS = Bonus()


def is_present(world: World, unit: int) -> bool:
    return world.entities.has(unit, Kind)


def unit_of(world: World, unit: int) -> Unit:
    return _roll(world).unit(unit)


def all_units(world: World) -> dict[int, Unit]:
    """In order of id."""
    return _roll(world).everyone()


def heroes_of(world: World) -> list[Unit]:
    return list(map(_roll(world).unit, world.entities.ids(Hero)))


class _Roll:
    """A level's units. One is built again only when one of its components has been replaced."""

    def __init__(self, world: World) -> None:
        self.entities = world.entities
        self._tables: list[Mapping[int, Any]] = [world.entities.table(part) for part in _PARTS]
        self._built: dict[int, tuple[list[Any], Unit]] = {}
        self._copies: list[dict[int, Any]] = [{} for _ in _PARTS]  # As `everyone` last saw them.
        self._everyone: dict[int, Unit] = {}

    def unit(self, unit: int) -> Unit:
        parts: list[Any] = [table.get(unit) for table in self._tables]
        last = self._built.get(unit)
        if last is None or last[0] != parts:
            last = self._built[unit] = parts, _build(unit, *parts)
        return last[1]

    def everyone(self) -> dict[int, Unit]:
        if self._copies != self._tables:
            stale: set[int] = set()
            for n, (copy, table) in enumerate(zip(self._copies, self._tables, strict=True)):
                if copy != table:
                    stale |= copy.keys() - table.keys()
                    stale.update([unit for unit in table if copy.get(unit) is not table[unit]])
                    self._copies[n] = dict(table)
            last, kinds = self._everyone, sorted(self._tables[0])
            self._everyone = {n: self.unit(n) if n in stale else last[n] for n in kinds}
        return dict(self._everyone)


def _roll(world: World) -> _Roll:
    roll: _Roll | None = world.level.paths.get(_Roll)
    if roll is None or roll.entities is not world.entities:  # A copied level needs its own.
        roll = world.level.paths[_Roll] = _Roll(world)
    return roll


def _build(
    unit: int,
    kind: Kind,
    identity: Identity,
    position: Position,
    health: Health,
    bonuses: Bonuses | None,
    conditions: Conditions | None,
    hero: Hero | None,
    summon: Summon | None,
    quarry: Quarry | None,
    intent: Intent | None,
) -> Unit:
    bonus = bonuses.total if bonuses else _NO_BONUS
    active: Mapping[str, Condition] = conditions.active if conditions else {}
    speed, vision, guard = kind.speed, kind.vision + bonus.vision, kind.guard + bonus.guard
    if speed:
        speed = max(1, speed + bonus.speed)
    kit = kit_of_hero(hero) if hero else None
    if kit:
        vision += kit.knack("vision")
        guard += kit.knack("guard")
        if "protecting" in active:
            guard += kit.numbers["protect"]["guard"]
        if "stealth" in active:
            speed += kit.numbers["stealth"]["speed"]
    if "invisible" in active:
        speed += active["invisible"].amount
    power = max(0, 100 + bonus.power)
    return Unit(
        id=unit,
        nature=kind,
        side=identity.side,
        at=position.cell,
        hp=health.hp,
        max_hp=health.maximum,
        speed=min(speed, SLOWED_SPEED) if "slowed" in active else speed,
        vision=max(0, vision),
        power=power * CRIPPLED_POWER // 100 if "crippled" in active else power,
        guard=min(guard, MOST_GUARD),
        hidden="stealth" in active or "invisible" in active,
        bonus=bonus,
        conditions=active,
        hero=hero,
        summon=summon,
        quarry=quarry.target if quarry else None,
        intent=intent,
        hero_kit=kit,
    )


def rebuilt(
    unit: Unit, *, bonus: Bonus | None = None, conditions: Mapping[str, Condition] | None = None
) -> Unit:
    """As it would be with these in place of all its bonuses, or all its conditions."""
    identity = Identity(unit.kind, unit.name, unit.side, unit.glyph, unit.colour, unit.kind)
    return _build(
        unit.id,
        unit.nature,
        identity,
        Position(unit.at),
        Health(unit.hp, unit.max_hp),
        Bonuses({}, bonus or unit.bonus),
        Conditions(unit.conditions if conditions is None else conditions),
        unit.hero,
        unit.summon,
        Quarry(unit.quarry) if unit.quarry else None,
        unit.intent,
    )


def set_bonus(world: World, unit: int, source: str, bonus: Bonus | None) -> None:
    """Replace whatever `source` gave a unit before."""
    held = world.entities.find(unit, Bonuses)
    before = held.by_source if held else {}
    if before.get(source) == bonus:
        return
    after = {key: value for key, value in sorted({**before, source: bonus}.items()) if value}
    sums: dict[str, Any] = {
        part.name: sum(getattr(each, part.name) for each in after.values())
        for part in fields(Bonus)
        if part.name != "resists"
    }
    schools = sorted({school for each in after.values() for school in each.resists})
    resists = {s: sum(each.resists.get(s, 0) for each in after.values()) for s in schools}
    world.entities.put(unit, Bonuses(after, Bonus(**sums, resists=resists)))


def gain_resource(world: World, hero: int, amount: int, pool: str = "") -> None:
    """Add to a resource or take from it, within its bounds. With none named, it is the first."""
    if amount:
        held = world.entities.get(hero, Hero)
        kit = kit_of_hero(held)
        pool = pool or kit.calling.pools[0].id
        level = max(0, min(kit.maximum(pool), held.pools[pool] + amount))
        if level != held.pools[pool]:
            world.entities.put(hero, evolve(held, pools={**held.pools, pool: level}))
