"""Short ways to the screens that random keys would seldom or never find.

An errand sets up the app, as a situation does, and returns the keys that open one such screen.
"""

from collections.abc import Callable

from attrs import evolve

from crawl_py.content.gods import TOP_PIETY
from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.components import Faith, Forsaken, Inventory, Refinements, Spellbook, Wrath
from crawl_py.crawl.gods.piety import change_piety
from crawl_py.crawl.hellspider.body import arrive, hellspider_on
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.rules.dungeon.spawning import spawn
from crawl_py.crawl.rules.dungeon.stairs import travel
from crawl_py.crawl.scenes.course import read_course
from crawl_py.crawl.screens.lessons.menu import show_lesson
from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.crawl.setup import Setup
from crawl_py.delve.commands import Choose
from crawl_py.delve.setup import Setup as DelveSetup
from crawl_py.engine.components import Health
from crawl_py.engine.creatures import side_of
from crawl_py.engine.features import Link
from crawl_py.engine.modes import SOLO
from crawl_py.engine.world import World
from crawl_py.expedition.unlocks import unlocks_path
from crawl_py.geometry.point import Point
from crawl_py.menu.scores import browse_scores
from crawl_py.menu.title import launch
from crawl_py.server.folder import DAILY
from crawl_py.storage.files import write_whole
from crawl_py.storage.paths import GamePaths
from crawl_py.storage.slot import Slot
from crawl_py.ui.options.reading import parse_options
from tests.robustness.screens import LOBBY
from tests.robustness.situations import NAME, Scene

Errand = Callable[[Scene], bytes]
Change = Callable[[World, int], object]  # Given the hero.

_EAST, _TWO_EAST = Point(1, 0), Point(2, 0)
_WHIP = """
[whip]
description = "It reaches, and has no technique."
category = "weapon"
slot = "weapon"
colour = "brown"
weapon = { skill = "throwing", damage = 5, accuracy = 0, delay = 10, reach = 2 }
"""


def _then(start: Errand, keys: bytes) -> Errand:
    return lambda scene: start(scene) + keys


def _solo(keys: bytes, *changes: Change, **choices) -> Errand:
    """A fighter's new game, on a cleared floor."""

    def errand(scene: Scene) -> bytes:
        setup = Setup(name=NAME, seed=scene.rng.randrange(1000), background="fighter")
        slot = Slot.open(scene.app.home, NAME, evolve(setup, **choices))
        for change in (_cleared_floor, *changes):
            change(slot.game.world, slot.game.hero)
        slot.do(Wait(slot.game.hero))
        slot.save()
        return scene.menu() + b"1" + keys

    return errand


def _cleared_floor(world: World, hero: int) -> None:
    """With a free cell to the west, and two to the east."""
    level = world.level
    for creature in set(level.bodies.values()) - {hero}:
        level.remove(creature)
    floor = set(level.grid.cells_with("floor")) - level.items.keys()
    level.put(hero, min(c for c in floor if all(c.plus(Point(x, 0)) in floor for x in (-1, 1, 2))))
    world.entities.put(hero, Health(500, 500))


def _carrying(*kinds: str, worn: int = 0) -> Change:
    """Nothing else. They have the letters from a, and the first `worn` are equipped."""

    def change(world: World, hero: int) -> None:
        items = dict(zip("abc", map(world.content.item, kinds), strict=False))
        world.entities.put(hero, Inventory(items, tuple(items)[:worn]))

    return change


def _knowing(spell: str) -> Change:
    return lambda world, hero: world.entities.put(hero, Spellbook({"a": spell}, ("blink",)))


def _foe(world: World, hero: int) -> None:
    rooted = (m for m in world.content.monsters.values() if "stationary" in m.traits)
    kind = next(monster for monster in rooted if "conjured" not in monster.traits)
    spawn(world, kind.id, world.at(hero).plus(_TWO_EAST))


def _ally(world: World, hero: int) -> None:
    spawn(world, "hound", world.at(hero).plus(_EAST), side=side_of(world, hero))


def _doors(world: World, hero: int) -> None:
    for cell in (world.at(hero).plus(_EAST), world.at(hero).minus(_EAST)):
        world.level.grid[cell] = "open-door"


def _pile(world: World, hero: int) -> None:
    for kind in ("dagger", "mace"):
        world.level.add_item(world.at(hero), world.content.item(kind))


def _shop(world: World, hero: int) -> None:
    world.level.grid[world.at(hero)] = "shop"
    world.level.shops[world.at(hero)] = (world.content.item("dagger"),)


def _altar(world: World, hero: int) -> None:
    world.level.grid[world.at(hero)] = world.content.gods["trog"].altar


