"""Armour, resistances, and the loss and return of HP and MP."""

from collections.abc import Mapping
from typing import Literal

from crawl_py.content.magic import Damage
from crawl_py.content.terms import Element
from crawl_py.crawl.components import Guard, Mana, RaisedShield
from crawl_py.crawl.events import Moved
from crawl_py.crawl.rules.combat.guard import percent_past, percent_past_shield
from crawl_py.crawl.rules.combat.hit_style import style_of
from crawl_py.crawl.rules.combat.noise import alert
from crawl_py.crawl.rules.dungeon.perception import notice_arrivals
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine.components import TURN, Blame, Health, Position
from crawl_py.engine.creatures import effective_stats, heroes, status_kinds, who
from crawl_py.engine.events import Damaged, HitStyle, Restored, WeaponClass
from crawl_py.engine.world import World

_NO_STYLE = HitStyle()


def is_alive(world: World, creature: int) -> bool:
    health = world.entities.find(creature, Health)
    return health is not None and health.hp > 0 and creature not in world.dying


def after_armour(
    world: World, amount: int, ac: int, armour: Literal["full", "half", "triple", "none"] = "full"
) -> int:
    """Armour takes off a roll from 0 to AC: half of one, three of them, or none."""
    rolls = {"none": 0, "triple": 3}.get(armour, 1)
    soaked = sum(map(world.rng.below, [ac + 1] * rolls))
    return max(0, amount - (soaked // 2 if armour == "half" else soaked))


def roll_damage(world: World, target: int, damage: Damage, power: int, blame: Blame) -> int:
    """Roll some damage against a creature's defences. Returns the HP that it lost."""
    return apply_armour_and_damage(world, target, damage, damage.dice.roll(world.rng, power), blame)


def apply_armour_and_damage(
    world: World, target: int, damage: Damage, rolled: int, blame: Blame, weapon: WeaponClass = ""
) -> int:
    amount = after_armour(world, rolled, effective_stats(world, target).ac, damage.armour)
    elemental = 0 if damage.element == "physical" else world.rng.divide(amount * damage.share, 100)
    return apply_damage(
        world, target, blame, amount - elemental, damage.element, elemental, weapon=weapon
    )


def apply_damage(
    world: World,
    target: int,
    blame: Blame,
    plain: int,
    element: Element = "physical",
    elemental: int = 0,
    *,
    verb: str = "",
    stab: bool = False,
    resistible: bool = True,
    weapon: WeaponClass = "",
) -> int:
    """Take HP that armour has let through: all of `plain`, and what resistance leaves of
    `elemental`, less what a guard parries. Returns that. The dead are removed after the action.
    """
    notice_arrivals(world, target, *([blame.source.id] if blame.source else []))
    stats = effective_stats(world, target)
    pips = stats.resist.get(element, 0) if elemental and resistible else 0
    percent = world.content.resistances[stats.resist_scale].percent(element, pips)
    elemental = world.rng.divide(elemental * percent, 100)
    amount = plain + elemental
    style, guard = _style_and_guard(world, target, blame)
    if amount and guard != 100:
        whole, amount = amount, world.rng.divide(amount * guard, 100)
        elemental = -(-elemental * amount // whole)  # Rounded up, so that a brand still shows.
    if blame.cause in ("melee", "shot") and elemental:
        # The log credits a brand with half of its blow, so that the Hellspider learns from brands.
        elemental = max(elemental, (amount + 1) // 2)
    health = world.entities.get(target, Health)
    world.entities.put(target, Health(hp := health.hp - amount, health.maximum))
    if hp <= 0:
        world.dying.setdefault(target, blame)
    source, victim = blame.source, who(world, target)
    wound = Damaged(
        source=source,
        target=victim,
        target_kind=victim.kind,
        at=world.at(target),
        amount=amount,
        cause=blame.cause,
        element=element,
        elemental=elemental,
        by_ally=bool(source and not source.is_hero and heroes(world, source.side)),
        hexed=any(kind.hex for kind in status_kinds(world, target)),
        stab=stab,
        verb=verb,
        resisted=pips,
        weapon=weapon,
        via=blame.via,
        guard=guard,
        means=style.means,
        shape=style.shape,
        distance=style.distance,
        stride=style.stride,
    )
    world.emit(wound)
    provoke(world, target, source.id if source else None)
    return amount


def _style_and_guard(world: World, target: int, blame: Blame) -> tuple[HitStyle, int]:
    """The style of a hero's hit, and the percentage of anybody's that gets past a guard."""
    source, guard = blame.source, world.entities.find(target, Guard)
    shield = world.entities.find(target, RaisedShield)
    if not (source and world.entities.has(source.id, Position)):
        return _NO_STYLE, 100
    if not (source.is_hero or guard or shield):
        return _NO_STYLE, 100
    cell, there = world.at(source.id), world.at(target)
    # A stride's step is an event of this same instant.
    steps = (e for e in world.events if isinstance(e, Moved) and e.time == world.time)
    origin = next((e.origin for e in steps if e.actor.id == source.id and e.gait == "walk"), cell)
    style = style_of(content_of(world, source.id), blame, origin, cell, there)
    percent = percent_past(guard, cell.minus(there), style.means)
    percent = percent * percent_past_shield(shield, cell.minus(there), style.means) // 100
    return style if source.is_hero else _NO_STYLE, percent


def provoke(world: World, target: int, attacker: int | None) -> None:
    """A monster that is attacked wakes, and goes after its attacker."""
    position = None if attacker is None else world.entities.find(attacker, Position)
    alert(world, target, position.cell if position else world.at(target))


def restore(world: World, target: int, hp: int = 0, mp: int = 0) -> None:
    """Give HP or MP. An amount below zero is taken instead, as a cost and not as damage."""
    health, mana = world.entities.get(target, Health), world.entities.find(target, Mana)
    hp = min(hp, health.maximum - health.hp)
    mp = max(-mana.mp, min(mp, mana.maximum - mana.mp)) if mana else 0
    world.entities.change(target, Health, hp=health.hp + hp)
    if mana:
        world.entities.change(target, Mana, mp=mana.mp + mp)
    if hp or mp:
        world.emit(Restored(who(world, target), hp, mp))


def regenerate(world: World, since: int | None = None) -> None:
    """Everyone recovers for one turn, or for all the turns after the time `since`."""
    now = world.time // TURN
    then = now - 1 if since is None else since // TURN
    entities = world.entities
    for creature in {*entities.summary(Health, _hurt), *entities.summary(Mana, _drained)}:
        recover(world, creature, then, now)


def _hurt(table: Mapping[int, Health]) -> list[int]:
    return [creature for creature, health in table.items() if health.hp < health.maximum]


def _drained(table: Mapping[int, Mana]) -> list[int]:
    return [creature for creature, mana in table.items() if mana.mp < mana.maximum]


def recover(world: World, creature: int, then: int, now: int) -> None:
    """The HP and MP that come back between two turns."""

    def gain(rate: int) -> int:
        """Rates are per 100 turns. Taking a difference of totals loses no fraction."""
        return rate * now // 100 - rate * then // 100

    entities = world.entities
    health, mana = entities.get(creature, Health), entities.find(creature, Mana)
    is_hurt = 0 < health.hp < health.maximum
    if is_hurt and (hp := gain(effective_stats(world, creature).regeneration)):
        entities.put(creature, Health(min(health.hp + hp, health.maximum), health.maximum))
    if mana and mana.mp < mana.maximum and (mp := gain(mana.regeneration)):
        entities.change(creature, Mana, mp=min(mana.maximum, mana.mp + mp))
