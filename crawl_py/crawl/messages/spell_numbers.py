"""A spell's numbers in words, for its description and for the manual."""

from crawl_py.content import magic as kinds
from crawl_py.content import shapes
from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Effect, Magic, Spell
from crawl_py.content.pictures import STRONG, WEAK
from crawl_py.core.dice import Formula
from crawl_py.core.words import a, bare, counted, listed
from crawl_py.crawl.magic.chances import grown

_ARMOUR = {
    "full": "",
    "half": ", against half AC",
    "triple": ", against triple AC",
    "none": ", ignoring AC",
}
_GROWTH = {
    "open-cells": " Each empty cell around the target, from 3 to 8, is 1 of that.",
    "nearness": " That is within 3 cells; at 6 it is 7/12 as much.",
    "poison": " That is for each level of poison.",
}


def formula_span(formula: Formula, power: int) -> str:
    low, high = formula.bounds(power)
    return str(low) if low == high else f"{low}-{high}"


def facts(content: Content, magic: Magic, power: int, reach: int) -> list[str]:
    """One sentence each. `reach` is the shape's range for this caster."""
    lines = [_own_aim(magic.shape)]
    for number, stage in enumerate(magic.stages):
        subject = "its victim " if stage.hostile else "you "
        length = reach if stage.shape == magic.shape else stage.shape.reach(power)
        if len(magic.stages) > 1:
            on_you = ", on you" if isinstance(stage.shape, shapes.Caster) else ""
            lines.append(f"Stage {number + 1}{on_you}:")
        lines.append(_extent(stage, power, length))
        lines += (_effect(content, effect, power, subject) for effect in stage.effects)
    if magic.charge:
        turns = counted(magic.charge, "more turn")
        lines.append(f"It marks its cells at once, and falls on them after {turns}.")
    lines.append(_by_distance(magic))
    if magic.hit and not magic.shape.anchored:
        lines.append(f"It can be dodged (accuracy {magic.hit.typical(power)}).")
    elif magic.hex:
        lines.append(f"MR resists it (strength {magic.hex.typical(power)}).")
    elif magic.damage:
        lines.append("It never misses." if magic.shape.anchored else "It cannot be dodged.")
    if isinstance(magic, Spell) and magic.shape.anchored and not magic.innate:
        lines.append("You can stride with it.")
        hits_several = any(s.hostile and not _hits_only_one(s.shape) for s in magic.stages)
        if hits_several and magic.level > 1 and not magic.charge:
            lines.append(f"Each foe past the first returns 1 MP, up to {magic.level - 1}.")
    allies = ["allies"] if magic.spares_allies else []
    if spared := allies + [f"the {trait}" for trait in magic.spares]:
        lines.append(f"It spares {listed(spared)}.")
    if isinstance(magic, Spell) and magic.stepdown:
        lines.append(f"Power above {magic.stepdown} counts for less and less.")
    if isinstance(magic, Spell) and magic.repeats:
        times = counted(magic.repeats, "more time")
        lines.append(f"Waiting fires it up to {times}, for 1 MP each.")
    return [line for line in lines if line]


def _own_aim(shape: shapes.Shape) -> str:
    if shape.target == "densest":
        return "It aims itself at the foe where it hits most; of equals, the nearest."
    tie = "of equals, the one with least HP"
    return f"It aims itself at the {shape.target} foe; {tie}." if shape.target else ""


def _by_distance(magic: Magic) -> str:
    """Where it is weak, and where strong."""
    marks, parts = magic.by_distance, []
    for strength, words in ((WEAK, "half"), (STRONG, "half as much again")):
        at = [str(n) for n in range(1, len(marks) + 1) if magic.strength_at(n) == strength]
        if at:
            onward = " or more" if at[-1] == str(len(marks)) else ""
            parts.append(f"{words} at distance {listed(at)}{onward}")
    return f"It does {', and '.join(parts)}." if parts else ""


