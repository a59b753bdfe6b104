"""Properties of a stride: it is a step and then an attack, and its digit is the truth."""

from collections.abc import Iterable
from contextlib import suppress

from attrs import evolve

from crawl_py.content.magic import Magic
from crawl_py.content.techniques import TechniqueKind
from crawl_py.crawl.assist.options import Footing, Option, Options
from crawl_py.crawl.assist.stride_hints import footing_hint
from crawl_py.crawl.commands import Cast, Technique
from crawl_py.crawl.components import Mana, Threat
from crawl_py.crawl.events import Moved, SpellCast, TechniqueUsed, Thwarted
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.rules.dungeon.movement import walk
from crawl_py.crawl.scenes.script import CastSpell, aim_of
from crawl_py.engine.events import (
    Damaged,
    Died,
    Event,
    Missed,
    Refused,
    Restored,
    StatusBegan,
    Summoned,
)
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.cases import Violation, require_none, require_same
from crawl_py.tools.fuzz.oracle import pictures
from crawl_py.tools.fuzz.oracle.gear import has_the_stride
from crawl_py.tools.fuzz.oracle.grades import regraded
from crawl_py.tools.fuzz.oracle.lines import neighbours, sees, sees_wall
from crawl_py.tools.fuzz.oracle.plans import plan_at
from crawl_py.tools.fuzz.oracle.promises import is_able
from crawl_py.tools.fuzz.oracle.species import step_time
from crawl_py.tools.fuzz.oracle.spells import Situation, is_anchored
from crawl_py.tools.fuzz.oracle.state import Unforeseen
from crawl_py.tools.fuzz.properties import effect, preview
from crawl_py.tools.fuzz.properties.gear import check_bent_technique
from crawl_py.tools.fuzz.referee import Referee, obey
from crawl_py.tools.fuzz.situations import state_of

_CAST_DELAY, _TECHNIQUE_DELAY = 4, 3  # The aut that each adds to the step of a scene's player.
_HARDEST_BLOW = 10  # Of a scene's player.
_DEEDS = SpellCast | TechniqueUsed | Damaged | Missed | Died | StatusBegan | Summoned | Moved


