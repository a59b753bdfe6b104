"""The rows that show the party and its foe."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby
from textwrap import shorten

from crawl_py.core.columns import padded, width_of
from crawl_py.delve.screens import wording
from crawl_py.delve.view import HeroView, View
from crawl_py.ui.console import Console
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Line, Text, bar_columns, wrapped, write_bar
from crawl_py.ui.theme import Ink

_LIFE_WIDTH, _WIDE_LIFE_WIDTH = 5, 10
_WIDE = 72  # Columns of panel, from which a bar of Life is long.
_LEAST_GEAR = 12


def rule(view: View, width: int) -> list[Row]:
    """The line above the dice. Any foe is written in its place, and then any heavy blow."""
    if not (foe := view.foe):
        return [[("─" * width, "frame")]]
    heading = ", ".join([wording.foe_title(foe), *wording.foe_figures(foe)])
    lines: Text = [(heading, "white")]
    if threat := wording.heavy_blow(view):
        lines.append((threat, "lightred"))
    return _rows(lines, width)


def draw_foe_bar(console: Console, view: View, y: int, width: int) -> None:
    """Under the rule's first row: what is left of the foe's Life, or of their number."""
    if foe := view.foe:
        ink: Ink = "boss" if foe.final else "dying"
        text = rule(view, width)[0][0][0]
        write_bar(console, 0, y, width, [(bar_columns(foe.left, foe.full, width), ink)], text)


def foe_note(view: View, width: int) -> list[Row]:
    notes = (view.foe.note, wording.risk_omits(view)) if view.foe else ()
    return _rows([(note, "heading") for note in notes if note], width)


def extras(view: View, width: int) -> list[list[Row]]:
    """What else is worth showing, the most useful first. Each is shown whole or not at all."""
    parts: list[Text] = []
    if items := wording.carried(view):
        parts.append(
            ["", (f"Pack: {', '.join(wording.item_count(view, key) for key in items)}", "label")]
        )
    if view.goals:
        parts.append(["", *((wording.goal_line(goal), "heading") for goal in view.goals)])
    return [_rows(part, width) for part in parts]


def _rows(lines: Text, width: int) -> list[Row]:
    return [[line] for line in wrapped(lines, width)]


def _widths(view: View, width: int) -> tuple[int, int, int]:
    """Of the names, the classes and the bars of Life."""
    names = max(len("Party"), *(width_of(hero.name) for hero in view.heroes))
    callings = max(len(wording.calling_of(view, hero)) for hero in view.heroes)
    is_wide = width >= _WIDE or (not view.foe and width - names - callings >= _WIDE // 2)
    return names, callings, _WIDE_LIFE_WIDTH if is_wide else _LIFE_WIDTH


def draw_life_bars(console: Console, view: View, top: int, width: int) -> None:
    """Under the figures in the table that `party` gives for this width."""
    names, callings, bar = _widths(view, width)
    for y, hero in enumerate(view.heroes, top + 1):
        if hero.fate == "alive":
            part = bar_columns(hero.life, hero.max_life, bar), _health_ink(hero)
            write_bar(
                console, names + callings + 2, y, bar, [part], wording.life_of(hero).rjust(bar)
            )


def party(view: View, width: int) -> list[Row]:
    """A hero's state follows their figures. What does not fit there goes below the table."""
    names, callings, bar = _widths(view, width)
    heading = f"{'Party':<{names + callings + 2}}{'Life':>{bar}}"
    columns = _columns(view, width - len(heading))
    heading += "".join(columns)
    spare = width - len(heading) - 1
    rows: list[Row] = [[(heading, "label")]]
    below: dict[str, list[str]] = {}
    for hero in view.heroes:
        is_alive = hero.fate == "alive"
        plain: Ink = "lightgrey" if is_alive else "darkgrey"
        cells = [(len(head), *figure(hero)) for head, figure in columns.items() if is_alive]
        row: Row = [
            (f"{padded(hero.name, names)} ", "value" if is_alive else plain),
            (f"{wording.calling_of(view, hero):<{callings}} ", plain),
            (f"{wording.life_of(hero):>{bar}}", "lightred"),
            *((text.rjust(size), ink) for size, text, ink in cells),
        ]
        state = wording.state_of(view, hero)
        while state and len(", ".join(state)) > spare:
            below.setdefault(state.pop(0), []).append(hero.name)
        told = f" {', '.join(state)}" if state else ""
        row.append((told, _state_colour(view, hero)))
        rows.append([*row, (_gear(view, hero, spare - len(told)), plain)])
    alike = groupby(below, key=lambda state: ", ".join(below[state]))
    notes = "; ".join(f"{whom}: {', '.join(states)}" for whom, states in alike)
    ails = any(_state_colour(view, hero) == "yellow" for hero in view.heroes)
    if notes:
        rows += _rows([(notes, "yellow" if ails else "lightblue")], width)
    return rows


def _columns(view: View, spare: int) -> dict[str, Callable[[HeroView], Line]]:
    """The party table's columns, by heading. Beside the map, Die goes if states need room."""
    if view.foe:
        return {
            "  Hit": lambda hero: (_odds(hero.hit), "value"),
            " Block": lambda hero: (_odds(hero.block), "value"),
            " Blows": _blows,
            " Risk": _risk,
        }
    if not view.chart:
        return {
            " Die": _die,
            " Att": lambda hero: (f"{hero.attack:+}", "value"),
            " Def": lambda hero: (f"{hero.defence:+}", "value"),
        }
    states = (", ".join(wording.state_of(view, hero)) for hero in view.heroes)
    return {" Die": _die} if all(len(f" Die {state}") <= spare for state in states) else {}


def _die(hero: HeroView) -> Line:
    return f"d{hero.die}", "lightgrey"


def _blows(hero: HeroView) -> Line:
    """`!` says that one of them is heavy."""
    if hero.heavy:
        return f"!{hero.blows}", "lightred"
    return (str(hero.blows), "yellow") if hero.blows else ("-", "label")


def _risk(hero: HeroView) -> Line:
    return wording.risk_of(hero) or "-", "lightred" if hero.risk or hero.more_risk else "label"


def _odds(chance: Fraction | None) -> str:
    return "-" if chance is None else wording.percent(chance)


def _gear(view: View, hero: HeroView, width: int) -> str:
    """As much of a hero's gear as fits. It is shown only in town, where it is bought."""
    if view.chart or hero.fate != "alive" or width < _LEAST_GEAR:
        return ""
    worn = ", ".join(view.content.items[key].name for key in hero.gear.values())
    return f" {shorten(worn, width, placeholder=' ...')}"


def _state_colour(view: View, hero: HeroView) -> Ink:
    ails = hero.madness or any(view.content.conditions[key].bad for key in hero.conditions)
    return "yellow" if ails else "lightblue"


def _health_ink(hero: HeroView) -> Ink:
    if 2 * hero.life > hero.max_life:
        return "health"
    return "wounded" if 4 * hero.life > hero.max_life else "dying"
