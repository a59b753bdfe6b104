"""Carrying out what a species adds to its strides. It comes before any lunge."""

from attrs import evolve

from crawl_py.content.origins import FollowThrough
from crawl_py.crawl.commands import Cast, Technique
from crawl_py.crawl.components import Character
from crawl_py.crawl.events import FollowedThrough
from crawl_py.crawl.magic.aftermath import plan_aftermath
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.rules.combat.damage import is_alive, restore
from crawl_py.crawl.rules.combat.displacement import push
from crawl_py.crawl.rules.combat.melee import strike
from crawl_py.crawl.rules.dungeon.hazards import lay_patch
from crawl_py.engine.creatures import who
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import inflict
from crawl_py.engine.world import Handler, Rulebook, World
from crawl_py.geometry.point import Point


@needs(Cast, Technique)
def follow_through(handler: Handler, world: World, command: Cast | Technique) -> int:
    """Not after a bump, nor if the spell has moved its caster on."""
    if command.step is None:
        return handler(world, command)
    hero, end = command.actor, world.at(command.actor).plus(command.step)
    aut, character = handler(world, command), world.entities.find(hero, Character)
    rule = world.content.species[character.species].follow_through if character else None
    if rule and is_alive(world, hero) and world.at(hero) == end:
        _carry_out(world, hero, rule, command.step)
    return aut


def _carry_out(world: World, hero: int, rule: FollowThrough, step: Point) -> None:
    board, cell, actor = true_board(world, hero), world.at(hero), who(world, hero)
    living = tuple(figure for figure in board.figures if is_alive(world, figure.id))
    due = plan_aftermath(rule, evolve(board, figures=living), figure_of(world, hero), step)
    world.emit(FollowedThrough(actor, fed=bool(due.meal)))
    if due.meal:
        del world.level.corpses[cell]
        restore(world, hero, hp=due.meal)
    if due.leaves:
        turns = due.leaves.turns.roll(world.rng, 0)
        lay_patch(world, cell.minus(step), due.leaves.terrain, turns, actor)
    if due.gains:
        inflict(world, hero, due.gains)
    for victim in reversed(due.victims):  # Pushing the farthest first makes room for the rest.
        if due.blow and is_alive(world, victim.id):
            strike(world, hero, victim.id, due.blow, is_sure=True)
        if rule.swipe and rule.swipe.knockback and is_alive(world, victim.id):
            push(world, victim.id, cell, rule.swipe.knockback)


FOLLOWING_THROUGH = Rulebook(wrappers=(follow_through,))
