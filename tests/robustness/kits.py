"""For each mode: a setup from a seed, and a bot and some keys to play it with."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import frozen

from crawl_py.content.loading import load_content
from crawl_py.delve import bot as delve_bot
from crawl_py.engine.commands import Command
from crawl_py.engine.modes import SOLO, game_type
from crawl_py.engine.playable import AnySetup
from crawl_py.expedition import bot as strategy
from crawl_py.storage.slot import Slot
from tests.plain_bot import plain_bot


@frozen
class Kit:
    setup: Callable[[str, int], AnySetup]
    bot: Callable[[], Callable[[Any], Command]]  # Makes one. It is given the game's view.
    keys: tuple[str, ...]  # Typed in any order, these move a game on.

    def begin(self, home: Path, name: str, seed: int) -> Slot:
        return Slot.open(home, name, self.setup(name, seed))

    def play(self, slot: Slot, commands: int) -> list[Command]:
        """Fewer, if the game ends."""
        choose, given = self.bot(), []
        while len(given) < commands and not slot.game.ending:
            given.append(choose(slot.game.view))
            slot.do(given[-1])
        return given


def _solo_setup(name: str, seed: int) -> AnySetup:
    backgrounds = list(load_content().backgrounds)
    background = backgrounds[seed % len(backgrounds)]
    return game_type(SOLO).setup_type(name=name, seed=seed, start="nest", background=background)


def _party_kit(mode: str, decide: Callable[[Any], Command], keys: tuple[str, ...]) -> Kit:
    return Kit(
        lambda name, seed: game_type(mode).setup_type(name=name, seed=seed), lambda: decide, keys
    )


KITS = {
    SOLO: Kit(
        _solo_setup, lambda: plain_bot().choose, ("o", "G>", *"\t\t\t hjklyubn.", "\x1b\x1b")
    ),
    "expedition": _party_kit("expedition", strategy.choose, tuple("ooFFFf \r\t hjkl1y")),
    "delve": _party_kit("delve", delve_bot.decide, tuple("\r\r\r\t yfo")),
}
