"""Screens about the hero: the overview, skills, statuses and the message history."""

from functools import partial
from string import ascii_letters
from typing import get_args

from crawl_py.chronicle import summary
from crawl_py.content.terms import Colour, Skill
from crawl_py.core.errors import UserError
from crawl_py.engine.commands import Train
from crawl_py.ui.logview import TONES
from crawl_py.ui.paint import Line
from crawl_py.ui.play import Play
from crawl_py.ui.widgets import Entry, Menu, Page

_TRAINING: tuple[tuple[str, Colour], ...] = (
    ("off", "darkgrey"),
    ("on", "lightgrey"),
    ("focus", "white"),
)


def show_character(play: Play) -> None:
    view = play.view
    lines: list[Line | str] = [*summary.stat_lines(view), *summary.status_lines(view), ""]
    lines += [f"{key} - {summary.item_line(view, key)}" for key in sorted(view.pack.equipped)]
    lines += ["", f"Turns: {view.turn}   Seed: {play.game.setup.seed}"]
    notes = [f"{n.place.title(view.content):<10} {n.text}" for n in play.game.chronicle.notes]
    lines += ["", ("Notes, latest first", "cyan"), *reversed(notes)] if notes else []
    play.app.push(Page(play.app, f"{view.hero.name} the {summary.calling(view)}", lines))


def tell_statuses(play: Play) -> None:
    for line in summary.status_lines(play.view) or ["Nothing unusual affects you."]:
        play.game.say(line)


def show_skills(play: Play) -> None:
    def entries() -> list[Entry]:
        view, rows = play.view, []
        shares = sum(view.training.values())
        for key, skill in zip(ascii_letters, get_args(Skill), strict=False):
            weight = view.training.get(skill, 0)
            state, colour = _TRAINING[weight]
            level, share = (
                view.talent.skills.get(skill, 0) / 10,
                f"{weight / shares:.0%}" if weight else "",
            )
            text = f"{skill.replace('-', ' ').title():<15}{level:>5.1f}  {state:<6}{share:>4}"
            cycle = partial(play.do, Train(play.hero, skill, (weight + 1) % len(_TRAINING)))
            rows.append(Entry(key, text, cycle, colour))
        return rows

    title = "Skills: experience is shared among those that are on, and doubly to a focus"
    play.app.push(Menu(play.app, title, entries, "cycles off, on, focus", stays_open=True))


def show_history(play: Play) -> None:
    lines = [(str(message), TONES[message.tone]) for message in play.game.chronicle.log.messages]
    play.app.push(Page(play.app, "Messages", lines, at_end=True))


def dump_character(play: Play) -> None:
    try:
        play.hint = (
            f"Written to {play.app.slot.dump()}" if play.app.slot else "A scene has no files."
        )
    except UserError as error:
        play.hint = str(error)
