"""A campaign as plain text: the party sheet and the journal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from crawl_py.core.columns import wrap
from crawl_py.core.records import frozen
from crawl_py.core.words import sentence
from crawl_py.delve.rules.pack import so_many
from crawl_py.delve.tables.schema import Entry
from crawl_py.delve.view import HeroView, View

_WIDTH = 76


@frozen
class Deed:
    dungeon: int  # Counted from 1. What is done in town goes with the dungeon before.
    text: str


def sheet_lines(view: View) -> list[str]:
    content = view.content
    lines = [line for hero in view.heroes for line in (*_hero_lines(view, hero), "")]
    pack = (so_many(content.items[key], count) for key, count in view.pack.items())
    lines += wrapped(f"Pack: {', '.join(pack)}.")
    lines.append(f"XP rolls: {view.xp_rolls}.")
    for goal in view.goals:
        what = "Plot" if goal.plot else "Quest"
        lines += wrapped(f"{what}, {goal.name} ({goal.done} of {goal.count}): {goal.text}")
    if view.secrets:
        lines += wrapped(f"Secrets: {', '.join(content.secrets[s].name for s in view.secrets)}.")
    return lines


def journal_lines(view: View, deeds: Sequence[Deed]) -> list[str]:
    lines = [f"Dungeons won: {view.dungeons_won} of {view.dungeons}. Score: {view.score}."]
    for number, group in groupby(deeds, key=lambda deed: deed.dungeon):
        lines += ["", f"Dungeon {number}" if number else "Before the first dungeon"]
        lines += [line for deed in group for line in wrapped(deed.text, "  ")]
    return lines


def _hero_lines(view: View, hero: HeroView) -> Iterator[str]:
    content = view.content
    fate = "" if hero.fate == "alive" else f", {hero.fate}"
    yield f"{hero.name}, level {hero.level} {content.calling(hero.calling).name}{fate}"
    figures = [
        f"Life {hero.life}/{hero.max_life}",
        f"d{hero.die}",
        f"attack {hero.attack:+}",
        f"defence {hero.defence:+}",
        *(f"{pool} {left}/{most}" for pool, (left, most) in hero.pools.items()),
        *([f"Madness {hero.madness}/{hero.sanity}"] if hero.madness else []),
        *([f"levels drained {hero.drained}"] if hero.drained else []),
    ]
    yield from wrapped(", ".join(figures), "  ")
    yield from _described(
        [
            content.calling(hero.calling),
            *(content.traits[key] for key in hero.traits),
            *(content.skills[key] for key in hero.skills),
            *(content.powers[key] for key in hero.powers),
            *(content.items[key] for key in hero.gear.values()),
            *(content.conditions[key] for key in hero.conditions),
        ]
    )


def _described(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        yield from wrapped(sentence(entry.name) + (f": {entry.text}" if entry.text else ""), "  ")


def wrapped(text: str, indent: str = "") -> list[str]:
    return wrap(text, _WIDTH, initial_indent=indent, subsequent_indent=f"{indent}  ")
