"""Generated fights: a band of one level's natives, against a hero as it usually is there."""

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.items import ItemKind
from crawl_py.core.errors import UserError, unknown
from crawl_py.core.rng import Rng
from crawl_py.core.words import counted
from crawl_py.crawl.commands import Forget, Memorise
from crawl_py.crawl.components import Character, Mana, Refinements, Spellbook, Talent
from crawl_py.crawl.levels.bands import muster_band, natives
from crawl_py.crawl.levels.layouts import LAYOUTS
from crawl_py.crawl.levels.layouts.sowing import sow_ground
from crawl_py.crawl.magic.memorising import forget, memorise
from crawl_py.crawl.monsters.finding_foes import foes_of
from crawl_py.crawl.ranks import begin_at_rank, rank_rules
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.crawl.rulebook import crawl_rules
from crawl_py.crawl.rules.combat.noise import alert
from crawl_py.crawl.rules.combat.odds import CERTAIN, miscast_chance
from crawl_py.crawl.rules.dungeon.spawning import spawn
from crawl_py.crawl.rules.hero.creation import HEROES, add_character
from crawl_py.crawl.rules.hero.experience import share_xp, start_training
from crawl_py.crawl.rules.hero.growth import free_spell_levels, outgrown_for, xp_needed
from crawl_py.crawl.rules.hero.refining import refine_at_random
from crawl_py.crawl.setup import Setup, check_setup
from crawl_py.engine.creatures import heroes
from crawl_py.engine.features import Place
from crawl_py.engine.grid import Grid, palette_of
from crawl_py.engine.level import Level
from crawl_py.engine.world import Rulebook, World
from crawl_py.geometry.point import SQUARE, Point, squared_distance
from crawl_py.geometry.shapes import grown
from crawl_py.geometry.sight import cells_of
from crawl_py.vaults.model import LEVEL_HEIGHT, LEVEL_WIDTH

DEFAULT_PLACE = "Nest:3"
DEFAULT_FOES = 6
MOST_FOES = 30
_NEAREST_FOE = 4
_TRIES = 50
_WORST_FAILURE = CERTAIN // 3


def place_named(content: Content, text: str) -> Place:
    """As in `Nest:3` or `D:2`."""
    name, _, depth = (part.strip() for part in str(text).lower().partition(":"))
    branches = {
        word: branch
        for branch in content.branches.values()
        for word in (*branch.aliases, branch.name.lower(), branch.id)
    }
    if name not in branches:
        raise UserError(unknown("branch", name, content.branches))
    branch = branches[name]
    if depth not in map(str, range(1, branch.depth + 1)):
        raise UserError(f"a place is from {branch.name}:1 to {branch.name}:{branch.depth}")
    if not natives(content, branch, int(depth)):
        raise UserError(f"no monster lives on {branch.name}:{depth}")
    return Place(branch.id, int(depth))


def fight_world(content: Content, setup: Setup, place: Place, foes: int) -> tuple[World, int]:
    """The world before its first turn, and the hero. The game ends when either side is gone."""
    check_setup(content, setup)
    if type(foes) is not int or not 1 <= foes <= MOST_FOES:
        raise UserError(f"a fight has 1 to {MOST_FOES} foes, not {foes!r}")
    rng, branch = Rng(setup.seed, "fight"), content.branches[place.branch]
    grid, start, cells = fight_ground(content, place, foes, rng)
    world = one_level_world(
        content, setup, Level(place, grid), Rulebook(after_deaths=(_end_if_won,))
    )
    hero = _add_usual_hero(world, setup, start)
    pool = natives(content, branch, place.depth)
    band = muster_band(content, pool, foes, rng)
    for monster, cell in zip(band, cells, strict=False):
        alert(world, spawn(world, monster.id, cell), start)
    begin_at_rank(world, hero, setup.rank)
    world.events.clear()
    return world, hero


def one_level_world(content: Content, setup: Setup, level: Level, victory: Rulebook) -> World:
    """Under the setup's rank, with nobody in it yet."""
    rules = crawl_rules(content, lambda _, below: Level(below, level.grid))
    rules = evolve(rules, book=rules.book + rank_rules(content, setup.rank) + victory)
    return World(rules, setup.seed, Rng(setup.seed, "play"), level)


def _end_if_won(world: World) -> None:
    if not any(foes_of(world, hero) for hero in heroes(world)):
        world.end("won")


