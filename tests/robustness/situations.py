"""Where a run of random keys begins. Keys alone would never get as far as a shop or a boss."""

import shutil
from collections.abc import Callable
from pathlib import Path
from random import Random

from attrs import evolve, frozen

from crawl_py.content.gods import TOP_PIETY
from crawl_py.content.items import Item
from crawl_py.content.loading import load_content
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.components import Faith, Inventory, Purse, Spellbook
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.rules.items.inventory import take
from crawl_py.crawl.scenes.course import read_course
from crawl_py.crawl.screens.lessons.menu import show_lesson
from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.delve.campaign_files import SUFFIX
from crawl_py.engine.components import Health
from crawl_py.engine.creatures import side_of
from crawl_py.engine.modes import MODES, SOLO
from crawl_py.expedition.unlocks import unlocks_path
from crawl_py.menu.title import PARTY_KEYS, launch, launch_party
from crawl_py.storage.files import write_whole
from crawl_py.storage.paths import GamePaths
from crawl_py.storage.slot import Slot, saved_names
from crawl_py.trackers.terms import HELLSPIDER
from crawl_py.ui.app import App
from tests.robustness.kits import KITS
from tests.robustness.screens import LOBBY

NAME = "Ann"
_LONGEST_GAME = 4000
_STILLS = 40
_SELDOM_TYPED = [b"", *b"> > =i =ia C O a a? f G Ia zs".split()]
_SELDOM_TYPED += [*b"ta tr {a ~m ~m1 ~m1so5\r1 ~m1s\r~- \x171\x17d".split(b" ")]


class Album:
    """Copies of a home as one bot game goes by. The last is just before the game's end."""

    def __init__(self, folder: Path, mode: str, seed: int, commands: int = _LONGEST_GAME) -> None:
        kit, home = KITS[SOLO if mode == LOBBY else mode], folder / "played"
        slot, choose, rng = kit.begin(home, NAME, seed), kit.bot(), Random(seed)
        self.stills: list[Path] = []
        for number in range(commands):
            slot.do(choose(slot.game.view))
            if slot.game.ending or not number or rng.random() < _STILLS / (_LONGEST_GAME / 2):
                slot.checkpoint()
                self.stills.append(shutil.copytree(home, folder / str(number)))
            if slot.game.ending:
                break
        slot.release()


@frozen
class Scene:
    """Each situation sets up the app, and returns the keys that lead into it."""

    app: App
    mode: str
    rng: Random
    album: Album

    def menu(self) -> bytes:
        launch(self.app, PartialSetup())
        return b""

    def new_game(self) -> bytes:
        return self.menu() + PARTY_KEYS.get(self.mode, self.rng.choice("dn")).encode()

    def new_game_under_a_fixed_name(self) -> bytes:
        """As on a server, where the name may be taken and no other can be asked for."""
        self.app.name_is_fixed = True
        if self.mode == SOLO:
            launch(self.app, PartialSetup(name=NAME, start="dungeon"))
        else:
            launch_party(self.app, self.mode, "Bo", None)
        self.copy_still()
        return b""

    def saved_game(self) -> bytes:
        self.copy_still()
        return self.menu() + b"1"

    def ended_game(self) -> bytes:
        self.copy_still(self.album.stills[-1])
        return self.menu() + b"1"

    def records(self) -> bytes:
        self.copy_still(self.album.stills[-1])
        Slot.open(self.app.home, NAME).finish()
        logfile = self.app.home / "logfile"
        if self.rng.random() < 0.3:  # Games of two modes bring a choice of tables.
            other = f"mode={self.rng.choice(MODES)}"
            logfile.write_text(logfile.read_text() * 2)
            logfile.write_text(logfile.read_text().replace(f"mode={self.mode}", other, 1))
        if self.rng.random() < 0.3:
            for path in (*self.app.home.glob("replays/*"), *self.app.home.glob("morgue/*")):
                path.write_bytes(b"\xff")
        return self.menu() + self.rng.choice([b"s", b"s\r", b"r", b"r\r"])

    def damaged_save(self) -> bytes:
        self.copy_still(self.album.stills[0])
        game_paths = GamePaths(self.app.home, NAME)
        path = self.rng.choice([game_paths.save, game_paths.journal])
        path.unlink()
        path.mkdir() if self.rng.random() < 0.3 else path.write_text("{")
        return self.menu() + b"1"

    def ruined_save(self) -> bytes:
        """The save is missing, or nothing of the game is sound."""
        self.copy_still()
        game_paths = GamePaths(self.app.home, NAME)
        if self.rng.random() < 0.5:
            game_paths.save.unlink()
        else:
            for path in (*self.app.home.glob("saves/*"), *self.app.home.glob("replays/*")):
                path.write_text("{")
        return self.menu() + b"1"

    def damaged_keepsakes(self) -> bytes:
        """What the party modes keep from one game to the next."""
        for path in (unlocks_path(self.app.home), self.app.home / "backups" / f"{NAME}.1{SUFFIX}"):
            write_whole(path, "{")
        return self.new_game() + self.rng.choice([b"", b"k", b"ka", b"kay"])

    def lessons(self) -> bytes:
        return self.menu() + b"l"

    def furnished_game(self) -> bytes:
        self.copy_still(self.rng.choice(self.album.stills[:-1] or self.album.stills))
        slot = Slot.open(self.app.home, NAME)
        _furnish(slot.game.world, slot.game.hero, self.rng)
        slot.do(Wait(slot.game.hero))
        slot.save()
        return self.menu() + b"1" + self.rng.choice(_SELDOM_TYPED)

    def lone_lesson(self) -> bytes:
        content = load_content()
        show_lesson(self.app, content, self.rng.choice(list(read_course(content).values())))
        return b""

    def lobby(self) -> bytes:
        visit = self.app
        if self.rng.random() < 0.7:
            self.copy_still()
        if self.rng.random() < 0.5 and saved_names(visit.home):
            Slot.open(visit.home, NAME).finish()
            visit.results.collect(NAME)
        return b""

    def copy_still(self, still: Path | None = None) -> None:
        still = still or self.rng.choice(self.album.stills)
        shutil.copytree(still, self.app.home, dirs_exist_ok=True)


