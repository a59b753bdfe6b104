"""What a later release might do: other dice, sight, formulas and tables."""

import re

import numpy as np

from crawl_py.content import loading
from crawl_py.core import recorded_tables
from crawl_py.core.rng import Rng
from crawl_py.crawl.rules.combat import odds
from crawl_py.crawl.rules.hero import growth
from crawl_py.delve.rules import stats
from crawl_py.engine import creatures, sight
from crawl_py.expedition.tactics import ground, units


def change_rules(patch):
    below, power, max_life, build = Rng.below, odds._uncapped_power, stats.max_life, units._build

    def short_sighted(transparent):
        offsets = np.abs(np.arange(transparent.shape[-1]) - transparent.shape[-1] // 2)
        return np.ones_like(transparent) & (np.maximum.outer(offsets, offsets) <= 2)

    def quicker(*parts):
        return units.evolve(unit := build(*parts), speed=unit.speed + 1, guard=unit.guard + 5)

    patch.setattr(Rng, "below", lambda rng, limit: max(0, limit - 1 - below(rng, limit)))
    patch.setattr(sight, "field_of_view", short_sighted)
    patch.setattr(ground, "field_of_view", short_sighted)
    patch.setattr(odds, "_uncapped_power", lambda *args: power(*args) + 7)
    patch.setattr(odds, "_DIFFICULTY", tuple(3 * n + 60 for n in odds._DIFFICULTY))
    patch.setattr(growth, "_XP_NEEDED", tuple(2 * n for n in growth._XP_NEEDED))
    patch.setattr(creatures, "_with_status", lambda numbers, _: units.evolve(numbers, ev=0, ac=0))
    patch.setattr(units, "_build", quicker)
    patch.setattr(stats, "max_life", lambda play, hero: max_life(play, hero) + 1)


def edit_tables(patch):
    """It must come before any table is loaded."""
    read = loading.read_text

    def edited(path):
        text = re.sub(r'\bglyph = "[^"\\]"', 'glyph = "?"', read(path))
        return re.sub(r'(?m)^(name|label) = "', r'\1 = "new ', text)

    patch.setattr(loading, "read_text", edited)
    patch.setattr(recorded_tables, "read_text", edited)
