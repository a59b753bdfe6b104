"""The first choice of a party in trouble: to heal, to turn back or to run, and not to press on."""

from collections.abc import Iterable

from attrs import evolve

from crawl_py.delve import layout
from crawl_py.delve.rules import blows, combat, stats
from crawl_py.delve.rules.play import Offer, Play
from crawl_py.delve.setup import PARTY_SIZE
from crawl_py.delve.state import Fight, Hero
from crawl_py.delve.tables import effects as fx

_HALF = PARTY_SIZE // 2


def is_battered(play: Play) -> bool:
    """Whether half of the party is dead or badly hurt."""
    return len(play.heroes) - len(_badly_hurt(play)) <= _HALF


def in_fight(play: Play, fight: Fight, usual: Iterable[Offer]) -> list[Offer]:
    """Two heroes had better run, unless a round might finish the foe or would cost fewer blows."""
    offers = list(usual)
    if not _is_broken(play) or offers[0].verb != "fight":
        return offers
    is_all_but_won = fight.foe.left + fight.foe.leader <= len(play.heroes)
    is_hemmed_in = len(combat.parting_blows(play, fight)) > blows.count(play, fight)
    return offers if is_all_but_won or is_hemmed_in else _led_by("flee", offers)


def between_fights(play: Play, usual: Iterable[Offer]) -> list[Offer]:
    offers = list(usual)
    is_leaving = offers[0].verb == "leave" or _is_broken(play)
    if is_leaving and not play.task and not layout.way_out(play.dungeon):
        return _led_by("leave", offers)  # The town is a step away, and mends all.
    if (hurt := _badly_hurt(play)) and (tended := _first_aid(play, hurt, offers)):
        return tended
    return _led_by("leave", offers) if is_battered(play) else offers


def _is_broken(play: Play) -> bool:
    return len(play.heroes) <= _HALF


def _badly_hurt(play: Play) -> list[Hero]:
    return [hero for hero in play.heroes if stats.is_badly_hurt(play, hero)]


def _led_by(verb: str, offers: list[Offer]) -> list[Offer]:
    return sorted(offers, key=lambda offer: offer.verb != verb)


def _first_aid(play: Play, hurt: list[Hero], offers: list[Offer]) -> list[Offer] | None:
    """A rest if several need it. Otherwise a spell, a rest or the cheapest item, in that order."""
    patient = min(hurt, key=lambda hero: hero.life)
    remedies = [each for each in offers if not each.barred and _heals(play, each, patient)]
    spell = next((each for each in remedies if each.verb == "cast"), None)
    can_rest = any(each.verb == "rest" and not each.barred for each in offers)
    if can_rest and (len(hurt) > 1 or not spell):
        return _led_by("rest", offers)
    if not remedies:
        return None
    remedy = spell or min(remedies, key=lambda each: play.content.items[each.subject].price)
    names = play.content.powers if spell else play.content.items
    label = f"Tend {patient.name} ({names[remedy.subject].name})"
    # It stays in its menu as well, so that no key there shifts.
    return [evolve(remedy, verb="tend", label=label, key="a", menu=()), *offers]


def _heals(play: Play, offer: Offer, patient: Hero) -> bool:
    """Scrolls, and items that cure as well, are too rare to spend as a matter of routine."""
    if offer.verb == "cast":
        effects = play.content.powers[offer.subject].effects
    elif offer.verb == "use":
        effects = play.content.items[offer.subject].use
    else:
        return False
    match effects:
        case (fx.Heal() as heal,):
            return heal.who == "all" or (offer.target or offer.hero) is patient
    return False
