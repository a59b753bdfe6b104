"""The stateful run: hypothesis picks casts, moves, stairs and reloads as the game goes."""

from collections.abc import Sequence

import hypothesis
from attrs import evolve
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from crawl_py.content.catalogue import Content
from crawl_py.core.rng import SEED_LIMIT, Rng
from crawl_py.crawl.scenes.script import CastSpell, Climb, Pause, Reload, Step, Walk
from crawl_py.geometry.paths import distance_map
from crawl_py.geometry.point import COMPASS, Point
from crawl_py.tools.fuzz.arena import STILL_CREATURES
from crawl_py.tools.fuzz.cases import Run, Violation
from crawl_py.tools.fuzz.dressing import Dresser
from crawl_py.tools.fuzz.oracle.spells import is_aimed
from crawl_py.tools.fuzz.runs import Playthrough
from crawl_py.tools.fuzz.strategies import TOP_POWER, random_aim, random_arena

Ending = tuple[Run, Violation | None]

# These leave poison, fumes, bog and corpses for other spells to work on.
_SETUP_SPELLS = ("magic-dart", "sting", "mephitic-cloud", "noxious-bog")
_LONGEST_WALK = 6
# Hypothesis only generates: failures are caught, and shrunk as pictures. Its first run is a stub.
_SETTINGS = hypothesis.settings(
    max_examples=2,
    stateful_step_count=12,
    phases=[hypothesis.Phase.generate],
    database=None,
    deadline=None,
    derandomize=False,
    suppress_health_check=list(hypothesis.HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
)


def explore(content: Content, spells: Sequence[str], rng: Rng, dresser: Dresser) -> list[Ending]:
    """The caster has whatever refinements the content has been refined with."""
    endings: list[Ending] = []
    seeded = hypothesis.seed(rng.below(SEED_LIMIT))
    machine = seeded(lambda: Runs(content, spells, rng, dresser, endings))
    run_state_machine_as_test(machine, settings=_SETTINGS)  # type: ignore[arg-type]
    return endings


class Runs(RuleBasedStateMachine):
    """A run features the first of its spells, and ends at the first broken property.

    Maps and aims come from `rng`. Into a draw as wide as those, hypothesis mixes constants from
    whatever modules are loaded, and one process would then differ from another.
    """

    def __init__(
        self,
        content: Content,
        spells: Sequence[str],
        rng: Rng,
        dresser: Dresser,
        endings: list[Ending],
    ) -> None:
        super().__init__()
        self._content, self._rng, self._endings = content, rng, endings
        self._dresser = dresser
        self._featured, self._others = spells[0], [*spells[1:], *_SETUP_SPELLS]
        self._play: Playthrough | None = None
        self._violation: Violation | None = None

    @initialize()
    def begin(self) -> None:
        arena = random_arena(self._rng, STILL_CREATURES + "wwcccc")
        arena = self._dresser.dress(evolve(arena, refinements=self._content.taken))
        self._play = Playthrough(self._content, arena, self._rng.between(0, TOP_POWER))
        self._cast(self._featured)

    @rule()
    def cast(self) -> None:
        self._cast(self._featured)

    @rule(follow_up=st.booleans())
    def cast_another(self, follow_up: bool) -> None:
        self._cast(self._rng.choice(self._others))
        if follow_up:
            self._cast(self._featured)

    @rule(way=st.sampled_from(list(COMPASS.values())))
    def stride(self, way: Point) -> None:
        self._cast(self._featured, way)

    @rule(ways=st.lists(st.sampled_from(list(COMPASS.values())), min_size=1, max_size=3))
    def move(self, ways: list[Point]) -> None:
        self._take(*map(Walk, ways))

    @rule(turns=st.sampled_from((1, 1, 2, 3, 8)))
    def wait(self, turns: int) -> None:
        self._take(Pause(turns))

    @rule()
    def reload(self) -> None:
        self._take(Reload())

    @rule()
    def take_stairs(self) -> None:
        """Walking back to them first."""
        if self._play:
            level, cell = self._play.world.level, self._play.world.at(self._play.hero)
            costs = level.grid.where(lambda kind: not kind.solid and kind.water != "deep")
            way = distance_map(costs.astype("int32"), level.links).downhill(cell)[:_LONGEST_WALK]
            self._take(*(Walk(to.minus(at)) for at, to in zip([cell, *way], way, strict=False)))
            self._take(Climb(level.grid[min(level.links)].stairs or "down"))

    def teardown(self) -> None:
        self._take(Reload())
        if self._play:
            self._endings.append((self._play.run, self._violation))

    def _cast(self, spell: str, step: Point | None = None) -> None:
        if self._play:
            world = self._play.world
            caster = world.at(self._play.hero)
            others = sorted(world.level.bodies.keys() - {caster})
            aim = Point(*random_aim(self._rng, caster, others))
            target = aim if is_aimed(self._content.spells[spell]) else None
            self._take(CastSpell(spell, target, only_preview=False, step=step))

    def _take(self, *steps: Step) -> None:
        for step in steps:
            if self._play and not self._violation:
                try:
                    self._play.take(step)
                except Violation as violation:
                    self._violation = violation
