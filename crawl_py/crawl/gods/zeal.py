"""Counting a follower's actions, and letting a gathered storm fall."""

from attrs import evolve

from crawl_py.content.magic import Spell
from crawl_py.crawl.commands import Invoke
from crawl_py.crawl.components import Character, Faith
from crawl_py.crawl.events import Flared, TollPaid
from crawl_py.crawl.gods.piety import change_piety, put_faith
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.refusals import known_plan
from crawl_py.crawl.magic.resolving import resolve, true_plan
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.odds import divine_power
from crawl_py.crawl.rules.dungeon.perception import foes_in_view
from crawl_py.crawl.rules.dungeon.restless_ground import spend_focus
from crawl_py.crawl.rules.hero.boons import after_action, boons_of, gathered_storm
from crawl_py.engine.commands import Command
from crawl_py.engine.creatures import sides_seeing, who
from crawl_py.engine.needs import needs
from crawl_py.engine.world import Handler, World


@needs(Faith)
def count_zeal(handler: Handler, world: World, command: Command) -> int:
    """An action goes by the zeal that was held before it, so its preview needs no forecast."""
    hero, content = command.actor, world.content
    before = world.entities.find(hero, Faith)
    if before is None or not (zeal := content.gods[before.god].zeal):
        return handler(world, command)
    origin, is_fighting = world.at(hero), bool(foes_in_view(world, hero))
    aut = handler(world, command)
    faith = world.entities.find(hero, Faith)
    if not (aut and faith and faith.god == before.god and is_alive(world, hero)):
        return aut
    counted = after_action(content, faith, origin, world.at(hero), is_fighting=is_fighting)
    if (storm := gathered_storm(content, before)) and _let_fall(world, hero, before, storm):
        counted = evolve(counted, zeal=0)
    filling = (boon.ability for boon in boons_of(content, before) if boon.fills_zeal)
    if isinstance(command, Invoke) and command.ability in filling:
        counted = evolve(counted, zeal=zeal.full)
    put_faith(world, hero, evolve(counted, piety=faith.piety))
    if toll := faith.piety - counted.piety:
        world.emit(TollPaid(who(world, hero), faith.god, toll))
        change_piety(world, hero, -toll)
    return aut


def _let_fall(world: World, hero: int, faith: Faith, storm: Spell) -> bool:
    """Only if a living foe that the hero can see is under it. Returns whether it fell."""
    power = divine_power(world.entities.get(hero, Character), faith)
    casting = Casting.by(world, hero, storm, storm.id, power)
    figure, known = known_plan(world, casting, None)
    if not any(is_alive(world, foe.id) for foe in known.foes_of(figure)):
        return False
    outcome = true_plan(world, casting, None)
    cells = tuple(sorted(outcome.cells))
    world.emit(Flared(storm.id, "storm", casting.origin, cells, sides_seeing(world, cells)))
    spend_focus(world, casting.origin, storm)
    resolve(world, casting, outcome)
    return True
