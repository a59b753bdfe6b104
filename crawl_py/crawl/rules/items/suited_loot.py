"""Items drawn to suit one hero, as acquirement offers them."""

from collections.abc import Iterable, Mapping

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item, ItemKind, Wish, egos_for
from crawl_py.content.terms import Category, Skill
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Character, Inventory, Spellbook
from crawl_py.crawl.rules.hero.stats import fits, wielded
from crawl_py.crawl.rules.items.enchanting import TOP_PLUS, TOP_SMALL_PLUS
from crawl_py.crawl.rules.items.loot import with_ego

_DEEPER = 3  # Than the hero's level, which is about the depth that the hero has reached.
_HEAVIER = 5  # How much more encumbrance a hero with no spells is offered.
_EMPTY_SLOT_ODDS = 4


@frozen(kw_only=True)
class Outfitter:
    content: Content
    rng: Rng
    character: Character
    skills: Mapping[Skill, int]
    pack: Inventory
    book: Spellbook

    def draw(self, wish: Wish) -> Item:
        """A wish that nothing suits is met by the next best thing."""
        match wish:
            case "weapon":
                return (self._staff() if self._is_caster else self._weapon()) or self._jewel()
            case "armour":
                return self._armour() or self._jewel()
            case "book":
                return self._book() or self._wand()
            case "artefact":
                return self._artefact() or self._jewel()
            case "gold":
                return Item("gold", 80 + 8 * self._depth + self.rng.below(40))

    @property
    def _depth(self) -> int:
        return self.character.level + _DEEPER

    @property
    def _is_caster(self) -> bool:
        weapon_skill = self.skills.get(wielded(self.content, self.pack)[1].skill, 0)
        return bool(self.book.memorised) and self.skills.get("spellcasting", 0) >= weapon_skill

    @property
    def _worn(self) -> list[tuple[ItemKind, Item]]:
        items = map(self.pack.items.__getitem__, self.pack.equipped)
        return [(self.content.items[item.kind], item) for item in items]

    def _usable(self, category: Category) -> list[ItemKind]:
        """The gear that fits, and that leaves the hero's hands as they are used now."""
        species, worn = self.content.species[self.character.species], self._worn
        has_shield = any(kind.slot == "shield" for kind, _ in worn)
        has_both_hands_full = any(kind.two_handed for kind, _ in worn)
        return [
            kind
            for kind in self.content.items.values()
            if kind.category == category and kind.weight and fits(species, kind)
            if not (kind.two_handed and has_shield)
            if not (kind.slot == "shield" and has_both_hands_full)
        ]

    def _not_carried(self, kinds: Iterable[ItemKind]) -> list[ItemKind]:
        carried = {item.kind for item in self.pack.items.values()}
        return [kind for kind in kinds if kind.id not in carried]

    def _plus_above(self, old: int) -> int:
        return min(TOP_PLUS, max(old, self._depth // 4) + self.rng.between(1, 2))

    def _weapon(self) -> Item | None:
        """The heaviest of the best-trained family."""
        ranks = {
            kind.id: (self.skills.get(kind.weapon.skill, 0), kind.weapon.damage)
            for kind in self._usable("weapon")
            if kind.weapon and kind.depth <= self._depth
        }
        if not ranks:
            return None
        plus = self._plus_above(wielded(self.content, self.pack)[0].plus)
        brand = self.rng.choice(list(self.content.brands))
        return Item(max(ranks, key=ranks.__getitem__), plus=plus, brand=brand)

    def _staff(self) -> Item | None:
        staves = self._not_carried(self._usable("weapon"))
        odds = [(k, sum(self.skills.get(school, 0) for school in k.enhances)) for k in staves]
        return Item(self.rng.weighted(odds).id) if any(weight for _, weight in odds) else None

    def _armour(self) -> Item | None:
        """More likely for an empty slot. A caster's is no heavier than what it replaces."""
        worn = {kind.slot: (kind, item) for kind, item in self._worn}
        odds = []
        for kind in self._usable("armour"):
            old_kind, old = worn.get(kind.slot, (None, Item("")))
            heaviest = (old_kind.encumbrance if old_kind else 1) + _HEAVIER * (not self._is_caster)
            plus = self._plus_above(old.plus) if kind.slot == "body" else TOP_SMALL_PLUS
            is_better = old_kind is None or kind.ac + plus > old_kind.ac + old.plus
            if is_better and kind.encumbrance <= heaviest and not old.title:
                gain = kind.ac - old_kind.ac if old_kind else _EMPTY_SLOT_ODDS
                odds += [(Item(kind.id, plus=plus), 1 + gain)] if gain >= 0 else []
        if not odds:
            return None
        item = self.rng.weighted(odds)
        egos = egos_for(self.content.items[item.kind], self.content.properties)
        return with_ego(self.content, item, self.rng.choice(egos)) if egos else item

    def _book(self) -> Item | None:
        """Likelier for each new spell, by the hero's skill in its schools."""
        known, spells = {*self.book.memorised.values(), *self.book.library}, self.content.spells

        def appeal(book: ItemKind) -> int:
            new = (spells[spell] for spell in book.spells if spell not in known)
            return sum(min(self.skills.get(school, 0) for school in s.schools) for s in new)

        odds = [(kind.id, appeal(kind)) for kind in self.content.items.values() if kind.weight]
        return Item(self.rng.weighted(odds)) if any(weight for _, weight in odds) else None

    def _wand(self) -> Item:
        """One that harms, if there is any, with all the charges that it could have."""
        wands = [k for k in self.content.items.values() if k.category == "wand" and k.weight]
        kind = self.rng.choice([k for k in wands if k.use and k.use.damage] or wands)
        return Item(kind.id, kind.charges.bounds()[1] if kind.charges else 1)

    def _jewel(self) -> Item:
        if kinds := self._not_carried(self._usable("jewellery")):
            return Item(self.rng.choice(kinds).id)
        return self._wand()

    def _artefact(self) -> Item | None:
        kinds = self._not_carried(k for k in self.content.items.values() if self._would_use(k))
        return self.content.item(self.rng.choice(kinds).id) if kinds else None

    def _would_use(self, kind: ItemKind) -> bool:
        """Whether it is a fixed artefact that fits, and bends what this hero fights with."""
        if not (kind.artefact and fits(self.content.species[self.character.species], kind)):
            return False
        bends = kind.bends
        bends_spells = bool(bends and (bends.spells or bends.spares_allies))
        if self._is_caster:
            return bends_spells or not (bends or kind.weapon)
        if kind.weapon:
            return self.skills.get(kind.weapon.skill, 0) > 0
        return not bends_spells or bool(bends and bends.techniques)
