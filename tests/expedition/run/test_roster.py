"""The heroes, their factions, their levels, and who is in the party."""

import shutil
from collections import Counter
from itertools import pairwise

import pytest

from crawl_py.core.errors import FileError, UserError
from crawl_py.engine.events import Damaged
from crawl_py.expedition import commands as do
from crawl_py.expedition.catalogue import DATA, catalogue, read_catalogue
from crawl_py.expedition.components import Member
from crawl_py.expedition.game import Game
from crawl_py.expedition.offers import menus
from crawl_py.expedition.offers.party import hire_price
from crawl_py.expedition.perks import lasting_perks
from crawl_py.expedition.setup import Setup
from tests.expedition.run.camp import RICH, Camp, of

HEROES = catalogue().heroes
STRANGER_S_ROOM = (1, 3)


def test_the_roster_has_its_stated_numbers():
    heroes = HEROES.values()
    assert Counter(h.faction for h in heroes) == {
        "crew": 10,
        "prisoner": 11,
        "native": 5,
        "secret": 2,
    }
    assert Counter(h.access for h in heroes) == {"open": 4, "recruit": 12, "feat": 10, "secret": 2}
    assert all((h.access == "secret") == (h.faction == "secret") for h in heroes)
    assert sorted(h.needs for h in heroes if h.access == "feat") == sorted(catalogue().feats)
    assert len({h.calling for h in heroes if h.access in ("open", "recruit")}) == 6


def test_each_hero_has_its_own_story_stats_and_skills():
    heroes = HEROES.values()
    assert all(len(h.story) == 2 and max(map(len, h.story)) <= 70 for h in heroes)
    assert len({h.story for h in heroes}) == len({tuple(h.skills) for h in heroes}) == 28
    assert len({(h.calling, *h.stats.items()) for h in heroes}) == 28


@pytest.mark.parametrize(
    ("hero", "total", "median"),
    [("brannoch", 1771, 10), ("wren", 1706, 10), ("oru", 1469, 11), ("moth", 1740, 10)],
)
def test_reaching_level_15_costs_the_faction_s_total(hero, total, median):
    camp, spent = Camp(hero, "ysolde"), [0]
    for level in range(2, 16):
        camp.train(camp.lead, level)
        spent.append(RICH - camp.view.stores.food)
    prices = [after - before for before, after in pairwise(spent)]
    assert spent[-1] == total
    assert abs(spent[median - 1] - total / 2) <= 1
    assert prices == sorted(set(prices))
    assert len(camp.unit(camp.lead).hero.upgrades) == 14
    assert camp.refusal(menus.levels(camp.view, camp.lead)[0].command) == "Level 15 is the top."


def test_a_level_brings_health_and_the_chosen_upgrade_and_needs_the_food():
    camp = Camp(rich=False)
    order = menus.levels(camp.view, camp.second)[1].command
    assert camp.refusal(order) == "You are short by 2 Food."
    camp.stock(food=32)
    camp.do(order)
    wizard = camp.unit(camp.second)
    assert (wizard.hp, wizard.max_hp, wizard.hero.upgrades) == (33, 33, (order.upgrade,))
    assert camp.view.stores.food == 0


def test_a_level_offers_three_upgrades_of_three_abilities_and_takes_no_other():
    camp = Camp()
    for level in range(2, 16):
        offers = menus.levels(camp.view, camp.second)
        assert len({offer.title for offer in offers}) == len(offers) == 3 or level > 12
        assert offers == menus.levels(camp.view, camp.second)
        taken = [offer.command.upgrade for offer in offers]
        other = next(o.id for o in camp.unit(camp.second).kit.ability_offers if o.id not in taken)
        assert camp.refusal(do.LevelUp(camp.second, other)) == "There is no such upgrade."
        camp.train(camp.second, level)


def test_kills_bring_no_levels():
    camp = Camp()
    for _ in range(30):
        camp.kill(camp.dummy(camp.centre(0)))
    assert [member.level for member in camp.view.members.values()] == [1, 1]


@pytest.mark.parametrize(
    ("party", "guard", "power"),
    [
        (("brannoch", "ysolde"), 10, 0),
        (("wren", "ignace"), 0, 6),
        (("oru", "sethra"), 0, 0),
        (("moth", "tock"), 0, 0),
        (("brannoch", "wren"), 0, 0),
    ],
)
def test_a_faction_s_bonus_needs_two_of_it_in_one_room(party, guard, power):
    camp = Camp(*party)
    camp.open(1)
    camp.stock(dust=10)
    camp.do(do.Power(camp.lead, camp.room(1)))
    camp.place(camp.lead, camp.centre(0))
    camp.place(camp.second, camp.centre(1))
    apart = camp.unit(camp.lead)
    camp.do(do.Post(camp.second, camp.room(0)))
    together = camp.unit(camp.lead)
    assert (together.guard - apart.guard, together.power - apart.power) == (guard, power)


