"""Most rules have nothing to do on most turns. One that says what it needs is then skipped."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from crawl_py.engine.world import World

Rule = TypeVar("Rule", bound=Callable[..., object])

_NEEDS = "needs"


def needs(*kinds: type) -> Callable[[Rule], Rule]:
    """Marks a rule that does nothing unless the level has a component of one of these types.

    A wrapper may also name the types of command that it is for.
    """

    def mark(rule: Rule) -> Rule:
        setattr(rule, _NEEDS, frozenset(kinds))
        return rule

    return mark


class RuleList(Generic[Rule]):
    """Rules in their order. Which of them are due is kept until a type comes or goes."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = [(rule, getattr(rule, _NEEDS, None)) for rule in rules]
        self._present: frozenset[type] | None = None
        self._due: dict[type | None, list[tuple[int, Rule]]] = {}  # By the type of command.

    def due(self, world: "World", command: type | None = None, start: int = 0) -> Iterator[Rule]:
        """Each whose needs are met when its turn comes: an earlier one may have changed that."""
        present = world.entities.present
        if present is not self._present:
            self._present, self._due = present, {}
        if command not in self._due:
            self._due[command] = self._met_by(present, command)
        for index, rule in self._due[command]:
            if index >= start:
                yield rule
                if world.entities.present is not present:
                    yield from self.due(world, command, index + 1)
                    return

    def _met_by(self, present: frozenset[type], command: type | None) -> list[tuple[int, Rule]]:
        return [
            (index, rule)
            for index, (rule, needed) in enumerate(self._rules)
            if needed is None or command in needed or not needed.isdisjoint(present)
        ]
