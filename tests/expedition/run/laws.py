"""What is true of every expedition between two commands."""

from crawl_py.engine.step import awaited
from crawl_py.expedition.components import Find, Module, Room
from crawl_py.expedition.run.state import all_of
from crawl_py.expedition.tactics.components import FOES, Hero
from crawl_py.expedition.tactics.sight import true_ground
from crawl_py.expedition.tactics.units import all_units


def check(game):
    world, view = game.world, game.view
    units, rooms, crystal = all_units(world), all_of(world, Room), view.crystal
    stores = view.stores
    assert min(stores.food, stores.industry, stores.keys, view.free_dust) >= 0
    assert not world.events
    for room in rooms.values():
        assert room.opened or not room.powered
        assert not room.powered or room.parent is None or rooms[room.parent].powered
    solid = [unit for unit in units.values() if "wall" not in unit.nature.traits]
    assert world.level.bodies == {unit.at: unit.id for unit in solid}
    assert len(world.level.bodies) == len(solid)
    for unit in units.values():
        assert 0 < unit.hp <= unit.max_hp
        assert unit.at in true_ground(world).footing(unit.flies)
        assert view.room_at(unit.at) is not None
    modules = all_of(world, Module).values()
    assert len({module.at for module in modules}) == len(modules)
    for module in modules:
        assert (module.unit in units) == rooms[module.room].powered
    for find in all_of(world, Find).values():
        assert find.unit is None or find.unit in units
    assert list(view.members) == world.entities.ids(Hero)
    assert len({member.hero for member in view.members.values()}) == len(view.members) <= 4
    for hero, member in view.members.items():
        assert 1 <= member.level == units[hero].level <= 15
        bought = [each for each in units[hero].hero.upgrades if not each.startswith("item.")]
        assert len(bought) == member.level - 1
    if not game.ending:
        assert awaited(world) == list(view.members) != []
        assert (crystal.unit in units) != (crystal.bearer in view.members)
        assert view.grudge.unit is None or view.grudge.unit in units
        any_foe = any(unit.side == FOES for unit in units.values())
        assert view.calm == (not any_foe and crystal.carried is None and not view.breaches)
        assert all(breach.unit is None or breach.unit in units for breach in view.breaches)