def _extent(magic: Magic, power: int, reach: int) -> str:
    shape = magic.shape
    span = f"Range {shape.min_range} to {reach}" if shape.min_range > 1 else f"Range {reach}"
    match shape:
        case shapes.Caster() | shapes.Beside() | shapes.Tainted():
            return ""
        case shapes.Annulus():
            if reach > shape.inner:
                return f"It covers distances {shape.inner} to {reach}."
            return f"It covers distance {reach}."
        case shapes.Wisps():
            wisps = counted(shape.count, "wisp")
            return f"Each of {wisps} flies up to {counted(reach, 'cell')}, at once."
        case shapes.Pattern() if shape.turns_to_face:
            return f"It turns to face any of {len(shape.pictures)} directions."
        case shapes.Pattern(aim="none"):
            return "It lies around you, as drawn."
        case shapes.Pattern(aim="direction"):
            return f"{span}. It turns toward its aim."
        case shapes.Smite() if shape.radius:
            return f"{span}. It covers all within {shape.radius} of the aim."
        case shapes.Pattern():
            return f"{span}. Its middle lies on the aim, and its top points away from you."
        case shapes.Fringe():
            turns = counted(formula_span(shape.turns, power), "turn")
            return f"It coats walls within {reach}, and works at once, then each turn for {turns}."
        case shapes.Star(bounces=True):
            return f"{span}. Its rays bounce off walls, and pass you by."
        case shapes.Ring():
            return f"It spreads to distance {reach}."
        case shapes.Chain():
            hops = counted(shape.arcs.typical(power), "time")
            return f"It strikes your neighbours and hops on {hops}, but not past one who resists."
        case shapes.Familiar():
            return f"It has {counted(formula_span(shape.shots, power), 'shot')}."
    return f"{span}."


def _effect(content: Content, effect: Effect, power: int, subject: str) -> str:
    match effect:
        case kinds.Damage():
            return _damage(effect, power)
        case kinds.Drain():
            return f"It drains {formula_span(effect.dice, power)} HP."
        case kinds.Envenom():
            return f"It adds {counted(effect.levels, 'level')} of poison."
        case kinds.Inflict():
            status = content.statuses[effect.status]
            odds = f"{effect.chance}% of the time, " if effect.chance < 100 else ""
            whom = f"the {effect.only} " if effect.only else subject
            tick = status.each_turn
            harm = f" {_damage(tick, power).removesuffix('.')}, each turn." if tick else ""
            turns = formula_span(effect.turns, power)
            lasts = f"for {counted(turns, 'turn')}.{odds_on_uniques(effect)}"
            return f"It leaves {whom}{status.adjective} {odds}{lasts}{harm}"
        case kinds.Restore():
            parts = ((effect.hp, "HP"), (effect.mp, "MP"))
            gains = [f"{formula_span(formula, power)} {unit}" for formula, unit in parts if formula]
            return f"It restores {listed(gains)}." if gains else ""
        case kinds.Knockback():
            crash = formula_span(effect.collision, power)
            cells = counted(formula_span(effect.cells, power), "cell")
            return f"It pushes up to {cells}, and a collision does {crash}."
        case kinds.Pull():
            goal = "you" if effect.toward == "caster" else "its middle"
            cells = counted(effect.cells.typical(power), "cell")
            return f"It pulls foes up to {cells} toward {goal}."
        case kinds.Fill():
            cloud = content.clouds[effect.cloud]
            cloud = content.clouds[cloud.becomes or cloud.id]
            hazard, turns = cloud.hazard, counted(formula_span(effect.turns, power), "turn")
            harm = f", which does {formula_span(hazard.damage.dice, 0)} a turn" if hazard else ""
            return f"It makes {a(cloud.name)} for {turns}{harm}."
        case kinds.Summon():
            kind = content.monsters[effect.monster]
            hd = max(1, effect.hd.typical(power)) if effect.hd else kind.hd
            ally = f"Each {bare(kind.name)} has {max(1, kind.hp * hd // kind.hd)} HP"
            turns = counted(formula_span(effect.turns, power), "turn")
            return f"{ally} and stays {turns}. You can keep {effect.limit}."
        case kinds.Pacify():
            return f"The chance is {effect.strength.typical(power)} out of its HP, up to 90%."
    return ""


def odds_on_uniques(effect: kinds.Inflict) -> str:
    """A sentence to follow another, or nothing."""
    return f" On a unique, only {effect.chance_on_uniques}%." if effect.uniques_resist else ""


def damage_bounds(damage: kinds.Damage, power: int) -> tuple[int, int]:
    """At close range, and for one level of poison."""
    low, high = damage.dice.bounds(power)
    return (
        grown(damage, low, open_cells=0, distance=1, poison=1),
        grown(damage, high, open_cells=8, distance=1, poison=1),
    )


def _damage(damage: kinds.Damage, power: int) -> str:
    low, high = damage_bounds(damage, power)
    element = "" if damage.element == "physical" else f" {damage.element}"
    element = f", {damage.share}% of it{element}" if element and damage.share < 100 else element
    growth = _GROWTH.get(damage.grows_with or "", "")
    return f"Damage {low}-{high}{element}{_ARMOUR[damage.armour]}.{growth}"


def _hits_only_one(shape: shapes.Shape) -> bool:
    return shape.blast_radius == 0 or (shape.stops_at_a_body and shape.blast_radius is None)
