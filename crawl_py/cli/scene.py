"""`crawl-py scene`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from crawl_py.cli.flags import chosen_content, content_flag, display_flags, flag
from crawl_py.content.catalogue import Content
from crawl_py.core.errors import FileError
from crawl_py.crawl.scenes.reading import Scene, read_scene
from crawl_py.crawl.scenes.script import line_for
from crawl_py.crawl.scenes.solving import solutions
from crawl_py.crawl.scenes.staging import stage
from crawl_py.tools.scene_runner import run_scene


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    flag(parser, "play", action="store_true", help="open the scene or lesson in the game")
    flag(parser, "solve", action="store_true", help="list the ways to solve a lesson")
    display_flags(parser)
    content_flag(parser)


def run(flags: Namespace) -> int:
    content = chosen_content(flags)
    scene = read_scene(content, flags.file)
    if flags.solve:
        return _solve(content, scene, flags.file)
    if not flags.play:
        for record in run_scene(content, scene):
            print(json.dumps(record))
        return 0

    from crawl_py.cli.play import show
    from crawl_py.crawl.screens.lessons.menu import show_lesson
    from crawl_py.crawl.screens.new_game import show_game

    if scene.lesson:
        return show(flags, lambda app: show_lesson(app, content, scene))
    game = stage(content, scene)
    game.begin()
    spells = " You know every spell." if scene.player.spells is None else ""
    game.say(f"This is a scene: nothing is saved.{spells} S leaves.", "omen")
    return show(flags, lambda app: show_game(app, game))


def _solve(content: Content, scene: Scene, file: Path) -> int:
    if scene.lesson is None:
        raise FileError(file, None, "has no [lesson] table, so there is nothing to solve")
    solved = False
    for deeds in solutions(content, scene):
        solved = True
        print(json.dumps([line_for(deed) for deed in deeds]), flush=True)
    if not solved:
        print(FileError(file, None, "the lesson cannot be solved"), file=sys.stderr)
    return 0 if solved else 1
