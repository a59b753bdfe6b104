"""Properties of a preview: its limits, the oracle's word, symmetry and secrecy."""

from crawl_py.content import shapes
from crawl_py.content.magic import Magic, Spell
from crawl_py.crawl.assist.foe_forecast import Stance
from crawl_py.crawl.assist.step_hints import hint_from_plan
from crawl_py.crawl.assist.wounds import Wound, magic_wounds
from crawl_py.crawl.board import Figure
from crawl_py.crawl.magic.aiming import best_aim
from crawl_py.crawl.magic.outcome import Plan, immune_foes
from crawl_py.crawl.magic.plan import plan, range_of
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Arena, Cell
from crawl_py.tools.fuzz.cases import Violation, require_none, require_same
from crawl_py.tools.fuzz.oracle import plans
from crawl_py.tools.fuzz.oracle.deeds import cells_text
from crawl_py.tools.fuzz.oracle.effects import require_known
from crawl_py.tools.fuzz.oracle.lines import distance, reach
from crawl_py.tools.fuzz.oracle.pictures import extent
from crawl_py.tools.fuzz.oracle.promises import chance_to_land, wound_range
from crawl_py.tools.fuzz.oracle.spells import (
    CARRIED,
    MOST_HITS,
    is_aimed,
    is_anchored,
    is_spared,
    length_of,
    target_of,
)
from crawl_py.tools.fuzz.oracle.state import State
from crawl_py.tools.fuzz.staging import Reflection, StagedArena

# Where several neighbours are equally good, these take the first in the order of the compass.
_TIED = shapes.Wisps | shapes.Beside | shapes.Familiar
_LYING_IN_WAIT = shapes.Fringe | shapes.Ring | shapes.Planted


def hits_of(preview: Plan) -> list[Cell]:
    return [victim.at for victim in preview.victims for _ in range(preview.times_hit(victim))]


def check_limits(arena: Arena, spell: Spell, power: int, preview: Plan) -> None:
    """These hold whatever the oracle makes of the shape."""
    parts = [stage.outcome for stage in preview.stages] or [preview]
    for stage, part in zip(plans.stages_of(spell), parts, strict=False):
        _check_limits(arena, stage, power, part)


def _check_limits(arena: Arena, spell: Magic, power: int, preview: Plan) -> None:
    shape, length = spell.shape, length_of(spell, power, arena.vehumet)
    touched = {*preview.cells, *preview.flight, *(victim.at for victim in preview.victims)}
    if isinstance(shape, shapes.Bolt) and shape.bounces:
        if len(preview.flight) > length:
            message = f"a bolt of range {length} acts {len(preview.flight)} times"
            raise Violation("bounces", message, actual=preview.flight)
        overdone = (v.at for v in preview.victims if preview.times_hit(v) > MOST_HITS)
        require_none("bounces", "one bolt hits more than twice at", overdone)
    if not isinstance(shape, shapes.Tunnel):
        require_none("walls", "it gets into or past a wall or glass, to", touched - reach(arena))
    spread = shape.radius if isinstance(shape, shapes.Burst | shapes.Smite | shapes.Planted) else 0
    if isinstance(shape, shapes.Pattern) and shape.range:
        spread = max(map(extent, filter(None, (shape.rows, shape.diagonal))))
    farthest = length + spread + (1 if isinstance(shape, shapes.Fringe | shapes.Wisps) else 0)
    beyond = (cell for cell in touched if distance(arena.caster, cell) > farthest)
    require_none("range", f"it should go no farther than {farthest}, but gets to", beyond)


def check_oracle(
    state: State, spell: Spell, power: int, aim: Cell | None, preview: Plan
) -> plans.Plan:
    """Returns the oracle's own plan."""
    planned = plans.plan(state, state.creatures[state.hero], spell, power, aim, as_seen=True)
    expected = planned.whole
    if expected.refused != bool(preview.problem):
        message = f"it is refused: {preview.problem}" if preview.problem else "it should be refused"
        raise Violation("oracle", message, expected.cells, preview.cells)
    require_same("oracle", "the preview's cells", expected.cells, preview.cells)
    if expected.path != preview.flight:
        message = (
            f"it should fly {cells_text(expected.path)}, but flies {cells_text(preview.flight)}"
        )
        raise Violation("oracle", message, expected.path, preview.flight)
    for name, due, shown in (
        ("hits", expected.hits, hits_of(preview)),
        ("weak cells", expected.at_percent(50), preview.weak),
        ("strong cells", expected.at_percent(150), preview.strong),
        ("coated walls", expected.walls, preview.walls),
        ("cells for allies", expected.arrivals, preview.arrivals),
        ("own aim", filter(None, [planned.target]), filter(None, [preview.target])),
        ("cells that only pull", planned.pulling, preview.pulling),
        ("ends of pulls", planned.landings.values(), (cell for _, cell in preview.landings)),
    ):
        require_same("oracle", f"the preview's {name}", due, shown)
    if (order := [each.at for each in planned.victims]) != [each.at for each in preview.victims]:
        raise Violation("oracle", f"its victims should be in the order {cells_text(order)}")
    side = planned.caster.side
    if preview.touches_side(side) != any(victim.side == side for victim in planned.victims):
        raise Violation("friend", "it is wrong about whether it touches its caster's side")
    require_known(spell)
    immune = (victim.at for victim in planned.victims if victim not in planned.affected)
    require_same("immune", "the preview's immune", immune, (v.at for v in preview.immune))
    return planned


