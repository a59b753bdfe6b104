"""All the content that a game is played with."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from attrs import evolve, field

from crawl_py.content.bends import Bends, bent_spell, bent_technique
from crawl_py.content.branches import Branch
from crawl_py.content.combinations import Combination
from crawl_py.content.creatures import Monster, ResistScale, StatusKind
from crawl_py.content.gods import God
from crawl_py.content.items import Brand, Item, ItemKind, Property, parse_item
from crawl_py.content.magic import Magic, Spell
from crawl_py.content.origins import Background, Species
from crawl_py.content.patterns import MarkedPattern
from crawl_py.content.places import CloudKind, Terrain
from crawl_py.content.ranks import RankRule
from crawl_py.content.refinements import Refinement, refined_spell, refined_technique
from crawl_py.content.techniques import TechniqueKind
from crawl_py.core.errors import unknown
from crawl_py.core.records import frozen
from crawl_py.core.words import a, bare, counted, is_plural


@frozen(eq=False, slots=True)
class Content:
    """Each mapping is one table, read from the TOML file or folder of the same name."""

    terrain: Mapping[str, Terrain]
    clouds: Mapping[str, CloudKind]
    branches: Mapping[str, Branch]
    statuses: Mapping[str, StatusKind]
    resistances: Mapping[str, ResistScale]
    monsters: Mapping[str, Monster]
    spells: Mapping[str, Spell]
    items: Mapping[str, ItemKind]
    brands: Mapping[str, Brand]
    properties: Mapping[str, Property]
    species: Mapping[str, Species]
    backgrounds: Mapping[str, Background]
    gods: Mapping[str, God]
    techniques: Mapping[str, TechniqueKind]
    patterns: Mapping[str, MarkedPattern]
    combinations: Mapping[str, Combination]
    refinements: Mapping[str, Refinement]
    ranks: Mapping[str, RankRule]
    folders: tuple[Path, ...] = ()  # Those that a user added.
    skips_checks: bool = False  # As in the Setup of its game. Its vaults are read leniently too.
    tables_json: str = field(default="{}", repr=False)  # Every entry as written, for replays.
    refined_from: "Content | None" = field(default=None, repr=False)
    taken: tuple[str, ...] = ()  # The refinements that have been laid over that.
    bends: Bends | None = None  # What gear has made of it after those.

    @property
    def unrefined(self) -> "Content":
        return self.refined_from or self

    def refined(self, refinements: tuple[str, ...]) -> "Content":
        """With its spells and techniques as they are for a hero who has taken just these."""
        refined = _refined(self.unrefined, refinements) if refinements else self.unrefined
        return _bent(refined, self.bends) if self.bends else refined

    def bent(self, bends: Bends | None) -> "Content":
        """With the same refinements, as it is for a hero whose gear has just these bends."""
        if bends == self.bends:
            return self
        refined = self.unrefined.refined(self.taken)
        return _bent(refined, bends) if bends else refined

    def refinements_open(self, taken: tuple[str, ...]) -> list[Refinement]:
        """Those that could be taken as well."""
        held = [self.refinements[each] for each in taken]
        others = (each for each in self.refinements.values() if each.id not in taken)
        return [each for each in others if not any(map(each.clashes_with, held))]

    def why_not_together(self, refinements: tuple[str, ...]) -> str:
        """What is wrong with some ids that a user has listed; or nothing."""
        for count, each in enumerate(refinements):
            if each not in self.refinements:
                return unknown("refinement", each, self.refinements)
            for other in refinements[:count]:
                if other == each:
                    return f"{each} is given twice"
                if self.refinements[each].clashes_with(self.refinements[other]):
                    return f"{other} and {each} exclude each other"
        return ""

    def spells_of(self, monster: Monster) -> list[Spell]:
        """A hero's refinements do nothing for a monster that has the same spell."""
        return [self.unrefined.spells[spell] for spell in monster.spells]

    @property
    def uniques(self) -> set[str]:
        """With any companion that has a speech of its own."""
        dealt = {unique.monster for branch in self.branches.values() for unique in branch.uniques}
        followers = (each.monster for unique in dealt for each in self.monsters[unique].band)
        return dealt.union(each for each in followers if self.monsters[each].speech)

    @property
    def top_rank(self) -> int:
        return max((rule.rank for rule in self.ranks.values()), default=0)

    def rules_at(self, rank: int) -> list[RankRule]:
        """Those that hold in a game of this rank, from the lowest."""
        return sorted((r for r in self.ranks.values() if r.rank <= rank), key=lambda r: r.rank)

    def item(self, spec: str) -> Item:
        return parse_item(spec, self.items, self.brands, self.properties)

    def item_name(self, item: Item) -> str:
        if item.prize:
            return f"{self.item_name(evolve(item, prize=0))} (a prize)"
        name, kind = self._plain_name(item), self.items[item.kind]
        if kind.artefact:
            notes = ", ".join(filter(None, (kind.artefact.gist, item.inscription)))
            return f"the {bare(kind.name)} {{{notes}}}"
        if item.title:
            properties = map(self.properties.__getitem__, item.properties)
            extras = " ".join(extra.name for extra in properties if not extra.slots)
            notes = ", ".join(filter(None, (extras, item.inscription)))
            return f'the {bare(name)} "{item.title}" {{{notes}}}'
        return f"{name} {{{item.inscription}}}" if item.inscription else name

    def _plain_name(self, item: Item) -> str:
        kind = self.items[item.kind]
        if kind.enchantable:
            egos = (p.name for p in map(self.properties.__getitem__, item.properties) if p.slots)
            ego = item.brand or next(egos, "")
            name = f"{item.plus:+} {bare(kind.name)}{f' of {ego}' if ego else ''}"
            return name if is_plural(kind.name) else f"a {name}"
        if kind.category == "wand":
            return f"{a(kind.name)} ({item.count})"
        return a(kind.name) if item.count == 1 else counted(item.count, kind.name)

    def magic(self, cause: str) -> Magic:
        """The spell with this id, or else what the item with this id does."""
        return self.spells.get(cause) or self.items[cause].use or Magic(effects=())

    def cause_name(self, cause: str) -> str:
        """What to call the `cause` of some damage."""
        spells = self.unrefined.spells
        source = spells.get(cause) or self.items.get(cause) or self.clouds.get(cause)
        return source.name if source else cause.replace("-", " ")


@lru_cache(maxsize=128)  # A server's worker may have dozens of heroes.
def _refined(content: Content, ids: tuple[str, ...]) -> Content:
    taken = [content.refinements[each] for each in ids]
    spells, techniques = dict(content.spells), dict(content.techniques)
    for spell in {each.spell for each in taken if each.spell}:
        spells[spell] = refined_spell(spells[spell], taken)
    for skill in {skill for each in taken for skill in each.techniques}:
        techniques[skill] = refined_technique(techniques[skill], taken)
    return evolve(content, spells=spells, techniques=techniques, refined_from=content, taken=ids)


@lru_cache(maxsize=128)
def _bent(content: Content, bends: Bends) -> Content:
    return evolve(
        content,
        spells={key: bent_spell(each, bends) for key, each in content.spells.items()},
        techniques={key: bent_technique(each, bends) for key, each in content.techniques.items()},
        refined_from=content.unrefined,
        bends=bends,
    )
