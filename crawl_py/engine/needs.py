"""Most rules have nothing to do on most turns. One that says what it needs is then skipped."""

from collections.abc import Callable
from typing import TypeVar

Rule = TypeVar("Rule", bound=Callable[..., object])
Needing = tuple[frozenset[type] | None, Rule]  # With None, the rule always runs.

_NEEDS = "needs"


def needs(*kinds: type) -> Callable[[Rule], Rule]:
    """Marks a rule that does nothing unless the level has a component of one of these types.

    A wrapper may also name the types of command that it is for.
    """

    def mark(rule: Rule) -> Rule:
        setattr(rule, _NEEDS, frozenset(kinds))
        return rule

    return mark


def with_needs(rule: Rule) -> Needing[Rule]:
    return getattr(rule, _NEEDS, None), rule
