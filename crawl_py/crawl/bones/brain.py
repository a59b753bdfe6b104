"""How a player ghost fights: it strides, marks one of its hero's shapes, and lets that fall."""

from collections.abc import Callable, Iterable
from functools import partial

from crawl_py.content.magic import Spell
from crawl_py.content.techniques import TechniqueKind
from crawl_py.crawl.bones.lining_up import Lineup, spell_lineups, technique_lineups
from crawl_py.crawl.bones.record import Bones, Readied
from crawl_py.crawl.components import Threat
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.delayed.charges import as_marked, as_plan
from crawl_py.crawl.magic.effects.summoning import conjured_by
from crawl_py.crawl.magic.reach import plan_strike
from crawl_py.crawl.magic.resolving import let_fall, release_spell
from crawl_py.crawl.magic.striking import leave_trail, strike_all
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.monsters.brains import hunter
from crawl_py.crawl.monsters.finding_foes import nearest_foe
from crawl_py.crawl.monsters.marked_attacks import marking
from crawl_py.crawl.monsters.steering import free_steps
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.crawl.rules.dungeon.movement import walk
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import has_trait
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point

_MARK_CHANCE = 50  # On a turn that does not begin with its marks falling.
_TECHNIQUE_TIMES = 2  # As for any monster's marked blows.
_TECHNIQUE_WEIGHT = 4  # It is chosen as often as a spell of level 2.


def fight_as_ghost(world: World, ghost: int) -> int:
    """Its marks fall as its turn begins, and it then goes for its foe before it marks again.

    Otherwise a hero with a stride would step out of everything, and never be touched.
    """
    if marking.is_distracted(world, ghost):
        return hunter(world, ghost)
    if threat := world.entities.find(ghost, Threat):
        if not marking.is_due(world, threat):
            return TURN
        _strike_marks(world, ghost)
        if not is_alive(world, ghost):
            return TURN
    if (foe := nearest_foe(world, ghost)) is None:
        return hunter(world, ghost)
    if not is_alive(world, foe):  # The marks have just killed it.
        return TURN
    if not threat and world.rng.chance(_MARK_CHANCE):
        for art in _arts_in_order(world, ghost):
            if _try_art(world, ghost, foe, art):
                return TURN
    return attack(world, ghost, foe) if _is_in_reach(world, ghost, foe) else hunter(world, ghost)


def _is_in_reach(world: World, ghost: int, foe: int) -> bool:
    outcome = plan_strike(true_board(world, ghost), figure_of(world, ghost), world.at(foe))
    return [victim.id for victim in outcome.victims] == [foe]


def _technique_of(world: World, ghost: int) -> TechniqueKind | None:
    return world.entities.get(ghost, Bones).technique(content_of(world, ghost))


def _arts_in_order(world: World, ghost: int) -> Iterable[Spell | TechniqueKind]:
    """Its spells and its technique, shuffled so that the greater tend to come first."""
    spells = world.entities.get(ghost, Bones).spells_used(content_of(world, ghost))
    left: list[tuple[Spell | TechniqueKind, int]] = [(s, s.level**2) for s in spells]
    if technique := _technique_of(world, ghost):
        left.append((technique, _TECHNIQUE_WEIGHT))
    while left:
        yield (art := world.rng.weighted(left))
        left = [each for each in left if each[0] is not art]


def _try_art(world: World, ghost: int, foe: int, art: Spell | TechniqueKind) -> bool:
    """Returns whether it has spent its turn."""
    scene = true_board(world, ghost), figure_of(world, ghost), figure_of(world, foe)
    if isinstance(art, TechniqueKind):
        lineups = partial(technique_lineups, *scene, art)
    else:
        power = world.entities.get(ghost, Bones).spells[art.id]
        if art.summon and not art.hostile:
            if is_alone := not conjured_by(world, ghost, art.summon.monster):
                release_spell(world, ghost, art, power, None)
            return is_alone
        lineups = partial(spell_lineups, *scene, art, power)
    if best := _best_lineup(world, ghost, foe, lineups, is_aimed=not art.shape.anchored):
        _stride_and_mark(world, ghost, art, best)
    return best is not None


def _best_lineup(
    world: World,
    ghost: int,
    foe: int,
    lineups_from: Callable[[Point], Iterable[Lineup]],
    *,
    is_aimed: bool,
) -> Lineup | None:
    """Of those that leave a way out: the hardest, then that with the fewest ways away from it."""
    exits, fair = marking.safe_exits(world, foe), list[Lineup]()
    steps = [] if has_trait(world, ghost, "held") else free_steps(world, ghost)
    for origin in (world.at(ghost), *steps):
        for each in lineups_from(origin):
            if marking.is_fair(world, ghost, foe, [origin, *each.cells]):
                fair.append(each)
        if fair and is_aimed:  # One cell is as good as another to aim from.
            break

    def rank(lineup: Lineup) -> tuple[int, int]:
        escapes = (c for c in exits - lineup.cells if world.metric.distance(c, lineup.origin) > 1)
        return -lineup.strength, len(list(escapes))

    return min(fair, key=rank, default=None)


def _stride_and_mark(world: World, ghost: int, art: Spell | TechniqueKind, lineup: Lineup) -> None:
    start = world.at(ghost)
    if lineup.origin != start:
        walk(world, ghost, lineup.origin)
    if not is_alive(world, ghost) or world.at(ghost) != lineup.origin:
        return
    if isinstance(art, TechniqueKind):
        leave_trail(world, ghost, art, start)
    spell = art.id if isinstance(art, Spell) else None
    stages = tuple(map(as_marked, lineup.plans))
    world.entities.put(ghost, Readied(spell, stages, lineup.origin.minus(start)))
    marking.lay_marks(world, ghost, Threat(tuple(sorted(lineup.cells)), art.name, world.turn))


def _strike_marks(world: World, ghost: int) -> None:
    entities, readied = world.entities, world.entities.get(ghost, Readied)
    entities.drop(ghost, Threat)
    entities.drop(ghost, Readied)
    if readied.spell:
        spell = content_of(world, ghost).spells[readied.spell]
        power = entities.get(ghost, Bones).spells[spell.id]
        casting = Casting.by(world, ghost, spell, spell.id, power)
        let_fall(world, casting, [as_plan(stage) for stage in readied.stages])
    elif technique := _technique_of(world, ghost):
        strike_all(world, ghost, technique, readied.step, _TECHNIQUE_TIMES)
