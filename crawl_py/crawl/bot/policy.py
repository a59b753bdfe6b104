"""The ways in which bots may differ."""

from collections.abc import Mapping
from typing import Literal

from crawl_py.content.magic import Magic
from crawl_py.content.terms import Element, School
from crawl_py.core.records import frozen
from crawl_py.crawl.view import View
from crawl_py.trackers.terms import HELLSPIDER

_ELEMENTS: Mapping[School, Element] = {
    "fire": "fire",
    "ice": "cold",
    "air": "electricity",
    "poison": "poison",
    "necromancy": "negative",
}


@frozen(kw_only=True)
class Policy:
    """When the bot `steps` in a fight. Under every policy it leaves a marked or harmful cell.

    If it `waits`, it lets foes come to it.
    Against the Hellspider it uses its `best_element` freely, `always`, or only in the `last` fight.
    If it `heeds_counters`, it changes a habit that she expects. If it `heeds_odds`, it saves the
    element that she is learning. It `refines` in quiet moments, and if it `worships`, takes a god.
    """

    steps: Literal["well", "never", "at-random", "away"] = "well"
    waits: bool = True
    best_element: Literal["freely", "always", "last"] = "freely"
    heeds_counters: bool = True
    heeds_odds: bool = False
    refines: Literal["well", "at-random", "never"] = "well"
    worships: bool = True


DEFAULT_POLICY = "footwork"
POLICIES: Mapping[str, Policy] = {
    "footwork": Policy(),
    "standing": Policy(steps="never"),
    "jitter": Policy(steps="at-random"),
    "retreating": Policy(steps="away"),
    "hasty": Policy(steps="never", waits=False),
    "purist": Policy(best_element="always"),
    "patient": Policy(best_element="last"),
    "advised": Policy(heeds_odds=True),
    "greedy": Policy(heeds_counters=False),
    "dabbling": Policy(refines="at-random"),
    "unrefined": Policy(refines="never"),
    "godless": Policy(worships=False),
}


def is_caster(view: View) -> bool:
    """Whether its spells matter more than its weapon. One with any real strength dabbles."""
    background = view.content.backgrounds[view.character.background]
    return bool(view.book.memorised) and background.intelligence >= 2 * background.strength


def best_element(view: View) -> Element:
    return _ELEMENTS[max(_ELEMENTS, key=lambda school: view.talent.skills.get(school, 0))]


def is_allowed(policy: Policy, view: View, magic: Magic) -> bool:
    """Whether a policy permits this magic. The Hellspider is `deathless` until her last fight."""
    her = next((foe for foe in view.foes if foe.kind == HELLSPIDER), None)
    if policy.best_element == "freely" or her is None:
        return True
    damage = magic.damage
    share = damage.share if damage and damage.element == best_element(view) else 0
    saving = policy.best_element == "last" and "deathless" in her.stats.traits
    return share == 0 if saving else share == 100
