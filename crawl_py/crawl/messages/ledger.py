"""The Hellspider's ledger in words and bars: what she has, what she may learn, and what to do."""

from collections.abc import Mapping

from crawl_py.content.catalogue import Content
from crawl_py.content.guard import ANSWER_TO, ANSWERS, GUARDED
from crawl_py.core.columns import padded
from crawl_py.core.percentages import whole_percent
from crawl_py.core.records import frozen
from crawl_py.core.words import listed, sentence
from crawl_py.crawl.hellspider import guardian
from crawl_py.crawl.hellspider.fight_stats import TETHER_RADIUS, aura_radius, hp_in, leaves_at
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.repertoire import known_patterns, second_phase
from crawl_py.crawl.messages.hellspider import (
    CAUSES,
    element_name,
    fights_named,
    gained_name,
    gift_name,
    power_name,
)
from crawl_py.crawl.messages.hellspider_answers import ANSWER_WORDS, answer_explained
from crawl_py.trackers import defence, habits, offence
from crawl_py.trackers.counters import ranked, shares_of
from crawl_py.trackers.terms import ELEMENTS, Gain, Power

_BAR = 20


@frozen
class Section:
    heading: str
    lines: list[str]


def ledger_of(saga: Saga) -> list[Section]:
    sections = [Section(_heading(saga), _powers(saga))]
    if saga.preset.defence == "drawn" and saga.is_learning:
        sections += next_draws(saga)
    if saga.preset.defence == "specific" and saga.is_learning:
        sections.append(_next_lesson(saga))
    if not saga.slain and (lines := advice(saga)):
        sections.insert(1, Section("Advice", lines))
    if saga.offence.brands and not saga.slain:
        sections.append(_limbs(saga))
    return sections


def _heading(saga: Saga) -> str:
    preset = sentence(saga.preset_name)
    if saga.slain:
        return f"{preset}: she is dead"
    hp_left = leaves_at(saga)
    without_limit = "to the death" if saga.is_last_fight else "leaves when they are gone"
    end = f"leaves at {hp_left} HP" if hp_left else without_limit
    stage = "level" if saga.preset.appears == "hunting" else "fight"
    where = "hounding you" if saga.chasing else f"{stage} {saga.fight} of {saga.fights}"
    return f"{preset}, {where}: {hp_in(saga)} HP, {end}"


def _powers(saga: Saga) -> list[str]:
    powers = []
    for power in dict.fromkeys(saga.defence.powers):
        taught = f" from {fights_named(fights)}" if (fights := saga.taught_by.get(power)) else ""
        powers.append(power_name(power, saga.count(power)) + taught)
    for gift in dict.fromkeys(saga.gifts):
        times = f" x{saga.gifts.count(gift)}" if saga.gifts.count(gift) > 1 else ""
        reach = f" within {aura_radius(saga)}" if gift == "aura" else ""
        powers.append(f"{gift_name(gift, saga.brand)}{times}{reach}")
    if saga.preset.appears == "guarding":
        powers.append(f"an aura that stops blinks and teleports within {TETHER_RADIUS}")
    return [f"She has {'; '.join(powers)}." if powers else "She has gained no powers."]


def advice(saga: Saga) -> list[str]:
    lines = [f"  {answer_explained(answer)}" for answer in saga.habits.answers]
    if saga.preset.defence and saga.is_learning:
        if leanings := [CAUSES[counter] for counter in likeliest_lessons(saga)]:
            lines.append(f"  She is learning {listed(leanings)}. Save what you will need last.")
        lines.append(f"  {still_fresh(saga)}")
    return lines


def likeliest_lessons(saga: Saga) -> dict[str, float]:
    """The heaviest counter of each tracker that she will draw from, with its share."""
    if not saga.is_learning:
        return {}
    stacks = saga.preset.armour_stacks
    odds = {
        "drawn": shares_of(defence.open_counters(saga.defence, stacks=stacks)),
        "specific": shares_of(ranked(saga.defence.methods)),
        None: {},
    }[saga.preset.defence]
    trackers = odds, habits.odds(saga.habits) if saga.preset.learns_habits else {}
    return dict(next(iter(shares.items())) for shares in trackers if shares)


def still_fresh(saga: Saga) -> str:
    """What she neither answers nor has counted."""
    used = {*saga.defence.counters, *saga.defence.powers, *saga.habits.counters}
    fresh = [element_name(element) for element in ELEMENTS if element not in used]
    if saga.preset.learns_habits:
        unanswered = (h for h, answer in ANSWER_TO.items() if answer not in saga.habits.answers)
        fresh += [CAUSES[habit].removeprefix("your ") for habit in unanswered if habit not in used]
    return f"Still fresh: {', '.join(fresh) or 'nothing'}."


def how_she_fights(content: Content, saga: Saga) -> Section:
    lines = [f"  Guard: from the cells marked ';' she takes {GUARDED}%. Stride round it."]
    for pattern in filter(None, (*known_patterns(content, saga), second_phase(content, saga))):
        lines.append(f"  {sentence(pattern.name)}: {pattern.description}")
    return Section("How she fights", lines)


def bar(label: str, share: float, note: str = "") -> str:
    filled = "#" * round(share * _BAR)
    return f"  {padded(label, 15)}{whole_percent(share):>3}% {filled:<{_BAR}} {note}".rstrip()


def _next(saga: Saga, power: Power) -> str:
    return gained_name(power, saga.count(power) + 1).replace("resistance to", "resists")


def next_draws(saga: Saga) -> list[Section]:
    stacks, owed = saga.preset.armour_stacks, defence.answers_owed(saga.defence)
    if saga.defence.owes_toll:
        owed.append(Gain("hp", "toll"))
    lines = [f"  First, from {CAUSES[gain.cause]}: {_next(saga, gain.power)}." for gain in owed]
    for counter, chance in defence.odds(saga.defence, stacks=stacks).items():
        powers = defence.possible_powers(saga.defence, counter, stacks=stacks)
        is_brief = counter == "allies"
        prize = ", ".join(powers) if is_brief else " or ".join(_next(saga, p) for p in powers)
        lines.append(bar(CAUSES[counter], chance, prize))
    if not (saga.preset.learns_habits and (odds := habits.odds(saga.habits))):
        return [Section("When beaten she draws two powers, by these odds", lines)]
    return [
        Section("When beaten she draws one power by these odds", lines),
        Section("And one answer to your habits, by these", _habit_bars(odds)),
    ]


def _habit_bars(odds: Mapping[str, float]) -> list[str]:
    deeds: dict[str, str] = {kind.habit: ANSWER_WORDS[name].deed for name, kind in ANSWERS.items()}
    return [bar(CAUSES[habit], chance, f"she {deeds[habit]}") for habit, chance in odds.items()]


def _next_lesson(saga: Saga) -> Section:
    methods = shares_of(ranked(saga.defence.methods))
    lines = [bar(CAUSES[method], share) for method, share in methods.items()]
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
        lines.append(bar(limb.replace("-", " "), share, note))
    kept = ", reset after each fight" if limbs.resets else ""
    return Section(f"Her attacks: share, weight and brand{kept}", lines)
