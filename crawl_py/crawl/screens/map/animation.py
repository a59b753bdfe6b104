"""Short animations, made from events. They use no randomness and show only what is in sight."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import atan2, ceil

from crawl_py.content.magic import Damage, Magic
from crawl_py.content.shapes import Bolt, Homing, Planted
from crawl_py.content.terms import Colour, Element
from crawl_py.crawl.events import Flared, ItemUsed, Moved, SpellCast, TechniqueUsed
from crawl_py.crawl.messages.diagrams import PULL_GLYPH
from crawl_py.crawl.monsters.events import MarksStruck
from crawl_py.crawl.screens.map.mapview import glyph_of
from crawl_py.crawl.view import View
from crawl_py.engine.events import Damaged, Died, Event
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.ui.map_drawing import Glyph, Overlay
from crawl_py.ui.theme import WASHES

_MOST_FRAMES = 12
_HOLD = 2  # Frames for which a flash stays.
_ELEMENT_GLYPHS: Mapping[Element, str] = {
    "fire": "^", "cold": "*", "electricity": "/", "poison": "%", "negative": "~",
}  # fmt: skip


def frames_for(view: View, events: Sequence[Event]) -> list[Overlay]:
    """`view` is from before the events."""
    content = view.content
    frames: list[Overlay] = []
    stride: dict[Point, Glyph] = {}
    for event in events:
        match event:
            case Moved():
                if event.actor.kind in ("wisp", "orb"):
                    frames.append(_flash([event.to], content.monsters[event.actor.kind].colour))
                elif event.gait == "pull" and event is (pulls := _pulls_in(events))[0]:
                    frames += [_pulled(view, pulls)] * _HOLD
            case SpellCast():
                is_own = event.actor.id == view.hero.id
                spell = (content if is_own else content.unrefined).spells[event.spell]
                stride |= _stepped(view, event.actor.id, event.at) if spell.shape.anchored else {}
                frames += [stride | frame for frame in _magic_frames(spell, event)]
            case ItemUsed() if magic := content.items[event.item].use:
                frames += _magic_frames(magic, event)
            case Flared():
                cause = content.spells.get(event.cause)
                look = _look_of(cause) if cause else ("lightred", "*")
                frames += [_flash(event.cells, *look), _glow(event.cells, *look)]
            case TechniqueUsed():
                stride |= _stepped(view, event.actor.id, event.at)
                frames += [stride | swing for swing in _swings(event)]
            case MarksStruck():
                frames += [_flash(event.cells, "white"), _glow(event.cells, "lightred", "*")]
    if not frames:
        return []
    shown = [frame for each in frames if (frame := _in_sight(view, each, stride))][:_MOST_FRAMES]
    if shown and (hits := _hits(view, events)):
        shown += [{**shown[-1], **hits}] * _HOLD
    return shown


def hit_marks(view: View, events: Sequence[Event]) -> Overlay:
    """A tint under each who has just been hit, until time passes. `view` is from afterwards."""
    if Damaged not in map(type, events):
        return {}
    hurt = {event.target.id for event in events if isinstance(event, Damaged) and event.amount}
    side = view.hero.side
    victims = (figure for figure in (*view.others, view.hero) if figure.id in hurt)
    return {
        figure.at: Glyph(figure.glyph, "white", "threat" if figure.side == side else "shape")
        for figure in victims
        if figure.at not in view.marked and not glyph_of(figure).bg
    }


def _in_sight(view: View, frame: Overlay, stride: Overlay) -> Overlay:
    """A creature under a flash keeps its glyph."""
    seen, shown = view.outlook.seen, {}
    bodies = {figure.at: figure.glyph for figure in (*view.others, view.hero)}
    bodies |= {cell: glyph.character for cell, glyph in stride.items()}
    for cell in frame.keys() & seen:
        glyph = frame[cell]
        is_covered = glyph.bg and cell in bodies
        shown[cell] = Glyph(bodies[cell], glyph.fg, glyph.bg) if is_covered else glyph
    return shown


def _hits(view: View, events: Sequence[Event]) -> Overlay:
    """Each foe that was hurt where it stood. A square cell also marks a death."""
    hurt = {(e.target.id, e.at) for e in events if isinstance(e, Damaged) and e.amount}
    dead = {event.target.id for event in events if isinstance(event, Died)}
    return {
        foe.at: Glyph(foe.glyph, "black", "white", "!" if foe.id in dead else " ")
        for foe in view.foes
        if (foe.id, foe.at) in hurt
    }


def element_of(magic: Magic) -> Element:
    """That of its first damage, which decides how it is drawn."""
    elements = (effect.element for effect in magic.effects if isinstance(effect, Damage))
    return next(elements, "physical")


def _look_of(magic: Magic) -> tuple[Colour, str]:
    """Its colour, and a glyph for its element."""
    return magic.colour, _ELEMENT_GLYPHS.get(element_of(magic), "*")


def _magic_frames(magic: Magic, event: SpellCast | ItemUsed) -> list[dict[Point, Glyph]]:
    """A missile flies two cells a frame; an area then fills outward. Each leaves a glow behind."""
    look = _look_of(magic)
    if isinstance(magic.shape, Homing | Planted):  # These show their own flight or blast.
        return [_flash(event.flight[:1], *look)] * _HOLD
    if not magic.hostile and not isinstance(event, SpellCast):
        return []
    flight = event.flight if magic.shape.has_aim else ()
    fronts: list[Sequence[Point]] = [flight[n : n + 2] for n in range(0, len(flight), 2)]
    if magic.is_staged:  # Each later stage has a flash of its own.
        fronts.append(event.cells)
    elif not isinstance(magic.shape, Bolt):
        middle = flight[-1] if flight else event.at
        for radius in sorted({SQUARE.distance(middle, cell) for cell in event.cells}):
            fronts.append([c for c in event.cells if SQUARE.distance(middle, c) == radius])
    frames, passed = [], dict[Point, Glyph]()
    for front in fronts:
        frames.append(passed | _flash(front, *look))
        passed |= _glow(front, *look)
    return [*frames, passed]


def _pulls_in(events: Sequence[Event]) -> list[Moved]:
    return [event for event in events if isinstance(event, Moved) and event.gait == "pull"]


def _pulled(view: View, pulls: Sequence[Moved]) -> Overlay:
    """All at once, however many there are. One who is not in view stays unseen."""
    known = {figure.id: figure for figure in view.board.figures}
    seen = [(pull, known[pull.actor.id]) for pull in pulls if pull.actor.id in known]
    left = {pull.origin: Glyph(PULL_GLYPH, "white") for pull, _ in seen}
    return left | {pull.to: Glyph(figure.glyph, figure.colour) for pull, figure in seen}


def _swings(event: TechniqueUsed) -> list[dict[Point, Glyph]]:
    """The blade goes clockwise round its wielder, a third of its cells in each frame."""
    cells = sorted(event.cells, key=lambda cell: atan2(cell.x - event.at.x, event.at.y - cell.y))
    ends = [ceil(len(cells) * n / 3) for n in (0, 1, 2, 3, 3)]
    return [
        _glow(cells[:start], "white", "*") | _flash(cells[start:end], "lightgrey")
        for start, end in pairwise(ends)
    ]


def _stepped(view: View, actor: int, at: Point) -> dict[Point, Glyph]:
    """Frames are drawn over the view from before a stride, which has the hero on its old cell."""
    hero = view.hero
    if actor != hero.id or at == hero.at:
        return {}
    return {hero.at: Glyph(".", "lightgrey"), at: Glyph(hero.glyph, hero.colour)}


def _flash(cells: Iterable[Point], colour: Colour, character: str = "*") -> dict[Point, Glyph]:
    return dict.fromkeys(cells, Glyph(character, "black", colour))


def _glow(cells: Iterable[Point], colour: Colour, character: str) -> dict[Point, Glyph]:
    return dict.fromkeys(cells, Glyph(character, colour, WASHES[colour]))
