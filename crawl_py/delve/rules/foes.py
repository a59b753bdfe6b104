"""Foes: scaling them to the party, wounding them, and leaving them behind."""

from crawl_py.core.words import plural, sentence, the
from crawl_py.delve import tiers
from crawl_py.delve.rules.goals import note_deed
from crawl_py.delve.rules.play import Play
from crawl_py.delve.state import Fight, Foe, Lock
from crawl_py.delve.tables.terms import Rank

LEADER_LIFE = 2
MAJOR_SCORE = 10
CITADEL_ROLL = 4  # Or more, on a d6.
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def any_of_rank(play: Play, rank: Rank) -> str:
    kinds = {key: kind for key, kind in play.place.foes.items() if kind.rank == rank}
    if keepers := [key for key, kind in kinds.items() if kind.citadel]:
        face = play.rng.between(1, 6)
        words = "out of a citadel" if face >= CITADEL_ROLL else "of the common sort"
        play.show_dice("Its kind", "d6", (face,), 0, words)
        if face >= CITADEL_ROLL:
            return play.rng.choice(keepers)
    return play.rng.choice([key for key, kind in kinds.items() if not kind.rare])


def spawn(play: Play, key: str) -> Foe:
    kind, more = play.place.foes[key], _reinforcement(play, key)
    strength = play.amount(kind.count, "Number", more) if kind.minor else kind.life + more
    return _scaled_to_party(play, play.campaign.new_id(), key, max(1, strength))


def strongest(play: Play, key: str) -> Foe:
    """The most of this kind that the party could meet. Nothing is rolled or changed."""
    kind = play.place.foes[key]
    strength = kind.count.bounds(play.tier.number)[1] if kind.minor else kind.life
    return _scaled_to_party(play, 0, key, max(1, strength + _reinforcement(play, key)))


def _reinforcement(play: Play, key: str) -> int:
    kind = play.place.foes[key]
    more = play.paced(tiers.FOE_NUMBERS if kind.minor else tiers.FOE_LIFE)
    return 0 if kind.fixed else more + play.paced(play.place.menace)


def _scaled_to_party(play: Play, number: int, key: str, strength: int) -> Foe:
    kind = play.place.foes[key]
    level, attacks = kind.level, kind.attacks
    if not kind.fixed:
        # A plot's villain only visits a place, and so keeps pace even where levels are fixed.
        if not play.place.fixed_levels or key in play.content.plots:
            level += (play.top_level - 1) // 2 + play.paced(tiers.FOE_LEVEL)
        if attacks and kind.rank in ("weird", "boss"):
            attacks += play.paced(tiers.FOE_ATTACKS)
    return Foe(
        number,
        key,
        play.campaign.place,
        level,
        left=strength,
        full=strength,
        attacks=attacks,
        damage=kind.damage,
        leader=LEADER_LIFE if kind.leader else 0,
    )


def make_final_boss(play: Play, foe: Foe) -> None:
    foe.final = True
    foe.left = foe.full = foe.full + play.paced(tiers.FINAL_LIFE)
    foe.attacks += play.paced(tiers.FINAL_ATTACKS)
    play.dungeon.boss = "met"


def name_of(play: Play, foe: Foe) -> str:
    """`5 goblins`, `the ogre`."""
    kind = play.kind(foe)
    if not kind.minor or foe.left == 1:
        return the(kind.name)
    if not foe.left and foe.leader:
        return the(kind.leader or "leader")
    return f"{foe.left} {kind.plural or plural(kind.name)}"


def band_name(play: Play, foe: Foe) -> str:
    """`the goblins`, `the ogre`: all that were met, however many are left."""
    kind = play.kind(foe)
    return the(kind.plural or plural(kind.name) if kind.minor and foe.full > 1 else kind.name)


def wound(play: Play, foe: Foe, amount: int, *, leader: bool = False) -> tuple[int, str]:
    """Slay minor foes, or take Life from a major one. Returns the number slain, and a message."""
    kind = play.kind(foe)
    if leader:
        foe.leader = max(0, foe.leader - amount)
        slain, words = int(not foe.leader), f"leader {'wounded' if foe.leader else 'slain'}"
    else:
        amount = min(amount, foe.left)
        foe.left -= amount
        number = _NUMBERS[amount] if amount < len(_NUMBERS) else amount
        if kind.minor:
            slain, words = amount, f"{number} slain"
        else:
            slain = int(not foe.left)
            words = "slain" if slain else f"{number} {'wound' if amount == 1 else 'wounds'}"
    play.campaign.kills += slain
    play.campaign.score += slain * (1 if kind.minor else MAJOR_SCORE) * play.tier.number
    note_deed(play, "slay", slain)
    return slain, words


def stagger(play: Play, fight: Fight) -> None:
    """A great roll, or a stun, spoils the heavy blow that the foe has readied."""
    if fight.marked and not fight.foe.beaten:
        fight.marked = None
        play.tell(sentence(f"{name_of(play, fight.foe)} reels: the heavy blow is lost."), "good")


def end_fight(play: Play, fight: Fight) -> None:
    play.done(fight)
    play.halt()
    for hero in play.campaign.heroes if fight.engaged else ():
        for key in list(hero.conditions):
            if play.content.conditions[key].lasts == "fight":
                del hero.conditions[key]


def withdraw(play: Play) -> None:
    """Fall back a tile. A final boss waits there, with any escort, and other foes move on."""
    dungeon, fight = play.dungeon, play.fight
    is_lair = any(isinstance(task, Fight) and task.foe.final for task in dungeon.agenda)
    for task in dungeon.agenda:
        if isinstance(task, Fight) and task.foe.final:
            dungeon.lair, dungeon.waiting = dungeon.here, task.foe
        elif isinstance(task, Fight) and is_lair:
            dungeon.escort.append(task.foe)
        elif isinstance(task, Fight):
            leave_alive(play, task.foe)
        elif isinstance(task, Lock):
            dungeon.locks.append(task)
    if fight:
        end_fight(play, fight)
    dungeon.agenda, dungeon.heading, dungeon.here = [], None, dungeon.back
    dungeon.diverted, dungeon.lull = None, False
    play.tell("The party gets away.")


def leave_alive(play: Play, foe: Foe) -> None:
    if "vampire" in play.kind(foe).tags and not foe.beaten:
        foe.final = False
        play.campaign.vampires.append(foe)
