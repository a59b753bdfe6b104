"""A hero's kit: the abilities, items and numbers of its class, with its upgrades added."""

from collections.abc import Mapping

from crawl_py.core.recorded_tables import cached_by_tables
from crawl_py.core.records import frozen
from crawl_py.expedition.tactics.classes import (
    Ability,
    ClassItem,
    HeroClass,
    Numbers,
    Upgrade,
    classes,
    numbers_named,
)
from crawl_py.expedition.tactics.components import Hero
from crawl_py.expedition.tactics.kinds import ENDLESS
from crawl_py.expedition.tactics.talents import MASTERY_LEVEL, Rider, talents


@frozen
class Offer:
    """An upgrade that may be taken now."""

    id: str
    title: str
    text: str


@frozen(eq=False)
class Kit:
    """`upgrades` has an id, such as `strike.bonus` or `item.helm`, for each time it was taken."""

    calling: HeroClass
    upgrades: tuple[str, ...]
    numbers: Mapping[str, Numbers]
    knacks: Numbers
    by_id: Mapping[str, Ability]
    riders: Mapping[str, tuple[Rider, ...]]  # Of its talent, by ability.

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.calling.abilities

    def knack(self, name: str) -> int:
        return self.knacks.get(name, 0)

    def maximum(self, pool: str) -> int:
        most = next(each.maximum for each in self.calling.pools if each.id == pool)
        return min(most, self.knacks.get("capacity", most))

    def describe(self, ability: str) -> str:
        """What it does now. An upgrade that is more than a bigger number adds its sentence."""
        kind = self.by_id[ability]
        told = set(numbers_named(kind.description))
        extras = [u.text for u in kind.upgrades if self._rank(kind, u) and told.isdisjoint(u.add)]
        return filled(" ".join([kind.description, *extras]), self.numbers[ability])

    def price(self, ability: str) -> str:
        """As in `5 Rage`, or nothing for a free ability."""
        numbers, pool = self.numbers[ability], self.by_id[ability].pool
        if "arrows" in numbers:
            return f"{numbers['arrows']} arrows"
        if not pool:
            return "all Shadow" if self.by_id[ability].from_stealth else ""
        name = next(each.name for each in self.calling.pools if each.id == pool)
        return f"{numbers['cost']} {name.removesuffix('s') if numbers['cost'] == 1 else name}"

    @property
    def passives(self) -> list[str]:
        return [filled(text, self.knacks) for text in self.calling.passives]

    def describe_item(self, item: ClassItem) -> str:
        return filled(item.text, self.knacks)

    @property
    def ability_offers(self) -> list[Offer]:
        return [
            Offer(
                f"{ability.id}.{upgrade.id}",
                ability.name,
                _promise(upgrade.text, self.numbers[ability.id], upgrade.add),
            )
            for ability in self.abilities
            for upgrade in ability.upgrades
            if self._rank(ability, upgrade) < upgrade.times
            and (not upgrade.needs or f"{ability.id}.{upgrade.needs}" in self.upgrades)
        ]

    @property
    def item_offers(self) -> list[Offer]:
        return [
            Offer(f"item.{i.id}", i.name, _promise(i.text, self.knacks, {i.knack: i.step}))
            for i in self.calling.items
            if self.upgrades.count(f"item.{i.id}") < i.times
        ]

    @property
    def gains(self) -> list[tuple[str, str]]:
        """Each upgrade that has been taken: the name of its ability or item, and its text."""
        gains = [
            (ability.name, filled(upgrade.text, self.numbers[ability.id]))
            for ability in self.abilities
            for upgrade in ability.upgrades
            if self._rank(ability, upgrade)
        ]
        items = (item for item in self.calling.items if f"item.{item.id}" in self.upgrades)
        return gains + [(item.name, self.describe_item(item)) for item in items]

    def _rank(self, ability: Ability, upgrade: Upgrade) -> int:
        return self.upgrades.count(f"{ability.id}.{upgrade.id}")


def kit_of_hero(hero: Hero) -> Kit:
    return kit_of(hero.calling, hero.upgrades, hero.talent, hero.level >= MASTERY_LEVEL)


@cached_by_tables(256)
def kit_of(
    calling: str, upgrades: tuple[str, ...] = (), talent: str = "", mastered: bool = False
) -> Kit:
    kind = classes()[calling]
    numbers = {ability.id: dict(ability.numbers) for ability in kind.abilities}
    for ability in kind.abilities:
        for upgrade in ability.upgrades:
            for name, step in upgrade.add.items():
                numbers[ability.id][name] += step * upgrades.count(f"{ability.id}.{upgrade.id}")
    gear = {i.knack: i.start + i.step * upgrades.count(f"item.{i.id}") for i in kind.items}
    by_id = {ability.id: ability for ability in kind.abilities}
    stages = talents()[talent].stages(mastered) if talent else ()
    riders: dict[str, tuple[Rider, ...]] = {}
    for stage in stages:
        for id_, steps in stage.numbers.items():
            for name, step in steps.items():
                numbers[id_][name] += step
        for rider in stage.riders:
            riders |= {id_: (*riders.get(id_, ()), rider) for id_ in rider.on}
    knacks = {**kind.knacks, **gear, "slippery": int(any(stage.slippery for stage in stages))}
    return Kit(kind, upgrades, numbers, knacks, by_id, riders)


def filled(text: str, numbers: Mapping[str, object]) -> str:
    return text.format_map({name: "all" if n == ENDLESS else n for name, n in numbers.items()})


def _promise(text: str, before: Numbers, add: Numbers) -> str:
    """An upgrade's text with the numbers that it would give, and the one that it would replace."""
    after = filled(text, {**before, **{name: before[name] + step for name, step in add.items()}})
    old = [str(before[name]) for name in numbers_named(text) if name in add and before[name]]
    return f"{after.removesuffix('.')} (up from {' and '.join(old)})." if old else after
