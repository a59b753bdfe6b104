"""How summons come, turn dire and go."""

from attrs import evolve

from crawl_py.engine.components import Blame, Who
from crawl_py.engine.events import Summoned, Transformed
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.abilities.summoner import summons_of
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.components import FOES, PARTY, Light, Summon
from crawl_py.expedition.tactics.conditions import reveal
from crawl_py.expedition.tactics.damage import fade
from crawl_py.expedition.tactics.effects import WHOLE, Plan, hit, plain_damage
from crawl_py.expedition.tactics.events import Acted
from crawl_py.expedition.tactics.kinds import ENDLESS, Kind, summon_kinds
from crawl_py.expedition.tactics.lines import area
from crawl_py.expedition.tactics.resolving import perform, resolve
from crawl_py.expedition.tactics.sight import in_foes_phase, true_board, who
from crawl_py.expedition.tactics.spawning import place_unit
from crawl_py.expedition.tactics.units import is_present, unit_of
from crawl_py.geometry.point import Point


def summon(world: World, hero: Unit, ability: str, aim: Point, planned: Plan) -> None:
    site, dire = planned.site, "dire" in planned.cost
    assert site
    board, numbers = true_board(world), hero.kit.numbers[ability]
    kin, kind = summons_of(board, hero.id, ability), _kind(hero, ability, dire)
    if dire:
        old = next(unit for unit in kin if unit.at == site)
        before, doomed = who(world, old), kind.id == "evil-eye"
        state = Summon(hero.id, ability, numbers["turns"], True, spent=doomed, wings=old.cells[1:])
        place_unit(world, old.id, kind, PARTY, site, state)
        world.emit(Transformed(before, who(world, unit_of(world, old.id))))
        for foe in board.units.values() if doomed else ():
            if foe.side == FOES and foe.at in board.ground.sight(site, ENDLESS).cells:
                reveal(world, foe.id)
        return
    if len(kin) >= numbers.get("limit", ENDLESS):
        expire(world, kin[0].id)
    prey = board.seen_at(aim)
    mark = prey.id if prey and prey.side == FOES and ability == "doom-scarab" else None
    state = Summon(hero.id, ability, numbers["turns"], goal=aim, mark=mark, wings=planned.wings)
    unit = place_unit(world, world.new_id(), kind, PARTY, site, state)
    world.emit(Summoned(who(world, hero), who(world, unit_of(world, unit))))


def _kind(hero: Unit, ability: str, dire: bool) -> Kind:
    spell, numbers = hero.kit.by_id[ability], hero.kit.numbers[ability]
    kind = summon_kinds()[spell.dire if dire else spell.summons]
    health = numbers["health"] * (numbers["dire_health"] if dire else 100) // 100
    speed = numbers.get("speed", 0) + (numbers.get("dire_speed", 0) if dire else 0)
    return evolve(
        kind,
        health=health + hero.knack("summon_health"),
        speed=speed if kind.brain else 0,
        vision=kind.vision if dire else numbers.get("vision", kind.vision),
        traits=(*kind.traits, "flying") if numbers.get("flies") else kind.traits,
    )


def bite(world: World, scarab: int, foe: Unit) -> None:
    """A scarab has run into a foe, or the foe into it."""
    owner = unit_of(world, world.entities.get(scarab, Summon).owner)
    damage = owner.kit.numbers["doom-scarab"]["damage"] * WHOLE
    perform(world, unit_of(world, scarab), "bite", [hit(owner, foe, damage)])
    if is_present(world, scarab):
        expire(world, scarab)


def expire(world: World, unit: int) -> None:
    """End a summon whose time is up."""
    gone = unit_of(world, unit)
    assert gone.summon
    name = who(world, gone)
    fade(world, unit)
    on_summon_end(world, gone.summon, name, gone.at, gone.vision)


def on_summon_end(world: World, state: Summon, name: Who, at: Point, vision: int) -> None:
    """What a summon does as it ends, however that came about."""
    if not is_present(world, state.owner):
        return
    owner = unit_of(world, state.owner)
    numbers = owner.kit.numbers[state.ability]
    if turns := numbers.get("afterimage"):
        late = state.spent or in_foes_phase(world)  # This turn of the party's is already over.
        world.entities.put(world.new_id(), Light(at, vision, turns + late))
    evil = name.kind == "evil-eye"
    if damage := numbers["dire_damage"] if evil else numbers.get("blast"):
        board = true_board(world)
        cells = area(board.ground, at, numbers["dire_radius"] if evil else 1, square=evil)
        effects = [plain_damage(owner, foe, damage * WHOLE) for foe in board.units_in(cells, FOES)]
        world.emit(Acted(name, "burst", at, cells))
        resolve(world, effects, Blame(who(world, owner), "burst", name))
