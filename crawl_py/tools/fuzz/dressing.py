"""Random artefacts, egos and species for the caster, and strides to suit them."""

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.items import egos_for
from crawl_py.content.terms import Trait
from crawl_py.core.rng import Rng
from crawl_py.crawl.magic.stride_steps import STRIDE_TRAITS, STRIDE_WAYS, stride_steps
from crawl_py.crawl.scenes.script import CastSpell, Step, UseTechnique
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.cases import Run

DRESSED_PERCENT = 40  # Of arenas and runs.
_MOST_WORN = 4
_WILD_PERCENT = 10  # Of strides: any step or leap at all, which may have to be refused.
_VAULT_WEIGHT = 6
_MOST_MP_TO_OVERDRAW = 8


class Dresser:
    """It has dice of its own, so that all else in a search is drawn as it would be without it."""

    def __init__(self, content: Content, rng: Rng, percent: int) -> None:
        self._rng, self._percent, self._species = rng, percent, content.species
        kinds, extras = content.items.values(), content.properties
        self._traits = {kind.id: kind.traits for kind in kinds if kind.artefact}
        wearers = {ego: kind.id for kind in kinds for ego in egos_for(kind, extras)}
        self._traits |= {f"{kind} ego:{ego}": extras[ego].traits for ego, kind in wearers.items()}

    def dress(self, arena: Arena) -> Arena:
        if not self._rng.chance(self._percent):
            return arena
        count = self._rng.between(1, _MOST_WORN)
        return evolve(arena, worn=tuple(self._rng.shuffled(self._traits)[:count]))

    def dress_run(self, run: Run) -> Run:
        run = self._of_any_species(run)
        arena = self.dress(run.arena)
        traits = tuple(trait for spec in arena.worn for trait in self._traits[spec])
        traits += self._species[arena.species].traits
        if STRIDE_TRAITS.isdisjoint(traits):
            return evolve(run, arena=arena)
        cell, steps = Point(*arena.caster), list[Step]()
        for step in run.steps:
            if isinstance(step, CastSpell | UseTechnique) and step.step:
                cell = cell.plus(way := self._stride(arena, cell, traits))
                steps.append(evolve(step, step=way))
            else:
                steps.append(step)
        return evolve(run, arena=arena, steps=tuple(steps))

    def _of_any_species(self, run: Run) -> Run:
        """Only a run with strides, which are what most species change."""
        has_strides = any(isinstance(s, CastSpell | UseTechnique) and s.step for s in run.steps)
        if not (has_strides and self._rng.chance(self._percent)):
            return run
        species, outfit = self._rng.choice(list(self._species.values())), run.outfit
        if "overdraws" in species.traits:
            outfit = evolve(outfit, mp=self._rng.between(0, _MOST_MP_TO_OVERDRAW))
        return evolve(run, arena=evolve(run.arena, species=species.id), outfit=outfit)

    def _stride(self, arena: Arena, cell: Point, traits: tuple[Trait, ...]) -> Point:
        """Mostly onto open ground, as far as the map alone tells, and for choice over somebody."""
        clear = [way for way in stride_steps(traits) if arena.glyph(cell.plus(way)) in ".~i@"]
        if not clear or self._rng.chance(_WILD_PERCENT):
            return self._rng.choice(list(STRIDE_WAYS.values()))
        over = {Point(*other).minus(cell) for other in arena.creatures}
        vaults = {way.plus(way) for way in over}
        return self._rng.weighted((way, _VAULT_WEIGHT if way in vaults else 1) for way in clear)
