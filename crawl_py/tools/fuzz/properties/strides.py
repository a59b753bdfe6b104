"""Properties of a stride: it is a step and then an attack, and its digit is the truth."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from attrs import evolve

from crawl_py.content import shapes
from crawl_py.content.magic import Magic
from crawl_py.content.techniques import TechniqueKind
from crawl_py.crawl.assist.options import Footing, Option, Options
from crawl_py.crawl.commands import Cast, Technique
from crawl_py.crawl.components import Mana, Threat
from crawl_py.crawl.events import Moved, SpellCast, TechniqueUsed, Thwarted
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.rules.dungeon.movement import walk
from crawl_py.crawl.scenes.script import CastSpell, aim_of
from crawl_py.engine.events import Damaged, Died, Event, Missed, Refused, StatusBegan, Summoned
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.cases import Violation, require_none, require_same
from crawl_py.tools.fuzz.oracle import pictures
from crawl_py.tools.fuzz.oracle.lines import neighbours
from crawl_py.tools.fuzz.oracle.plans import plan_at
from crawl_py.tools.fuzz.oracle.promises import is_able
from crawl_py.tools.fuzz.oracle.spells import Situation, is_anchored
from crawl_py.tools.fuzz.oracle.state import Unforeseen
from crawl_py.tools.fuzz.properties import effect, preview
from crawl_py.tools.fuzz.referee import Referee, obey
from crawl_py.tools.fuzz.situations import state_of

_CAST_DELAY, _TECHNIQUE_DELAY = 5, 3  # The aut that each adds to the step of a scene's player.
_HARDEST_BLOW = 10  # Of a scene's player.
_DEEDS = SpellCast | Damaged | Missed | Died | StatusBegan | Summoned | Moved


class Stride:
    """One stride, checked against a `twin` of the world in which only the step has been taken.

    `give` carries out a command in the world itself.
    """

    def __init__(self, referee: Referee, step: Point, give: effect.Give) -> None:
        world, hero = referee.world, referee.hero
        self._world, self._hero, self._step, self._give = world, hero, step, give
        self._view = view_of(world, hero)
        self._options, self._twin = Options(self._view), world.copy()
        self._to = self._view.hero.at.plus(step)
        self._cells = {creature: cell for cell, creature in world.level.bodies.items()}

    def check_cast(self, line: CastSpell, power: int) -> None:
        view, hero = self._view, self._hero
        spell, aim = view.content.spells[line.spell], aim_of(view, line)
        footing = self._footing()
        ghost = (
            plan(footing.board, footing.hero, spell, view.power(spell), aim) if footing else Plan()
        )
        warned = {friend.id for friend in ghost.friends_of(view.hero)}
        events = self._give(Cast(hero, spell.id, aim, forced=True, step=self._step), ghost)
        self._check_refusal(events, is_allowed=bool(footing) and is_anchored(spell))
        if not (footing and is_anchored(spell)):
            return
        if _is_refused(events):
            if not ghost.problem and is_able(state_of(self._twin, hero), spell):
                raise Violation("stride", "the preview allows it, but it is refused")
            return
        if (step_aut := self._take_step(events)) is None:
            return
        option = self._options.cast(spell, footing, aim, ghost)
        self._check_time(events, option, step_aut + _CAST_DELAY)

        after, state = view_of(self._twin, hero), state_of(self._twin, hero)
        seen = plan(after.board, after.hero, spell, view.power(spell), aim)
        is_as_shown = (
            warned == {f.id for f in seen.friends_of(after.hero)} and seen.target == ghost.target
        )
        if is_as_shown and not seen.problem and is_able(state, spell):
            at_once = [event for event in events if event.time == view.time]
            self._check_twin(Cast(hero, spell.id, aim, forced=True), at_once)
        with suppress(Unforeseen):
            preview.check_oracle(state, spell, power, aim, seen)
            caster, as_seen = state.creatures[hero], spell.charge > 0
            truth = plan_at(state, caster, spell, power, ghost.target or aim, as_seen=as_seen)
            # Whoever is unseen may stand in the way of a pull.
            if truth.landings == {foe.id: cell for foe, cell in ghost.landings}:
                struck = {each.at for each in truth.affected}
                self._check_digit(state.situation(caster), footing, option, spell, aim, struck)

    def check_technique(self) -> None:
        view = self._view
        technique = technique_of(view.content, view.pack)
        footing, events = self._footing(), self._give(Technique(self._hero, self._step), None)
        self._check_refusal(events, is_allowed=bool(footing and technique))
        if not (footing and technique):
            return
        option = self._options.technique(technique, footing)
        if _is_refused(events) == bool(option.harms):
            raise Violation("technique", "it must be refused just when its preview hits no foe")
        if _is_refused(events) or (step_aut := self._take_step(events)) is None:
            return
        self._check_time(events, option, step_aut + _TECHNIQUE_DELAY)
        state = state_of(self._twin, self._hero)
        now = state.situation(state.creatures[self._hero])
        struck = self._check_blows(now, technique, events)
        aim = self._to.plus(self._step)
        self._check_digit(now, footing, option, technique.magic, aim, struck)

    def _footing(self) -> Footing | None:
        """Where the preview is taken from. None for a stride that is rightly forbidden."""
        view, ground = self._view, self._view.grid[self._to]
        traits, is_deep = view.hero.stats.traits, ground.water == "deep"
        is_free = not (ground.solid or ground.trap or (is_deep and "flying" not in traits))
        is_free = is_free and self._to not in view.board.bodies()
        can_step = is_free and {"held", "confused"}.isdisjoint(traits)
        footing = next((f for f in self._options.strides if f.step == self._step), None)
        if can_step != bool(footing):
            raise Violation("stride", f"it should {'' if can_step else 'not '}be offered")
        return footing

    def _check_refusal(self, events: list[Event], *, is_allowed: bool) -> None:
        if _is_refused(events) and (self._mp_spent() or self._world.time != self._view.time):
            raise Violation("stride", "it is refused, but not for free")
        if not (is_allowed or _is_refused(events)):
            raise Violation("stride", "it should be refused", actual=[self._to])

    def _take_step(self, events: list[Event]) -> int | None:
        """In the twin. Returns the step's aut, or None for a bump."""
        twin = self._twin
        if self._to in twin.level.bodies:
            says_so = any(isinstance(event, Thwarted) for event in events)
            attacks = any(isinstance(event, SpellCast | TechniqueUsed) for event in events)
            if attacks or not says_so or self._mp_spent() > 0:
                raise Violation("bump", "it should only be a bump that says so", actual=[self._to])
            return None
        aut = walk(twin, self._hero, self._to)
        twin.rules.perceive(twin)
        return aut

    def _check_twin(self, cast: Cast, at_once: list[Event]) -> None:
        """The same dice are rolled in both, so every deed must be the same."""
        theirs = [e for e in obey(self._twin, cast) if e.time == self._view.time]
        if _deeds(theirs) != _deeds(at_once):
            raise Violation("stride", "it differs from a step and then the cast")

    def _check_time(self, events: list[Event], option: Option, due: int) -> None:
        """A status may change the hero's speed, and so what an aut comes to."""
        if self._view.hero.statuses or self._world.ending:
            return
        if any(isinstance(e, StatusBegan) and e.target.id == self._hero for e in events):
            return
        taken = self._world.time - self._view.time
        if not taken == option.aut == due:
            message = f"it should take {due} aut, but shows {option.aut} and takes {taken}"
            raise Violation("stride", message)

    def _check_blows(
        self, now: Situation, technique: TechniqueKind, events: list[Event]
    ) -> set[Cell]:
        """Returns where the foes stood that were struck."""
        marks = pictures.marks(now.arena, technique.rows, technique.diagonal, self._step, None)
        cells = [cell for e in events if isinstance(e, TechniqueUsed) for cell in e.cells]
        require_same("technique", "its cells", marks, cells)
        foes = {cell for cell, role in now.bodies.items() if cell in marks and not role.ally}
        marks |= {cell: 150 for cell in foes if self._is_opened(now, technique, cell)}
        self._check_statuses(technique, foes, {c for c in foes if marks[c] == 150}, events)
        blows = [
            event
            for event in events
            if isinstance(event, Damaged) and event.cause in ("melee", "shot")
            if event.source and event.source.id == self._hero
        ]
        require_same("technique", "its blows", foes, (blow.at for blow in blows))
        heavy = (b.at for b in blows if 100 * b.amount > _HARDEST_BLOW * marks[b.at] and not b.stab)
        require_none("strength", "a blow is harder than its mark allows at", heavy)
        return foes

    def _is_opened(self, now: Situation, technique: TechniqueKind, cell: Cell) -> bool:
        """Whether the foe there is one on whom any cell is strong."""
        arena = now.arena
        match technique.strong_when:
            case "cornered":
                dx, dy = pictures.facing(arena.caster, cell, True)
                behind = cell[0] + dx, cell[1] + dy
                return not arena.is_open(behind)
            case "crowded":
                foes = {c for c, role in now.as_known().bodies.items() if not role.ally}
                return len(foes.intersection(neighbours(cell))) >= 2
            case "marking":
                return self._twin.entities.has(self._twin.level.bodies[Point(*cell)], Threat)
        return False

    def _check_statuses(
        self, technique: TechniqueKind, struck: set[Cell], strong: set[Cell], events: list[Event]
    ) -> None:
        at_once = (e for e in events if isinstance(e, StatusBegan) and e.time == self._view.time)
        began = {(event.target.id, event.status) for event in at_once}
        if effect := technique.inflicts:
            given = {self._cells[each] for each, status in began if status == effect.status}
            stray = given & (struck - strong)
            require_none("technique", "it gives its status off its strong cells, at", stray)
        if (gain := technique.gains) and gain.status not in self._view.hero.statuses:
            has_gained, is_due = (self._hero, gain.status) in began, len(struck) >= 2
            is_sure = gain.chance == 100 and not gain.only
            if has_gained != is_due and (has_gained or is_sure):
                raise Violation("technique", "its wielder must gain just when it strikes several")

    def _check_digit(
        self,
        now: Situation,
        footing: Footing,
        option: Option,
        magic: Magic,
        aim: Point | None,
        struck: Collection[Cell],
    ) -> None:
        """`struck` are the cells to which the attack itself has been held."""
        in_view = self._view.board.bodies().keys()
        unseen = now.bodies.keys() - in_view
        # One who is unseen may carry an arc on, or draw a wisp away.
        if isinstance(magic.shape, shapes.Chain) and not unseen.isdisjoint(struck):
            return
        if (isinstance(magic.shape, shapes.Wisps) and unseen) or not self._options.is_sure(
            footing, magic, option.power, aim, option.outcome
        ):
            return
        foes = [c for c in struck if c in in_view and c in now.bodies and not now.bodies[c].ally]
        counted = (self._cells[foe] for foe in option.harms)
        require_same("digit", "the foes that its digit counts", foes, counted)

    def _mp_spent(self) -> int:
        return self._view.mana.mp - self._world.entities.get(self._hero, Mana).mp


def _is_refused(events: list[Event]) -> bool:
    return any(isinstance(event, Refused) for event in events)


def _deeds(events: Iterable[Event]) -> list[Event]:
    """A wound's note of the stride is left out, since a step and a cast are no stride."""
    deeds = (event for event in events if isinstance(event, _DEEDS))
    return [evolve(deed, stride="") if isinstance(deed, Damaged) else deed for deed in deeds]
