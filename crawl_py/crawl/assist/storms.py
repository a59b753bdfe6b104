"""Where a follower's gathered storm would fall, if its next action ended as a board shows."""

from attrs import evolve

from crawl_py.content.magic import Spell
from crawl_py.core.records import frozen
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.harm import Harm
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.totals import total_harm
from crawl_py.crawl.rules.combat.odds import divine_power
from crawl_py.crawl.rules.hero.boons import gathered_storm
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point


@frozen
class Storm:
    spell: Spell
    power: int
    board: Board
    hero: Figure
    outcome: Plan

    @property
    def harms(self) -> list[tuple[Figure, Harm]]:
        """To each foe under it."""
        cast = self.board, self.hero, self.spell, self.power, self.outcome
        return [(foe, total_harm(*cast, foe)) for foe in self.outcome.foes_of(self.hero)]


def storm_after(view: View, cell: Point, attack: Plan | None = None) -> Storm | None:
    """For a hero who ends on `cell`. Foes are where the `attack` pulls them."""
    spell = gathered_storm(view.content, view.faith)
    if spell is None or view.faith is None:
        return None
    pulled = attack.landings if attack and not attack.is_charged else ()
    board, hero = view.board.with_moved([(view.hero, cell), *pulled]), evolve(view.hero, at=cell)
    power = divine_power(view.character, view.faith)
    return Storm(spell, power, board, hero, plan(board, hero, spell, power))
