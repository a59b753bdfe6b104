"""Weighing spells in the same generated fights, and summing each up as plain data."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from statistics import fmean
from typing import Any

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Spell
from crawl_py.core.intervals import ratio_of
from crawl_py.core.records import frozen
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.crawl.fights import place_named
from crawl_py.crawl.messages.diagrams import diagram
from crawl_py.crawl.setup import Setup, content_for
from crawl_py.tools.bots.runner import map_in_order
from crawl_py.tools.workshop.dice import by_power, capped_power
from crawl_py.tools.workshop.outliers import verdict
from crawl_py.tools.workshop.sampling import Fight, Sample, sample_fight
from crawl_py.tools.workshop.staging import Needs, Setting

Report = dict[str, Any]

_FEWEST_PEERS = 3
_COUNTS = ("kills", "allies", "foes_moved", "healed")
_FOLLOW_UPS = {
    "wait": [],
    "retreat": ["The caster walks away after the cast."],
    "shoot": ["The caster follows it with Magic Darts, whose own damage is left out."],
}


@frozen
class Study:
    """Seeds count up from that of `setup`. With no `place` or `power`, each level has its own."""

    setup: Setup
    fights: int
    place: str | None = None
    power: int | None = None
    jobs: int = 1
    on_fight: Callable[[], object] = lambda: None
    refinements: tuple[str, ...] = ()

    @property
    def content(self) -> Content:
        return content_for(self.setup).refined(self.refinements)

    def setting(self, level: int) -> Setting:
        return Setting.for_level(level, self.place, self.power)


def spell_report(study: Study, spell: Spell) -> Report:
    """A refined spell has its unrefined self as the first of its peers."""
    content, power = study.content, study.setting(spell.level).power
    report = _weigh(study, spell.level, [spell, *peers_of(content, spell)], {spell.id})
    own, *peers = report.pop("spells")
    if study.refinements:
        plain = content.unrefined.spells[spell.id]
        peers = _weigh(evolve(study, refinements=()), spell.level, [plain], ())["spells"] + peers
    return {
        **own,
        "refinements": list(study.refinements),
        **report,
        "diagram": diagram(content, spell, capped_power(spell, power)),
        "by_power": by_power(content, spell, power),
        "peers": peers,
    }


def book_report(study: Study) -> Report:
    levels = []
    for level, spells in by_level(content_for(study.setup)).items():
        levels.append({"level": level, **_weigh(study, level, spells, {s.id for s in spells})})
    flagged = [spell["id"] for level in levels for spell in level["spells"] if spell["outlier"]]
    return {"outliers": flagged, "levels": levels}


def by_level(content: Content) -> dict[int, list[Spell]]:
    """Those that a player can learn."""
    levels: dict[int, list[Spell]] = {}
    for spell in sorted(content.spells.values(), key=lambda spell: (spell.level, spell.id)):
        if not spell.innate:
            levels.setdefault(spell.level, []).append(spell)
    return levels


def peers_of(content: Content, spell: Spell) -> list[Spell]:
    """Those of its level. If they are too few, those of the nearest levels too."""
    levels = by_level(content)
    peers: list[Spell] = []
    for level in sorted(levels, key=lambda level: abs(level - spell.level)):
        if len(peers) < _FEWEST_PEERS:
            peers += [peer for peer in levels[level] if peer.id != spell.id]
    return peers


def _weigh(study: Study, level: int, spells: Sequence[Spell], judged: Collection[str]) -> Report:
    content, setting, first = study.content, study.setting(level), study.setup.seed
    place = place_named(content, setting.place).title(content)
    ids = [spell.id for spell in spells]
    setups = (evolve(study.setup, seed=(first + n) % SEED_LIMIT) for n in range(study.fights))
    fights = [Fight(setup, setting, ids, judged, study.refinements) for setup in setups]
    results = []
    for result in map_in_order(sample_fight, fights, study.jobs):
        results.append(result)
        study.on_fight()
    entries = []
    for spell in spells:
        samples = [result[spell.id] for result in results]
        entries.append(entry := _summary(content, spell, samples))
        if spell.id in judged:
            casts = [sample.deathless for sample in samples if sample.deathless]
            entry |= verdict(content, spell, setting.power, casts)
    about = {"place": place, "power": setting.power, "fights": study.fights, "seed": first}
    return {**about, "spells": entries}


def _summary(content: Content, spell: Spell, samples: Sequence[Sample]) -> Report:
    needs, casts = Needs.of(content, spell), [sample for sample in samples if sample.tally]
    tallies = [sample.tally for sample in samples if sample.tally]
    cells = [sample.by_cell for sample in samples if any(sample.by_cell)]
    counts = _per_cast([tally.counts for tally in tallies])
    return {
        "id": spell.id,
        "name": spell.name,
        "level": spell.level,
        "casts": len(casts),
        "strides": sum(cast.is_stride for cast in casts),
        "worth_per_turn": ratio_of([(_worth(sample), sample.turns) for sample in samples]),
        "worth_per_mp": ratio_of([(_worth(cast), cast.mp) for cast in casts]),
        "cell_matters": ratio_of([(100 * (max(c) - fmean(c)), max(c)) for c in cells]),
        "hp_spared": ratio_of([(cast.spared, 1) for cast in casts]),
        "per_cast": {
            "damage": _per_cast([tally.dealt for tally in tallies]),
            "statuses": _per_cast([tally.statuses for tally in tallies]),
            "wounded": round(fmean([len(tally.wounded) for tally in tallies] or [0]), 1),
            **{name: counts.get(name, 0) for name in _COUNTS},
        },
        "notes": [*needs.notes(), *_FOLLOW_UPS[needs.follow_up]],
    }


def _worth(sample: Sample) -> int:
    return sample.tally.dealt.total() if sample.tally else 0


def _per_cast(counters: Sequence[Counter[str]]) -> dict[str, float]:
    """The largest first."""
    total = Counter[str]()
    for counter in counters:
        total.update(counter)
    return {name: round(count / len(counters), 1) for name, count in total.most_common() if count}