def check_wounds(
    planned: plans.Plan, view: View, spell: Spell, power: int, preview: Plan
) -> list[Wound]:
    """The numbers that the preview gives for each foe, which are returned."""
    hint = hint_from_plan(Stance(view.board, view.hero), spell, power, None, preview)
    wounds, foes = magic_wounds(spell, power, hint), planned.foes
    require_same("promise", "its foes", (foe.at for foe in foes), (w.foe.at for w in wounds))
    known, whole = planned.state.situation(planned.caster).as_known(), planned.whole
    unharmed = {victim.at for victim in planned.victims if victim not in planned.affected}
    futile = (
        cell
        for cell, role in known.bodies.items()
        if cell in (*whole.cells, *whole.path) and not role.ally
        if cell in unharmed or is_spared(spell, role)
    )
    named = (foe.at for foe in immune_foes(view.board, view.hero, spell, preview))
    require_same("immune", "the foes that it names as immune", futile, named)
    for foe, wound in zip(foes, wounds, strict=True):
        end = foe.at if spell.charge else planned.landings.get(foe.id, foe.at)
        after = preview.after_cast(wound.foe)
        require_same("promise", "where it leaves a foe", [end], [after.at])
        if {*after.stats.traits} != {*foe.traits} - ({"lunges"} if end != foe.at else set()):
            raise Violation("promise", "a foe keeps its traits, but no lunge once moved", (), [end])
        due = *wound_range(planned, power, foe), chance_to_land(planned, power, foe)
        require_promise(due, (wound.least, wound.most, wound.lands), wound.foe)
        if (percent := planned.percent_on(foe)) != preview.strength_on(wound.foe):
            raise Violation("promise", f"it should be shown at {percent}%", actual=[foe.at])
    return wounds


def require_promise(
    due: tuple[int, ...], shown: tuple[int, ...], victim: Figure, setting: str = ""
) -> None:
    if due != shown:
        message = f"the least, the most and the millionths that land should be {due}, not {shown}"
        raise Violation("promise", setting + message, actual=[victim.at])


def check_facts(staged: StagedArena, spell: Spell, power: int) -> None:
    """What the cursor and the hints are told of a spell, before it has any plan."""
    shape, stages = spell.shape, plans.stages_of(spell)
    length = max(length_of(s, power, staged.arena.vehumet) for s in stages if s.shape == shape)
    length = 1 if isinstance(shape, shapes.Chain) else length  # Its first hop.
    for name, due, found in (
        ("range", length, range_of(staged.game.view.hero, spell, power)),
        ("aimed", is_aimed(spell), shape.aimed),
        ("anchored", is_anchored(spell), shape.anchored),
        ("delayed", isinstance(shape, CARRIED), shape.delayed),
        ("lies_in_wait", isinstance(shape, _LYING_IN_WAIT), shape.lies_in_wait),
    ):
        if due != found:
            raise Violation("oracle", f"its shape's `{name}` should be {due}, not {found}")


def check_symmetry(
    staged: StagedArena, spell: Spell, power: int, aim: Point | None, seen: Plan
) -> None:
    hits, stages = hits_of(seen), plans.stages_of(spell)
    if target_of(spell) or (stages[1:] and any(isinstance(s.shape, _TIED) for s in stages)):
        return  # Its ties go by the compass.
    for image in staged.reflections:
        if not all(_is_alike_under(image, stage, staged.arena.caster, aim) for stage in stages):
            continue
        turned = plan(image.board, image.caster, spell, power, aim and image.turn(aim))
        if isinstance(spell.shape, _TIED):
            alike = (len(turned.cells), bool(turned.flight)) == (len(seen.cells), bool(seen.flight))
        else:
            alike = turned.cells == set(map(image.turn, seen.cells))
            alike = alike and sorted(hits_of(turned)) == sorted(map(image.turn, hits))
        if not alike or turned.problem != seen.problem:
            back = [cell for cell in staged.arena.glyphs if image.turn(cell) in turned.cells]
            message = f"it differs when the map is {image.name} (drawn turned back, as actual)"
            raise Violation("symmetry", message, seen.cells, back)


def _is_alike_under(image: Reflection, spell: Magic, caster: Cell, aim: Point | None) -> bool:
    """A picture turns only with an aim, is never mirrored, and of four ways favours the upright."""
    shape = spell.shape
    if not isinstance(shape, shapes.Pattern):
        return True
    if shape.aim == "none" or aim is None or image.mirrors:
        return False
    is_tie = not shape.diagonal and abs(aim.x - caster[0]) == abs(aim.y - caster[1])
    return not (is_tie and image.swaps_axes)


def check_secrecy(
    staged: StagedArena, spell: Spell, power: int, aim: Point | None, seen: Plan
) -> None:
    other = plan(staged.twin.board, staged.twin.hero, spell, power, aim)

    def shown(preview: Plan) -> tuple[object, ...]:
        drawn = preview.cells, preview.flight, preview.walls, preview.arrivals
        return (
            drawn,
            preview.target,
            [cell for _, cell in preview.landings],
            preview.problem,
            hits_of(preview),
        )

    if shown(other) != shown(seen):
        message = "the preview changes with what the caster cannot see"
        raise Violation("leak", message, other.cells, seen.cells)


def check_first_aim(staged: StagedArena, spell: Spell, power: int) -> None:
    """The cell that the cursor starts on."""
    ours, twins = (best_aim(v.board, v.hero, spell, power) for v in (staged.game.view, staged.twin))
    if ours != twins:
        message = "the cursor's first aim changes with what the caster cannot see"
        raise Violation("leak", message, filter(None, [twins]), filter(None, [ours]))
