"""Where a weapon can strike. It is planned as a spell of the same shape would be."""

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Magic
from crawl_py.content.pictures import beyond
from crawl_py.content.shapes import Bolt, Smite
from crawl_py.content.techniques import Opening, TechniqueKind
from crawl_py.core.dice import Formula
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.components import Inventory
from crawl_py.crawl.magic.chances import past_guard
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.rules.combat.odds import DISTRACTIONS
from crawl_py.crawl.rules.hero.stats import wielded
from crawl_py.geometry.point import Point

_CANNOT_LUNGE = frozenset({"blind", "confused", "fleeing", "held", "helpless", "stationary"})
_OFF_GUARD = DISTRACTIONS | {"helpless", "overreached"}
_HINDERED = frozenset({"held", "frosted"})
_CROWD = 2


def strike_shape(attacker: Figure) -> Magic:
    """A polearm goes over heads. A shot stops at the first body."""
    reach = Formula.parse(attacker.stats.reach)
    shoots = attacker.stats.blows[0].weapon == "missile"
    return Magic(shape=Bolt(reach) if shoots else Smite(reach), effects=(), colour="brown")


def plan_strike(board: Board, attacker: Figure, aim: Point) -> Plan:
    return plan(board, attacker, strike_shape(attacker), 0, aim)


def technique_of(content: Content, pack: Inventory) -> TechniqueKind | None:
    return content.techniques.get(wielded(content, pack)[1].skill)


def plan_technique(board: Board, attacker: Figure, technique: TechniqueKind, step: Point) -> Plan:
    """`attacker` has taken the step already."""
    outcome = plan(board, attacker, technique.magic, 0, attacker.at.plus(step))
    if board.grid[attacker.at].focuses:
        outcome = outcome.all_strong()
    if cells := {foe.at for foe in _ready_to_parry(attacker, outcome)}:
        outcome = evolve(outcome, weak=outcome.weak | cells, strong=outcome.strong - cells)
    if opening := technique.strong_when:
        cells = {foe.at for foe in outcome.victims if _gives_opening(board, attacker, foe, opening)}
        outcome = evolve(outcome, weak=outcome.weak - cells, strong=outcome.strong | cells)
    return outcome


def _gives_opening(board: Board, attacker: Figure, foe: Figure, opening: Opening) -> bool:
    """Only walls and foes that the attacker can see count, so that a preview is a fact."""
    match opening:
        case "cornered":
            return _is_seen_wall(board, attacker, beyond(foe.at, attacker.at))
        case "backed":
            return _is_seen_wall(board, attacker, beyond(attacker.at, foe.at))
        case "crowded":
            bodies, seen = board.without_concealed().bodies(), board.outlook(attacker.at).seen
            beside = (bodies.get(cell) for cell in board.metric.neighbours(foe.at) if cell in seen)
            return sum(body is not None and body.side == foe.side for body in beside) >= _CROWD
        case "marking":
            return bool(foe.marks)
        case "hindered":
            return not _HINDERED.isdisjoint(foe.stats.traits)


def _is_seen_wall(board: Board, viewer: Figure, cell: Point) -> bool:
    return cell in board.outlook(viewer.at).barriers or cell not in board.grid


def parrying_foes(attacker: Figure, outcome: Plan) -> list[Figure]:
    """Those on their guard that a technique catches alone or wary. Their cells are weak.

    Otherwise the best way to fight one foe would be to shuffle between two cells, and a refined
    technique would always beat a plain blow. One who gives an opening cannot parry.
    """
    return [foe for foe in _ready_to_parry(attacker, outcome) if foe.at in outcome.weak]


def _ready_to_parry(attacker: Figure, outcome: Plan) -> list[Figure]:
    if "unparried" in attacker.stats.traits:
        return []
    seen = [victim for victim in outcome.victims if not victim.concealed]
    ready = seen if len(seen) == 1 else [foe for foe in seen if "wary" in foe.statuses]
    return [foe for foe in ready if not _is_off_guard(foe, attacker)]


def _is_off_guard(foe: Figure, attacker: Figure) -> bool:
    is_flanked = bool(foe.guard or foe.shield) and past_guard(attacker, foe) >= 100
    return is_flanked or is_occupied(foe) or not _OFF_GUARD.isdisjoint(foe.stats.traits)


def is_poised_to_lunge(foe: Figure) -> bool:
    """Whether it will follow and strike, if a hero beside it steps out of its reach."""
    traits = foe.stats.traits
    return "lunges" in traits and not is_occupied(foe) and _CANNOT_LUNGE.isdisjoint(traits)


def is_occupied(foe: Figure) -> bool:
    """With sleep, with a marked attack, or with finding its feet after one."""
    return foe.asleep or bool(foe.marks) or "overbalanced" in foe.statuses


def strikable(board: Board, attacker: Figure) -> list[Figure]:
    """The foes that a strike at them would meet, nearest and then weakest first."""
    foes = (figure for figure in board.bodies().values() if figure.side != attacker.side)
    clear = (foe for foe in foes if plan_strike(board, attacker, foe.at).victims == (foe,))
    return sorted(
        clear, key=lambda foe: (board.metric.distance(attacker.at, foe.at), foe.hp, foe.id)
    )
