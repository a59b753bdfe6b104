"""The ways in which bots may differ."""

from collections.abc import Mapping

from attrs import frozen


@frozen(kw_only=True)
class Policy:
    """With `footwork`, the bot may spend a turn on a step that improves its next cast."""

    footwork: bool = True


DEFAULT_POLICY = "footwork"
POLICIES: Mapping[str, Policy] = {"footwork": Policy(), "standing": Policy(footwork=False)}
