"""The few aims that the bot thinks worth planning, for each ability."""

from collections.abc import Callable, Mapping, Sequence

from crawl_py.expedition.tactics.abilities.summoner import summons_of
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.ground import around, distance
from crawl_py.expedition.tactics.plans import span
from crawl_py.expedition.tactics.policy.positioning import Positioning, damage_per_turn
from crawl_py.geometry.point import Point

Aims = Sequence[Point | None]
AimFinder = Callable[[Positioning, str], Aims]


def aims_to_try(position: Positioning, ability: str) -> Aims:
    return _AIM_FINDERS.get(ability, _prey)(position, ability)


def _near(it: Positioning, ability: str) -> list[Unit]:
    reach = span(it.hero, ability)[1] + it.steps
    return [foe for foe in it.foes if distance(foe.at, it.hero.at) <= reach]


def _prey(it: Positioning, ability: str) -> Aims:
    """The foe whose attack is worst, the nearest, and the one that is least work for its harm."""
    foes = _near(it, ability)
    if len(foes) < 2:
        return [foe.at for foe in foes]
    worst = next(foe for foe in it.worst_foes if any(foe is each for each in foes))
    frailest = max(foes, key=lambda foe: damage_per_turn(foe) / foe.hp)
    burrows = [foe.at for foe in foes if foe.kind == "burrow"]
    return list(dict.fromkeys([*burrows, worst.at, foes[0].at, frailest.at]))[: 2 + len(burrows)]


def _shoved(it: Positioning, ability: str) -> Aims:
    """The foe whose attack is worst, and the toughest that could be made to crash."""
    crashing = [foe for foe in _near(it, ability)[:4] if it.crashing_ways(ability, foe)]
    toughest = [max(crashing, key=lambda foe: foe.hp).at] if crashing else []
    return list(dict.fromkeys([*_prey(it, ability)[:1], *toughest]))


def _strongest(it: Positioning, ability: str) -> Aims:
    foes = _near(it, ability)
    return [max(foes, key=lambda foe: foe.hp).at] if foes else []


def _fiercest(it: Positioning, ability: str) -> Aims:
    """Stuns and fear work on an elite about one time in four, so it comes last."""
    near = {foe.id for foe in _near(it, ability) if foe.attack and not foe.is_helpless}
    foes = sorted((f for f in it.worst_foes if f.id in near), key=lambda f: f.rank != "normal")
    return [foe.at for foe in foes[:2]]


def _endangered(it: Positioning) -> list[Unit]:
    """Heroes who stand under a shown attack that they cannot simply walk away from, worst first."""
    stakes = it.stakes.at_stake
    heroes = [hero for hero in it.board.heroes if stakes.get(hero.id)]
    return sorted(heroes, key=lambda hero: -stakes[hero.id])


def _pull(it: Positioning, ability: str) -> Aims:
    friends = [hero.at for hero in _endangered(it) if hero.id != it.hero.id]
    return [*_shoved(it, ability), *friends[:1]]


def _wounded(it: Positioning) -> list[Unit]:
    hurt = [a for a in it.allies if a.hero and (a.max_hp - a.hp >= 4 or a.is_helpless)]
    return sorted(hurt, key=lambda ally: ally.hp / ally.max_hp)


def _patient(it: Positioning, ability: str) -> Aims:
    skeletons = [f for f in _near(it, ability) if f.family == "skeleton"]
    return [unit.at for unit in _wounded(it)[:2] + skeletons[:1]]


def _densest_cell(units: Sequence[Unit], radius: int, least: int = 2) -> Aims:
    """The cell, on or beside one of these, that has the most of them near."""
    if len(units) < least:
        return []
    cells = [unit.at for unit in units[:5]]

    def crowd(centre: Point) -> int:
        return sum([distance(centre, cell) <= radius for cell in cells])

    heart = max(cells, key=crowd)
    best = max((heart, *around(heart)), key=crowd)
    return [best] if crowd(best) >= least else []


def _fireball(it: Positioning, ability: str) -> Aims:
    numbers = it.hero.kit.numbers[ability]
    return _densest_cell(_near(it, ability), numbers["radius"] + numbers["square"])


def _renewal(it: Positioning, ability: str) -> Aims:
    radius, gripped = it.hero.kit.numbers[ability]["radius"], _endangered(it)
    return _densest_cell([*gripped, *_wounded(it)], radius, least=1 if gripped else 2)


def _shield(it: Positioning, ability: str) -> Aims:
    exposed = [a for a in it.allies if a.hero and not a.shield and it.danger(a.at) > 5]
    crowd = _densest_cell(exposed, it.hero.kit.numbers[ability]["radius"])
    return crowd or [hero.at for hero in _endangered(it)[:1]]


