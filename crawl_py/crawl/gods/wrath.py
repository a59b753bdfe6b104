"""The wrath of a forsaken god: a few marked punishments, each due after some more experience."""

from crawl_py.content.gods import PUNISHMENTS, WRATH_CAUSE, God
from crawl_py.content.magic import Magic
from crawl_py.crawl.components import Character, Forsaken, Wrath, WrathMarks
from crawl_py.crawl.events import Flared, Travelled, WrathEnded, WrathMarked
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.effects.applying import apply_area_effects, apply_effects
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.dungeon.perception import foes_in_view
from crawl_py.crawl.rules.hero.growth import xp_needed
from crawl_py.engine.components import TURN, Blame
from crawl_py.engine.creatures import sides_seeing, who
from crawl_py.engine.needs import needs
from crawl_py.engine.world import World

_WARNING = 3 * TURN
_PER_LEVEL = 3  # Punishments, in the experience of one level.


def wrath_of(world: World, hero: int, god: God) -> tuple[Wrath, ...]:
    """For one who leaves now. The first punishment is due in the next fight."""
    xp = world.entities.get(hero, Character).xp
    return (Wrath(god.id, PUNISHMENTS, xp),) if god.wrath else ()


@needs(Forsaken)
def punish(world: World) -> None:
    for hero in world.entities.ids(Forsaken):
        if not is_alive(world, hero):
            continue
        if marks := world.entities.find(hero, WrathMarks):
            if marks.falls_at <= world.time:
                _fall(world, hero, marks)
            continue
        xp = world.entities.get(hero, Character).xp
        wraths = world.entities.get(hero, Forsaken).wraths
        due = next((wrath for wrath in wraths if wrath.due_at <= xp), None)
        if due and foes_in_view(world, hero):
            _mark(world, hero, due)


def _mark(world: World, hero: int, wrath: Wrath) -> None:
    entities, god, here = world.entities, world.content.gods[wrath.god], world.at(hero)
    character, left = entities.get(hero, Character), wrath.left - 1
    if god.wrath:  # Content may change under a save.
        index = (PUNISHMENTS - wrath.left) % len(god.wrath)
        reach = world.level.grid.outlook(here).reach
        cells = reach.intersection(map(here.plus, god.wrath[index].picture))
        marks = WrathMarks(god.id, index, tuple(sorted(cells)), world.time + _WARNING)
        entities.put(hero, marks)
        world.emit(WrathMarked(who(world, hero), god.id, god.wrath[index].text))
    pause = (xp_needed(character.level + 1) - xp_needed(character.level)) // _PER_LEVEL
    others = tuple(each for each in entities.get(hero, Forsaken).wraths if each != wrath)
    rest = (Wrath(god.id, left, character.xp + pause),) if left else ()
    entities.change(hero, Forsaken, wraths=others + rest)


def _fall(world: World, hero: int, marks: WrathMarks) -> None:
    here, punishments = world.at(hero), world.content.gods[marks.god].wrath
    world.emit(Flared(WRATH_CAUSE, "fall", here, marks.cells, sides_seeing(world, marks.cells)))
    if here in marks.cells and marks.punishment < len(punishments):
        punishment = punishments[marks.punishment]
        casting = Casting(
            hero, Magic(effects=punishment.effects), 0, Blame(None, WRATH_CAUSE), here
        )
        apply_effects(world, casting, hero)
        apply_area_effects(world, casting, frozenset())
    _lift(world, hero, marks)


def lift_marks(world: World, event: Travelled) -> None:
    if marks := world.entities.find(event.actor.id, WrathMarks):
        _lift(world, event.actor.id, marks)


def _lift(world: World, hero: int, marks: WrathMarks) -> None:
    world.entities.drop(hero, WrathMarks)
    if all(wrath.god != marks.god for wrath in world.entities.get(hero, Forsaken).wraths):
        world.emit(WrathEnded(who(world, hero), marks.god))
