"""Sums of damage by name, as the trackers keep them."""

from collections.abc import Mapping, Sequence


def added(counters: Mapping[str, int], shares: Mapping[str, int]) -> dict[str, int]:
    totals = {name: counters.get(name, 0) + shares.get(name, 0) for name in {*counters, *shares}}
    return {name: totals[name] for name in sorted(totals) if totals[name] > 0}


def halved(counters: Mapping[str, int]) -> dict[str, int]:
    return {counter: total // 2 for counter, total in counters.items() if total > 1}


def ranked(counters: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted(counters.items(), key=lambda pair: (-pair[1], pair[0]))


def shares_of(weights: Sequence[tuple[str, int]]) -> dict[str, float]:
    total = sum(weight for _, weight in weights)
    return {counter: weight / total for counter, weight in weights}
