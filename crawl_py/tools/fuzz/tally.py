"""What a search has done, and what it has found."""

from collections import Counter

from attrs import field, fields

from crawl_py.core.records import define
from crawl_py.tools.fuzz.cases import Trial, subjects_of
from crawl_py.tools.fuzz.report import Failure

MOST_FAILURES = 5


@define
class Tally:
    """`released` counts the cases in which the spell was cast, rather than rightly refused."""

    cases: Counter[str] = field(factory=Counter)
    released: int = 0
    arenas: int = 0
    probes: int = 0
    runs: int = 0
    steps: int = 0
    strides: int = 0
    monster_runs: int = 0
    refinements: Counter[str] = field(factory=Counter)
    gear: Counter[str] = field(factory=Counter)
    abilities: Counter[str] = field(factory=Counter)
    abilities_used: int = 0
    workers_cpu_seconds: float = 0
    failures: list[Failure] = field(factory=list)

    @property
    def set_aside(self) -> set[str]:
        """The spells, abilities, weapons and monsters that have had a part in a failure."""
        return {name for failure in self.failures for name in subjects_of(failure.trial)}

    def has_set_aside(self, trial: Trial) -> bool:
        return not self.set_aside.isdisjoint(subjects_of(trial))

    def add_counts(self, other: "Tally") -> None:
        for name in (each.name for each in fields(Tally) if each.name != "failures"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
