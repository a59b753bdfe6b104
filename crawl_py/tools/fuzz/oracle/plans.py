"""A whole spell before it is cast: its own aim, its stages, and who is immune to which."""

from copy import copy
from functools import cached_property
from itertools import groupby

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.content import shapes as shape_kinds
from crawl_py.content.magic import Magic
from crawl_py.core.records import frozen
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle.defences import is_immune
from crawl_py.tools.fuzz.oracle.dice import middle
from crawl_py.tools.fuzz.oracle.ground import is_made_strong
from crawl_py.tools.fuzz.oracle.lines import distance
from crawl_py.tools.fuzz.oracle.pushes import pulled_to
from crawl_py.tools.fuzz.oracle.spells import (
    CARRIED,
    REFUSED,
    Forecast,
    Situation,
    first_of,
    forecast,
    has_victims,
    is_spared,
    length_of,
    only_pulls,
    target_of,
)
from crawl_py.tools.fuzz.oracle.state import Creature, State

_ON_THE_CASTER = kinds.Blink | kinds.Teleport | kinds.Reveal | kinds.Identify | kinds.Enchant


@frozen
class Stage:
    """Its `state` and `victims` are as earlier pulls leave them. `landings` are by id."""

    magic: Magic
    state: State
    expected: Forecast
    victims: list[Creature]
    affected: list[Creature]  # Those of them who are not immune.
    landings: dict[int, Cell]


@frozen
class Plan:
    """One that is refused has no stages. Its creatures are as they stand now, nearest first."""

    state: State
    caster: Creature
    stages: tuple[Stage, ...] = ()
    is_staged: bool = False
    target: Cell | None = None

    @cached_property
    def _counted(self) -> list[Stage]:
        """To be pulled is not to be hit, unless the magic does nothing else to anybody."""
        hostile = [stage for stage in self.stages if has_victims(stage.magic)]
        return [stage for stage in hostile if not only_pulls(stage.magic)] or hostile

    @cached_property
    def victims(self) -> list[Creature]:
        ids = {victim.id for stage in self._counted for victim in stage.victims}
        victims = (self.state.creatures[each] for each in ids)
        return sorted(victims, key=lambda each: (distance(self.caster.at, each.at), each.id))

    @cached_property
    def affected(self) -> list[Creature]:
        ids = {victim.id for stage in self._counted for victim in stage.affected}
        return [victim for victim in self.victims if victim.id in ids]

    @property
    def foes(self) -> list[Creature]:
        return [victim for victim in self.affected if victim.side != self.caster.side]

    @property
    def landings(self) -> dict[int, Cell]:
        return {each: cell for stage in self.stages for each, cell in stage.landings.items()}

    @property
    def _placed(self) -> list[Stage]:
        return [
            each for each in self.stages if not isinstance(each.magic.shape, shape_kinds.Caster)
        ]

    @property
    def pulling(self) -> set[Cell]:
        """The cells on which it does nothing but pull."""
        harming = (each.expected.cells for each in self._placed if not only_pulls(each.magic))
        return {cell for each in self._placed for cell in each.expected.cells}.difference(*harming)

    def percent_on(self, victim: Creature) -> int:
        """Of the strongest stage that reaches it, wherever it is by then."""
        return max(
            stage.expected.percents.get(struck.at, 100)
            for stage in self._counted
            for struck in stage.victims
            if struck.id == victim.id
        )

    @cached_property
    def whole(self) -> Forecast:
        """Stages count as one hit, and a cell is as strong as the strongest on it."""
        if not self.is_staged:
            return self.stages[0].expected if self.stages else REFUSED
        placed = self._placed
        marks = [
            (each.expected.percents.get(cell, 100), cell)
            for each in placed
            for cell in each.expected.cells
            if not only_pulls(each.magic)
        ]
        return Forecast(
            frozenset(cell for each in placed for cell in each.expected.cells),
            tuple(victim.at for victim in self.victims),
            next((each.expected.path for each in self.stages if each.expected.path), ()),
            percents={cell: percent for percent, cell in sorted(marks)},
            arrivals=frozenset(cell for each in self.stages for cell in each.expected.arrivals),
        )


def is_staged(magic: Magic) -> bool:
    return any(getattr(effect, "shape", None) for effect in magic.effects)


def stages_of(magic: Magic) -> list[Magic]:
    """Effects in a row that share a shape. Only the spell's own shape is graded, or can miss."""
    if not is_staged(magic):
        return [magic]
    stages = []
    for shape, run in groupby(
        magic.effects, lambda each: getattr(each, "shape", None) or magic.shape
    ):
        effects = tuple(run)
        is_personal = all(isinstance(effect, _ON_THE_CASTER) for effect in effects)
        place = (
            shape_kinds.Caster()
            if is_personal and not isinstance(shape, shape_kinds.Spot)
            else shape
        )
        if place == magic.shape:
            stages.append(evolve(magic, effects=effects))
        else:
            plain = evolve(magic, by_distance="", hit=None, hex=None, glare=False)
            stages.append(evolve(plain, shape=place, effects=effects))
    return stages