def perks_at(hero, level):
    return lasting_perks(Member(hero=hero, level=level))


def test_a_prisoner_s_defence_stops_growing_at_level_10():
    assert (
        perks_at("wren", 9)["guard"]
        < perks_at("wren", 10)["guard"]
        == perks_at("wren", 15)["guard"]
    )
    assert perks_at("fenwick", 10)["guard"] < perks_at("fenwick", 15)["guard"]


@pytest.mark.parametrize("perk", ["power", "guard", "health"])
def test_natives_outgrow_the_others_late(perk):
    def late_gain(hero):
        return perks_at(hero, 15)[perk] - perks_at(hero, 10)[perk]

    assert late_gain("kesh") > max(map(late_gain, ("fenwick", "wren", "moth")))


def test_hiring_is_dearer_by_level_and_dearest_for_crew():
    for level in (1, 5, 9):
        crew, prisoner, native = (hire_price(HEROES[h], level) for h in ("fenwick", "jory", "oru"))
        assert crew > prisoner > native
        assert hire_price(HEROES["oru"], level + 1) > native


def test_a_stranger_is_hired_for_food_and_brings_a_class_that_was_lacking():
    camp = Camp()
    camp.open(*STRANGER_S_ROOM)
    order = do.Recruit(camp.lead, camp.find("stranger"))
    camp.stock(food=29)
    assert "You are short by" in camp.refusal(order)
    camp.stock(food=50)
    camp.do(order)
    hired = camp.view.hero(list(camp.view.members)[2])
    assert hired.calling not in ("defender", "wizard")
    assert camp.view.stores.food == {"crew": 0, "prisoner": 10, "native": 20}[hired.faction]
    assert camp.refusal(order) == "There is no such stranger."


def test_a_full_party_must_dismiss_before_it_hires_and_keeps_the_gear():
    camp = Camp()
    camp.open(*STRANGER_S_ROOM)
    camp.join("hesper"), camp.join("pell")
    camp.pack("harpoon")
    camp.do(do.Wear(camp.second, "harpoon"))
    order = do.Recruit(camp.lead, camp.find("stranger"))
    assert "party is full" in camp.refusal(order)
    camp.do(do.Dismiss(camp.second))
    camp.do(order)
    assert len(camp.view.members) == 4 and camp.second not in camp.view.members
    assert camp.view.progress.pack == ("harpoon",)


def test_the_last_hero_cannot_be_dismissed_and_its_death_loses_the_run():
    camp = Camp()
    camp.kill(camp.second)
    assert "Somebody must" in camp.refusal(do.Dismiss(camp.lead))
    assert camp.game.ending is None
    camp.kill(camp.lead)
    assert (camp.game.ending, camp.game.fate) == ("died", "Wiped out on floor 1")


def test_an_unhired_hero_stands_and_fights_and_can_be_lost():
    camp = Camp()
    camp.open(*STRANGER_S_ROOM)
    stranger = camp.view.finds[camp.find("stranger")]
    for hero in camp.view.members:
        camp.place(hero, camp.centre(0))
    camp.dummy(stranger.at)
    assert [wound.source.id for wound in of(camp.end_phase(), Damaged)] == [stranger.unit]
    assert camp.unit(stranger.unit).at == stranger.at
    camp.kill(stranger.unit)
    assert camp.view.found("stranger") == {}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"party": ("brannoch",)}, "starts with 2 different"),
        ({"party": ("wren", "wren")}, "starts with 2 different"),
        ({"party": ("wren", "brannock")}, "did you mean 'brannoch'"),
        ({"party": ("wren", "sable")}, "Sable is not unlocked. Find and hire"),
        ({"party": ("wren", "hesper")}, "after a feat: Beat the Hellspider"),
        ({"seed": -1}, "the seed must be"),
        ({"name": "../x"}, "bad name"),
    ],
)
def test_a_bad_setup_is_refused(changes, cause):
    with pytest.raises(UserError, match=cause):
        Game.new(Setup(**changes))


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("heroes.toml", "stout = 2", "stoat = 2", "brannoch.skills: unknown id 'stoat'"),
        ("factions.toml", "35, 52, ", "35, ", "crew.levels: needs 14 prices"),
        ("gear.toml", "power = 12", "powder = 12", "did you mean 'power'"),
    ],
)
def test_a_fault_in_the_data_is_told_with_its_file_and_line(tmp_path, file, old, new, cause):
    path = shutil.copytree(DATA, tmp_path / "data") / file
    text = path.read_text()
    path.write_text(text.replace(old, new, 1))
    with pytest.raises(FileError, match=cause) as caught:
        read_catalogue(path.parent)
    assert (caught.value.file, caught.value.line) == (
        str(path),
        text[: text.index(old)].count("\n") + 1,
    )