def situations(mode: str) -> list[Callable[[Scene], bytes]]:
    """Those listed more often begin more runs."""
    if mode == LOBBY:
        return [Scene.lobby]
    shared = [Scene.menu, Scene.new_game_under_a_fixed_name, Scene.ended_game, Scene.records]
    shared += [Scene.damaged_save, *[Scene.new_game] * 3, *[Scene.saved_game] * 4]
    solo = [Scene.ruined_save, Scene.lone_lesson, *[Scene.lessons] * 2, *[Scene.furnished_game] * 8]
    return shared + (solo if mode == SOLO else [Scene.damaged_keepsakes, *[Scene.saved_game] * 10])


def _furnish(world, hero: int, rng: Random) -> None:
    """Put a random share of all the game's content on the hero, underfoot and in sight."""
    content, level, cell = world.content, world.level, world.at(hero)
    items = [Item(kind.id) for kind in content.items.values() if kind.category != "rune"]
    rings = [item for item in items if content.items[item.kind].slot == "ring"]
    for item in (*rng.sample(rings, 3), *rng.sample(items, rng.choice((10, 60)))):
        level.add_item(cell, item)
        if item in rings or rng.random() < 0.8:
            take(world, hero, item)
    pack = world.entities.get(hero, Inventory)
    letters = [key for key, item in pack.items.items() if content.items[item.kind].slot == "ring"]
    others = [key for key in pack.equipped if key not in letters]
    book = world.entities.get(hero, Spellbook)
    spells = [s for item in content.items.values() for s in item.spells]
    spells = [s for s in dict.fromkeys(spells) if s not in book.memorised.values()]
    rng.shuffle(spells)
    memorised = dict(zip("stuvwxy", spells, strict=False))
    god = rng.choice(list(content.gods.values()))
    world.entities.put(
        hero,
        evolve(pack, equipped=(*others, *letters[:2])),
        evolve(book, memorised={**book.memorised, **memorised}, library=tuple(spells[7:])),
        Purse(rng.choice((0, 5000))),
        Faith(god.id, rng.randrange(TOP_PIETY), {}),
        Health(rng.choice((5, 500, 500)), 500),
    )
    if cell not in level.links and cell not in level.patches:
        level.grid[cell] = rng.choice(["shop", "shop", *(g.altar for g in content.gods.values())])
        if level.grid[cell].id == "shop":
            level.shops[cell] = tuple(rng.sample(items, rng.randrange(12)))
    for beside in rng.sample(list(world.metric.neighbours(cell)), rng.choice((0, 4))):
        is_taken = any(beside in things for things in (level.bodies, level.clouds, level.patches))
        if level.grid[beside].id == "floor" and not is_taken:
            level.grid[beside] = rng.choice(["open-door", content.terrain["open-door"].closes_to])
    kinds = [m.id for m in content.monsters.values() if "conjured" not in m.traits]
    kinds.remove(HELLSPIDER)
    company = rng.sample(kinds, rng.choice((0, 0, 1, 5)))
    for kind, room in zip(company, free_cells_near(level, cell), strict=False):
        spawn(world, kind, room)
    if rng.random() < 0.7 and (room := next(free_cells_near(level, cell), None)):
        spawn(world, rng.choice(kinds), room, side=side_of(world, hero))
