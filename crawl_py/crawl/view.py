"""All that a side knows, seen by one of its heroes. Screens and bots get this and nothing else."""

from collections.abc import Callable, Mapping
from functools import cached_property

from attrs import field

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.content.magic import Spell
from crawl_py.content.places import Hazard
from crawl_py.content.terms import Colour, Skill
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.bones.record import Bones
from crawl_py.crawl.charge_marks import ChargeMarks
from crawl_py.crawl.components import (
    Character,
    Faith,
    Inventory,
    Mana,
    Refinements,
    Spellbook,
    Talent,
    Wrath,
)
from crawl_py.crawl.remembered_level import Chart
from crawl_py.crawl.route.model import Route
from crawl_py.crawl.rules.combat.odds import (
    is_harmed_by,
    miscast_chance,
    overdraft,
    percent,
    spell_power,
)
from crawl_py.crawl.rules.dungeon.ground import vents_blowing
from crawl_py.crawl.rules.dungeon.portal_records import OpenPortal, Visit
from crawl_py.crawl.rules.hero.preferences import Preferences
from crawl_py.crawl.rules.items.shelves import Shopping
from crawl_py.engine.components import Blame
from crawl_py.engine.events import Ending
from crawl_py.engine.features import Place
from crawl_py.engine.grid import UNSEEN, Grid
from crawl_py.engine.sight import Outlook
from crawl_py.geometry.point import Cells, Point
from crawl_py.geometry.sight import Mask, cells_of


@frozen
class SpellOdds:
    power: int
    failure: int


@frozen(kw_only=True, eq=False)
class HeroSheet:
    """The part of a view that seldom changes: what the hero has learned, carries and prefers."""

    content: Content  # Its spells and techniques are as the hero has refined them.
    character: Character
    progress: int  # The percentage of the way to the next level.
    talent: Talent
    training: Mapping[Skill, int]
    skill_targets: Mapping[Skill, int]
    shares: Mapping[Skill, int]
    trains_by_use: bool
    known_items: tuple[str, ...] | None  # None for a hero who knows them all.
    half_used: str | None  # An item just found out by use. Putting it away still takes the turn.
    pack: Inventory
    has_rune: bool
    book: Spellbook
    refinements: Refinements
    gold: int
    faith: Faith | None
    wraths: tuple[Wrath, ...]
    shopping: Shopping
    acquirement: tuple[Item, ...]  # Those of which the hero may now take one.
    killer: Blame | None
    preferences: Preferences


@frozen(kw_only=True, eq=False)
class View(HeroSheet):
    time: int
    turn: int
    place: Place
    visited: tuple[Place, ...]
    question: str | None
    ending: Ending | None

    board: Board
    in_sight: Mask
    surveyed: Mask
    items: Mapping[Point, tuple[Item, ...]]
    clouds: Mapping[Point, str]
    tints: Mapping[Point, Colour]
    charges: tuple[ChargeMarks, ...]
    gaps: Cells = frozenset()  # Where ground in sight has given way, and will soon be back.

    hero: Figure
    mana: Mana
    wares: tuple[Item, ...] | None  # Those of the shop underfoot.
    chart_of: Callable[[Place], Chart]  # For a visited level, as remembered when it is called.
    known_route: Callable[[], Route]
    portals: tuple[OpenPortal, ...] = ()
    visit: Visit | None = None  # To the portal that the hero is in.
    bones: Mapping[int, Bones] = field(factory=dict)  # Of each player ghost in view.
    recorded_odds: Mapping[str, SpellOdds] = field(factory=dict)  # In a replay: as they were then.

    @classmethod
    def on_sheet(cls, sheet: HeroSheet, **fields: object) -> "View":
        """A quicker `View(**vars(sheet), **fields)`, for every key. No field may be left out."""
        view = object.__new__(cls)
        object.__setattr__(view, "__dict__", vars(sheet) | fields)
        return view

    @property
    def mp(self) -> int:
        return self.mana.mp

    @property
    def max_mp(self) -> int:
        return self.mana.maximum

    @property
    def spells(self) -> dict[str, str]:
        """The ids of those memorised, by letter."""
        return dict(self.book.memorised)

    @property
    def library(self) -> tuple[str, ...]:
        return self.book.library

    @cached_property
    def known_map(self) -> dict[Point, str]:
        """The terrain's id for each cell that has been seen or mapped, as it is remembered."""
        ids, known = self.grid.palette.ids, self.grid.codes != UNSEEN
        return {cell: ids[self.grid.codes.item(cell.y, cell.x)] for cell in cells_of(known)}

    @cached_property
    def route(self) -> Route:
        """How the levels join, as far as the player knows."""
        return self.known_route()

    @property
    def grid(self) -> Grid:
        return self.board.grid

    @property
    def outlook(self) -> Outlook:
        return self.board.outlook(self.hero.at)

    @cached_property
    def others(self) -> list[Figure]:
        """Every other creature in view, nearest first."""
        figures = [figure for figure in self.board.figures if figure.id != self.hero.id]
        return sorted(figures, key=lambda figure: (self.distance(figure.at), figure.id))

    @cached_property
    def foes(self) -> list[Figure]:
        return [other for other in self.others if other.side != self.hero.side and other.tangible]

    @cached_property
    def marked(self) -> Cells:
        """The cells on which an attack is about to fall: a foe's, or the hero's own harmful one."""
        return self.marked_by_foes.union(*(charge.unsafe for charge in self.charges))

    @cached_property
    def marked_by_foes(self) -> Cells:
        attacks = frozenset(cell for figure in self.board.figures for cell in figure.marks)
        charges = (charge.strengths for charge in self.charges if not charge.is_friendly)
        return attacks.union(self.venting, *charges)

    @cached_property
    def venting(self) -> Cells:
        """The vents that blow once the hero has acted."""
        waking = [foe.at for foe in self.foes if not foe.asleep]
        return vents_blowing(self.grid, self.outlook, self.turn, waking) if waking else frozenset()

    def is_closed(self, place: Place) -> bool:
        """Whether it is in a portal that can no longer be entered."""
        is_open = place == self.place or any(p.branch == place.branch for p in self.portals)
        return self.content.branches[place.branch].portal is not None and not is_open

    def charges_on(self, cell: Point) -> list[ChargeMarks]:
        return [charge for charge in self.charges if cell in charge.strengths]

    def distance(self, cell: Point) -> int:
        return self.board.metric.distance(self.hero.at, cell)

    def hazard_at(self, cell: Point) -> Hazard | None:
        """What would hurt the hero on this cell."""
        cloud = self.content.clouds[self.clouds[cell]].hazard if cell in self.clouds else None
        for hazard in cloud, self.grid[cell].hazard:
            if hazard and is_harmed_by(self.hero.stats, hazard):
                return hazard
        return None

    def power(self, spell: Spell) -> int:
        if odds := self.recorded_odds.get(spell.id):
            return odds.power
        return spell_power(self.talent, spell, self.hero.stats.power)

    def overdraft(self, spell: Spell) -> int:
        """The HP that the hero would pay in place of MP."""
        return overdraft(self.hero.stats, self.mana.mp, spell)

    def can_pay_for(self, spell: Spell) -> bool:
        return spell.level <= self.mana.mp or 0 < self.overdraft(spell) < self.hero.hp

    def failure(self, spell: Spell) -> int:
        """The percentage of casts that fail."""
        if odds := self.recorded_odds.get(spell.id):
            return odds.failure
        return percent(miscast_chance(self.talent, spell))
