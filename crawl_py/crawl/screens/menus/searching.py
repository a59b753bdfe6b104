"""Ctrl-F, which searches all that has been seen, and Ctrl-O, which sums it up."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from crawl_py.core.columns import padded
from crawl_py.core.words import a, counted, sentence
from crawl_py.crawl.assist import discoveries
from crawl_py.crawl.assist.discoveries import Find
from crawl_py.crawl.messages.portals import portal_state
from crawl_py.crawl.messages.ways import way_lines
from crawl_py.crawl.rules.items.prices import price
from crawl_py.crawl.screens.info.descriptions import describe_item
from crawl_py.crawl.screens.map.level_map import LevelMap
from crawl_py.crawl.screens.menus.shopping_list import show_shopping_list
from crawl_py.crawl.screens.menus.travel_menus import choose_destination
from crawl_py.crawl.screens.menus.waypoints import waypoint_labels
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.engine.features import Place
from crawl_py.geometry.point import bearing
from crawl_py.ui.options.filters import Pattern
from crawl_py.ui.paint import Text
from crawl_py.ui.prompts import LinePrompt
from crawl_py.ui.widgets import Entry, Menu, Page, lettered


def ask_what_to_find(play: Play) -> None:
    last = play.last_search

    def answer(text: str) -> None:
        if wish := text or last:
            play.last_search = wish
            search(play, wish)

    hint = f"Enter for {last}" if last else ". for everything"
    play.app.push(LinePrompt(play, f"Search for what ({hint}; Esc cancels)?", answer))


def search(play: Play, text: str) -> None:
    """Each part between `&&` must be found, as it stands or as a pattern."""
    view, tests = play.view, [_matcher(part.strip()) for part in text.split("&&")]
    found = [f for f in discoveries.finds(view) if all(test(_keywords(view, f)) for test in tests)]
    _offer(
        play,
        f"Seen so far: {text}",
        found,
        f"You have seen nothing like {text!r}. Try fewer letters.",
    )


def _matcher(text: str) -> Callable[[str], bool]:
    plain = Pattern.of(re.escape(text))
    try:
        pattern = Pattern.of(text)
    except ValueError:
        return plain.finds
    return lambda words: plain.finds(words) or pattern.finds(words)


def _name(view: View, find: Find) -> str:
    if find.item is None:
        return view.chart_of(find.place).sign(find.cell) or a(find.terrain.name)
    cost = f" ({price(view.content, find.item)} gold)" if find.for_sale else ""
    return view.content.item_name(find.item) + cost


def _keywords(view: View, find: Find) -> str:
    """The text that a search looks in: its name, place and kind, and for a book its spells."""
    words = [_name(view, find), find.place.title(view.content)]
    if find.item is None:
        return " ".join([*words, find.terrain.id, "stairs" if find.terrain.stairs else ""])
    kind = view.content.items[find.item.kind]
    words += [kind.category, *(view.content.spells[spell].name for spell in kind.spells)]
    words += [kind.weapon.skill.replace("-", " ")] if kind.weapon else []
    words += ["shop" if find.for_sale else "", "artefact" if find.item.title else ""]
    return " ".join(words)


def _offer(play: Play, title: str, found: list[Find], if_none: str) -> None:
    view, app = play.view, play.app

    def describe(find: Find) -> None:
        lines = describe_item(view, find.item) if find.item else [find.terrain.description]
        app.push(Page(app, sentence(_name(view, find)), lines))

    def entry(find: Find) -> Entry:
        way = f", {bearing(view.hero.at, find.cell)}" if find.place == view.place else ""
        return Entry(
            "",
            f"{padded(find.place.title(view.content), 10)} {_name(view, find)}{way}",
            lambda: app.push(LevelMap(play, find.place, find.cell)),
            details=partial(describe, find),
        )

    if found:
        entries = lettered(map(entry, found))
        app.push(Menu(app, title, lambda: entries, "shows the way", stays_open=True))
    else:
        play.game.say(if_none)


def _altars(view: View) -> list[Find]:
    altars = {god.altar for god in view.content.gods.values()}
    return [find for find in discoveries.finds(view) if find.terrain.id in altars and not find.item]


def find_altars(play: Play) -> None:
    _offer(play, "Altars", _altars(play.view), "You have seen no altar. o explores.")


def show_overview(play: Play) -> None:
    view, content = play.view, play.view.content

    def places(where: Iterable[Place]) -> str:
        return ", ".join(place.title(content) for place in dict.fromkeys(where)) or "none seen"

    altars, zones = _altars(view), [zone.place for zone in view.preferences.exclusions]
    lines: Text = [
        ("Branches", "cyan"),
        *_branch_lines(view),
        *_fork_lines(view),
        "",
        ("Altars", "cyan"),
    ]
    lines += [
        f"  {padded(god.name, 12)}{places(f.place for f in altars if f.terrain.id == god.altar)}"
        for god in content.gods.values()
    ]
    shops = [f"  {padded(places([f.place]), 12)}{_name(view, f)}" for f in discoveries.shops(view)]
    lines += ["", ("Shops", "cyan"), *(shops or ["  none seen"])]
    if labels := play.game.chronicle.annotations:
        lines += ["", ("Annotations", "cyan")]
        lines += [f"  {padded(at, 12)}{text}" for at, text in labels.items()]
    if waypoints := waypoint_labels(view, view.preferences.waypoints):
        lines += ["", ("Waypoints", "cyan"), *(f"  {label}" for label in waypoints)]
    if zones:
        lines += ["", ("Exclusions", "cyan"), f"  {places(zones)}"]
    actions = {
        "G": ("travels", partial(choose_destination, play)),
        "_": ("altars", partial(find_altars, play)),
        "$": ("shops", partial(show_shopping_list, play)),
    }
    play.app.push(Page(play.app, f"Overview, from {places([view.place])}", lines, actions))


def _branch_lines(view: View) -> list[str]:
    """A line for each branch that is known, or is known to open on a visited level."""
    content, route, found, lines = view.content, view.route, discoveries.branches_found(view), []
    for branch in dict.fromkeys(place.branch for place in (*route.places, *view.visited)):
        been = sum(place.branch == branch for place in view.visited)
        outer = route.above(Place(branch, 1))
        way_in = f", entered from {outer.title(content)}" if outer else ""
        depth = route.last_depth(branch) or been
        if content.branches[branch].portal:
            state = portal_state(view, branch)
        elif branch in route.closed:
            state = "closed, since you took the other way"
        elif been or branch in found:
            state = f"{been} of {counted(depth, 'level')} visited{way_in}"
        elif outer and outer in view.visited:
            state = f"not found yet, on {outer.title(content)}"
        else:
            continue
        lines.append(f"  {padded(content.branches[branch].name, 12)}{state}")
    return lines


def _fork_lines(view: View) -> Text:
    lines: Text = []
    for place in view.visited:
        if ways := view.route.fork_on(place):
            heading = f"The fork on {place.title(view.content)}: one way closes the other"
            lines += ["", (heading, "cyan")]
        for gate in ways:
            lines.append((f"  {sentence(view.content.branches[gate.inner.branch].title)}", "white"))
            lines += [f"    {line}" for line in way_lines(view, gate)]
    return lines
