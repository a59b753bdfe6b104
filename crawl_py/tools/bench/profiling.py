"""Where a case's keys spend their time."""

from cProfile import Profile
from pathlib import Path
from pstats import Stats

import crawl_py

_PACKAGE = Path(crawl_py.__file__).parent
_LEAST_SHARE = 3


def shares(profile: Profile) -> dict[str, float]:
    """The percentage of all the time that is within each of the game's costlier functions."""
    functions = Stats(profile).stats  # type: ignore[attr-defined]
    total = sum(own for _, _, own, _, _ in functions.values())
    found = {
        f"{Path(file).relative_to(_PACKAGE)}:{line} {name}": round(100 * min(1, within / total), 1)
        for (file, line, name), (_, _, _, within, _) in functions.items()
        if Path(file).is_relative_to(_PACKAGE) and not name.startswith("<")
    }
    ranked = sorted(found.items(), key=lambda entry: -entry[1])
    return {name: share for name, share in ranked if share >= _LEAST_SHARE}
