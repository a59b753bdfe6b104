"""Whether the routine choice could cost a hero, so that a key held down must not make it."""

from collections.abc import Iterator
from itertools import combinations

from attrs import evolve

from crawl_py.delve import layout
from crawl_py.delve.rules import blows, combat, foes, stats, tiles, traps
from crawl_py.delve.rules.play import Play
from crawl_py.delve.rules.worst_case import NOTHING, Loss, fatal_outcome, loss_from, worst
from crawl_py.delve.state import Fight, Hero, Snare
from crawl_py.delve.tables import effects as fx

_SAFE = ("part", "pass", "bribe", "tend")
_CAUSES = {"leave": "The walk out", "rest": "Wanderers"}


def warning(play: Play, verb: str) -> str:
    """How the choice could cost a hero; empty if it cannot. Retainers and luck are ignored."""
    if not play.campaign.dungeon or verb in _SAFE:
        return ""
    if verb == "leave" and not layout.way_out(play.dungeon):
        return ""
    for hero in play.heroes:
        if (fight := play.fight) and verb == "flee":
            strikes = combat.parting_blows(play, fight).count(hero)
            cause, loss = "Running", _blow(play, fight, hero, fight.foe.damage) * strikes
        elif fight:
            cause, loss = "This round", _round(play, fight, hero, verb)
        elif isinstance(snare := play.task, Snare):
            cause, loss = "The trap", _trap(play, snare, hero)
        else:
            cause, loss = _CAUSES.get(verb, "Going on"), _next_tile(play, hero)
        if words := fatal_outcome(play, hero, loss):
            is_lucky = words.startswith("kill") and stats.luck_left(play)
            return f"{cause} could {words}{', unless luck holds' if is_lucky else ''}."
    return ""


def could_fall(play: Play, fight: Fight, hero: Hero) -> bool:
    """Whether the worst that a round of fighting holds would be the end of this hero."""
    return bool(fatal_outcome(play, hero, _round(play, fight, hero, "fight")))


def _round(play: Play, fight: Fight, hero: Hero, verb: str) -> Loss:
    """A trial's blow or a deluded friend's, and then the foe either strikes or is beaten."""
    before = _blow(play, fight, hero, fight.foe.damage) if verb == "champion" else NOTHING
    if verb == "fight":
        deluded = [h for h in play.line if stats.hindrance(play, h) == "strikes-allies"]
        before = Loss(life=sum(other is not hero for other in deluded))
    on_defeat = () if verb == "refuse" else play.kind(fight.foe).on_defeat
    parting = loss_from(play, on_defeat, None, hero)
    return before + worst([_foes_turn(play, fight, hero), parting])


def _blow(play: Play, fight: Fight, hero: Hero, damage: int) -> Loss:
    return Loss(life=damage) + loss_from(play, play.kind(fight.foe).on_wound, hero, hero)


def _foes_turn(play: Play, fight: Fight, hero: Hero) -> Loss:
    if fight.stunned:
        return NOTHING
    effects = blows.round_effects(play, fight)
    # A retainer who falls before the blows are aimed changes the line.
    lines = list(_with_retainers_fallen(play, fight, effects))
    first = worst(loss_from(then, effects, None, hero) for then in lines)
    # A great roll would spoil a heavy blow, and so send the first blow to somebody else.
    fights = [fight, evolve(fight, marked=None)] if fight.marked else [fight]
    return first + worst(_blows(then, each, hero) for then in lines for each in fights)


def _blows(play: Play, fight: Fight, hero: Hero) -> Loss:
    faced = (blow for blow in blows.aimed(play, fight) if blow.hero is hero)
    return sum((_blow(play, fight, hero, blow.damage) for blow in faced), NOTHING)


def _with_retainers_fallen(play: Play, fight: Fight, effects: fx.Effects) -> Iterator[Play]:
    """The party as it is, and without each set of the retainers who might not live to defend."""
    deluded = Loss(life=sum(stats.hindrance(play, h) == "strikes-allies" for h in play.line))
    frail = [
        hero
        for hero in play.line
        if hero.retainer
        and fatal_outcome(play, hero, deluded + loss_from(play, effects, None, hero))
    ]
    for count in range(len(frail) + 1):
        for fallen in combinations(frail, count):
            left = [hero for hero in play.line if hero not in fallen]
            yield evolve(play, campaign=evolve(play.campaign, heroes=left))


def _trap(play: Play, snare: Snare, hero: Hero) -> Loss:
    disarmer, check = traps.disarmer(play, snare)
    effects = play.place.traps[snare.kind].effects
    return loss_from(play, effects, disarmer, hero) if check.odds < 1 else NOTHING


def _next_tile(play: Play, hero: Hero) -> Loss:
    """A foe that strikes first could kill almost anyone, so only the badly hurt are held back."""
    plague = Loss(life=int(tiles.PLAGUE in hero.conditions))
    if not stats.is_badly_hurt(play, hero):
        return plague
    fights = (
        Fight(foes.strongest(play, key), ambush=ambush)
        for key in play.place.foes
        if key not in play.content.plots
        for ambush in (False, True)
    )
    return plague + Loss(life=max(_foes_turn(play, fight, hero).life for fight in fights))
