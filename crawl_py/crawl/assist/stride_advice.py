"""Which stride to advise: the one that does most for its time, unless it draws many more blows."""

from collections.abc import Iterable, Mapping
from functools import cached_property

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

    @property
    def aut(self) -> int:
        return self.option.aut if self.option else TURN


class StrideAdvice(Advice):
    """The blows that a stride draws are costly to count, so that waits until it matters."""

    def __init__(
        self, view: View, standing: Attack, strides: Iterable[Attack], waiting: Hint | None = None
    ) -> None:
        self._view = view
        self._attacks = {attack.hint: attack for attack in (standing, *strides)}
        now, *hints = self._attacks
        is_worth_a_turn = waiting and all(waiting.merit > hint.merit for hint in hints)
        super().__init__(now, hints, waiting if is_worth_a_turn else None)
        self._rates = _rates(view, self._attacks)
        self._blows: dict[tuple[Hint, int], int] = {}

    def rank(self, hint: Hint) -> tuple[int, ...]:
        """Of equal strides, the one that draws fewest blows is best."""
        return self._is_prudent(hint), self._rates[hint], -self._extra_blows(hint)

    @property
    def prudent(self) -> list[Hint]:
        """The safe strides that hit and draw few more blows, the best first."""
        return [hint for hint in self.steps if self._is_prudent(hint)]

    @cached_property
    def better_steps(self) -> list[Hint]:
        better = [hint for hint in self.hints if self._beats(hint, self.now)]
        by_rate = sorted(better, key=self._rates.__getitem__, reverse=True)
        best = next(filter(self._is_prudent, by_rate), None)
        as_good = [hint for hint in better if best and not self._beats(best, hint)]
        return sorted(filter(self._is_prudent, as_good), key=self.rank, reverse=True)

    def _beats(self, hint: Hint, other: Hint) -> bool:
        return self._rates[hint] * 100 > self._rates[other] * _CLEARLY_BETTER

    def _is_prudent(self, hint: Hint) -> bool:
        if not (hint.count and hint.is_advisable):
            return False
        return self.now.unsafe or self._extra_blows(hint) <= _MOST_EXTRA_BLOWS

    def _extra_blows(self, hint: Hint) -> int:
        """Both are counted over the stride's time, or its length alone would tell against it."""
        if not hint.count:
            return 0
        aut = self._attacks[hint].aut
        for each in (hint, self.now):
            if (each, aut) not in self._blows:
                attack = self._attacks[each]
                self._blows[each, aut] = _blows(self._view, self._striking_distances, attack, aut)
        return self._blows[hint, aut] - self._blows[self.now, aut]

    @cached_property
    def _striking_distances(self) -> dict[int, float]:
        longest = max(attack.aut for attack in self._attacks.values())
        return {foe.id: striking_distance(self._view, foe, longest) for foe in self._view.foes}


def _rates(view: View, attacks: Mapping[Hint, Attack]) -> dict[Hint, int]:
    """What each is worth for its time. One that cannot be advised is worth nothing."""
    worths = {hint: _worth(attack) for hint, attack in attacks.items()}
    if any(worths.values()):
        worths = {hint: worths[hint] + _storm_worth(view, a) for hint, a in attacks.items()}
    else:  # A hex does no damage, so go by whom it covers, and how well.
        worths = {hint: max(hint.force, hint.count) for hint in attacks}
    return {h: worths[h] * 1000 // a.aut if h.is_advisable else 0 for h, a in attacks.items()}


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
    blows, outcome, distance = [], attack.hint.outcome, view.board.metric.distance
    for foe in map(outcome.after_cast, view.foes):
        if distance(foe.at, cell) > striking_distances[foe.id]:
            continue
        harm = harms.get(foe.id)
        pushed, survives = int(attack.pushes and bool(harm)), CERTAIN - (harm.kill if harm else 0)
        swings = blows_from(view, foe, cell, aut, pushed, outcome.strong_now)
        blows.append(swings * survives // CERTAIN)
    room = sum(not view.grid[c].solid for c in view.board.metric.neighbours(cell))
    return sum(sorted(blows, reverse=True)[:room])
