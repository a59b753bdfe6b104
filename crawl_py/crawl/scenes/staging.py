"""Making a game out of a scene."""

from collections.abc import Iterator
from itertools import chain, count
from string import ascii_letters
from typing import Any

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Blow
from crawl_py.content.hellspider import LAST_ROW
from crawl_py.content.items import Item, Weapon
from crawl_py.content.magic import Damage, Effect, Knockback
from crawl_py.core.dice import Formula
from crawl_py.core.rng import Rng
from crawl_py.core.words import to_id
from crawl_py.crawl.components import (
    Character,
    Conjured,
    Graded,
    Inventory,
    Mana,
    Refinements,
    Spellbook,
    Talent,
    Threat,
)
from crawl_py.crawl.game import Game
from crawl_py.crawl.hellspider.body import body_parts
from crawl_py.crawl.hellspider.history import Saga, fold
from crawl_py.crawl.hellspider.patterns import mark_pattern
from crawl_py.crawl.hellspider.poise import face, saga_of
from crawl_py.crawl.monsters.marked_attacks.brains import MARKING_BRAINS
from crawl_py.crawl.rulebook import crawl_rules
from crawl_py.crawl.rules.combat.noise import alert, fall_asleep
from crawl_py.crawl.rules.dungeon.spawning import MONSTERS, spawn, stats_of
from crawl_py.crawl.rules.hero.creation import HEROES, add_hero
from crawl_py.crawl.rules.hero.growth import xp_needed
from crawl_py.crawl.rules.hero.stats import wearing, wielded, worn_bonuses
from crawl_py.crawl.scenes.reading import BRAIN_OF_ATTACK, TERRAIN, LegendEntry, Player, Scene
from crawl_py.crawl.scenes.script import WAND_LETTER
from crawl_py.crawl.setup import Setup
from crawl_py.engine.components import Brain, Health, Identity, Stats
from crawl_py.engine.creatures import heroes
from crawl_py.engine.features import Link, Place
from crawl_py.engine.grid import Grid, palette_of
from crawl_py.engine.level import Level
from crawl_py.engine.statuses import give_status
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.trackers.defence import gained
from crawl_py.trackers.events import HellspiderArrived
from crawl_py.trackers.terms import Gain, Power

_STAGE, _BELOW = Place("dungeon", 1), Place("dungeon", 2)
_ROOM = 11
_LEVEL = 10
_STATUS_TURNS = 10
_CHARGES = 5
_WORN_LETTERS = ascii_letters[2:]  # After the weapon's and the wand's.
_PROPS = ("dummy", "chaser")  # These are drawn as their letters.


def stage(content: Content, scene: Scene) -> Game:
    """The game before its first turn: call `begin` on it."""
    content = _with_set_damage(content.unrefined, scene.player)
    glyphs = {Point(x, y): g for y, row in enumerate(scene.rows) for x, g in enumerate(row)}
    grid = Grid.filled(palette_of(content), max(map(len, scene.rows)), len(scene.rows), "rock")
    level = Level(_STAGE, grid)
    for cell, glyph in glyphs.items():
        ground = {"@": scene.player.on, " ": "#"}.get(glyph, glyph)
        grid[cell] = TERRAIN.get(ground, "floor")
        if grid[cell].stairs:
            level.links[cell] = Link(_BELOW, len(level.links))
    world = World(crawl_rules(content, _empty_room), scene.seed, Rng(scene.seed, "play"), level)
    start = next(cell for cell, glyph in glyphs.items() if glyph == "@")
    hero = _add_player(world, scene, start)
    if scene.player.refinements:
        world.entities.put(hero, Refinements(scene.player.refinements))
    if scene.player.grades:
        world.entities.put(hero, Graded(scene.player.grades))
    if scene.player.status:
        give_status(world, hero, scene.player.status, _STATUS_TURNS)
    for cell, glyph in glyphs.items():
        if glyph in scene.legend:
            _add_monster(world, glyph, scene.legend[glyph], cell, start)
    cell_of = {glyph: cell for cell, glyph in glyphs.items()}
    for cell, glyph in glyphs.items():
        if glyph in scene.legend and (summoner := scene.legend[glyph].summoned_by):
            owner = level.bodies.get(cell_of[summoner])
            if owner and cell in level.bodies:
                world.entities.put(level.bodies[cell], Conjured(owner))
    for cell, glyph in glyphs.items():
        attack = scene.legend[glyph].marks if glyph in scene.legend else None
        if attack and cell in level.bodies and scene.legend[glyph].fight:
            mark_pattern(world, saga_of(world), level.bodies[cell], hero, content.patterns[attack])
        elif attack and cell in level.bodies:
            _lay_marks(world, level.bodies[cell], attack, start)
    return Game(Setup(name="Player", seed=scene.seed), world, hero)


def _lay_marks(world: World, monster: int, attack: str, player: Point) -> None:
    """It takes the brain that has this attack, and needs no roll to begin it."""
    brain = BRAIN_OF_ATTACK[attack]
    world.entities.change(monster, Brain, name=brain)
    reach = world.level.grid.outlook(world.at(monster)).reach
    cells = (c for c in MARKING_BRAINS[brain].pattern(world, monster, player) if c in reach)
    world.entities.put(monster, Threat(tuple(cells), attack, world.turn))


