"""What a cast or a blow would do, in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from crawl_py.content import magic as parts
from crawl_py.content import shapes
from crawl_py.content.magic import Magic, Spell
from crawl_py.content.pictures import STRONG, WEAK
from crawl_py.content.techniques import SEVERAL, TechniqueKind
from crawl_py.core.columns import width_of
from crawl_py.core.words import a, counted, sentence, tallied, the
from crawl_py.crawl.assist.pushes import PushIntoHarm, magic_into_harm, technique_into_harm
from crawl_py.crawl.assist.step_hints import Hint
from crawl_py.crawl.assist.wounds import Wound
from crawl_py.crawl.board import Figure, ids_of
from crawl_py.crawl.magic.chances import damage_range, past_guard
from crawl_py.crawl.magic.immunity import evident_futility
from crawl_py.crawl.magic.outcome import immune_foes
from crawl_py.crawl.rules.combat.odds import CERTAIN, percent
from crawl_py.crawl.screens.targeting.plan_marks import foreseen_combinations
from crawl_py.crawl.view import View
from crawl_py.engine.walking import can_stand
from crawl_py.geometry.point import Cells, bearing
from crawl_py.ui.paint import Line

Wording = Callable[[bool], Line]  # Given whether to be brief.
_TOO_CLOSE = "too close"


def fitted(width: int, wording: Wording) -> Line:
    """The full wording if it fits on one row, and otherwise the brief one."""
    line = wording(False)
    return line if width_of(line[0]) <= width else wording(True)


def framed(wording: Wording, head: str = "", tail: str = "") -> Wording:
    """With more words before and after it."""

    def whole(brief: bool) -> Line:
        text, colour = wording(brief)
        return " ".join(filter(None, (head, text, tail))), colour

    return whole


def weapon_forecast(
    hint: Hint,
    wounds: Sequence[Wound],
    *,
    brief: bool,
    parriers: Sequence[Figure] = (),
    extras: Sequence[str] = (),
) -> str:
    names = names_of([wound.foe for wound in wounds], brief)
    damage = span(n for wound in wounds for n in (wound.least, wound.most))
    chances = [wound.lands for wound in wounds]
    odds = "" if min(chances) == CERTAIN else f", {span(map(percent, chances))}%"
    remarks = _strengths(hint, brief, besides=parriers)
    if parriers and len(wounds) == 1:
        remarks.append("a lone victim parries half")
    elif parriers:
        remarks.append(f"{len(parriers)} wary {'parry' if len(parriers) > 1 else 'parries'} half")
    remarks += [*_guards(hint), *extras]
    return "; ".join([f"Hits {names} ({damage}{odds})", *remarks]) + "."


def technique_extras(
    view: View, technique: TechniqueKind, hint: Hint, wounds: Sequence[Wound], brief: bool
) -> list[str]:
    """What this use of it would do besides its blows."""
    content, outcome = view.content, hint.outcome
    extras = _into_harm(technique_into_harm(view, technique.knockback, hint, wounds), brief)
    if effect := technique.inflicts:
        strong = [foe for foe in outcome.victims if foe.at in outcome.strong]
        extras += _left_with(view, effect, strong)
    if technique.gains and len(outcome.victims) >= SEVERAL:
        extras.append(f"you are {content.statuses[technique.gains.status].adjective}")
    if technique.leaves and not brief:
        extras.append(f"leaves {a(content.terrain[technique.leaves.terrain].name)}")
    return extras


def _into_harm(pushes: Iterable[PushIntoHarm], brief: bool) -> list[str]:
    """As in `pushes orc into the web`."""
    foes: dict[tuple[str, str], list[Figure]] = {}
    for push in pushes:
        sure, unsure = ("pulls", "may pull") if push.is_pull else ("pushes", "may push")
        foes.setdefault((sure if push.is_sure else unsure, push.harm), []).append(push.foe)
    return [
        f"{verb} {len(some) if brief else names_of(some, brief)} into {the(harm)}"
        for (verb, harm), some in foes.items()
    ]


def _left_with(view: View, effect: parts.Inflict, foes: Iterable[Figure]) -> list[str]:
    chances = [chance for foe in foes if (chance := effect.chance_on(foe.stats.traits))]
    adjective = view.content.statuses[effect.status].adjective
    return (
        [f"{len(chances)} {'may be ' if min(chances) < 100 else ''}{adjective}"] if chances else []
    )


def _statuses_added(view: View, magic: Magic, hint: Hint) -> list[str]:
    """Those that refinements have brought, each with the foes that its own stage reaches."""
    if not (isinstance(magic, Spell) and view.refinements.taken):
        return []
    usual = view.content.unrefined.spells[magic.id].effects
    return [
        remark
        for stage, outcome in hint.outcome.by_stage(magic)
        for effect in stage.effects
        if isinstance(effect, parts.Inflict) and effect not in usual
        for remark in _left_with(view, effect, outcome.foes_of(hint.stance.caster))
    ]


def forecast(view: View, magic: Magic, power: int, hint: Hint, wounds: Sequence[Wound]) -> Wording:
    """In the brief one, foes of several kinds are counted, and those with a remark go unnamed."""
    if line := _without_victims(view, magic, power, hint):
        return lambda _: line
    outcome, caster = hint.outcome, hint.stance.caster
    combinations = foreseen_combinations(view, hint.stance, magic, outcome)
    pushes = magic_into_harm(view, magic, power, hint, wounds, combinations)
    statuses, guards = _statuses_added(view, magic, hint), _guards(hint, magic)
    remarks, friends = _remarks(magic, hint), outcome.friends_of(caster)

    def wording(brief: bool) -> Line:
        text = "; ".join(
            [
                _hits(view, magic, hint, wounds, brief),
                *_strengths(hint, brief),
                *statuses,
                *guards,
                *_aim_and_pull(magic, hint, brief),
                *_into_harm(pushes, brief),
                *_told(remarks, hint, brief),
                *_follow_up(magic, hint, brief),
                *sorted({each.deed for each in combinations.values()}),
                *([] if brief else _clouds_left(view, magic)),
            ]
        )
        if friends:
            names = ("YOU" if friend.id == caster.id else friend.name for friend in friends)
            return f"{text}. Also hits {', '.join(names)}!", "lightred"
        return f"{text}.", "white" if outcome.foes_of(caster) else "yellow"

    return wording


def _without_victims(view: View, magic: Magic, power: int, hint: Hint) -> Line | None:
    """For magic that cannot be cast, would be of no use, or is harmless."""
    outcome, caster = hint.outcome, hint.stance.caster
    if outcome.problem:
        return outcome.problem, "yellow"
    may_work = outcome.foes_of(caster) or not magic.hostile
    if may_work and (futility := evident_futility(view.content, caster, magic)):
        return futility, "yellow"
    if not magic.hostile:
        falls = f" It {_falls(magic)}." if magic.charge else ""
        return _harmless_effect(view, magic, power, hint) + falls, "white"
    return None


def misses(magic: Magic, hint: Hint) -> str:
    """Why a cast that hits nobody misses a foe in view, as a sentence; or nothing."""
    reasons = [] if hint.outcome.problem else _told(_remarks(magic, hint), hint, brief=False)
    return f"{sentence('; '.join(reasons))}." if reasons else ""


def span(numbers: Iterable[int]) -> str:
    low, *rest = sorted(set(numbers))
    return f"{low}-{rest[-1]}" if rest else str(low)


def repeat_hits(hint: Hint) -> dict[int, list[Figure]]:
    """The foes that are hit more than once, by how many times."""
    foes: dict[int, list[Figure]] = {}
    for foe in hint.outcome.foes_of(hint.stance.caster) if hint.hits > hint.count else ():
        if (times := hint.outcome.times_hit(foe)) > 1:
            foes.setdefault(times, []).append(foe)
    return foes


def how_often_all(hint: Hint) -> str:
    """As in `twice` or `3 times`, if that is so of every foe that is hit. Otherwise nothing."""
    for times, foes in repeat_hits(hint).items():
        if len(foes) == hint.count:
            return "twice" if times == 2 else f"{times} times"
    return ""


def _short_name(foe: Figure) -> str:
    """The Hellspider goes without her titles."""
    return foe.name.split()[-1] if foe.kind == "hellspider" else foe.name


def names_of(foes: list[Figure], brief: bool) -> str:
    names = tallied(map(_short_name, foes), articles=False)
    return counted(len(foes), "foe") if brief and len(names) > 1 else ", ".join(names)


def _harmless_effect(view: View, magic: Magic, power: int, hint: Hint) -> str:
    """What magic that has no victims will do."""
    shape, cells, arrivals = magic.shape, hint.outcome.cells, hint.outcome.arrivals
    if isinstance(shape, shapes.Familiar):
        damage = span(damage_range(magic, power, view.hero))
        shots = counted(span(shape.shots.bounds(power)), "shot")
        return f"A sphere can add {shots} of {damage} to yours."
    for effect in magic.effects:
        match effect:
            case parts.Inflict():
                status = view.content.statuses[effect.status]
                turns = counted(span(effect.turns.bounds(power)), "turn")
                return f"{status.description} Lasts {turns}."
            case parts.Summon():
                name = view.content.monsters[effect.monster].name
                allies = a(name) if len(arrivals) == 1 else counted(len(arrivals), name)
                return f"Calls {allies} for {counted(span(effect.turns.bounds(power)), 'turn')}."
            case parts.Fill():
                cloud = view.content.clouds[effect.cloud]
                if cloud.becomes and view.clouds.get(min(cells)) == cloud.id:
                    cloud = view.content.clouds[cloud.becomes]
                where = "there" if magic.aimed else "where you stand"
                return f"Leaves {a(cloud.name)} {where}."
            case parts.Dig():
                return f"Digs along {counted(len(cells), 'cell')}.{_falling_clingers(view, cells)}"
            case parts.Blink():
                return f"You will land {'here' if shape.is_destination else 'at random in sight'}."
    return "It affects only you."


def _hits(view: View, magic: Magic, hint: Hint, wounds: Sequence[Wound], brief: bool) -> str:
    board, caster, shape = hint.stance.board, hint.stance.caster, magic.shape
    foes = hint.outcome.foes_of(caster)
    if not foes:
        if immune_foes(board, caster, magic, hint.outcome):
            return "No effect"
        cloud = magic.barrier and view.content.clouds[magic.barrier.cloud]
        return f"Leaves {a(cloud.name)}, with no foe in it" if cloud else "Hits no foe"
    names = names_of(foes, brief)
    bounds = [n for wound in wounds for n in (wound.least, wound.most)]
    damage = span(bounds) if max(bounds) else ""
    each = " each" if len(foes) > 1 else ""
    # `bounds` is each foe's least and then most, so the odd places hold the most.
    if len(set(map(hint.outcome.strength_on, foes))) > 1:
        each = ""
    elif (
        len(tops := set(bounds[1::2])) > 1
        and magic.damage
        and (magic.damage.grows_with or not brief)
    ):
        each = f", at most {min(tops)} to some"
    match shape:
        case shapes.Fringe():
            harm = damage or _affliction(view, magic) or 0
            return f"Hits {names} ({harm}, now and each turn by the ice)"
        case shapes.Planted():
            return f"Hits {names} if still there after your next action ({damage or 0}{each})"
        case shapes.Homing():
            return f"Steers after {names} ({damage or 0} at this distance)"
    if not damage and any(isinstance(effect, parts.Torment) for effect in magic.effects):
        return f"Too near death to be hurt: {names}"
    if not damage and (fill := next((e for e in magic.effects if isinstance(e, parts.Fill)), None)):
        return f"Covers {names} in {a(view.content.clouds[fill.cloud].name)}"
    names += f" {often}" if (often := how_often_all(hint)) else ""
    names += " if still there" if magic.charge else ""
    chances = [wound.lands for wound in wounds]
    what = f"{damage}{each}" if damage else _affliction(view, magic)
    is_sure_hit = shape.anchored and min(chances) == CERTAIN and what
    odds = "" if is_sure_hit else f"{span(map(percent, chances))}%"
    verb = "Pulls" if magic.only_pulls else "Hits"
    return f"{verb} {names} ({', '.join(filter(None, (what, odds)))})"


def _aim_and_pull(magic: Magic, hint: Hint, brief: bool) -> list[str]:
    """The foe that it has chosen, told by its bearing since names are shared; and who moves."""
    outcome, remarks = hint.outcome, []
    if outcome.target:
        name = "" if brief else f"at {_short_name(hint.stance.board.bodies()[outcome.target])}, "
        remarks.append(f"aims {name}{bearing(hint.cell, outcome.target)}")
    has_room = not (brief and remarks)  # The map shows where they land.
    if magic.pull and has_room and not (magic.only_pulls or magic.shape.delayed):
        remarks.append(f"pulls {len(outcome.landings) or 'nobody'}")
    return remarks


def _falls(magic: Magic) -> str:
    return f"falls after {counted(magic.charge, 'more turn')}"


def _strengths(hint: Hint, brief: bool, besides: Sequence[Figure] = ()) -> list[str]:
    """Who stands where the shape is strong, and who where it is weak."""
    outcome, foes = hint.outcome, hint.outcome.foes_of(hint.stance.caster)
    are_alike = len({foe.name for foe in foes}) == 1  # Names would not tell them apart.
    remarks = []
    for how, strength in (("strongly", STRONG), ("weakly", WEAK)):
        some = [foe for foe in foes if outcome.strength_on(foe) == strength and foe not in besides]
        if some and len(some) == len(foes):
            remarks.append(f"all {how}" if len(some) > 1 else how)
        elif some:
            remarks.append(f"{len(some) if brief or are_alike else names_of(some, brief)} {how}")
    return remarks


def _guards(hint: Hint, magic: Magic | None = None) -> list[str]:
    """The numbers allow for a guard already. This says why they are low or high."""
    caster = hint.stance.caster
    shares = ((foe, past_guard(caster, foe, magic)) for foe in hint.outcome.foes_of(caster))
    return [
        "into a shield" if foe.shield else "into her guard" if share < 100 else "she is open"
        for foe, share in shares
        if share != 100
    ]


def _affliction(view: View, magic: Magic) -> str:
    statuses = (effect.status for effect in magic.effects if isinstance(effect, parts.Inflict))
    return next((view.content.statuses[status].adjective for status in statuses), "")


def _remarks(magic: Magic, hint: Hint) -> dict[str, list[Figure]]:
    """Who is hit again, and why a foe that looks as if it should suffer will not."""
    board, caster, outcome, shape = hint.stance.board, hint.stance.caster, hint.outcome, magic.shape
    foes = [body for body in board.bodies().values() if body.side != caster.side]
    victims, touched = outcome.foes_of(caster), ids_of(outcome.victims)
    inner = shape.inner if isinstance(shape, shapes.Annulus) else shape.min_range
    missed = [foe for foe in foes if foe.id not in touched]
    saps = any(isinstance(effect, parts.Drain | parts.Torment) for effect in magic.effects)
    element = magic.damage.element if magic.damage else "negative" if saps else "physical"
    repeats = {} if how_often_all(hint) else repeat_hits(hint)
    return {
        **{"twice" if n == 2 else f"hit {n} times": some for n, some in repeats.items()},
        _TOO_CLOSE: [foe for foe in missed if board.metric.distance(caster.at, foe.at) < inner],
        "immune": immune_foes(board, caster, magic, outcome),
        "resistant": [foe for foe in victims if foe.stats.resist.get(element, 0) > 0],
    }


def _told(remarks: Mapping[str, list[Figure]], hint: Hint, brief: bool) -> list[str]:
    """A short row has no room both for the foe that it chose and for those that it passed over."""
    left_out = _TOO_CLOSE if brief and hint.outcome.target else None
    return [
        f"{len(some) if brief else names_of(some, brief)} {remark}"
        for remark, some in remarks.items()
        if some and remark != left_out
    ]


def _follow_up(magic: Magic, hint: Hint, brief: bool) -> list[str]:
    if magic.charge:
        return [f"falls in {counted(magic.charge, 'turn')}" if brief else _falls(magic)]
    if isinstance(magic.shape, shapes.Ring):
        return [f"grows to {magic.shape.outer} as you stay put"]
    if allies := len(hint.outcome.arrivals):
        return [f"calls {counted(allies, 'ally')}"]
    repeats = magic.repeats if isinstance(magic, Spell) and hint.count else 0
    return [f"wait for up to {counted(repeats, 'more shot')}"] if repeats else []


def _clouds_left(view: View, magic: Magic) -> list[str]:
    """Of magic that also wounds. Otherwise the cloud is all that its summary tells of."""
    fills = (e for e in magic.effects if isinstance(e, parts.Fill) and not e.only_fuel)
    return [f"leaves {a(view.content.clouds[fill.cloud].name)}" for fill in fills if magic.damage]


def _falling_clingers(view: View, dug: Cells) -> str:
    walls = {cell for cell in dug if view.grid[cell].diggable}
    clingers = (foe for foe in view.foes if not can_stand(foe.stats.traits, view.grid[foe.at]))
    falling = [foe for foe in clingers if walls.intersection(view.board.metric.neighbours(foe.at))]
    return f" That is the wall that holds {names_of(falling, brief=False)}!" if falling else ""
