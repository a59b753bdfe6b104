"""How likely magic is to land, and how hard. The rules and the forecasts share these."""

from collections.abc import Callable, Iterable
from functools import partial

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Damage, Drain, Magic, Pacify, Torment
from crawl_py.content.pictures import FULL
from crawl_py.content.shapes import Homing
from crawl_py.content.terms import Element
from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.rules.combat.guard import percent_past, percent_past_shield
from crawl_py.crawl.rules.combat.hit_style import means_of
from crawl_py.crawl.rules.combat.odds import CERTAIN, evasion, hex_chance, spell_chance
from crawl_py.engine.components import Stats
from crawl_py.geometry.point import Point

_LEAST_OPEN_CELLS = 3
_GLARE_BY_DISTANCE = (130, 130, 100, 70, 50, 35, 25, 20)
_FULL_FLIGHT = 4
_SUREST_PEACE = 90
_TOP_POISON = 4
_LIFE_DRAIN = Damage(Formula.parse(0), "negative", armour="none")  # As Drain and Torment wound.

Span = tuple[int, int]  # The least and the most.
Wounding = Damage | Drain | Torment


@frozen
class Hit:
    """One stage of some magic on one victim, who is on the board as that stage finds it."""

    magic: Magic
    board: Board
    victim: Figure
    strength: int = FULL
    times: int = 1

    def chance(self, caster: Figure, power: int) -> int:
        magic, victim = self.magic, self.victim
        distance = self.board.metric.distance(caster.at, victim.at) if magic.glare else 0
        return chance_to_land(magic, power, victim, distance)


def chance_to_land(magic: Magic, power: int, victim: Figure, distance: int = 2) -> int:
    """The chance of getting past EV, MR and any glare's fading, and of any pacifying."""
    chance = chance_to_hit(magic, power, victim) * chance_to_hex(magic, power, victim, distance)
    for effect in magic.effects:
        if isinstance(effect, Pacify):
            chance = chance * chance_to_pacify(effect, power, victim.hp) // 100
    return chance // CERTAIN


def chance_to_hit(magic: Magic, power: int, victim: Figure, *, by_hero: bool = True) -> int:
    """A hero's anchored shapes never miss: what was lined up is what is hit."""
    if magic.hit is None or (by_hero and magic.shape.anchored):
        return CERTAIN
    hit = magic.hit.typical(power) // (2 if victim.concealed else 1)
    return spell_chance(hit, evasion(victim.stats, victim.asleep), victim.stats.heroic)


