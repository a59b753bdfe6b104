"""The keys that are the same whatever the party faces. The view names all the others."""

from crawl_py.delve.screens import pages
from crawl_py.delve.screens.files import show_files
from crawl_py.delve.screens.help import help_page
from crawl_py.delve.screens.play import Play
from crawl_py.engine.commands import Abandon
from crawl_py.ui.key_table import UNLISTED, KeyTable, Row, help_row
from crawl_py.ui.keys import Key
from crawl_py.ui.leaving import ask_to_abandon, ask_to_save
from crawl_py.ui.viewport import switch_cells


def _look_row(key: Key, text: str = "") -> Row[Play]:
    return Row(key, lambda play: play.app.push(pages.LOOKS[key](play.app, play.game)), text)


def _help(play: Play) -> None:
    play.app.push(help_page(play.app, KEYS, play.shown_entries, play.barred, play.rebinding))


def _abandon(play: Play) -> None:
    ask_to_abandon(play.app, play.game.setup.name, lambda: play.do(Abandon(0)))


# fmt: off
KEYS: KeyTable[Play] = KeyTable({
    "Keys": [
        help_row("Tab, Enter", "the first choice: fight a round, or go on. They stop at danger"),
        help_row("h j k l", "or the arrows, leave by an exit; a digit, by one on the map"),
        _look_row("x", "describe the foe, or else show the whole map"),
        _look_row("@", "the heroes' sheets, and the pack"),
        _look_row("Q", "quests and secrets, the journal"),
        _look_row("J"),
        _look_row("ctrl-p", "earlier rolls and messages"),
        Row("|", lambda play: switch_cells(play.app), "square or narrow cells"),
        Row("F", lambda play: show_files(play.app), "backups and other campaign files"),
        Row("S", ask_to_save, "save and exit, at once"),
        Row("ctrl-s", None),
        Row("ctrl-q", _abandon, "abandon the campaign"),
    ],
    UNLISTED: [
        Row("?", _help),
    ],
})
# fmt: on
BINDINGS = KEYS.bindings
