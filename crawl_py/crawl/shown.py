"""The figures on the screen that rules work out from the state.

A replay stores them, since a later release may work them out differently.
"""

from collections.abc import Mapping

from attrs import evolve

from crawl_py.content.catalogue import Content
from crawl_py.core.plain import Table
from crawl_py.core.records import define
from crawl_py.crawl.components import Character, Spellbook, Talent
from crawl_py.crawl.making_views import figure_of, view_of
from crawl_py.crawl.rules.combat.odds import miscast_chance, percent, spell_power
from crawl_py.crawl.rules.hero.growth import progress
from crawl_py.crawl.view import SpellOdds, View
from crawl_py.engine.components import Position, Stats, Statuses
from crawl_py.engine.creatures import side_of
from crawl_py.engine.saving import mask_from, mask_text
from crawl_py.engine.sight import Outlook
from crawl_py.engine.world import World

_SIGHTS_KEPT = 16  # A fight keeps coming back to the same few cells.


@define
class Sight:
    """The cells that the hero sees, within a rectangle of the map."""

    left: int
    top: int
    width: int
    height: int
    cells: str


@define
class Shown:
    sight: Sight
    stats: Table[int, Stats]  # Of those in view whose statuses alter them.
    spells: Mapping[str, SpellOdds]
    progress: int


class ShownReader:
    """It keeps the text of what was seen from the last few cells."""

    def __init__(self) -> None:
        self._sights: dict[Outlook, Sight] = {}

    def read(self, world: World, hero: int) -> Shown:
        entities = world.entities
        stats: Table[int, Stats] = Table()
        if altered := entities.table(Statuses):
            for creature in (hero, *world.level.memory(side_of(world, hero)).in_view):
                if creature in altered and entities.has(creature, Position):
                    stats[creature] = figure_of(world, creature).stats
        power = (stats.get(hero) or entities.get(hero, Stats)).power
        spells = entities.derived(hero, (Talent, Spellbook), _spell_odds, world.content, power)
        sight = self._sight_of(world.level.grid.outlook(world.at(hero)))
        return Shown(sight, stats, spells, progress(entities.get(hero, Character).xp))

    def _sight_of(self, outlook: Outlook) -> Sight:
        if outlook not in self._sights:
            if len(self._sights) >= _SIGHTS_KEPT:
                self._sights.clear()
            (rows, columns), (height, width) = outlook.window, outlook.mask.shape
            cells = mask_text(outlook.mask)
            self._sights[outlook] = Sight(columns.start, rows.start, width, height, cells)
        return self._sights[outlook]


def _spell_odds(
    content: Content, power: int, talent: Talent, book: Spellbook
) -> dict[str, SpellOdds]:
    spells = (content.spells[s] for s in (*book.memorised.values(), *book.library))
    return {
        s.id: SpellOdds(spell_power(talent, s, power), percent(miscast_chance(talent, s)))
        for s in spells
    }


def view_as_shown(world: World, hero: int, shown: Shown) -> View:
    sight = shown.sight
    window = slice(sight.top, sight.top + sight.height), slice(sight.left, sight.left + sight.width)
    seen = mask_from(sight.cells, (sight.height, sight.width))
    world.level.grid.sight.assume(world.at(hero), window, seen)
    view = view_of(world, hero)
    figures = {figure.id: figure for figure in (*view.board.figures, view.hero)}
    for altered in figures.keys() & shown.stats.keys():
        figures[altered] = evolve(figures[altered], stats=shown.stats[altered])
    board = evolve(view.board, figures=tuple(figures[figure.id] for figure in view.board.figures))
    return evolve(
        view, board=board, hero=figures[hero], recorded_odds=shown.spells, progress=shown.progress
    )
