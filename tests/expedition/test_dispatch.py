"""Each order, ability, summon and event is handled wherever it has to be."""

import inspect

import pytest

from crawl_py.engine.commands import Command
from crawl_py.expedition import commands, events, narration
from crawl_py.expedition.components import Stores
from crawl_py.expedition.offers.menus import QUOTES
from crawl_py.expedition.run.rules import ORDERS
from crawl_py.expedition.tactics import allies, plans
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.kinds import summon_kinds

HERO, FOOD = "ignace", Stores(food=1)
# A value for each field of the run's events, by the field's name.
FIELDS = {
    "depth": 1, "room": "hall", "gains": FOOD, "guards": (), "finds": (), "on": True, "tier": 1,
    "module": "farm", "hero": HERO, "text": "Bow.", "from_chest": True, "level": 2, "upgrade": "",
    "skills": (), "food": 1, "order": "post", "wards": (), "final": False, "learned": (),
    "rooms": ("hall",),
}  # fmt: skip
MANNERS = {"GearHandled": "sold", "RosterChanged": "met", "CrystalMoved": "lifted"}


def subclasses_in(module, base):
    kinds = (kind for _, kind in inspect.getmembers(module, inspect.isclass))
    return [kind for kind in kinds if issubclass(kind, base) and kind is not base]


def test_each_order_has_an_offer_and_a_handler():
    assert set(subclasses_in(commands, Command)) == set(QUOTES) == set(ORDERS)


def test_each_ability_has_a_planner():
    abilities = {ability.id for each in classes().values() for ability in each.abilities}
    assert abilities == set(plans._PLANNERS)


def test_each_summon_s_brain_exists():
    brains = {kind.brain for kind in summon_kinds().values() if kind.brain}
    assert brains == set(allies._SUMMON_BRAINS)


@pytest.mark.parametrize("kind", subclasses_in(events, events.RunEvent))
def test_each_event_of_the_run_has_a_message(kind):
    data = narration.catalogue()
    values = FIELDS | {"manner": MANNERS.get(kind.__name__)}
    values |= {"gear": min(data.gear), "skill": min(data.skills), "feat": min(data.feats)}
    names = [name for name in inspect.signature(kind).parameters if name != "time"]
    assert list(narration.tell([kind(**{name: values[name] for name in names})]))
