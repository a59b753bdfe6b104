"""The state of a game, and the rules that a mode plugs into it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Protocol, TypeVar

from attrs import Attribute, evolve, field

from crawl_py.content.catalogue import Content
from crawl_py.core.records import define, frozen
from crawl_py.core.rng import Rng
from crawl_py.engine.commands import Command, Pending, Question
from crawl_py.engine.components import Blame, Position
from crawl_py.engine.events import Ended, Ending, Event
from crawl_py.engine.features import Place
from crawl_py.engine.level import Level
from crawl_py.engine.needs import RuleList
from crawl_py.engine.store import Entities
from crawl_py.geometry.point import Metric, Point

R = TypeVar("R")

# Handlers and brains return the aut that the action takes at normal speed.
Handler = Callable[["World", Any], int]
Wrapper = Callable[[Handler, "World", Any], int]  # Runs every handler, and adds to what it does.
BrainFunction = Callable[["World", int], int]
System = Callable[["World"], None]
Reaction = Callable[["World", Any], None]


class Scheduler(Protocol):
    """Says who may act. It keeps its state in the world, so that a save holds it."""

    def enlist(self, world: "World", actor: int) -> None:
        """Start giving turns to an actor that has just arrived or woken."""

    def ready(self, world: "World") -> list[int]:
        """Those who may act now."""

    def spend(self, world: "World", actor: int, aut: int) -> None:
        """Charge an actor for an action."""

    def advance(self, world: "World") -> int:
        """Nobody is ready: move on, and return the time at which somebody may be."""


@frozen(kw_only=True, eq=False)
class Rulebook:
    """What one package adds to a game. Systems and reactions run in the order given.

    A wrapper, system or reaction that says what it `needs` is skipped while there is none of that.

    Rulebooks are joined with `+`. It is an error for both to have the same command or brain,
    unless the later one names it in `replaces`.
    """

    handlers: Mapping[type[Command], Handler] = field(factory=dict)
    wrappers: tuple[Wrapper, ...] = ()  # The last is outermost.
    brains: Mapping[str, BrainFunction] = field(factory=dict)
    each_turn: tuple[System, ...] = ()
    after_deaths: tuple[System, ...] = ()  # After an action, a turn, or a system that emitted.
    reactions: tuple[tuple[type[Event], Reaction], ...] = ()
    saved_types: tuple[type, ...] = ()  # Its classes of component and record.
    replaces: tuple[type[Command] | str, ...] = ()

    @cached_property
    def wrapper_list(self) -> RuleList[Wrapper]:
        return RuleList(self.wrappers)

    @cached_property
    def each_turn_list(self) -> RuleList[System]:
        return RuleList(self.each_turn)

    @cached_property
    def after_deaths_list(self) -> RuleList[System]:
        return RuleList(self.after_deaths)

    @cached_property
    def reactions_to(self) -> Mapping[type[Event], RuleList[Reaction]]:
        by_kind: dict[type[Event], list[Reaction]] = {}
        for kind, react in self.reactions:
            by_kind.setdefault(kind, []).append(react)
        return {kind: RuleList(reactions) for kind, reactions in by_kind.items()}

    def __add__(self, later: "Rulebook") -> "Rulebook":
        shared = {*self.handlers, *self.brains} & {*later.handlers, *later.brains}
        if clashes := shared.difference(later.replaces):
            names = ", ".join(sorted(getattr(each, "__name__", str(each)) for each in clashes))
            raise ValueError(f"both rulebooks have {names}: if that is meant, use `replaces`")
        return Rulebook(
            handlers={**self.handlers, **later.handlers},
            wrappers=self.wrappers + later.wrappers,
            brains={**self.brains, **later.brains},
            each_turn=self.each_turn + later.each_turn,
            after_deaths=self.after_deaths + later.after_deaths,
            reactions=self.reactions + later.reactions,
            saved_types=self.saved_types + later.saved_types,
            replaces=self.replaces + later.replaces,
        )


@frozen(kw_only=True, eq=False)
class Rules:
    """Everything that makes one mode differ from another. It is code, and is never saved."""

    content: Content
    metric: Metric
    scheduler: Scheduler
    book: Rulebook
    build_level: Callable[["World", Place], Level]
    perceive: System  # Keeps each side's memory up with what it sees.
    remove_dead: System | None = None  # For a mode in which the dying last until an action ends.


def _adopt_rules(world: "World", _: "Attribute[Rules] | None", rules: Rules) -> Rules:
    world.content, world.metric = rules.content, rules.metric
    return rules


def _adopt_level(world: "World", _: "Attribute[Level] | None", level: Level) -> Level:
    world.entities = level.entities
    return level


@define(eq=False)
class World:
    rules: Rules = field(on_setattr=_adopt_rules)
    seed: int
    rng: Rng
    level: Level = field(on_setattr=_adopt_level)
    elsewhere: dict[Place, Level] = field(factory=dict)
    records: dict[type, Any] = field(factory=dict)  # Components of the game as a whole.
    time: int = 0
    turn: int = 0  # How many commands have taken time.
    last_id: int = 0
    pending: Pending | None = None
    ending: Ending | None = None

    # These live only within one step.
    events: list[Event] = field(factory=list, init=False)
    dying: dict[int, Blame] = field(factory=dict, init=False)
    confirmed: tuple[str, ...] = field(default=(), init=False)
    loudest: int = field(default=0, init=False)  # Of the noises that a hero has heard.

    # These follow `rules` and `level`. As properties, they would take a twentieth of a turn.
    content: Content = field(init=False)
    metric: Metric = field(init=False)
    entities: Entities = field(init=False)

    def __attrs_post_init__(self) -> None:
        _adopt_rules(self, None, self.rules)
        _adopt_level(self, None, self.level)

    def copy(self) -> "World":
        """Between steps. Components and records are frozen, so the two worlds can share them."""
        elsewhere = {place: level.copy() for place, level in self.elsewhere.items()}
        level, rng, records = self.level.copy(), self.rng.copy(), dict(self.records)
        return evolve(self, rng=rng, level=level, elsewhere=elsewhere, records=records)

    def at(self, entity: int) -> Point:
        return self.entities.get(entity, Position).cell

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def record(self, kind: type[R]) -> R | None:
        record: R | None = self.records.get(kind)
        return record

    def keep(self, record: object) -> None:
        self.records[type(record)] = record

    def emit(self, event: Event) -> None:
        """The event must be a new one: it is stamped with the time, not copied."""
        object.__setattr__(event, "time", self.time)
        self.events.append(event)
        if reactions := self.rules.book.reactions_to.get(type(event)):
            for react in reactions.due(self):
                react(self, event)

    def confirm(self, question: str) -> None:
        """Go on only if the command's actor has already said yes to this very question."""
        if question not in self.confirmed:
            raise Question(question)

    def end(self, ending: Ending) -> None:
        if self.ending is None:
            self.ending = ending
            self.emit(Ended(ending))
