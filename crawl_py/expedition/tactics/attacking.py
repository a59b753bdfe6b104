"""The attacks of foes and modules, and how protectors, walls and trees answer it."""

from collections.abc import Iterable

from attrs import evolve

from crawl_py.engine.components import Blame
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.abilities.defender import blow
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.components import FOES, PARTY, Intent
from crawl_py.expedition.tactics.conditions import afflict, put_condition
from crawl_py.expedition.tactics.damage import blame_on
from crawl_py.expedition.tactics.effects import WHOLE, Affliction, Effect, hit, plain_damage
from crawl_py.expedition.tactics.events import Acted, AttackWasted, Covered
from crawl_py.expedition.tactics.ground import distance
from crawl_py.expedition.tactics.intents import shown_attack, victims
from crawl_py.expedition.tactics.kinds import Attack
from crawl_py.expedition.tactics.lines import area, clear_line, push_path
from crawl_py.expedition.tactics.resolving import perform, resolve, shove
from crawl_py.expedition.tactics.sight import true_board, who
from crawl_py.expedition.tactics.units import gain_resource, heroes_of, is_present, unit_of
from crawl_py.geometry.point import Point


def can_hit(board: Board, unit: Unit, attack: Attack, aim: Point) -> bool:
    gap = distance(unit.at, aim)
    return gap == 1 or (gap <= attack.range and bool(clear_line(board, unit.side, unit.at, aim)))


def _effects(board: Board, unit: Unit, attack: Attack, struck: Iterable[Unit]) -> list[Effect]:
    effects, ailments = [], _ailments(unit, attack)
    for victim in struck:
        path = push_path(board, unit.at, victim, attack.push) if attack.push else ()
        effects.append(hit(unit, victim, attack.damage * WHOLE, afflictions=ailments, path=path))
    return effects


def _ailments(unit: Unit, attack: Attack) -> tuple[Affliction, ...]:
    if attack.inflicts is None:
        return ()
    if attack.inflicts == "poisoned":
        dose = max(1, attack.damage * unit.power // 200)  # Half the blow, at its power in percent.
        return (Affliction("poisoned", None, attack.chance, doses=(dose,) * attack.turns),)
    return (Affliction(attack.inflicts, attack.turns * WHOLE, attack.chance),)


def shoot(world: World, board: Board, module: Unit, attack: Attack, aim: Point) -> None:
    """At once, and sparing the party. Range and line are the caller's to check."""
    cells, flight = area(board.ground, aim, attack.radius), clear_line(board, PARTY, module.at, aim)
    world.emit(Acted(who(world, module), attack.name, aim, cells, flight or ()))
    effects = _effects(board, module, attack, board.units_in(cells, FOES))
    resolve(world, effects, blame_on(world, module, attack.name))


def land_shown_attacks(world: World) -> None:
    """They land together, on whoever stands there now, so none can spoil another."""
    board = true_board(world)
    foes = [unit for unit in board.units.values() if unit.intent]
    attacks = [shown for foe in foes if (shown := shown_attack(board, foe))]
    blames = [blame_on(world, shown.foe, shown.attack.name) for shown in attacks]
    for foe in foes:
        world.entities.drop(foe.id, Intent)
    pushes = []
    for (foe, attack, cells, _), blame in zip(attacks, blames, strict=True):
        assert blame.source
        world.emit(Acted(blame.source, attack.name, cells[0] if cells else foe.at, cells))
        effects = _effects(board, foe, attack, victims(board, cells))
        if not effects:
            world.emit(AttackWasted(blame.source, attack.name))
        for effect in effects:
            if is_present(world, effect.target) and not world.ending:
                pushes += _land(world, foe, effect, blame, melee=attack.range == 1)
    for effect in pushes:
        if is_present(world, effect.target):
            shove(world, effect)


def _land(
    world: World, attacker: Unit, effect: Effect, blame: Blame, *, melee: bool
) -> list[Effect]:
    """Returns the push that is left to make, if any."""
    victim = unit_of(world, effect.target)
    protector = _protector(world, victim) if effect.damage and victim.side == PARTY else None
    if protector:
        _cover(world, protector, victim)
        victim = protector
        effect = Effect(target=protector.id, at=protector.at, damage=effect.damage)
    resolve(world, [evolve(effect, path=())], blame)
    if is_present(world, attacker.id):
        if victim.summon and is_present(world, victim.summon.owner):
            _retaliate(world, victim, unit_of(world, attacker.id), melee=melee)
        elif "protecting" in victim.conditions and (melee or protector):
            _counter(world, victim.id, unit_of(world, attacker.id))
    return [effect] if effect.path else []


def _protector(world: World, ward: Unit) -> Unit | None:
    for hero in heroes_of(world):
        stance = hero.conditions.get("protecting")
        if stance and stance.amount and not hero.is_helpless and distance(hero.at, ward.at) == 1:
            return hero
    return None


def _cover(world: World, protector: Unit, ward: Unit) -> None:
    stance, numbers = protector.conditions["protecting"], protector.kit.numbers["protect"]
    put_condition(world, protector.id, "protecting", evolve(stance, amount=stance.amount - 1))
    if stance.amount == numbers["blows"]:
        gain_resource(world, protector.id, numbers["rage"])
    world.emit(Covered(who(world, protector), who(world, ward)))


def _counter(world: World, protector: int, foe: Unit) -> None:
    if is_present(world, protector):
        hero = unit_of(world, protector)
        odds = hero.kit.numbers["protect"]["counter"]
        if odds and not hero.is_helpless and world.rng.chance(odds):
            perform(world, hero, "counter", [blow(hero, foe)])


def _retaliate(world: World, victim: Unit, foe: Unit, *, melee: bool) -> None:
    """A wall's thorns and a tree's daze work even on the blow that fells it."""
    assert victim.summon
    owner = unit_of(world, victim.summon.owner)
    numbers = owner.kit.numbers[victim.summon.ability]
    if odds := numbers.get("daze"):
        afflict(world, foe.id, Affliction("stunned", chance=odds))
    if melee and (thorns := numbers.get("thorns")):
        resolve(world, [plain_damage(owner, foe, thorns * WHOLE)], blame_on(world, owner, "thorns"))
