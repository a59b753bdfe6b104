"""Things done for a price: at a feature, by a professional, or with a secret."""

from collections.abc import Callable, Iterator
from functools import partial

from crawl_py.core.words import the
from crawl_py.delve.rules import goals, pack, targets, worst_case
from crawl_py.delve.rules.effects import apply
from crawl_py.delve.rules.play import Offer, Play, Submenu
from crawl_py.delve.state import Discovery, Hero
from crawl_py.delve.tables.schema import Option


def feature_offers(play: Play, found: Discovery) -> Iterator[Offer]:
    feature = play.place.features[found.kind]

    def begin(option: Option) -> None:
        play.done(found)
        play.campaign.peril = the(feature.name)
        if feature.memorable:
            deed = option.name[:1].lower() + option.name[1:]
            play.record("feature", f"At {the(feature.name)}, you chose to {deed}.")

    if unheeded := feature.unheeded:
        act = partial(_take, play, unheeded, None, partial(begin, unheeded))
        yield Offer("pass", unheeded.name, act, "n", note=unheeded.text)
    else:
        yield Offer("pass", "Pass by", partial(play.done, found), "n")
    for key, option in feature.options.items():
        yield from _offers(play, "try", key, option, (), partial(begin, option))


def service_offers(play: Play) -> Iterator[Offer]:
    for key, option in play.content.services.items():
        begin = partial(play.tell, f"You visit the {option.name.lower()}.")
        yield from _offers(play, "service", key, option, (("p", "Professionals"),), begin)


def secret_offers(play: Play) -> Iterator[Offer]:
    for key, option in play.content.secrets.items():
        menu = (("c", "Spend Clues on a secret"),)
        yield from _offers(play, "secret", key, option, menu, partial(_learn_secret, play, key))


def _learn_secret(play: Play, key: str) -> None:
    play.campaign.secrets.append(key)
    goals.note_deed(play, "secret")
    play.record("secret", f"The Clues give up a secret: {play.content.secrets[key].name}.")


def _offers(
    play: Play,
    verb: str,
    key: str,
    option: Option,
    menu: tuple[Submenu, ...],
    begin: Callable[[], None],
) -> Iterator[Offer]:
    price = option.price
    if option.tier > play.tier.number:
        return
    lack = pack.why_unaffordable(play, price.pay, price.amount) if price else ""
    label = f"{option.name} ({pack.so_much(price.pay, price.amount)})" if price else option.name
    for hero in play.heroes if option.by_hero else [None]:
        barred = lack if targets.would_act(play, option.effects, hero) else targets.NO_USE
        yield Offer(
            verb,
            hero.name if hero else label,
            partial(_take, play, option, hero, begin),
            subject=key,
            hero=hero,
            odds=() if barred else targets.odds_of(play, option.effects, hero),
            note=option.text,
            menu=(*menu, ("", label)) if hero else menu,
            grave="" if barred else worst_case.warning(play, option.effects, hero),
            barred=barred,
        )


def _take(play: Play, option: Option, hero: Hero | None, begin: Callable[[], None]) -> None:
    begin()
    if option.price:
        pack.pay_out(play, option.price.pay, option.price.amount)
    apply(play, option.effects, hero)
