"""A slice of a search, with some of every kind of check. It depends on no other slice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import TypeVar

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.core.records import frozen
from crawl_py.core.rng import SEED_LIMIT, Rng
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz import scripts
from crawl_py.tools.fuzz.abilities.campaign import fuzz_abilities
from crawl_py.tools.fuzz.arena import STILL_CREATURES
from crawl_py.tools.fuzz.cases import Case, Run, Violation
from crawl_py.tools.fuzz.checking import check_cases
from crawl_py.tools.fuzz.dressing import DRESSED_PERCENT, Dresser
from crawl_py.tools.fuzz.drills import DRILLS, drill_run
from crawl_py.tools.fuzz.machine import explore
from crawl_py.tools.fuzz.oracle.spells import is_aimed, is_anchored
from crawl_py.tools.fuzz.probes import is_probe
from crawl_py.tools.fuzz.report import Failure
from crawl_py.tools.fuzz.runs import judge
from crawl_py.tools.fuzz.strategies import TOP_POWER, random_aim, random_arena, random_refinements
from crawl_py.tools.fuzz.tally import Tally

T = TypeVar("T")

CASES_PER_BATCH = 60
CASES_PER_ARENA = 12
# For so many cases, there is one of each of these.
_PER_STRIDE, _PER_PROBE, _PER_ABILITY, _PER_DRILL = 4, 3, 8, 6
_PER_SHORT_RUN, _PER_MONSTER_RUN, _PER_LONG_RUN = 6, 30, 300

_AIMED_PERCENT = 5  # Of strides. All that aimed magic can show is that it is refused.
_TECHNIQUE_PERCENT = 20
_REFINED_PERCENT = 60  # Of batches.


@frozen
class Search:
    """With `everything`, it also takes in probes, drills, techniques and monsters."""

    spells: tuple[str, ...]
    abilities: tuple[str, ...] = ()
    seed: int = 0
    everything: bool = False


class Batch:
    """The cases from `numbers`, and their share of the rest. Its failures are not yet shrunk.

    In most batches after the first, the caster has some refinements, and often wears gear.
    """

    def __init__(self, content: Content, search: Search, numbers: range) -> None:
        self.tally = Tally()
        # By lot: in strict turns, the refined batches would keep getting the same spells.
        lots = Rng(search.seed, f"fuzz/refine/{numbers.start}")
        if numbers.start and lots.chance(_REFINED_PERCENT):
            content = content.refined(random_refinements(content, lots))
        self._dresser = Dresser(content, lots, DRESSED_PERCENT if numbers.start else 0)
        self._content, self._search, self._numbers = content, search, numbers
        self._rng = Rng(search.seed, f"fuzz/{numbers.start}")
        # A user's own spells are the last in the content, and the first to be tried.
        self._spells = search.spells[::-1]
        self._probes = [spell for spell in content.spells if is_probe(spell) and search.everything]
        spells = [content.spells[name] for name in (*self._spells, *self._probes)]
        self._featured = [spell for spell in spells if scripts.lingers(spell)] or spells

    def carry_out(self, *, stop_at_first: bool = False) -> Tally:
        checks = self.check_cases, self.check_drills, self.check_runs, self.check_strides
        for check in (*checks, self.check_monsters, self.check_long_runs, self.check_abilities):
            if not (stop_at_first and self.tally.failures):
                check()
        return self.tally

    def _share(self, options: Sequence[T], cases_for_each: int) -> Iterator[T]:
        """They are taken in turn, from where the batch before left off."""
        start, stop = (-(-n // cases_for_each) for n in (self._numbers.start, self._numbers.stop))
        first = start % len(options) if options else 0
        return islice(cycle(options), first, first + stop - start)

    def check_cases(self) -> None:
        """Spells share an arena, but one that takes no aim has each arena only once."""
        spells, probes = [*self._share(self._spells, 1)], [*self._share(self._probes, _PER_PROBE)]
        self.tally.cases.update(spells)
        taken = map(self._content.refinements.__getitem__, self._content.taken)
        self.tally.refinements.update(each.id for each in taken if each.spell in spells)
        self.tally.probes += len(probes)
        group: list[str] = []
        for spell in (*spells, *probes):
            is_stale = spell in group and not is_aimed(self._content.spells[spell])
            if is_stale or len(group) == CASES_PER_ARENA:
                self._check_arena(group)
                group = []
            group.append(spell)
        self._check_arena(group)

    def _check_arena(self, spells: list[str]) -> None:
        rng, content = self._rng, self._content
        arena, cases = evolve(random_arena(rng, STILL_CREATURES), refinements=content.taken), []
        arena = self._dresser.dress(arena)
        self.tally.gear.update(arena.worn)
        for spell in rng.shuffled(spells):
            aim = Point(*random_aim(rng, arena.caster, list(arena.creatures)))
            power = rng.between(0, TOP_POWER) // rng.choice((1, 1, 4))  # Most spells are capped.
            cases.append(
                Case(arena, spell, power, aim if is_aimed(content.spells[spell]) else None)
            )
        if not (cases := [case for case in cases if not self.tally.has_set_aside(case)]):
            return
        self.tally.arenas += 1
        try:
            released = Counter(map(is_probe, check_cases(content, arena, cases)))
            self.tally.released += released[False]
        except Violation as violation:
            alone = (Failure(case, found) for case in cases if (found := judge(content, case)))
            self.tally.failures.append(next(alone, Failure(cases[0], violation)))

    def check_strides(self) -> None:
        rng, spells = self._rng, self._content.spells
        anchored = [s for s in (*self._spells, *self._probes) if is_anchored(spells[s])]
        armed = {kind.weapon.skill: kind.id for kind in self._content.items.values() if kind.weapon}
        per_run = _PER_STRIDE * scripts.STRIDES_PER_RUN
        for spell in self._share(anchored or self._spells, per_run * (1 if anchored else 10)):
            if self._search.everything and rng.chance(_TECHNIQUE_PERCENT):
                run = scripts.technique_run(rng, armed[skill := rng.choice([*armed])])
                taken = map(self._content.refinements.__getitem__, self._content.taken)
                self.tally.refinements.update(r.id for r in taken if skill in r.techniques)
            else:
                chosen = rng.choice(self._spells) if rng.chance(_AIMED_PERCENT) else spell
                run = scripts.spell_run(rng, spells[chosen])
            self.tally.strides += scripts.STRIDES_PER_RUN
            self._check(run)

    def check_runs(self) -> None:
        """Magic that acts later has the most rules, and so has a share of their own."""
        slow = [spell for spell in self._featured if scripts.acts_later(spell)]
        for each in (slow, self._featured):
            for spell in self._share(each, 2 * _PER_SHORT_RUN):
                self._count(run := scripts.lingering_run(self._rng, self._content, spell))
                self._check(run)

    def check_drills(self) -> None:
        for drill in self._share(DRILLS if self._search.everything else (), _PER_DRILL):
            self._count(run := drill_run(self._rng, self._content, drill))
            self._check(run)

    def check_long_runs(self) -> None:
        for spell in self._share(self._featured, _PER_LONG_RUN):
            others = [self._rng.choice(self._featured).id for _ in range(3)]
            endings = explore(self._content, [spell.id, *others], self._rng, self._dresser)
            for run, violation in endings:
                self._count(run)
                self.tally.gear.update(run.arena.worn)
                self.tally.failures += [Failure(run, violation)] if violation else []

    def check_monsters(self) -> None:
        """Those that mark cells, and those that cast."""
        casters = [kind.id for kind in self._content.monsters.values() if is_probe(kind.id)]
        for kinds in (scripts.markers(self._content), casters) if self._search.everything else ():
            for monster in self._share(kinds, _PER_MONSTER_RUN * (2 if kinds is casters else 1)):
                self.tally.monster_runs += 1
                self._check(scripts.monster_run(self._rng, monster))

    def check_abilities(self) -> None:
        search = self._search
        abilities = [*self._share(search.abilities, _PER_ABILITY if search.everything else 1)]
        fuzz_abilities(abilities, len(abilities), self._rng.below(SEED_LIMIT), self.tally)

    def _count(self, run: Run) -> None:
        self.tally.runs += 1
        self.tally.steps += len(run.steps)

    def _check(self, run: Run) -> None:
        run = evolve(run, arena=evolve(run.arena, refinements=self._content.taken))
        run = self._dresser.dress_run(run)
        self.tally.gear.update(run.arena.worn)
        if not self.tally.has_set_aside(run) and (violation := judge(self._content, run)):
            self.tally.failures.append(Failure(run, violation))
