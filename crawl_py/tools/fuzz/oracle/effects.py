"""What each effect does to a victim."""

from collections.abc import Iterable
from copy import copy

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.tools.fuzz.oracle import changes, deeds, defences
from crawl_py.tools.fuzz.oracle.dice import Luck, middle
from crawl_py.tools.fuzz.oracle.lines import distance, neighbours, sees_wall
from crawl_py.tools.fuzz.oracle.pushes import pulled_to, pushed_to
from crawl_py.tools.fuzz.oracle.spells import (
    CARRIED,
    Forecast,
    first_of,
    is_anchored,
    percent_by_distance,
)
from crawl_py.tools.fuzz.oracle.state import Build, Casting, Creature, State, Unforeseen

_KNOWN = (
    kinds.Damage | kinds.Drain | kinds.Torment | kinds.Envenom | kinds.Inflict | kinds.Cure
    | kinds.Restore | kinds.Knockback | kinds.Pull | kinds.Banish | kinds.Pacify | kinds.Polymorph
    | kinds.Fill | kinds.Summon | kinds.Dig | kinds.Blink | kinds.Teleport | kinds.Reveal
    | kinds.Identify | kinds.Enchant
)  # fmt: skip


def require_known(magic: kinds.Magic) -> None:
    """Of an effect that has been added to the game since, only the shape can be checked."""
    for effect in magic.effects:
        if not isinstance(effect, _KNOWN):
            raise Unforeseen(f"the effect {type(effect).__name__}")


def in_order(casting: Casting, victims: Iterable[Creature]) -> list[Creature]:
    """Nearest first, to the middle if they are pulled there; but farthest first for a push."""
    pull = first_of(casting.magic, kinds.Pull)
    centre = (pull and pull.toward == "middle" and casting.middle) or casting.origin
    return sorted(
        victims,
        key=lambda victim: (distance(centre, victim.at), victim.id),
        reverse=first_of(casting.magic, kinds.Knockback) is not None,
    )


def strike(state: State, casting: Casting, expected: Forecast) -> list[Creature]:
    """Returns those on whom the magic landed."""
    caster = state.creatures[casting.caster]
    victims = in_order(casting, (copy(state.bodies[cell]) for cell in set(expected.hits)))
    victims += [victim for victim in victims if expected.hits.count(victim.at) > 1]
    hidden = {victim.id for victim in victims if victim.is_hidden_from(caster)}
    return [
        victim
        for victim in victims
        if try_to_hit(
            state,
            evolve(casting, percent=expected.percents.get(victim.at, 100)),
            victim,
            is_hidden=victim.id in hidden,
        )
    ]


def try_to_hit(
    state: State,
    casting: Casting,
    victim: Creature,
    *,
    is_hidden: bool = False,
    is_shot: bool = False,
) -> bool:
    """`victim` is as it stood when it was picked out. A sphere's shot is never a sure hit."""
    magic, source = casting.magic, casting.blame.source
    if not state.is_alive(victim.id) or state.protects(victim, source, casting.risked):
        return False
    steps = distance(casting.origin, victim.at)
    if magic.by_distance and isinstance(magic.shape, CARRIED):
        casting = evolve(casting, percent=percent_by_distance(magic, steps))
    is_sure = source and source.id == state.hero and is_anchored(magic) and not is_shot
    past_ev = defences.chance_past_ev(magic, casting.power, victim, is_hidden=is_hidden)
    if not (is_sure or state.luck.chance(past_ev, defences.SURE)):
        escape(state, casting, victim, "dodged")
        return False
    past_mr = defences.chance_past_mr(magic, casting.power, victim, steps)
    if not state.luck.chance(past_mr, defences.SURE):
        escape(state, casting, victim, "resisted")
        return False
    affect(state, casting, state.creatures[victim.id])
    return True


def escape(state: State, casting: Casting, victim: Creature, manner: str) -> None:
    if casting.blame.source:
        state.deeds.append(deeds.missed(victim.id, casting.blame.cause, manner))


def affect(state: State, casting: Casting, victim: Creature) -> None:
    require_known(casting.magic)
    for effect in casting.magic.effects:
        if state.is_alive(victim.id) and not isinstance(effect, kinds.AreaEffect):
            _apply(state, casting, effect, victim)