def _with_set_damage(content: Content, player: Player) -> Content:
    """Previews read the same tables as the rules, so they show the set damage too."""
    if (damage := player.damage) is None:
        return content

    def with_dice(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(_with_dice(effect, damage) for effect in effects)

    spells, refinements = dict(content.spells), dict(content.refinements)
    for spell in map(spells.__getitem__, player.listed_spells):
        spells[spell.id] = evolve(spell, effects=with_dice(spell.effects))
    for each in map(refinements.__getitem__, player.refinements):
        if each.spell in player.listed_spells:
            refinements[each.id] = evolve(
                each,
                before=with_dice(each.before),
                effects=each.effects and with_dice(each.effects),
                after=with_dice(each.after),
            )
    return evolve(content, spells=spells, refinements=refinements)


def _with_dice(effect: Effect, damage: Formula) -> Effect:
    match effect:
        case Damage():
            return evolve(effect, dice=damage)
        case Knockback():
            return evolve(effect, collision=damage)
    return effect


def _empty_room(world: World, place: Place) -> Level:
    grid = Grid.filled(palette_of(world.content), _ROOM, _ROOM, "rock")
    grid.codes[1:-1, 1:-1] = grid.palette.code_of["floor"]
    stairs = Point(_ROOM // 2, _ROOM // 2)
    grid[stairs] = "stairs-up"
    # Several staircases may lead here. This one goes back up the first that is taken.
    taken = world.level.links[world.at(heroes(world)[0])]
    return Level(place, grid, links={stairs: Link(_STAGE, taken.slot)})


def _add_player(world: World, scene: Scene, cell: Point) -> int:
    player = scene.player
    known = sorted(world.content.spells.values(), key=lambda s: (s.innate, s.id != "magic-dart"))
    spells = [spell.id for spell in known] if player.spells is None else player.spells
    stats = Stats(
        hd=_LEVEL,
        accuracy=30,
        blows=(Blow(10),),
        resist_scale="hero",
        traits=("opens-doors", "far-casting") if player.god == "vehumet" else ("opens-doors",),
        heroic=True,
    )
    pack = _gear(world.content, player)
    givers = world.content.species[player.species], *worn_bonuses(world.content, pack)
    given = (trait for giver in givers for trait in giver.traits)
    stats = evolve(stats, traits=(*stats.traits, *given))
    item, weapon = wielded(world.content, pack)
    if item.kind:
        stats = _armed(stats, weapon)
    if player.wand:
        pack = evolve(pack, items={**pack.items, WAND_LETTER: Item(player.wand, _CHARGES)})
    return add_hero(
        world,
        "Player",
        cell,
        stats,
        Health(max(1, player.hp * player.hp_percent // 100), player.hp),
        Mana(player.mp, player.mp),
        Talent(fixed_power=player.power),
        Character(
            species=player.species, background="conjurer", level=_LEVEL, xp=xp_needed(_LEVEL)
        ),
        Spellbook(dict(zip(_spell_keys(), spells, strict=False)), quiver=next(iter(spells), None)),
        pack,
    )


def _gear(content: Content, player: Player) -> Inventory:
    """Each is put on in turn, so a later one may displace an earlier."""
    items = {"a": content.item(player.weapon)} if player.weapon else {}
    items |= zip(_WORN_LETTERS, map(content.item, player.worn), strict=False)
    pack = Inventory(items)
    for letter in items:
        pack = wearing(content, pack, letter)
    potions = zip(_WORN_LETTERS[len(player.worn) :], map(Item, player.potions), strict=False)
    return evolve(pack, items={**items, **dict(potions)})


def _armed(stats: Stats, weapon: Weapon) -> Stats:
    """Damage and delay stay as they are, so that a scene outlasts the tuning of weapons."""
    blow = evolve(stats.blows[0], verb=weapon.verb)
    return evolve(
        stats,
        blows=(evolve(blow, weapon="missile") if weapon.skill == "bows" else blow,),
        reach=weapon.reach,
        traits=(*stats.traits, "cleaves") if weapon.cleaves else stats.traits,
    )


def _spell_keys() -> Iterator[str]:
    """Every spell is known, even when there are more spells than letters."""
    return chain(ascii_letters, map(str, count(10)))


def _add_monster(world: World, letter: str, entry: LegendEntry, cell: Point, player: Point) -> None:
    kind = world.content.monsters[to_id(entry.monster)]
    given: dict[str, Any] = {name: getattr(entry, name) for name in ("ac", "ev", "mr", "speed")}
    base, hp = stats_of(kind), kind.hp
    if entry.fight:
        world.keep(saga := _saga_in(entry.fight, entry.powers))
        base, health, _ = body_parts(world.content, saga)
        hp = health.hp
    stats = evolve(
        base,
        resist={**base.resist, **entry.resist},
        traits=base.traits + entry.traits,
        **{name: value for name, value in given.items() if value is not None},
    )
    hp = entry.hp or hp
    side = HEROES if entry.ally else MONSTERS
    left = max(1, hp * entry.hp_percent // 100)
    monster = spawn(world, kind.id, cell, stats, Health(left, hp), side=side)
    world.entities.change(monster, Identity, label=letter)
    if kind.id in _PROPS:
        world.entities.change(monster, Identity, glyph=letter)
    if entry.asleep:
        fall_asleep(world, monster)
    else:
        alert(world, monster, player)
    if entry.fight:
        face(world, monster, None if entry.asleep else player)
        world.emit(HellspiderArrived(entry.fight, LAST_ROW + 1, "post"))


def _saga_in(fight: int, powers: tuple[Power, ...]) -> Saga:
    """Under `adaptive`, but with no limbs, so that a scene's blows are plain."""
    saga = Saga(LAST_ROW + 1, fight, preset_name="adaptive", alone=True)
    for power in powers:
        saga = fold(saga, gained(saga.defence, Gain(power, "guess")))
    return saga
