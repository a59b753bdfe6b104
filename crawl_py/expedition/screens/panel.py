"""The panel beside the map: the stores, the party, one hero's abilities, and the foes."""

from collections.abc import Iterator, Sequence
from math import ceil

from crawl_py.content.terms import Colour
from crawl_py.core.words import counted
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.screens import wording
from crawl_py.expedition.screens.picture import Marks, Picture
from crawl_py.expedition.screens.siege_panel import waves_due
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.intents import incoming
from crawl_py.expedition.view import View
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Line, health_colour, packed

WIDTH = 30
HEAD_ROWS = 3
_ROOMY = 56  # From this width there are bars, and each ability's text.
_BAR = 10


def head(picture: Picture) -> list[Row]:
    view, stores = picture.view, picture.view.stores
    crystal = picture.units.get(view.crystal.unit or 0)
    tone: Colour = "lightred" if crystal and crystal.hp < crystal.max_hp else "lightcyan"
    blows = incoming(view.battle.board).get(crystal.id) if crystal else None
    peril: Row = [(f" !{blows}", "lightred")] if blows else []
    keys = f"  Keys {stores.keys}" if stores.keys else ""
    return [
        [(f"Floor {view.depth}/{len(catalogue().floors)}, {view.floor.name}", "white")],
        [(f"Food {stores.food}  ", "lightgreen"), (f"Industry {stores.industry}{keys}", "brown")],
        [(f"{wording.dust(view)}  ", "yellow"), (wording.crystal(view, crystal), tone), *peril],
    ]


def _health(unit: Unit, width: int) -> Row:
    row: Row = [(f"{unit.hp:>3}/{unit.max_hp:<3}", health_colour(unit.hp, unit.max_hp))]
    if width >= _ROOMY:
        full = ceil(unit.hp * _BAR / unit.max_hp)
        row += [(" " + "=" * full, "green"), ("-" * (_BAR - full), "darkgrey")]
    return row


def _words(note: Line | None, words: Sequence[str], room: int, shorten: Sequence[str] = ()) -> Row:
    """As many words as fit, and then the note. Those in `shorten` may be abbreviated."""
    last: Row = [(f" {note[0]}", note[1])] if note else []
    row: Row = []
    for word in words:
        forms = (word, word.replace("shield ", "+")[:4]) if word in shorten else (word,)
        if fit := next((f for f in forms if len(f) < _left([*row, *last], room)), None):
            row.append((f" {fit}", "cyan"))
    return row + last


def _left(row: Row, width: int) -> int:
    return width - sum(len(text) for text, _ in row)


def turn_left(view: View, unit: Unit, is_done: bool) -> list[str]:
    member = view.members.get(unit.id)
    order: list[str] = [member.standing.kind] if member and member.standing else []
    order += ["hold"] if member and member.holds_fire else []
    if view.calm:
        return order or [unit.calling]
    if unit.is_helpless:
        return []
    board = view.battle.board
    grip = board.grip_on(board.units[unit.id]) if unit.id in board.units else ""
    left = [grip] if grip else [f"mv{unit.steps}"] if unit.steps else []
    left += ["act"] if unit.can_act else []
    return [*(["done"] if is_done or not left else left), *order]


def party(
    picture: Picture, hero: int | None, done: Sequence[int], marks: Marks, width: int
) -> Iterator[Row]:
    for unit in (unit for unit in picture.units.values() if unit.hero):
        row: Row = [(f"{'>' if unit.id == hero else ' '}{unit.name:<8}", unit.colour)]
        row += _health(unit, width)
        words = [*turn_left(picture.view, unit, unit.id in done), *wording.conditions(unit)]
        words += [wording.pools(unit)] if width >= _ROOMY else []
        yield row + _words(
            marks.notes.get(unit.id), words, _left(row, width), wording.conditions(unit)
        )


def abilities(view: View, unit: Unit, aimed: str, width: int) -> Iterator[Row]:
    row: Row = [(f"{unit.kit.calling.name} {unit.level}  ", unit.colour)]
    row.append((wording.pools(unit), "white"))
    yield row + _words(None, wording.conditions(unit), _left(row, width))
    for number, ability in enumerate(unit.kit.abilities, 1):
        cost, is_open = wording.cost(view.battle.board, unit, ability.id)
        tone: Colour = "yellow" if ability.id == aimed else "lightgrey" if is_open else "darkgrey"
        row = [(f"{number}{'>' if ability.id == aimed else ' '}{ability.name:<14}{cost:<14}", tone)]
        if width >= _ROOMY:
            row.append((clipped(unit.kit.describe(ability.id), width - WIDTH), "darkgrey"))
        yield row


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 2].rsplit(" ", 1)[0] + ".."


def foes(picture: Picture, marks: Marks, width: int, room: int) -> list[Row]:
    """One to a row if they fit, and else by kind. Those with a note come first."""
    units = [unit for unit in picture.units.values() if unit.side == FOES]
    units.sort(key=lambda unit: (unit.rank != "boss", unit.id not in marks.notes))
    board = picture.view.battle.board
    waves: list[Row] = [[(text, "lightred")] for text in waves_due(picture.view)]
    rows = [row for unit in units for row in _foe(board, unit, marks, width)]
    if len(rows) + len(waves) > room:
        alone = [unit for unit in units if unit.rank == "boss" or unit.id in marks.notes]
        rows = [row for unit in alone for row in _foe(board, unit, marks, width)]
        for kind in dict.fromkeys(unit.kind for unit in units if unit not in alone):
            rows.append(_group_row([u for u in units if u.kind == kind and u not in alone], width))
    if sensed := picture.view.battle.traces:
        rows.append([(f"{counted(len(sensed), 'foe')} sensed", "darkgrey")])
    rows = waves + rows
    if len(rows) > room:
        rows[room - 1 :] = [[(f"{len(units)} foes in all: Ctrl-X", "cyan")]]
    return rows


def _foe(board: Board, unit: Unit, marks: Marks, width: int) -> Iterator[Row]:
    name = unit.name if len(unit.name) <= 14 or width >= _ROOMY else unit.name.split()[-1]
    row: Row = [(unit.glyph, unit.colour), (f" {name} {unit.hp}/{unit.max_hp}", "lightgrey")]
    words = wording.conditions(unit)
    if unit.attack and width >= _ROOMY:
        words.append(wording.attack(unit))
    note = marks.notes.get(unit.id)
    if note is None and (prey := wording.prey(board, unit)):
        note = clipped(f"!{prey}", max(4, _left(row, width) - 1)), "lightred"
    yield row + _words(note, words, _left(row, width), wording.conditions(unit))
    if resists := wording.resistances(unit):
        for text in packed(["resists", *resists], width - 2):
            yield [(f"  {text}", "lightmagenta")]


def _group_row(units: Sequence[Unit], width: int) -> Row:
    first = units[0]
    row: Row = [(first.glyph, first.colour), (f" {counted(len(units), first.name)}", "lightgrey")]
    return row + _words(None, [str(unit.hp) for unit in units], _left(row, width))
