"""The dead, and games that they haunt."""

from attrs import evolve

from crawl_py.crawl.bones.record import Bones
from crawl_py.crawl.bones.seals import free_ghost
from crawl_py.crawl.bones.vaults import add_ghost
from crawl_py.crawl.components import Poison
from crawl_py.crawl.monsters.finding_foes import foes_of
from crawl_py.crawl.rules.dungeon.stairs import open_cells
from crawl_py.engine.components import Blame, Health
from crawl_py.engine.features import Place
from crawl_py.geometry.point import DIAMOND

ADA = Bones(
    name="Ada",
    species="human",
    background="conjurer",
    fate="Killed by an ogre on Dungeon:1",
    place=Place("dungeon", 1),
    depth=1,
    level=3,
    max_hp=28,
    ac=2,
    ev=12,
    damage=4,
    weapon=None,
    brand=None,
    spells={"knights-darts": 26},
    refinements=(),
)


def ada(**changes):
    return evolve(ADA, **changes)


def possess_foe(game, bones):
    """The game's one foe becomes a ghost that is loose."""
    world = game.world
    (ghost,) = foes_of(world, game.hero)
    add_ghost(world.content, world.level, ghost, bones, world.at(ghost))
    free_ghost(world, ghost)
    game.begin()
    return ghost


def doom(game):
    """Poison will kill the hero on the next turn."""
    game.world.entities.change(game.hero, Health, hp=1)
    game.world.entities.put(game.hero, Poison(500, Blame(None, "poison")))


def go_to_seal(game):
    """Puts the hero outside the seal, alone with the ghost. Returns the step that breaks it."""
    world, level = game.world, game.world.level
    for foe in foes_of(world, game.hero):
        if not world.entities.has(foe, Bones):
            level.remove(foe)
    (seal,) = level.grid.cells_with("ghost-seal")
    (cell,) = set(open_cells(level)).intersection(DIAMOND.neighbours(seal))
    level.put(game.hero, cell)
    game.begin()
    return seal.minus(cell)
