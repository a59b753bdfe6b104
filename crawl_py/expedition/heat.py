"""The crystal's heat, which ends any standoff: blows can be sidestepped or healed for ever."""

from crawl_py.expedition.components import Crystal, Progress

PERCENT_A_ROUND = 2  # Of full health, more each round.
_COOL_IN_CARRY, _COOL_IN_BATTLE = 29, 79  # Rounds.


def rounds_hot(crystal: Crystal, progress: Progress) -> int:
    """For how many rounds it has burnt. Below 0, so many more will pass before it does."""
    if crystal.carried is None:
        return progress.fought - _COOL_IN_BATTLE
    return crystal.carried - _COOL_IN_CARRY
