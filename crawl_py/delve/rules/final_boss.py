"""Who the final boss is: the last of the foes rolled, or else the villain of a plot."""

from crawl_py.delve.rules import foes, goals
from crawl_py.delve.rules.effects import apply
from crawl_py.delve.rules.play import Play
from crawl_py.delve.state import Discovery, Fight
from crawl_py.delve.tables import effects as fx

BOSS_AFTER = 12  # Tiles. No dungeon is won sooner.
BOSS_ROLL = 6


def roll_for(play: Play) -> None:
    """A boss or weird foe is the final boss if a d6, plus those met before, reaches BOSS_ROLL."""
    dungeon = play.dungeon
    if dungeon.boss != "unmet" or not (majors := _majors(play)):
        return
    if len(dungeon.tiles) >= BOSS_AFTER:
        face = play.rng.between(1, 6)
        is_final = face + dungeon.majors >= BOSS_ROLL
        words = "it is the master here" if is_final else "not yet"
        play.show_dice("Final boss on 6+", "d6", (face,), dungeon.majors, words, "omen")
        if is_final:
            _begin(play, majors)
    dungeon.majors += 1


def force(play: Play) -> None:
    play.tell("The way goes no further. The master of this place is here.", "omen")
    _begin(play, [])


def _majors(play: Play) -> list[Fight]:
    fights = (task for task in play.dungeon.agenda if isinstance(task, Fight))
    return [fight for fight in fights if play.kind(fight.foe).rank in ("weird", "boss")]


def _begin(play: Play, rolled: list[Fight]) -> None:
    plot = goals.plot_in_hand(play)
    if plot and goals.is_done(play, plot):
        for fight in rolled:
            play.done(fight)
        villain = foes.spawn(play, plot)
        villain.left = villain.full = villain.full + play.campaign.retreats
        play.plan(Discovery(plot))
        play.plan(Fight(villain))
    else:
        apply(play, (*(() if rolled else (fx.Meet("boss"),)), *play.place.finale))
    foes.make_final_boss(play, _majors(play)[-1].foe)
