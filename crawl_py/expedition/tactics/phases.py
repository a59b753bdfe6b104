"""What happens as the player's phase ends, and as the next begins."""

from attrs import evolve

from crawl_py.engine.components import TURN
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.allies import allies_act
from crawl_py.expedition.tactics.attacking import land_shown_attacks
from crawl_py.expedition.tactics.commands import EndPhase
from crawl_py.expedition.tactics.components import FOES, PARTY, Hero, Light, Reacted, Summon
from crawl_py.expedition.tactics.conditions import count_down
from crawl_py.expedition.tactics.damage import suffer_poison
from crawl_py.expedition.tactics.events import PhaseBegan
from crawl_py.expedition.tactics.movement import drain_shadow, flee
from crawl_py.expedition.tactics.sight import known_board, perceive
from crawl_py.expedition.tactics.summoning import expire
from crawl_py.expedition.tactics.units import gain_resource, heroes_of, is_present, unit_of


def end_phase(world: World, command: EndPhase) -> int:
    for unit in world.entities.ids(Summon):
        if is_present(world, unit):
            summon = unit_of(world, unit)
            is_wall = "wall" in summon.nature.traits
            trodden = is_wall and any(cell in world.level.bodies for cell in summon.cells)
            if trodden or (summon.summon and summon.summon.spent):
                expire(world, unit)
    for hero in heroes_of(world):
        gain_resource(world, hero.id, -hero.knack("loss_each_turn"))
        drain_shadow(world, hero.id, "per_turn")
        world.rules.scheduler.spend(world, hero.id, TURN)
    perceive(world)
    world.emit(PhaseBegan(FOES))
    suffer_poison(world)
    # Shown attacks land before any foe moves, but within the foes' phase, when walls are solid.
    world.rules.scheduler.advance(world)
    land_shown_attacks(world)
    return TURN


def begin_round(world: World) -> None:
    entities = world.entities
    world.emit(PhaseBegan(PARTY))
    count_down(world)
    for guard in entities.ids(Reacted):
        entities.drop(guard, Reacted)
    for light in entities.ids(Light):
        entities.change(light, Light, turns=entities.get(light, Light).turns - 1)
        if entities.get(light, Light).turns <= 0:
            entities.remove(light)
    for hero in heroes_of(world):
        held = entities.get(hero.id, Hero)
        if held.walked or held.acted or held.halted or held.repeated:
            entities.put(hero.id, evolve(held, walked=0, acted=False, halted=False, repeated=False))
        if "stealth" not in hero.conditions:
            gain_resource(world, hero.id, hero.knack("gain_each_turn"))
        if "feared" in hero.conditions:
            flee(world, known_board(world), unit_of(world, hero.id))
    perceive(world)
    allies_act(world)
