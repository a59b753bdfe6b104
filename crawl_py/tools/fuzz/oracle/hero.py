"""What is particular to the hero's casts: their cost, their echo, and channelling."""

from crawl_py.content.magic import Spell
from crawl_py.core.records import define
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import changes, deeds
from crawl_py.tools.fuzz.oracle.casting import release, resolve
from crawl_py.tools.fuzz.oracle.plans import Plan, plan, plan_at
from crawl_py.tools.fuzz.oracle.species import hp_for_mp
from crawl_py.tools.fuzz.oracle.spells import is_anchored
from crawl_py.tools.fuzz.oracle.state import Ids, State

_CHANNELLING = "channelling"


@define
class Channel:
    """It holds only until the hero's next command that takes time, on `turn`."""

    spell: Spell
    power: int
    shots: int
    target: int | None
    last_aim: Cell | None
    turn: int = 0


def hero_casts(state: State, spell: Spell, power: int, aim: Cell | None, risked: Ids) -> None:
    """For magic that aims itself, `aim` is the one that its preview took."""
    hero = state.creatures[state.hero]
    changes.restore(state, hero, hp=-(hp_for_mp(hero, spell) or 0))
    mp_before, hero.mp = hero.mp, max(0, hero.mp - spell.level)
    changes.restore(state, hero, hp=-spell.hp_cost)
    followed = plan_at(state, hero, spell, power, aim, as_seen=spell.charge > 0)
    (echo, healing), channel = _echo_of(spell, followed), None
    if spell.repeats:
        seen = plan(state, hero, spell, power, aim, as_seen=True)
        foes = [victim for victim in seen.victims if victim.side != hero.side]
        foes.sort(key=lambda foe: bool(seen.target) or foe.at != aim)
        channel = Channel(spell, power, spell.repeats, foes[0].id if foes else None, aim)
    release(state, spell, power, followed, risked)
    if state.is_alive(hero.id) and hero.mp < mp_before:
        changes.restore(state, hero, mp=min(echo, mp_before - 1 - hero.mp))
    if state.is_alive(hero.id) and healing:
        changes.restore(state, hero, hp=healing)
    if channel:
        _hold(state, channel)


def _echo_of(spell: Spell, followed: Plan) -> tuple[int, int]:
    """In MP, and in HP."""
    kinds = followed.state.content.monsters
    foes = [foe for foe in followed.foes if any(foe.build.blows) or kinds[foe.kind].spells]
    traits = followed.caster.traits
    count = len(foes[1:]) * (1 + ("resonant" in traits)) * (is_anchored(spell) and not spell.charge)
    return (0, 3 * count) if "echo-heals" in traits else (min(count, spell.level - 1), 0)


def hero_waits(state: State) -> None:
    """A channel's next shot follows its target, and is not fired at all through a friend."""
    if not (channel := state.all(Channel).get(state.hero)):
        return
    hero, spell, power = state.creatures[state.hero], channel.spell, channel.power
    target = state.creatures.get(channel.target or deeds.NOBODY)
    aim = target.at if target and state.sees(hero, target) else channel.last_aim
    seen = plan(state, hero, spell, power, aim, as_seen=True)
    if not seen.stages or seen.foes != seen.affected or not _can_go_on(state, channel):
        _end_channel(state)
        return
    hero.mp -= 1
    resolve(state, spell, power, plan(state, hero, spell, power, aim, as_seen=False), frozenset())
    channel.shots, channel.last_aim = channel.shots - 1, aim
    _hold(state, channel)


def _hold(state: State, channel: Channel) -> None:
    if channel.shots and _can_go_on(state, channel):
        state.all(Channel)[state.hero], channel.turn = channel, state.turn + 1
        changes.give_status(state, state.creatures[state.hero], _CHANNELLING, 2, 0, None)
    else:
        _end_channel(state)


def _can_go_on(state: State, channel: Channel) -> bool:
    """Once its target is dead, there must be another foe in its way."""
    hero = state.creatures[state.hero]
    if not hero.mp or {"confused", "helpless"} & {*hero.traits}:
        return False
    if channel.target is None or state.is_alive(channel.target):
        return True
    seen = plan(state, hero, channel.spell, channel.power, channel.last_aim, as_seen=True)
    return any(state.is_alive(foe.id) for foe in seen.foes)


def end_broken_channel(state: State) -> None:
    channel = state.all(Channel).get(state.hero)
    if channel and not (channel.turn == state.turn and _can_go_on(state, channel)):
        _end_channel(state)


def _end_channel(state: State) -> None:
    state.all(Channel).pop(state.hero, None)
    changes.end_status(state, state.creatures[state.hero], _CHANNELLING)
