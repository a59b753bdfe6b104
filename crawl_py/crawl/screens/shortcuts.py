"""Shortcuts for running, repeating, swapping weapons and cycling the quiver."""

from crawl_py.crawl.assist.activities import Run
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.assist.repeating import LastAction
from crawl_py.crawl.commands import Cast, Equip, Quiver
from crawl_py.crawl.screens.inscriptions import heeding_inscriptions
from crawl_py.crawl.screens.menus.spell_menus import preview
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.technique import preview_weapon
from crawl_py.ui.keys import MACRO, RUNS, STEPS, Key
from crawl_py.ui.prompts import Prompt


def ask_which_way_to_run(play: Play) -> None:
    """Terminals keep some of the shifted keys, such as Shift-PgUp, for themselves."""

    def answer(key: Key) -> None:
        key = key.removeprefix(MACRO)
        if step := STEPS.get(key.removeprefix("safe-")) or RUNS.get(key):

            def run(play: Play) -> None:
                play.begin(Run(step))

            run(play)
            play.last_action = run  # A backtick begins a fresh run.

    play.app.push(Prompt(play, ["Run which way? Esc cancels."], answer, "game"))


def repeat(play: Play) -> None:
    last = play.last_action
    if last is None:
        play.game.say("There is nothing to repeat. This key does your last action again.")
    elif isinstance(last, LastAction) and last.is_stride:
        if isinstance(last.command, Cast):
            preview(play, play.view.content.spells[last.command.spell], forced=False)
        else:
            preview_weapon(play)
    elif isinstance(last, LastAction):
        order = last.again(play.view)
        if isinstance(order, Stop):
            play.do(order)
        else:
            heeding_inscriptions(play, order)
    elif callable(last):
        last(play)
    else:
        play.begin(last)
    play.last_action = last


def swap_weapon(play: Play) -> None:
    pack, kinds = play.view.pack, play.view.content.items
    spare = (k for k in "ab" if k in pack.items and k not in pack.equipped)
    if letter := next((k for k in spare if kinds[pack.items[k].kind].weapon), None):
        heeding_inscriptions(play, Equip(play.hero, letter))
    else:
        play.game.say("This swaps the weapons lettered a and b. = changes letters.")


def cycle_quiver(play: Play, way: int) -> None:
    book = play.view.book
    if spells := list(book.memorised.values()):
        index = spells.index(book.quiver) + way if book.quiver in spells else 0
        play.do(Quiver(play.hero, spells[index % len(spells)]))
    else:
        play.game.say("You have no spells. M memorises one from your library.")
