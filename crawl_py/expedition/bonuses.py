"""Each hero's total perks, given its room and company. Rules and previews both use this."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from attrs import evolve

from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Crystal, Member
from crawl_py.expedition.perks import lasting_perks, situational_skills
from crawl_py.expedition.tables import Perk, Perks, When
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import Bonus
from crawl_py.expedition.tactics.sight import seen_afresh
from crawl_py.expedition.tactics.units import rebuilt
from crawl_py.expedition.view import View
from crawl_py.geometry.point import Point


class Situation(NamedTuple):
    member: Member
    room: int | None
    powered: bool
    hp: int
    max_hp: int


def perks_of(party: Mapping[int, Situation], crystal: Crystal) -> dict[int, Perks]:
    totals: dict[int, Counter[Perk]] = {
        hero: Counter(lasting_perks(now.member)) for hero, now in party.items()
    }
    for hero, now in party.items():
        company = {other: each.member for other, each in party.items() if each.room == now.room}
        for skill in situational_skills(now.member, list(_facts(hero, now, company, crystal))):
            for favoured in company if skill.shared else [hero]:
                totals[favoured].update(skill.perks)
    return dict(totals)


def _facts(
    hero: int, now: Situation, company: Mapping[int, Member], crystal: Crystal
) -> Iterator[When]:
    heroes = catalogue().heroes
    factions = [heroes[member.hero].faction for member in company.values()]
    truths: dict[When, bool] = {
        "with-faction": factions.count(heroes[now.member.hero].faction) > 1,
        "alone": len(company) == 1,
        "wounded": now.hp * 2 <= now.max_hp,
        "unhurt": now.hp == now.max_hp,
        "bearing": hero == crystal.bearer,
        "carry": crystal.carried is not None,
    }
    yield from (fact for fact, holds in truths.items() if holds)
    yield "powered" if now.powered else "dark"


def bonus_from(perks: Perks, *, bearing: bool) -> Bonus:
    """The perks that matter in a fight, less the speed that bearing the crystal costs."""
    return Bonus(
        power=perks["power"],
        damage=perks["damage"],
        guard=perks["guard"],
        speed=perks["speed"] - (catalogue().economy.burden if bearing else 0),
        vision=perks["vision"],
    )


def with_room_bonuses(view: View, board: Board) -> Board:
    """A board on which a hero has been moved, with the bonuses that the party would then have."""
    party = {}
    for hero, member in view.members.items():
        unit = board.units[hero]
        room = view.room_at(unit.at)
        powered = room is not None and view.rooms[room].powered
        party[hero] = Situation(member, room, powered, unit.hp, unit.max_hp)
    heroes = {
        hero: rebuilt(
            board.units[hero], bonus=bonus_from(perks, bearing=hero == view.crystal.bearer)
        )
        for hero, perks in perks_of(party, view.crystal).items()
    }
    return evolve(board, units={**board.units, **heroes})


def on_arrival(view: View, board: Board) -> Board:
    """All that follows from a hero's move: the party's bonuses, and then what it would see."""
    return seen_afresh(with_room_bonuses(view, board), view.battle.lighting)


def hero_by_cell(view: View, hero: int) -> Callable[[Point], Unit]:
    """Gives the hero with the bonuses that it would have in the room where a cell lies."""
    board = view.battle.board
    by_room = {view.room_at(board.units[hero].at): board.units[hero]}

    @cache
    def hero_at(cell: Point) -> Unit:
        if (room := view.room_at(cell)) not in by_room:
            by_room[room] = with_room_bonuses(view, board.moved(hero, cell)).units[hero]
        return by_room[room]

    return hero_at
