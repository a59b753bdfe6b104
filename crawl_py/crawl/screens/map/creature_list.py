"""The panel's rows for those in view: health, what a preview would take, and what each will do."""

from collections.abc import Mapping

from crawl_py.core.columns import head, width_of
from crawl_py.core.words import counted
from crawl_py.crawl.assist.wounds import Wound
from crawl_py.crawl.board import Figure
from crawl_py.crawl.messages.hellspider import CAUSES
from crawl_py.crawl.screens.map.mapview import glyph_of
from crawl_py.crawl.screens.map.preview import AttackPreview, middling
from crawl_py.crawl.view import View
from crawl_py.engine.walking import can_stand
from crawl_py.geometry.point import Point
from crawl_py.ui.console import Console
from crawl_py.ui.paint import Line, write, write_spans
from crawl_py.ui.theme import Ink

_BAR = 5
_BESIDE_NAME = 29  # The columns that a name must leave for the rest of its row.
_ABOUT_TO = "about to "
_OUT_OF_REACH: Line = "cannot reach", "darkgrey"
_VERBS = {"shot": "shoot"}  # The other marked attacks are named by verbs.
_OBEYING = {
    "attack": "attacking",
    "retreat": "retreating",
    "stop": "holding back",
    "guard": "guarding",
    "follow": "following",
}


def condition(view: View, figure: Figure) -> list[str]:
    words = ["ally"] if figure.side == view.hero.side else []
    words += [_OBEYING[figure.order]] if figure.order else []
    words += ["asleep"] if figure.asleep else []
    if figure.guard and not figure.tangible:
        words.append("out of the world")
    elif figure.intent:
        words.append(_ABOUT_TO + _VERBS.get(figure.intent, figure.intent))
    words += [f"expects {CAUSES[h]}" for h in figure.guard.expects] if figure.guard else []
    words += ["shielded"] if figure.shield else []
    words += ["clinging"] if not can_stand(figure.stats.traits, view.grid[figure.at]) else []
    words += ["poisoned"] if figure.poison else []
    return words + [view.content.statuses[status].adjective for status in figure.statuses]


def draw_creatures(
    console: Console, x: int, rows: range, width: int, view: View, preview: AttackPreview
) -> list[Point | None]:
    """Returns whose cell each row is about. Spare ones take words with no room beside a bar."""
    if not view.others:
        return []
    shown = groups = _grouped(view, len(rows), preview)
    if len(groups) > len(rows):
        shown = sorted(groups, key=lambda group: not _matters(group[0], preview))[: len(rows) - 1]
    names = [_name(group, width - _BESIDE_NAME) for group in shown]
    healths = [_health(group[0], preview) for group in shown]
    bar_x = x + 3 + max(map(width_of, names), default=0)
    doings_x = bar_x + _BAR + 1 + max((len(hp + end) for (hp, _), (end, _) in healths), default=0)
    y, spare, room = rows.start, len(rows) - len(groups), x + width - doings_x
    cells: list[Point | None] = []
    for (figure, *_), name, health in zip(shown, names, healths, strict=True):
        glyph = glyph_of(figure)
        write(console, x, y, glyph.character, glyph.fg, glyph.bg or "black")
        write(console, x + 2, y, name, "value" if preview.wound_of(figure) else "lightgrey")
        doings = _doings(view, figure, preview.threats or {})
        if doings == [_OUT_OF_REACH] and not _listed(doings, room):
            doings = []  # It is worth neither cutting short nor a second row.
        if not figure.tangible:
            write_spans(console, x + 3 + width_of(name), y, _listed(doings, x + width - bar_x))
        else:
            write_spans(console, bar_x, y, [*_bar(view, figure, preview), *health])
            beside = _listed(doings, room)
            if len(beside) < len(doings) and spare > 0:
                write_spans(console, doings_x, y, beside)
                y, spare = y + 1, spare - 1
                write_spans(console, x + 4, y, _listed(doings[len(beside) :], width - 4))
            else:
                write_spans(console, doings_x, y, beside or _shortened(doings, room))
        y += 1
        cells += [figure.at] * (y - rows.start - len(cells))
    if hidden := len(view.others) - sum(map(len, shown)):
        write(console, x + 2, y, f"and {hidden} more (Ctrl-X)", "label")
        cells.append(None)
    return cells


def _matters(figure: Figure, preview: AttackPreview) -> bool:
    """Such a one keeps its row when there are too few."""
    threat = preview.threats and preview.threats.get(figure.id)
    return bool(threat or figure.intent or figure.guard or preview.wound_of(figure))


def _bar(view: View, figure: Figure, preview: AttackPreview) -> list[Line]:
    """Of glyphs, so that the bars of a list stay apart."""
    ink: Ink = "health" if figure.side == view.hero.side else "foe-health"
    (left, _), (full, _) = preview.health_parts(figure, _BAR, ink)
    return [("■" * left, ink), ("□" * (full - left), "loss"), ("─" * (_BAR - full), "frame")]


def _health(figure: Figure, preview: AttackPreview) -> tuple[Line, Line]:
    """What the preview would take is in the place of its full health."""
    if toll := _toll(preview.wound_of(figure)):
        return (f" {figure.hp}", "value"), (f" {toll}", "loss")
    return (f" {figure.hp}", "value"), (f"/{figure.max_hp}", "label")


def _grouped(view: View, room: int, preview: AttackPreview) -> list[list[Figure]]:
    """A row for each creature; or, if they would not fit, for each group that is alike."""
    if len(view.others) <= room:
        return [[figure] for figure in view.others]
    groups: dict[tuple[str, ...], list[Figure]] = {}
    for figure in view.others:
        toll = _toll(preview.wound_of(figure))
        groups.setdefault((figure.name, toll, *condition(view, figure)), []).append(figure)
    return list(groups.values())


def _name(group: list[Figure], room: int) -> str:
    """In full if it fits, or else by its last word."""
    whole = group[0].name
    names = (counted(len(group), n) if group[1:] else n for n in (whole, whole.split()[-1]))
    return next((name for name in names if width_of(name) <= room), head(whole, room))


def _toll(wound: Wound | None) -> str:
    if wound is None:
        return ""
    if wound.is_surely_fatal or wound.is_probably_fatal:
        return "kill" if wound.is_surely_fatal else "kill?"
    return f"-{middling(wound)}" if wound.most else "hit"


def _doings(view: View, figure: Figure, threats: Mapping[int, str]) -> list[Line]:
    """The most urgent first."""
    words: list[Line] = [
        (word, "lightred" if word.startswith(_ABOUT_TO) else "cyan")
        for word in condition(view, figure)
    ]
    if threat := threats.get(figure.id):
        is_telling = figure.intent or (figure.guard and figure.guard.expects)
        words.insert(len(words) if is_telling else 0, (threat, "yellow"))
    elif not words and figure.id in threats and view.distance(figure.at) > 1:
        words.append(_OUT_OF_REACH)
    return words


def _listed(words: list[Line], room: int) -> list[Line]:
    """As many as fit, with commas."""
    spans: list[Line] = []
    for text, ink in words:
        text = f", {text}" if spans else text
        if (room := room - width_of(text)) < 0:
            break
        spans.append((text, ink))
    return spans


def _shortened(words: list[Line], room: int) -> list[Line]:
    """The first, which is too long: `about to pounce` becomes `pounce!`."""

    def short(text: str) -> str:
        if text.startswith(_ABOUT_TO):
            return f"{text.removeprefix(_ABOUT_TO)}!"
        return " ".join(text.replace("expects your", "expects").split()[:2])

    return [(head(short(text), room), ink) for text, ink in words[:1]]
