"""What the bot thinks an attack's side effects are worth: statuses, ground and collisions.

As in `cast_value`, worth is in hundredths of a point of damage.
"""

from collections.abc import Mapping

from crawl_py.content import magic as parts
from crawl_py.content.creatures import StatusKind
from crawl_py.content.pictures import facing_toward
from crawl_py.content.terms import Trait
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.board import Figure
from crawl_py.crawl.rules.combat.odds import is_harmed_by
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point

_POISON_WORTH = 350
_CLOUD_WORTH = 700
_BARRIER_WORTH = 150  # Of a harmful cell that a foe would have stepped on.
# What a status is worth, as a percentage of its victim's HP.
_CRIPPLING: Mapping[Trait, int] = {
    "helpless": 60, "confused": 45, "held": 40, "blind": 30, "fleeing": 20, "frosted": 10,
}  # fmt: skip
_ON_THE_FEET = frozenset({"held", "frosted"})  # A neighbour with these strikes as before.
_SLOWING = 15
_SUNDERING = 2  # For each point of AC that is lost.
_MOST_CRIPPLED_HP = 60
_FULL_TURNS = 3  # A status that is shorter is worth less.
_GUARDING = 5  # The percentage that a status on the hero adds, for each foe beside it.
_FREEING = 8  # And one that frees its steps.


def effect_worth(view: View, option: Option, effect: parts.Effect, foe: Figure) -> int:
    """Of one effect that lands on a foe, apart from any damage that it rolls."""
    match effect:
        case parts.Damage() if view.grid[foe.at].id != "floor" or foe.at in view.clouds:
            return _combination_worth(view, option, effect, foe)
        case parts.Envenom() if foe.stats.resist.get("poison", 0) <= 0 and foe.poison < 4:
            return _POISON_WORTH
        case parts.Fill() if not foe.statuses and foe.at not in view.clouds and foe.hp > 15:
            return _CLOUD_WORTH * _harms(view, effect, foe)
        case parts.Inflict() if not foe.asleep and effect.status not in foe.statuses:
            share = _crippling(view, option, view.content.statuses[effect.status], foe)
            turns = min(_FULL_TURNS, effect.turns.typical(option.power))
            worth = min(foe.hp, _MOST_CRIPPLED_HP) * share * turns // _FULL_TURNS
            return worth * effect.chance_on(foe.stats.traits) // 100
        case parts.Knockback():
            return _collision_worth(view, option, effect, foe)
    return 0


def _harms(view: View, fill: parts.Fill, foe: Figure) -> bool:
    hazard = view.content.clouds[fill.cloud].hazard
    return hazard is not None and is_harmed_by(foe.stats, hazard)


def _combination_worth(view: View, option: Option, damage: parts.Damage, foe: Figure) -> int:
    ground, cloud = view.grid[foe.at].id, view.clouds.get(foe.at)
    for each in view.content.combinations.values():
        if each.element == damage.element and (ground in each.terrain or cloud in each.clouds):
            effects = (each.leaves, each.inflicts)
            return sum(effect_worth(view, option, e, foe) for e in effects if e) // 2
    return 0


def _crippling(view: View, option: Option, status: StatusKind, foe: Figure) -> int:
    """Less what the foe suffers already."""
    lesser = _ON_THE_FEET if view.board.metric.distance(option.to, foe.at) == 1 else ()

    def worst(traits: tuple[Trait, ...]) -> int:
        return max((_CRIPPLING.get(t, 0) // (3 if t in lesser else 1) for t in traits), default=0)

    sundering = _SUNDERING * foe.stats.ac * (100 - status.ac) // 100
    share = max(worst(status.traits), _SLOWING * (status.speed < 100), sundering)
    return max(0, share - worst(foe.stats.traits))


def _collision_worth(view: View, option: Option, push: parts.Knockback, foe: Figure) -> int:
    """It takes the push to go along the nearest of the eight directions."""
    way, bodies = facing_toward(foe.at.minus(option.to), diagonals=True), view.board.bodies()
    crash = max(0, 100 * push.collision.typical(option.power) - 50 * foe.stats.ac)
    cell = foe.at
    for _ in range(push.cells.typical(option.power)):
        cell = cell.plus(way)
        if view.grid[cell].solid:
            return crash
        if cell in bodies and bodies[cell].id not in option.harms:  # A victim is thrown first.
            return 2 * crash
    hazard = view.content.clouds[view.clouds[cell]].hazard if cell in view.clouds else None
    hazard = hazard or view.grid[cell].hazard
    return _CLOUD_WORTH // 2 if hazard and is_harmed_by(foe.stats, hazard) else 0


def stage_worth(view: View, option: Option, worth: int) -> int:
    """Of the stages that need no victim: clouds in the foes' way, and statuses on the hero.

    `worth` is that of the rest of the attack.
    """
    extra = 0
    for stage in option.outcome.stages:
        for effect in stage.magic.effects:
            if isinstance(effect, parts.Inflict) and not stage.magic.hostile:
                extra += worth * boon_percent(view, option, effect) // 100
            elif isinstance(effect, parts.Fill):
                barred = (f for f in view.foes if _next_cell(option, f) in stage.outcome.cells)
                extra += _BARRIER_WORTH * sum(_harms(view, effect, foe) for foe in barred)
    return extra


def _next_cell(option: Option, foe: Figure) -> Point:
    return foe.at.plus(facing_toward(option.to.minus(foe.at), diagonals=True))


def boon_percent(view: View, option: Option, effect: parts.Inflict) -> int:
    """What a status on the hero adds to the worth of the attack that gives it."""
    if effect.status in view.hero.statuses:
        return 0
    status, distance = view.content.statuses[effect.status], view.board.metric.distance
    beside = sum(distance(option.to, foe.at) == 1 for foe in view.foes)
    guards = status.ac > 100 or status.ev > 100
    return _GUARDING * beside * guards + _FREEING * (status.good and bool(status.traits))
