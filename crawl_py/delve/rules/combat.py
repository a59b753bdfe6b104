"""A round of combat. The heroes attack and then defend: foes never roll."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import prod

from crawl_py.core.words import counted, listed, sentence
from crawl_py.delve.dice import Check
from crawl_py.delve.rules import blows, foes, injuries, risk, stats
from crawl_py.delve.rules.effects import apply
from crawl_py.delve.rules.play import Offer, Play, chance_of
from crawl_py.delve.rules.stats import ABREAST
from crawl_py.delve.state import Fight, Hero

LEADER_EDGE = 1


def ready_heroes(play: Play, fight: Fight) -> list[Hero]:
    """Those who may still act in this round."""
    return [h for h in play.line if h.id not in fight.acted and not stats.hindrance(play, h)]


def attackers(play: Play, fight: Fight) -> list[Hero]:
    front = play.line[:ABREAST] if play.tile.is_corridor else play.line
    return [h for h in ready_heroes(play, fight) if h in front or stats.bonus(play, h, "reach") > 0]


def take_action(fight: Fight, hero: Hero) -> None:
    """The hero does something else than attack in this round."""
    fight.engaged = True
    fight.acted.append(hero.id)


def end_turn_if_all_acted(play: Play, fight: Fight) -> None:
    if play.fight is fight and not ready_heroes(play, fight):
        _end_heroes_turn(play, fight)


def attack_check(play: Play, fight: Fight, hero: Hero, *, leader: bool, edge: int = 0) -> Check:
    """A leader is a level above the rest, and is the target anyway once they are gone."""
    level = fight.foe.level + (LEADER_EDGE if leader or not fight.foe.left else 0)
    add = stats.panache_spent(play, hero, "attack") + edge
    return stats.check(play, hero, "attack", level, add=add)


def hit_odds(play: Play, fight: Fight, *, leader: bool = False) -> dict[int, Fraction]:
    """The chance of each attacker's first blow, by id."""
    return {
        hero.id: attack_check(play, fight, hero, leader=leader, edge=0 if n else fight.edge).odds
        for n, hero in enumerate(attackers(play, fight))
    }


def offers(play: Play, fight: Fight) -> Iterator[Offer]:
    label = "Fight a round" if fight.engaged else "Attack first"
    note = "All who have not acted attack, and then the foe strikes."
    yield _attack_offer(play, fight, "fight", "f", label, note)
    if fight.foe.leader and fight.foe.left:
        label = f"Go for the {play.kind(fight.foe).leader}"
        note = "The leader is a level higher, and while the leader lives the rest never flee."
        yield _attack_offer(play, fight, "leader", "g", label, note)


def flee_offer(play: Play, fight: Fight) -> Offer:
    checks = [_flight_check(play, fight, hero) for hero in parting_blows(play, fight)]
    label = f"Run from {counted(len(checks), 'blow')}" if checks else "Run away"
    unhurt = prod((check.odds for check in checks), start=Fraction(1))
    dead = [hero.name for hero in _bodies(play, fight)]
    return Offer(
        "flee",
        label,
        partial(_flee, play, fight),
        "r",
        odds=chance_of("unhurt", unhurt) if checks else (),
        note="Each foe strikes once, from the rear on. Its treasure and your dead are left.",
        grave=f"{listed(dead)} would be left behind, never to be raised." if dead else "",
    )


def attack(play: Play, fight: Fight, hero: Hero, *, leader: bool = False) -> bool:
    foe = fight.foe
    throw = attack_check(play, fight, hero, leader=leader, edge=fight.edge).roll(play.rng)
    hero.panache -= stats.panache_spent(play, hero, "attack")
    fight.edge = 0
    if not throw.success:
        play.show(throw, hero, "attacks", "miss")
        return False
    leader = leader or not foe.left
    # Each multiple of the level slays a minor foe, or gives a major one a wound.
    amount = throw.multiples
    if leader or not play.kind(foe).minor:
        amount = max(1, amount + stats.bonus(play, hero, "damage"))
    slain, words = foes.wound(play, foe, amount, leader=leader)
    play.show(throw, hero, "attacks", words, "good")
    if throw.is_great:
        foes.stagger(play, fight)
    hero.panache = min(hero.panache + slain, stats.bonus(play, hero, "panache"))
    return True


def defend(play: Play, fight: Fight, hero: Hero, check: Check, damage: int) -> bool:
    throw = injuries.roll(play, hero, "defence", check)
    if throw.success:
        play.show(throw, hero, "defends", "safe")
        return True
    fumble = "a 1 fails, " if throw.faces == (1,) and throw.total >= throw.check.level else ""
    harmed = f"{damage} damage" if damage else "touched"
    play.show(throw, hero, "defends", fumble + harmed, "danger")
    play.campaign.peril = foes.band_name(play, fight.foe)
    if injuries.hurt(play, hero, damage) or not damage:
        apply(play, play.kind(fight.foe).on_wound, hero)
    return False


