"""For each mode: a setup from a seed, and a bot and some keys to play it with."""

from collections.abc import Callable
from pathlib import Path

from attrs import frozen

from crawl_py.engine.commands import Command
from crawl_py.modes.playable import AnySetup, Playable
from crawl_py.storage.slot import Slot

Chooser = Callable[[Playable], Command]


@frozen
class Kit:
    setup: Callable[[str, int], AnySetup]
    bot: Callable[[], Chooser]
    keys: tuple[str, ...]  # Typed in any order, these move a game on.

    def begin(self, home: Path, name: str, seed: int) -> Slot:
        return Slot.open(home, name, self.setup(name, seed))

    def play(self, slot: Slot, commands: int) -> list[Command]:
        """Fewer, if the game ends."""
        choose, given = self.bot(), []
        while len(given) < commands and not slot.game.ending:
            given.append(choose(slot.game))
            slot.do(given[-1])
        return given


def _solo_setup(name, seed):
    from crawl_py.content.loading import load_content
    from crawl_py.modes.crawl.setup import Setup

    backgrounds = list(load_content().backgrounds)
    return Setup(
        name=name, seed=seed, start="nest", background=backgrounds[seed % len(backgrounds)]
    )


def _solo_bot():
    from crawl_py.pilot.bot.bot import Bot

    bot = Bot()
    return lambda game: bot.choose(game.view)


KITS = {"crawl": Kit(_solo_setup, _solo_bot, ("o", "G>", *"\t\t\t hjklyubn.", "\x1b\x1b"))}
