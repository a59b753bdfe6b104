"""Who is in the party, and in what order."""

from collections.abc import Iterator
from functools import partial

from crawl_py.delve.rules import gear, goals, pack, stats
from crawl_py.delve.rules.effects import roll_on
from crawl_py.delve.rules.play import Offer, Play
from crawl_py.delve.setup import PARTY_SIZE, Recruit, Setup, start_skills
from crawl_py.delve.state import Hero
from crawl_py.delve.tiers import EXPERT, TIERS, tier_at

MAX_RETAINERS = 2
START_FOOD = 4
FEE_PER_LEVEL = 50  # Gold, for a recruit.
VETERAN_GAP = 2  # Levels below the hero who is replaced.


def muster(play: Play, setup: Setup) -> None:
    campaign, tier = play.campaign, tier_at(setup.level)
    campaign.pack = {"gold": 0, "food": START_FOOD, "clue": 0}
    chosen = [recruit.name for recruit in setup.party]
    for recruit in setup.party:
        hero = new_hero(play, recruit, setup.level, chosen)
        calling = play.content.classes[recruit.calling]
        hero.skills = list(start_skills(calling, setup.level))
        campaign.heroes.append(hero)
        pack.add(
            play, "gold", tier.start_gold or play.amount(calling.wealth, f"{hero.name}'s gold")
        )
    for _ in setup.party:
        if tier.start_magic:
            roll_on(play, tier.start_magic)
    for hero in campaign.heroes:
        hero.life = stats.max_life(play, hero)
    play.tell(f"Four heroes meet in town, with {campaign.pack['gold']} gold between them.", "omen")
    goals.begin_plot(play)


def new_hero(play: Play, recruit: Recruit, level: int, taken: list[str]) -> Hero:
    content, calling = play.content, play.content.calling(recruit.calling)
    taken = [*taken, *(hero.name for hero in play.campaign.heroes)]
    number = play.campaign.new_id()
    names = [name for name in calling.names if name not in taken] or [f"Hero{number}"]
    hero = Hero(number, recruit.name or play.rng.choice(names), recruit.calling, level)
    hero.retainer = recruit.calling in content.retainers
    hero.entered = tier_at(level).number if tier_at(level).entry_gold else 0
    hero.gear = {content.items[key].slot or "": key for key in calling.kit}
    suited = [key for key, trait in content.traits.items() if trait.suits(recruit.calling)]
    traits = dict.fromkeys([*recruit.traits, *play.rng.shuffled(suited)])
    hero.traits = [] if hero.retainer else list(traits)[: calling.traits]
    hero.life = stats.max_life(play, hero)
    return hero


def order_offers(play: Play) -> Iterator[Offer]:
    for hero in play.heroes[1:]:
        yield Offer(
            "lead",
            f"{hero.name} to the front",
            partial(_lead, play, hero),
            play.key_of(hero),
            hero=hero,
            note="The first two fight in corridors, and meet traps and blows first.",
            menu=(("m", "Marching order"),),
        )


def _lead(play: Play, hero: Hero) -> None:
    play.campaign.heroes.sort(key=lambda other: other is not hero)
    play.tell(f"Marching order: {', '.join(member.name for member in play.line)}.")


def retainer_offers(play: Play) -> Iterator[Offer]:
    if play.tier.number < EXPERT.number or len(play.campaign.heroes) >= PARTY_SIZE + MAX_RETAINERS:
        return
    for key, kind in play.content.retainers.items():
        yield Offer(
            "hire",
            f"{kind.name} ({kind.wage} gold)",
            partial(_hire, play, key),
            subject=key,
            note=kind.text,
            menu=(("h", "Hire a retainer for one dungeon"),),
            barred=pack.why_unaffordable(play, "gold", kind.wage),
        )


def _hire(play: Play, key: str) -> None:
    kind = play.content.retainers[key]
    pack.pay_out(play, "gold", kind.wage)
    retainer = new_hero(play, Recruit(key), 0, [])
    play.campaign.heroes.append(retainer)
    play.tell(f"{retainer.name} the {kind.name} joins the party.", "good")


def recruit_offers(play: Play) -> Iterator[Offer]:
    """A novice will come on credit, so that a poor party can still go on."""
    for gone in [hero for hero in play.campaign.heroes if not hero.alive]:
        level = min(gone.level - VETERAN_GAP, *(hero.level for hero in play.heroes))
        if level > 1:
            entry = sum(tier.entry_gold for tier in TIERS[: tier_at(level).number])
            yield from _recruits(play, gone, "veteran", level, FEE_PER_LEVEL * level + entry)
        yield from _recruits(play, gone, "recruit", 1, FEE_PER_LEVEL)


def _recruits(play: Play, gone: Hero, verb: str, level: int, fee: int) -> Iterator[Offer]:
    owed = max(0, fee - pack.total(play, "gold")) if verb == "recruit" else 0
    price = f"{fee} gold, {owed} of it owed" if owed else f"{fee} gold"
    terms = f"Level {level}, in place of {gone.name} ({price})"
    for key, calling in play.content.classes.items():
        yield Offer(
            verb,
            calling.name,
            partial(_replace, play, gone, key, level, fee),
            subject=key,
            hero=gone,
            note=calling.text,
            menu=(("n", "Recruit a new hero"), ("", terms)),
            grave=f"{gone.name} can then never be raised." if gone.fate == "dead" else "",
            barred=pack.why_unaffordable(play, "gold", fee - owed),
        )


def pay_debt(play: Play) -> int:
    """As much as the purse holds. Returns what was paid."""
    paid = min(play.campaign.debt, pack.total(play, "gold"))
    pack.pay_out(play, "gold", paid)
    play.campaign.debt -= paid
    return paid


def _replace(play: Play, gone: Hero, calling: str, level: int, fee: int) -> None:
    play.campaign.debt += fee
    pay_debt(play)
    heroes = play.campaign.heroes
    hero = heroes[heroes.index(gone)] = new_hero(play, Recruit(calling), level, [])
    name = play.content.classes[calling].name
    play.record("recruit", f"{hero.name} the {name} takes the place of {gone.name}.", "good")
    for key in gone.gear.values() if gone.fate == "dead" else ():
        gear.acquire(play, key)
