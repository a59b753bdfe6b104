"""The panel beside the map. Tools read its Health, Magic, Place and Time labels."""

from math import ceil

from tcod.console import Console

from crawl_py.content.terms import Colour
from crawl_py.core.columns import head, width_of
from crawl_py.core.words import counted
from crawl_py.crawl.board import Figure
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.messages.character_sheet import calling, god_and_piety
from crawl_py.crawl.messages.hellspider import CAUSES
from crawl_py.crawl.messages.portals import countdowns
from crawl_py.crawl.rules.combat.noise import UPROAR
from crawl_py.crawl.rules.hero.boons import gifts_due
from crawl_py.crawl.screens.map.mapview import glyph_of
from crawl_py.crawl.view import View
from crawl_py.engine.walking import can_stand
from crawl_py.geometry.sight import SIGHT
from crawl_py.ui.paint import Line, health_colour, write, write_spans

WIDTH = 43
_BAR = 24
_NOISE_BAR = 10
_HURRY = 20  # The turns left at which a countdown changes colour.
_SECOND_COLUMN = WIDTH - _BAR
LIST_TOP = 10
_VERBS = {"shot": "shoot"}  # The other marked attacks are named by verbs.
_OBEYING = {
    "attack": "attacking",
    "retreat": "retreating",
    "stop": "holding back",
    "guard": "guarding",
    "follow": "following",
}


def draw_panel(console: Console, x: int, height: int, view: View, noise: int) -> None:
    hero, mana, stats = view.hero, view.mana, view.hero.stats
    title = f"{hero.name} the {calling(view)}"
    write(console, x, 0, title if width_of(title) <= WIDTH else hero.name, "yellow")
    health = f"Health: {max(0, hero.hp)}/{hero.max_hp}"
    write(console, x, 1, health, health_colour(hero.hp, hero.max_hp))
    _bar(console, x + _SECOND_COLUMN, 1, hero.hp, hero.max_hp, hero.poison, "green")
    write(console, x, 2, f"Magic: {mana.mp}/{mana.maximum}")
    _bar(console, x + _SECOND_COLUMN, 2, mana.mp, mana.maximum, 0, "lightblue")
    rows = (
        (f"AC: {stats.ac}  EV: {stats.ev}", f"Place: {view.place.title(view.content)}"),
        (
            f"XL: {view.character.level}  Next: {view.progress}%",
            f"Time: {view.time // 10}.{view.time % 10}",
        ),
        ("", f"Gold: {view.gold}  {god_and_piety(view)}"),
    )
    for y, (first, second) in enumerate(rows, 3):
        write(console, x, y, f"{first:<{_SECOND_COLUMN}}{second}")
    write_spans(console, x, 5, _noise_bar(noise))
    technique = technique_of(view.content, view.pack)
    key = f" (v: {technique.name})" if technique else ""
    weapon = _weapon(view)
    if key and width_of(weapon + key) > WIDTH:
        key = " (v)"
    if width_of(weapon + key) > WIDTH:
        weapon = weapon.partition(" {")[0]
    write(console, write(console, x, 6, head(weapon, WIDTH - len(key))), 6, key, "cyan")
    write(console, x, 7, *_quiver(view))
    _draw_statuses(console, x, 8, view)
    draw_creatures(console, x, height, view)


def _bar(
    console: Console, x: int, y: int, value: int, top: int, doomed: int, colour: Colour
) -> None:
    """The `doomed` part, which poison will take, has a glyph of its own."""
    full, safe = (ceil(max(0, part) * _BAR / max(1, top)) for part in (value, value - doomed))
    spans: list[Line] = [("=" * safe, colour), ("~" * (full - safe), "yellow")]
    write_spans(console, x, y, [*spans, ("-" * (_BAR - full), "darkgrey")])


