"""`crawl-py scene`."""

import json
from argparse import Namespace

from crawl_py.content.loading import load_content
from crawl_py.tools.scenes.reading import read_scene
from crawl_py.tools.scenes.running import run_scene
from crawl_py.tools.scenes.staging import stage


def run(flags: Namespace) -> int:
    content = load_content()
    scene = read_scene(content, flags.file)
    if not flags.play:
        for record in run_scene(content, scene):
            print(json.dumps(record))
        return 0

    from crawl_py.cli.play import show
    from crawl_py.ui.title import show_game

    game = stage(content, scene)
    game.begin()
    game.say("This is a scene: nothing is saved. You know every spell. S leaves.", "omen")
    return show(flags, lambda app: show_game(app, game))
