"""Plays the oracle beside a game, action by action, and holds the game to its account.

The oracle foretells all that magic does. It is told only who acts when, and of the steps and blows
of creatures with minds of their own. What those set off, such as a trail, it foretells again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile

from attrs import evolve

from crawl_py.content.brains import POWER_PER_HD
from crawl_py.crawl.commands import Cast, Technique, Wait
from crawl_py.crawl.components import Asleep, Character, Guard, RaisedShield, Talent
from crawl_py.crawl.events import (
    DoorMoved,
    FollowedThrough,
    Moved,
    SpellCast,
    TechniqueUsed,
    Travelled,
)
from crawl_py.crawl.magic.delayed.carriers import Charge
from crawl_py.crawl.magic.delayed.charges import casts_of
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.making_views import figure_of
from crawl_py.crawl.monsters.events import TrickPlayed
from crawl_py.crawl.monsters.tricks import tricks_of
from crawl_py.engine.commands import Answer, Command
from crawl_py.engine.events import Asked, Damaged, Event, Restored, StatusEnded
from crawl_py.engine.statuses import active
from crawl_py.engine.step import step
from crawl_py.engine.world import BrainFunction, Handler, World
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.cases import Violation
from crawl_py.tools.fuzz.loaded_dice import LoadedDice
from crawl_py.tools.fuzz.oracle import carriers, casting, changes, ground, ice, species, turns
from crawl_py.tools.fuzz.oracle.dice import luck_of
from crawl_py.tools.fuzz.oracle.hero import hero_casts, hero_waits
from crawl_py.tools.fuzz.oracle.lines import distance
from crawl_py.tools.fuzz.oracle.plans import plan
from crawl_py.tools.fuzz.oracle.spells import power_of
from crawl_py.tools.fuzz.oracle.state import Blame, Casting, Creature, Ids, State, Unforeseen
from crawl_py.tools.fuzz.properties import account
from crawl_py.tools.fuzz.properties.marks import MarksInspector
from crawl_py.tools.fuzz.properties.species import check_follow_through
from crawl_py.tools.fuzz.situations import deed_of, source_of, state_of

_CARRIERS: dict[str, Callable[[State, Creature], None]] = {
    "orb": carriers.fly_orb,
    "prism": carriers.tick_prism,
    "sphere": carriers.fly_sphere,
}
_PLAIN_BRAINS = ("stalker", "hunter")  # They change nothing without an event to tell of it.
_SEQUELS = TrickPlayed | FollowedThrough  # These end the hero's attack, as when a foe lunges.
_BLOWS = ("melee", "shot")


def obey(
    world: World, command: Command, on_step: Callable[[list[Event]], None] = lambda _: None
) -> list[Event]:
    """As in a scene, every question is answered with yes."""
    on_step(events := step(world, command))
    while world.pending:
        on_step(more := step(world, Answer(command.actor, yes=True)))
        events += more
    return events


class Referee:
    """It loads the world's dice and hooks its rules. A copy of the world goes unwatched.

    Once something `Unforeseen` has happened, it has `retired`, and checks only marks and friends.
    `own_events` are those of the last command itself, here or in a copy, with no foe's reply.
    """

    def __init__(self, world: World, hero: int) -> None:
        self.hero, self.retired = hero, ""
        self.own_events: list[Event] = []
        self.take_over(world)
        book = world.rules.book
        brains = {
            name: partial(self._run_brain, name, brain) for name, brain in book.brains.items()
        }
        book = evolve(
            book,
            wrappers=(*book.wrappers, self._run_command),
            brains=brains | {"idle": book.brains["idle"]},
            each_turn=(self._end_turn, *book.each_turn),
            reactions=((FollowedThrough, self._note_follow_through), *book.reactions),
        )
        world.rules = evolve(world.rules, book=book)
        self._state = state_of(world, hero)
        self._marks = MarksInspector(hero)
        self._read = 0  # How many of this step's events have been gone through.
        self._rule = "effect"  # The property to blame for the action in hand.
        self._is_checked = True  # Whether the two levels have been compared since magic last acted.
        self._risked: Ids = frozenset()
        self._target: Cell | None = None
        self._warned_of: set[int] = set()
        own_species = world.content.species[world.entities.get(hero, Character).species]
        self._species_rule = own_species.follow_through
        self._step: Cell | None = None  # That of the stride in hand.
        self._due: species.Due | None = None

    def take_over(self, world: World) -> None:
        """Also for the same game, once it has been saved and loaded."""
        self.world, world.rng = world, LoadedDice(luck_of(world.seed))

    @property
    def state(self) -> State:
        return state_of(self.world, self.hero) if self.retired else self._state

    def give(self, command: Command, seen: Plan | None = None) -> list[Event]:
        """`seen` is a cast's preview, for the friends that it names and any aim of its own."""
        friends = seen.friends_of(figure_of(self.world, self.hero)) if seen else ()
        self._risked, self._target = frozenset(f.id for f in friends), seen.target if seen else None
        self._rule = "stride" if isinstance(command, Cast) and command.step else "effect"
        events = obey(self.world, command, self._end_step)
        for event in events:
            if isinstance(event, Damaged) and event.source and event.source.id == self.hero:
                is_friend = event.target.side == event.source.side and event.cause not in _BLOWS
                if is_friend and event.target.id not in self._warned_of:
                    message = f"{event.cause} hurts a friend, and nobody was asked"
                    raise Violation("friend", message, actual=[event.at])
        return events

    def _end_step(self, events: list[Event]) -> None:
        for question in (event.question for event in events if isinstance(event, Asked)):
            if question.startswith("That will hurt you"):
                self._risked |= {self.hero}
            self._warned_of |= self._risked if question.startswith("Really hit") else {self.hero}
        self._catch_up(events)
        self._read = 0

    @contextmanager
    def _until_unforeseen(self) -> Iterator[None]:
        try:
            yield
        except Unforeseen as cause:
            self.retired = str(cause)

    def _foretell(self, rule: str, act: Callable[[State], None]) -> None:
        if not self.retired:
            self._rule, self._is_checked = rule, False
            with self._until_unforeseen():
                act(self._state)

    def _catch_up(self, events: list[Event]) -> None:
        """Between actions, all that was foretold has happened, and nothing else."""
        if self.retired:
            return
        state = self._state
        for deed in filter(None, map(deed_of, events[self._read :])):
            account.check_deed(self._rule, state, state.deeds.pop(0) if state.deeds else None, deed)
        account.check_deed(self._rule, state, next(iter(state.deeds), None), None)
        self._read, state.time, state.turn = len(events), self.world.time, self.world.turn
        if not self._is_checked:
            actual, self._is_checked = state_of(self.world, self.hero), True
            account.check_creatures(self._rule, state, actual)
            account.check_ground(self._rule, state, actual)
            account.check_carriers(self._rule, state, self.world)
        if any(map(self.world.entities.table, (Asleep, Guard, RaisedShield))):
            self.retired = "somebody is asleep, or keeps a guard"

    def _end_turn(self, world: World) -> None:
        if world is self.world:
            self._catch_up(world.events)
            self._foretell("lingering", turns.end_turn)

    def _run_brain(self, name: str, brain: BrainFunction, world: World, actor: int) -> int:
        if world is not self.world:
            return brain(world, actor)
        self._catch_up(world.events)
        first, origin, stood = len(world.events), world.at(actor), dict(world.level.bodies)
        if name in _CARRIERS:
            carry_on = _CARRIERS[name]
            self._foretell("lingering", lambda state: carry_on(state, state.creatures[actor]))
            self._foretell("lingering", turns.after_action)
            return brain(world, actor)
        is_plain = name in _PLAIN_BRAINS and not tricks_of(world, actor)
        aut = brain(world, actor)
        self._marks.check(world, origin, stood, world.events[first:])
        if not self.retired and (world.events[first:] or not is_plain):
            with self._until_unforeseen():
                self._follow(None, is_plain=is_plain)
                turns.after_action(self._state)
        return aut

    def _run_command(self, handler: Handler, world: World, command: Command) -> int:
        self.own_events, self._due, origin = [], None, world.at(self.hero)
        self._step = command.step if isinstance(command, Cast | Technique) else None
        aut = handler(world, command)
        self.own_events = [*takewhile(lambda e: not isinstance(e, _SEQUELS), world.events)]
        if world is self.world and self._step:
            self._check_follow_through(origin.plus(self._step))
        if world is self.world and not self.retired:
            if isinstance(command, Wait):
                self._foretell("lingering", hero_waits)
            with self._until_unforeseen():
                self._follow(command, is_plain=True)
                self._state.turn += bool(aut)
                turns.after_action(self._state)
        return aut

    def _note_follow_through(self, world: World, event: FollowedThrough) -> None:
        if world is self.world and self._species_rule and self._step:
            self._due = species.due_after(
                state_of(world, self.hero), self._species_rule, self._step
            )

    def _check_follow_through(self, end: Cell) -> None:
        world, rule = self.world, self._species_rule
        if rule and self._due:
            check_follow_through(self.hero, rule, self._due, world.events)
        elif rule and world.at(self.hero) == end and self.hero not in world.dying:
            raise Violation("species", "nothing follows its stride", actual=[end])

    def _follow(self, command: Command | None, *, is_plain: bool) -> None:
        """Go through the events of the hero's command, or else of a monster's action.

        While the actor `is_free`, a deed that was not foretold is its own. A cast ends that.
        """
        state, events = self._state, self.world.events[self._read :]
        self._read, is_free = len(self.world.events), not isinstance(command, Wait)
        if any(isinstance(event, Travelled) for event in events):
            for kind in (ice.Ramparts, ice.Glacier):
                state.all(kind).pop(self.hero, None)
            state.all(casting.Charges).clear()
            self._believe(is_plain=False)
            return
        has_more_to_it, in_hand = not is_plain, command
        for event in events:
            if isinstance(event, _SEQUELS):
                is_free, in_hand = True, None
            if isinstance(event, FollowedThrough) and self._species_rule and self._due:
                species.change_silently(state, self._species_rule, self._due)
            if isinstance(event, DoorMoved):
                state.set_terrain(event.at, self.world.level.grid[event.at].id)
            if isinstance(event, TechniqueUsed) and isinstance(command, Technique):
                self._foretell_trail(event.technique, event.at.minus(command.step))
                ground.note_use(state, event.at)
            if not (deed := deed_of(event)):
                continue
            if is_free and not state.deeds and self._foretell_cast(in_hand, event):
                is_free = not is_plain
            if state.deeds or not is_free:
                account.check_deed(self._rule, state, next(iter(state.deeds), None), deed)
                del state.deeds[0]
            else:
                self._take_as_told(event)
                has_more_to_it = has_more_to_it or not isinstance(event, Moved)
        account.check_deed(self._rule, state, next(iter(state.deeds), None), None)
        if command and self.hero in self._warned_of:
            self._note_heeded_blasts()
        if has_more_to_it:
            self._believe(is_plain=is_plain)

    def _foretell_trail(self, technique: str, origin: Cell) -> None:
        state = self._state
        if trail := state.content.techniques[technique].leaves:
            lasts, owner = state.luck.roll(trail.turns, 0), state.creatures[self.hero].source
            changes.lay_patch(state, origin, trail.terrain, lasts, owner)

    def _foretell_cast(self, command: Command | None, event: Event) -> bool:
        """If the event is the first of a cast, which may be the price of it in HP."""
        state = self._state
        if isinstance(command, Cast) and isinstance(event, SpellCast | Restored):
            spell, hero = state.content.spells[command.spell], state.creatures[self.hero]
            skill = self.world.entities.get(self.hero, Talent).fixed_power or 0
            self._rule, self._is_checked = "effect", False
            power = power_of(spell, skill * hero.scaled("power") // 100)
            hero_casts(state, spell, power, self._target or command.aim, self._risked)
        elif isinstance(event, SpellCast):
            self._rule, self._is_checked = "effect", False
            _monster_casts(state, event)
        return bool(state.deeds)

    def _take_as_told(self, event: Event) -> None:
        state, self._rule = self._state, "lingering"
        match event:
            case Moved() if mover := state.creatures.get(event.actor.id):
                if event.gait == "walk":
                    changes.accept_hazards(state, mover, event.to)
                changes.arrive(state, mover, event.to)
            case Damaged() if victim := state.creatures.get(event.target.id):
                blame = Blame(source_of(event.source), event.cause)
                changes.lose_hp(state, victim, event.amount, blame)
            case StatusEnded() if freed := state.creatures.get(event.target.id):
                changes.forget_status(freed, event.status)
        self._is_checked = self._is_checked and not (state.deeds or state.patches or state.clouds)

    def _note_heeded_blasts(self) -> None:
        """A hero who was asked, and stays within its own blast, may be hurt by it."""
        state, world, risk = self._state, self.world, frozenset({self.hero})
        actual = state_of(world, self.hero)
        for each, carried in state.all(Casting).items():
            if (charge := world.entities.find(each, Charge)) and self.hero in charge.risked:
                state.all(Casting)[each] = evolve(carried, risked=carried.risked | risk)
        foretold = state.all(casting.Charges).get(self.hero, ())
        for ours, theirs in zip(foretold, casts_of(world, self.hero), strict=False):
            if self.hero in theirs.risked:
                ours.casting = evolve(ours.casting, risked=ours.casting.risked | risk)
        for creature in state.creatures.values():
            told = actual.creatures.get(creature.id, creature).statuses
            creature.statuses = {
                name: evolve(status, risked=told.get(name, status).risked & risk)
                for name, status in creature.statuses.items()
            }

    def _believe(self, *, is_plain: bool) -> None:
        """Blows may poison or hold, and some brains do anything at all."""
        actual = state_of(self.world, self.hero)
        if is_plain:
            account.check_ground(self._rule, self._state, actual)
        for kind, table in self._state.lasting.items():
            actual.lasting[kind] = {
                each: it for each, it in table.items() if each in actual.creatures
            }
        if self.world.entities.table(Charge).keys() - actual.all(Casting).keys():
            raise Unforeseen("a carrier was left on this level")
        if any(status.holds for each in actual.creatures for status in active(self.world, each)):
            raise Unforeseen("several creatures keep up one status")
        self._state = actual


def _monster_casts(state: State, event: SpellCast) -> None:
    """Its choice of foe is its own, so the one that fits the event is taken."""
    caster, spell = state.creatures[event.actor.id], state.content.unrefined.spells[event.spell]
    power, as_seen = min(spell.cap, POWER_PER_HD * caster.build.hd), spell.charge > 0
    foes = [cell for cell, body in state.bodies.items() if body.side != caster.side]
    foes.sort(key=lambda cell: distance(caster.at, cell))
    plans = [plan(state, caster, spell, power, aim, as_seen=as_seen) for aim in foes]
    fitting = (each for each in plans if casting.opening_deed(spell, each) == deed_of(event))
    casting.release(state, spell, power, next(fitting, plans[0]), frozenset())