def _piety(world: World, hero: int) -> None:
    world.entities.put(hero, Faith("lugonu", 1, {}))
    change_piety(world, hero, TOP_PIETY)


def _wrath(world: World, hero: int) -> None:
    world.entities.put(hero, Forsaken({}, (Wrath("trog", 2, 1000),)))


def _refinements_on_offer(world: World, hero: int) -> None:
    offer = [each.id for each in world.content.refinements.values() if each.techniques]
    world.entities.put(hero, Refinements(offer=tuple(offer[:3]), extra=1))


def _at_the_fork(world: World, hero: int) -> None:
    route = route_in(world)
    travel(world, hero, Link(next(place for place in route.places if route.fork_on(place))))


def _hellspider_nearly_beaten(world: World, hero: int) -> None:
    cell = world.at(hero).plus(_EAST)
    arrive(world, world.record(Saga), cell, cell, "ambush")
    world.entities.change(hellspider_on(world.level), Health, hp=1)


def _click_on_a_foe_in_reach(scene: Scene) -> bytes:
    """The keys go first, since a click that comes together with one is ignored."""
    app, keys = scene.app, _solo(b"wa", _carrying("spear"), _foe)(scene)
    app.resize(80, 24)
    for key in keys.decode():
        app.press(key)
        app.draw()
    play = app.screens[-1]
    x, y = play.viewport.screen_of(play.view.hero.at.plus(_TWO_EAST)) or (0, 0)
    return b"\x1b[<0;%d;%dM" % (x + 1, y + 1)


def _long_weapon_with_no_technique(scene: Scene) -> bytes:
    """Only a user's own content has one."""
    write_whole((folder := scene.app.home / "mine") / "items.toml", _WHIP)
    return _solo(b"wav", _carrying("whip"), content=(str(folder),))(scene)


def _lesson(keys: bytes, *, with_spells: bool) -> Errand:
    def errand(scene: Scene) -> bytes:
        content = load_content()
        lessons = read_course(content).values()
        suitable = (each for each in lessons if bool(each.player.spells) == with_spells)
        show_lesson(scene.app, content, next(suitable))
        return keys

    return errand


def _with_options(text: str, errand: Errand) -> Errand:
    def with_options(scene: Scene) -> bytes:
        scene.app.options = parse_options(text)
        return errand(scene)

    return with_options


def _name_taken_meanwhile(scene: Scene) -> bytes:
    scene.app.name_is_fixed = True
    launch(scene.app, PartialSetup(name=NAME, start="dungeon"))
    scene.copy_still()
    return b"a"


def _files_spoilt(pattern: str, keys: bytes) -> Errand:
    def errand(scene: Scene) -> bytes:
        scene.copy_still()
        for path in scene.app.home.glob(pattern):
            path.write_text("{")
        return scene.menu() + keys

    return errand


def _save_replaced(put_there: Callable) -> Errand:
    def errand(scene: Scene) -> bytes:
        scene.copy_still()
        (save := GamePaths(scene.app.home, NAME).save).unlink()
        put_there(save)
        return scene.menu() + b"1"

    return errand


def _finish_a_game(scene: Scene) -> None:
    scene.copy_still(scene.album.stills[-1])
    Slot.open(scene.app.home, NAME).finish()


def _menu_after_a_game(scene: Scene) -> bytes:
    _finish_a_game(scene)
    return scene.menu()


def _two_score_tables(scene: Scene) -> bytes:
    _finish_a_game(scene)
    line = (logfile := scene.app.home / "logfile").read_text()
    logfile.write_text(line + line.replace(f"mode={SOLO}", "mode=delve"))
    return scene.menu() + b"s"


def _score_since_deleted(scene: Scene) -> bytes:
    scene.menu()
    browse_scores(scene.app, {"mode": SOLO})
    return b""


def _unlocks_spoilt(scene: Scene) -> bytes:
    write_whole(unlocks_path(scene.app.home), "{")
    return scene.new_game()


def _delve(keys: bytes, is_due: Callable = lambda view: True) -> Errand:
    """A new campaign, in which the first choice is taken until the view is due."""

    def errand(scene: Scene) -> bytes:
        slot = Slot.open(scene.app.home, NAME, DelveSetup(NAME, scene.rng.randrange(1000)))
        while (choices := slot.game.view.choices) and not is_due(slot.game.view):
            slot.do(Choose(choices[0].id))
        slot.save()
        return scene.menu() + b"1" + keys

    return errand


def _is_exploring(view) -> bool:
    return bool(view.chart) and not view.foe


