"""The Hellspider's ledger in words and bars: her powers, her likely next ones, and her limbs."""

from crawl_py.core.columns import padded
from crawl_py.core.percentages import whole_percent
from crawl_py.core.records import frozen
from crawl_py.core.words import listed, sentence
from crawl_py.crawl.hellspider import guardian
from crawl_py.crawl.hellspider.fight_stats import TETHER_RADIUS, aura_radius, hp_in, leaves_at
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.messages.hellspider import (
    CAUSES,
    element_name,
    gained_name,
    gift_name,
    power_name,
)
from crawl_py.trackers import defence, offence
from crawl_py.trackers.counters import ranked
from crawl_py.trackers.terms import Gain, Power

_BAR = 20


@frozen
class Section:
    heading: str
    lines: list[str]


def ledger_of(saga: Saga) -> list[Section]:
    sections = [Section(_heading(saga), _powers(saga))]
    learning = saga.fight < saga.fights and not saga.slain
    if saga.preset.defence == "drawn" and learning:
        sections.append(next_draw(saga))
    if saga.preset.defence == "specific" and learning:
        sections.append(_next_lesson(saga))
    if saga.offence.brands and not saga.slain:
        sections.append(_limbs(saga))
    return sections


def _heading(saga: Saga) -> str:
    preset = sentence(saga.preset_name)
    if saga.slain:
        return f"{preset}: she is dead"
    quits_at = leaves_at(saga)
    without_limit = "to the death" if saga.is_last_fight else "quits at 0"
    end = f"quits at {quits_at}" if quits_at else without_limit
    stage = "level" if saga.preset.appears == "hunting" else "fight"
    where = "hounding you" if saga.chasing else f"{stage} {saga.fight} of {saga.fights}"
    return f"{preset}, {where}: {hp_in(saga)} HP, {end}"


def _powers(saga: Saga) -> list[str]:
    powers = [power_name(power, saga.count(power)) for power in dict.fromkeys(saga.defence.powers)]
    for gift in dict.fromkeys(saga.gifts):
        times = f" x{saga.gifts.count(gift)}" if saga.gifts.count(gift) > 1 else ""
        reach = f" within {aura_radius(saga)}" if gift == "aura" else ""
        powers.append(f"{gift_name(gift, saga.brand)}{times}{reach}")
    if saga.preset.appears == "guarding":
        powers.append(f"an aura that stops blinks and teleports within {TETHER_RADIUS}")
    return [f"She has {listed(powers)}." if powers else "She has gained no powers."]


def _bar(label: str, share: float, note: str) -> str:
    bar = "#" * round(share * _BAR)
    return f"  {padded(label, 15)}{whole_percent(share):>3}% {bar:<{_BAR}} {note}".rstrip()


def _next(saga: Saga, power: Power) -> str:
    return gained_name(power, saga.count(power) + 1).replace("resistance to", "resists")


def next_draw(saga: Saga) -> Section:
    owed = defence.answers_owed(saga.defence)
    if saga.defence.owes_toll:
        owed.append(Gain("hp", "toll"))
    lines = [f"  First, from {CAUSES[gain.cause]}: {_next(saga, gain.power)}." for gain in owed]
    for counter, chance in defence.odds(saga.defence).items():
        powers = defence.possible_powers(saga.defence, counter)
        brief = counter == "allies" and powers != ["hp"]
        prize = ", ".join(powers) if brief else " or ".join(_next(saga, p) for p in powers)
        lines.append(_bar(CAUSES[counter], chance, prize))
    return Section("When beaten she draws two powers, by these odds", lines)


def _next_lesson(saga: Saga) -> Section:
    methods = ranked(saga.defence.methods)
    total = sum(amount for _, amount in methods)
    lines = [_bar(CAUSES[method], amount / total, "") for method, amount in methods]
    powers = [gain.power for gain in guardian.next_gains(saga.defence)]
    names = [gained_name(p, saga.count(p) + powers.count(p)) for p in dict.fromkeys(powers)]
    lines += [f"  Beaten now, she gains {listed(names)}.", "  Slipped past, she gains two attacks."]
    return Section("She answers whatever has hurt her most", lines)


def _limbs(saga: Saga) -> Section:
    limbs, lines = saga.offence, []
    for limb, share in offence.shares(limbs).items():
        brand = limbs.brands[limb]
        found = f" ({limbs.findings[brand]})" if brand in limbs.findings else ""
        note = f"{limbs.weights[limb]:>3}  {element_name(brand)}{found}"
        lines.append(_bar(limb.replace("-", " "), share, note))
    kept = ", reset after each fight" if limbs.resets else ""
    return Section(f"Her attacks: share, weight and brand{kept}", lines)
