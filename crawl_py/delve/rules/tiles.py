"""Stepping onto a new tile: its shape, what it holds, and what follows the party there."""

from crawl_py.core.words import the
from crawl_py.delve import layout
from crawl_py.delve.rules import final_boss, foes, goals, injuries
from crawl_py.delve.rules.effects import apply, roll_on
from crawl_py.delve.rules.play import Play
from crawl_py.delve.state import Fight
from crawl_py.delve.tables.rolls import total_of
from crawl_py.delve.tables.schema import Zone

VAMPIRE_GUARD = 2  # In six.
PLAGUE, PLAGUE_DIE, PLAGUE_LEVEL = "dark-plague", 8, 10


def step_through(play: Play) -> None:
    dungeon = play.dungeon
    way = next(way for way in dungeon.exits if way.id == dungeon.heading)
    zone = _next_zone(play)
    faces = play.rng.between(1, 6), play.rng.between(1, 6)
    shape = next(shape for shape in play.content.shapes if total_of("d66", faces) in shape.roll)
    dungeon.heading, dungeon.back = None, way.tile
    dungeon.here = layout.add_tile(dungeon, play.rng, way, shape, water=bool(zone and zone.water))
    tile = play.tile
    words = "a corridor" if tile.is_corridor else "a wide room" if tile.is_wide else "a room"
    play.show_dice(way.side.title(), "d66", faces, 0, words, "plain")
    goals.note_deed(play, "explore")
    if not tile.is_corridor:
        _spread_plague(play)
    play.campaign.peril = f"the perils of {the(zone.name) if zone else play.place.name}"
    apply(play, play.place.each_tile + (zone.each_tile if zone else ()))
    if play.heroes:
        _fill(play, zone)


def _next_zone(play: Play) -> Zone | None:
    dungeon = play.dungeon
    if not dungeon.zone:
        return None
    zone = play.place.zones[dungeon.zone]
    if dungeon.zone_tiles:
        dungeon.zone_tiles -= 1
        return zone
    dungeon.zone = None
    play.tell(f"Behind you now: {the(zone.name)}.")
    return None


def _fill(play: Play, zone: Zone | None) -> None:
    dungeon = play.dungeon
    is_last = dungeon.boss == "unmet" and layout.is_full(dungeon)
    if dungeon.hunted is not None:
        _corner_vampire(play)
    elif zone and zone.finale and not dungeon.zone_tiles:
        apply(play, zone.finale)
    elif not is_last:
        usual = "corridors" if play.tile.is_corridor else "rooms"
        if not roll_on(play, (zone and zone.contents) or usual).effects:
            dungeon.searchable.append(dungeon.here)
        final_boss.roll_for(play)
    if is_last:
        final_boss.force(play)


def _corner_vampire(play: Play) -> None:
    """It has not healed. Any guard is fought first."""
    vampires = play.campaign.vampires
    vampire = next(foe for foe in vampires if foe.id == play.dungeon.hunted)
    vampires.remove(vampire)
    play.dungeon.hunted = None
    if play.risk("The vampire's guard", VAMPIRE_GUARD, "it has minions", "it is alone"):
        play.plan(Fight(foes.spawn(play, foes.any_of_rank(play, "minion"))))
    play.plan(Fight(vampire))


def _spread_plague(play: Play) -> None:
    """In each room the sick may lose 1 Life, and the rest must save or catch it."""
    if not (sick := [hero for hero in play.line if PLAGUE in hero.conditions]):
        return
    play.campaign.peril = "the dark plague"
    for hero in sick:
        face = play.rng.between(1, PLAGUE_DIE)
        words = "1 damage" if face == 1 else "no worse"
        play.show_dice(f"{hero.name}'s plague", f"d{PLAGUE_DIE}", (face,), 0, words, "warning")
        if face == 1 and hero.alive:
            injuries.hurt(play, hero, 1)
    for hero in play.line:
        is_exposed = injuries.can_catch(play, hero, PLAGUE)
        if is_exposed and not injuries.roll_save(play, hero, "disease", PLAGUE_LEVEL):
            injuries.give_condition(play, hero, PLAGUE)
