"""What the bot does in quiet moments: gear, scrolls and spells."""

from collections.abc import Iterator

from attrs import field

from crawl_py.content.items import Item
from crawl_py.core.records import define
from crawl_py.crawl.bot.gear_rules import GearRules
from crawl_py.crawl.bot.gear_scores import gear_gain, letter_worth_enchanting
from crawl_py.crawl.bot.identifying import identify_something
from crawl_py.crawl.bot.learning_spells import learn_something
from crawl_py.crawl.commands import Drop, Equip, PickUp, Use
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.geometry.point import Point

_FULL_PACK = 48


@define
class Upkeep:
    """Comparing gear is costly, so answers are kept until the hero's gear, spells or XL change."""

    is_better: dict[Item, bool] = field(factory=dict)
    judged_with: object = None
    rules: GearRules = field(factory=GearRules)
    attempted: set[Command] = field(factory=set)
    belongings: object = None
    idle_with: object = None  # All that the chores went by, when there was last none to do.

    def chore(self, view: View) -> Command | None:
        """The next thing to do. One that changed nothing was refused, and is not tried again."""
        hero = view.character.level, view.talent, view.training, view.refinements
        facts = hero, view.pack, view.book, view.items.get(view.hero.at), bool(view.foes)
        if facts == self.idle_with:
            return None
        if (belongings := (view.pack, view.book)) != self.belongings:
            self.belongings, self.attempted = belongings, set()
        chore = next((c for c in self._chores(view) if c not in self.attempted), None)
        if chore:
            self.attempted.add(chore)
        self.idle_with = None if chore else facts
        return chore

    def _chores(self, view: View) -> Iterator[Command]:
        hero, pack, kinds = view.hero.id, view.pack, view.content.items
        spare = [k for k, i in pack.items.items() if kinds[i.kind].slot and k not in pack.equipped]
        yield from (Equip(hero, key) for key in spare if self._wants(view, pack.items[key]))
        if spare and len(pack.items) > _FULL_PACK:
            yield Drop(hero, spare[0])
        pile = enumerate(view.items.get(view.hero.at, ()))
        yield from (PickUp(hero, index) for index, item in pile if self._wants(view, item))
        carried = ((key, kinds[item.kind]) for key, item in pack.items.items())
        yield from (Use(hero, key) for key, kind in carried if kind.offers or kind.refines)
        yield from filter(
            None,
            (
                _enchant(view),
                learn_something(view),
                None if view.foes else identify_something(view),
            ),
        )

    def better_gear(self, view: View) -> list[Point]:
        piles = view.items.items()
        return [cell for cell, pile in piles if any(self._wants(view, item) for item in pile)]

    def _wants(self, view: View, item: Item) -> bool:
        """Never what it has dropped, which a second weighing might have it drop again."""
        if item.prize or item.discarded or not view.content.items[item.kind].slot:
            return False
        worn = [view.pack.items[letter] for letter in view.pack.equipped]
        if (judged_with := (worn, view.book, view.character.level)) != self.judged_with:
            self.judged_with, self.is_better = judged_with, {}
        if item not in self.is_better:
            self.is_better[item] = gear_gain(view, item, self.rules) > 0
        return self.is_better[item]


def _enchant(view: View) -> Command | None:
    for letter, item in view.pack.items.items():
        if subject := letter_worth_enchanting(view, view.content.items[item.kind]):
            return Use(view.hero.id, letter, on=subject)
    return None
