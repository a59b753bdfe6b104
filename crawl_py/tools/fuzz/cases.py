"""What is checked: a single cast, or a run of many steps. Each is also a scene."""

from collections.abc import Iterable

from crawl_py.core.dice import Formula
from crawl_py.core.records import frozen
from crawl_py.crawl.scenes.reading import LegendEntry, Player, Scene
from crawl_py.crawl.scenes.script import CastSpell, Pause, Step
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import CHOSEN, ROLES, Arena, Cell
from crawl_py.tools.fuzz.oracle.deeds import cells_text
from crawl_py.trackers.terms import Power

SETTLING_TURNS = 8  # Enough for an orb to land by the longest way.
_SET_DAMAGE = Formula.parse(12)  # Its half, and half as much again, are whole.


@frozen
class Case:
    """One cast. A spell that is not aimed ignores `aim`."""

    arena: Arena
    spell: str
    power: int = 50
    aim: Cell | None = None

    @property
    def target(self) -> Point | None:
        return Point(*self.aim) if self.aim else None

    @property
    def steps(self) -> tuple[Step, ...]:
        preview, cast = (CastSpell(self.spell, self.target, only) for only in (True, False))
        return preview, cast, Pause(SETTLING_TURNS)


@frozen
class Outfit:
    """With a `spell`, the caster knows no other, and it does set damage in place of its dice.

    `monster` is what the arena's `k` stands for, with `hp_percent` of its HP. The Hellspider has a
    `fight`, and `powers`.
    """

    spell: str | None = None
    weapon: str | None = None
    status: str | None = None
    monster: str | None = None
    fight: int | None = None
    powers: tuple[Power, ...] = ()
    mp: int = Player().mp
    hp_percent: int = 100


@frozen
class Run:
    """Casts, strides, moves, stairs and reloads. The caster starts on a staircase."""

    arena: Arena
    power: int
    steps: tuple[Step, ...]
    outfit: Outfit = Outfit()


Trial = Case | Run


class Violation(AssertionError):
    """A broken property. `expected` and `actual` are the cells that it is about, if any."""

    def __init__(
        self, rule: str, message: str, expected: Iterable[Cell] = (), actual: Iterable[Cell] = ()
    ) -> None:
        super().__init__(f"{rule}: {message}")
        self.rule = rule
        self.message = message
        self.expected = frozenset(expected)
        self.actual = frozenset(actual)
        self.moment: list[str] = []  # In a run, the level just before the step that broke it.

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can come back from another process."""
        return Violation, (self.rule, self.message), vars(self)


def require_none(rule: str, message: str, cells: Iterable[Cell]) -> None:
    if culprits := sorted(cells):
        raise Violation(rule, f"{message}: {cells_text(culprits)}", actual=culprits)


def require_same(rule: str, what: str, expected: Iterable[Cell], actual: Iterable[Cell]) -> None:
    """Order does not count, but how often a cell comes does."""
    expected, actual = list(expected), list(actual)
    if sorted(expected) == sorted(actual):
        return
    missing = [cell for cell in expected if expected.count(cell) > actual.count(cell)]
    extra = [cell for cell in actual if actual.count(cell) > expected.count(cell)]
    sides = (("too few at", missing), ("too many at", extra))
    parts = [f"{label} {cells_text(sorted(set(cells)))}" for label, cells in sides if cells]
    raise Violation(rule, f"{what}: {'; '.join(parts)}", expected, actual)


def subjects_of(trial: Trial) -> set[str]:
    """The spells that it casts, or else the weapon or the monster that it is about."""
    spells = {step.spell for step in trial.steps if isinstance(step, CastSpell)}
    others = (trial.outfit.weapon, trial.outfit.monster) if isinstance(trial, Run) else ()
    return spells or {name for name in others if name}


def scene_of(trial: Trial) -> Scene:
    arena, outfit = trial.arena, trial.outfit if isinstance(trial, Run) else Outfit()
    player = Player(
        power=trial.power,
        mp=outfit.mp,
        god="vehumet" if arena.vehumet else "none",
        grades=arena.grades,
        on=">" if isinstance(trial, Run) else ".",
        spells=(outfit.spell,) if outfit.spell else None,
        damage=_SET_DAMAGE if outfit.spell else None,
        refinements=arena.refinements,
        weapon=outfit.weapon,
        worn=arena.worn,
        species=arena.species,
        status=outfit.status,
    )
    letters = sorted({arena.glyph(cell) for cell in arena.creatures})
    legend = {letter: _extra(letter, outfit) for letter in letters}
    return Scene(arena.seed, arena.rows, trial.steps, player, legend)


def _extra(letter: str, outfit: Outfit) -> LegendEntry:
    role = ROLES[letter]
    return LegendEntry(
        monster=(letter == CHOSEN and outfit.monster) or role.monster,
        hp=role.hp,
        hp_percent=outfit.hp_percent if letter == CHOSEN else 100,
        ac=role.ac,
        ev=role.ev,
        mr=role.mr,
        resist=dict.fromkeys(role.resists, role.pips),
        traits=role.traits,
        ally=role.ally,
        fight=outfit.fight if letter == CHOSEN else None,
        powers=outfit.powers if letter == CHOSEN else (),
    )