class Stride:
    """One stride, checked against a `twin` of the world in which only the step has been taken.

    `give` carries out a command in the world itself.
    """

    def __init__(self, referee: Referee, step: Point, give: effect.Give) -> None:
        world, hero = referee.world, referee.hero
        self._world, self._hero, self._step, self._give = world, hero, step, give
        self._referee, self._view = referee, view_of(world, hero)
        self._options, self._twin = Options(self._view), world.copy()
        self._to = self._view.hero.at.plus(step)
        self._is_in_gait = has_the_stride(referee.state, step)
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
        self._check_time(events, option, step_aut + self._delay(_CAST_DELAY))

        after, state = view_of(self._twin, hero), state_of(self._twin, hero)
        seen = plan(after.board, after.hero, spell, view.power(spell), aim)
        is_as_shown = (
            warned == {f.id for f in seen.friends_of(after.hero)} and seen.target == ghost.target
        )
        if is_as_shown and not seen.problem and is_able(state, spell):
            self._check_twin(Cast(hero, spell.id, aim, forced=True))
        with suppress(Unforeseen):
            preview.check_oracle(state, spell, power, aim, seen)
            # Whoever was not in view may stop a missile or a pull, or carry an arc on.
            in_view = {figure.id for figure in view.board.figures}
            known = evolve(
                state, creatures={n: each for n, each in state.creatures.items() if n in in_view}
            )
            caster = known.creatures[hero]
            due = plan_at(known, caster, spell, power, ghost.target or aim, as_seen=True)
            self._check_digit(footing, option, spell, aim, (foe.at for foe in due.foes))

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
        self._check_time(events, option, step_aut + self._delay(_TECHNIQUE_DELAY))
        state = state_of(self._twin, self._hero)
        now = state.situation(state.creatures[self._hero])
        in_view = self._check_blows(now, technique).intersection(view.board.bodies())
        self._check_digit(footing, option, technique.magic, self._to.plus(self._step), in_view)

    def _footing(self) -> Footing | None:
        """Where the preview is taken from. None for a stride that is rightly forbidden."""
        view, ground = self._view, self._view.grid[self._to]
        traits, is_deep = view.hero.stats.traits, ground.water == "deep"
        can_float = "flying" in traits or "swims" in traits
        is_free = not (ground.solid or ground.trap or (is_deep and not can_float))
        is_free = is_free and self._to not in view.board.bodies()
        can_step = is_free and self._is_in_gait and {"held", "confused"}.isdisjoint(traits)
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
            own = self._referee.own_events
            says_so = any(isinstance(event, Thwarted) for event in own)
            drained = -sum(e.mp for e in events if isinstance(e, Restored) and e not in own)
            if _deeds(own) or not says_so or self._mp_spent() > max(0, drained):
                raise Violation("bump", "it should only be a bump that says so", actual=[self._to])
            return None
        aut = step_time(self._view.hero.stats.traits, self._step, twin.level.grid[self._to])
        walk(twin, self._hero, self._to)
        twin.rules.perceive(twin)
        return aut

    def _check_twin(self, cast: Cast) -> None:
        """The same dice are rolled in both, so every deed must be the same."""
        ours = _deeds(self._referee.own_events)
        stepped, self._twin.events = self._twin.events, []
        obey(self._twin, cast)
        if _deeds([*stepped, *self._referee.own_events]) != ours:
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

    def _check_blows(self, now: Situation, technique: TechniqueKind) -> set[Cell]:
        """Returns where the foes stood that were struck."""
        own = self._referee.own_events
        used = next((event for event in own if isinstance(event, TechniqueUsed)), None)
        check_bent_technique(self._view.content, technique.id)
        way = pictures.facing((0, 0), self._step, True)
        marks = pictures.marks(now.arena, technique.rows, technique.diagonal, way, None)
        require_same("technique", "its cells", marks, used.cells if used else ())
        foes = {cell for cell, role in now.bodies.items() if cell in marks and not role.ally}
        marks = {cell: regraded(now.arena, now.grades, cell, marks[cell]) for cell in marks}
        marks |= {cell: 150 for cell in foes if self._is_opened(now, technique, cell)}
        parriers = {self._cells[each.id] for each in used.parried_by} if used else set()
        in_sight = foes & now.as_known().bodies.keys()
        wary = {foe.at for foe in self._view.foes if "wary" in foe.statuses}
        able = in_sight if len(in_sight) == 1 else in_sight & wary
        require_none("technique", "a foe neither alone nor wary parries, at", parriers - able)
        marks |= dict.fromkeys(parriers, 50)
        strong = {cell for cell, percent in marks.items() if percent == 150}
        require_same("technique", "its strong cells", strong, used.strong if used else ())
        self._check_statuses(technique, foes, strong)
        blows = [e for e in own if isinstance(e, Damaged) and e.cause in ("melee", "shot")]
        require_same("technique", "its blows", foes, (blow.at for blow in blows))
        heavy = (b.at for b in blows if 100 * b.amount > _HARDEST_BLOW * marks[b.at] and not b.stab)
        require_none("strength", "a blow is harder than its mark allows at", heavy)
        return foes

    def _is_opened(self, now: Situation, technique: TechniqueKind, cell: Cell) -> bool:
        """Whether the foe there is one on whom any cell is strong, by what the wielder sees."""
        arena = now.arena
        match technique.strong_when:
            case "cornered" | "backed":
                dx, dy = pictures.facing(arena.caster, cell, True)
                behind = cell[0] + dx, cell[1] + dy
                if technique.strong_when == "backed":
                    behind = arena.caster[0] - dx, arena.caster[1] - dy
                is_known = behind not in arena.glyphs or sees_wall(arena, behind)
                return is_known and not arena.is_open(behind)
            case "crowded":
                foes = {c for c, role in now.as_known().bodies.items() if not role.ally}
                beside = foes.intersection(neighbours(cell))
                return sum(sees(arena, arena.caster, other) for other in beside) >= 2
            case "hindered":
                return bool({"held", "frosted"} & {*now.bodies[cell].traits})
            case "marking":
                return self._twin.entities.has(self._twin.level.bodies[Point(*cell)], Threat)
        return False

    def _check_statuses(
        self, technique: TechniqueKind, struck: set[Cell], strong: set[Cell]
    ) -> None:
        own, ground = self._referee.own_events, self._twin.level.grid
        began = {(e.target.id, e.status) for e in own if isinstance(e, StatusBegan)}
        if effect := technique.inflicts:
            snared = {e.origin for e in own if isinstance(e, Moved) and ground[e.to].snare}
            given = {self._cells[each] for each, status in began if status == effect.status}
            stray = given & (struck - strong - snared)
            require_none("technique", "it gives its status off its strong cells, at", stray)
        if len(struck) < 2 and any(status == "wary" for _, status in began):
            raise Violation("technique", "a foe that is struck alone must not turn wary")
        if (gain := technique.gains) and gain.status not in self._view.hero.statuses:
            has_gained, is_due = (self._hero, gain.status) in began, len(struck) >= 2
            is_sure = gain.chance == 100 and not gain.only
            if has_gained != is_due and (has_gained or is_sure):
                raise Violation("technique", "its wielder must gain just when it strikes several")

    def _check_digit(
        self, footing: Footing, option: Option, magic: Magic, aim: Point | None, due: Iterable[Cell]
    ) -> None:
        """`due` are the foes that it hits on the true ground, among those who were in view."""
        if footing_hint(self._options, footing, magic, option.power, aim, option.outcome).is_sure:
            counted = (self._cells[foe] for foe in option.harms)
            require_same("digit", "the foes that its digit counts", due, counted)

    def _delay(self, usual: int) -> int:
        """What the attack adds to its step."""
        traits = self._view.hero.stats.traits
        is_pressed = any(foe.at in neighbours(self._to) for foe in self._view.foes)
        aloofness = ("aloof" in traits) * (3 if is_pressed else -3)
        return aloofness + (0 if "restless" in traits else usual)

    def _mp_spent(self) -> int:
        return self._view.mana.mp - self._world.entities.get(self._hero, Mana).mp


def _is_refused(events: list[Event]) -> bool:
    return any(isinstance(event, Refused) for event in events)


def _deeds(events: Iterable[Event]) -> list[Event]:
    """A wound's note of the stride is left out, since a step and a cast are no stride."""
    deeds = (event for event in events if isinstance(event, _DEEDS))
    return [evolve(deed, stride="") if isinstance(deed, Damaged) else deed for deed in deeds]
