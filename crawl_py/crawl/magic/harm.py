"""What an attack is expected to do to one foe, after its armour and resistance.

A `Spread` has the chance of each amount of damage from 0 up, out of `CERTAIN`. All sums are of
integers, so every machine gets the same figures.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from crawl_py.content.creatures import Blow
from crawl_py.content.magic import Damage, Drain, Magic, Torment
from crawl_py.content.pictures import FULL
from crawl_py.content.shapes import Homing
from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.chances import (
    Hit,
    grown,
    open_cells_around,
    past_guard,
    percent_taken,
    power_after_flight,
)
from crawl_py.crawl.rules.combat.odds import (
    CERTAIN,
    DISTRACTIONS,
    OPENING_PERCENT,
    evasion,
    melee_chance,
    strike_accuracy,
    unfumbled,
)

Spread = NDArray[np.int64]
_WIDEST = 1000  # A roll or an AC above this is taken at its middle, so that no preview is slow.


@frozen
class Harm:
    """`mean` is in hundredths of an HP. `kill` is a chance, out of `CERTAIN`."""

    mean: int = 0
    kill: int = 0

    def at_chance(self, chance: int) -> "Harm":
        if chance == CERTAIN:
            return self
        return Harm(self.mean * chance // CERTAIN, self.kill * chance // CERTAIN)


class _Roll(NamedTuple):
    """Dice, and what is done to their sum, in order. Percentages are out of 100.

    It is a tuple since it is a cache's key, which a preview looks up for every foe and stride.
    """

    dice: Formula
    power: int
    added: int
    percent_before_armour: int
    armour: str
    ac: int
    percent_after_armour: int


def spell_harm(
    board: Board,
    caster: Figure,
    magic: Magic,
    power: int,
    victim: Figure,
    strength: int = FULL,
    times: int = 1,
) -> Harm:
    """The direct damage of so many hits. Poison, clouds and collisions are not counted."""
    return harm_of_hits(caster, power, [Hit(magic, board, victim, strength, times)])


def harm_of_hits(caster: Figure, power: int, hits: Sequence[Hit]) -> Harm:
    """Of stages on one victim. Each lands or fails by itself, and `kill` needs them all to land."""
    hp, mean, all_land = hits[0].victim.hp, 0, CERTAIN
    all_rolls: tuple[_Roll, ...] = ()
    for hit in hits:
        chance, rolls = hit.chance(caster, power), _spell_rolls(caster, power, hit)
        harm = _harm(rolls, hp).at_chance(chance)
        if len(hits) == 1:
            return harm
        mean += harm.mean
        all_land, all_rolls = all_land * chance // CERTAIN, all_rolls + rolls
    return Harm(mean, _harm(all_rolls, hp).kill * all_land // CERTAIN)


def _spell_rolls(caster: Figure, power: int, hit: Hit) -> tuple[_Roll, ...]:
    board, magic, victim, strength = hit.board, hit.magic, hit.victim, hit.strength
    stats, guard, rolls = victim.stats, past_guard(caster, victim, magic), []
    if isinstance(magic.shape, Homing):
        power = power_after_flight(power, board.metric.distance(caster.at, victim.at))
    for effect in magic.effects:
        if isinstance(effect, Damage):
            added, percent = _growth(caster, hit, effect) if effect.grows_with else (0, 100)
            left = percent_taken(board.content, stats, effect.element)
            before = percent * strength // 100
            after = (100 + effect.share * (left - 100) // 100) * guard // 100
            rolls.append(_Roll(effect.dice, power, added, before, effect.armour, stats.ac, after))
        elif isinstance(effect, Drain | Torment):
            most = max(0, victim.hp // 2 - 1) * strength // 100
            if isinstance(effect, Drain):
                drawn = effect.dice.typical(power) * strength // 100
                most = min(drawn, victim.hp, caster.max_hp - caster.hp)
            left = percent_taken(board.content, stats, "negative") * guard // 100
            rolls.append(_Roll(_fixed(most), 0, 0, 100, "none", 0, left))
    return (*rolls,) * hit.times


def _growth(caster: Figure, hit: Hit, damage: Damage) -> tuple[int, int]:
    """What is added to the dice, and the percentage that they count for."""
    board, victim = hit.board, hit.victim
    needs_room = damage.grows_with == "open-cells"
    room = open_cells_around(board, caster.at, victim.at) if needs_room else 0
    distance = board.metric.distance(caster.at, victim.at)
    added = grown(damage, 0, open_cells=room, distance=distance, poison=victim.poison)
    with_100 = grown(damage, 100, open_cells=room, distance=distance, poison=victim.poison)
    return added, with_100 - added


def blow_harm(
    board: Board, attacker: Figure, victim: Figure, strength: int = FULL, blow: Blow | None = None
) -> Harm:
    """Of a blow that lands, stabs and all. It is the weapon's, unless another is given."""
    rolls = _blow_rolls(board, attacker, victim, strength, blow or attacker.stats.blows[0])
    harms = [_harm((roll,), victim.hp).at_chance(chance) for roll, chance in rolls]
    return Harm(sum([harm.mean for harm in harms]), sum([harm.kill for harm in harms]))