def _end_heroes_turn(play: Play, fight: Fight) -> None:
    for hero in play.line if not fight.foe.beaten else ():
        allies = [ally for ally in play.line if ally is not hero]
        if hero.alive and allies and stats.hindrance(play, hero) == "strikes-allies":
            _strike_ally(play, fight, hero, play.rng.choice(allies))
    for hero in play.line:
        for key, rounds in list(hero.conditions.items()):
            if rounds == 1:
                del hero.conditions[key]
            elif rounds:
                hero.conditions[key] -= 1
    fight.foes_turn = True


def foes_turn(play: Play, fight: Fight) -> None:
    foe, kind = fight.foe, play.kind(fight.foe)
    play.campaign.peril = foes.band_name(play, foe)
    if fight.stunned:
        fight.stunned -= 1
        play.tell(f"{sentence(foes.name_of(play, foe))} cannot strike.")
    else:
        _strike(play, fight)
    if foe.left < foe.full and not fight.burnt and play.heroes:
        mends = "one gets up again" if kind.minor else "a wound closes"
        foe.left += play.risk("Regeneration", kind.regenerates, mends, "not this round")
    fight.round += 1
    fight.acted, fight.guards, fight.foes_turn, fight.ambush = [], [], False, False
    # A final boss readies a heavy blow for every round, and others for every second one.
    fight.marked = None
    if play.heroes and (foe.final or fight.round % 2 == 0):
        blows.wind_up(play, fight)


def _strike(play: Play, fight: Fight) -> None:
    """The blows fall where they were shown to. Those meant for a hero who falls are wasted."""
    aimed = blows.aimed(play, fight)
    apply(play, blows.round_effects(play, fight))
    fight.opened = True
    for hero, damage, _ in aimed:
        if play.fight is fight and play.heroes and hero.alive:
            check = blows.defence_check(play, fight, hero)
            hero.panache -= stats.panache_spent(play, hero, "defence")
            defend(play, fight, hero, check, damage)


def _attack_offer(play: Play, fight: Fight, verb: str, key: str, label: str, note: str) -> Offer:
    leader = verb == "leader"
    misses = (1 - odds for odds in hit_odds(play, fight, leader=leader).values())
    odds = chance_of("a hit", 1 - prod(misses, start=Fraction(1)))
    if (death := risk.to_anybody(play, fight)).chance:
        odds += (death,)
    act = partial(_attack_round, play, fight, leader)
    return Offer(verb, label, act, key, odds=odds, note=note)


def _attack_round(play: Play, fight: Fight, leader: bool) -> None:
    fight.engaged = True
    foe = fight.foe
    for hero in attackers(play, fight):
        for _ in range(1 + stats.bonus(play, hero, "follow-up")):
            if foe.beaten or not attack(play, fight, hero, leader=leader and foe.leader > 0):
                break
    _end_heroes_turn(play, fight)


def parting_blows(play: Play, fight: Fight) -> list[Hero]:
    """One for each foe, shared out from the rear."""
    foe, line = fight.foe, play.line[::-1]
    if fight.stunned or not foe.attacks:
        return []
    heads = foe.left + bool(foe.leader) if play.kind(foe).minor else 1
    return [line[blow % len(line)] for blow in range(heads)]


def _flight_check(play: Play, fight: Fight, hero: Hero) -> Check:
    return stats.check(play, hero, "defence", fight.foe.level, "fleeing")


def _bodies(play: Play, fight: Fight) -> list[Hero]:
    return [hero for hero in play.campaign.heroes if hero.id in fight.fallen]


def _flee(play: Play, fight: Fight) -> None:
    fight.engaged = True
    for hero in parting_blows(play, fight):
        if hero.alive and play.heroes and play.fight is fight:
            defend(play, fight, hero, _flight_check(play, fight, hero), fight.foe.damage)
    if play.heroes and play.fight is fight:
        for hero in _bodies(play, fight):
            hero.fate = "lost"
            play.record("left", f"{hero.name}'s body is left behind.", "danger")
        foes.withdraw(play)


def _strike_ally(play: Play, fight: Fight, hero: Hero, ally: Hero) -> None:
    check = stats.check(play, ally, "defence", fight.foe.level)
    throw = injuries.roll(play, ally, "defence", check)
    outcome = "safe" if throw.success else "1 damage"
    play.show(throw, ally, f"fends off {hero.name}", outcome, "warning")
    if not throw.success:
        play.campaign.peril = f"the deluded {hero.name}"
        injuries.hurt(play, ally, 1)
