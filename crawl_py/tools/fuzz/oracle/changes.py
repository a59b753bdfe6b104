"""The small changes that all magic is made of: wounds, statuses, poison, moves and clouds."""

from collections.abc import Iterable

from attrs import evolve

from crawl_py.content.magic import Damage, Envenom, Inflict
from crawl_py.content.terms import Element
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import deeds
from crawl_py.tools.fuzz.oracle.defences import (
    TOP_POISON,
    damage_taken,
    is_exposed_to,
    takes_poison,
)
from crawl_py.tools.fuzz.oracle.state import (
    TURN,
    Blame,
    Creature,
    Ids,
    Laid,
    Source,
    State,
    Status,
    Unforeseen,
)

_HP_PER_DOSE = 4  # A hero's poison is counted in HP, and a monster's in levels.
_SMOULDERING_TURNS = 2


def wound(
    state: State, victim: Creature, amount: int, blame: Blame, element: Element = "physical"
) -> None:
    by = blame.source.id if blame.source else deeds.NOBODY
    state.deeds.append(
        deeds.hurt(victim.id, victim.at, amount, element, blame.cause, by, blame.via)
    )
    lose_hp(state, victim, amount, blame)


def wound_through_defences(
    state: State, victim: Creature, damage: Damage, rolled: int, blame: Blame
) -> None:
    amount = damage_taken(state.content, victim, damage, rolled, *[state.luck] * 3)
    wound(state, victim, amount, blame, damage.element)


def lose_hp(state: State, victim: Creature, amount: int, blame: Blame) -> None:
    """What comes of any wound, a blow's included."""
    victim.hp -= amount
    if victim.hp <= 0:
        state.dying.setdefault(victim.id, blame)
    for name, status in victim.statuses.items() if amount else ():
        if fill := status.kind.on_wound:
            turns = state.luck.roll(fill.turns, status.power)
            lay_cloud(state, victim.at, fill.cloud, turns, status.source, frozenset({victim.id}))
        if status.kind.ends_on_wound:
            end_status(state, victim, name)


def restore(state: State, creature: Creature, hp: int = 0, mp: int = 0) -> None:
    hp, mp = min(hp, creature.max_hp - creature.hp), min(mp, creature.max_mp - creature.mp)
    creature.hp, creature.mp = creature.hp + hp, creature.mp + mp
    if hp or mp:
        state.deeds.append(deeds.restored(creature.id, hp, mp))


