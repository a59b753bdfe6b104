"""Questions that every rule asks about a creature."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from attrs import evolve

from crawl_py.content.creatures import StatusKind
from crawl_py.content.terms import Element, Trait
from crawl_py.engine.components import Controlled, Identity, Position, Stats, Statuses, Who
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells, Point


def status_kinds(world: World, creature: int) -> list[StatusKind]:
    statuses = world.entities.find(creature, Statuses)
    return [world.content.statuses[status.id] for status in statuses.active] if statuses else []


def effective_stats(world: World, creature: int) -> Stats:
    """A creature's numbers as its statuses leave them."""
    stats = world.entities.get(creature, Stats)
    if not world.entities.has(creature, Statuses):
        return stats
    kinds = status_kinds(world, creature)
    for kind in kinds:
        stats = _with_status(stats, kind)
    if cancelled := {element for kind in kinds for element in kind.cancels}:
        kept = {e: pips for e, pips in stats.resist.items() if pips < 0 or e not in cancelled}
        stats = evolve(stats, resist=kept)
    return stats


def _with_status(stats: Stats, kind: StatusKind) -> Stats:
    resist: dict[Element, int] = dict(stats.resist)
    for element, pips in kind.resist.items():
        resist[element] = resist.get(element, 0) + pips
    blows = stats.blows
    if kind.melee != 100:
        blows = tuple(evolve(blow, damage=blow.damage * kind.melee // 100) for blow in blows)
    return evolve(
        stats,
        speed=max(1, (stats.speed * kind.speed + 50) // 100),  # To the nearest.
        ac=stats.ac * kind.ac // 100,
        ev=stats.ev * kind.ev // 100,
        power=stats.power * kind.power // 100,
        mr=stats.mr + kind.mr,
        regeneration=stats.regeneration + kind.regeneration,
        blows=blows,
        resist=resist,
        traits=stats.traits + kind.traits,
    )


def has_trait(world: World, creature: int, trait: Trait) -> bool:
    entities = world.entities
    if trait in entities.get(creature, Stats).traits:
        return True
    return entities.has(creature, Statuses) and any(
        trait in kind.traits for kind in status_kinds(world, creature)
    )


def creatures_on(world: World, cells: Cells) -> list[int]:
    """In id order, the intangible and the fallen included."""
    positions = world.entities.table(Position).items()
    return sorted([creature for creature, position in positions if position.cell in cells])


def side_of(world: World, creature: int) -> str:
    return world.entities.get(creature, Identity).side


def are_foes(world: World, one: int, other: int) -> bool:
    return side_of(world, one) != side_of(world, other)


def heroes(world: World, side: str | None = None) -> list[int]:
    """The living actors that take commands, on one side or on all."""
    return world.entities.ids(Controlled) if side is None else [*teams(world).get(side, ())]


def teams(world: World) -> Mapping[str, tuple[int, ...]]:
    """The heroes of each side that has any. Both sides and heroes are sorted."""
    return world.entities.joint_summary((Controlled, Identity), _teams)


def _teams(
    controlled: Iterable[int], identities: Mapping[int, Identity]
) -> dict[str, tuple[int, ...]]:
    by_side: dict[str, tuple[int, ...]] = {}
    for side, hero in sorted((identities[hero].side, hero) for hero in controlled):
        by_side[side] = (*by_side.get(side, ()), hero)
    return by_side


def is_concealed(world: World, creature: int, viewer: int) -> bool:
    if world.entities.has(viewer, Statuses) and has_trait(world, viewer, "blind"):
        return are_foes(world, creature, viewer)
    return (
        has_trait(world, creature, "invisible")
        and are_foes(world, creature, viewer)
        and not has_trait(world, creature, "revealed")
        and not has_trait(world, viewer, "sees-invisible")
    )


def sees(world: World, viewer: int, creature: int) -> bool:
    if creature == viewer:
        return True
    in_sight = world.at(creature) in world.level.grid.outlook(world.at(viewer)).seen
    return in_sight and not is_concealed(world, creature, viewer)


def sides_seeing(world: World, cells: Iterable[Point]) -> tuple[str, ...]:
    wanted, grid = set(cells), world.level.grid
    watchers = (hero for hero in heroes(world) if wanted & grid.outlook(world.at(hero)).seen)
    return tuple(sorted({side_of(world, hero) for hero in watchers}))


_who = lru_cache(maxsize=256)(Who)  # A turn's events name the same few again and again.


def who(world: World, creature: int) -> Who:
    """The creature as an event names it, with the sides that see it now."""
    identity = world.entities.get(creature, Identity)
    seen_by: tuple[str, ...] = ()
    for side, team in teams(world).items():
        if creature in team or any(sees(world, hero, creature) for hero in team):
            seen_by += (side,)
    label = identity.label or identity.kind
    return _who(creature, identity.kind, identity.name, identity.side, label, seen_by)
