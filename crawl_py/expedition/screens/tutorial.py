"""The first floor's tutorial: one tip at a time, while it applies and until it is tried."""

from collections.abc import Callable, Iterator

from crawl_py.core.words import sentence
from crawl_py.engine.commands import Command
from crawl_py.expedition import commands as do
from crawl_py.expedition import obvious, siege
from crawl_py.expedition.offers import menus
from crawl_py.expedition.screens import suggestions
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.tactics.commands import EndPhase, UseAbility
from crawl_py.expedition.tactics.terms import GRIPS
from crawl_py.expedition.view import View

Tried = Callable[[type[Command]], bool]


def lesson(view: View, unit: Unit, tried: Tried) -> str:
    tips = _in_peace if view.calm else _in_battle
    return next(tips(view, unit, tried), "") if view.depth == 1 else ""


def _in_peace(view: View, unit: Unit, tried: Tried) -> Iterator[str]:
    """The tips that apply, most urgent first. That on building expires, lest it hide the rest."""
    doors, latest = len(view.rooms) - 1, list(view.rooms)[-1]
    fresh = {find.kind for find in view.finds.values() if find.room == latest}
    if not doors:
        yield "Find the exit, then carry the crystal to it. Press o to open the first door."
    if siege.is_due(view):
        yield "A siege! b builds turrets in its way, P posts a hero at a burrow (0), o begins."
    if view.exit:
        yield "Press > when ready: waves never end once it is lifted. Spend your Food first."
    if view.found("switch") and not obvious.next_door(view, unit.id):
        yield "The gate is barred. t throws the switch, but the noise will bring a siege."
    if "stranger" in fresh and not tried(do.Recruit):
        yield "A stranger! t hires them for Food. A party holds up to four."
    if suggestions.can_power(view) and not tried(do.Power):
        yield "Dark rooms add unrest, and at 100% a siege comes. p powers a room with Dust."
    if "artifact" in fresh and not tried(do.Research):
        yield "An artifact teaches better modules, for Industry. Press t."
    if "merchant" in fresh and not tried(do.Buy):
        yield "A merchant sells gear and improves class items, for Industry. Press t."
    if doors <= 2 and suggestions.can_build(view, unit.id) and not tried(do.Build):
        yield "b builds with Industry: a farm or forge pays at each door, a turret shoots."
    if suggestions.can_level(view) and not tried(do.LevelUp):
        yield "Levels cost Food, not kills, and each brings an ability upgrade. Press L."
    if view.progress.pack and not tried(do.Wear):
        yield "There is gear in the pack. i hands it out."
    if len(view.members) > 2 and siege.dark_rooms(view, latest) and not tried(do.Post):
        yield "P posts a hero in a room: it adds no unrest, and its module makes more."


def _in_battle(view: View, unit: Unit, tried: Tried) -> Iterator[str]:
    if not menus.quote(view, do.Leave(unit.id)).closed:
        yield "All are in the exit's room. Press > to leave."
    if view.crystal.bearer:
        yield "Space walks the party toward the exit. F does too, and frees anyone who is held."
    if any(hero.hp * 2 <= hero.max_hp for hero in view.battle.heroes) and not tried(do.Heal):
        yield "A hero is badly hurt. H heals with Food. All heal for free when a battle ends."
    if not view.battle.foes:
        yield "Foes out of sight are making for the crystal. F sends the party to guard it."
    if unit.can_act and not tried(UseAbility):
        yield "Press 1 to preview an ability and any steps it needs. Press 1 again to use it."
    if grip := view.battle.board.grip_on(unit):
        yield f"{sentence(grip)}. {GRIPS[grip]}"
    if view.breaches:
        yield "Waves make for the crystal, each stronger. Destroy the burrow (0) to stop them."
    if not any(hero.can_act for hero in view.battle.heroes) and not tried(EndPhase):
        yield "Spend any steps left, or press Space to let the foes have their phase."
    # Having tried Walk proves nothing here, because a preview also walks for the player.
    if not view.progress.fought and len(view.rooms) <= 4:
        yield "Foes will hit each ! as your phase ends. Step off to a -, or push the foe aside."
    if len(view.rooms) <= 2:
        yield "Each hero has a move and an ability, in either order. Tab changes hero."
    yield "x looks at a foe. f lets this hero take the obvious turn, and F the whole party."