def inflict(
    state: State,
    victim: Creature,
    effect: Inflict,
    power: int = 0,
    source: Source | None = None,
    percent: int = 100,
) -> None:
    divisor = 3 if effect.uniques_resist and "unchanging" in victim.traits else 1
    if effect.only in (None, *victim.traits) and state.luck.chance(effect.chance // divisor or 1):
        turns = lengthened(state.luck.roll(effect.turns, power), percent)
        give_status(state, victim, effect.status, turns, power, source)


def lengthened(turns: int, percent: int) -> int:
    return (turns * percent + 99) // 100


def give_status(
    state: State, victim: Creature, name: str, turns: int, power: int, source: Source | None
) -> None:
    """Given again, it lasts until the later of its two ends."""
    status = Status(
        state.content.statuses[name], state.time + turns * TURN, power, source, state.time
    )
    if old := victim.statuses.get(name):
        if status.kind.needs_source and old.source != source:
            raise Unforeseen("several creatures keep up one status")
        status = evolve(status, until=max(old.until, status.until), since=old.since)
    else:
        state.deeds.append(deeds.status_began(victim.id, name))
    forget_status(victim, name)
    victim.statuses = {**victim.statuses, name: status}


def end_status(state: State, creature: Creature, name: str, *, expired: bool = False) -> None:
    if name in creature.statuses:
        state.deeds.append(deeds.status_ended(creature.id, name, expired))
        forget_status(creature, name)


def forget_status(creature: Creature, name: str) -> None:
    creature.statuses = {key: each for key, each in creature.statuses.items() if key != name}


def envenom(state: State, victim: Creature, effect: Envenom, source: Source | None) -> None:
    """Resistance that a forceful dose gets past still halves it."""
    doses = effect.levels if takes_poison(victim, effect) else 0
    doses = state.luck.share(doses, 2) if victim.pips("poison") > 0 else doses
    if not doses:
        return
    before, victim.poisoner = victim.poison, source
    if victim.build.heroic:
        victim.poison += doses * _HP_PER_DOSE
    else:
        victim.poison = min(TOP_POISON, before + doses)
    if victim.poison > before:
        state.deeds.append(deeds.poisoned(victim.id, before > 0))


def cure_poison(state: State, creature: Creature) -> None:
    if creature.poison:
        creature.poison, creature.poisoner = 0, None
        state.deeds.append(deeds.cured(creature.id))


def move(state: State, mover: Creature, cell: Cell, gait: str) -> None:
    """Any move breaks a hold."""
    for name, status in mover.statuses.items():
        if "held" in status.kind.traits:
            end_status(state, mover, name)
    state.deeds.append(deeds.moved(mover.id, mover.at, cell, gait))
    arrive(state, mover, cell)


def arrive(state: State, mover: Creature, cell: Cell) -> None:
    """What comes of any move, a step's included."""
    origin = mover.at
    state.put(mover, cell)
    state.after_move(state, mover, origin)
    snare = state.terrain(cell).snare
    if snare and mover.id in state.creatures and not {"web-walker", "intangible"} & {*mover.traits}:
        patch = state.patches.pop(cell, None)
        state.set_terrain(cell, patch.under if patch else "floor")
        inflict(state, mover, snare)


def accept_hazards(state: State, mover: Creature, cell: Cell) -> None:
    """What a creature has laid itself may hurt it, once it has chosen to go there."""
    cloud = state.clouds.get(cell)
    in_the_air = state.content.clouds[cloud.kind].hazard if cloud else None
    for layer, hazard in ((state.clouds, in_the_air), (state.patches, state.terrain(cell).hazard)):
        laid = layer.get(cell)
        is_own = laid and laid.owner and laid.owner.id == mover.id
        if laid and is_own and hazard and is_exposed_to(mover, hazard):
            layer[cell] = evolve(laid, risked=laid.risked | {mover.id})


def fade(state: State, creature: Creature) -> None:
    dismiss_conjurations(state, creature)
    state.remove(creature)
    state.deeds.append(deeds.faded(creature.id, creature.at))


def dismiss_conjurations(state: State, owner: Creature) -> None:
    for each in list(state.creatures.values()):
        if each.owner == owner.id and not each.outlives_owner and each.id in state.creatures:
            fade(state, each)


def lay_cloud(
    state: State, cell: Cell, kind: str, turns: int, owner: Source | None, risked: Ids
) -> None:
    """One that becomes another smoulders first, unless it is laid on its own kind."""
    becomes, old = state.content.clouds[kind].becomes, state.clouds.get(cell)
    if becomes and not (old and old.kind == kind):
        cloud = Laid(state.time + _SMOULDERING_TURNS * TURN, owner, risked, kind, fuel=turns)
    else:
        cloud = Laid(state.time + turns * TURN, owner, risked, becomes or kind)
    state.clouds[cell] = cloud


def lay_patch(state: State, cell: Cell, kind: str, turns: int, owner: Source | None) -> None:
    """Fixtures and deep water stay as they are, and only something solid can cover a wall."""
    old, is_solid = state.terrain(cell), state.content.terrain[kind].solid
    is_fixture = old.stairs or old.notable or old.opens_to or old.closes_to
    if is_fixture or old.water == "deep" or (old.solid and not is_solid):
        return
    if is_solid:
        state.clouds.pop(cell, None)
    under = state.patches[cell].under if cell in state.patches else old.id
    state.patches[cell] = Laid(state.time + turns * TURN, owner, under=under)
    state.set_terrain(cell, kind)


def lift_patches(state: State, cells: Iterable[Cell], kind: str | None = None) -> None:
    for cell in cells:
        if cell in state.patches and kind in (None, state.terrain(cell).id):
            state.set_terrain(cell, state.patches.pop(cell).under)
