"""The ways in which bots may differ."""

from collections.abc import Mapping

from attrs import frozen


@frozen(kw_only=True)
class Policy:
    """The bot may spend a turn on a step, or on a wait, that improves its next cast."""

    steps: bool = True
    waits: bool = True


DEFAULT_POLICY = "footwork"
POLICIES: Mapping[str, Policy] = {
    "footwork": Policy(),
    "standing": Policy(steps=False),
    "hasty": Policy(steps=False, waits=False),
}
