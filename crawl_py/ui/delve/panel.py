"""The rows that show the party and its foe."""

from crawl_py.content.terms import Colour
from crawl_py.modes.delve.view import HeroView, View
from crawl_py.ui.delve import wording
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Text, wrapped

_LIFE_WIDTH = 5


def rule(view: View, width: int, dash: str) -> list[Row]:
    """The line above the dice. A foe stands on it, which saves them a row."""
    if not (foe := view.foe):
        return [[(dash * width, "darkgrey")]]
    colour: Colour = "lightmagenta" if foe.final else "lightred"
    *rows, last = _rows(
        [(", ".join([wording.foe_title(foe), *wording.foe_figures(foe)]), colour)], width
    )
    return [*rows, [*last, (f" {dash * width}"[: width - len(last[0][0])], "darkgrey")]]


def foe_note(view: View, width: int) -> list[Row]:
    return _rows([(view.foe.note, "yellow")], width) if view.foe and view.foe.note else []


def extras(view: View, width: int) -> list[list[Row]]:
    """What else is worth showing, the most useful first. Each is shown whole or not at all."""
    parts: list[Text] = []
    if items := wording.carried(view):
        parts.append(["", f"Pack: {', '.join(wording.item_count(view, key) for key in items)}"])
    if view.goals:
        parts.append(["", *((wording.goal_line(goal), "cyan") for goal in view.goals)])
    return [_rows(part, width) for part in parts]


def _rows(lines: Text, width: int) -> list[Row]:
    return [[line] for line in wrapped(lines, width)]


def party(view: View, width: int) -> list[Row]:
    """A hero's state follows their figures. What does not fit there goes below the table."""
    names = max(len("Party"), *(len(hero.name) for hero in view.heroes))
    callings = max(len(wording.calling_of(view, hero)) for hero in view.heroes)
    heads = "  Hit Block" if view.foe else " Die"
    heading = f"{'Party':<{names + callings + 2}}{'Life':>{_LIFE_WIDTH}}{heads}"
    rows: list[Row] = [[(heading, "cyan")]]
    below: dict[str, list[str]] = {}
    for hero in view.heroes:
        plain: Colour = "lightgrey" if hero.fate == "alive" else "darkgrey"
        row: Row = [
            (f"{hero.name:<{names}} ", "white" if hero.fate == "alive" else plain),
            (f"{wording.calling_of(view, hero):<{callings}} ", plain),
            (f"{wording.life_of(hero):>{_LIFE_WIDTH}}", _health_colour(hero)),
            (_figures(view, hero), plain),
        ]
        state = wording.state_of(view, hero)
        while state and len(heading) + 1 + len(", ".join(state)) > width:
            below.setdefault(state.pop(0), []).append(hero.name)
        rows.append([*row, (f" {', '.join(state)}", _state_colour(view, hero))])
    notes = "; ".join(f"{', '.join(whom)}: {state}" for state, whom in below.items())
    return rows + _rows([(notes, "yellow")] * bool(notes), width)


def _figures(view: View, hero: HeroView) -> str:
    if hero.fate != "alive":
        return ""
    if not view.foe:
        return f"{f'd{hero.die}':>4}"
    hit, block = ("-" if odds is None else wording.percent(odds) for odds in (hero.hit, hero.block))
    return f"{hit:>5}{block:>6}"


def _state_colour(view: View, hero: HeroView) -> Colour:
    ails = hero.madness or any(view.content.conditions[key].bad for key in hero.conditions)
    return "yellow" if ails else "lightblue"


def _health_colour(hero: HeroView) -> Colour:
    if hero.life >= hero.max_life:
        return "lightgreen"
    return "yellow" if 2 * hero.life > hero.max_life else "lightred"
