"""Checking one cast against every property."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from traceback import extract_tb

from crawl_py.content.catalogue import Content
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.components import Talent
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.rules.combat.odds import spell_power
from crawl_py.engine.saving import dump_world
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.cases import SETTLING_TURNS, Case, Violation
from crawl_py.tools.fuzz.oracle.spells import power_of
from crawl_py.tools.fuzz.oracle.state import State, Unforeseen
from crawl_py.tools.fuzz.properties import effect, preview
from crawl_py.tools.fuzz.properties.gear import check_bent_spell
from crawl_py.tools.fuzz.properties.geometry import check_geometry
from crawl_py.tools.fuzz.properties.hints import check_hints
from crawl_py.tools.fuzz.properties.numbers import check_numbers
from crawl_py.tools.fuzz.properties.sight import check_sight
from crawl_py.tools.fuzz.referee import Referee
from crawl_py.tools.fuzz.staging import StagedArena


@contextmanager
def crashes_as_violations() -> Iterator[None]:
    try:
        yield
    except Violation:
        raise
    except Exception as error:
        frame = extract_tb(error.__traceback__)[-1]
        place = f"{frame.filename.rpartition('crawl_py/')[2]}:{frame.lineno}"
        raise Violation("crash", f"{type(error).__name__} at {place}: {error}") from error


def check_cases(content: Content, arena: Arena, cases: list[Case]) -> list[str]:
    """Cases on one arena, which share the work on it. Returns the spells that were not refused."""
    with crashes_as_violations():
        staged = StagedArena(content, arena)
        check_sight(staged)
        check_geometry(arena)
        before = _state(staged)
        try:
            return [case.spell for case in cases if _check_case(staged, case, case is cases[0])]
        finally:  # If so, that is the cause of any other failure.
            if _state(staged) != before:
                raise Violation("purity", "a preview changes the game, or what the player knows")


def _state(staged: StagedArena) -> object:
    board = staged.game.view.board
    return dump_world(staged.game.world), board.grid.codes.tobytes(), dict(board.bodies())


def _check_case(staged: StagedArena, case: Case, is_first: bool) -> bool:
    """To choose an aim takes many plans, so only the first case of an arena has that checked."""
    view, aim = staged.game.view, case.target
    spell = view.content.spells[case.spell]
    power = power_of(spell, case.power)
    seen = plan(
        view.board, view.hero, spell, spell_power(Talent(fixed_power=case.power), spell), aim
    )
    check_bent_spell(view.content, spell)
    preview.check_limits(staged.arena, spell, power, seen)
    preview.check_secrecy(staged, spell, power, aim, seen)
    preview.check_symmetry(staged, spell, power, aim, seen)

    referee = Referee(staged.fresh_world(case.power), view.hero.id)
    is_cast = effect.check_cast(referee, view, spell, power, aim, seen, referee.give)
    effect.check_standing(referee.world)
    for turn in range(SETTLING_TURNS if is_cast else 0):
        if referee.world.ending or not _is_unsettled(referee.state, turn):
            break
        referee.give(Wait(view.hero.id))
    preview.check_facts(staged, spell, power)
    with suppress(Unforeseen):
        check_numbers(staged.varied, spell, power, aim)
    if is_first:
        preview.check_first_aim(staged, spell, power)
        with suppress(Unforeseen):
            check_hints(Referee(staged.fresh_world(0), view.hero.id).state, view, spell, power)
    return is_cast


def _is_unsettled(state: State, turn: int) -> bool:
    """One turn shows what a cloud or a status does, and when it will end is known already."""
    is_afflicted = any(each.statuses or each.poison for each in state.creatures.values())
    return any(state.lasting.values()) or (not turn and bool(is_afflicted or state.clouds))