def _backups_blocked(scene: Scene) -> bytes:
    write_whole(scene.app.home / "backups", "A file, where the folder should be.")
    return _delve(b"Fb")(scene)


def _lobby(keys: bytes, prepare: Callable[[Scene], object] = lambda scene: None) -> Errand:
    def errand(scene: Scene) -> bytes:
        prepare(scene)
        return keys

    return errand


def _scored(scene: Scene) -> None:
    _finish_a_game(scene)
    scene.app.results.collect(NAME)


def _late_daily(scene: Scene) -> None:
    setup = scene.app.dailies.setup(NAME, "2020-01-01")
    Slot.open(DAILY, NAME, setup).save()
    scene.app.dailies.note_try(NAME, setup.seed)


def _no_quota(scene: Scene) -> None:
    scene.app.quota = evolve(scene.app.quota, limit=0)


def _disk_error(scene: Scene) -> None:
    scene.app.recover(UserError("the disk is full"), "")


_RINGS = ("ring-of-protection", "ring-of-evasion", "ring-of-strength")
ERRANDS: dict[str, list[Errand]] = {
    SOLO: [
        *map(_solo, b"ia =i =ia m= G? GD + ~m ~m1 {a".split()),
        *map(_solo, (b"\x171\x17d", b"\x06stair\r?a", b"\x11yes\r", b"\x11yes\rm")),
        _solo(b"ra", _carrying("scroll-of-enchant-weapon", "dagger")),
        _solo(b"ra", _carrying("scroll-of-identify", "potion-of-invisibility", "potion-of-bark")),
        _solo(b"ra", _carrying("scroll-of-acquirement")),
        _solo(b"Pc", _carrying(*_RINGS, worn=2)),
        _solo(b"wava", _carrying("spear")),
        _solo(b"waf", _carrying("shortbow")),
        _click_on_a_foe_in_reach,
        _long_weapon_with_no_technique,
        _solo(b"M", _knowing("magic-dart"), background="conjurer"),
        _solo(b"Za", _knowing("magic-dart"), background="conjurer"),
        _solo(b"Za", _knowing("knights-darts"), background="conjurer"),
        _solo(b"za", _knowing("freeze"), _foe, background="conjurer"),
        _solo(b"ta", _ally),
        _solo(b"C", _doors),
        *(_solo(keys, _pile) for keys in (b"g", b"g?a")),
        _solo(b">", _shop),
        _solo(b"$", _shop),
        _solo(b">", _altar),
        *(_solo(keys, _piety) for keys in (b"^", b"aa", b"a?a", b"aG")),
        _solo(b"^", _wrath),
        *(_solo(keys, _refinements_on_offer) for keys in (b"+", b"++", b"+?")),
        _with_options("screen_reader = true", _solo(b"+", _refinements_on_offer)),
        _solo(b"G>", _at_the_fork),
        _solo(b"\t" * 6, _hellspider_nearly_beaten, start="nest"),
        *(_lesson(keys, with_spells=True) for keys in (b"", b"z", b"za", b"I")),
        _lesson(b"v", with_spells=False),
        *(_then(Scene.menu, keys) for keys in (b"dS", b"dR", b"d?a", b"s")),
        _with_options("no_such_option = 1", _then(Scene.menu, b"?o")),
        _name_taken_meanwhile,
        _files_spoilt("saves/*.save", b"1"),
        _files_spoilt("*/*", b"1"),
        _files_spoilt("replays/*", b"ra"),
        _save_replaced(lambda save: None),
        _save_replaced(lambda save: save.mkdir()),
        _two_score_tables,
        _score_since_deleted,
        *(_then(_menu_after_a_game, keys) for keys in (b"s", b"sa", b"sam")),
    ],
    "expedition": [_unlocks_spoilt, _then(Scene.new_game, b"?a")],
    "delve": [
        *map(_delve, b"F Fb Fj\r Fc\r Fg Fb\rFra @ @p x".split(b" ")),
        _delve(b"x", lambda view: view.foe),
        _delve(b"x", _is_exploring),
        _with_options("screen_reader = true", _delve(b"x", _is_exploring)),
        _backups_blocked,
        *(_then(Scene.new_game, keys) for keys in (b"1", b"p")),
    ],
    LOBBY: [
        *map(_lobby, b"k ka k1 kp kpopen-sesame\r wa wb a d f p ta".split(b" ")),
        *(_lobby(keys, _scored) for keys in (b"fa", b"a", b"aa")),
        _lobby(b"d", _late_daily),
        _lobby(b"p", _no_quota),
        _lobby(b"", _disk_error),
    ],
}
