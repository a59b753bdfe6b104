"""One real cast in a copy of a fight, and a count of all that comes of it in the next turns.

The count is of events, and not of kinds of effect, so a new effect is weighed with no code here.
"""

from collections import Counter
from functools import partial

from attrs import evolve, field

from crawl_py.content.ids import SpellId
from crawl_py.core.records import define
from crawl_py.core.rng import Rng
from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.commands import Cast, Move, Wait
from crawl_py.crawl.events import Moved, SpellCast
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.rules.hero.creation import HEROES
from crawl_py.engine.commands import Answer, Command
from crawl_py.engine.components import TURN, Health, Statuses, Who
from crawl_py.engine.creatures import side_of
from crawl_py.engine.events import Damaged, Died, Refused, Restored, Summoned
from crawl_py.engine.step import step
from crawl_py.engine.world import BrainFunction, Rulebook, World
from crawl_py.tools.workshop.choosing import clearance
from crawl_py.tools.workshop.staging import FollowUp

TURNS_WATCHED = 8
_SHOT: SpellId = "magic-dart"


@define
class Tally:
    """What the caster's side has done since the cast, and what the caster has suffered."""

    dealt: Counter[str] = field(factory=Counter)  # The HP taken off foes, by cause.
    wounded: set[int] = field(factory=set)
    statuses: Counter[str] = field(factory=Counter)  # Turns under each, summed over its bearers.
    counts: Counter[str] = field(factory=Counter)  # Kills, allies, foes_moved and healed.
    shots: int = 0  # More than one for a spell that repeats.
    suffered: int = 0


class Trial:
    """The caster cannot die: each wound is counted and then undone. So are `deathless` foes'."""

    def __init__(
        self, world: World, hero: int, follow_up: FollowUp = "wait", *, deathless: bool = False
    ) -> None:
        self.world, self.tally = world.copy(), Tally()
        self._hero, self._follow_up, self._deathless = hero, follow_up, deathless
        self._spell, self._began, self._ends = "", world.time, world.time
        self._is_foe_acting = False
        watching = Rulebook(
            each_turn=(self._count_statuses,),
            reactions=(
                (Damaged, self._on_wound),
                (Died, self._on_death),
                (Moved, self._on_move),
                (Restored, self._on_healing),
                (SpellCast, self._on_cast),
                (Summoned, self._on_summons),
            ),
        )
        book = world.rules.book
        brains = {name: partial(self._run_brain, brain) for name, brain in book.brains.items()}
        self.world.rules = evolve(world.rules, book=watching + evolve(book, brains=brains))

    def run(self, cast: Command | None = None, turns: int = TURNS_WATCHED) -> bool:
        """False if the cast is refused. With none, it shows how the fight would have gone."""
        self._spell = cast.spell if isinstance(cast, Cast) else ""
        self._ends = self._began + turns * TURN
        if cast and not self._do(cast):
            return False
        while self.world.time < self._ends and not self.world.ending:
            if not self._do(self._next_command()) and not self._do(Wait(self._hero)):
                break
        return True

    def _do(self, command: Command) -> bool:
        events = step(self.world, command)
        while self.world.pending:
            events = step(self.world, Answer(self._hero, yes=True))
        return not any(isinstance(event, Refused) for event in events)

    def _next_command(self) -> Command:
        if self._follow_up == "wait":
            return Wait(self._hero)
        view = view_of(self.world, self._hero)
        options = Options(view)
        if self._follow_up == "shoot":
            choices = list(options.casts(view.content.spells[_SHOT]))
        else:
            choices = [o for o in options.moves() if isinstance(o.command, Move) and not o.unsafe]
        best = max(choices, key=lambda option: clearance(view, option.to), default=None)
        return best.command if best else Wait(self._hero)

    def _run_brain(self, brain: BrainFunction, world: World, actor: int) -> int:
        """Each action has its own dice, so a foe left alone rolls as it would with no cast."""
        world.rng = Rng(world.seed, f"trial/{world.time}/{actor}")
        self._is_foe_acting = side_of(world, actor) != HEROES
        aut = brain(world, actor)
        self._is_foe_acting = False
        return aut

    def _is_the_spells(self, event: Damaged | Died) -> bool:
        """Whether the spell did this to a foe, by any means."""
        is_follow_up = self._follow_up == "shoot" and event.cause == _SHOT
        is_on_foe = event.target.side != HEROES and event.time <= self._ends
        return is_on_foe and _is_friend(event.source) and not is_follow_up

    def _on_wound(self, world: World, event: Damaged) -> None:
        victim, overkill = event.target.id, 0
        hp = world.entities.get(victim, Health).hp
        if victim == self._hero or (self._deathless and event.target.side != HEROES):
            world.entities.change(victim, Health, hp=hp + event.amount)
            world.dying.pop(victim, None)
        else:
            overkill = min(event.amount, max(0, -hp))
        if victim == self._hero and event.time < self._ends:
            self.tally.suffered += event.amount
        elif self._is_the_spells(event):
            means = event.source.kind if event.source and event.by_ally else event.cause
            self.tally.dealt[means] += event.amount - overkill
            self.tally.wounded.add(victim)

    def _on_death(self, world: World, event: Died) -> None:
        """A foe that is banished, pacified or drowned loses all the HP that it had."""
        if self._is_the_spells(event):
            self.tally.counts["kills"] += 1
            if event.manner != "wounds" and not self._deathless:
                health = event.remnant(Health)
                self.tally.dealt[event.manner] += max(0, health.hp) if health else 0

    def _on_move(self, world: World, event: Moved) -> None:
        """A lunge is a foe's own move too, though it comes within the caster's action."""
        is_forced = not self._is_foe_acting and event.gait != "leap"
        self.tally.counts["foes_moved"] += is_forced and event.actor.side != HEROES

    def _on_healing(self, world: World, event: Restored) -> None:
        if event.target.id == self._hero:
            self.tally.counts["healed"] += event.hp

    def _on_cast(self, world: World, event: SpellCast) -> None:
        self.tally.shots += event.actor.id == self._hero and event.spell == self._spell

    def _on_summons(self, world: World, event: Summoned) -> None:
        self.tally.counts["allies"] += event.actor.id == self._hero

    def _count_statuses(self, world: World) -> None:
        for bearer, statuses in world.entities.table(Statuses).items():
            if world.time <= self._ends and side_of(world, bearer) != HEROES:
                self.tally.statuses.update(s.id for s in statuses.active if _is_friend(s.source))


def _is_friend(source: Who | None) -> bool:
    return source is not None and source.side == HEROES
