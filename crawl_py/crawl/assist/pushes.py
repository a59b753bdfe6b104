"""Whom an attack would push or pull into harm: a cloud, a snare, a combination or a foe's marks."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from crawl_py.content.combinations import Combination
from crawl_py.content.magic import Fill, Knockback, Magic
from crawl_py.core.records import frozen
from crawl_py.crawl.assist.step_hints import Hint
from crawl_py.crawl.assist.wounds import Wound
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.immunity import can_suffer
from crawl_py.crawl.magic.outcome import Plan, Stage
from crawl_py.crawl.rules.combat.odds import CERTAIN
from crawl_py.crawl.rules.combat.push_path import pushed_to
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT

Ends = dict[int, Point]  # Where each who moves comes to rest, by id.
# Given those who stay put, the ends for each way that the dice may fall.
Foresight = Callable[[Collection[int]], list[Ends]]


@frozen
class PushIntoHarm:
    """`harm` is the name of what awaits the foe. One that `is_sure` needs only that it survives."""

    foe: Figure
    harm: str
    is_sure: bool
    is_pull: bool


def magic_into_harm(
    view: View,
    magic: Magic,
    power: int,
    hint: Hint,
    wounds: Sequence[Wound],
    combinations: Mapping[Point, Combination],
) -> list[PushIntoHarm]:
    """What a carrier or a charge will find is not foreseen."""
    outcome = hint.outcome
    if magic.charge or magic.shape.delayed or not (magic.pushes or outcome.landings):
        return []
    last = outcome.stages[-1] if outcome.stages else Stage(magic, hint.stance.board, outcome)
    arrivals = [cell for stage in outcome.stages[:-1] for cell in stage.outcome.arrivals]
    bounds = [e.cells.bounds(power) for e in last.magic.effects if isinstance(e, Knockback)]
    spread = min(SIGHT, max((high - low for low, high in bounds), default=0))
    farthest_first = last.outcome.victims[::-1]
    hits = [*farthest_first, *(v for v in farthest_first if last.outcome.times_hit(v) > 1)]

    def foresee(unmoved: Collection[int]) -> list[Ends]:
        if not bounds:
            return [Ends()]
        moved = [v for v in hits if v.id not in unmoved and v not in last.outcome.immune]
        rolls = ([min(high, low + more) for low, high in bounds] for more in range(spread + 1))
        pushes = ([(victim, cells) for victim in moved for cells in roll] for roll in rolls)
        return [_ends(last.board, hint.cell, each, arrivals) for each in pushes]

    clouds = _clouds_after(view, magic, outcome, combinations)
    return list(_into_harm(view, outcome, wounds, foresee, clouds, combinations))


def technique_into_harm(
    view: View, cells: int, hint: Hint, wounds: Sequence[Wound]
) -> list[PushIntoHarm]:
    """For one that pushes each victim so many `cells`."""

    def foresee(unmoved: Collection[int]) -> list[Ends]:
        pushes = [(v, cells) for v in hint.outcome.victims[::-1] if v.id not in unmoved]
        return [_ends(hint.stance.board, hint.cell, pushes)]

    return list(_into_harm(view, hint.outcome, wounds, foresee, view.clouds, {}))


def _ends(
    board: Board,
    origin: Point,
    pushes: Sequence[tuple[Figure, int]],
    arrivals: Collection[Point] = (),
) -> Ends:
    taken, ends = {*board.bodies(), *arrivals}, Ends()
    for victim, cells in pushes:
        start = ends.get(victim.id, victim.at)
        end, _ = pushed_to(board.grid, taken, victim.stats.traits, start, origin, cells)
        if end != start:
            taken ^= {start, end}
            ends[victim.id] = end
    return ends


def _clouds_after(
    view: View, magic: Magic, outcome: Plan, combinations: Mapping[Point, Combination]
) -> dict[Point, str]:
    """Those in sight, once the cast has laid its own and changed others."""
    clouds = dict(view.clouds)
    for stage, part in outcome.by_stage(magic):
        for effect in stage.effects:
            if isinstance(effect, Fill) and effect.chance == 100 and not effect.only_fuel:
                clouds |= dict.fromkeys(part.cells, effect.cloud)
    for cell, combination in combinations.items():
        if combination.leaves:
            clouds[cell] = combination.leaves.cloud
        elif clouds.get(cell) in combination.clouds:
            del clouds[cell]
    return clouds


def _into_harm(
    view: View,
    outcome: Plan,
    wounds: Sequence[Wound],
    foresee: Foresight,
    clouds: Mapping[Point, str],
    combinations: Mapping[Point, Combination],
) -> Iterator[PushIntoHarm]:
    dead = {wound.foe.id for wound in wounds if wound.is_surely_fatal}
    may_escape = {wound.foe.id for wound in wounds if wound.lands < CERTAIN}
    may_die = {wound.foe.id for wound in wounds if wound.kill}
    pulled, rolls = {foe.id: cell for foe, cell in outcome.landings}, foresee(dead)
    moved = {*pulled}.union(*rolls)
    # Marks go when their maker dies or is moved.
    unmarked = dead | moved
    marked = {cell for foe in view.foes if foe.id not in unmarked for cell in foe.marks}

    def harm_to(foe: Figure, ends: Ends) -> str:
        cell = ends.get(foe.id) or pulled.get(foe.id)
        if cell is None or cell not in view.outlook.seen:
            return ""
        harm = _harm_at(view, foe, cell, clouds.get(cell), combinations.get(cell))
        return harm or ("marked ground" if cell in marked else "")

    for foe in (foe for foe in view.foes if foe.id in moved and foe.id not in dead):
        harms = {harm_to(foe, ends) for ends in rolls}
        if harm := max(harms):
            # One ahead of it who dies, or is missed, stays in its way.
            in_the_way = dead | (may_die | may_escape) - {foe.id}
            harms |= {harm_to(foe, ends) for ends in foresee(in_the_way)}
            is_sure = len(harms) == 1 and foe.id not in may_escape
            yield PushIntoHarm(foe, harm, is_sure, all(foe.id not in ends for ends in rolls))


def _harm_at(
    view: View, foe: Figure, cell: Point, cloud: str | None, combination: Combination | None
) -> str:
    """A snare closes before any combination changes the ground."""
    content, ground = view.content, view.grid[cell]
    is_snared = ground.snare and "web-walker" not in foe.stats.traits
    if is_snared or (combination and combination.inflicts):
        return ground.name
    if combination and combination.becomes:
        ground = content.terrain[combination.becomes]
    for kind in (content.clouds[cloud], ground) if cloud else (ground,):
        if kind.hazard and can_suffer(content, kind.hazard, foe.stats):
            return kind.name
    return ""
