"""The turn loop, and the one way to change a world: `step` carries out a command."""

from functools import partial

from crawl_py.core.words import listed
from crawl_py.engine.commands import Answer, Command, Pending, Question, Refusal
from crawl_py.engine.components import TURN, Brain, Controlled, Energy
from crawl_py.engine.creatures import has_trait, status_kinds
from crawl_py.engine.events import Asked, Event, Refused
from crawl_py.engine.statuses import end_status
from crawl_py.engine.world import World

_LONGEST_HELPLESSNESS = 100 * TURN


def step(world: World, command: Command) -> list[Event]:
    """Carry out a command, then run the world until it needs another. Returns what happened."""
    original = world.pending.command if world.pending else command
    try:
        aut = _run_handler(world, command)
    except Refusal as refusal:
        world.emit(Refused(str(refusal)))
    except Question as question:
        world.pending = Pending(original, str(question), world.confirmed)
        world.emit(Asked(str(question)))
    else:
        if aut:
            world.turn += 1
            world.rules.scheduler.spend(world, command.actor, aut)
        _after_action(world)
        return settle(world)
    finally:
        world.confirmed = ()
    return _take_events(world)


def settle(world: World) -> list[Event]:
    """Run the world until it needs a command. A new game starts with this."""
    perceive = world.rules.perceive
    perceive(world)
    deadline = world.time + _LONGEST_HELPLESSNESS
    while world.ending is None:
        ready = world.rules.scheduler.ready(world)
        if world.time > deadline:
            _end_helplessness(world, ready)
        if not ready:
            _pass_time(world, world.rules.scheduler.advance(world))
        elif not any(_is_automatic(world, actor) for actor in ready):
            break
        for actor in ready:
            is_still_here = world.entities.has(actor, Energy)  # An earlier one may have killed it.
            if is_still_here and _is_automatic(world, actor) and not world.ending:
                _run_brain(world, actor)
    perceive(world)
    return _take_events(world)


def _end_helplessness(world: World, ready: list[int]) -> None:
    """A user's content can paralyse again and again, and then no key would ever be read."""
    for hero in (actor for actor in ready if world.entities.has(actor, Controlled)):
        for status in status_kinds(world, hero):
            if "helpless" in status.traits:
                end_status(world, hero, status.id)


def awaited(world: World) -> list[int]:
    """The actors that the world is waiting on: any of them may be given a command."""
    ready = world.rules.scheduler.ready(world)
    return [] if any(_is_automatic(world, actor) for actor in ready) else ready


def _run_handler(world: World, command: Command) -> int:
    if world.ending:
        raise Refusal("The game is over.")
    if pending := world.pending:
        if not isinstance(command, Answer) or command.actor != pending.command.actor:
            raise Refusal(f"First answer this: {pending.question}")
        world.pending = None
        if not command.yes:
            return 0
        world.confirmed, command = (*pending.agreed, pending.question), pending.command
    if command.actor not in awaited(world):
        raise Refusal("It is not their turn. Give the command to a hero who can act.")
    book = world.rules.book
    handler = book.handlers.get(type(command))
    if handler is None:
        known = listed(sorted(kind.__name__ for kind in book.handlers))
        raise Refusal(f"{type(command).__name__} is no command here. Those that are: {known}.")
    for wrapper in book.wrapper_list.due(world, type(command)):
        handler = partial(wrapper, handler)
    return handler(world, command)


def _is_automatic(world: World, actor: int) -> bool:
    if world.entities.has(actor, Controlled):
        return has_trait(world, actor, "helpless")
    return world.entities.has(actor, Brain)


def _run_brain(world: World, actor: int) -> None:
    aut = TURN
    if not has_trait(world, actor, "helpless"):
        aut = world.rules.book.brains[world.entities.get(actor, Brain).name](world, actor)
    if world.entities.has(actor, Brain) or world.entities.has(actor, Controlled):
        world.rules.scheduler.spend(world, actor, aut)
    _after_action(world)


def _after_action(world: World) -> None:
    """The dead are removed only now, so that one action sees the same creatures throughout."""
    if remove_dead := world.rules.remove_dead:
        remove_dead(world)
    for system in world.rules.book.after_deaths_list.due(world):
        if not world.ending:
            system(world)


def _pass_time(world: World, until: int) -> None:
    """Move the clock, but not past the end of a turn: what happens then may wake somebody."""
    if until > world.time:
        world.time = min(until, (world.time // TURN + 1) * TURN)
        if world.time % TURN == 0:
            _end_turn(world)


def _end_turn(world: World) -> None:
    """On most turns most systems do nothing, and so leave nothing to clear up for the next."""
    for system in world.rules.book.each_turn_list.due(world):
        if not world.ending:
            told = len(world.events)
            system(world)
            if len(world.events) > told:
                _after_action(world)
    _after_action(world)


def _take_events(world: World) -> list[Event]:
    events, world.events = world.events, []
    return events