def fight_ground(
    content: Content, place: Place, foes: int, rng: Rng
) -> tuple[Grid, Point, list[Point]]:
    """One of the branch's layouts, a start with room to step, and the band's cells in its sight."""
    branch = content.branches[place.branch]
    for _ in range(_TRIES):
        grid = Grid.filled(palette_of(content), LEVEL_WIDTH, LEVEL_HEIGHT, "rock")
        LAYOUTS[rng.choice(branch.layouts)](grid, rng)
        grid.codes[grid.codes == grid.palette.code_of["rock"]] = grid.palette.code_of[branch.wall]
        floor = grid.where(lambda kind: kind.id == "floor")
        sow_ground(grid, branch, rng)
        starts = cells_of(~grown(~floor)) or cells_of(floor)  # Canals have no broad floor.
        for start in rng.shuffled(starts)[:_TRIES]:
            reach = sorted(grid.outlook(start).reach)
            far = [
                c for c in reach if floor[c.y, c.x] and SQUARE.distance(start, c) >= _NEAREST_FOE
            ]
            if len(far) >= 2 * foes:
                home = rng.choice(far)
                far.sort(key=lambda cell: squared_distance(cell, home))
                return grid, start, rng.shuffled(far[: 2 * foes])
    raise UserError(f"{place.title(content)} has no room for {counted(foes, 'foe')}")


def _add_usual_hero(world: World, setup: Setup, start: Point) -> int:
    """In the Nest, with its kit. Elsewhere, the Dungeon's kit as it would have grown by then."""
    content, place = world.content, world.level.place
    background, usual = content.backgrounds[setup.background], content.branches[place.branch]
    kit = background.kits.get(place.branch, background.kits["dungeon"])
    depth = whole_route(content).below_surface(place) if kit.level == 1 else 0
    gear = [spec for spec in kit.items if content.items[content.item(spec).kind].slot]
    kit = evolve(kit, items=tuple(_found_by(content, spec, depth) for spec in gear))
    hero = add_character(world, setup.name, start, content.species[setup.species], background, kit)
    if depth:
        level = usual.hero_level.typical(place.depth) if usual.hero_level else depth + 1
        _grow(world, hero, level)
        world.entities.drop(hero, Refinements)  # Its first offer was drawn for its first spells.
        world.entities.change(hero, Character, head_start=world.entities.get(hero, Character).xp)
    refine_at_random(world, hero, Rng(setup.seed, "fight/refinements"))
    world.entities.change(hero, Mana, mp=world.entities.get(hero, Mana).maximum)
    return hero


def _found_by(content: Content, spec: str, depth: int) -> str:
    """The best weapon of the same family that is common by this depth, and a plus every third."""
    item = content.item(spec)
    kind = content.items[item.kind]
    if depth <= 1 or not kind.enchantable or kind.artefact:
        return spec

    def damage_if_alike(other: ItemKind) -> int:
        is_found_by_now = 0 < other.depth < depth and not other.artefact
        if not (kind.weapon and other.weapon and is_found_by_now):
            return 0
        alike = (other.weapon.skill, other.two_handed) == (kind.weapon.skill, kind.two_handed)
        return other.weapon.damage if alike else 0

    best = max((kind, *content.items.values()), key=damage_if_alike)
    brand = f" ego:{item.brand}" if item.brand else ""
    return f"{best.id} plus:{max(item.plus, depth // 3)}{brand}"


def _grow(world: World, hero: int, level: int) -> None:
    """Level by level, memorising each attack of the library as it comes within reach."""
    entities, spells = world.entities, world.content.spells
    for reached in range(2, level + 1):
        share_xp(world, HEROES, xp_needed(reached) - entities.get(hero, Character).xp)
        for spell in map(spells.__getitem__, entities.get(hero, Spellbook).library):
            talent, book = entities.get(hero, Talent), entities.get(hero, Spellbook)
            free = free_spell_levels(world.content, reached, talent, book)
            lesser = outgrown_for(world.content, spell, free, book)
            if (spell.hostile or spell.summon) and spell.level <= reached and lesser is not None:
                start_training(world, hero, *spell.schools)
                if miscast_chance(talent, spell) <= _WORST_FAILURE:
                    for each in lesser:
                        forget(world, Forget(hero, each.id))
                    memorise(world, Memorise(hero, spell.id))
