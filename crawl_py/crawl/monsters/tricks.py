"""The rules of `content/tricks.py`. A monster with tricks plays them before and after its brain."""

from crawl_py.content.tricks import Footing, Shield, Tricks
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Asleep, RaisedShield, Threat
from crawl_py.crawl.monsters.events import TrickPlayed
from crawl_py.crawl.monsters.finding_foes import distance_between, friends_in_reach, nearest_foe
from crawl_py.crawl.monsters.marked_attacks import marking, signatures
from crawl_py.crawl.monsters.marked_attacks.signatures import Beat
from crawl_py.crawl.monsters.steering import approach, free_steps
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.displacement import can_trade_places, relocate, trade_places
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.crawl.rules.combat.odds import is_harmed_by
from crawl_py.crawl.rules.dungeon.movement import walk
from crawl_py.engine.components import TURN, Identity
from crawl_py.engine.creatures import effective_stats, has_trait, who
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import end_status, give_status, has_status
from crawl_py.engine.world import BrainFunction, World
from crawl_py.geometry.point import Cells, Point, squared_distance

_RENEWED_TURNS = 3  # A status that its every action renews. It runs out if it cannot act.
_STUMBLE_TURNS = 2


@frozen
class Watching:
    """Where a monster that mirrors its foe saw that foe, when it last acted."""

    foe: int
    cell: Point


def tricks_of(world: World, monster: int) -> Tricks | None:
    kind = world.content.monsters.get(world.entities.get(monster, Identity).kind)
    return kind.tricks if kind else None


def with_tricks(brain: BrainFunction, world: World, monster: int) -> int:
    if (tricks := tricks_of(world, monster)) is None:
        return brain(world, monster)
    if marking.is_distracted(world, monster):
        return brain(world, monster)
    aut = _act(brain, world, monster, tricks)
    if is_alive(world, monster):
        if tricks.footing:
            _feel_footing(world, monster, tricks.footing)
        if tricks.shield:
            _raise_shield(world, monster, tricks.shield)
    return aut


def _act(brain: BrainFunction, world: World, monster: int, tricks: Tricks) -> int:
    watched = world.entities.find(monster, Watching)
    world.entities.drop(monster, Watching)
    if threat := world.entities.find(monster, Threat):
        if not (tricks.signature and world.entities.has(monster, Beat)):
            return brain(world, monster)
        if marking.is_due(world, threat):
            signatures.strike(world, monster, tricks.signature, threat)
        return TURN
    is_reeling = marking.is_recovering(world, monster, "overbalanced")
    if (foe := nearest_foe(world, monster)) is None:
        return TURN if is_reeling else brain(world, monster)
    if tricks.mirrors:
        world.entities.put(monster, Watching(foe, world.at(foe)))
    if is_reeling or (watched and watched.foe == foe and _trips(world, monster, tricks, watched)):
        return TURN
    return _fight(brain, world, monster, foe, tricks)


def _fight(brain: BrainFunction, world: World, monster: int, foe: int, tricks: Tricks) -> int:
    was_beside = distance_between(world, monster, foe) == 1
    aut = _yank(world, monster, foe, tricks.leash) if tricks.leash else None
    if not aut and tricks.signature:
        aut = signatures.begin(world, monster, foe, tricks.signature, tricks.strides)
    if not aut and tricks.strikes:
        aut = _strike_or_line_up(world, monster, foe, tricks.struck_offsets)
    aut = aut or brain(world, monster)
    if is_alive(world, monster) and is_alive(world, foe):
        if tricks.leash:
            _throw_leash(world, monster, foe, tricks.leash)
        if tricks.swaps_out and was_beside and not world.entities.has(monster, Threat):
            _swap_out(world, monster, foe)
    return aut


def _has_line(world: World, monster: int, cell: Point) -> bool:
    return world.at(monster) in world.level.grid.outlook(cell).reach


def _trips(world: World, monster: int, tricks: Tricks, watched: Watching) -> bool:
    """It takes its foe's last step too, in no time. Returns whether that has cost it its action."""
    step = world.at(watched.foe).minus(watched.cell)
    if step not in world.metric.steps or not tricks.mirrors:
        return False
    cell = tricks.mirrored(world.at(monster), step)
    if cell in free_steps(world, monster):
        walk(world, monster, cell)
        if not is_alive(world, monster):
            return True
        hazard = world.level.grid[cell].hazard
        if not (hazard and is_harmed_by(effective_stats(world, monster), hazard)):
            return False
    world.emit(TrickPlayed(who(world, monster), "stumble", who(world, watched.foe)))
    give_status(world, monster, "overbalanced", _STUMBLE_TURNS)
    return True


