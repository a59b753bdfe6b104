"""All that a hero could do in a fight now, and what each would come to.

It reads only the view. The previews, the bot and `Game.options` all get their facts here.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property

from attrs import evolve, field

from crawl_py.content.magic import Magic, Spell
from crawl_py.content.shapes import Planted
from crawl_py.content.techniques import TechniqueKind
from crawl_py.core.records import frozen
from crawl_py.crawl.assist.unseen_walls import UnseenWalls
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.commands import Cast, Move, Strike, Technique, Use, Wait
from crawl_py.crawl.magic.aiming import best_plan
from crawl_py.crawl.magic.harm import Harm, attack_harm, blow_harm
from crawl_py.crawl.magic.immunity import evident_futility
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import range_of, with_grades
from crawl_py.crawl.magic.reach import plan_strike, plan_technique, strikable, technique_of
from crawl_py.crawl.magic.stride_steps import stride_steps
from crawl_py.crawl.magic.strides import (
    after_step,
    cast_aut,
    echo_of,
    healing_echo_of,
    technique_aut,
    why_no_stride,
)
from crawl_py.crawl.magic.totals import Harms
from crawl_py.crawl.magic.why_not import why_not
from crawl_py.crawl.rules.combat.odds import CERTAIN, glancing, item_power
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.engine.components import TURN
from crawl_py.engine.walking import NORMAL_SPEED, can_stand, step_aut
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT

_NO_PLAN = Plan()


@frozen
class Option:
    """`mp` is its cost, before any `echo`. `to` is the hero's cell afterwards.

    `harms` has each foe that it may affect, by id. It allows for misses and miscasts.
    """

    command: Command
    aut: int
    mp: int
    to: Point
    unsafe: bool
    harms: Mapping[int, Harm] = field(factory=dict)
    echo: int = 0
    outcome: Plan = field(default=_NO_PLAN, repr=False)
    magic: Magic | None = field(default=None, eq=False, repr=False)
    power: int = 0
    heals: int = 0  # The HP of an echo that heals.

    @property
    def harm(self) -> dict[int, float]:
        """The expected damage to each foe, in HP."""
        return {foe: harm.mean / 100 for foe, harm in self.harms.items()}


@frozen(eq=False)
class Footing:
    """The hero on its own cell, or after a stride's `step`. Nobody else has moved."""

    step: Point | None
    board: Board
    hero: Figure
    unsafe: bool

    @cached_property
    def nearest_foe(self) -> int:
        """Its distance."""
        hero, distance = self.hero, self.board.metric.distance
        foes = [cell for cell, body in self.board.bodies().items() if body.side != hero.side]
        return min([distance(hero.at, cell) for cell in foes], default=99)


