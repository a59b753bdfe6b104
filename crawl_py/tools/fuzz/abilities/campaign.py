"""Many uses of abilities, shared evenly among them, and the report of one that fails."""

from collections import deque
from collections.abc import Sequence
from typing import ClassVar

from attrs import evolve

from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.expedition.tactics.kit import kit_of
from crawl_py.tools.fuzz.abilities.cases import MEANINGS, AbilityCase, callings, case_text
from crawl_py.tools.fuzz.abilities.checking import check_ability_case
from crawl_py.tools.fuzz.arena import Arena, Cell
from crawl_py.tools.fuzz.cases import Trial, Violation
from crawl_py.tools.fuzz.oracle.abilities import steps
from crawl_py.tools.fuzz.oracle.deeds import cells_text
from crawl_py.tools.fuzz.report import Failure
from crawl_py.tools.fuzz.shrinking import shrink
from crawl_py.tools.fuzz.strategies import random_aim, random_arena
from crawl_py.tools.fuzz.tally import MOST_FAILURES, Tally

_CREATURES = "mmmmaaaiwyuffsb"


@frozen
class AbilityFailure(Failure):
    trial: AbilityCase
    violation: Violation
    can_be_watched: ClassVar[bool] = False

    @property
    def action(self) -> str:
        case = self.trial
        at = f" at {cells_text([case.aim])}" if case.aim else ""
        return f"use {case.spell}{at} ({', '.join(case.upgrades) or 'no upgrades'})"

    @property
    def meanings(self) -> dict[str, str]:
        return super().meanings | MEANINGS | {"@": "hero"}

    @property
    def scene(self) -> str:
        return case_text(self.trial, self.lines)


def judge(trial: Trial) -> Violation | None:
    assert isinstance(trial, AbilityCase)
    try:
        check_ability_case(trial)
    except Violation as violation:
        return violation
    return None


def fuzz_abilities(abilities: Sequence[str], cases: int, seed: int, tally: Tally) -> None:
    """An ability that fails is set aside, and the rest go on."""
    rng, queue = Rng(seed, "abilities"), deque(abilities)
    for _ in range(cases):
        if not queue or len(tally.failures) >= MOST_FAILURES:
            return
        case = _random_case(rng, queue.popleft())
        tally.abilities[case.spell] += 1
        try:
            tally.abilities_used += check_ability_case(case)
        except Violation as violation:
            tally.failures.append(_shrunk(case, violation))
        else:
            queue.append(case.spell)


def _random_case(rng: Rng, ability: str) -> AbilityCase:
    kit, upgrade_chance = kit_of(callings()[ability]), rng.choice((0, 50, 50, 100))
    upgrades: list[str] = []
    for upgrade in kit.by_id[ability].upgrades:
        if not upgrade.needs or f"{ability}.{upgrade.needs}" in upgrades:
            times = upgrade.times if rng.chance(upgrade_chance) else 0
            upgrades += [f"{ability}.{upgrade.id}"] * times
    arena = evolve(random_arena(rng, _CREATURES), vehumet=False)
    case = AbilityCase(arena, ability, upgrades=tuple(upgrades))
    return case if kit.by_id[ability].aim == "none" else evolve(case, aim=_aim(rng, case))


def _aim(rng: Rng, case: AbilityCase) -> Cell:
    """Mostly one that has some hope, but now and then any at all."""
    arena, numbers = case.arena, case.kit.numbers[case.spell]
    most = numbers.get("range", 8)
    least = most if case.spell == "charge" else numbers.get("least", 0)
    wants = {"foe": "mwyufs", "ally": "a@u", "unit": "amwuf"}.get(case.kit.by_id[case.spell].aim)
    near = [cell for cell in arena.glyphs if least <= steps(arena.caster, cell) <= most]
    hopeful = [cell for cell in near if _is_promising(arena, cell, wants)]
    if hopeful and rng.chance(80):
        return rng.choice(hopeful)
    return random_aim(rng, arena.caster, list(arena.creatures))


def _is_promising(arena: Arena, cell: Cell, wants: str | None) -> bool:
    if wants:
        return arena.glyph(cell) in wants
    return arena.is_open(cell) and any(steps(cell, other) <= 1 for other in arena.creatures)


def _shrunk(case: AbilityCase, violation: Violation) -> AbilityFailure:
    # The latest go first, since none is needed by an earlier one.
    for index in reversed(range(len(case.upgrades))):
        rest = case.upgrades[:index] + case.upgrades[index + 1 :]
        found = judge(plainer := evolve(case, upgrades=rest))
        if found and found.rule == violation.rule:
            case, violation = plainer, found
    trial, violation = shrink(case, violation, judge)
    assert isinstance(trial, AbilityCase)
    return AbilityFailure(trial, violation)
