"""The manual's seven designs, and scenes with spells that a test writes for itself."""

from pathlib import Path

from attrs import evolve

from crawl_py.content.checks.magic import faults
from crawl_py.content.loading import load_content
from crawl_py.content.magic import Spell
from crawl_py.core.schema import structure
from crawl_py.crawl.scenes.reading import parse_scene
from crawl_py.crawl.scenes.staging import stage
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.tools.scene_runner import run_scene
from tests.stage import Log, scene_text
from tests.ui.seat import Seat

FOLDER = Path(__file__).parents[2] / "files" / "workshop"
DESIGNS = load_content(FOLDER)


def spell_from(shape, *effects, id="trial", **keys):
    entry = {"id": id, "name": id, "description": "x", "shape": shape, "effects": [*effects]}
    return structure(entry | keys, Spell)


def content_with(*spells):
    for spell in spells:
        assert not list(faults(DESIGNS, spell))
    return evolve(DESIGNS, spells={**DESIGNS.spells, **{spell.id: spell for spell in spells}})


def trial(shape, *effects, **keys):
    """Content with the spell `trial`."""
    return content_with(spell_from(shape, *effects, **keys))


def _scene(content, *args, **kwargs):
    return parse_scene(content, "test.toml", scene_text(*args, **kwargs))


def run(*args, content=DESIGNS, **kwargs):
    return Log(run_scene(content, _scene(content, *args, **kwargs)))


def staged(*args, content=DESIGNS, **kwargs):
    game = stage(content, _scene(content, *args, **kwargs))
    game.begin()
    return game


def seated(home, game):
    return Seat(home, lambda app: show_game(app, game), unicode=False)


def wounds(log):
    """All the damage that each letter took."""
    return {
        letter: sum(hit["amount"] for hit in log.of("damage", target=letter))
        for letter in log.hurt()
    }
