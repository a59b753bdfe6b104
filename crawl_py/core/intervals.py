"""Rates and means with their 95% confidence intervals, as plain data for a report."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Any

_Z = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's score interval, which stays sound with few trials and rates near 0 or 1."""
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return round(max(0, middle - spread), 3), round(middle + spread, 3)


def win_rate(outcomes: Sequence[str]) -> dict[str, Any]:
    wins = outcomes.count("won")
    return {"games": len(outcomes), "wins": wins, "win_interval": wilson(wins, len(outcomes))}


def mean_of(values: Sequence[int]) -> dict[str, float]:
    margin = _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else 0
    return {
        "mean": round(fmean(values or [0]), 1),
        "margin": round(margin, 1),
        "count": len(values),
    }


def ratio_of(pairs: Sequence[tuple[float, float]]) -> dict[str, float | None] | None:
    """The sum of the firsts over that of the seconds. Its margin is by the delta method."""
    below = sum(second for _, second in pairs)
    if not below:
        return None
    ratio, margin = sum(first for first, _ in pairs) / below, None
    if len(pairs) > 1:
        spread = stdev(first - ratio * second for first, second in pairs)
        margin = round(_Z * spread * sqrt(len(pairs)) / below, 1)
    return {"mean": round(ratio, 1), "margin": margin}


def mean_text(mean: dict[str, float]) -> str:
    return f"{mean['mean']} +-{mean['margin']}"
