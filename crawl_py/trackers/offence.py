"""How her attack learns: each limb has a weight, which its hits and misses move."""

from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from attrs import evolve, field

from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.engine.events import Event
from crawl_py.trackers import events as ev
from crawl_py.trackers.terms import ELEMENTS, Limb, LimbBrand

LIMBS: tuple[Limb, ...] = get_args(Limb)
FLOOR, START, CEILING = 5, 40, 100

_HALF_STEPS: Mapping[ev.Reception, int] = {"resisted": -2, "unresisted": 1, "weakness": 2}
_WORTH_TELLING = 25
_CLOSE_LIMBS = 4  # They come first.


@frozen
class Offence:
    """`findings` is how the hero last took each element. With no `brands`, she uses no limbs."""

    brands: Mapping[Limb, LimbBrand] = field(factory=dict)
    weights: Mapping[Limb, int] = field(factory=dict)
    findings: Mapping[LimbBrand, ev.Reception] = field(factory=dict)
    resets: bool = False


def draw_brands(rng: Rng) -> tuple[LimbBrand, ...]:
    """Every brand is on some limb, and one element on two. Anti-magic needs a touch."""
    brands: list[LimbBrand] = rng.shuffled([*ELEMENTS, "acid", rng.choice(ELEMENTS)])
    brands.insert(rng.below(_CLOSE_LIMBS), "antimagic")
    return tuple(brands)


def new_offence(brands: Sequence[LimbBrand], resets: bool) -> Offence:
    limbs = dict(zip(LIMBS, brands, strict=False))
    return Offence(limbs, dict.fromkeys(limbs, START), resets=resets)


def observe(offence: Offence, event: Event) -> Offence:
    match event:
        case ev.LimbMet() if offence.brands:
            return _after_attack(offence, event)
        case ev.FightEnded() | ev.HellspiderWithdrew() if offence.resets:
            return evolve(offence, weights=dict.fromkeys(offence.brands, START), findings={})
    return offence


def _after_attack(offence: Offence, event: ev.LimbMet) -> Offence:
    """A hit tells her about every limb of its brand. No limb that she knows is resisted gains."""
    brands, findings = offence.brands, dict(offence.findings)
    shifts = dict.fromkeys(brands, 0)
    if event.reception != "dodged":
        findings[brands[event.limb]] = event.reception
        for limb in brands:
            if brands[limb] == brands[event.limb]:
                shifts[limb] = event.step * _HALF_STEPS[event.reception] // 2
    if (favoured := _favoured(event)) and findings.get(brands[favoured]) != "resisted":
        shifts[favoured] += event.step // 2
    weights = {
        limb: max(FLOOR, min(CEILING, weight + shifts[limb]))
        for limb, weight in offence.weights.items()
    }
    return evolve(offence, weights=weights, findings=findings)


def _favoured(event: ev.LimbMet) -> Limb | None:
    """Her claws answer a hero who dodges, and her tail one whose armour holds."""
    return "claws" if event.reception == "dodged" else "tail" if event.soaked else None


def habit_changes(offence: Offence, event: ev.LimbMet) -> list[ev.HabitChanged]:
    """What is worth announcing: a fresh finding, or the claws or tail rising by a long way."""
    after, brand, told = observe(offence, event), offence.brands[event.limb], []
    if after.findings.get(brand) != offence.findings.get(brand):
        told.append(ev.HabitChanged(event.reception, brand))
    if (limb := _favoured(event)) and (
        after.weights[limb] // _WORTH_TELLING > offence.weights[limb] // _WORTH_TELLING
    ):
        told.append(
            ev.HabitChanged("dodged" if limb == "claws" else "soaked", offence.brands[limb])
        )
    return told


def shares(offence: Offence) -> dict[Limb, float]:
    total = sum(offence.weights.values())
    return {limb: offence.weights[limb] / total for limb in LIMBS if limb in offence.weights}


def draw_limb(offence: Offence, rng: Rng, among: Iterable[Limb] = LIMBS) -> Limb:
    return rng.weighted((limb, offence.weights[limb]) for limb in among)