def blow_range(board: Board, attacker: Figure, victim: Figure, strength: int) -> tuple[int, int]:
    """The least and most HP that a blow of the weapon takes."""
    rolls = _blow_rolls(board, attacker, victim, strength, attacker.stats.blows[0])
    plain, best = rolls[0][0], rolls[-1][0]
    (low, high), after = plain.dice.bounds(0), plain.percent_after_armour
    least = max(0, low * plain.percent_before_armour // 100 - plain.ac)
    most = -(-high * best.percent_before_armour // 100)
    return least * after // 100, -(-most * after // 100)


def _blow_rolls(
    board: Board, attacker: Figure, victim: Figure, strength: int, blow: Blow
) -> list[tuple[_Roll, int]]:
    """Each with its chance, the weakest first. There are two if a stab is a matter of luck."""
    stats, stabs = victim.stats, [(1, CERTAIN)]
    if board.metric.distance(attacker.at, victim.at) == 1:
        if victim.asleep or "helpless" in stats.traits:
            stabs = [(attacker.stats.stab, CERTAIN)]
        elif not DISTRACTIONS.isdisjoint(stats.traits):
            opening = OPENING_PERCENT * CERTAIN // 100
            stabs = [(1, CERTAIN - opening), (2, opening)]
    extra = blow.extra * percent_taken(board.content, stats, blow.brand) // 100 if blow.brand else 0
    after = (100 + extra) * past_guard(attacker, victim) // 100
    return [
        (_Roll(_die(blow.damage), 0, 0, strength * times, "full", stats.ac, after), chance)
        for times, chance in stabs
    ]


def attack_harm(
    board: Board, attacker: Figure, victim: Figure, blows: Sequence[Blow], strength: int = FULL
) -> Harm:
    """Of ordinary blows in turn, which may miss. Only the first counts toward `kill`."""
    harms = []
    for blow in blows:
        chance = blow_chance(board, attacker, victim)
        harms.append(blow_harm(board, attacker, victim, strength, blow).at_chance(chance))
        victim = evolve(victim, asleep=False) if victim.asleep else victim
    return Harm(sum(harm.mean for harm in harms), harms[0].kill)


def blow_chance(board: Board, attacker: Figure, victim: Figure) -> int:
    """That an ordinary blow lands. A technique's always does."""
    accuracy = strike_accuracy(attacker.stats, board.metric.distance(attacker.at, victim.at))
    chance = melee_chance(accuracy, evasion(victim.stats, victim.asleep), victim.stats.heroic)
    return unfumbled(chance, attacker.stats, board.grid[attacker.at])


@lru_cache(maxsize=256)
def _fixed(amount: int) -> Formula:
    return Formula.parse(min(amount, 999_999))


@lru_cache(maxsize=256)
def _die(sides: int) -> Formula:
    return Formula.parse(f"1d{min(sides, 999_999)}" if sides > 0 else 0)


def _harm(rolls: tuple[_Roll, ...], hp: int) -> Harm:
    least, mean, at_least = _summary(rolls)
    needed = max(0, hp - least)
    return Harm(mean, at_least[needed] if needed < len(at_least) else 0)


@lru_cache(maxsize=1024)
def _summary(rolls: tuple[_Roll, ...]) -> tuple[int, int, list[int]]:
    """A sure part, the mean in hundredths, and the chance of at least each amount beyond that."""
    sure, total = 0, _normal(np.ones(1, np.int64))
    for roll in rolls:
        most = (roll.dice.bounds(roll.power)[1] + roll.added) * roll.percent_before_armour // 100
        if max(most, most * roll.percent_after_armour // 100, roll.ac) > _WIDEST:
            sure += _middle(roll)
        else:
            total = _normal(np.convolve(total, _spread(roll)))
    whole = int(total.sum())
    mean = 100 * sure + 100 * int(total @ np.arange(len(total))) // whole
    return sure, mean, (total[::-1].cumsum()[::-1] * CERTAIN // whole).tolist()


def _middle(roll: _Roll) -> int:
    rolled = (roll.dice.typical(roll.power) + roll.added) * roll.percent_before_armour // 100
    quarters = {"full": 2, "half": 1, "triple": 6, "none": 0}[roll.armour]
    return max(0, rolled - roll.ac * quarters // 4) * roll.percent_after_armour // 100


def _spread(roll: _Roll) -> Spread:
    fixed, dice = roll.dice.rolls(roll.power)
    spread = np.array([*[0] * (fixed + roll.added), CERTAIN], np.int64)
    for die in dice:
        spread = _normal(np.convolve(spread, die))
    spread = _scaled(spread, roll.percent_before_armour)
    soak = np.ones(1, np.int64)
    for _ in range({"none": 0, "triple": 3}.get(roll.armour, 1)):
        soak = _normal(np.convolve(soak, np.ones(roll.ac + 1, np.int64)))
    if roll.armour == "half":
        soak = np.add.reduceat(soak, np.arange(0, len(soak), 2))
    # Convolving with the soak reversed subtracts it, from an index that starts below zero.
    below, through = np.split(_normal(np.convolve(spread, soak[::-1])), [len(soak) - 1])
    through[0] += below.sum()
    return _scaled(through, roll.percent_after_armour)


def _scaled(spread: Spread, percent: int) -> Spread:
    """The rules round each amount up or down at random, in proportion."""
    if percent == 100:
        return spread
    whole, rest = np.divmod(np.arange(len(spread)) * percent, 100)
    scaled = np.zeros(whole[-1] + 2, np.int64)
    np.add.at(scaled, whole, spread * (100 - rest))
    np.add.at(scaled, whole + 1, spread * rest)
    return _normal(scaled)


def _normal(weights: Spread) -> Spread:
    """Rounding up keeps every possible amount possible."""
    return -(-weights * CERTAIN // int(weights.sum()))
