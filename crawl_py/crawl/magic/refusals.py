"""Refusing magic, or asking about it, before it costs anything and by what its caster can see."""

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.content import shapes
from crawl_py.core.words import listed, your
from crawl_py.crawl.board import Figure
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.effects.identifying import unknown_letters
from crawl_py.crawl.magic.effects.on_cells import enchantable
from crawl_py.crawl.magic.effects.summoning import spell_to_lend
from crawl_py.crawl.magic.immunity import can_suffer, evident_futility, hazard_of
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.why_not import TOO_BERSERK
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.rules.combat.displacement import landing_cells
from crawl_py.crawl.rules.combat.odds import can_be_envenomed
from crawl_py.crawl.rules.dungeon.movement import confirm_hazard
from crawl_py.crawl.rules.items.enchanting import what_enchanting_needs
from crawl_py.engine.commands import Refusal
from crawl_py.engine.creatures import has_trait
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point


def known_plan(world: World, casting: Casting, aim: Point | None) -> tuple[Figure, Plan]:
    caster = figure_of(world, casting.caster)
    board = true_board(world, caster.id).without_concealed()
    return caster, plan(board, caster, casting.magic, casting.power, aim)


def refuse_if_raging(world: World, caster: int) -> None:
    if has_trait(world, caster, "raging"):
        raise Refusal(TOO_BERSERK)


def check_casting(
    world: World, casting: Casting, aim: Point | None, seen: tuple[Figure, Plan] | None = None
) -> Casting:
    """Returns the casting, with the friends whom its caster has agreed to hit, and its target.

    `seen` is the caster and the plan on the known board, if the caller has those already.
    """
    refuse_if_raging(world, casting.caster)
    magic = casting.magic
    caster, known = seen or known_plan(world, casting, aim)
    if reason := known.problem or _futility(world, casting, caster):
        raise Refusal(reason)
    if 2 * caster.poison >= caster.hp and _enrages(world, magic):
        world.confirm("You could not cure your poison. Go berserk anyway?")
    if aim and magic.shape.is_destination and kinds.Blink() in magic.effects:
        confirm_hazard(world, caster.id, aim)
    hurts_caster = any(_hurts_caster(world, stage, caster) for stage in magic.stages)
    if hurts_caster:
        world.confirm("That will hurt you. Go on?")
    if friends := known.friends_of(caster):
        names = ("yourself" if f.id == caster.id else _possessed(f) for f in friends)
        world.confirm(f"Really hit {listed(dict.fromkeys(names))}?")
    # One who is immune now was not asked about, and may be immune no longer while a cloud lasts.
    risked = [friend.id for friend in friends] + [caster.id] * hurts_caster
    return evolve(casting, risked=tuple(risked), target=known.target)


def why_useless(world: World, casting: Casting, aim: Point | None) -> str:
    """Why the magic can come to nothing, as far as its caster can see; or nothing."""
    caster, known = known_plan(world, casting, aim)
    return known.problem or _futility(world, casting, caster)


def _hurts_caster(world: World, magic: kinds.Magic, caster: Figure) -> bool:
    """Magic with no victims works on its caster, except that a sphere shoots it."""
    if magic.hostile or isinstance(magic.shape, shapes.Familiar):
        return False
    content = world.content
    for effect in magic.effects:
        match effect:
            case kinds.Damage() | kinds.Torment():
                return True
            case kinds.Envenom() if can_be_envenomed(caster.stats, effect):
                return True
            case kinds.Inflict() if content.statuses[effect.status].hex:
                return True
            case kinds.Fill() if isinstance(magic.shape, shapes.Caster):
                underfoot = world.level.clouds.get(caster.at)
                catches = underfoot is not None and underfoot.kind == effect.cloud
                hazard = content.clouds[effect.cloud].hazard
                hazard = hazard_of(content, effect.cloud) if catches else hazard
                if hazard and can_suffer(content, hazard, caster.stats):
                    return True
    return False


def _enrages(world: World, magic: kinds.Magic) -> bool:
    statuses = (effect.status for effect in magic.effects if isinstance(effect, kinds.Inflict))
    return any("raging" in world.content.statuses[status].traits for status in statuses)


def _possessed(friend: Figure) -> str:
    return friend.name if friend.stats.heroic else your(friend.name)


def _futility(world: World, casting: Casting, caster: Figure) -> str:
    magic = casting.magic
    lacks = (_what_is_missing(world, casting, caster, effect) for effect in magic.effects)
    return evident_futility(world.content, caster, magic) or next(filter(None, lacks), "")


def _what_is_missing(world: World, casting: Casting, caster: Figure, effect: kinds.Effect) -> str:
    match effect:
        case kinds.Enchant() if not enchantable(world, casting, effect):
            return what_enchanting_needs(effect)
        case kinds.Blink() if not casting.magic.shape.is_destination:
            has_room = landing_cells(world, caster.id, as_seen=True)
            return "" if has_room else "There is no room to blink here. Move into the open."
        case kinds.Identify() if not unknown_letters(world, caster.id):
            return "You carry nothing unknown. Keep this for a new potion or scroll."
        case kinds.Summon(borrows_spell=True) if not spell_to_lend(world, caster.id):
            return "You know no conjured missile well enough to teach it. Memorise one (M)."
    return ""
