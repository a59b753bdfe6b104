"""Properties of the digits: each is the count of foes at its aim, and no plain aim does better."""

from attrs import evolve

from crawl_py.content.magic import Spell
from crawl_py.content.shapes import Cone, Pattern
from crawl_py.crawl.assist.foe_forecast import Stance
from crawl_py.crawl.assist.step_hints import Footwork, hint_for
from crawl_py.crawl.magic.aiming import best_aim
from crawl_py.crawl.view import View
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.cases import Violation
from crawl_py.tools.fuzz.oracle.deeds import cells_text
from crawl_py.tools.fuzz.oracle.effects import require_known
from crawl_py.tools.fuzz.oracle.lines import distance, neighbours
from crawl_py.tools.fuzz.oracle.plans import is_staged, plan, stages_of
from crawl_py.tools.fuzz.oracle.shapes import annulus
from crawl_py.tools.fuzz.oracle.spells import has_victims, is_aimed, is_anchored, length_of
from crawl_py.tools.fuzz.oracle.state import State
from crawl_py.tools.fuzz.properties import preview
from crawl_py.tools.fuzz.situations import ground_of


def check_hints(state: State, view: View, spell: Spell, power: int) -> None:
    """From where the hero stands, and for aimed magic after a step, as the foes are foreseen."""
    if not any(map(has_victims, stages_of(spell))):
        return
    require_known(spell)
    footwork = Footwork(view)
    _check_stance(state, footwork.now, spell, power, is_searched=True)
    for stance in () if is_anchored(spell) else footwork.steps[:1]:
        figures = stance.board.figures
        creatures = {each.id: evolve(state.creatures[each.id], at=each.at) for each in figures}
        foreseen = evolve(state, ground=ground_of(stance.board.grid), creatures=creatures)
        _check_stance(foreseen, stance, spell, power, is_searched=False)


def _check_stance(
    state: State, stance: Stance, spell: Spell, power: int, *, is_searched: bool
) -> None:
    hero = state.creatures[state.hero]

    def tally(aim: Cell | None) -> tuple[int, list[Cell]]:
        """How many friends it hits, and each hit on a foe."""
        planned = plan(state, hero, spell, power, aim, as_seen=True)
        foes = [foe.at for foe in planned.foes]
        return len(planned.affected) - len(foes), [c for c in planned.whole.hits if c in foes]

    hint = hint_for(stance, spell, power)
    if is_searched:
        preview.check_limits(state.situation(hero).arena, spell, power, hint.outcome)
        preview.check_oracle(state, spell, power, hint.aim, hint.outcome)
    if hint.count != len(foes := set(tally(hint.aim)[1])):
        message = f"the digit at {cells_text([hero.at])} should be {len(foes)}, not {hint.count}"
        raise Violation("digit", message, foes, (foe.at for foe in hint.outcome.victims))
    if not (is_searched and is_aimed(spell)):
        return
    first = best_aim(stance.board, stance.caster, spell, power)
    friends, hits = tally(first)
    for aim in () if friends else _plain_aims(state, spell, power):
        others, more = tally(aim)
        if not others and len(more) > len(hits):
            message = f"the first aim makes {len(hits)} hits, but {cells_text([aim])} makes more"
            raise Violation("digit", message, more, hits)


def _plain_aims(state: State, spell: Spell, power: int) -> list[Cell]:
    """Each facing of a picture. Otherwise each foe in range, and for an area, the cells by one."""
    hero, shape = state.creatures[state.hero], spell.shape
    if is_anchored(spell) and (isinstance(shape, Pattern) or is_staged(spell)):
        return neighbours(hero.at)
    known = state.situation(hero).as_known()
    foes = [cell for cell, role in known.bodies.items() if not role.ally]
    near = 1 if isinstance(shape, Cone | Pattern) else getattr(shape, "radius", 0)
    in_range = annulus(known.arena, 1, length_of(spell, power, known.arena.vehumet))
    return [aim for aim in sorted(in_range) if any(distance(aim, foe) <= near for foe in foes)]
