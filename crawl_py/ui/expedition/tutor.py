"""The first floor's lessons: one line at a time, while it applies and until it has been tried."""

from collections.abc import Collection, Iterator

from crawl_py.engine.commands import Command
from crawl_py.modes.expedition import commands as do
from crawl_py.modes.expedition.offers import menus
from crawl_py.modes.expedition.tactics.board import Unit
from crawl_py.modes.expedition.tactics.commands import EndPhase, UseAbility, Walk
from crawl_py.modes.expedition.view import View
from crawl_py.ui.expedition import advice

Lesson = tuple[type[Command] | None, str]  # The command that shows it to be learnt, if any does.


def lesson(view: View, unit: Unit, tried: Collection[type[Command]]) -> str:
    if view.depth > 1:
        return ""
    lessons = _in_peace(view, unit) if view.calm else _in_battle(view, unit)
    return next((text for proof, text in lessons if proof not in tried), "")


def _in_peace(view: View, unit: Unit) -> Iterator[Lesson]:
    """Each shows only until the next door, so that one left untried does not hide the rest."""
    opened, latest = len(view.rooms) - 1, list(view.rooms)[-1]
    finds = {view.finds[n].kind: n for n in advice.dealers(view)}
    fresh = {kind for kind, n in finds.items() if view.finds[n].room == latest}
    if not opened:
        yield None, "Find the exit, then carry the crystal to it. Press o to open the first door."
    if view.exit:
        yield None, "Press > when ready: waves never end once it is lifted. Spend your Food first."
    if "switch" in finds and not advice.next_door(view, unit.id):
        yield None, "The gate is barred. t throws the switch, but the noise will bring a wave."
    if "stranger" in fresh:
        yield do.Recruit, "A stranger! t hires them for Food. A party holds up to four."
    if advice.can_power(view):
        yield (
            do.Power,
            "Waves start in dark rooms and attack the crystal. p powers a room with Dust.",
        )
    if "artifact" in fresh:
        yield do.Research, "An artifact teaches better modules, for Industry. Press t."
    if "merchant" in fresh:
        yield do.Buy, "A merchant sells gear and improves class items, for Industry. Press t."
    if advice.can_build(view, unit.id):
        yield (
            do.Build,
            "b builds with Industry: a farm or forge pays at each door, a turret shoots.",
        )
    if advice.can_level(view):
        yield (
            do.LevelUp,
            "Levels cost Food, not kills, and each brings an ability upgrade. Press L.",
        )
    if view.progress.pack:
        yield do.Wear, "There is gear in the pack. i hands it out."
    if len(view.members) > 2 and view.risk(latest).rooms:
        yield do.Post, "P posts a hero in a room: no wave starts there, and its module makes more."


def _in_battle(view: View, unit: Unit) -> Iterator[Lesson]:
    heroes, foes = view.battle.heroes, view.battle.foes
    if view.crystal.bearer:
        if not menus.quote(view, do.Leave(unit.id)).closed:
            yield None, "All are in the exit's room. Press > to leave."
        yield None, "Each Space walks the party toward the exit. Stop to fight only if you must."
    for hero in heroes:
        if hero.hp * 2 <= hero.max_hp:
            yield (
                do.Heal,
                f"{hero.name} is badly hurt. H heals with Food; all heal when a battle ends.",
            )
    if not foes:
        yield None, "Foes are making for the crystal. F sends the party back to guard it."
    if unit.can_act:
        yield (
            UseAbility,
            "Press 1 to preview an ability and any steps it needs. Press 1 again to use it.",
        )
    if not any(hero.can_act for hero in heroes):
        yield EndPhase, "Spend any steps left, or press Space to let the foes have their phase."
    yield Walk, "Arrows step: - is a safe cell in reach, ! a threatened one. u takes a step back."
    if len(view.rooms) <= 2:
        yield None, "Each hero has a move and an ability, in either order. Tab changes hero."
    else:
        yield (
            None,
            "x looks at a foe. f lets this hero take the obvious turn, and F the whole party.",
        )
