"""Which stride to advise: the one that does most for its time, unless it draws many more blows."""

from collections.abc import Iterable, Mapping
from functools import partial

from crawl_py.core.records import frozen
from crawl_py.crawl.assist.exposure import blows_from, striking_distance
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.assist.step_hints import Advice, Hint
from crawl_py.crawl.assist.storms import storm_after
from crawl_py.crawl.rules.combat.odds import CERTAIN
from crawl_py.crawl.view import View
from crawl_py.engine.components import TURN

_CLEARLY_BETTER = 110  # As a percentage of what standing does in the same time.
_MOST_EXTRA_BLOWS = 20  # In tenths, as `blows_from` counts them.


@frozen
class Attack:
    """From one cell. There is no `option` if a weapon has nobody to strike from there."""

    hint: Hint
    option: Option | None
    pushes: bool = False


@frozen
class StrideAdvice(Advice):
    """`prudent` are the safe strides that hit and draw few more blows, the best first."""

    prudent: tuple[Hint, ...]
    advised: tuple[Hint, ...]

    @property
    def better_steps(self) -> list[Hint]:
        return list(self.advised)


def advise_strides(
    view: View, standing: Attack, strides: Iterable[Attack], waiting: Hint | None = None
) -> StrideAdvice:
    """Of equal strides, the one that draws fewest blows comes first."""
    attacks = {attack.hint: attack for attack in (standing, *strides)}
    now, *steps = attacks
    worths = {hint: _worth(attack) for hint, attack in attacks.items()}
    if any(worths.values()):
        worths = {hint: worths[hint] + _storm_worth(view, a) for hint, a in attacks.items()}
    else:  # A hex does no damage, so go by whom it covers, and how well.
        worths = {hint: max(hint.force, hint.count) for hint in attacks}
    auts = {hint: a.option.aut if a.option else TURN for hint, a in attacks.items()}
    rates = {h: worths[h] * 1000 // auts[h] if h.is_advisable else 0 for h in attacks}
    # Both are counted over the stride's time, or its length alone would tell against it.
    hitting = [hint for hint in steps if hint.count]
    longest = max(auts.values())
    blows = partial(_blows, view, {f.id: striking_distance(view, f, longest) for f in view.foes})
    if_standing = {aut: blows(standing, aut) for aut in {auts[hint] for hint in hitting}}
    extra_blows = {h: blows(attacks[h], auts[h]) - if_standing[auts[h]] for h in hitting}

    def is_prudent(hint: Hint) -> bool:
        if not (hint.count and hint.is_advisable):
            return False
        return now.unsafe or extra_blows[hint] <= _MOST_EXTRA_BLOWS

    def beats(hint: Hint, other: Hint) -> bool:
        return rates[hint] * 100 > rates[other] * _CLEARLY_BETTER

    steps.sort(key=lambda h: (is_prudent(h), rates[h], -extra_blows.get(h, 0)), reverse=True)
    prudent = tuple(filter(is_prudent, steps))
    advised = tuple(hint for hint in prudent if beats(hint, now) and not beats(prudent[0], hint))
    is_worth_a_turn = waiting and all(waiting.merit > hint.merit for hint in steps)
    return StrideAdvice(now, tuple(steps), waiting if is_worth_a_turn else None, prudent, advised)


def _worth(attack: Attack) -> int:
    """In hundredths of an HP. A kill adds the foe's full HP, as a measure of the threat it ends."""
    if not attack.option:
        return 0
    harms = attack.option.harms
    return sum(
        min(harm.mean, 100 * foe.hp) + 100 * foe.max_hp * harm.kill // CERTAIN
        for foe in attack.option.outcome.victims
        if (harm := harms.get(foe.id))
    )


def _storm_worth(view: View, attack: Attack) -> int:
    """Its damage to the HP that the attack leaves. After a push, nobody can say where it falls."""
    hint = attack.hint
    if (
        not attack.option
        or attack.pushes
        or not (storm := storm_after(view, hint.cell, hint.outcome))
    ):
        return 0
    dealt = {foe: harm.mean for foe, harm in attack.option.harms.items()}
    return sum(
        min(harm.mean, max(0, 100 * foe.hp - dealt.get(foe.id, 0))) for foe, harm in storm.harms
    )


def _blows(view: View, striking_distances: Mapping[int, float], attack: Attack, aut: int) -> int:
    """From the survivors, in tenths. No more foes strike than there are open cells around."""
    cell, harms = attack.hint.cell, attack.option.harms if attack.option else {}
    blows, outcome = [], attack.hint.outcome
    for foe in map(outcome.after_cast, view.foes):
        if view.board.metric.distance(foe.at, cell) > striking_distances[foe.id]:
            continue
        harm = harms.get(foe.id)
        pushed, survives = int(attack.pushes and bool(harm)), CERTAIN - (harm.kill if harm else 0)
        swings = blows_from(view, foe, cell, aut, pushed, outcome.strong_now)
        blows.append(swings * survives // CERTAIN)
    room = sum(not view.grid[c].solid for c in view.board.metric.neighbours(cell))
    return sum(sorted(blows, reverse=True)[:room])