def _strike_or_line_up(world: World, monster: int, foe: int, offsets: Cells) -> int:
    here, there = world.at(monster), world.at(foe)
    posts = world.level.grid.outlook(there).reach.intersection(map(there.minus, offsets))
    if here in posts:
        return attack(world, monster, foe)
    if near := [cell for cell in free_steps(world, monster) if cell in posts]:
        return walk(world, monster, min(near, key=lambda cell: squared_distance(cell, there)))
    free = marking.free_among(world, monster, sorted(posts))
    goal = min(free, key=lambda cell: squared_distance(cell, here), default=there)
    return approach(world, monster, goal) or TURN


def _throw_leash(world: World, monster: int, foe: int, length: int) -> None:
    """From no farther than one step can mend."""
    is_near = distance_between(world, monster, foe) <= length + 1
    if is_near and _has_line(world, monster, world.at(foe)):
        give_status(world, foe, "leashed", _RENEWED_TURNS, source=who(world, monster))


def _yank(world: World, monster: int, foe: int, length: int) -> int | None:
    """Never onto marks, which the foe would have no action to leave, nor onto harmful ground."""
    there = world.at(foe)
    is_leashed = has_status(world, foe, "leashed")
    has_strayed = distance_between(world, monster, foe) > length
    if not (is_leashed and has_strayed and _has_line(world, monster, there)):
        return None
    room = sorted(marking.safe_exits(world, monster))
    if not room or has_trait(world, foe, "stationary"):
        return None
    world.emit(TrickPlayed(who(world, monster), "yank", who(world, foe)))
    relocate(world, foe, min(room, key=lambda cell: squared_distance(cell, there)), "pull")
    if is_alive(world, foe):
        attack(world, monster, foe, effective_stats(world, monster).blows * 2)
    return TURN


def _swap_out(world: World, monster: int, foe: int) -> None:
    reserves = [
        friend
        for friend in friends_in_reach(world, monster)
        if distance_between(world, friend, foe) > 1 and not world.entities.has(friend, Asleep)
        if can_trade_places(world, monster, friend)
    ]
    if reserves:
        friend = max(reserves, key=lambda friend: distance_between(world, friend, foe))
        world.emit(TrickPlayed(who(world, monster), "swap", who(world, friend)))
        trade_places(world, monster, friend)


def _feel_footing(world: World, monster: int, footing: Footing) -> None:
    here, grid = world.at(monster), world.level.grid
    around = world.metric.neighbours(here)
    friends = (f for f in friends_in_reach(world, monster) if world.at(f) in around)
    if (
        grid[here].id in footing.on
        or (footing.by_wall and any(grid[cell].solid for cell in around))
        or any(world.entities.get(f, Identity).kind == footing.beside for f in friends)
    ):
        give_status(world, monster, footing.status, _RENEWED_TURNS)
    else:
        end_status(world, monster, footing.status)


def _raise_shield(world: World, monster: int, shield: Shield) -> None:
    """It turns to its foe, unless it is busy with its marks."""
    if world.entities.has(monster, Threat) or (foe := nearest_foe(world, monster)) is None:
        return
    picture = shield.gaps.facing(world.at(foe).minus(world.at(monster)))
    world.entities.put(monster, RaisedShield(tuple(picture), shield.percent))


@needs(Beat, RaisedShield)
def end_broken_tricks(world: World) -> None:
    """A signature ends with its marks, and a shield drops when its bearer is in no state for it."""
    entities = world.entities
    for monster in entities.ids(Beat):
        tricks = tricks_of(world, monster)
        if not (tricks and tricks.signature and entities.has(monster, Threat)):
            entities.drop(monster, Beat)
            entities.drop(monster, Threat)
    for monster in entities.ids(RaisedShield):
        tricks = tricks_of(world, monster)
        is_reeling = has_status(world, monster, "overbalanced")
        is_senseless = entities.has(monster, Asleep) or has_trait(world, monster, "helpless")
        is_able = not (is_reeling or is_senseless or marking.is_distracted(world, monster))
        if not (tricks and tricks.shield and is_able):
            entities.drop(monster, RaisedShield)
