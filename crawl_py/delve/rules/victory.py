"""How a fight is won, and what is won by it."""

from crawl_py.delve.rules import foes, goals, injuries, stats, targets
from crawl_py.delve.rules.effects import apply, earn_xp, roll_on
from crawl_py.delve.rules.play import Play
from crawl_py.delve.state import Fight, Foe
from crawl_py.delve.tables.effects import Heal

FOE_MORALE = 4
BOSS_TREASURE = 2  # More rolls than its kind would have.
QUEST_SCORE, PLOT_SCORE = 25, 100


def morale_is_due(play: Play, fight: Fight) -> bool:
    """It is rolled once, when under half is left."""
    foe, tags = fight.foe, play.kind(fight.foe).tags
    steady = foe.final or foe.leader or fight.reaction == "fight-to-death"
    if steady or fight.morale_rolled or "undead" in tags or "mindless" in tags:
        return False
    return 2 * foe.left < foe.full


def roll_morale(play: Play, fight: Fight) -> None:
    fight.morale_rolled = True
    face = play.rng.between(1, 6)
    add = play.kind(fight.foe).morale - stats.party_bonus(play, "dread")
    if face + add >= FOE_MORALE:
        play.show_dice("Morale", "d6", (face,), add, "the foe fights on", "plain")
    else:
        play.show_dice("Morale", "d6", (face,), add, "the foe breaks and runs", "good")
        win(play, fight)


def win(play: Play, fight: Fight) -> None:
    foe, kind = fight.foe, play.kind(fight.foe)
    words = f"defeated {foes.band_name(play, foe)}"
    if foe.final:
        play.dungeon.boss, play.dungeon.unclaimed = "slain", True
        play.record("boss", f"You have {words}, final boss of {play.place.name}.")
    else:
        play.tell(f"You have {words}.", "good")
    apply(play, kind.on_defeat)
    if play.fight is fight:
        foes.end_fight(play, fight)
    foes.leave_alive(play, foe)
    if not play.heroes:
        return
    _earn(play, foe)
    if foe.kind == goals.plot_in_hand(play):
        play.tell(play.content.plots[foe.kind].epilogue, "omen")
        reward(play, foe.kind)
    for _ in range(kind.treasure + (BOSS_TREASURE if foe.final else 0)):
        roll_on(play, "treasure", kind.riches + foe.final)
    if mending := stats.party_bonus(play, "mending"):
        for hero in targets.candidates(play, Heal(who="neediest"), None):
            injuries.heal(play, hero, mending)
    play.halt()  # The treasure may have brought another foe.


def reward(play: Play, key: str) -> None:
    """For a quest or a plot. Another plot then begins."""
    goal, is_plot = play.content.goal(key), key in play.content.plots
    del play.campaign.goals[key]
    play.campaign.score += (PLOT_SCORE if is_plot else QUEST_SCORE) * play.tier.number
    what = "plot" if is_plot else "quest"
    play.record(what, f"You have seen the {what} through: {goal.name}.")
    apply(play, goal.reward)
    if is_plot:
        goals.begin_plot(play, after=key)


def _earn(play: Play, foe: Foe) -> None:
    campaign, place, kind = play.campaign, play.place, play.kind(foe)
    if not kind.minor:
        earn_xp(play, (place.xp_per_boss if kind.rank == "boss" else 1) + foe.final)
        return
    campaign.minor_wins += 1
    if campaign.minor_wins >= place.minors_per_xp:
        campaign.minor_wins -= place.minors_per_xp
        earn_xp(play)
