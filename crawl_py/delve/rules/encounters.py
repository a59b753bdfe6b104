"""Meeting a foe: surprise, stealth, its reaction, and all that a reaction may lead to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial

from crawl_py.core.words import a, sentence
from crawl_py.delve.dice import Check
from crawl_py.delve.rules import blows, combat, foes, goals, pack, stats, victory
from crawl_py.delve.rules.effects import roll_on
from crawl_py.delve.rules.play import Offer, Play, chance_of
from crawl_py.delve.state import Fight, Hero
from crawl_py.delve.tables.schema import Price
from crawl_py.delve.tables.terms import Reaction
from crawl_py.delve.view import Odds

SLEEPER_EDGE = 2
DEMANDS = ("bribe", "trial", "trade")  # Reactions that wait for an answer.

# How each is told, and what its odds are counted under.
_REACTIONS: Mapping[Reaction, tuple[str, str]] = {
    "flee": ("the foe flees", "peace"),
    "peace": ("you are left in peace", "peace"),
    "help": ("you are offered help", "peace"),
    "quest": ("you are asked a favour", "peace"),
    "trade": ("the foe would buy from you", "peace"),
    "sleep": ("the foe is asleep", "peace"),
    "bribe": ("the foe wants a bribe", "bribe"),
    "trial": ("a trial of champions is called", "trial"),
    "fight": ("the foe attacks", "fight"),
    "fight-to-death": ("the foe will fight to the death", "fight"),
}


def meet(play: Play, fight: Fight) -> None:
    foe, kind = fight.foe, play.kind(fight.foe)
    fight.met = True
    who = foes.name_of(play, foe) if kind.minor and foe.left > 1 else a(kind.name)
    led = f", led by {a(kind.leader)}" if kind.leader and foe.leader else ""
    life = "" if kind.minor else f", {foe.left} Life"
    title = "The final boss: " if foe.final else ""
    play.tell(sentence(f"{title}{who}{led}, level {foe.level}{life}."), "warning")
    if set(reactions(play, fight)) == {"fight-to-death"}:
        fight.reaction = "fight-to-death"
    in_six = kind.surprise - stats.party_bonus(play, "alertness")
    if fight.ambush:
        play.tell("The party is taken from behind.", "warning")
    if fight.ambush or play.risk("Surprise", in_six, "you are surprised", "you are ready"):
        _provoke(fight)
    elif foe.final:
        blows.wind_up(play, fight)


def reactions(play: Play, fight: Fight) -> tuple[Reaction, ...]:
    """What the foe would do on each roll, to this party, here."""
    foe, kind = fight.foe, play.kind(fight.foe)
    if foe.final or any(hero.calling in kind.hates for hero in play.line):
        return ("fight-to-death",) * 6
    if kind.provoked_by in play.dungeon.marks:
        return ("fight",) * 6
    outnumbered = (foe.left if kind.minor else 1) < len(play.line)
    wary: Reaction = "flee" if outnumbered else "fight"
    return tuple(wary if each == "flee-if-outnumbered" else each for each in kind.reactions)


def approach_offers(play: Play, fight: Fight) -> Iterator[Offer]:
    """What may be tried before a blow is struck."""
    if fight.reaction == "sleep":
        yield Offer("part", "Tiptoe past", partial(_part, play, fight), "n")
        return
    counts = Counter(_REACTIONS[each][1] for each in reactions(play, fight))
    if counts["fight"] < 6:
        sorts = dict.fromkeys(sort for _, sort in _REACTIONS.values())
        odds = tuple(Odds(sort, Fraction(counts[sort], 6)) for sort in sorts if counts[sort])
        note = "Roll for the foe's reaction. If it fights, it strikes first."
        yield Offer("parley", "Parley", partial(_parley, play, fight), "p", odds=odds, note=note)
    scout = max(play.line, key=lambda hero: stats.bonus(play, hero, "stealth"))
    if stats.bonus(play, scout, "stealth") > 0 and not fight.foe.final:
        check = stats.check(play, scout, "stealth", fight.foe.level + 1)
        yield Offer(
            "sneak",
            f"Sneak past, led by {scout.name}",
            partial(_sneak, play, fight, scout, check),
            "n",
            odds=chance_of("unseen", check.odds),
            note="No treasure and no XP. If you are seen, the foe strikes first.",
        )


def demand_offers(play: Play, fight: Fight) -> Iterator[Offer]:
    if fight.reaction == "trade":
        yield Offer("part", "Part in peace", partial(_part, play, fight), "n")
        yield from _trade_offers(play)
    elif fight.reaction == "bribe":
        for number, price in enumerate(play.kind(fight.foe).bribes, 1):
            amount = bribe_amount(play, fight, price)
            if pack.can_pay(play, price.pay, amount):
                label = f"Pay {pack.so_much(price.pay, amount)}"
                act = partial(_pay, play, fight, price, amount)
                yield Offer("bribe", label, act, str(number), subject=f"{number}-{price.pay}")
    else:
        yield from _trial_offers(play, fight)
    label = "Fight instead" if fight.reaction == "trade" else "Refuse, and fight"
    yield Offer("refuse", label, partial(_provoke, fight), "f", note="The foe strikes first.")


def bribe_amount(play: Play, fight: Fight, price: Price) -> int:
    minor = play.kind(fight.foe).minor
    return price.amount * (fight.foe.left if price.each and minor else 1)


def demand(play: Play, fight: Fight) -> str:
    if fight.reaction == "bribe":
        prices = play.kind(fight.foe).bribes
        asked = (pack.so_much(price.pay, bribe_amount(play, fight, price)) for price in prices)
        return f"The price of peace is {' or '.join(asked)}."
    if fight.reaction == "trial":
        return "Name a champion: first blood decides."
    return "They pay the full price for gear and gems."


def _parley(play: Play, fight: Fight) -> None:
    face = play.rng.between(1, 6)
    reaction = fight.reaction = reactions(play, fight)[face - 1]
    words, sort = _REACTIONS[reaction]
    play.show_dice("Reaction", "d6", (face,), 0, words, "good" if sort == "peace" else "warning")
    if sort == "fight":
        _provoke(fight)
    elif reaction == "sleep":
        fight.edge = SLEEPER_EDGE
    elif reaction in DEMANDS:
        play.tell(demand(play, fight))
    else:
        _part(play, fight)
        if reaction == "help":
            roll_on(play, "help")
        elif reaction == "quest":
            goals.give_quest(play)


def _provoke(fight: Fight) -> None:
    fight.engaged = fight.foes_turn = True


def _part(play: Play, fight: Fight) -> None:
    goals.note_deed(play, "peace")
    foes.end_fight(play, fight)
    if any(fight.foe.id in hero.drained for hero in play.campaign.heroes):
        foes.leave_alive(play, fight.foe)
    play.tell(f"You leave {foes.band_name(play, fight.foe)} behind.")


def _pay(play: Play, fight: Fight, price: Price, amount: int) -> None:
    pack.pay_out(play, price.pay, amount)
    if price.pay != "blood":
        play.tell(f"You pay {pack.so_much(price.pay, amount)}.")
    _part(play, fight)


def _sneak(play: Play, fight: Fight, scout: Hero, check: Check) -> None:
    throw = check.roll(play.rng)
    play.show(throw, scout, "sneaks", "unseen" if throw.success else "seen")
    if throw.success:
        _part(play, fight)
    else:
        _provoke(fight)


def _trade_offers(play: Play) -> Iterator[Offer]:
    for key in (*pack.holdings(play, "gear"), *pack.holdings(play, "gem")):
        item = play.content.items[key]
        label = f"{item.name}, for {item.price} gold"
        act = partial(pack.sell, play, key, item.price)
        yield Offer("sell", label, act, subject=key, menu=(("s", "Sell"),))


def _trial_offers(play: Play, fight: Fight) -> Iterator[Offer]:
    chances = [(hero, _trial_odds(play, fight, hero)) for hero in play.heroes]
    for number, (hero, odds) in enumerate(sorted(chances, key=lambda pair: -pair[1]), 1):
        yield Offer(
            "champion",
            f"Send {hero.name}",
            partial(_trial, play, fight, hero),
            str(number),
            hero=hero,
            odds=chance_of("wins", odds),
            note="Win, and the foe yields its treasure. Lose, and it attacks.",
        )


def _trial_odds(play: Play, fight: Fight, hero: Hero) -> Fraction:
    """The two take turns, the hero first, until one draws blood."""
    hit, block = (check.odds for check in _trial_checks(play, fight, hero))
    return hit / (1 - (1 - hit) * block)  # A geometric series: a miss and a block start over.


def _trial_checks(play: Play, fight: Fight, hero: Hero) -> tuple[Check, Check]:
    level = fight.foe.level + play.kind(fight.foe).minor  # A band sends its best.
    return stats.check(play, hero, "attack", level), stats.check(play, hero, "defence", level)


def _trial(play: Play, fight: Fight, hero: Hero) -> None:
    attack, defence = _trial_checks(play, fight, hero)
    while True:
        if (throw := attack.roll(play.rng)).success:
            play.show(throw, hero, "attacks", "first blood", "good")
            victory.win(play, fight)
            return
        play.show(throw, hero, "attacks", "miss")
        if not combat.defend(play, fight, hero, defence, fight.foe.damage):
            _provoke(fight)
            return
