"""Faults to plant in the engine. Each wraps one function, and is given the original first."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tcod
from attrs import evolve

from crawl_py.content import magic, shapes
from crawl_py.crawl.assist import options
from crawl_py.crawl.magic import (
    areas,
    chances,
    lingering,
    plan,
    resolving,
    spellcasting,
    strides,
    striking,
    totals,
)
from crawl_py.crawl.magic.delayed import ice, wisps
from crawl_py.crawl.magic.effects import applying, on_cells, on_creatures
from crawl_py.crawl.monsters.marked_attacks import marking
from crawl_py.crawl.rules.combat import displacement, push_path
from crawl_py.crawl.rules.dungeon import perception, stairs
from crawl_py.engine import saving, sight
from crawl_py.engine.components import Brain
from crawl_py.engine.creatures import heroes
from crawl_py.engine.world import World
from crawl_py.geometry import rays
from crawl_py.geometry.point import Point
from crawl_py.geometry.shapes import disc

DRAWN = Path(__file__).parent / "drawn"  # Spells that no tuning of the game changes.


class Fault(NamedTuple):
    holder: object
    name: str
    wrapper: Callable
    spell: str
    rule: str
    found_by: str = "cases"
    first_case: int = 0  # Where a rare fault was last found. The hunt goes round from there.

    def plant(self, monkeypatch):
        original = getattr(self.holder, self.name)
        monkeypatch.setattr(
            self.holder, self.name, lambda *args, **kwargs: self.wrapper(original, *args, **kwargs)
        )


FAULTS = {}


def fault(holder, name, *, spell, breaks, found_by="cases", first_case=0):
    def register(wrapper):
        FAULTS[wrapper.__name__] = Fault(holder, name, wrapper, spell, breaks, found_by, first_case)

    return register


@fault(areas, "ring", spell="hailstorm", breaks="range")
def ring_one_too_wide(ring, board, origin, inner, outer):
    return ring(board, origin, inner, outer + 1)


@fault(areas, "ring", spell="hailstorm", breaks="oracle")
def ring_without_an_eye(ring, board, origin, inner, outer):
    return ring(board, origin, inner - 1, outer)


@fault(plan, "range_of", spell="freeze", breaks="range")
def vehumet_extends_a_touch(range_of, caster, magic, power):
    return range_of(caster, magic, power) + ("far-casting" in caster.stats.traits)


@fault(plan, "cone", spell="glaciate", breaks="oracle")
def cone_one_too_short(cone, origin, toward, length, metric):
    return cone(origin, toward, length - 1, metric)


@fault(areas, "beam", spell="bolt-of-magma", breaks="walls")
def bolt_through_glass(beam, board, origin, toward, length):
    line = rays.ray(origin, toward, length, lambda cell: not board.grid[cell].opaque)
    glazed = any(board.grid[cell].solid for cell in line)
    return line if glazed else beam(board, origin, toward, length)


@fault(areas, "blast", spell="fireball", breaks="walls")
def blast_wraps_round_the_rim(blast, board, origin, centre, radius):
    square = [cell for cell in disc(centre, radius) if cell not in board.grid]
    wrapped = {Point(x % board.grid.width, y % board.grid.height) for x, y in square}
    return blast(board, origin, centre, radius) | (wrapped - board.outlook(origin).reach)


@fault(rays, "line_offsets", spell="bolt-of-magma", breaks="symmetry")
def lopsided_ray(line, *args):
    return (tuple(sorted(options)) for options in line(*args))


@fault(rays, "line_offsets", spell="starburst", breaks="hittable")
def ray_that_cannot_slip_past_a_corner(line, *args):
    return (options[:1] for options in line(*args))


@fault(sight, "field_of_view", spell="magic-dart", breaks="sight")
def one_way_sight(_, transparent):
    shadow = tcod.constants.FOV_SHADOW
    return np.array([tcod.map.compute_fov(each, (7, 7), 0, True, shadow) for each in transparent])


@fault(areas, "ricochet", spell="shock", breaks="bounces")
def bounces_that_go_on_and_on(ricochet, board, origin, toward, length):
    endless = ricochet(board, origin, toward, 100)
    return endless if len(endless) > length else ricochet(board, origin, toward, length)


@fault(areas, "bouncing_ray", spell="shock", breaks="oracle")
def bounce_off_metal(bouncing_ray, *args, **tests):
    return bouncing_ray(*args, **{**tests, "reflects": lambda cell: True})


@fault(resolving, "_each_hit", spell="shock", breaks="effect")
def second_hit_shown_but_not_dealt(_, magic, outcome):
    return outcome.victims


@fault(resolving, "true_plan", spell="starburst", breaks="effect")
def effect_skips_the_farthest_victim(true_plan, *args):
    outcome = true_plan(*args)
    return evolve(outcome, victims=outcome.victims[:-1])


@fault(World, "confirm", spell="starburst", breaks="friend")
def no_warning_for_allies(*_):
    pass


@fault(push_path, "can_occupy", spell="mystic-blast", breaks="pushes")
def push_buries(_, ground, traits, cell):
    return cell in ground


@fault(on_creatures, "push", spell="mystic-blast", breaks="pushes")
def push_stacks(push, world, target, *args):
    obstacle = push(world, target, *args)
    if obstacle in world.level.bodies:
        displacement.relocate(world, target, obstacle, "knockback")


@fault(on_creatures, "push", spell="mystic-blast", breaks="pushes")
def push_forgotten(*_):
    pass


@fault(perception, "is_concealed", spell="starburst", breaks="leak")
def preview_shows_the_invisible(*_):
    return False


@fault(areas, "chain", spell="static-discharge", breaks="purity")
def preview_writes_on_the_map(chain, board, origin, *rest):
    board.grid[origin] = "shallow-water"
    return chain(board, origin, *rest)


@fault(areas, "walls_near", spell="frozen-ramparts", breaks="crash")
def index_past_the_rim(walls_near, board, origin, radius):
    return walls_near(board, origin, radius + 0 * board.grid.codes[origin.y + 1, origin.x].item())


@fault(
    stairs,
    "end_lingering",
    spell="noxious-bog",
    breaks="lingering",
    found_by="runs",
    first_case=372,
)
def bog_stays_when_its_maker_leaves(*_):
    pass


@fault(lingering, "lay_patch", spell="noxious-bog", breaks="lingering", found_by="runs")
def bog_forgets_its_maker(lay_patch, world, cell, terrain, turns, owner):
    lay_patch(world, cell, terrain, turns, None)


@fault(saving, "_copy_level", spell="conjure-flame", breaks="reload", found_by="long_runs")
def save_drops_clouds(copy_level, *levels):
    return evolve(copy_level(*levels), clouds={})


@fault(shapes.Pattern, "facing", spell="hook", breaks="symmetry")
def picture_mirrored_when_it_faces_south(facing, shape, offset):
    picture = facing(shape, offset)
    is_south = offset.x == 0 and offset.y > 0
    return {Point(-x, y): mark for (x, y), mark in picture.items()} if is_south else picture


@fault(areas, "in_line_of", spell="brand", breaks="oracle")
def picture_needs_no_line_from_its_middle(_, board, origin, centre):
    return board.outlook(origin).reach


@fault(magic.Magic, "strength_at", spell="ripple", breaks="oracle")
def strength_one_cell_out(strength_at, spell, distance):
    return strength_at(spell, distance + 1)


@fault(areas, "chain", spell="leap", breaks="oracle")
def chain_one_hop_short(chain, board, origin, conductors, hops):
    return chain(board, origin, conductors, hops - 1)


@fault(plan, "_arrivals", spell="muster", breaks="oracle")
def allies_heed_no_marks(arrivals, board, caster, spell, outcome):
    return arrivals(board, caster, spell, evolve(outcome, weak=frozenset(), strong=frozenset()))


@fault(on_cells, "summon", spell="muster", breaks="effect")
def one_ally_does_not_come(summon, world, casting, effect, cells):
    summon(world, casting, effect, frozenset(sorted(cells)[1:]))


@fault(wisps, "fade", spell="foxfire", breaks="effect")
def wisp_flies_on_when_its_foe_is_dead(*_):
    pass


@fault(wisps, "_fly", spell="foxfire", breaks="effect")
def wisps_dawdle(fly, world, wisp, most):
    if world.time:
        fly(world, wisp, most)


@fault(ice, "_strike", spell="frozen-ramparts", breaks="effect")
def ramparts_bite_only_later(strike, world, *args):
    return strike(world, *args) if world.time else []


@fault(on_creatures, "_scaled", spell="ripple", breaks="strength")
def strong_cells_do_no_more(scaled, world, casting, amount):
    return min(amount, scaled(world, casting, amount))


@fault(applying, "chance_to_hit", spell="hook", breaks="sure")
def anchored_shape_can_miss(chance_to_hit, *args, by_hero):
    return chance_to_hit(*args, by_hero=False)


@fault(spellcasting, "cast_aut", spell="hook", breaks="stride", found_by="strides")
def stride_ignores_water(*_):
    return 15


@fault(spellcasting, "stride_onto", spell="hook", breaks="stride", found_by="strides")
def foes_act_between_step_and_cast(stride_onto, world, actor, cell):
    stepped = stride_onto(world, actor, cell)
    for monster, brain in world.entities.table(Brain).items() if stepped else ():
        world.rules.book.brains[brain.name](world, monster)
    return stepped


@fault(spellcasting, "why_no_stride", spell="brand", breaks="stride", found_by="strides")
def aimed_magic_strides(why_no_stride, board, hero, step, spell):
    return why_no_stride(board, hero, step)


@fault(spellcasting, "why_no_stride", spell="hook", breaks="stride", found_by="strides")
def the_held_stride(why_no_stride, board, hero, *args):
    return why_no_stride(board, evolve(hero, stats=evolve(hero.stats, traits=())), *args)


@fault(spellcasting, "stride_onto", spell="hook", breaks="bump", found_by="strides")
def silent_bump(stride_onto, world, actor, cell):
    return cell not in world.level.bodies and stride_onto(world, actor, cell)


@fault(strides, "_is_harmless", spell="ripple", breaks="echo", found_by="strides")
def dummies_echo(*_):
    return False


@fault(spellcasting, "echo_of", spell="hook", breaks="echo", found_by="strides")
def the_immune_echo(echo_of, board, caster, spell, outcome):
    return echo_of(board, caster, spell, evolve(outcome, immune=()))


@fault(
    options.Options, "is_sure", spell="blot", breaks="digit", found_by="strides", first_case=3588
)
def digit_trusts_unseen_ground(*_):
    return True


@fault(totals.Harms, "of", spell="ripple", breaks="digit", found_by="strides")
def digit_leaves_out_weak_cells(of, harms, board, caster, outcome):
    firm = tuple(victim for victim in outcome.victims if victim.at not in outcome.weak)
    return of(harms, board, caster, evolve(outcome, victims=firm))


@fault(striking, "strike_all", spell="hook", breaks="technique", found_by="strides")
def technique_faces_backward(strike_all, world, actor, technique, step):
    strike_all(world, actor, technique, Point(-step.x, -step.y))


@fault(on_cells, "_fill", spell="mephitic-cloud", breaks="effect")
def cloud_leaves_out_a_cell(fill, world, casting, effect, cells):
    fill(world, casting, effect, frozenset(sorted(cells)[1:]))


@fault(ice, "_strike", spell="frozen-ramparts", breaks="lingering")
def ramparts_bite_only_once(strike, world, *args):
    return [] if world.time else strike(world, *args)


@fault(plan, "immune_among", spell="hook", breaks="immune")
def nobody_is_immune(*_):
    return []


@fault(chances, "_armour", spell="hook", breaks="promise")
def range_ignores_armour(*_):
    return 0


@fault(marking, "_each_safe_exit", spell="hook", breaks="marks", found_by="monsters")
def marks_leave_no_way_out(*_):
    return {Point(-1, -1)}


@fault(marking, "strike_marks", spell="hook", breaks="marks", found_by="monsters", first_case=1020)
def marks_strike_the_hero_wherever(strike_marks, world, monster, threat):
    return strike_marks(world, monster, threat) or heroes(world)
