"""The events of a fork in the route."""

from crawl_py.core.records import frozen
from crawl_py.crawl.route.model import Gate
from crawl_py.engine.components import Who
from crawl_py.engine.events import Event


@frozen
class ForkReached(Event):
    """A hero has come to the level on which the route forks into these branches."""

    actor: Who
    branches: tuple[str, ...]


@frozen
class WayShown(Event):
    """A hero stands on one way of a fork. `sides` lead off it."""

    actor: Who
    gate: Gate
    sides: tuple[Gate, ...]


@frozen
class WaysClosed(Event):
    actor: Who
    branches: tuple[str, ...]
