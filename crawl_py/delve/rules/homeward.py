"""The walk out, tile by tile, and the return to town. A dungeon is won only by getting out."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from crawl_py.core.words import counted, sentence
from crawl_py.delve import layout
from crawl_py.delve.events import Arrived, Rolled
from crawl_py.delve.rules import foes, goals, pack, party, stats
from crawl_py.delve.rules.effects import roll_on
from crawl_py.delve.rules.play import Offer, Play, chance_of

PURSUIT = 1  # In six, for each tile. No alertness lessens it, or the walk would be free.
HIDDEN_WAY_CLUES = 2
TRUE_DELVE = 6  # Tiles. A shorter trip eases no Madness.
WIN_SCORE = 100


def offers(play: Play) -> Iterator[Offer]:
    dungeon = play.dungeon
    tiles = len(layout.way_out(dungeon))
    if dungeon.boss == "slain":
        label, note = "Walk out", "The dungeon is won when the party is out."
    else:
        label, note = "Retreat", "The dungeon is not won, and the plot's villain gains 1 Life."
    grave = "" if dungeon.boss == "slain" or dungeon.homeward else note
    if not tiles:
        yield Offer(
            "leave", f"{label} to town", partial(_arrive, play), "<", note=note, grave=grave
        )
        return
    yield Offer(
        "leave",
        f"{label}, {counted(tiles, 'tile')}",
        partial(_walk, play),
        "<",
        odds=chance_of("ambush", 1 - Fraction(6 - PURSUIT, 6) ** tiles),
        note=f"{note} Each tile is an ambush, {PURSUIT} time in 6.",
        grave=grave,
    )
    yield Offer(
        "slip",
        f"Find a hidden way out ({pack.so_much('clue', HIDDEN_WAY_CLUES)})",
        partial(_slip_out, play),
        "y",
        note="Straight to town, with no ambush.",
        grave=grave,
        barred=pack.why_unaffordable(play, "clue", HIDDEN_WAY_CLUES),
    )


def _walk(play: Play) -> None:
    dungeon, faces = play.dungeon, list[int]()
    dungeon.homeward, dungeon.diverted = True, None
    for tile in layout.way_out(dungeon):
        dungeon.here = dungeon.back = tile
        faces.append(play.rng.between(1, 6))
        if faces[-1] <= PURSUIT:
            break
    is_caught = faces[-1] <= PURSUIT
    outcome = "you have been followed" if is_caught else "daylight"
    text = f"The way out, a d6 for each tile: {', '.join(map(str, faces))}: {outcome}"
    roll = Rolled(
        text,
        "warning" if is_caught else "plain",
        purpose="The way out",
        faces=tuple(faces),
        total=faces[-1],
    )
    play.events.append(roll)
    if is_caught:
        roll_on(play, "wanderers")
    else:
        _arrive(play)


def _slip_out(play: Play) -> None:
    pack.pay_out(play, "clue", HIDDEN_WAY_CLUES)
    play.tell("The Clues point to a forgotten stair.")
    _arrive(play)


def _arrive(play: Play) -> None:
    """Retainers are paid off, and the living recover."""
    campaign, dungeon = play.campaign, play.dungeon
    _settle_accounts(play)
    is_eased = dungeon.boss == "slain" or len(dungeon.tiles) >= TRUE_DELVE
    if not is_eased and any(hero.madness for hero in play.heroes):
        play.tell(f"A trip of under {TRUE_DELVE} tiles eases no Madness.", "warning")
    campaign.dungeon = None
    campaign.heroes = [hero for hero in campaign.heroes if not hero.retainer]
    for hero in campaign.heroes:
        kept = (k for k in hero.conditions if play.content.conditions[k].lasts == "until-cured")
        hero.conditions, hero.spent, hero.panache = dict.fromkeys(kept, 0), {}, 0
        if hero.alive:
            hero.life, hero.madness = stats.max_life(play, hero), max(0, hero.madness - is_eased)
    play.events.append(Arrived("The party is back in town, and rested.", "good", in_town=True))
    if paid := party.pay_debt(play):
        play.tell(f"You pay {paid} gold that recruits were owed.", "warning")


def _settle_accounts(play: Play) -> None:
    campaign, dungeon = play.campaign, play.dungeon
    for foe in [*dungeon.escort, dungeon.waiting] if dungeon.waiting else ():
        foes.leave_alive(play, foe)
    if dungeon.unclaimed:
        campaign.dungeons_won += 1
        campaign.score += WIN_SCORE * play.tier.number
        play.record("won", f"You have come out of {play.place.name} in triumph.")
        goals.note_deed(play, "win")
    elif dungeon.boss != "slain":
        play.record("retreat", f"You have retreated from {play.place.name}.", "warning")
        if plot := goals.plot_in_hand(play):
            campaign.retreats += 1
            villain = play.place.foes[plot].name
            play.tell(sentence(f"{villain} gains ground: +{campaign.retreats} Life."), "warning")
