"""Making the view from a campaign."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from string import ascii_lowercase, digits

from attrs import asdict, evolve

from crawl_py.core.words import sentence
from crawl_py.delve.chart import Chart
from crawl_py.delve.rules import blows, combat, danger, encounters, flow, foes, risk, stats
from crawl_py.delve.rules.play import Offer, Play, Submenu
from crawl_py.delve.rules.targets import NO_USE
from crawl_py.delve.state import Fight, Hero
from crawl_py.delve.tables.terms import Pool
from crawl_py.delve.view import (
    Barred,
    Choice,
    FoeView,
    GoalView,
    HeroView,
    Menu,
    Shown,
    Stage,
    View,
)

_POOLS: tuple[Pool, ...] = ("slots", "rage", "luck")
_PURCHASES = ("buy", "service", "try", "hire", "tier", "raise", "restore", "monastery", "veteran")
_KEYS = ascii_lowercase + digits + "ABCDEGHIKLMNOPTUVWXYZ"
_RESERVED = "x"  # Screens keep this, and most capitals, for themselves.


def view_of(play: Play, offers: Sequence[Offer], shown: Shown | None = None) -> View:
    campaign, dungeon = play.campaign, play.campaign.dungeon
    shown, menu = shown or _work_out(play), _menu("", "", offers, 0)
    chart = None
    if dungeon:
        chart = Chart(tuple(dungeon.tiles), tuple(dungeon.exits), dungeon.here, dungeon.lair)
    return View(
        **asdict(shown, recurse=False),
        content=play.content,
        ending=campaign.ending,
        turn=campaign.turn,
        place=campaign.place,
        chart=chart,
        pack=dict(campaign.pack),
        xp_rolls=campaign.xp_rolls,
        secrets=tuple(campaign.secrets),
        dungeons=campaign.dungeons,
        dungeons_won=campaign.dungeons_won,
        boss_slain=bool(dungeon and dungeon.boss == "slain"),
        score=campaign.score,
        menu=menu.entries,
        choices=tuple(_flattened(menu.entries)),
        barred=menu.barred,
    )


def shown_in(view: View) -> Shown:
    return Shown(view.stage, view.where, view.prompt, view.heroes, view.foe, view.goals)


def _work_out(play: Play) -> Shown:
    campaign = play.campaign
    fight = None if campaign.ending else play.fight
    heroes = tuple(_hero(play, hero) for hero in campaign.heroes)
    return Shown(
        stage=_stage(play),
        where=where(play),
        prompt="" if campaign.ending else flow.prompt(play),
        heroes=tuple(_in_fight(play, fight, heroes)) if fight else heroes,
        foe=_foe(play, fight) if fight else None,
        goals=tuple(_goal(play, key, done) for key, done in campaign.goals.items()),
    )


def where(play: Play) -> str:
    if not (dungeon := play.campaign.dungeon):
        return "Town"
    zone = f": {play.place.zones[dungeon.zone].name}" if dungeon.zone else ""
    return sentence(play.place.name) + zone


def _stage(play: Play) -> Stage:
    task = play.task
    if play.campaign.ending:
        return "over"
    if play.in_lull:
        return "lull"
    if isinstance(task, Fight):
        return "fight" if task.engaged else "meeting"
    return task.task if task else "explore" if play.campaign.dungeon else "town"


def _menu(key: str, label: str, offers: Sequence[Offer], depth: int) -> Menu:
    """The entries at one depth. Those with no key of their own are given the next free one."""
    groups: dict[Submenu | int, list[Offer]] = {}
    for number, offer in enumerate(offers):
        at = offer.menu[depth] if depth < len(offer.menu) else number
        groups.setdefault(at, []).append(offer)
    keys = [each[0].key if isinstance(at, int) else at[0] for at, each in groups.items()]
    letters = chain(_KEYS, map(chr, count(ord("À"))))
    spare = (each for each in letters if each not in keys and each not in _RESERVED)
    entries: list[Choice | Menu] = []
    barred: list[Barred] = []
    for own, (at, each) in zip(keys, groups.items(), strict=True):
        given = own or next(spare)
        if all(offer.barred for offer in each):
            barred.append(_barred(given, each, depth))
        elif isinstance(at, int):
            entries.append(_choice(each[0], given))
        else:
            entries.append(_menu(given, sentence(at[1]), each, depth + 1))
    return Menu(key, label, tuple(entries), tuple(barred))


def _barred(key: str, offers: Sequence[Offer], depth: int) -> Barred:
    """A menu with nothing open goes by the first thing in it that would be of use."""
    offer = next((each for each in offers if each.barred != NO_USE), offers[0])
    # A menu with no key of its own names the thing, and its entries only whom it is for.
    is_named_by_menu = len(offer.menu) > depth and not offer.menu[-1][0]
    label = offer.menu[-1][1] if is_named_by_menu else offer.label
    is_wanted = offer.verb in _PURCHASES and offer.barred != NO_USE
    return Barred(key, sentence(label), offer.barred, is_wanted)


def _choice(offer: Offer, key: str) -> Choice:
    hero, target = (each.id if each else None for each in (offer.hero, offer.target))
    label = sentence(offer.label)
    return Choice(
        offer.verb, offer.subject, hero, key, label, offer.odds, offer.note, offer.grave, target
    )


def _flattened(entries: Sequence[Choice | Menu]) -> Iterator[Choice]:
    for entry in entries:
        yield from _flattened(entry.entries) if isinstance(entry, Menu) else [entry]


def _hero(play: Play, hero: Hero) -> HeroView:
    sizes = {pool: stats.bonus(play, hero, pool) for pool in _POOLS}
    pools: dict[str, tuple[int, int]] = {
        pool: (stats.left_in(play, hero, pool), size) for pool, size in sizes.items() if size > 0
    }
    if most := stats.bonus(play, hero, "panache"):
        pools["panache"] = hero.panache, most
    return HeroView(
        id=hero.id,
        name=hero.name,
        calling=hero.calling,
        level=hero.level,
        die=hero.tier.die.sides,
        life=hero.life,
        max_life=stats.max_life(play, hero),
        fate=hero.fate,
        retainer=hero.retainer,
        madness=hero.madness,
        sanity=stats.sanity(play, hero),
        pools=pools,
        attack=stats.bonus(play, hero, "attack"),
        defence=stats.bonus(play, hero, "defence"),
        traits=tuple(hero.traits),
        skills=tuple(hero.skills),
        powers=tuple(stats.powers(play, hero)),
        gear=dict(hero.gear),
        conditions=tuple(hero.conditions),
        hit=None,
        block=None,
        blows=0,
        drained=len(hero.drained),
        stance=hero.stance if most else "",
    )


def _in_fight(play: Play, fight: Fight, views: Sequence[HeroView]) -> Iterator[HeroView]:
    hits, risks = combat.hit_odds(play, fight), risk.by_hero(play, fight)
    at_stake = play.heroes if risk.is_partial(play, fight) else []
    aimed, guards = blows.aimed(play, fight), {each.by: each.ward for each in fight.guards}
    for hero, view in zip(play.campaign.heroes, views, strict=True):
        faced = [blow for blow in aimed if blow.hero is hero]
        yield evolve(
            view,
            hit=hits.get(hero.id),
            block=blows.defence_check(play, fight, hero).odds if hero.alive else None,
            blows=len(faced),
            heavy=sum(blow.damage for blow in faced if blow.heavy),
            risk=risks.get(hero.id),
            more_risk=hero in at_stake and danger.could_fall(play, fight, hero),
            covers=fight.cover.ward if fight.cover and fight.cover.by == hero.id else None,
            guards=guards.get(hero.id),
        )


def _foe(play: Play, fight: Fight) -> FoeView:
    foe, kind = fight.foe, play.kind(fight.foe)
    return FoeView(
        kind=foe.kind,
        name=foes.name_of(play, foe),
        note=kind.text if foe.left else "",  # It tells of the band, and not of a leader left alone.
        rank=kind.rank,
        minor=kind.minor,
        final=foe.final,
        level=foe.level,
        left=foe.left,
        full=foe.full,
        blows=blows.count(play, fight),
        damage=foe.damage,
        leader=kind.leader if foe.leader else None,
        leader_life=foe.leader,
        leader_level=foe.level + combat.LEADER_EDGE,
        reaction=fight.reaction,
        reactions=encounters.reactions(play, fight),
        round=fight.round,
        heavy_blow=blows.heavy_blow_of(play, fight) if fight.marked else "",
        marked=fight.marked,
        behind=sum(isinstance(task, Fight) for task in play.dungeon.agenda) - 1,
        gloom=stats.gloom(play),
    )


def _goal(play: Play, key: str, done: int) -> GoalView:
    goal, plot = play.content.goal(key), play.content.plots.get(key)
    villain = plot.villain.name if plot and plot.villain else ""
    return GoalView(goal.name, goal.text, done, goal.count, bool(plot), villain)