def _apply(state: State, casting: Casting, effect: kinds.Effect, victim: Creature) -> None:
    luck, power, blame = state.luck, casting.power, casting.blame
    match effect:
        case kinds.Damage():
            if victim.poison or effect.grows_with != "poison":
                rolled = grown(state, casting, effect, victim, luck)
                amount = luck.share(rolled * casting.percent, 100)
                changes.wound_through_defences(state, victim, effect, amount, blame)
        case kinds.Drain() | kinds.Torment():
            if isinstance(effect, kinds.Torment) or state.is_alive(casting.caster):
                amount = life_taken(state, casting, effect, victim, luck, luck, luck)
                changes.wound(state, victim, amount, blame, "negative")
                if isinstance(effect, kinds.Drain):
                    changes.restore(state, state.creatures[casting.caster], luck.share(amount, 2))
        case kinds.Envenom():
            changes.envenom(state, victim, effect, blame.source)
        case kinds.Inflict():
            changes.inflict(state, victim, effect, power, blame.source, casting.percent)
        case kinds.Cure():
            for status in effect.statuses:
                changes.end_status(state, victim, status)
            if effect.poison:
                changes.cure_poison(state, victim)
        case kinds.Restore():
            hp, mp = (luck.roll(part, power) if part else 0 for part in (effect.hp, effect.mp))
            changes.restore(state, victim, hp, mp)
        case kinds.Knockback():
            _knock_back(state, casting, effect, victim)
        case kinds.Pull():
            _pull(state, casting, effect, victim)
        case _ if not defences.can_work(state, effect, victim):
            escape(state, casting, victim, "immune")
        case kinds.Banish():
            state.dying[victim.id] = evolve(blame, manner="banished")
        case kinds.Pacify() if luck.chance(defences.percent_pacified(effect, power, victim)):
            state.dying[victim.id] = evolve(blame, manner="pacified")
        case kinds.Pacify():
            escape(state, casting, victim, "resisted")
        case kinds.Polymorph():
            _transform(state, victim)


def grown(
    state: State, casting: Casting, effect: kinds.Damage, victim: Creature, luck: Luck
) -> int:
    """A roll of the dice, with whatever it grows with."""
    rolled = luck.roll(effect.dice, casting.power)
    match effect.grows_with:
        case "poison":
            return rolled * min(defences.TOP_POISON, victim.poison)
        case "nearness":
            steps = distance(casting.origin, victim.at)
            return rolled // 3 if steps <= 3 else 7 * rolled // (6 * steps)
        case "open-cells":
            return rolled + max(3, _open_cells_around(state, casting.caster, victim))
    return rolled


def _open_cells_around(state: State, caster: int, victim: Creature) -> int:
    """What the caster cannot see counts as open."""
    if not state.is_alive(caster):
        return 8
    viewer = state.creatures[caster]
    return sum(
        not (state.terrain(cell).solid and sees_wall(state.arena(viewer.at), cell))
        and not (cell in state.bodies and state.sees(viewer, state.bodies[cell]))
        for cell in filter(state.is_on_map, neighbours(victim.at))
    )


def life_taken(
    state: State,
    casting: Casting,
    effect: kinds.Drain | kinds.Torment,
    victim: Creature,
    rolling: Luck,
    scaling: Luck,
    resisting: Luck,
) -> int:
    if isinstance(effect, kinds.Torment):
        amount = scaling.share(max(0, victim.hp // 2 - 1) * casting.percent, 100)
    else:
        caster = state.creatures[casting.caster]
        drawn = scaling.share(rolling.roll(effect.dice, casting.power) * casting.percent, 100)
        amount = min(drawn, victim.hp, caster.max_hp - caster.hp)
    return resisting.share(amount * defences.percent_left(state.content, victim, "negative"), 100)


def _knock_back(state: State, casting: Casting, effect: kinds.Knockback, victim: Creature) -> None:
    """Running into a wall or a body hurts, and hurts the body too, unless it is a friend's."""
    luck, source = state.luck, casting.blame.source
    end, obstacle = pushed_to(state, victim, casting.origin, luck.roll(effect.cells, casting.power))
    if end != victim.at:
        changes.move(state, victim, end, "knockback")
    other = state.bodies.get(obstacle) if obstacle else None
    if not (other or (obstacle and state.terrain(obstacle).solid)):
        return
    is_friend = other and source and other.side == source.side
    for hurt in (victim, None if is_friend else other):
        if hurt and state.is_alive(hurt.id):
            amount = luck.roll(effect.collision, casting.power) - luck.below(hurt.scaled("ac") + 1)
            changes.wound(state, hurt, max(0, amount), evolve(casting.blame, cause="collision"))


def _pull(state: State, casting: Casting, effect: kinds.Pull, victim: Creature) -> None:
    """No friend is pulled. What a carrier pulls toward the caster goes to where that now is."""
    source, goal = casting.blame.source, casting.middle or casting.origin
    if effect.toward == "caster":
        is_carried = casting.blame.via and state.is_alive(casting.caster)
        goal = state.creatures[casting.caster].at if is_carried else casting.origin
    free = state.reach(casting.origin).difference(state.bodies)
    end = pulled_to(state, victim, victim.at, goal, middle(effect.cells, casting.power), free)
    if end != victim.at and not (source and source.side == victim.side):
        changes.move(state, victim, end, "pull")


def _transform(state: State, victim: Creature) -> None:
    forms = defences.other_forms(state, victim)
    form = forms[state.luck.below(len(forms))]
    victim.hp, victim.max_hp = max(1, victim.hp * form.hp // victim.max_hp), form.hp
    victim.kind, victim.build, victim.lent_spells = form.id, Build.of(form), ()
    state.deeds.append(deeds.transformed(victim.id, form.id))


def refund(state: State, casting: Casting, struck: list[Creature]) -> None:
    """A spell that lands on one who has overreached returns all its MP but one."""
    is_earned = any("overreached" in victim.traits for victim in struck)
    if is_earned and isinstance(casting.magic, kinds.Spell) and state.is_alive(casting.caster):
        changes.restore(state, state.creatures[casting.caster], mp=casting.magic.level - 1)
