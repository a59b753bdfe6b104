"""What a spell's dice roll, before armour, at each power."""

from collections.abc import Iterable, Iterator
from typing import Any

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Damage, Drain, Effect, Fill, Inflict, Knockback, Spell
from crawl_py.crawl.components import Talent
from crawl_py.crawl.magic.plan import range_of
from crawl_py.crawl.messages.diagrams import model_caster
from crawl_py.crawl.messages.spell_numbers import damage_bounds, facts
from crawl_py.crawl.rules.combat.odds import spell_power

_POWERS = (10, 25, 50, 100, 200)


def capped_power(spell: Spell, power: int) -> int:
    return spell_power(Talent(fixed_power=power), spell)


def by_power(content: Content, spell: Spell, usual: int) -> list[dict[str, Any]]:
    """At round powers up to its cap, and at the `usual` one."""
    rows = []
    for power in sorted({min(spell.cap, power) for power in (*_POWERS, usual)}):
        felt = capped_power(spell, power)
        reach, (least, most) = range_of(model_caster(), spell, felt), _bounds(spell.effects, felt)
        damage = {"least": least, "most": most, "mean": (least + most) / 2}
        words = facts(content, spell, felt, reach)
        rows.append({"power": power, "range": reach, **damage, "facts": words})
    return rows


def direct_roll(spell: Spell, power: int) -> float:
    """The mean of all that one hit rolls, on a cell of full strength."""
    return _mean(spell.effects, capped_power(spell, power))


def heaviest_roll(content: Content, spell: Spell, power: int) -> float:
    """The direct roll, or that of a collision, cloud or status that it causes, if that is more."""
    later = _later_rolls(content, spell.effects, capped_power(spell, power))
    return max([direct_roll(spell, power), *later])


def _later_rolls(content: Content, effects: Iterable[Effect], power: int) -> Iterator[float]:
    for effect in effects:
        match effect:
            case Knockback():
                yield sum(effect.collision.bounds(power)) / 2
            case Fill():
                cloud = content.clouds[effect.cloud]
                if hazard := content.clouds[cloud.becomes or cloud.id].hazard:
                    yield _mean([hazard.damage], 0)
            case Inflict():
                status = content.statuses[effect.status]
                yield _mean([status.each_turn] if status.each_turn else [], power)
                yield _mean(status.on_death, power)


def _mean(effects: Iterable[Effect], power: int) -> float:
    return sum(_bounds(effects, power)) / 2


def _bounds(effects: Iterable[Effect], power: int) -> tuple[int, int]:
    each = [
        damage_bounds(effect, power) if isinstance(effect, Damage) else effect.dice.bounds(power)
        for effect in effects
        if isinstance(effect, Damage | Drain)
    ]
    return sum(least for least, _ in each), sum(most for _, most in each)
