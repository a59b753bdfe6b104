"""Quests, which foes give, and the plot, which runs from dungeon to dungeon."""

from collections.abc import Mapping

from crawl_py.delve.rules.play import Play
from crawl_py.delve.rules.stats import scene_tags
from crawl_py.delve.tables.schema import Goal
from crawl_py.delve.tables.terms import Deed

MAX_QUESTS = 3


def give_quest(play: Play) -> None:
    if sum(key in play.content.quests for key in play.campaign.goals) < MAX_QUESTS:
        _begin(play, "Quest", play.content.quests)
    else:
        play.tell("You have quests enough already.")


def begin_plot(play: Play, after: str = "") -> None:
    play.campaign.retreats = 0
    _begin(play, "Plot", {key: plot for key, plot in play.content.plots.items() if key != after})


def plot_in_hand(play: Play) -> str | None:
    return next((key for key in play.campaign.goals if key in play.content.plots), None)


def is_done(play: Play, key: str) -> bool:
    """Whether its deeds are. A plot then has its villain still to face."""
    return play.campaign.goals[key] >= play.content.goal(key).count


def note_deed(play: Play, deed: Deed, times: int = 1) -> None:
    goals = play.campaign.goals
    for key in goals:
        goal = play.content.goal(key)
        if goal.deed != deed or is_done(play, key):
            continue
        if not goal.when or not set(goal.when).isdisjoint(scene_tags(play)):
            goals[key] = min(goal.count, goals[key] + times)
        if key in play.content.plots and is_done(play, key):
            villain = play.place.foes[key].name
            play.record("villain", f"You have drawn out {villain}, who is the next final boss.")


def fulfilled_quests(play: Play) -> list[str]:
    return [key for key in play.campaign.goals if key in play.content.quests and is_done(play, key)]


def _begin(play: Play, what: str, table: Mapping[str, Goal]) -> None:
    key = play.rng.choice([key for key in table if key not in play.campaign.goals])
    play.campaign.goals[key] = 0
    play.tell(f"{what}, {table[key].name}: {table[key].text}", "omen")
