"""Vaults for tests, written as a header and a picture."""

import textwrap
from itertools import count

from crawl_py.content.loading import load_content
from crawl_py.core.rng import Rng
from crawl_py.crawl.levels.builder import build_with
from crawl_py.crawl.levels.choosing_vaults import LevelVaults
from crawl_py.crawl.levels.library import assemble
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.engine.features import Place
from crawl_py.vaults.parser import parse_des
from crawl_py.vaults.rolling import roll

CONTENT = load_content()
ROUTE = whole_route(CONTENT)
UPRIGHT = "TAGS: no_rotate no_hmirror no_vmirror"


def des(header, picture=".", name="test"):
    rows = textwrap.dedent(picture).strip("\n").rstrip()
    return f"NAME: {name}\n{header}\nMAP\n{rows}\nENDMAP\n"


def library(text):
    parsed = parse_des("test.des", text)
    assert not parsed.errors
    return assemble(CONTENT, parsed)


def rolls(text, seeds=80):
    game_paths = library(text)
    return [roll(game_paths.vaults["test"], Rng(seed), game_paths.supply) for seed in range(seeds)]


def drawn(rolled):
    """Its features, with a slash between rows."""
    glyphs = {cell: tile.feature for cell, tile in rolled.tiles.items()}
    width, height = rolled.size
    return "/".join("".join(glyphs.get((x, y), " ") for x in range(width)) for y in range(height))


def built(header, picture, at=("dungeon", 3), seed=0):
    """A level with the vault upright on it, and a way to find the vault's cells there."""
    game_paths = library(des(f"{UPRIGHT}\n{header}", picture))
    assert not game_paths.reasons
    rolled = roll(game_paths.vaults["test"], Rng(seed))
    result = build_with(CONTENT, seed, ROUTE, Place(*at), count(1).__next__, LevelVaults((rolled,)))
    corner = result.corners[rolled]
    return result.level, lambda x, y=0: corner._replace(x=corner.x + x, y=corner.y + y)
