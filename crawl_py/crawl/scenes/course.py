"""The lessons that come with the game."""

from pathlib import Path

from crawl_py.content.catalogue import Content
from crawl_py.crawl.scenes.reading import Scene, read_scene

LESSONS = Path(__file__).with_name("lessons")
BASICS = 6  # The first so many are led key by key, and are enough for a first game.


def read_course(content: Content) -> dict[str, Scene]:
    """In order, by id. The id of `03-the-eye.toml` is `the-eye`, so lessons can be renumbered."""
    paths = sorted(LESSONS.glob("*.toml"))
    return {path.stem.partition("-")[2]: read_scene(content, path) for path in paths}
