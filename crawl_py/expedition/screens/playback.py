"""Animating the events of a command, step by step, at a pace that can be followed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import evolve, field

from crawl_py.core.records import frozen
from crawl_py.engine.events import Damaged, Died, Event, Faded, Missed, Restored
from crawl_py.engine.log import Message
from crawl_py.expedition import narration
from crawl_py.expedition.screens.map_marks import COVERED
from crawl_py.expedition.screens.picture import Marks, Picture
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import PARTY
from crawl_py.expedition.tactics.events import (
    Absorbed,
    Acted,
    Appeared,
    BattleEnded,
    PhaseBegan,
    Walked,
)
from crawl_py.expedition.tactics.narration import tell
from crawl_py.expedition.tactics.sight import is_seen
from crawl_py.expedition.view import View
from crawl_py.geometry.point import Cells, Point
from crawl_py.ui.paint import Line

_STEP, _FLASH, _NEWS = 0.03, 0.12, 0.35  # Seconds.
_LONGEST = 5.0


@frozen(kw_only=True)
class Frame:
    """`units` are those in sight. A frame with nothing but an `actor` is one step of its move."""

    units: Mapping[int, Unit]
    actor: int | None = None
    flash: tuple[Point, ...] = ()
    flight: tuple[Point, ...] = ()
    numbers: Mapping[Point, str] = field(factory=dict)  # As in `-4`, `+5` or `miss`.
    text: Message | None = None


def frames(before: Board, events: Iterable[Event], sight: Cells | None = None) -> list[Frame]:
    """What the party saw of some events, given its board before them and its sight after."""
    units, seen = dict(before.units), before.sight | (sight or frozenset())
    result: list[Frame] = []
    for event in events:
        if isinstance(event, BattleEnded):
            break
        result += _frames_of(event, units, seen)
    return result


def _frames_of(event: Event, units: dict[int, Unit], sight: Cells) -> Iterator[Frame]:
    """It brings `units` up to date as it goes."""
    text = tell(event)
    match event:
        case Walked(actor, _, path, unit=unit):
            for cell in path:
                was_seen = units.pop(actor.id, None)
                if is_seen(there := evolve(unit, at=cell), sight):
                    units[actor.id] = there
                if was_seen or actor.id in units:
                    yield Frame(units=dict(units), actor=actor.id, text=text)
                    text = None
        case Appeared(actor, at, unit) if is_seen(unit, sight):
            units[actor.id] = unit
            yield Frame(units=dict(units), actor=actor.id, flash=(at,))
        case Acted(actor, _, _, cells, flight):
            cells, flight = (tuple(c for c in part if c in sight) for part in (cells, flight))
            if cells or flight:
                doer = actor.id if PARTY in actor.seen_by else None
                yield Frame(units=dict(units), actor=doer, flash=cells, flight=flight, text=text)
        case Damaged(target=target, amount=amount) if target.id in units:
            yield _mark(units, target.id, f"-{amount}", text, -amount)
        case Restored(target, hp) if target.id in units:
            yield _mark(units, target.id, f"+{hp}", text, hp)
        case Absorbed(target, _, amount) if target.id in units:
            yield _mark(units, target.id, f"({amount})", text)
        case Missed(target=target) if target.id in units:
            yield _mark(units, target.id, "miss", text)
        case Died(target=target) | Faded(target=target) if target.id in units:
            del units[target.id]
            yield Frame(units=dict(units), text=text)
        case _ if text:
            yield Frame(units=dict(units), text=text)


def _mark(units: dict[int, Unit], unit: int, mark: str, text: Message | None, hp: int = 0) -> Frame:
    units[unit] = evolve(units[unit], hp=max(0, units[unit].hp + hp))
    return Frame(units=dict(units), numbers={units[unit].at: mark}, text=text)


@frozen
class Still:
    """One frame of an animation."""

    picture: Picture
    marks: Marks
    messages: Sequence[Message]
    seconds: float
    is_theirs: bool  # It belongs to the foes' phase.


def ends_phase(events: Sequence[Event]) -> bool:
    return any(isinstance(event, PhaseBegan) for event in events)


def stills(
    before: View, after: View, events: Sequence[Event], log: Sequence[Message]
) -> list[Still]:
    """`log` is as it was before the events. A long phase is played faster."""
    if before.depth != after.depth or (before.calm and after.calm):
        return []
    is_theirs = ends_phase(events)
    sight = before.battle.board.sight | after.battle.board.sight
    shown = frames(before.battle.board, map(_at_once, events), sight)
    if not is_theirs and not any(f.numbers or (f.flash and not before.calm) for f in shown):
        return []
    pace = min(1, _LONGEST / (sum(map(_seconds, shown)) or 1))
    turn, result = before.battle.round, []
    # The battle reports a beaten Hellspider as dead. The real log omits that, and so must this.
    untrue = [tell(e) for e in events if isinstance(e, Died) and not list(narration.tell([e]))]
    for frame in shown:
        if frame.text and frame.text not in untrue:
            log = [*log, evolve(frame.text, turn=turn)]
        picture = Picture(after if before.calm else before, frame.units, sight)
        result.append(Still(picture, _marks(frame), log, _seconds(frame) * pace, is_theirs))
    return result


def _at_once(event: Event) -> Event:
    """A march, which is made with no foe about, jumps straight to its last cell."""
    if isinstance(event, Walked) and event.gait == "march":
        return evolve(event, path=event.path[-1:])
    return event


def _seconds(frame: Frame) -> float:
    return _NEWS if frame.numbers else _FLASH if frame.flash or frame.text else _STEP


def _marks(frame: Frame) -> Marks:
    """Each number of damage or healing is drawn just above its unit."""
    stars = dict.fromkeys((*frame.flight, *frame.flash), COVERED)
    actor = frame.units.get(frame.actor or 0)
    lit = {cell: _tone(text)[1] for cell, text in frame.numbers.items()}
    lit |= {
        cell: "yellow" for cell in frame.flash if any(u.at == cell for u in frame.units.values())
    }
    labels = {cell.plus(Point(0, -1)): _tone(text) for cell, text in frame.numbers.items()}
    lit |= {actor.at: actor.colour} if actor else {}
    return Marks(ground=stars, lit=lit, labels=labels, focus=next(iter(lit), None))


def _tone(number: str) -> Line:
    return number, "lightred" if number[0] == "-" else "lightgreen" if number[0] == "+" else "white"