class Options:
    """The options of one view. What several of them share is worked out once."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._harms: dict[str, Harms] = {}  # By spell.

    def all(self) -> list[Option]:
        """An attack that would hit a friend is left out."""
        view = self.view
        if view.ending or view.question:
            return []
        casts = (option for spell in self.spells() for option in self.casts(spell))
        return [*self.moves(), *self.blows(), *self.techniques(), *casts, *self.item_uses()]

    @cached_property
    def here(self) -> Footing:
        return self._footing(None, self.view.board, self.view.hero)

    @cached_property
    def strides(self) -> list[Footing]:
        board, hero = self.view.board, self.view.hero
        steps = (s for s in stride_steps(hero.stats.traits) if not why_no_stride(board, hero, s))
        return [self._footing(step, *after_step(board, hero, step)) for step in steps]

    def moves(self) -> Iterator[Option]:
        """The wait, and each step onto a free cell or an ally's."""
        view, hero = self.view, self.view.hero
        yield self._option(Wait(hero.id), TURN, self.here)
        for step in view.board.metric.steps:
            cell = hero.at.plus(step)
            body, ground = view.board.bodies().get(cell), view.grid[cell]
            if can_stand(hero.stats.traits, ground) and (body is None or self._swaps_with(body)):
                aut = self._at_speed(step_aut(hero.stats.traits, ground, step))
                yield Option(Move(hero.id, step), aut, 0, cell, self._is_unsafe(cell))

    def blows(self) -> Iterator[Option]:
        """With the weapon, from where the hero stands."""
        view, board, hero = self.view, self.view.board, self.view.hero
        if "confused" in hero.stats.traits:
            return
        beside = [foe for foe in view.foes if view.distance(foe.at) == 1]
        far = strikable(board, hero) if hero.stats.reach > 1 else []
        for foe in (*beside, *(foe for foe in far if foe not in beside)):
            blows = hero.stats.blows if foe in beside else hero.stats.blows[:1]
            aimed = with_grades(board, hero, Plan(frozenset({foe.at})))
            harms = {foe.id: attack_harm(board, hero, foe, blows, aimed.strength_at(foe.at))}
            if "cleaves" in hero.stats.traits:
                others, cleave = (f for f in beside if f.id != foe.id), [glancing(blows[0])]
                harms |= {other.id: attack_harm(board, hero, other, cleave) for other in others}
            if foe in beside:
                command: Command = Move(hero.id, foe.at.minus(hero.at))
                outcome = evolve(aimed, victims=tuple(f for f in beside if f.id in harms))
            else:
                command, outcome = Strike(hero.id, foe.at), plan_strike(board, hero, foe.at)
            yield self._option(command, hero.stats.delay, self.here, harms, outcome)

    def techniques(self) -> Iterator[Option]:
        if technique := technique_of(self.view.content, self.view.pack):
            length = technique.magic.shape.reach(0)
            near = (footing for footing in self.strides if footing.nearest_foe <= length)
            yield from (o for footing in near if (o := self.technique(technique, footing)).harms)

    def technique(self, technique: TechniqueKind, footing: Footing) -> Option:
        """It may hit nobody."""
        board, hero, step = footing.board, footing.hero, footing.hero.at.minus(self.view.hero.at)
        outcome = plan_technique(board, hero, technique, step)
        harms = {
            foe.id: blow_harm(board, hero, foe, outcome.strength_at(foe.at))
            for foe in outcome.victims
        }
        aut = technique_aut(board, self.view.hero, step)
        option = self._option(Technique(hero.id, step), aut, footing, harms, outcome)
        return _with_healing(option, footing, technique.magic)

    def spells(self) -> list[Spell]:
        """The harmful ones that the hero can pay for, and is in a state to cast."""
        view = self.view
        known = (view.content.spells[spell] for spell in view.book.memorised.values())
        return [
            spell
            for spell in known
            if spell.hostile and view.foes
            if not why_not(view.board, view.hero, view.mana.mp, spell, 0, forced=True)
            if not evident_futility(view.content, view.hero, spell)
        ]

    def casts(self, spell: Spell, *, with_strides: bool = True) -> Iterator[Option]:
        """At its best aim from each footing, where that would harm a foe and no friend."""
        power, shape = self.view.power(spell), spell.shape
        # No anchored shape finds its nearest victim more than one cell past its reach.
        length = SIGHT if spell.is_staged else range_of(self.view.hero, spell, power) + 1
        for footing in (self.here, *(self.strides if with_strides and shape.anchored else ())):
            if not shape.anchored or footing.nearest_foe <= length:
                aim, outcome = best_plan(footing.board, footing.hero, spell, power)
                if outcome.foes_of(footing.hero) and not outcome.friends_of(footing.hero):
                    yield self.cast(spell, footing, aim, outcome)

    def cast(self, spell: Spell, footing: Footing, aim: Point | None, outcome: Plan) -> Option:
        """`outcome` is the plan for this aim. It may hit nobody, or a friend."""
        view, step, power = self.view, footing.step, self.view.power(spell)
        if spell.id not in self._harms:
            self._harms[spell.id] = Harms(spell, power, self._successes(spell))
        harms = self._harms[spell.id].of(footing.board, footing.hero, outcome)
        aut = cast_aut(view.board, view.hero, spell, step)
        command = Cast(view.hero.id, spell.id, aim, step=step)
        echo = echo_of(footing.board, footing.hero, spell, outcome)
        option = self._option(
            command, aut, footing, harms, outcome, spell, power, spell.level, echo
        )
        return _with_healing(option, footing, spell)

    def item_uses(self) -> Iterator[Option]:
        """Wands, missiles and the like, once they are known."""
        view, here = self.view, self.here
        if not view.foes or {"confused", "raging"}.intersection(view.hero.stats.traits):
            return
        for letter, item in view.pack.items.items():
            kind = view.content.items[item.kind]
            if not (magic := kind.use) or not magic.hostile or kind.is_disguise:
                continue
            power = item_power(view.hero.stats, view.talent, kind)
            aim, outcome = best_plan(view.board, view.hero, magic, power)
            is_futile = evident_futility(view.content, view.hero, magic)
            if outcome.foes_of(view.hero) and not (outcome.friends_of(view.hero) or is_futile):
                harms = Harms(magic, power).of(view.board, view.hero, outcome)
                command = Use(view.hero.id, letter, aim)
                yield self._option(command, TURN, here, harms, outcome, magic, power)

    def is_sure(
        self, footing: Footing, magic: Magic, power: int, aim: Point | None, outcome: Plan
    ) -> bool:
        """False if a wall that the hero has never seen could change whom a stride hits.

        `outcome` is the plan for this aim, which takes such cells to be open.
        """
        return footing.step is None or not self._unseen_walls.could_change(
            footing.board, footing.hero, magic, power, aim, outcome
        )

    @cached_property
    def _unseen_walls(self) -> UnseenWalls:
        return UnseenWalls(self.view)

    def _successes(self, spell: Spell) -> int:
        return (100 - self.view.failure(spell)) * CERTAIN // 100

    def _swaps_with(self, body: Figure) -> bool:
        hero, traits = self.view.hero, body.stats.traits
        can_move = "stationary" not in traits and can_stand(traits, self.view.grid[hero.at])
        return body.side == hero.side and can_move

    def _footing(self, step: Point | None, board: Board, hero: Figure) -> Footing:
        return Footing(step, board, hero, self._is_unsafe(hero.at))

    def _is_unsafe(self, cell: Point) -> bool:
        view = self.view
        ground, traits = view.grid[cell], view.hero.stats.traits
        catches = ground.trap or (ground.snare and "web-walker" not in traits)
        is_harmful = view.hazard_at(cell) or (catches and cell != view.hero.at)
        is_in_blast = any(view.board.metric.distance(cell, at) <= r for at, r in self._bombs)
        return bool(cell in view.marked or is_harmful or is_in_blast)

    @cached_property
    def _bombs(self) -> list[tuple[Point, int]]:
        """The cell and radius of each prism, and of each creature that will burst when it dies."""
        content, bombs = self.view.content, []
        for other in self.view.others:
            if any(content.statuses[status].on_death for status in other.statuses):
                bombs.append((other.at, 1))
            elif other.kind == "prism":
                shapes = (content.spells[spell].shape for spell in self.view.spells.values())
                radii = [shape.radius for shape in shapes if isinstance(shape, Planted)]
                bombs.append((other.at, max(radii, default=0)))
        return bombs

    def _at_speed(self, aut: int) -> int:
        return max(1, aut * NORMAL_SPEED // self.view.hero.stats.speed)

    def _option(
        self,
        command: Command,
        aut: int,
        footing: Footing,
        harms: Mapping[int, Harm] | None = None,
        outcome: Plan = _NO_PLAN,
        magic: Magic | None = None,
        power: int = 0,
        mp: int = 0,
        echo: int = 0,
    ) -> Option:
        aut, cell = self._at_speed(aut), footing.hero.at
        return Option(
            command, aut, mp, cell, footing.unsafe, harms or {}, echo, outcome, magic, power
        )


def _with_healing(option: Option, footing: Footing, magic: Magic) -> Option:
    heals = healing_echo_of(footing.board, footing.hero, magic, option.outcome)
    return evolve(option, heals=heals) if heals else option
