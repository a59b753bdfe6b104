"""Spells that fire again each time their caster waits, following one target."""

from attrs import evolve

from crawl_py.core.records import frozen
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.components import Mana
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.refusals import known_plan
from crawl_py.crawl.magic.resolving import resolve_spell
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import has_trait, sees
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import end_status, give_status
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point

_STATUS = "channelling"


@frozen
class Channel:
    """It holds only if no other command has taken time: that is, on turn `turn`."""

    spell: str
    power: int
    shots: int
    target: int | None
    last_seen: Point | None
    turn: int


def open_channel(world: World, casting: Casting, shots: int, aim: Point | None) -> Channel:
    caster, known = known_plan(world, casting, aim)
    foes = [victim for victim in known.victims if victim.side != caster.side]
    target = next((foe for foe in foes if foe.at == aim), foes[0] if foes else None)
    return Channel(casting.cause, casting.power, shots, target.id if target else None, aim, 0)


def hold_channel(world: World, caster: int, channel: Channel) -> None:
    if channel.shots and _can_go_on(world, caster, channel):
        world.entities.put(caster, evolve(channel, turn=world.turn + 1))
        give_status(world, caster, _STATUS, 2)
    else:
        _drop(world, caster)


def _can_go_on(world: World, caster: int, channel: Channel) -> bool:
    dazed = has_trait(world, caster, "confused") or has_trait(world, caster, "helpless")
    has_mp = world.entities.get(caster, Mana).mp > 0
    return has_mp and not dazed and _has_use(world, caster, channel)


def _has_use(world: World, caster: int, channel: Channel) -> bool:
    """Once its target is dead, it goes on only while it would hit another known foe."""
    if channel.target is None or is_alive(world, channel.target):
        return True
    spell = content_of(world, caster).spells[channel.spell]
    casting = Casting.by(world, caster, spell, spell.id, channel.power)
    figure, known = known_plan(world, casting, channel.last_seen)
    return any(is_alive(world, foe.id) for foe in known.foes_of(figure))


def _drop(world: World, caster: int) -> None:
    world.entities.drop(caster, Channel)
    end_status(world, caster, _STATUS)


@needs(Channel)
def end_broken_channels(world: World) -> None:
    """So that the status is never shown for a channel that a wait would not continue."""
    for caster in world.entities.ids(Channel):
        channel = world.entities.get(caster, Channel)
        if channel.turn < world.turn or not _can_go_on(world, caster, channel):
            _drop(world, caster)


def wait(world: World, command: Wait) -> int:
    """The next shot goes where the target is, or was last seen. It stops short of a friend."""
    caster = command.actor
    channel = world.entities.find(caster, Channel)
    if channel is None:
        return TURN
    target, mana = channel.target, world.entities.get(caster, Mana)
    in_sight = target is not None and is_alive(world, target) and sees(world, caster, target)
    aim = world.at(target) if target is not None and in_sight else channel.last_seen
    spell = content_of(world, caster).spells[channel.spell]
    casting = Casting.by(world, caster, spell, spell.id, channel.power)
    figure, known = known_plan(world, casting, aim)
    broken = channel.turn != world.turn or not _can_go_on(world, caster, channel)
    if broken or known.problem or known.friends_of(figure):
        _drop(world, caster)
        return TURN
    world.entities.change(caster, Mana, mp=mana.mp - 1)
    resolve_spell(world, casting, aim)
    hold_channel(world, caster, evolve(channel, shots=channel.shots - 1, last_seen=aim))
    return TURN
