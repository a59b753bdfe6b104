"""What each skill does, for the skills menu."""

from collections.abc import Mapping
from typing import get_args

from crawl_py.content.terms import School, Skill
from crawl_py.crawl.rules.hero.stats import wielded
from crawl_py.crawl.view import View
from crawl_py.ui.paint import Line

_OF_A_SCHOOL = "Spells of this school grow stronger, and fail less."
_OF_A_WEAPON = "Such weapons gain 5% damage a level, and aim and speed."
_OF_THE_REST: Mapping[Skill, str] = {
    "fighting": "More health, and more damage and aim with every weapon.",
    "throwing": "What you throw grows stronger.",
    "armour": "Body armour gives more AC, and hinders you less.",
    "dodging": "More EV, and the more so with high dexterity.",
    "stealth": "Foes notice you later, and short blades stab harder.",
    "spellcasting": "More MP and spell levels, and a little to every spell.",
}
_MOST_NAMED = 2


def about_skill(view: View, skill: Skill) -> tuple[Line, Line]:
    """What it does, and what of this hero's it would help."""
    if skill in _OF_THE_REST:
        does, yours = _OF_THE_REST[skill], ""
    elif skill in get_args(School):
        does, yours = _OF_A_SCHOOL, _spells_of(view, skill)
    else:
        is_held = wielded(view.content, view.pack)[1].skill == skill
        does, yours = _OF_A_WEAPON, f"You {'wield one' if is_held else 'are not wielding one'}."
    return (does, "lightgrey"), (yours, "label")


def _spells_of(view: View, school: Skill) -> str:
    spells = map(view.content.spells.__getitem__, view.book.memorised.values())
    names = [spell.name for spell in spells if school in spell.schools]
    more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
    return f"You know {', '.join(names[:_MOST_NAMED]) or 'none'}{more}."
