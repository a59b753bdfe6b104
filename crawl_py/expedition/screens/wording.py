"""Short words for the things that several screens show."""

from collections import Counter
from collections.abc import Iterable

from crawl_py.core.words import counted, listed, sentence, the
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Door
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.effects import Plan
from crawl_py.expedition.tactics.intents import shown_attack, victims
from crawl_py.expedition.tactics.plans import why_not
from crawl_py.expedition.tactics.terms import CONDITIONS
from crawl_py.expedition.view import View


def dust(view: View) -> str:
    """Only the Dust that is not powering a room."""
    return f"Dust {view.free_dust}"


def crystal(view: View, unit: Unit | None) -> str:
    if view.crystal.bearer and view.crystal.bearer in view.members:
        return f"Crystal: {view.hero(view.crystal.bearer).name}"
    return f"Crystal {unit.hp}/{unit.max_hp}" if unit else "Crystal lost"


def purse(view: View) -> str:
    stores, unit = view.stores, view.battle.board.units.get(view.crystal.unit or 0)
    keys = f"  Keys {stores.keys}" if stores.keys else ""
    held = f"Food {stores.food}  Industry {stores.industry}  {dust(view)}{keys}"
    return f"{held}  {crystal(view, unit)}"


def door_name(door: Door) -> str:
    kind = {"": "door", "key": "locked door", "gate": "barred gate"}[door.lock]
    return f"webbed {kind}" if door.webbed else kind


def conditions(unit: Unit) -> list[str]:
    words = [CONDITIONS[name].word for name in unit.conditions if name != "shielded"]
    return [*words, f"shield {unit.shield}"] if unit.shield else words


def attack(unit: Unit) -> str:
    blow = unit.attack
    if blow is None:
        return ""
    damage = (blow.damage + unit.bonus.damage) * unit.power // 100
    return f"{sentence(blow.name)}: {blow.described(damage)}."


def prey(board: Board, foe: Unit) -> str:
    """Whom a foe's shown attack would hit; or nothing, if it shows none."""
    shown = shown_attack(board, foe)
    return names_of(victims(board, shown.cells)) if shown else ""


def names_of(units: Iterable[Unit]) -> str:
    counts = Counter(unit.name for unit in units)
    names = [name if count == 1 else counted(count, name) for name, count in counts.items()]
    return listed(names) if names else "nobody"


def redirected(before: Board, after: Board) -> str:
    """How a plan changes the attacks of the foes that live through it."""
    parts = []
    for foe in after.foes:
        was, now = prey(before, before.units[foe.id]), prey(after, foe)
        if was != now:
            parts.append(f"{the(foe.name)} {f'will hit {now}' if now else 'loses its attack'}")
    return sentence(f"{'; '.join(parts)}.") if parts else ""


def resistances(unit: Unit) -> list[str]:
    resists = unit.bonus.resists.items()
    return [f"{classes()[calling].name} {percent}%" for calling, percent in resists]


def wards(view: View) -> list[str]:
    each = catalogue().economy.ward
    return [f"{classes()[c].name} {n * each}%" for c, n in view.grudge.wards.items()]


def pools(unit: Unit) -> str:
    kinds = unit.kit.calling.pools
    if len(kinds) == 1:
        return f"{kinds[0].name} {unit.pools[kinds[0].id]}/{unit.kit.maximum(kinds[0].id)}"
    if len(kinds) == 2:
        return " ".join(f"{kind.name.split()[0]} {unit.pools[kind.id]}" for kind in kinds)
    counts = "/".join(str(unit.pools[kind.id]) for kind in kinds)
    return f"{kinds[0].name.split()[-1].title()} {counts}"


def cost(board: Board, unit: Unit, ability: str) -> tuple[str, bool]:
    """An ability's price, or why it is unavailable, in a few columns; and if it is usable."""
    kind, words = unit.kit.by_id[ability], unit.kit.price(ability).split()
    price = f"{words[0]} {words[-1]}" if words else ""
    if not why_not(board, unit.id, ability):
        return price, True
    if not unit.can_act:
        return "acted" if unit.acted else conditions(unit)[0], False
    if kind.from_stealth:
        return "needs stealth", False
    if not price:
        return "in use" if unit.hidden else "needs Shadow", False
    return f"needs {price}", False


def forecast(board: Board, planned: Plan, *, brief: bool = False) -> str:
    """What a plan would do, in words. Units with the same outcome are named together."""
    fates: dict[str, list[str]] = {}
    for target in dict.fromkeys(effect.target for effect in planned.effects):
        unit, most = board.units[target], planned.toll(target)[1]
        fate = planned.summary(target)
        if most >= unit.hp + unit.shield:
            fate += " (kills)" if planned.kills(unit) else " (may kill)"
        elif unit.hp == unit.max_hp and any(e.heal for e in planned.effects if e.target == target):
            fate += " (unhurt)"
        fates.setdefault(fate, []).append(unit.glyph if brief and not unit.hero else unit.name)
    parts = [f"{listed(names)}: {fate}" for fate, names in fates.items()]
    is_new = planned.site and not board.unit_at(planned.site)
    told = (
        f"{'; '.join(parts)}." if parts else "",
        "It appears on the ^." if is_new else "",
        planned.note,
    )
    return " ".join(filter(None, told))
