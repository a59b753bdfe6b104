"""The panel beside the map. Tools read its Health, Magic, Place and Time labels."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import repeat
from math import ceil
from typing import NamedTuple

from crawl_py.content.terms import Colour
from crawl_py.core.columns import head, width_of
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.messages.character_sheet import calling, god_and_piety
from crawl_py.crawl.messages.portals import countdowns
from crawl_py.crawl.rules.combat.noise import UPROAR
from crawl_py.crawl.rules.hero.boons import gifts_due
from crawl_py.crawl.screens.map.creature_list import draw_creatures
from crawl_py.crawl.screens.map.preview import AttackPreview, Legend
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.kept_picture import KeptPicture
from crawl_py.ui.paint import Line, bar_columns, write, write_bar, write_rule, write_spans
from crawl_py.ui.theme import Ink

WIDTH = 43
_ROOMY_WIDTH, _ROOMY_FROM = 50, 110
_NOISE_BAR = 10
_HURRY = 20  # The turns left at which a countdown changes colour.
_SECOND_COLUMN = 19
_ATTACKS_TOP = 6
_STATUS_ROW = 8
LIST_TOP = 10
_MARKED = "MARKED"
_TIME = "Time: "
_VALUE: Ink = "value"


class PanelRows(NamedTuple):
    """What the mouse finds on the panel, as it was drawn."""

    creatures: Sequence[Point | None] = ()  # From LIST_TOP down.
    buttons: Sequence[Button] = ()


@cache
def attack_buttons(x: int) -> Sequence[Button]:
    """The rows of the weapon and the quiver."""
    return [Button(x, y, WIDTH, (key,)) for y, key in enumerate("vf", _ATTACKS_TOP)]


def width_for(columns: int) -> int:
    return _ROOMY_WIDTH if columns >= _ROOMY_FROM else WIDTH


def sheet_of(view: View) -> tuple[object, ...]:
    """All that the rows about the hero and its belongings read. Most steps change none of it."""
    hero = view.hero
    return (
        view.content, hero.name, hero.hp, hero.max_hp, hero.poison, hero.stats, view.mana,
        view.character, view.progress, view.talent, view.pack, view.book, view.recorded_odds,
        view.gold, view.faith, view.place,
    )  # fmt: skip


class Panel:
    def __init__(self) -> None:
        self._hero_rows = KeptPicture[None]()

    def draw(
        self, console: Console, x: int, height: int, view: View, noise: int, preview: AttackPreview
    ) -> list[Point | None]:
        """Returns the cell of the creature on each row of the list."""
        width, legend = width_for(console.size[0]), preview.legend
        paint = partial(_draw_hero_rows, console, x, view, noise, legend)
        sources = sheet_of(view), noise, legend
        self._hero_rows.draw(console, x, range(_STATUS_ROW), sources, paint)
        clock = f"{view.time // 10}.{view.time % 10}"
        digits = zip(clock, repeat(_VALUE))  # Each digit's cells are cached. The whole is new.
        write_spans(console, x + _SECOND_COLUMN + len(_TIME), 4, digits)
        if _draw_statuses(console, x, _STATUS_ROW, width, view) < LIST_TOP - 1 and view.others:
            write_rule(console, x, LIST_TOP - 1, width, "In view")
        return draw_creatures(console, x, range(LIST_TOP, height), width, view, preview)


def _draw_hero_rows(console: Console, x: int, view: View, noise: int, legend: Legend) -> None:
    """All but the clock. Whatever of the view they read must be in `sheet_of`."""
    width, name, title = width_for(console.size[0]), view.hero.name, f" the {calling(view)}"
    fits = width_of(name + title) <= width
    write_spans(console, x, 0, [(name, "heading"), (title if fits else "", "label")])
    _draw_bars(console, x, width - (width > WIDTH), view)
    _draw_figures(console, x, view, noise)
    if legend:
        draw_legend(console, x, _ATTACKS_TOP, legend)
    else:
        _draw_attacks(console, x, _ATTACKS_TOP, view)


def _draw_bars(console: Console, x: int, width: int, view: View) -> None:
    """The part that poison will take has a tint of its own, and a number."""
    hero, mana = view.hero, view.mana
    percent = hero.hp * 100 // hero.max_hp
    ink: Ink = "dying" if percent <= 30 else "wounded" if percent <= 50 else "health"
    safe, full = (bar_columns(hp, hero.max_hp, width) for hp in (hero.hp - hero.poison, hero.hp))
    text = f" Health: {max(0, hero.hp)}/{hero.max_hp}"
    text += f"  poison will take {hero.poison}" if hero.poison else ""
    write_bar(console, x, 1, width, [(safe, ink), (full, "poisoned")], text)
    magic = bar_columns(mana.mp, mana.maximum, width)
    write_bar(console, x, 2, width, [(magic, "magic")], f" Magic: {mana.mp}/{mana.maximum}")


def _draw_figures(console: Console, x: int, view: View, noise: int) -> None:
    stats, right = view.hero.stats, x + _SECOND_COLUMN
    _write_values(console, x, 3, ("AC: ", f"{stats.ac:<4}"), ("EV: ", stats.ev))
    _write_values(console, right, 3, ("Place: ", view.place.title(view.content)))
    level, progress = f"{view.character.level:<4}", f"{view.progress}%"
    _write_values(console, x, 4, ("XL: ", level), ("Next: ", progress))
    write(console, right, 4, _TIME, "label")
    write_spans(console, x, 5, _noise_bar(noise))
    _write_values(console, right, 5, ("Gold: ", f"{view.gold}  {god_and_piety(view)}"))


def _write_values(console: Console, x: int, y: int, *pairs: tuple[str, object]) -> None:
    spans: list[Line] = []
    for label, value in pairs:
        spans += (label, "label"), (str(value), "value")
    write_spans(console, x, y, spans)


def _noise_bar(noise: int) -> list[Line]:
    """A mark for each two cells that it carries past the hero. Yellow goes beyond sight."""
    full = min(_NOISE_BAR, ceil(noise / 2))
    colour: Colour = "lightred" if noise >= UPROAR else "yellow" if noise > SIGHT else "lightgrey"
    return [("Noise: ", "label"), ("■" * full, colour), ("─" * (_NOISE_BAR - full), "frame")]


def _draw_attacks(console: Console, x: int, y: int, view: View) -> None:
    technique = technique_of(view.content, view.pack)
    key = f" (v: {technique.name})" if technique else ""
    weapon = _weapon(view)
    if key and width_of(weapon + key) > WIDTH:
        key = " (v)"
    if width_of(weapon + key) > WIDTH:
        weapon = weapon.partition(" {")[0]
    write_spans(console, x, y, [(head(weapon, WIDTH - len(key)), "lightgrey"), (key, "key")])
    write(console, x, y + 1, *_quiver(view))


def draw_legend(console: Console, left: int, top: int, legend: Legend) -> None:
    """The last of a row are left out if there is no room for them."""
    for y, row in enumerate(legend, top):
        x = left
        for glyph, meaning in row:
            if x + len(f"{glyph.character} {meaning}") > left + width_for(console.size[0]):
                break
            x = write(console, x, y, glyph.character, glyph.fg, glyph.bg or "black")
            x = write(console, x + 1, y, meaning) + 2


def _weapon(view: View) -> str:
    for letter in view.pack.equipped:
        if view.content.items[view.pack.items[letter].kind].weapon:
            return f"{letter}) {view.content.item_name(view.pack.items[letter]).removeprefix('a ')}"
    return "-) bare hands"


def _quiver(view: View) -> Line:
    if view.book.quiver is None:
        return _shot(view)
    spell = view.content.spells[view.book.quiver]
    text = f"Cast: {spell.name} ({spell.level} MP, {view.failure(spell)}% fail)"
    return text, "lightgrey" if view.can_pay_for(spell) else "darkgrey"


def _shot(view: View) -> Line:
    """What f fires when no spell is quivered."""
    if view.hero.stats.reach > 2:
        return "Fire: your bow (f, p or Tab)", "lightgrey"
    for item in view.pack.items.values():
        if view.content.items[item.kind].category == "missile":
            return f"{head(f'Throw: {view.content.item_name(item)}', WIDTH - 4)} (f)", "lightgrey"
    return "Nothing quivered", "darkgrey"


def status_labels(view: View) -> list[Line]:
    labels = _mark_labels(view) if view.others or view.charges else []
    if hazard := view.hazard_at(view.hero.at):
        labels.append((f"In {view.content.cause_name(hazard.cause).lower()}", "lightred"))
    if view.hero.poison:
        lethal = view.hero.poison >= view.hero.hp
        labels.append(("Pois (lethal)", "lightred") if lethal else ("Pois", "yellow"))
    for status in view.hero.statuses:
        kind = view.content.statuses[status]
        labels.append((kind.label, "lightblue" if kind.good else "lightred"))
    if view.faith or view.wraths:
        labels += _faith_labels(view)
    for label, turns in countdowns(view) if view.portals or view.visit else ():
        labels.append((f"{label} {turns}", "yellow" if turns <= _HURRY else "lightcyan"))
    if view.has_rune:
        labels.append(("Rune", "lightmagenta"))
    if view.refinements.offer:
        labels.append(("Refine (+)", "lightgreen"))
    return labels


def _mark_labels(view: View) -> list[Line]:
    labels: list[Line] = [(_MARKED, "lightred")] if view.hero.at in view.marked else []
    if waits := [charge.turns_left for charge in view.charges if charge.is_friendly]:
        labels.append((f"Charge {min(waits)}", "lightblue"))
    return labels


def _faith_labels(view: View) -> list[Line]:
    faith = view.faith
    labels: list[Line] = []
    if faith and (zeal := view.content.gods[faith.god].zeal):
        colour: Colour = "yellow" if faith.zeal >= zeal.full else "lightgrey"
        labels.append((f"{zeal.label} {faith.zeal}/{zeal.full}", colour))
    if gifts_due(view.content, faith):
        labels.append(("Gift (a)", "lightgreen"))
    return [*labels, ("Wrath", "lightred")] if view.wraths else labels


def _draw_statuses(console: Console, left: int, y: int, width: int, view: View) -> int:
    """Returns the last row used."""
    x = left
    for text, colour in status_labels(view):
        if x + width_of(text) > left + width:
            x, y = left, y + 1
        if text == _MARKED:
            x = write(console, x, y, f" {text} ", "white", "mark") + 1
        else:
            x = write(console, x, y, text, colour) + 1
    return y
