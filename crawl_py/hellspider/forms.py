"""Her numbers in each fight: the table of five, stretched to the Nest's depth, plus her powers."""

from typing import Literal, get_args

from attrs import evolve, frozen

from crawl_py.content.creatures import Blow
from crawl_py.content.items import Brand
from crawl_py.content.terms import Element, Trait
from crawl_py.engine.components import Stats
from crawl_py.engine.spawning import accuracy_at
from crawl_py.hellspider.defence import TOP_PIPS, Defence, Power

Gift = Literal["spawn", "web-traps", "aura", "constrict", "jump", "berserk", "brand"]

_BLOWS = ((25,), (30, 5), (35, 10, 5), (40, 15, 10, 5), (40, 20, 15, 10, 5))
_VERBS = ("rake", "bite", "claw", "claw", "lash")
_LAST_ROW = len(_BLOWS) - 1

# Each row of the table adds one of these.
GIFTS: tuple[tuple[Gift, ...], ...] = (
    (),
    ("spawn", "web-traps"),
    ("aura",),
    ("constrict", "jump", "berserk"),
    ("brand",),
)


@frozen
class Saga:
    """Her story so far, kept as a record of the world. `fight` is the one now due, from 1."""

    fights: int
    fight: int = 1
    defence: Defence = Defence()
    gifts: tuple[Gift, ...] = ()
    brand: str | None = None

    @property
    def is_last_fight(self) -> bool:
        return self.fight == self.fights

    @property
    def row(self) -> int:
        """The nearest row of the table, from 0."""
        return self.grown(0, 1)

    @property
    def aura_radius(self) -> int:
        return self.row if "aura" in self.gifts else 0

    def grown(self, first: int, per_row: int) -> int:
        """A number that rises steadily down the table, at this fight."""
        done, span = min(self.fight, self.fights) - 1, self.fights - 1
        return first + (2 * per_row * _LAST_ROW * done + span) // (2 * span)

    def count(self, power: Power) -> int:
        return self.defence.powers.count(power)


def hp_in(saga: Saga) -> int:
    return saga.grown(100, 20) + 10 * saga.count("hp")


def stats_in(saga: Saga, base: Stats, brand: Brand | None) -> Stats:
    resist: dict[Element, int] = {
        element: TOP_PIPS if element == "electricity" else saga.count(element)
        for element in get_args(Element)
        if element in saga.defence.powers
    }
    traits: list[Trait] = [*base.traits, "wakeful"]
    if not saga.is_last_fight:
        traits.append("deathless")
    if saga.count("warding"):
        traits.append("warded")
    if saga.count("vigilance"):
        traits.append("sees-invisible")
    blows = [Blow(damage, verb) for damage, verb in zip(_BLOWS[saga.row], _VERBS, strict=False)]
    if brand:
        blows = [
            evolve(b, brand=brand.element, extra=brand.extra, venom=brand.venom) for b in blows
        ]
    hd = saga.grown(8, 2)
    return evolve(
        base,
        hd=hd,
        ac=saga.grown(10, 5) + 10 * saga.count("ac"),
        ev=saga.grown(10, 5) + 10 * saga.count("ev"),
        mr=saga.grown(20, 15) + 30 * saga.count("mr"),
        accuracy=accuracy_at(hd) + hd,  # As a trained fighter.
        blows=tuple(blows),
        resist=resist,
        traits=tuple(traits),
    )