def chance_to_hex(magic: Magic, power: int, victim: Figure, distance: int) -> int:
    if magic.glare:  # 95%, less 4 for each HD, scaled by distance and then by power.
        percentage = max(5, 95 - 4 * victim.stats.hd) * _GLARE_BY_DISTANCE[min(distance, 7)]
        return min(CERTAIN, percentage * CERTAIN // (100 * max(50, 150 - power)))
    return CERTAIN if magic.hex is None else hex_chance(magic.hex.typical(power), victim.stats.mr)


def chance_to_pacify(effect: Pacify, power: int, hp: int) -> int:
    """As a percentage."""
    return min(_SUREST_PEACE, 100 * effect.strength.typical(power) // max(1, hp))


def power_after_flight(power: int, cells: int) -> int:
    """A homing missile is weak until it has gathered speed."""
    return power if cells >= _FULL_FLIGHT else power * (2 * cells + 3) // 10


def earths_arcs(magic: Magic, victim: Figure) -> bool:
    """One who resists the element takes the arc to earth."""
    return victim.stats.resist.get(magic.damage.element if magic.damage else "physical", 0) > 0


def open_cells_around(board: Board, origin: Point, cell: Point) -> int:
    """Only what the caster sees counts against it, so that the preview is exact."""
    barriers, bodies = board.outlook(origin).barriers, board.without_concealed().bodies()
    around = (c for c in board.metric.neighbours(cell) if c in board.grid)
    return sum(c not in barriers and c not in bodies for c in around)


def grown(damage: Damage, amount: int, *, open_cells: int, distance: int, poison: int) -> int:
    """One roll of the dice, after whatever the damage grows with."""
    match damage.grows_with:
        case "open-cells":
            return amount + max(_LEAST_OPEN_CELLS, open_cells)
        case "nearness":
            return amount * 7 // max(21, 6 * distance)  # A third within 3 cells, then fading.
        case "poison":
            return amount * min(poison, _TOP_POISON)
    return amount


def added_up(victim: Figure, wounds: Iterable[Callable[[Figure], Span]]) -> Span:
    """Of wounds in turn. Each is given the victim with the HP that those before it leave."""

    def left_after(taken: int) -> Figure:
        return evolve(victim, hp=max(0, victim.hp - taken)) if taken else victim

    least = most = 0
    for wound in wounds:
        weakest = wound(left_after(least))
        strongest = weakest if least == most else wound(left_after(most))
        least, most = least + weakest[0], most + strongest[1]
    return least, most


def damage_range(
    magic: Magic,
    power: int,
    victim: Figure,
    board: Board | None = None,
    origin: Point | None = None,
) -> Span:
    """The least and most that one hit does, before defences. `origin` is the caster's cell."""
    effects = (effect for effect in magic.effects if isinstance(effect, Wounding))
    return added_up(victim, (partial(_rolled, magic, e, power, board, origin) for e in effects))


def _rolled(
    magic: Magic,
    effect: Wounding,
    power: int,
    board: Board | None,
    origin: Point | None,
    victim: Figure,
) -> Span:
    distance = board.metric.distance(origin, victim.at) if board and origin else _FULL_FLIGHT
    if isinstance(magic.shape, Homing):
        power = power_after_flight(power, distance)
    if isinstance(effect, Torment):
        return (max(0, victim.hp // 2 - 1),) * 2
    if isinstance(effect, Drain):
        return effect.dice.bounds(power)
    needed = effect.grows_with == "open-cells"
    room = open_cells_around(board, origin or victim.at, victim.at) if board and needed else 8
    low, high = (
        grown(effect, roll, open_cells=room, distance=distance, poison=victim.poison)
        for roll in effect.dice.bounds(power)
    )
    return low, high


def percent_taken(content: Content, stats: Stats, element: Element) -> int:
    """What a creature's resistance leaves of an element's damage."""
    return content.resistances[stats.resist_scale].percent(element, stats.resist.get(element, 0))


def wound_range(
    board: Board, caster: Figure, magic: Magic, power: int, victim: Figure, strength: int = FULL
) -> Span:
    """The least and most HP that one hit takes, after armour and resistance."""
    effects = [effect for effect in magic.effects if isinstance(effect, Wounding)]
    if len(effects) == 1:
        return _wound(board, caster, magic, effects[0], power, strength, victim)
    wounds = (partial(_wound, board, caster, magic, e, power, strength) for e in effects)
    return added_up(victim, wounds)


def _wound(
    board: Board,
    caster: Figure,
    magic: Magic,
    effect: Wounding,
    power: int,
    strength: int,
    victim: Figure,
) -> Span:
    low, high = _rolled(magic, effect, power, board, caster.at, victim)
    low, high = _roundings(low * strength)[0], _roundings(high * strength)[1]
    if isinstance(effect, Drain):
        most = min(victim.hp, caster.max_hp - caster.hp)
        low, high = min(low, most), min(high, most)
    damage = effect if isinstance(effect, Damage) else _LIFE_DRAIN
    left = percent_taken(board.content, victim.stats, damage.element)

    def outcomes(amount: int) -> list[int]:
        """The rules round the element's part, and what is left of that, either way."""
        parts = _roundings(amount * damage.share)
        return [amount - part + taken for part in parts for taken in _roundings(part * left)]

    least, most = min(outcomes(max(0, low - _armour(damage, victim.stats)))), max(outcomes(high))
    guard = past_guard(caster, victim, magic)
    return _roundings(least * guard)[0], _roundings(most * guard)[1]


def past_guard(attacker: Figure, victim: Figure, magic: Magic | None = None) -> int:
    """The percentage of a hit that the victim's guard or shield lets by. No magic is a weapon."""
    if victim.guard is None and victim.shield is None:
        return 100
    means = means_of(magic) if magic else "weapon"
    offset = attacker.at.minus(victim.at)
    shielded = percent_past_shield(victim.shield, offset, means)
    return percent_past(victim.guard, offset, means) * shielded // 100


def _roundings(hundredths: int) -> tuple[int, int]:
    return hundredths // 100, -(-hundredths // 100)


def _armour(damage: Damage, stats: Stats) -> int:
    """The most that AC can take off."""
    ac = stats.ac
    return {"full": ac, "half": ac // 2, "triple": ac * 3, "none": 0}[damage.armour]
