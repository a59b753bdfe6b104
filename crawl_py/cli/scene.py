"""`crawl-py scene`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from crawl_py.cli.flags import (
    chosen_content,
    content_flag,
    display_flags,
    flag,
)
from crawl_py.scenes.reading import read_scene
from crawl_py.scenes.staging import stage
from crawl_py.tools.scene_runner import run_scene


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    flag(parser, "play", action="store_true", help="open the scene in the game")
    display_flags(parser)
    content_flag(parser)


def run(flags: Namespace) -> int:
    content = chosen_content(flags)
    scene = read_scene(content, flags.file)
    if not flags.play:
        for record in run_scene(content, scene):
            print(json.dumps(record))
        return 0

    from crawl_py.cli.play import show
    from crawl_py.ui.new_game import show_game

    game = stage(content, scene)
    game.begin()
    game.say("This is a scene: nothing is saved. You know every spell. S leaves.", "omen")
    return show(flags, lambda app: show_game(app, game))