def _noise_bar(noise: int) -> list[Line]:
    """A mark for each two cells that it carries past the hero. Yellow goes beyond sight."""
    full = min(_NOISE_BAR, ceil(noise / 2))
    colour: Colour = "lightred" if noise >= UPROAR else "yellow" if noise > SIGHT else "lightgrey"
    return [("Noise: ", "lightgrey"), ("=" * full, colour), ("-" * (_NOISE_BAR - full), "darkgrey")]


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
    labels: list[Line] = [("MARKED", "lightred")] if view.hero.at in view.marked else []
    if waits := [charge.turns_left for charge in view.charges if charge.is_friendly]:
        labels.append((f"Charge {min(waits)}", "lightblue"))
    if hazard := view.hazard_at(view.hero.at):
        labels.append((f"In {view.content.cause_name(hazard.cause).lower()}", "lightred"))
    if view.hero.poison:
        lethal = view.hero.poison >= view.hero.hp
        labels.append(("Pois (lethal)", "lightred") if lethal else ("Pois", "yellow"))
    kinds = (view.content.statuses[status] for status in view.hero.statuses)
    labels += [(kind.label, "lightblue" if kind.good else "lightred") for kind in kinds]
    labels += _faith_labels(view)
    for label, turns in countdowns(view):
        labels.append((f"{label} {turns}", "yellow" if turns <= _HURRY else "lightcyan"))
    if view.has_rune:
        labels.append(("Rune", "lightmagenta"))
    if view.refinements.offer:
        labels.append(("Refine (+)", "lightgreen"))
    return labels


def _faith_labels(view: View) -> list[Line]:
    faith, labels = view.faith, list[Line]()
    if faith and (zeal := view.content.gods[faith.god].zeal):
        colour: Colour = "yellow" if faith.zeal >= zeal.full else "lightgrey"
        labels.append((f"{zeal.label} {faith.zeal}/{zeal.full}", colour))
    if gifts_due(view.content, faith):
        labels.append(("Gift (a)", "lightgreen"))
    return [*labels, ("Wrath", "lightred")] if view.wraths else labels


def _draw_statuses(console: Console, left: int, y: int, view: View) -> None:
    x = left
    for text, colour in status_labels(view):
        if x + width_of(text) > left + WIDTH:
            x, y = left, y + 1
        x = write(console, x, y, text, colour) + 1


def condition(view: View, figure: Figure) -> list[str]:
    words = ["ally"] if figure.side == view.hero.side else []
    words += [_OBEYING[figure.order]] if figure.order else []
    words += ["asleep"] if figure.asleep else []
    if figure.guard and not figure.tangible:
        words.append("out of the world")
    elif figure.intent:
        words.append(f"about to {_VERBS.get(figure.intent, figure.intent)}")
    words += [f"expects {CAUSES[h]}" for h in figure.guard.expects] if figure.guard else []
    words += ["shielded"] if figure.shield else []
    words += ["clinging"] if not can_stand(figure.stats.traits, view.grid[figure.at]) else []
    words += ["poisoned"] if figure.poison else []
    return words + [view.content.statuses[status].adjective for status in figure.statuses]


def _as_many_as_fit(words: list[str], room: int) -> str:
    while width_of(", ".join(words)) > room and words:
        words = words[:-1]
    return ", ".join(words)


def _grouped(view: View, room: int) -> list[list[Figure]]:
    """A row for each creature; or, if they would not fit, for each group that is alike."""
    figures = view.others
    if len(figures) <= room:
        return [[figure] for figure in figures]
    groups: dict[tuple[str, ...], list[Figure]] = {}
    for figure in figures:
        groups.setdefault((figure.name, *condition(view, figure)), []).append(figure)
    return list(groups.values())


def draw_creatures(console: Console, x: int, height: int, view: View) -> None:
    room = height - LIST_TOP
    groups = _grouped(view, room)
    shown = groups if len(groups) <= room else groups[: room - 1]
    for y, (figure, *alike) in enumerate(shown, LIST_TOP):
        glyph = glyph_of(figure)
        write(console, x, y, glyph.character, glyph.fg, glyph.bg)
        name = figure.name.split()[-1] if width_of(figure.name) > 20 else figure.name
        hp = f" {figure.hp}/{figure.max_hp}" if figure.tangible else ""
        text = counted(1 + len(alike), name) if alike else f"{name}{hp}"
        end = write(console, x + 2, y, text, health_colour(figure.hp, figure.max_hp))
        words = _as_many_as_fit(condition(view, figure), x + WIDTH - end - 1)
        write(console, end + 1, y, words, "cyan")
    if hidden := sum(map(len, groups[len(shown) :])):
        write(console, x + 2, height - 1, f"and {hidden} more (Ctrl-X)")
