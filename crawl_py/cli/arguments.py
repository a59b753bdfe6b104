"""The command line's grammar."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from crawl_py import __version__
from crawl_py.core.errors import unknown
from crawl_py.core.words import to_id


def _positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1_000_000:
        raise ArgumentTypeError(f"expected a number from 1 to 1000000, not {text!r}")
    return int(text)


def _flag(parser: ArgumentParser, name: str, **settings: Any) -> None:
    """`-name` works like `--name`, as in DCSS."""
    parser.add_argument(f"--{name}", f"-{name}", **settings)


def _setup_flags(parser: ArgumentParser) -> None:
    _flag(parser, "name", metavar="N", help="the character; one with a save is resumed")
    _flag(parser, "species", metavar="S", type=to_id, help="human")
    _flag(parser, "background", metavar="B", type=to_id, help="such as conjurer or fighter")
    _flag(parser, "seed", metavar="N", type=int, help="the same seed gives the same levels")
    _flag(parser, "start", metavar="S", type=to_id, help="dungeon (the default) or nest")
    _flag(parser, "hellspider", metavar="P", type=to_id, help="her preset: gauntlet")
    _flag(parser, "nest-depth", metavar="N", type=int, help="levels in the Nest: 3 to 7 (5)")
    _flag(parser, "mode", type=to_id, choices=["crawl"], default="crawl", help="the rule set")


def _display_flags(parser: ArgumentParser) -> None:
    _flag(parser, "rc", metavar="FILE", type=Path, help="read options from this file")
    _flag(parser, "window", action="store_true", help="play in a window, not the terminal")


def _play(parser: ArgumentParser) -> None:
    _setup_flags(parser)
    _display_flags(parser)
    _flag(parser, "version", action="version", version=f"crawl-py {__version__}")


def _scene(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    _flag(parser, "play", action="store_true", help="open the scene in the game")
    _display_flags(parser)


def _replay(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--verify", action="store_true", help="only check it; exit 1 if it differs")
    output.add_argument("--events", action="store_true", help="print its events as JSON lines")


def _bot(parser: ArgumentParser) -> None:
    _flag(parser, "games", metavar="N", type=_positive, default=1, help="on seeds counted up (1)")
    _flag(parser, "policy", metavar="P", type=to_id, default="default", help="how it plays")
    _flag(parser, "jobs", metavar="N", type=_positive, help="processes (one for each core)")
    _flag(parser, "json", action="store_true", help="print one JSON object")
    _setup_flags(parser)


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "scene": ("Run a scene file, and print its events.", _scene),
    "replay": ("Play a recorded game again, and print its messages.", _replay),
    "bot": ("Let the bot play, and report how its games end.", _bot),
}


def parse(arguments: Sequence[str]) -> tuple[str, Namespace]:
    """The name of the module in this package to run, and its flags."""
    if arguments and arguments[0] in _COMMANDS:
        description, add_flags = _COMMANDS[arguments[0]]
        parser = ArgumentParser(f"crawl-py {arguments[0]}", None, description, allow_abbrev=False)
        add_flags(parser)
        return arguments[0], parser.parse_args(arguments[1:])
    others = "\n".join(f"  crawl-py {name:<8}{text}" for name, (text, _) in _COMMANDS.items())
    parser = ArgumentParser(
        "crawl-py",
        description="A roguelike of positional magic. With no flags, it opens a menu.",
        epilog=f"other commands, each with its own --help:\n{others}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    _play(parser)
    if arguments and not arguments[0].startswith("-"):
        parser.error(unknown("command", arguments[0], _COMMANDS))
    return "play", parser.parse_args(arguments)
