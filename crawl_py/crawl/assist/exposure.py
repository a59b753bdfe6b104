"""What can strike a hero who ends an action on some cell, before the hero acts again."""

from math import inf

from crawl_py.content.brains import POWER_PER_HD, reach_of
from crawl_py.content.ids import PLAYER_GHOST
from crawl_py.content.magic import Spell
from crawl_py.crawl.assist.foe_tricks import after_mirroring, struck_cells, will_yank
from crawl_py.crawl.board import Figure
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.repertoire import missiles
from crawl_py.crawl.magic.foe_strides import cells_to_cast_from
from crawl_py.crawl.magic.plan import range_of
from crawl_py.crawl.magic.reach import is_occupied, is_poised_to_lunge
from crawl_py.crawl.rules.dungeon.ground import leaves_a_gap
from crawl_py.crawl.view import View
from crawl_py.engine.components import TURN
from crawl_py.engine.walking import NORMAL_SPEED
from crawl_py.geometry.point import Cells, Point

_HARMLESS_NOW = frozenset({"helpless", "fleeing", "overreached"})


def will_lunge(view: View, foe: Figure, cell: Point, strong: Cells = frozenset()) -> bool:
    """If it survives a step by the hero to this cell, unmoved. `strong` are the attack's."""
    leaves_reach = view.board.metric.distance(foe.at, cell) == 2 and view.distance(foe.at) == 1
    is_open_to_it = leaves_reach and "slippery" not in view.hero.stats.traits
    return is_open_to_it and foe.at not in strong and is_poised_to_lunge(foe)


def is_busy(foe: Figure) -> bool:
    """Whether it will make no ordinary attack with its next action."""
    strikes_after_marks = foe.kind == PLAYER_GHOST and bool(foe.marks)
    return (is_occupied(foe) and not strikes_after_marks) or not _HARMLESS_NOW.isdisjoint(
        foe.stats.traits
    )


def blows_from(
    view: View, foe: Figure, cell: Point, aut: int, pushed: int = 0, strong: Cells = frozenset()
) -> int:
    """How often it can be expected to strike within `aut`, in tenths, if its way is clear.

    `pushed` is how many cells farther off the hero's action leaves it.
    """
    kind = view.content.monsters.get(foe.kind)
    if tricks := kind and kind.tricks:
        foe = after_mirroring(view, foe, cell)
    actions = aut * foe.stats.speed // NORMAL_SPEED - (TURN if is_busy(foe) else 0)
    if foe.asleep or "helpless" in foe.stats.traits or not foe.stats.blows:
        return 0
    if _is_in_a_pattern(foe):
        return 0
    if not pushed and will_lunge(view, foe, cell, strong):
        return TURN + max(TURN, actions + TURN // 2)  # A lunge strikes twice.
    if tricks and will_yank(view, foe, cell):
        return TURN + max(TURN, actions)  # So does a yank.
    reach = 2 if _may_jab(view, foe, cell) else reach_of(kind.brain if kind else None)
    reach = max(reach, foe.stats.reach)  # A player ghost may have a polearm or a bow.
    steps = max(0, view.board.metric.distance(foe.at, cell) + pushed - reach)
    if tricks and tricks.strikes:
        farthest = tricks.strikes.extent
        steps = 0 if cell in struck_cells(view, foe) else max(1, steps + reach - farthest)
    if steps and "stationary" in foe.stats.traits:
        return 0
    if steps == 1 and not pushed and _must_go_round_a_gap(view, foe, cell):
        steps += 1
    return max(0, actions - steps * TURN)


def striking_distance(view: View, foe: Figure, aut: int) -> float:
    """From any farther, `blows_from` is 0. A trick may reach any distance, and a lunge two."""
    kind = view.content.monsters.get(foe.kind)
    if kind and kind.tricks:
        return inf
    reach = max(reach_of(kind.brain if kind else None), foe.stats.reach)
    reach = max(reach, 2) if "jabs" in foe.stats.traits else reach
    return max(2, reach + (aut * foe.stats.speed // NORMAL_SPEED - 1) // TURN)


def _must_go_round_a_gap(view: View, foe: Figure, cell: Point) -> bool:
    """Whether the ground between it and the cell has given way, or will as the hero steps."""
    gaps, hero, metric = view.gaps, view.hero, view.board.metric
    if cell != hero.at and leaves_a_gap(view.grid, hero.at, hero.stats.traits):
        gaps |= {hero.at}
    if not gaps or "flying" in foe.stats.traits:
        return False
    between = metric.between(foe.at, cell)
    return not gaps.isdisjoint(between) and all(c in gaps or view.grid[c].solid for c in between)


def _is_in_a_pattern(foe: Figure) -> bool:
    """One of the Hellspider's, with the sprawl after it. They outlast any action."""
    return foe.guard is not None and (bool(foe.marks) or "exposed" in foe.statuses)


def _may_jab(view: View, foe: Figure, cell: Point) -> bool:
    """Whether only walls and bodies lie between it and the cell."""
    if "jabs" not in foe.stats.traits or view.board.metric.distance(foe.at, cell) != 2:
        return False
    between, bodies = view.board.metric.between(foe.at, cell), view.board.bodies()
    return all(view.grid[c].solid or (c in bodies and c != view.hero.at) for c in between)


def can_jump(view: View, saga: Saga | None, foe: Figure, cell: Point) -> bool:
    """Whether it is the Hellspider, with the jump that ends in a blow, and a line."""
    return bool(foe.guard and saga and "jump" in saga.gifts) and _is_free_to_aim(view, foe, cell)


def can_shoot(view: View, saga: Saga | None, foe: Figure, cell: Point) -> bool:
    """Whether it has a harmful spell or missile with the range and a line. Bodies are ignored."""
    kind = view.content.monsters.get(foe.kind)
    spells = view.content.spells_of(kind) if kind and kind.spells else []
    spells += missiles(view.content, saga) if foe.guard and saga else []
    if not spells or not _is_free_to_aim(view, foe, cell):
        return False
    distance, power = view.board.metric.distance(foe.at, cell), POWER_PER_HD * foe.stats.hd
    strides = bool(kind and kind.tricks and kind.tricks.strides)

    def reaches(spell: Spell) -> bool:
        own = min(spell.cap, power)
        if strides and spell.shape.anchored:
            board = view.board.with_moved([(view.hero, cell)])
            return bool(cells_to_cast_from(board, foe, spell, own, cell))
        return distance <= range_of(foe, spell, own)

    return any(spell.hostile and reaches(spell) for spell in spells)


def _is_free_to_aim(view: View, foe: Figure, cell: Point) -> bool:
    is_free = not is_busy(foe) and not _is_in_a_pattern(foe)
    return is_free and foe.at in view.board.outlook(cell).reach
