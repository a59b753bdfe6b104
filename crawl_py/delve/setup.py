"""What the player decides before a campaign begins."""

from typing import ClassVar
from unicodedata import category

from crawl_py.core.columns import width_of
from crawl_py.core.errors import UserError, unknown
from crawl_py.core.records import frozen
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import checked_name, counted
from crawl_py.delve.tables.schema import Calling, Content
from crawl_py.delve.tiers import tier_at

PARTY_SIZE = 4
START_LEVELS = (1, 5, 10, 15)
HERO_NAME_LIMIT = 10


@frozen
class Recruit:
    calling: str
    name: str = ""  # Rolled if empty,
    traits: tuple[str, ...] = ()  # as are any traits not chosen.


@frozen
class Setup:
    mode: ClassVar[str] = "delve"

    name: str = "Delvers"
    seed: int = 0
    party: tuple[Recruit, ...] = tuple(map(Recruit, ("warrior", "barbarian", "cleric", "wizard")))
    level: int = 1
    place: str = "dungeon"  # Where the road from town leads first.
    restored: bool = False  # Taken from a backup or an export, and so not ranked.
    is_seed_chosen: bool = False  # By the player, who may so have known what was coming.


def start_skills(calling: Calling, level: int) -> tuple[str, ...]:
    """One for each tier above Basic."""
    return calling.skills[: tier_at(level).number - 1]


def check_setup(content: Content, setup: Setup) -> None:
    checked_name(setup.name)
    if not 0 <= setup.seed < SEED_LIMIT:
        raise UserError(f"the seed must be from 0 to {SEED_LIMIT - 1}")
    if setup.level not in START_LEVELS:
        raise UserError(f"a party starts at level 1, 5, 10 or 15, not {setup.level}")
    if setup.place not in content.places:
        raise UserError(unknown("place", setup.place, content.places))
    if setup.level < (place := content.places[setup.place]).min_level:
        raise UserError(f"{place.name} needs a party of level {place.min_level} or more")
    if len(setup.party) != PARTY_SIZE:
        raise UserError(f"a party has {PARTY_SIZE} heroes, not {len(setup.party)}")
    names = [recruit.name for recruit in setup.party if recruit.name]
    if len(set(names)) < len(names):
        raise UserError("no two heroes may have one name")
    for recruit in setup.party:
        _check_recruit(content, recruit)


def _check_recruit(content: Content, recruit: Recruit) -> None:
    if recruit.calling not in content.classes:
        raise UserError(unknown("class", recruit.calling, content.classes))
    if not all(category(c)[0] in "LMN" or c in "-_" for c in recruit.name):
        raise UserError(f"bad name {recruit.name!r}: use letters, digits, - or _")
    if max(len(recruit.name), width_of(recruit.name)) > HERO_NAME_LIMIT:
        most = f"{HERO_NAME_LIMIT} letters, or {HERO_NAME_LIMIT // 2} wide ones"
        raise UserError(f"a hero's name has at most {most}: {recruit.name!r}")
    calling = content.classes[recruit.calling]
    if len(recruit.traits) > calling.traits or len(set(recruit.traits)) < len(recruit.traits):
        raise UserError(f"the {calling.name} has {counted(calling.traits, 'trait')}, none twice")
    suited = [key for key, trait in content.traits.items() if trait.suits(recruit.calling)]
    for trait in recruit.traits:
        if trait not in suited:
            raise UserError(unknown(f"{calling.name} trait", trait, suited))
