"""Getting magic past a victim's defences, and handing each effect to its rule."""

from crawl_py.content import magic as kinds
from crawl_py.content.pictures import FULL, STRONG, WEAK
from crawl_py.crawl.board import Figure
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.chances import chance_to_hex, chance_to_hit
from crawl_py.crawl.magic.effects import on_cells, on_creatures
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.pulling import in_pulling_order
from crawl_py.crawl.rules.combat.damage import is_alive, provoke
from crawl_py.crawl.rules.combat.odds import CERTAIN
from crawl_py.engine.creatures import who
from crawl_py.engine.events import Missed
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells, Point


def in_order(
    magic: kinds.Magic, victims: tuple[Figure, ...], middle: Point | None = None
) -> tuple[Figure, ...]:
    """`victims` come nearest first. Pushing the farthest first clears the way for the rest."""
    if middle and magic.pull and magic.pull.toward == "middle":
        return tuple(in_pulling_order(victims, middle))
    pushes = any(isinstance(effect, kinds.Knockback) for effect in magic.effects)
    return victims[::-1] if pushes else victims


def try_to_hit(world: World, casting: Casting, victim: Figure) -> bool:
    """Try the magic on one creature, past its EV and MR. Returns whether it landed."""
    if not is_alive(world, victim.id) or casting.protects(world, victim.id):
        return False
    magic, power, source = casting.magic, casting.power, casting.blame.source
    provoke(world, victim.id, source.id if source else None)
    distance = world.metric.distance(casting.origin, victim.at)
    if magic.by_distance and magic.shape.delayed:  # Any other has its strengths from its plan.
        casting = casting.at_strength(magic.strength_at(distance))
    by_hero = source is not None and source.is_hero
    dodged = not world.rng.chance(chance_to_hit(magic, power, victim, by_hero=by_hero), CERTAIN)
    if not dodged and world.rng.chance(chance_to_hex(magic, power, victim, distance), CERTAIN):
        apply_effects(world, casting, victim.id)
        return True
    if source:
        target = who(world, victim.id)
        world.emit(Missed(source, target, casting.cause, "dodged" if dodged else "resisted"))
    return False


def apply_effects(world: World, casting: Casting, target: int) -> None:
    for effect in casting.magic.effects:
        if not isinstance(effect, kinds.AreaEffect) and is_alive(world, target):
            on_creatures.apply(world, casting, effect, target)


def apply_area_effects(
    world: World, casting: Casting, cells: Cells, outcome: Plan | None = None
) -> None:
    """With the `outcome` that gave the cells, allies and clouds heed its weak and strong ones."""
    for effect in casting.magic.effects:
        if isinstance(effect, kinds.Summon) and outcome:
            on_cells.apply(world, casting, effect, outcome.arrivals)
        elif isinstance(effect, kinds.Fill) and outcome:
            for strength in (WEAK, FULL, STRONG):
                part = frozenset(c for c in cells if outcome.strength_at(c) == strength)
                on_cells.apply(world, casting.at_strength(strength), effect, part)
        elif isinstance(effect, kinds.AreaEffect):
            on_cells.apply(world, casting, effect, cells)


def fill_only(world: World, casting: Casting, cells: Cells) -> None:
    """For magic that reaches more cells after its other area effects have happened."""
    for effect in casting.magic.effects:
        if isinstance(effect, kinds.Fill):
            on_cells.apply(world, casting, effect, cells)
