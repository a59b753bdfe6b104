"""The effects that happen once for a cast: to its cells, or to its caster."""

from collections.abc import Collection, Iterable

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.content import shapes as shape_kinds
from crawl_py.content.places import Hazard
from crawl_py.content.terms import Trait
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import changes, deeds
from crawl_py.tools.fuzz.oracle.defences import can_suffer
from crawl_py.tools.fuzz.oracle.dice import middle
from crawl_py.tools.fuzz.oracle.effects import escape
from crawl_py.tools.fuzz.oracle.lines import SIGHT, distance, neighbours
from crawl_py.tools.fuzz.oracle.shapes import walk
from crawl_py.tools.fuzz.oracle.spells import Forecast, first_of
from crawl_py.tools.fuzz.oracle.state import (
    TURN,
    Build,
    Casting,
    Creature,
    Source,
    State,
    accuracy_at,
)

TOP_PLUS = 9
MISSILES = shape_kinds.Bolt | shape_kinds.Burst | shape_kinds.Homing


def on_cells(cells: Iterable[Cell]) -> Forecast:
    """For magic that lands with no preview of its own: at full strength, with room anywhere."""
    return Forecast(frozenset(cells), arrivals=frozenset(cells))


def affect_area(state: State, casting: Casting, area: Forecast) -> None:
    for effect in casting.magic.effects:
        caster = state.creatures[casting.caster] if state.is_alive(casting.caster) else None
        match effect:
            case kinds.Fill():
                fill(state, casting, effect, area)
            case kinds.Summon() if caster:
                _summon(state, caster, casting.power, effect, area.arrivals)
            case kinds.Dig():
                _dig(state, casting, area.cells)
            case kinds.Blink() if caster:
                _blink(state, casting, caster, area.cells)
            case kinds.Teleport() if caster:
                _teleport(state, casting, caster)
            case kinds.Reveal() if casting.blame.source:
                state.deeds.append(deeds.MAPPED)
            case kinds.Enchant() if casting.caster == state.hero and can_enchant(state, effect):
                state.pluses[effect.slot] += 1
                state.deeds.append(deeds.enchanted(state.hero, state.pluses[effect.slot]))


def can_enchant(state: State, effect: kinds.Enchant) -> bool:
    return state.pluses.get(effect.slot, TOP_PLUS) < TOP_PLUS


def fill(state: State, casting: Casting, effect: kinds.Fill, area: Forecast) -> None:
    """No cloud that would harm a hero is laid on that hero unasked."""
    source, hazard = casting.blame.source, state.content.clouds[effect.cloud].hazard
    cells = set(area.cells)
    if source and hazard and state.is_alive(source.id):
        maker = state.creatures[source.id]
        if state.protects(maker, source, casting.risked) and can_suffer(
            state.content, maker, hazard
        ):
            cells.discard(maker.at)
    rolled = state.luck.roll(effect.turns, casting.power)
    for cell in cells if state.luck.chance(effect.chance) else ():
        if not state.terrain(cell).solid and (state.is_fuel(cell) or not effect.only_fuel):
            turns = changes.lengthened(rolled, area.percents.get(cell, casting.percent))
            changes.lay_cloud(state, cell, effect.cloud, turns, source, casting.risked)


