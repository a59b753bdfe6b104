"""Short animations, made from events. They use no randomness and show only what is in sight."""

from collections.abc import Iterable, Sequence
from math import atan2, ceil

from crawl_py.content.magic import Magic
from crawl_py.content.shapes import Bolt, Homing, Planted
from crawl_py.content.terms import Colour
from crawl_py.crawl.events import Flared, ItemUsed, Moved, SpellCast, TechniqueUsed
from crawl_py.crawl.messages.diagrams import PULL_GLYPH
from crawl_py.crawl.monsters.events import MarksStruck
from crawl_py.crawl.view import View
from crawl_py.engine.events import Event
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.ui.map_drawing import Glyph, Overlay

_MOST_FRAMES = 12
_HOLD = 2  # Frames for which a flash stays.


def frames_for(view: View, events: Sequence[Event]) -> list[Overlay]:
    """`view` is from before the events."""
    content, frames = view.content, list[Overlay]()
    pulls = [event for event in events if isinstance(event, Moved) and event.gait == "pull"]
    for event in events:
        match event:
            case SpellCast():
                is_own = event.actor.id == view.hero.id
                spell = (content if is_own else content.unrefined).spells[event.spell]
                hero = _stepped(view, event.actor.id, event.at) if spell.shape.anchored else {}
                frames += [{**hero, **frame} for frame in _magic_frames(spell, event)]
            case ItemUsed() if magic := content.items[event.item].use:
                frames += _magic_frames(magic, event)
            case Moved() if event.actor.kind in ("wisp", "orb"):
                frames.append(_lit([event.to], content.monsters[event.actor.kind].colour))
            case Moved(gait="pull") if event is pulls[0]:
                frames += [_pulled(view, pulls)] * _HOLD
            case Flared():
                cause = content.spells.get(event.cause)
                frames += [_lit(event.cells, cause.colour if cause else "lightred")] * _HOLD
            case TechniqueUsed():
                frames += _technique_frames(view, event)
            case MarksStruck():
                frames += [_lit(event.cells, "white")] * _HOLD
    seen = view.outlook.seen
    visible: Iterable[Overlay] = (
        {cell: frame[cell] for cell in frame if cell in seen} for frame in frames
    )
    return [frame for frame in visible if frame][:_MOST_FRAMES]


def _magic_frames(magic: Magic, event: SpellCast | ItemUsed) -> list[Overlay]:
    """A missile flies two cells a frame; an area then fills outward from its middle."""
    if isinstance(magic.shape, Homing | Planted):  # These show their own flight or blast.
        return [_lit(event.flight[:1], magic.colour)] * _HOLD
    if not magic.hostile and not isinstance(event, SpellCast):
        return []
    flight = event.flight if magic.shape.has_aim else ()
    frames = [_lit(flight[: n + 2], magic.colour) for n in range(0, len(flight), 2)]
    if magic.is_staged:  # Each later stage has a flash of its own.
        frames.append(_lit(event.cells, magic.colour))
    elif not isinstance(magic.shape, Bolt):
        middle = flight[-1] if flight else event.at
        for radius in sorted({SQUARE.distance(middle, cell) for cell in event.cells}):
            inside = (cell for cell in event.cells if SQUARE.distance(middle, cell) <= radius)
            frames.append(_lit(inside, magic.colour))
    return frames + frames[-1:]


def _pulled(view: View, pulls: Sequence[Moved]) -> Overlay:
    """All at once, however many there are. One who is not in view stays unseen."""
    known = {figure.id: figure for figure in view.board.figures}
    seen = [(pull, known[pull.actor.id]) for pull in pulls if pull.actor.id in known]
    left = {pull.origin: Glyph(PULL_GLYPH, "white") for pull, _ in seen}
    return left | {pull.to: Glyph(figure.glyph, figure.colour) for pull, figure in seen}


def _technique_frames(view: View, event: TechniqueUsed) -> list[Overlay]:
    """The blade goes clockwise round its wielder, a third of its cells in each frame."""
    cells = sorted(event.cells, key=lambda cell: atan2(cell.x - event.at.x, event.at.y - cell.y))
    swings = [_lit(cells[: ceil(len(cells) * n / 3)], "white") for n in (1, 2, 3, 3)]
    return [{**_stepped(view, event.actor.id, event.at), **swing} for swing in swings]


def _stepped(view: View, actor: int, at: Point) -> Overlay:
    """Frames are drawn over the view from before a stride, which has the hero on its old cell."""
    hero = view.hero
    if actor != hero.id or at == hero.at:
        return {}
    return {hero.at: Glyph(".", "lightgrey"), at: Glyph(hero.glyph, hero.colour)}


def _lit(cells: Iterable[Point], colour: Colour) -> Overlay:
    return dict.fromkeys(cells, Glyph("*", colour))