def plan(
    state: State, caster: Creature, magic: Magic, power: int, aim: Cell | None, *, as_seen: bool
) -> Plan:
    """`as_seen` leaves out those whom the caster cannot see."""
    if target_of(magic) and not (aim := _own_aim(state, caster, magic, power)):
        return Plan(state, caster)
    return plan_at(state, caster, magic, power, aim, as_seen=as_seen)


def plan_at(
    state: State, caster: Creature, magic: Magic, power: int, aim: Cell | None, *, as_seen: bool
) -> Plan:
    """Only its own shape can have it refused. Any other stage then just has no cells."""
    if magic.needs_corpse and state.reach(caster.at).isdisjoint(state.corpses):
        return Plan(state, caster)
    stages, later = [], state
    for part in stages_of(magic):
        stages.append(stage := _stage(later, later.creatures[caster.id], part, power, aim, as_seen))
        if stage.expected.refused and part.shape == magic.shape:
            return Plan(state, caster)
        if stage.landings:
            there = (
                c for c in later.creatures.values() if not (as_seen and c.is_hidden_from(caster))
            )
            moved = {
                each.id: evolve(each, at=stage.landings.get(each.id, each.at)) for each in there
            }
            later = evolve(later, creatures=moved)
    return Plan(state, caster, tuple(stages), is_staged(magic), aim if target_of(magic) else None)


def _stage(
    state: State, caster: Creature, magic: Magic, power: int, aim: Cell | None, as_seen: bool
) -> Stage:
    now = state.situation(caster).as_known() if as_seen else state.situation(caster)
    expected = forecast(now, magic, power, aim)
    if is_made_strong(state, caster.at, magic):
        expected = evolve(expected, percents=dict.fromkeys((*expected.cells, *expected.hits), 150))
    victims = [copy(state.bodies[cell]) for cell in sorted(set(expected.hits))]
    affected = [victim for victim in victims if not is_immune(state, magic, power, victim)]
    stage = Stage(magic, state, expected, victims, affected, {})
    return evolve(stage, landings=foreseen_pulls(stage, now, caster, power))


def foreseen_pulls(stage: Stage, now: Situation, caster: Creature, power: int) -> dict[int, Cell]:
    """Among those who are there in `now`. The nearest goes first, which clears the way."""
    pull, expected = first_of(stage.magic, kinds.Pull), stage.expected
    if not pull or isinstance(stage.magic.shape, CARRIED):
        return {}
    goal = (pull.toward == "middle" and expected.middle) or caster.at
    foes = [each for each in stage.affected if each.side != caster.side and each.at in now.bodies]
    foes.sort(key=lambda foe: (distance(goal, foe.at), foe.id))
    free, ends = set(stage.state.reach(caster.at)) - {*now.bodies, caster.at}, dict[int, Cell]()
    for foe in foes + [foe for foe in foes if expected.hits.count(foe.at) > 1]:
        start = ends.get(foe.id, foe.at)
        end = pulled_to(stage.state, foe, start, goal, middle(pull.cells, power), free)
        if end != start:
            free, ends[foe.id] = free - {end} | {start}, end
    return ends


def _own_aim(state: State, caster: Creature, magic: Magic, power: int) -> Cell | None:
    """Of foes that tie, the one with least HP, then the northmost, then the westmost."""
    known, stages = state.situation(caster).as_known(), stages_of(magic)
    own = [stage for stage in stages if stage.shape == magic.shape]
    farthest = max(length_of(stage, power, known.arena.vehumet) for stage in own)
    ranked = []
    for cell, role in known.bodies.items():
        foe, steps = state.bodies[cell], distance(caster.at, cell)
        is_in_range = getattr(magic.shape, "min_range", 1) <= steps <= farthest
        if role.ally or not is_in_range or cell not in state.reach(caster.at):
            continue
        harmful = [stage for stage in stages if has_victims(stage)] or stages
        if is_spared(magic, role) or all(is_immune(state, each, power, foe) for each in harmful):
            continue
        merit = [-steps if target_of(magic) == "farthest" else steps]
        if target_of(magic) == "densest":
            tried = plan_at(state, caster, magic, power, cell, as_seen=True)
            merit = [-len(tried.foes), len(tried.affected), steps]
        ranked.append(([*merit, foe.hp, cell[1], cell[0]], cell))
    return min(ranked)[1] if ranked else None
