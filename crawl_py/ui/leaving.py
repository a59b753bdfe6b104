"""Saving and abandoning, both of which ask first."""

from crawl_py.engine.commands import Abandon
from crawl_py.ui.keys import Key
from crawl_py.ui.play import Play, Prompt
from crawl_py.ui.widgets import TextEntry


def ask_to_save(play: Play) -> None:
    def answer(key: Key) -> None:
        if key in ("y", "Y", "S"):
            play.app.quit()

    question = "Save and exit?" if play.app.slot else "Leave this scene?"
    play.app.push(Prompt(play, [f"{question} (y/n)"], answer))


def ask_to_abandon(play: Play) -> None:
    def accept(text: str) -> str:
        play.app.pop()
        if text.strip().lower() == "yes":
            play.do(Abandon(play.hero))
        return ""

    title = f"Abandon {play.view.hero.name} for good?"
    play.app.push(TextEntry(play.app, title, 'Type "yes" to end this game.', 3, accept))
