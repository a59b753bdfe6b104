"""What can happen to a hero: wounds, death, conditions, Madness and the loss of levels."""

from crawl_py.delve.dice import D6, Check, Throw
from crawl_py.delve.rules import foes, stats
from crawl_py.delve.rules.play import Play
from crawl_py.delve.state import Fight, Hero
from crawl_py.delve.tables.terms import Hazard, Stat

RETAINER_MORALE = 4
LYCANTHROPY = "lycanthropy"
TURNED = "turned-werewolf"


def roll(play: Play, hero: Hero, stat: Stat, check: Check) -> Throw:
    """Throw for a hero, using up any condition that decides the roll."""
    if decider := stats.deciding_condition(play, hero, stat):
        del hero.conditions[decider]
        condition = play.content.conditions[decider]
        play.tell(f"{hero.name}'s roll is settled: {condition.name}.", "omen")
    return check.roll(play.rng)


def save_check(play: Play, hero: Hero, hazard: Hazard, level: int) -> Check | None:
    """None if the hero is immune."""
    if stats.bonus(play, hero, "immunity", hazard) > 0:
        return None
    return stats.check(play, hero, "save", level, hazard)


def roll_save(play: Play, hero: Hero, hazard: Hazard, level: int) -> bool:
    if (check := save_check(play, hero, hazard, level)) is None:
        play.tell(f"{hero.name} is proof against {hazard}.")
        return True
    throw = roll(play, hero, "save", check)
    outcome = "saved" if throw.success else "failed"
    play.show(throw, hero, f"saves ({hazard})", outcome, "plain" if throw.success else "warning")
    return throw.success


def hurt(play: Play, hero: Hero, amount: int) -> bool:
    """Returns whether Life was lost. A point of anybody's luck cancels a killing blow."""
    if amount <= 0:
        return False
    if amount >= hero.life and not hero.retainer:
        for lucky in play.line:
            if stats.left_in(play, lucky, "luck"):
                stats.spend(lucky, "luck")
                play.tell(f"{lucky.name}'s luck holds: {hero.name} cheats death.", "good")
                return False
    hero.life = max(0, hero.life - amount)
    for key in list(hero.conditions):
        if play.content.conditions[key].ends_on_damage:
            del hero.conditions[key]
    if not hero.life:
        remove_hero(play, hero, f"{hero.name} is killed by {play.campaign.peril}.")
    return True


def heal(play: Play, hero: Hero, amount: int) -> None:
    if (amount := min(amount, stats.max_life(play, hero) - hero.life)) > 0:
        hero.life += amount
        play.tell(f"{hero.name} regains {amount} Life.", "good")


def remove_hero(play: Play, hero: Hero, words: str, *, lost: bool = False) -> None:
    """The dead can be raised. The lost are gone, with all that they wore."""
    hero.life, hero.fate = 0, "lost" if lost else "dead"
    if hero.retainer:
        play.tell(words, "danger")
        return
    play.record("death", words, "danger")
    if play.fight and not lost:
        play.fight.fallen.append(hero.id)
    for retainer in [member for member in play.line if member.retainer]:
        throw = Check(D6, stats.party_bonus(play, "leadership"), RETAINER_MORALE).roll(play.rng)
        play.show(throw, retainer, "tests morale", "stays" if throw.success else "breaks")
        if not throw.success:
            remove_hero(play, retainer, f"{retainer.name} flees, and is not seen again.", lost=True)


def can_catch(play: Play, hero: Hero, key: str) -> bool:
    return hero.conditions.keys().isdisjoint((key, play.content.conditions[key].barred_by))


def give_condition(play: Play, hero: Hero, key: str, rounds: int = 0) -> None:
    if can_catch(play, hero, key):
        condition = play.content.conditions[key]
        hero.conditions[key] = rounds
        words = f"{hero.name}: {condition.name}. {condition.text}".strip()
        play.tell(words, "danger" if condition.bad else "good")


def cure_condition(play: Play, hero: Hero, key: str) -> None:
    condition = play.content.conditions[key]
    del hero.conditions[key]
    play.tell(f"{hero.name} is cured: {condition.name}.", "good")
    if condition.leaves:
        give_condition(play, hero, condition.leaves)


def drain(play: Play, hero: Hero) -> None:
    """A level goes, with its point of Life and one spell."""
    spells = stats.left_in(play, hero, "slots")
    hero.level = max(0, hero.level - 1)
    hero.drained.append(play.fight.foe.id if play.fight else 0)
    hero.life = max(1, min(hero.life - 1, stats.max_life(play, hero)))
    if spells and stats.left_in(play, hero, "slots") == spells:
        stats.spend(hero, "slots")
    if hero.level:
        play.tell(f"{hero.name} is drained to level {hero.level}.", "danger")
    else:
        remove_hero(play, hero, f"{hero.name} is drained of life by {play.campaign.peril}.")


def check_madness(play: Play) -> None:
    """A hero with too much Madness is lost, and one with lycanthropy becomes a foe."""
    for hero in play.line:
        if not hero.madness or not hero.alive:
            continue
        if LYCANTHROPY in hero.conditions and hero.madness > hero.level:
            play.campaign.peril = "the curse of the wolf"
            remove_hero(play, hero, f"{hero.name} turns into a werewolf.", lost=True)
            play.plan(Fight(foes.spawn(play, TURNED)))
        elif hero.madness > stats.sanity(play, hero):
            play.campaign.peril = "Madness"
            remove_hero(play, hero, f"{hero.name} goes mad, and runs off into the dark.", lost=True)
