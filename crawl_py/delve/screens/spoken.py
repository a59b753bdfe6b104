"""The main screen in words, for a screen reader."""

from collections.abc import Iterator, Sequence

from crawl_py.core.words import counted
from crawl_py.delve.screens import wording
from crawl_py.delve.view import Choice, HeroView, Menu, View
from crawl_py.ui.console import Console
from crawl_py.ui.paint import Line
from crawl_py.ui.spoken import draw_facts


def draw(
    console: Console, view: View, entries: Sequence[Choice | Menu], prompt: Sequence[Line]
) -> None:
    draw_facts(console, [*_facts(view), *map(_choice, entries)], prompt)


def whereabouts(view: View) -> str:
    if not view.chart:
        return f"Place: {view.where}"
    tile = view.chart.tiles[view.chart.here]
    ways = counted(sum(way.to is None for way in view.chart.exits), "unexplored exit")
    kind = "corridor" if tile.is_corridor else "room"
    return f"Place: {view.where}, {kind} {view.chart.here + 1}. The map has {ways}"


def _facts(view: View) -> Iterator[str]:
    yield whereabouts(view)
    yield f"Purse: {', '.join(wording.purse(view))}"
    yield from (_hero(view, hero) for hero in view.heroes)
    if foe := view.foe:
        yield wording.foe_title(foe)
        yield f"Foe: {', '.join(wording.foe_figures(foe))}"
        yield foe.note
        yield wording.heavy_blow(view).removeprefix("! ")
        yield from filter(None, map(wording.chances, view.heroes))


def _hero(view: View, hero: HeroView) -> str:
    life = f"Life {hero.life} of {hero.max_life}" if hero.fate == "alive" else hero.fate
    return ", ".join(
        [hero.name, wording.calling_of(view, hero), life, *wording.state_of(view, hero)]
    )


def _choice(entry: Choice | Menu) -> str:
    tail = "a menu" if isinstance(entry, Menu) else wording.odds_of(entry)
    return ", ".join(filter(None, (f"Key {entry.key}: {entry.label}", tail)))
