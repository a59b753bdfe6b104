"""The bot's choice of a god, and of its gifts."""

from crawl_py.content.gods import TEMPLE_ALTARS, Boon, God
from crawl_py.core.rng import Rng
from crawl_py.crawl.assist import routes
from crawl_py.crawl.assist.activities import PathFollower
from crawl_py.crawl.commands import AcceptGift, Worship
from crawl_py.crawl.rules.hero.boons import gifts_due
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.geometry.sight import cells_of

_FUSSY_WEIGHT = 3  # A god that suits only some heroes is this much likelier to be taken by them.
_WORST_FAILURE = 50


def worship(view: View, *, is_explored: bool = True) -> Command | None:
    """For a hero with no god: walk to an altar on this level that suits it, and pray.

    Until the level `is_explored`, it waits to see as many as a Temple holds.
    """
    if view.faith:
        return None
    gods = {god.altar: god for god in view.content.gods.values()}
    altars = {c: gods[view.grid[c].id] for c in cells_of(view.grid.where(lambda t: t.id in gods))}
    if not is_explored and len(altars) < TEMPLE_ALTARS:
        return None
    odds = {cell: weight for cell, god in altars.items() if (weight := _weight(view, god))}
    # Its dice are not the game's. They fall the same at each step, and differ between games.
    rng = Rng(0, f"{view.character.background}/{[(*c, god.id) for c, god in altars.items()]}")
    while odds:
        if (cell := rng.weighted(odds.items())) == view.hero.at:
            return Worship(view.hero.id)
        if isinstance(step := PathFollower().toward(view, routes.mask_of(view, [cell])), Command):
            return step
        del odds[cell]
    return None


def _weight(view: View, god: God) -> int:
    is_caster = bool(view.book.memorised)
    if any(wrath.god == god.id for wrath in view.wraths):
        return 0
    if god.spell_penalty:
        return 0 if is_caster else _FUSSY_WEIGHT
    return int(is_caster or not any(boon.mp_for_kills for boon in god.boons))


def choose_gift(view: View) -> AcceptGift | None:
    offer = gifts_due(view.content, view.faith)
    best = max(offer, key=lambda name: _appeal(view, offer[name]), default=None)
    return AcceptGift(view.hero.id, best) if best else None


def _appeal(view: View, gift: Boon) -> int:
    """A rule of thumb. Spells are worth having only if one of them can soon be cast."""
    if gift.spells:
        failure = min(view.failure(view.content.spells[spell]) for spell in gift.spells)
        return 3 if failure < _WORST_FAILURE else 0
    return 3 if gift.weapons or gift.grades or gift.storm else 2 if gift.is_given_once else 1
