"""Talents, the skill that each hero has alone, as their data file gives them."""

from collections.abc import Mapping
from typing import Literal

from attrs import field

from crawl_py.core.errors import unknown
from crawl_py.core.recorded_tables import cached_by_tables, table_file
from crawl_py.core.records import frozen
from crawl_py.core.schema import TomlFile
from crawl_py.expedition.tactics.classes import Numbers, classes
from crawl_py.expedition.tactics.kinds import DATA, named_entries

MASTERY_LEVEL = 11


@frozen(kw_only=True)
class Rider:
    """What is added to the abilities that it is `on`. The data file explains each field."""

    on: tuple[str, ...]
    when: Literal[
        "always", "still", "aims-at-hero", "aims-at-other", "unhurt", "ailing", "by-module", "kills"
    ] = "always"
    whom: Literal["foes", "allies", "foes-near", "allies-near", "hero"] = "foes"
    radius: int = 1
    power: int = 0
    damage: int = 0
    push: int = 0
    pull: int = 0
    turns: Literal["about", "at-hero"] | None = None
    gives: Literal[
        "stunned", "slowed", "crippled", "feared", "poisoned", "shielded", "stealth", ""
    ] = ""
    amount: int = 0
    gain: int = 0
    again: bool = False
    runs: bool = False


@frozen(kw_only=True)
class Stage:
    """`numbers` are added to those of each ability named."""

    text: str
    riders: tuple[Rider, ...] = ()
    numbers: Mapping[str, Numbers] = field(factory=dict)
    slippery: bool = False


@frozen(kw_only=True)
class Talent:
    id: str
    name: str
    calling: str
    first: Stage
    mastery: Stage

    def stages(self, mastered: bool) -> tuple[Stage, ...]:
        return (self.first, self.mastery) if mastered else (self.first,)


@cached_by_tables()
def talents() -> Mapping[str, Talent]:
    return read_talents(table_file(DATA / "talents.toml"))


def read_talents(file: TomlFile) -> Mapping[str, Talent]:
    found = named_entries(file, Talent, titled=True)
    for talent in found.values():
        if talent.calling not in classes():
            raise file.error([talent.id, "calling"], unknown("class", talent.calling, classes()))
        abilities = {each.id: each.numbers for each in classes()[talent.calling].abilities}
        for key, stage in (("first", talent.first), ("mastery", talent.mastery)):
            for name in (*stage.numbers, *(name for rider in stage.riders for name in rider.on)):
                if name not in abilities:
                    raise file.error([talent.id, key], unknown("ability", name, abilities))
                for number in stage.numbers.get(name, ()):
                    if number not in abilities[name]:
                        cause = unknown("number", number, abilities[name])
                        raise file.error([talent.id, key], cause)
    return found
