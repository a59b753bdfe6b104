"""The hard cases of a fight: a crowd's turn, previews, a copy, and a horde."""

from collections.abc import Callable, Iterable
from functools import partial
from statistics import mean, median

from crawl_py.content.loading import load_content
from crawl_py.core.memory import collect_garbage_less_often, garbage_collector_paused
from crawl_py.crawl.game import Game
from crawl_py.crawl.setup import Setup
from crawl_py.geometry.sight import SIGHT
from crawl_py.tools.bench.arenas import armed, hall
from crawl_py.tools.bench.figures import Figure
from crawl_py.tools.bench.timed_game import BenchContext, TimedGame, timed_game

PACK, CROWD, HORDE = 8, 30, 300
HORDE_RADIUS = 20
CLOSE = 3  # The radius of a hall in which anchored shapes reach the pack.
TURNS = 12
_REPEATS = 5
_COPIES = 200
_SHIFT = 16


def _medians(run: Callable[[int], Iterable[float]]) -> list[float]:
    """Each of a run's timings, as its median over repeats. Each is given a shift for its hall."""
    runs = [list(run(repeat * _SHIFT)) for repeat in range(_REPEATS)]
    return [median(timings) for timings in zip(*runs, strict=True)]


def waits(timed: TimedGame) -> list[float]:
    return [timed.press(b".") for _ in range(TURNS)]


def _turns(context: BenchContext, monsters: int, radius: int, shift: int) -> list[float]:
    with timed_game(context, hall(monsters, radius, shift=shift)) as timed:
        return waits(timed)


def crowded_turn(context: BenchContext) -> list[Figure]:
    turns = _medians(lambda shift: _turns(context, CROWD, SIGHT, shift))
    note = f"the slowest of {TURNS} as they close in; the median is {median(turns):.1f} ms"
    return [Figure(f"A turn: {CROWD} monsters, clouds and a bog", max(turns), "ms", 8, note=note)]


def horde(context: BenchContext) -> list[Figure]:
    sizes = (CROWD, HORDE)
    few, many = _medians(
        lambda shift: (mean(_turns(context, n, HORDE_RADIUS, shift)) for n in sizes)
    )
    note = f"a turn takes {few:.1f} ms with {CROWD} awake, and {many:.1f} ms with {HORDE}"
    return [Figure("Ten times the monsters", many / few, "x", 10, note=note)]


def copying(context: BenchContext) -> list[Figure]:
    game, timings = Game.fight(Setup(), foes=PACK), []
    for seed in range(_COPIES):
        began = context.clock()
        with context.profiler:
            game.copy(seed)
        timings.append(1000 * (context.clock() - began))
    return [Figure(f"Copying a fight with {PACK} foes", median(timings), "ms", 1)]


def player_spells() -> list[str]:
    return [spell.id for spell in load_content().spells.values() if not spell.innate]


def open_preview(timed: TimedGame) -> float:
    timed.press(b"z")
    return timed.press(b"a")


def _preview(context: BenchContext, monsters: int, spell: str, shift: int) -> float:
    """The slower of opening it and of a direction key, which tries a stride or moves the aim."""
    radius = CLOSE if monsters <= PACK and load_content().spells[spell].shape.anchored else SIGHT
    with timed_game(context, hall(monsters, radius, spell, shift)) as timed:
        return max(open_preview(timed), timed.press(b"l"))


def _technique(context: BenchContext, weapon: str, shift: int) -> float:
    with timed_game(context, armed(hall(PACK, CLOSE, shift=shift), weapon)) as timed:
        return max(timed.press(b"v"), timed.press(b"l"))


def _slowest(
    name: str, subjects: list[str], time: Callable[[str, int], float], most: int
) -> Figure:
    timings = _medians(lambda shift: (time(subject, shift) for subject in subjects))
    ranked = sorted(zip(timings, subjects, strict=True), reverse=True)
    slowest = ", ".join(f"{subject} {ms:.1f}" for ms, subject in ranked[:3])
    note = f"{slowest}; the median of {len(subjects)} is {median(timings):.1f}"
    return Figure(name, max(timings), "ms", most, note=note)


def previews(context: BenchContext) -> list[Figure]:
    collect_garbage_less_often()  # As at the start of a game.
    with garbage_collector_paused():
        spells, kinds = player_spells(), load_content().items.values()
    weapons = list({kind.weapon.skill: kind.id for kind in kinds if kind.weapon}.values())
    pack, crowd = (partial(_preview, context, monsters) for monsters in (PACK, CROWD))
    return [
        _slowest(f"Slowest preview, with {PACK} foes in view", spells, pack, 8),
        _slowest(f"Slowest technique, among {PACK} foes", weapons, partial(_technique, context), 8),
        _slowest(f"Slowest preview, with {CROWD} foes in view", spells, crowd, 8),
    ]
