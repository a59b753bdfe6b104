"""Writes the manual's page on Expedition's classes and foes from their data: `make docs`."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from crawl_py.core.words import listed, sentence
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.tactics.classes import Ability, HeroClass, Upgrade, classes
from crawl_py.expedition.tactics.kinds import Kind, foe_kinds
from crawl_py.expedition.tactics.kit import filled, kit_of
from crawl_py.expedition.tactics.talents import MASTERY_LEVEL, talents
from crawl_py.expedition.tactics.terms import CONDITIONS

_HEAD = """\
# Classes and foes

These are the heroes and foes of [Expedition](expedition.md), whose page has
[the rules of a battle](expedition.md#battles). Numbers are those of a hero with no upgrades and no
gear. `make docs` writes this page from the data in `crawl_py/expedition/tactics/data/`.

Each class has three tables:

- **Abilities.** Each level buys one upgrade. In an upgrade, `4 / 5` gives the number after each
  time that it is taken. One that begins "Then:" needs an earlier one.
- **Talents.** Each hero of the class has one, which nobody else has.
- **Items.** Every hero of the class has these, and merchants upgrade them. The last column gives
  the item's number after each upgrade.
"""


def reference() -> str:
    callings = classes().values()
    overview = _table(
        ["Class", "Health", "Speed", "Vision", "Resource (start / most)"], map(_stats, callings)
    )
    conditions = ([sentence(kind.word), kind.meaning] for kind in CONDITIONS.values())
    foes = _table(["Foe", "Health", "Speed", "Attack", "Tactic"], map(_foe, foe_kinds().values()))
    parts = [_HEAD, "## The classes\n", overview, *map(_class, callings)]
    parts += ["## Conditions\n", _table(["Condition", "Effect"], conditions)]
    parts += ["## Foes\n", "Deeper floors scale their health and damage.\n", foes]
    return "\n".join(parts)


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(heads), *lines[1:]]) + "\n"


def _stats(calling: HeroClass) -> list[object]:
    kit = kit_of(calling.id)
    pools = listed(f"{pool.name} {pool.start} / {kit.maximum(pool.id)}" for pool in calling.pools)
    health = f"{calling.health}, +{calling.health_per_level} a level"
    vision = calling.vision + kit.knack("vision")
    return [f"[{calling.name}](#{calling.id})", health, calling.speed, vision, pools]


def _class(calling: HeroClass) -> str:
    kit = kit_of(calling.id)
    abilities = (
        [
            f"**{ability.name}**",
            kit.price(ability.id) or "free",
            kit.describe(ability.id),
            "<br>".join(_upgrade(ability, upgrade) for upgrade in ability.upgrades),
        ]
        for ability in calling.abilities
    )
    items = (
        [
            item.name,
            kit.describe_item(item),
            " / ".join(str(item.start + item.step * n) for n in range(1, item.times + 1)),
        ]
        for item in calling.items
    )
    return "\n".join(
        [
            f"## {calling.name}\n",
            f"{calling.description}\n",
            "".join(f"- {passive}\n" for passive in kit.passives),
            _table(["Ability", "Cost", "Effect", "Upgrades"], abilities),
            _table(["Hero", "Talent", f"From level {MASTERY_LEVEL}"], _talents(calling)),
            _table(["Item", "Effect", "Upgraded"], items),
        ]
    )


def _talents(calling: HeroClass) -> Iterator[list[str]]:
    for hero in catalogue().heroes.values():
        if hero.calling == calling.id:
            talent = talents()[hero.talent]
            name = "A secret hero" if hero.access == "secret" else hero.name
            yield [name, f"**{talent.name}.** {talent.first.text}", talent.mastery.text]


def _upgrade(ability: Ability, upgrade: Upgrade) -> str:
    series = {
        name: " / ".join(str(ability.numbers[name] + step * n) for n in range(1, upgrade.times + 1))
        for name, step in upgrade.add.items()
    }
    text = filled(upgrade.text, {**ability.numbers, **series})
    return f"Then: {text}" if upgrade.needs else text


def _foe(kind: Kind) -> list[object]:
    health = f"{kind.health}, {kind.guard}% guard" if kind.guard else kind.health
    attack = kind.attack.summary if kind.attack else ""
    return [f"`{kind.glyph}` {kind.name}", health, kind.speed, attack, kind.description]


if __name__ == "__main__":
    sys.stdout.write(reference())
