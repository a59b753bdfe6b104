"""What a batch of solo bot games says about balance."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean, median
from typing import Any

from attrs import asdict

from crawl_py.core.columns import padded
from crawl_py.core.intervals import mean_of, mean_text, win_rate
from crawl_py.core.percentages import whole_percent
from crawl_py.crawl.bot_games import Fight, Result
from crawl_py.engine.bot_game import count_failures

_LISTED = 5


def _shares(counts: Counter[str]) -> dict[str, float]:
    return {name: round(count / counts.total(), 3) for name, count in counts.most_common() if count}


def _group(results: Sequence[Result]) -> dict[str, Any]:
    damage: Counter[str] = Counter()
    for result in results:
        damage.update(result.spell_damage)
    return win_rate([result.outcome for result in results]) | {
        "depth": mean_of([result.depth for result in results]),
        "killers": _shares(Counter(result.killer for result in results if result.killer)),
        "spell_damage": _shares(damage),
    }


def _fights(fights: Sequence[Fight]) -> dict[str, Any]:
    """Casts and turns are of those won. The other figures are of all."""
    won = [fight for fight in fights if fight.won]
    harm, turns = sum(fight.harm for fight in fights), sum(fight.turns for fight in fights)
    return {
        "fought": len(fights),
        "casts": mean_of([fight.casts for fight in won]),
        "turns": mean_of([fight.turns for fight in won]),
        "hp_lost": mean_of([fight.hp_lost for fight in fights]),
        "deaths": sum(fight.died for fight in fights),
        "harm_per_turn": round(harm / max(1, turns), 1),
    }


def _games_and_wins(
    results: Sequence[Result], chosen: Callable[[Result], Sequence[str]]
) -> dict[str, dict[str, int]]:
    """For each id that was `chosen`, those in most games first."""
    games = Counter(each for result in results for each in chosen(result))
    wins = Counter(each for r in results if r.outcome == "won" for each in chosen(r))
    return {each: {"games": count, "wins": wins[each]} for each, count in games.most_common()}


def _variety(results: Sequence[Result]) -> dict[str, float | None]:
    """How alike the winners' refinements are. Each is None if there are too few winners to say."""
    winners = [result for result in results if result.outcome == "won"]
    wins = Counter(each for winner in winners for each in winner.refinements)
    overlaps = [
        2 * len({*one.refinements} & {*other.refinements}) / held
        for one, other in combinations(winners, 2)
        if one.background == other.background
        if (held := len(one.refinements) + len(other.refinements))
    ]
    return {
        "refinement_overlap": round(fmean(overlaps), 3) if overlaps else None,
        "top_refinement_share": round(max(wins.values()) / len(winners), 3) if wins else None,
    }


def _routes(results: Sequence[Result]) -> int:
    """A game that ended above the fork still has both ways, so it may be another game's route."""
    held = {frozenset(result.branches) for result in results}
    return sum(not any(other < branches for other in held) for branches in held)


def _winners(results: Sequence[Result]) -> dict[str, float | None]:
    """Each share is of all that they found together. None, if there is nothing to go on."""
    won = [result for result in results if result.outcome == "won"]

    def share(left: Iterable[int], found: Iterable[int]) -> float | None:
        return round(sum(left) / whole, 3) if (whole := sum(found)) else None

    return {
        "median_turns_won": median(result.turns for result in won) if won else None,
        "gold_left_share": share((r.gold_left for r in won), (r.gold_found for r in won)),
        "charges_left_share": share((r.charges_left for r in won), (r.charges_found for r in won)),
    }


def _winners_line(report: Mapping[str, Any]) -> str:
    if report["median_turns_won"] is None:
        return "winners: none"
    shares = report["gold_left_share"], report["charges_left_share"]
    gold, charges = ("none" if share is None else f"{whole_percent(share)}%" for share in shares)
    left = f"left {gold} of their gold and {charges} of their wand charges"
    return f"winners: {report['median_turns_won']:.0f} turns at the median; {left}"


def balance(results: Sequence[Result]) -> dict[str, Any]:
    backgrounds = dict.fromkeys(result.background for result in results)
    fights = [fight for result in results for fight in result.fights]
    return _group(results) | {
        **_winners(results),
        "ended_on_first_level": sum(r.outcome == "died" and r.depth == 1 for r in results),
        "backgrounds": {b: _group([r for r in results if r.background == b]) for b in backgrounds},
        "powers": dict(Counter(p for result in results for p in result.powers).most_common()),
        "routes": _routes(results),
        **_variety(results),
        "refinements": _games_and_wins(results, lambda result: result.refinements),
        "gods": _games_and_wins(results, lambda result: [result.god] if result.god else []),
        "fights": {
            number: _fights([fight for fight in fights if fight.number == number])
            for number in sorted({fight.number for fight in fights})
        },
    }


def _top(shares: Mapping[str, float], count: int) -> str:
    top = list(shares.items())[:count]
    return ", ".join(f"{name} {whole_percent(share)}%" for name, share in top) or "none"


def _variety_lines(report: Mapping[str, Any]) -> list[str]:
    figures = {
        "refinement_overlap": "two winners of one background share {}% of their refinements",
        "top_refinement_share": "the commonest refinement is in {}% of wins",
    }
    known = (key for key in figures if report[key] is not None)
    return [figures[key].format(whole_percent(report[key])) for key in known]


def report_lines(report: Mapping[str, Any]) -> list[str]:
    lines = [f"{'background':<19}{'wins':>8}  {'interval':<9}{'depth':>11}  top killer; top spell"]
    for name, group in (*report["backgrounds"].items(), ("all", report)):
        interval = "-".join(f"{whole_percent(end)}%" for end in group["win_interval"])
        wins, reached = f"{group['wins']}/{group['games']}", mean_text(group["depth"])
        tops = f"{_top(group['killers'], 1)}; {_top(group['spell_damage'], 1)}"
        lines.append(f"{padded(name, 19)}{wins:>8}  {interval:<9}{reached:>11}  {tops}")
    fights = (
        f"Hellspider fight {number}: won {f['turns']['count']} of {f['fought']}, "
        f"in {f['casts']['mean']} casts and {mean_text(f['turns'])} turns; "
        f"{f['harm_per_turn']} harm a turn; cost {mean_text(f['hp_lost'])} HP, deaths {f['deaths']}"
        for number, f in report["fights"].items()
    )
    refinements = list(report["refinements"].items())
    most_taken = (f"{each} {n['wins']}/{n['games']}" for each, n in refinements[:_LISTED])
    gods = (f"{god} {n['wins']}/{n['games']}" for god, n in report["gods"].items())
    return [
        *lines,
        f"ended on Dungeon:1: {report['ended_on_first_level']}",
        _winners_line(report),
        f"killers: {_top(report['killers'], _LISTED)}",
        f"spell damage: {_top(report['spell_damage'], _LISTED)}",
        f"refinements: {len(refinements)} taken; wins with {', '.join(most_taken) or 'none'}",
        f"routes: {report['routes']}",
        *_variety_lines(report),
        f"gods: wins with {', '.join(gods) or 'none'}",
        *fights,
        f"her powers: {_top(_shares(Counter(report['powers'])), _LISTED)}",
    ]


def report_on(results: Sequence[Result], seconds: float) -> dict[str, Any]:
    return {
        **count_failures([result.outcome for result in results]),
        "turns": sum(result.turns for result in results),
        "seconds": seconds,
        **balance(results),
        "results": [asdict(result) for result in results],
    }
