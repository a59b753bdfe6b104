"""Exploding dice and their exact odds. One `Check` gives both the odds shown and the roll made."""

from fractions import Fraction
from functools import cache

from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng


@frozen
class Die:
    sides: int
    explodes_on: int | None = None  # This face or a higher one is thrown again, and added.

    def explodes(self, face: int) -> bool:
        return self.explodes_on is not None and face >= self.explodes_on

    def throw(self, rng: Rng) -> tuple[int, ...]:
        faces = [rng.between(1, self.sides)]
        while self.explodes(faces[-1]):
            faces.append(rng.between(1, self.sides))
        return tuple(faces)


D6 = Die(6)


class OpenRoll(Rng):
    """Draws from another stream, and keeps each die as its sides and its face."""

    def __init__(self, source: Rng) -> None:
        self.source = source
        self.dice: list[tuple[int, int]] = []

    def below(self, limit: int) -> int:
        drawn = self.source.below(limit)
        self.dice.append((limit, drawn + 1))
        return drawn


@cache
def at_least(die: Die, total: int) -> Fraction:
    """The chance of a throw of `total` or more."""
    if total <= 1:
        return Fraction(1)
    return sum((_after(die, face, total) for face in range(1, die.sides + 1)), Fraction())


def _after(die: Die, face: int, total: int) -> Fraction:
    """The chance of `face` first, and then of `total` or more in all."""
    rest = at_least(die, total - face) if die.explodes(face) else Fraction(face >= total)
    return rest / die.sides


@frozen
class Check:
    """A die and a bonus, which must reach a level."""

    die: Die
    bonus: int
    level: int
    fumbles: bool = False  # A first 1 fails, whatever the total.
    sure_from: int | None = None  # A first face this high succeeds, whatever the total.
    decided: bool | None = None  # A condition has fixed the result, and no die is thrown.

    @property
    def odds(self) -> Fraction:
        return _odds(self)

    def settled_by(self, face: int) -> bool | None:
        if self.fumbles and face == 1:
            return False
        return True if self.sure_from is not None and face >= self.sure_from else None

    def roll(self, rng: Rng) -> "Throw":
        return Throw(self, self.die.throw(rng) if self.decided is None else ())


@cache
def _odds(check: Check) -> Fraction:
    if check.decided is not None:
        return Fraction(check.decided)
    die, chance = check.die, Fraction()
    for face in range(1, die.sides + 1):
        if (settled := check.settled_by(face)) is None:
            chance += _after(die, face, check.level - check.bonus)
        else:
            chance += Fraction(settled, die.sides)
    return chance


@frozen
class Throw:
    check: Check
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces) + self.check.bonus

    @property
    def success(self) -> bool:
        settled = self.check.settled_by(self.faces[0]) if self.faces else self.check.decided
        return self.total >= self.check.level if settled is None else settled

    @property
    def multiples(self) -> int:
        """How many times over the total reaches the level."""
        return max(1, self.total // self.check.level) if self.success else 0

    @property
    def is_great(self) -> bool:
        return self.multiples > 1

    @property
    def exploded(self) -> bool:
        return len(self.faces) > 1

    def __str__(self) -> str:
        """`d6: 6+3, +2 = 11`."""
        check = self.check
        if not self.faces:
            return "no roll"
        bonus = f", {check.bonus:+}" if check.bonus else ""
        total = f" = {self.total}" if bonus or self.exploded else ""
        return f"d{check.die.sides}: {'+'.join(map(str, self.faces))}{bonus}{total}"
