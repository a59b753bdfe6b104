"""A plain player, for tests and for measuring balance. It reads only the view.

It rates each open choice, and takes the best. The routine choice rates 1 unless it has a rating.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction

from crawl_py.delve.commands import Choose
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.schema import Item
from crawl_py.delve.view import Choice, HeroView, View

NEVER, ROUTINE, WORTHWHILE, URGENT = 0.0, 1.0, 2.0, 4.0
_ITEM_PENALTY = 0.25  # Spell slots come back and items do not, so a spell wins a tie.
_POTIONS = 3  # How many it likes to set out with.
_SPARE_SLOTS = 2  # Kept for major foes.
_WORTH_AN_ATTACK = 0.03  # The fall in the risk of a death for which it gives one up.


def decide(view: View) -> Choose:
    def rating(choice: Choice) -> float:
        if rate := _RATINGS.get(choice.verb):
            return rate(view, choice)
        return ROUTINE if choice is view.choices[0] else NEVER

    return Choose(max(view.choices, key=rating).id)


def first_choice(view: View) -> Choose:
    """What Enter gives a player who never reads."""
    return Choose(view.choices[0].id)


POLICIES: Mapping[str, Callable[[View], Choose]] = {"full": decide, "idle": first_choice}


def _odds(choice: Choice, *labels: str) -> float:
    """The chance of these outcomes or, given none, of the first. With no odds it is certain."""
    if labels:
        return float(sum((o.chance for o in choice.odds if o.label in labels), Fraction()))
    return float(choice.odds[0].chance) if choice.odds else 1.0


def _living(view: View) -> list[HeroView]:
    return [hero for hero in view.heroes if hero.fate == "alive" and not hero.retainer]


def _hero(view: View, choice: Choice) -> HeroView:
    return next(hero for hero in view.heroes if hero.id == choice.hero)


def _target(view: View, choice: Choice) -> HeroView:
    return next(hero for hero in view.heroes if hero.id == (choice.target or choice.hero))


def _health(view: View) -> float:
    heroes = _living(view)
    return sum(hero.life for hero in heroes) / sum(hero.max_life for hero in heroes)


def _when(is_so: object, rating: float = WORTHWHILE) -> float:
    return rating if is_so else NEVER


def _rate_effects(view: View, choice: Choice, effects: fx.Effects, *, spare: bool) -> float:
    """`spare` is whether there is enough of it to use on minor foes."""
    foe, user = view.foe, _hero(view, choice)
    match effects[0]:
        case fx.Heal() as heal:
            patients = [_target(view, choice)] if heal.who == "hero" else _living(view)
            worst = min(patients, key=lambda hero: hero.life / hero.max_life)
            need = 1 - worst.life / worst.max_life + (worst.risk or 0)
            is_low = not worst.retainer and need >= (0.65 if foe else 0.5)
            is_slight = heal.amount.typical(1) <= 1  # Not worth an action in a fight.
            free_hands = 0.1 if user.hit is None else 0  # This hero would not attack anyway.
            return _when(is_low and not (foe and is_slight), URGENT + need / 2 + free_hands)
        case fx.Blast() as blast if foe:
            amount = 1 + blast.slays.typical(1) if foe.minor else blast.wounds.typical(1)
            gain = _odds(choice) * (min(amount, foe.left) + blast.stuns * foe.blows / 3)
            is_needed = foe.final or (foe.left > 2 and (spare or not foe.minor))
            return _when(is_needed and gain > (user.hit or 0) + 0.3, WORTHWHILE + gain / 10)
        case fx.Give():
            return _when(foe and foe.final and foe.left > 3, WORTHWHILE + 1)
        case fx.Escape():
            return _when(foe and not foe.final and foe.left > 2 and _health(view) < 0.3, URGENT)
        case fx.Soothe():
            return _when(_target(view, choice).madness >= _target(view, choice).sanity - 1)
        case fx.Cure() | fx.Refresh():
            return _when(not foe and _odds(choice) > 0.25)
    return NEVER  # It spends nothing on an effect that it has no rule for.


def _cast(view: View, choice: Choice) -> float:
    power = view.content.powers[choice.subject]
    left, _ = _hero(view, choice).pools[power.pool]
    return _rate_effects(view, choice, power.effects, spare=left > _SPARE_SLOTS)


def _use(view: View, choice: Choice) -> float:
    item = view.content.items[choice.subject]
    effects = view.content.powers[item.casts].effects if item.casts else item.use
    return _rate_effects(view, choice, effects, spare=True) - _ITEM_PENALTY


def _worth(item: Item | None) -> int:
    return sum(p.add for p in item.perks if not p.when and p.stat != "reach") if item else 0


def _suits(view: View, hero: HeroView, item: Item) -> bool:
    """Whether it would be a plain gain. Nobody gives up reach or a shield."""
    worn = view.content.items.get(hero.gear.get(item.slot or "", ""))
    weapon = view.content.items[hero.gear["weapon"]]
    if not set(item.needs) <= set(view.content.classes[hero.calling].training):
        return False
    if item.slot == "shield" and weapon.two_handed:
        return False
    if item.slot == "weapon" and worn:
        reach = [any(perk.stat == "reach" for perk in arm.perks) for arm in (worn, item)]
        if reach[0] > reach[1] or (item.two_handed and "shield" in hero.gear):
            return False
    return item.price > worn.price and _worth(item) >= _worth(worn) if worn else True


def _buy(view: View, choice: Choice) -> float:
    item = view.content.items[choice.subject]
    if choice.subject == "healing-potion":
        return _when(view.pack.get(choice.subject, 0) < _POTIONS, WORTHWHILE + 0.01)
    if not item.slot or choice.subject in view.pack:
        return NEVER
    is_wanted = any(_suits(view, hero, item) for hero in _living(view))
    return _when(is_wanted, WORTHWHILE + 1 / item.price)


def _risk(view: View) -> float:
    return _odds(next(choice for choice in view.choices if choice.verb == "fight"), "risk")


def _risk_spared(view: View, choice: Choice) -> float:
    """How much less likely an order makes a death in this round."""
    return _risk(view) - _odds(choice, "risk")


def _cover(view: View, choice: Choice) -> float:
    """Lessen a risk if it can. Otherwise cover only against a heavy blow, as it costs defence."""
    if spared := _risk_spared(view, choice):
        return _when(spared > 0, URGENT + 2 + spared)
    marked = next((h for h in view.heroes if view.foe and h.id == view.foe.marked), None)
    if not marked:
        return _when(choice.verb == "uncover" and view.foe and not view.foe.final, URGENT + 1)
    if choice.target != marked.id or not marked.heavy:
        return NEVER
    taken = (1 - _odds(choice, "blocks")) / _hero(view, choice).life
    relief = float(1 - (marked.block or 0)) / marked.life - taken
    return _when(relief > 0, URGENT + 1 + relief)


def _give_up_attack(view: View, choice: Choice) -> float:
    spared, hit = _risk_spared(view, choice), float(_hero(view, choice).hit or 0)
    return _when(spared > _WORTH_AN_ATTACK, URGENT - 1 + spared - hit / 20)


def _panache(view: View, choice: Choice) -> float:
    if _risk(view):
        return _when(_risk_spared(view, choice) > 0, URGENT + 1)
    return _when(choice.subject == "attack")


def _sturdiness(view: View, hero: HeroView) -> tuple[bool, int]:
    """By class, so that the marching order changes only when somebody is badly hurt."""
    return 2 * hero.life > hero.max_life, view.content.classes[hero.calling].life


def _lead(view: View, choice: Choice) -> float:
    """Sort the party, sturdiest first, by the fewest moves of one hero to the front."""
    line = _living(view)
    wanted = sorted(line, key=lambda hero: (_sturdiness(view, hero), -hero.id), reverse=True)
    for count in range(len(line)):
        rest = wanted[count:]
        if [hero for hero in line if hero in rest] == rest:
            return _when(count and wanted[count - 1].id == choice.hero)
    return NEVER


def _press_on(view: View, choice: Choice) -> float:
    """Bolder than the first choice, as it is out to win. It turns back only with two left."""
    return _when(not view.boss_slain and len(_living(view)) > 2, ROUTINE + 0.1)


def _try(view: View, choice: Choice) -> float:
    is_safe = _odds(choice, "bad") < 0.3 and (_odds(choice, "saves", "all save") or 1) > 0.6
    return _when(is_safe)


_RATINGS: Mapping[str, Callable[[View, Choice], float]] = {
    "explore": _press_on,
    "cast": _cast,
    "use": _use,
    "buy": _buy,
    "lead": _lead,
    "try": _try,
    "cover": _cover,
    "uncover": _cover,
    "guard": _give_up_attack,
    "swap": _give_up_attack,
    "panache": _panache,
    "reveal": lambda view, c: _when(c.subject == "defence" and _hero(view, c).heavy, URGENT + 1),
    "slip": lambda view, c: _when(view.boss_slain, WORTHWHILE + 0.5),
    "equip": lambda view, c: _when(_suits(view, _hero(view, c), view.content.items[c.subject])),
    "sell": lambda view, c: _when(view.content.items[c.subject].sort == "gem", URGENT),
    "hire": lambda view, c: _when(c.subject not in [h.calling for h in view.heroes], 1.5),
    "parley": lambda view, c: _when(_odds(c, "fight") < 0.4 and _health(view) < 0.7, 3),
    "sneak": lambda view, c: _when(_odds(c) > 0.6 and _health(view) < 0.7, 3 + _odds(c)),
    "refuse": lambda view, c: ROUTINE / 2,
    "part": lambda view, c: WORTHWHILE,
    "search": lambda view, c: _when(_health(view) > 0.7 and not view.boss_slain),
    "rest": lambda view, c: _when(_health(view) < 0.6, URGENT + 1),
    "level": lambda view, c: WORTHWHILE + _odds(c),
    "skill": lambda view, c: WORTHWHILE,
    "secret": lambda view, c: _when(c.subject == "weak-spot" and not view.boss_slain),
    "tier": lambda view, c: URGENT,
    "raise": lambda view, c: URGENT + 1,
    "veteran": lambda view, c: _when(c.subject == _hero(view, c).calling, URGENT + 0.5),
    "recruit": lambda view, c: _when(c.subject == _hero(view, c).calling, URGENT),
}