def _invisibility(it: Positioning, ability: str) -> Aims:
    """One in a foe's grip, one whom a wave is making for, or an Assassin, who stays hidden."""
    quarries = {foe.quarry for foe in it.foes}
    others = [h for h in it.board.heroes if h.id in quarries or h.calling == "assassin"]
    heroes = [hero for hero in (*_endangered(it)[:1], *others) if not hero.hidden]
    return [hero.at for hero in heroes[:2]] if it.foes else []


def _if_foes(it: Positioning, ability: str) -> Aims:
    return [None] if it.foes else []


def _if_blind(it: Positioning, ability: str) -> Aims:
    return [] if it.foes or "sensing" in it.hero.conditions else [None]


def _charge(it: Positioning, ability: str) -> Aims:
    """Through a foe that is beside him or nearly so, to a cell that no attack is aimed at."""
    here, reach = it.hero.at, span(it.hero, ability)[1]
    close = [foe for foe in it.foes[:2] if distance(here, foe.at) < reach]
    beyond = [cell for foe in close for near in around(foe.at) for cell in (near, *around(near))]
    fits = [c for c in beyond if distance(here, c) == reach and it.board.has_room(c)]
    return sorted(dict.fromkeys(fits), key=lambda cell: cell in it.stakes.marks)[:2]


def _shadowstrike(it: Positioning, ability: str) -> Aims:
    reach, here = span(it.hero, ability)[1], it.hero.at
    cells = [
        cell for foe in it.worst_foes[:4] for cell in around(foe.at) if it.board.has_room(cell)
    ]
    fits = [cell for cell in cells if distance(here, cell) <= reach + it.steps]

    def spared(cell: Point) -> float:
        """By the attacks that she would spoil there, less what the others would do to her."""
        total = -it.stakes.pain_at(it.hero, cell)
        for foe in it.board.units_in(around(cell), FOES):
            total += 1 + it.stakes.menace(it.stakes.attacks.get(foe.id), it.hero)
        return total

    return [max(fits, key=spared)] if fits else []


def _promotable(it: Positioning, ability: str) -> list[Unit]:
    kin = summons_of(it.board, it.hero.id, ability) if it.hero.pools["dire"] and it.foes else []
    return [unit for unit in kin if unit.summon and not unit.summon.dire]


def _toward_foes(it: Positioning, ability: str) -> Aims:
    """A wall or a monkey: made dire if one stands, or else set on her side that faces the foe."""
    if standing := _promotable(it, ability):
        return [standing[0].at]
    board, limit = it.board, it.hero.kit.numbers[ability]["limit"]
    if not it.foes or len(summons_of(board, it.hero.id, ability)) >= limit:
        return []
    free = [cell for cell in around(it.hero.at) if board.has_room(cell) and cell not in board.walls]
    return [min(free, key=lambda cell: distance(cell, it.foes[0].at))] if free else []


def _eye(it: Positioning, ability: str) -> Aims:
    if standing := _promotable(it, ability):
        return [standing[0].at]
    return _densest_cell(it.foes, 3, least=3) if it.hero.pools["dire"] else []


def _tree(it: Positioning, ability: str) -> Aims:
    if summons_of(it.board, it.hero.id, ability):
        return [unit.at for unit in _promotable(it, ability)]
    hurt = _wounded(it) or [
        u for u in it.board.units.values() if u.kind == "crystal" and u.hp < u.max_hp
    ]
    return [cell for ally in hurt[:1] for cell in around(ally.at) if it.board.has_room(cell)][:2]


_AIM_FINDERS: Mapping[str, AimFinder] = {
    "protect": _if_foes,
    "stun": _fiercest,
    "rally": lambda it, ability: [unit.at for unit in (*_endangered(it)[:2], *_wounded(it)[:1])],
    "charge": _charge,
    "heal": _patient,
    "fear": _fiercest,
    "restore": _patient,
    "shield": _shield,
    "renewal": _renewal,
    "piercing-shot": lambda it, ability: [foe.at for foe in _near(it, ability)[1:][-1:]],
    "force-shot": _shoved,
    "smite": _shoved,
    "rapid-shot": _strongest,
    "stealth": _if_foes,
    "poison": _strongest,
    "assassinate": lambda it, ability: [*_strongest(it, ability), *_fiercest(it, ability)[:1]],
    "shadowsense": _if_blind,
    "shadowstrike": _shadowstrike,
    "ice-bolt": _fiercest,
    "fireball": _fireball,
    "pull": _pull,
    "invisibility": _invisibility,
    "doom-scarab": lambda it, ability: _prey(it, ability)[:1],
    "magic-wall": _toward_foes,
    "sledge-monkey": _toward_foes,
    "roving-eye": _eye,
    "living-tree": _tree,
}
