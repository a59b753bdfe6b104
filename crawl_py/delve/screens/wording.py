"""Parts of a view in words, for the panel, the pages and the screen reader alike."""

from collections.abc import Iterator
from fractions import Fraction

from crawl_py.core.percentages import whole_percent
from crawl_py.core.words import counted, sentence
from crawl_py.delve.rules.pack import STAPLES, so_many
from crawl_py.delve.view import Choice, FoeView, GoalView, HeroView, Menu, Odds, View

_ALL_BUT_SURE = Fraction(199, 200)
_STANCES = {"defence": " to defend", "hold": " saved"}  # Panache is for attacks unless it says.


def percent(chance: Fraction) -> str:
    """A chance that would round to 0% or 100%, but is not certain, is shown as such."""
    if 0 < chance < Fraction(1, 200):
        return "<1%"
    return ">99%" if _ALL_BUT_SURE <= chance < 1 else f"{whole_percent(chance)}%"


def figure(odds: Odds) -> str:
    """`33%`, or `33%+` if that is not the whole of it."""
    return percent(odds.chance) + ("+" if odds.partial and odds.chance < _ALL_BUT_SURE else "")


def risk_of(hero: HeroView) -> str:
    """Empty if nothing in this round could be the end of the hero."""
    if hero.risk is None and not hero.more_risk:
        return ""
    return figure(Odds("risk", hero.risk or Fraction(), hero.more_risk))


def risk_omits(view: View) -> str:
    is_partial = any(hero.more_risk for hero in view.heroes)
    return "+ Risk counts only the blows, and more may befall this round." if is_partial else ""


def odds_of(entry: Choice | Menu) -> str:
    each = entry.odds if isinstance(entry, Choice) else ()
    return ", ".join(f"{odds.label} {figure(odds)}".strip() for odds in each)


def calling_of(view: View, hero: HeroView) -> str:
    name = sentence(view.content.calling(hero.calling).name)
    return name if hero.retainer else f"{name} {hero.level}"


def life_of(hero: HeroView) -> str:
    return f"{hero.life}/{hero.max_life}" if hero.fate == "alive" else hero.fate


def state_of(view: View, hero: HeroView) -> list[str]:
    """The hero's conditions, and then pools. Pools are left out in town, where all are full."""
    if hero.fate != "alive":
        return []
    pools = hero.pools.items() if view.chart else ()
    stance = _STANCES.get(hero.stance, "") if view.foe else ""
    return [
        *(view.content.conditions[key].name for key in hero.conditions),
        *([f"Madness {hero.madness}/{hero.sanity}"] if hero.madness else []),
        *(
            f"{pool} {left}/{most}{stance if pool == 'panache' else ''}"
            for pool, (left, most) in pools
            if most
        ),
        *([f"covers {_name_of(view, hero.covers)}"] if hero.covers else []),
        *([_guarding(view, hero)] if hero.guards else []),
    ]


def _name_of(view: View, hero: int | None) -> str:
    return next((each.name for each in view.heroes if each.id == hero), "nobody")


def _guarding(view: View, hero: HeroView) -> str:
    return "on guard" if hero.guards == hero.id else f"guards {_name_of(view, hero.guards)}"


def heavy_blow(view: View) -> str:
    """The one that the foe has readied, and who is to bear it."""
    bearer = next((hero for hero in view.heroes if hero.heavy), None)
    if not view.foe or not bearer:
        return ""
    taken = "" if bearer.id == view.foe.marked else f" {bearer.name} takes it."
    victim = _name_of(view, view.foe.marked)
    return f"! {sentence(view.foe.heavy_blow)} at {victim}, for {bearer.heavy} Life.{taken}"


def chances(hero: HeroView) -> str:
    pairs = (("hits", hero.hit), ("blocks", hero.block))
    odds = [f"{verb} {percent(chance)}" for verb, chance in pairs if chance is not None]
    odds += [f"faces {counted(hero.blows, 'blow')}"] if hero.blows else []
    odds += [f"may die of them {percent(hero.risk)}"] if hero.risk else []
    odds += ["may fall to more than blows"] if hero.more_risk else []
    return f"{hero.name} {', '.join(odds)}" if odds else ""


def purse(view: View) -> list[str]:
    pack = view.pack
    staples = [f"{pack['gold']} gold", f"{pack['food']} Food", counted(pack["clue"], "Clue")]
    return [*staples, counted(view.xp_rolls, "XP roll")] if view.xp_rolls else staples


def item_count(view: View, key: str) -> str:
    return so_many(view.content.items[key], view.pack[key])


def carried(view: View) -> list[str]:
    """The ids of what the pack holds, besides the purse."""
    return [key for key, count in view.pack.items() if count and key not in STAPLES]


def foe_title(foe: FoeView) -> str:
    rank = "final boss" if foe.final else foe.rank
    return f"{sentence(foe.name)}: level {foe.level} {rank}"


def foe_figures(foe: FoeView) -> Iterator[str]:
    """A minor foe has no Life here, since its name gives how many are left."""
    if not foe.minor:
        yield f"Life {foe.left}/{foe.full}"
    yield f"{counted(foe.blows, 'blow')} for {foe.damage} Life" if foe.blows else "no blows"
    if foe.leader:
        yield f"leader hit at {foe.leader_level}, Life {foe.leader_life}"
    if foe.gloom:
        yield f"gloom -{foe.gloom}"
    if foe.behind:
        yield f"{foe.behind} to come"


def goal_line(goal: GoalView) -> str:
    if goal.villain and goal.done == goal.count:
        return f"Plot: {goal.name}. {goal.villain} is the next final boss"
    against = f", against {goal.villain}" if goal.villain else ""
    return f"{'Plot' if goal.plot else 'Quest'}: {goal.name} ({goal.done}/{goal.count}){against}"
