"""The same fights under each policy, and the report."""

from collections.abc import Sequence
from typing import Any

from crawl_py.core.percentages import whole_percent
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.bot.policy import DEFAULT_POLICY, POLICIES
from crawl_py.crawl.game import Game
from crawl_py.crawl.setup import Setup
from crawl_py.tools.bots.fights.playing import FightTally, play_fight

COMPARED = ("footwork", "standing", "jitter", "retreating", "hasty")

_COUNTS = ("deaths", "wins", "unfinished", "turns", "hp_lost")
_HINT_GROUPS = {
    "taken": "on the strides that the bot took",
    "shown": "on a random stride each turn",
}


@frozen
class Study:
    """The seed picks the number of `foes`, so that a fight is the same in any batch.

    With a `boss`, it is that fight with the Hellspider instead.
    """

    place: str
    foes: range
    policies: tuple[str, ...]
    boss: int | None = None
    wands: bool = False

    def play(self, setup: Setup) -> dict[str, FightTally]:
        if self.boss:
            game = Game.boss_fight(setup, self.boss, wands=self.wands)
        else:
            game = Game.fight(setup, self.place, Rng(setup.seed, "foes").choice(self.foes))
        return {
            name: play_fight(game.copy(), POLICIES[name], checks_hints=name == DEFAULT_POLICY)
            for name in self.policies
        }

    def report_on(self, fights: Sequence[dict[str, FightTally]], seconds: float) -> dict[str, Any]:
        totals = {policy: FightTally() for policy in self.policies}
        for fight in fights:
            for policy, tally in fight.items():
                totals[policy].add(tally)
        policies = {policy: _figures(total) for policy, total in totals.items()}
        rates = {policy: figures["damage_per_mp"] for policy, figures in policies.items()}
        best, hints = (
            rates.pop(DEFAULT_POLICY, None),
            totals.get(DEFAULT_POLICY, FightTally()).hints,
        )
        return {
            "fights": len(fights),
            "place": self.place,
            "foes": [self.foes[0], self.foes[-1]],
            **({"boss": self.boss, "wands": self.wands} if self.boss else {}),
            "policies": policies,
            "ratios": {policy: _share(best, rate) for policy, rate in rates.items()},
            "hints": {g: {"count": hints[g], "true": hints[f"{g}_true"]} for g in _HINT_GROUPS},
            "seconds": seconds,
        }


def _share(part: float | None, whole: float | None) -> float | None:
    return round(part / whole, 3) if part is not None and whole else None


def _figures(total: FightTally) -> dict[str, Any]:
    def spending(damage: int, mp: int) -> dict[str, Any]:
        return {"damage": damage, "mp": mp, "damage_per_mp": _share(damage, mp)}

    return {
        **{key: total.counts[key] for key in (*_COUNTS, "attacks", "strides")},
        "stride_share": _share(total.counts["strides"], total.counts["attacks"]),
        **spending(total.damage.total(), total.mp.total()),
        "spells": {s: spending(total.damage[s], total.mp[s]) for s in sorted(total.mp)},
    }


def report_lines(report: dict[str, Any]) -> list[str]:
    columns = list(report["policies"].values())

    def row(title: str, cells: Sequence[object]) -> str:
        return f"{title:<20}" + "".join(f"{cell!s:>12}" for cell in cells)

    def rate(figures: dict[str, Any] | None) -> str:
        return f"{figures['damage_per_mp']:.2f}" if figures and figures["mp"] else "-"

    def with_a_step(figures: dict[str, Any]) -> str:
        attacks = figures["attacks"]
        return f"{whole_percent(figures['strides'], attacks)}%" if attacks else "-"

    foes = "-".join(map(str, dict.fromkeys(report["foes"])))
    if "boss" in report:
        foes = f"the Hellspider, {'with' if report['wands'] else 'without'} wands"
    lines = [
        f"fights: {report['fights']}, place: {report['place']}, foes: {foes} "
        f"({report['seconds']} s)",
        row("", list(report["policies"])),
        *(row(key.replace("hp_", "HP "), [column[key] for column in columns]) for key in _COUNTS),
        row("attacks with a step", [with_a_step(column) for column in columns]),
    ]
    lines.append(row("damage per MP", [rate(column) for column in columns]))
    for spell in sorted({spell for column in columns for spell in column["spells"]}):
        lines.append(row(f"  {spell}", [rate(column["spells"].get(spell)) for column in columns]))
    for group, where in _HINT_GROUPS.items():
        count, true = report["hints"][group]["count"], report["hints"][group]["true"]
        if count:
            share = whole_percent(true, count)
            lines.append(f"Hints that came true, {where}: {true} of {count} ({share}%).")
    return lines
