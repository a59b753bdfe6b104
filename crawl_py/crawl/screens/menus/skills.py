"""The skills screen."""

from collections.abc import Callable
from functools import partial
from string import ascii_letters
from typing import get_args

from crawl_py.content.terms import Colour, Skill
from crawl_py.core.errors import UserError
from crawl_py.core.percentages import whole_percent
from crawl_py.core.words import title_from
from crawl_py.crawl.commands import SetSkillTarget, SetTraining, Train
from crawl_py.crawl.rules.hero.growth import TOP_LEVEL
from crawl_py.crawl.screens.info.skill_descriptions import about_skill
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line
from crawl_py.ui.widgets import Action, Entry, Menu, ask_for_text, note

_STATES: tuple[tuple[str, Colour], ...] = (
    ("off", "darkgrey"),
    ("on", "lightgrey"),
    ("focus", "yellow"),
)
_ABOUT_TRAINING: tuple[Line, ...] = (
    ("Experience is shared among the skills that are on.", "lightgrey"),
    ("A focused skill counts twice.", "label"),
)
_LETTERS: dict[Skill, str] = dict(zip(get_args(Skill), ascii_letters, strict=False))


def show_skills(play: Play) -> None:
    def entries() -> list[Entry]:
        view = play.view
        mode = "automatic: more goes to what you use" if view.trains_by_use else "by hand"
        toggle = partial(play.do, SetTraining(play.hero, automatic=not view.trains_by_use))
        return [
            Entry("/", f"Training is {mode}", toggle, about=_ABOUT_TRAINING),
            *_rows(view, partial(_cycle, play)),
        ]

    play.app.push(_SkillMenu(play, entries))


class _SkillMenu(Menu):
    choosing_keys = "Letter"
    more_keys = "= target"

    def __init__(self, play: Play, entries: Callable[[], list[Entry]]) -> None:
        super().__init__(play.app, "Skills", entries, "cycles off, on, focus", stays_open=True)
        self.play = play

    def press(self, key: Key) -> None:
        if key == "=":
            rows = _rows(self.play.view, partial(_ask_for_target, self.play))
            self.app.push(Menu(self.app, "Set a target for which skill?", lambda: rows, "chooses"))
        else:
            super().press(key)


def _cycle(play: Play, skill: Skill) -> None:
    play.do(Train(play.hero, skill, (play.view.training.get(skill, 0) + 1) % len(_STATES)))


def _ask_for_target(play: Play, skill: Skill) -> None:
    lowest = play.view.talent.skills.get(skill, 0) // 10 + 1

    def use(text: str) -> None:
        if text.strip() not in ("", "0", *map(str, range(lowest, TOP_LEVEL + 1))):
            raise UserError(f"a target is a whole level from {lowest} to {TOP_LEVEL}")
        play.do(SetSkillTarget(play.hero, skill, int(text.strip() or 0)))

    hint = "Its training goes off at that level. Leave this empty for no target."
    ask_for_text(play.app, f"Train {title_from(skill)} to which level?", hint, 2, use)


def _rows(view: View, choose: Callable[[Skill], None]) -> list[Entry]:
    known_first = sorted(_LETTERS, key=lambda skill: skill not in view.training)
    return [
        note(f"{'':<20}Level  Train  Share  Aptitude  Target", "heading"),
        *(_entry(view, skill, partial(choose, skill)) for skill in known_first),
    ]


def _entry(view: View, skill: Skill, action: Action) -> Entry:
    weight, level = view.training.get(skill, 0), view.talent.skills.get(skill, 0) / 10
    state, colour = _STATES[weight]
    share = f"{whole_percent(view.shares[skill], sum(view.shares.values()))}%" if weight else ""
    aptitude = view.content.species[view.character.species].aptitude(skill)
    text = f"{title_from(skill):<15}{level:>5.1f}  {state:<6}{share:>5}{aptitude:>+8}"
    target = f"{view.skill_targets[skill]:>10}" if skill in view.skill_targets else ""
    return Entry(_LETTERS[skill], text + target, action, colour, about=about_skill(view, skill))
