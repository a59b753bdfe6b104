"""Choosing the command. Each is a module of this package, with `add_flags` and `run`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

from crawl_py.core.controls import escaped
from crawl_py.core.errors import unknown

AddSubcommand = Callable[[str, Callable[[Namespace], object], str], ArgumentParser]

_COMMANDS = {
    "scene": "Run a scene file, and print its events.",
    "replay": "Watch a recorded game; into a pipe or a file, print its messages.",
    "scores": "List the best finished games.",
    "options": "List the lines of an rc file that the game skips, and why.",
    "bot": "Let the bot play, and report how its games end.",
    "bench": "Time the game beside DCSS and in its hard cases.",
    "spell": "Draw a spell, weigh it beside its peers, or try it in an arena.",
    "fuzz": "Test the geometry of every spell on generated maps.",
    "ledger": "Show what the Hellspider would learn from an event log.",
    "des": "Check vault files, draw a vault, or walk into one.",
    "delve": "List, export, import, back up and restore Delve campaigns.",
    "serve": "Host the game over SSH, and manage its accounts.",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse quotes some arguments just as they were given."""
        super().error(escaped(message, one_line=True))


def number_within(least: int, most: int) -> Callable[[str], int]:
    """The `type` of a flag."""

    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"expected a number from {least} to {most}, not {text!r}")
        return int(text)

    return number


def subcommands(parser: ArgumentParser, **settings: Any) -> AddSubcommand:
    """Gives a function that adds one. The function to run for it is left in `flags.action`."""
    group = parser.add_subparsers(**settings)

    def add(name: str, action: Callable[[Namespace], object], about: str) -> ArgumentParser:
        added: ArgumentParser = group.add_parser(
            name, help=about, description=about, allow_abbrev=False
        )
        added.set_defaults(action=action)
        return added

    return add


def is_for_the_game(arguments: Sequence[str]) -> bool:
    return not arguments or arguments[0] not in _COMMANDS


def parse(arguments: Sequence[str]) -> tuple[ModuleType, Namespace]:
    name, rest = "play", arguments
    if not is_for_the_game(arguments):
        name, *rest = arguments
        parser = _Parser(f"crawl-py {name}", None, _COMMANDS[name], allow_abbrev=False)
    else:
        parser = _game_parser()
        if arguments and not arguments[0].startswith("-"):
            parser.error(unknown("command", arguments[0], _COMMANDS))
    command = import_module(f"crawl_py.cli.{name}")
    command.add_flags(parser)
    return command, parser.parse_args(rest)


def _game_parser() -> _Parser:
    others = "\n".join(f"  crawl-py {name:<8}{text}" for name, text in _COMMANDS.items())
    return _Parser(
        "crawl-py",
        description="A roguelike of positional magic. With no flags, it opens a menu.",
        epilog=f"other commands, each with its own --help:\n{others}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
