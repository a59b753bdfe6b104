"""The choices that an expedition starts from."""

from typing import ClassVar

from crawl_py.core.errors import UserError, unknown
from crawl_py.core.records import frozen
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import checked_name
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.tables import Hero

STARTING_PARTY = 2


@frozen
class Unlocks:
    """What lasts between runs: the heroes won over, and the feats done."""

    heroes: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()

    def __or__(self, other: "Unlocks") -> "Unlocks":
        heroes, feats = {*self.heroes, *other.heroes}, {*self.feats, *other.feats}
        return Unlocks(tuple(sorted(heroes)), tuple(sorted(feats)))

    def opens(self, hero: Hero) -> bool:
        """Whether a run may start with this hero."""
        return hero.access == "open" or hero.id in self.heroes

    def lets_meet(self, hero: Hero) -> bool:
        """Whether this hero may turn up in an ordinary room."""
        return self.opens(hero) or hero.access == "recruit" or hero.needs in self.feats

    def how_to_open(self, hero: Hero) -> str:
        if self.opens(hero):
            return ""
        data = catalogue()
        if self.lets_meet(hero):
            floors = data.economy.floors_to_unlock
            return f"Find and hire {hero.name}, then come through {floors} floors together, or win."
        if feat := data.feats.get(hero.needs or ""):
            return f"Is met only after a feat: {feat.description}"
        return "Is met only by those who keep to the dark, or who open every lock."


@frozen(kw_only=True)
class Setup:
    """With the commands given, this decides a whole run. So it holds what was unlocked then."""

    mode: ClassVar[str] = "expedition"

    name: str = "Party"
    seed: int = 0
    is_seed_chosen: bool = False  # By the player, who may so have known what was coming.
    party: tuple[str, ...] = ("brannoch", "ignace")
    unlocks: Unlocks = Unlocks()


def check_setup(setup: Setup) -> None:
    checked_name(setup.name)
    if not 0 <= setup.seed < SEED_LIMIT:
        raise UserError(f"the seed must be from 0 to {SEED_LIMIT - 1}, not {setup.seed}")
    heroes = catalogue().heroes
    for word in setup.party:
        if word not in heroes:
            raise UserError(unknown("hero", word, heroes))
        if how := setup.unlocks.how_to_open(heroes[word]):
            raise UserError(f"{heroes[word].name} is not unlocked. {how.rstrip('.')}")
    if len(setup.party) != STARTING_PARTY or len(set(setup.party)) != STARTING_PARTY:
        raise UserError(f"an expedition starts with {STARTING_PARTY} different heroes")
