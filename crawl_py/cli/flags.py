"""Flags that several commands share."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path
from typing import Any, get_args

from crawl_py.cli.arguments import number_within
from crawl_py.content.catalogue import Content
from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError
from crawl_py.core.rng import check_seed
from crawl_py.core.words import checked_name, to_id
from crawl_py.crawl.hellspider.presets import PRESETS
from crawl_py.engine.modes import MODES, PARTY_MODES, SOLO
from crawl_py.ui.theme import Colours, ThemeName

_SOLO_CHOICES = (
    "species", "background", "start", "hellspider", "nest_depth", "reset_weights", "rank",
    "content",
)  # fmt: skip

positive = number_within(1, 1_000_000)


def flag(parser: ArgumentParser, name: str, **settings: Any) -> None:
    """`-name` works like `--name`, as in DCSS, but the help lists each flag once."""
    listed = parser.add_argument(f"--{name}", **settings)
    settings.update(dest=listed.dest, help=SUPPRESS)
    parser.add_argument(f"-{name}", **settings)


def display_flags(parser: ArgumentParser) -> None:
    flag(parser, "rc", metavar="FILE", type=Path, help="read options from this file")
    flag(parser, "window", action="store_true", help="play in a window, not the terminal")
    flag(parser, "screen-reader", action="store_true", help="lines of text, in place of the map")
    flag(parser, "theme", choices=get_args(ThemeName), help="the colours of every screen")
    flag(parser, "colours", choices=get_args(Colours), help="how many, whatever TERM says")
    for name, about in (("ascii", "draw in ASCII alone"), ("unicode", "draw in Unicode")):
        settings = {"dest": "char_set", "action": "store_const", "const": name}
        flag(parser, name, **settings, help=f"{about}, whatever the locale says")


def setup_flags(parser: ArgumentParser, about_name: str) -> None:
    flag(parser, "name", metavar="N", help=about_name)
    flag(parser, "species", metavar="S", type=to_id, help="such as human (the default) or naga")
    flag(parser, "background", metavar="B", type=to_id, help="such as conjurer or fighter")
    flag(parser, "seed", metavar="N", type=int, help="the same seed gives the same levels")
    flag(parser, "start", metavar="S", type=to_id, help="dungeon (the default) or nest")
    presets = f"her preset: {', '.join(PRESETS)} (adaptive)"
    flag(parser, "hellspider", metavar="P", type=to_id, help=presets)
    flag(parser, "nest-depth", metavar="N", type=int, help="levels in the Nest: 3 to 7 (5)")
    forgets = "her attack weights start afresh in each fight"
    flag(parser, "reset-weights", action="store_true", default=None, help=forgets)
    flag(parser, "rank", metavar="N", type=int, help="of difficulty: 0 to 10 (0)")
    mode_flag(parser)
    content_flag(parser)


def mode_flag(parser: ArgumentParser) -> None:
    help_text = f"{SOLO} (the solo game), {' or '.join(PARTY_MODES)}"
    flag(parser, "mode", metavar="M", type=to_id, choices=MODES, help=help_text)


def check_party_flags(flags: Namespace, *also_solo: str) -> None:
    """A party mode takes a name and a seed, and none of the solo game's choices."""
    for name in (*_SOLO_CHOICES, *also_solo):
        if getattr(flags, name) not in (None, []):
            flag_name = name.replace("_", "-")
            raise UserError(f"--{flag_name} is for the solo game, not --mode {flags.mode}")
    if flags.name is not None:
        checked_name(flags.name)
    if flags.seed is not None:
        check_seed(flags.seed)


def content_flag(parser: ArgumentParser) -> None:
    help_text = "add the tables and vaults in this folder"
    flag(parser, "content", metavar="DIR", action="append", default=[], help=help_text)


def content_folders(flags: Namespace) -> tuple[str, ...]:
    """Absolute, since a save may be resumed from anywhere."""
    return tuple(str(Path(folder).expanduser().absolute()) for folder in flags.content)


def chosen_content(flags: Namespace) -> Content:
    return load_content(*map(Path, content_folders(flags)))
