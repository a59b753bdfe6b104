"""The lines of a scene's script."""

import re
from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import Literal

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import unknown
from crawl_py.core.records import frozen
from crawl_py.core.words import to_id
from crawl_py.crawl.commands import Cast, Move, TakeStairs, Technique, Use, Wait
from crawl_py.crawl.magic.aiming import best_or_futile_plan, facing_aim
from crawl_py.crawl.magic.stride_steps import STRIDE_WAYS
from crawl_py.crawl.magic.strides import after_step, why_no_stride
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.geometry.point import COMPASS, Point

_CAST = re.compile(r"(.+?)(?: at (-?\d{1,6}) ?, ?(-?\d{1,6}))?(?: step (\w+))?")
_ZAP = re.compile(r"at (\d{1,6}) ?, ?(\d{1,6})")
WAND_LETTER = "b"
_VERBS = (
    "move", "wait", "cast", "technique", "zap", "drink", "preview", "descend", "ascend", "reload",
)  # fmt: skip


@frozen
class Walk:
    step: Point


@frozen
class Pause:
    turns: int


@frozen
class CastSpell:
    """With a `step` it is a stride, and the aim is taken from the new cell."""

    spell: str
    aim: Point | None
    only_preview: bool
    step: Point | None = None


@frozen
class UseTechnique:
    step: Point
    only_preview: bool


@frozen
class Zap:
    aim: Point


@frozen
class Drink:
    letter: str


@frozen
class Climb:
    direction: Literal["up", "down"]


@frozen
class Reload:
    pass


Step = Walk | Pause | CastSpell | UseTechnique | Zap | Drink | Climb | Reload


def parse_step(content: Content, text: str) -> Step:
    verb, _, rest = " ".join(text.lower().split()).partition(" ")
    match verb:
        case "move":
            return Walk(_direction(rest, COMPASS))
        case "technique":
            return UseTechnique(_direction(rest), only_preview=False)
        case "preview" if rest.partition(" ")[0] == "technique":
            return UseTechnique(_direction(rest.partition(" ")[2]), only_preview=True)
        case "zap":
            if not (found := _ZAP.fullmatch(rest)):
                raise ValueError("expected 'zap at X,Y'")
            return Zap(Point(int(found[1]), int(found[2])))
        case "drink":
            if not re.fullmatch("[c-z]", rest):
                raise ValueError(f"drink takes a potion's letter, from c on, not {rest!r}")
            return Drink(rest)
        case "wait":
            if not re.fullmatch(r"([1-9]\d{0,9})?", rest):
                raise ValueError(f"wait takes a number of turns from 1, not {rest!r}")
            return Pause(int(rest or 1))
        case "cast" | "preview":
            return _parse_cast(content, verb, rest)
        case "descend" | "ascend" | "reload":
            if rest:
                raise ValueError(f"{verb} takes nothing after it")
            return Reload() if verb == "reload" else Climb("up" if verb == "ascend" else "down")
    raise ValueError(unknown("action", verb, _VERBS))


def _direction(name: str, ways: Mapping[str, Point] = STRIDE_WAYS) -> Point:
    if name not in ways:
        raise ValueError(unknown("direction", name, ways))
    return ways[name]


def _parse_cast(content: Content, verb: str, rest: str) -> CastSpell:
    found = _CAST.fullmatch(rest)
    if found and to_id(rest) in content.spells:  # Its own name may have the word "step".
        return CastSpell(to_id(rest), None, only_preview=verb == "preview")
    if not found or re.search(r"\bat\b", found[1]):
        raise ValueError(f"expected '{verb} SPELL' or '{verb} SPELL at X,Y', then any 'step DIR'")
    if (spell := to_id(found[1])) not in content.spells:
        raise ValueError(unknown("spell", spell, content.spells))
    aim = Point(int(found[2]), int(found[3])) if found[2] else None
    return CastSpell(spell, aim, verb == "preview", _direction(found[4]) if found[4] else None)


def aim_of(view: View, cast: CastSpell) -> Point | None:
    """The one given, or else the best from where the spell is cast."""
    if cast.aim:
        return cast.aim
    spell, board, hero = view.content.spells[cast.spell], view.board, view.hero
    if cast.step and not why_no_stride(board, hero, cast.step, spell):
        board, hero = after_step(board, hero, cast.step)
    best = best_or_futile_plan(board, hero, spell, view.power(spell))[0]
    return best or (facing_aim(board, hero, spell) if spell.shape.turns_to_face else None)


def commands_for(view: View, step: Step) -> Iterable[Command]:
    """A preview and a reload have none."""
    hero = view.hero.id
    match step:
        case Walk():
            return [Move(hero, step.step)]
        case Zap():
            return [Use(hero, WAND_LETTER, step.aim)]
        case Drink():
            return [Use(hero, step.letter)]
        case Climb():
            return [TakeStairs(hero, step.direction)]
        case Pause():
            return repeat(Wait(hero), step.turns)
        case CastSpell(only_preview=False):
            return [Cast(hero, step.spell, aim_of(view, step), forced=True, step=step.step)]
        case UseTechnique(only_preview=False):
            return [Technique(hero, step.step)]
    return []


def line_of(step: Step) -> str:
    """What `parse_step` reads as this step."""
    match step:
        case Walk():
            return f"move {_name_of(step.step)}"
        case Pause():
            return f"wait {step.turns}"
        case Zap():
            return f"zap at {step.aim.x},{step.aim.y}"
        case Drink():
            return f"drink {step.letter}"
        case Climb():
            return "ascend" if step.direction == "up" else "descend"
        case CastSpell():
            at = f" at {step.aim.x},{step.aim.y}" if step.aim else ""
            stride = f" step {_name_of(step.step)}" if step.step else ""
            return f"{'preview' if step.only_preview else 'cast'} {step.spell}{at}{stride}"
        case UseTechnique():
            return f"{'preview ' if step.only_preview else ''}technique {_name_of(step.step)}"
    return "reload"


def line_for(command: Move | Cast | Technique | Use | Wait) -> str:
    """The line of a script that gives this command."""
    match command:
        case Move():
            return line_of(Walk(command.step))
        case Cast():
            return line_of(CastSpell(command.spell, command.aim, False, command.step))
        case Technique():
            return line_of(UseTechnique(command.step, only_preview=False))
        case Use():
            return line_of(Drink(command.letter))
    return "wait"


def _name_of(step: Point) -> str:
    return next(name for name, way in STRIDE_WAYS.items() if way == step)
