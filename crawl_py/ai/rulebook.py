"""The brains that content can name."""

from crawl_py.ai import brains
from crawl_py.engine.world import Rulebook

MONSTERS = Rulebook(
    brains={"hunter": brains.hunter, "stalker": brains.stalker, "idle": brains.idle},
)