def _summon(
    state: State, caster: Creature, power: int, effect: kinds.Summon, cells: Collection[Cell]
) -> None:
    """An ally's HP grows in step with its HD, and its blows half as fast."""
    kind = state.content.monsters[effect.monster]
    hd = max(1, middle(effect.hd, power)) if effect.hd else kind.hd
    hp, lent = (
        max(1, hd * kind.hp // kind.hd),
        effect.borrows_spell and spell_to_lend(state, caster),
    )
    build = evolve(
        Build.of(kind),
        hd=hd,
        accuracy=accuracy_at(hd),
        traits=(*kind.traits, "summoned", "wakeful"),
        blows=tuple((blow.damage + blow.damage * hd // kind.hd) // 2 for blow in kind.blows),
    )
    for cell in sorted(cells)[: effect.limit]:
        if not (room := room_near(state, cell, kind.traits)):
            return
        ally = state.add(kind, caster.side, room, hp=hp, max_hp=hp, build=build, owner=caster.id)
        ally.until = state.time + TURN * state.luck.roll(effect.turns, power)
        ally.lent_spells = (lent,) if lent else ()
        state.deeds.append(deeds.summoned(ally.id, kind.id))
    kin = [
        each for each in state.creatures.values() if (each.owner, each.kind) == (caster.id, kind.id)
    ]
    while len(kin) > effect.limit:
        changes.fade(state, kin.pop(0))


def spell_to_lend(state: State, caster: Creature) -> str | None:
    """The hero's highest conjured missile, as it would be with no refinements."""
    known = state.known_spells if caster.id == state.hero else ()
    spells = [state.content.unrefined.spells[name] for name in known]
    missiles = [
        (spell.level, spell.id)
        for spell in spells
        if isinstance(spell.shape, MISSILES) and first_of(spell, kinds.Damage) is not None
        if "conjuration" in spell.schools and not spell.repeats and not spell.innate
    ]
    return max(missiles)[1] if missiles else None


def room_near(state: State, start: Cell, traits: tuple[Trait, ...] = ()) -> Cell | None:
    """The free cell that is the shortest walk away."""
    cells = [start]
    for cell in cells:
        if cell not in state.bodies and state.can_stand(traits, cell):
            return cell
        cells += [c for c in neighbours(cell) if c not in cells and state.can_stand(traits, c)]
    return None


def _dig(state: State, casting: Casting, cells: Collection[Cell]) -> None:
    for cell in sorted(cells, key=lambda cell: distance(casting.origin, cell)):
        if not state.terrain(cell).solid:
            continue
        beside = (state.bodies[c] for c in neighbours(cell) if c in state.bodies)
        clingers = [
            b for b in beside if state.is_alive(b.id) and not state.can_stand(b.traits, b.at)
        ]
        is_needed = any(state.protects(c, casting.blame.source, casting.risked) for c in clingers)
        if is_needed or not state.terrain(cell).diggable:
            return
        state.set_terrain(cell, "floor")
        for clinger in clingers:
            if "jumps-clear" in clinger.traits and (room := blink_cells(state, clinger)):
                changes.move(state, clinger, room[state.luck.below(len(room))], "leap")
            else:
                state.dying[clinger.id] = evolve(casting.blame, manner="drowned")


def hazards_at(state: State, cell: Cell) -> list[tuple[Hazard, Source | None, frozenset[int]]]:
    """Of the ground and then of the air, each with its owner and the friends whom it may hurt."""
    cloud = state.clouds.get(cell)
    layers = [(state.terrain(cell).hazard, state.patches.get(cell))]
    layers += [(state.content.clouds[cloud.kind].hazard, cloud)] if cloud else []
    return [
        (hazard, laid.owner, laid.risked) if laid else (hazard, None, frozenset())
        for hazard, laid in layers
        if hazard
    ]


def blink_cells(state: State, blinker: Creature, *, as_seen: bool = False) -> list[Cell]:
    """In reach, two or more steps off, free and safe. `as_seen` takes the unseen for absent."""
    taken = {
        c for c, body in state.bodies.items() if not (as_seen and body.is_hidden_from(blinker))
    }
    return [
        cell
        for cell in sorted(state.reach(blinker.at) - taken)
        if distance(blinker.at, cell) > 1 and state.can_stand_or_cling(blinker.traits, cell)
        if not (hazards_at(state, cell) or state.terrain(cell).trap)
    ]


def _blink(state: State, casting: Casting, caster: Creature, cells: Collection[Cell]) -> None:
    is_chosen = isinstance(casting.magic.shape, shape_kinds.Spot) and cells
    if is_chosen and state.bodies.keys().isdisjoint(cells):
        changes.accept_hazards(state, caster, min(cells))
        changes.move(state, caster, min(cells), "blink")
    elif "anchored" not in caster.traits and (room := blink_cells(state, caster)):
        changes.move(state, caster, room[state.luck.below(len(room))], "blink")


def _teleport(state: State, casting: Casting, caster: Creature) -> None:
    """To a safe cell with a way to any stairs, and more than twice sight away if there is one."""
    ground = {cell: state.terrain(cell) for cell in state.cells()}
    ways = {cell for cell, kind in ground.items() if state.can_stand((), cell) or kind.opens_to}
    if stairs := [cell for cell, kind in ground.items() if kind.stairs]:
        ways = {cell for start in stairs for cell in walk(start, ways, len(ways))}
    room = [
        cell
        for cell, kind in ground.items()
        if cell in ways and not (kind.solid or kind.hazard or kind.snare or kind.trap)
        if cell not in state.bodies and cell not in state.clouds
    ]
    room = [cell for cell in room if distance(caster.at, cell) > 2 * SIGHT] or room
    if room and "anchored" not in caster.traits:
        changes.move(state, caster, room[state.luck.below(len(room))], "teleport")
    else:
        escape(state, casting, caster, "immune")
