"""The solo bot's games for `crawl-py bot`, and the result of each."""

from collections import Counter
from collections.abc import Callable
from itertools import cycle

import numpy as np
from attrs import evolve

from crawl_py.core.records import frozen
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import DEFAULT_POLICY, POLICIES
from crawl_py.crawl.bot.wands import wand_charges
from crawl_py.crawl.game import Game
from crawl_py.crawl.messages.character_sheet import fate
from crawl_py.crawl.messages.hellspider_fights import Bout
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.setup import Setup
from crawl_py.crawl.view import View
from crawl_py.engine.bot_game import Outcome, Verdict
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Damaged, Event

# A game has stalled when this many commands bring no XP, no new ground and no new level.
_STALL = 3000
_LONGEST_GAME = 150_000


@frozen
class Fight:
    """A fight with the Hellspider. `harm` is the damage that she took, and `hp_lost` the hero."""

    number: int
    won: bool
    harm: int
    casts: int
    turns: int
    hp_lost: int = 0
    died: bool = False


@frozen
class Result:
    """`depth` is the deepest level reached, counted from the surface."""

    seed: int
    background: str
    outcome: Outcome
    turns: int
    place: str
    level: int
    fights_won: int
    fate: str
    depth: int
    killer: str | None
    spell_damage: dict[str, int]
    fights: tuple[Fight, ...]
    powers: tuple[str, ...] = ()  # Those that she gained, in order.
    refinements: tuple[str, ...] = ()
    branches: tuple[str, ...] = ()  # Those of its route, but for portals and a way that it closed.
    entered: tuple[str, ...] = ()
    gold_found: int = 0
    gold_left: int = 0
    charges_found: int = 0  # Of wands: all that ever came into the pack, bought or not.
    charges_left: int = 0
    god: str | None = None


def series(first: Setup, number: int, backgrounds: list[str]) -> list[Setup]:
    """Seeds count up from the first, and the backgrounds take turns."""
    return [
        evolve(first, seed=(first.seed + n) % SEED_LIMIT, background=background)
        for n, background in zip(range(number), cycle(backgrounds))
    ]


class SoloBotGame:
    def __init__(
        self,
        game: Game,
        policy: str = DEFAULT_POLICY,
        do: Callable[[Command], list[Event]] | None = None,
    ) -> None:
        """`do` takes the place of `game.do`, to record or check each command on the way."""
        self._game, self._do, self._bot = game, do or game.do, Bot(POLICIES[policy])
        self._view = game.view  # Kept, since after a crash the game may be unable to make one.
        self._spell_damage: Counter[str] = Counter()
        self._gold_found, self._charges_found = self._view.gold, wand_charges(self._view)

    @classmethod
    def new(cls, setup: Setup, policy: str = DEFAULT_POLICY) -> "SoloBotGame":
        return cls(Game.new(setup), policy)

    def give_command(self) -> None:
        for event in self._do(self._bot.choose(self._view, self._game.saga)):
            if isinstance(event, Damaged) and _is_by_own_spell(self._view, event):
                self._spell_damage[event.cause] += event.amount
        before, self._view = self._view, self._game.view
        self._gold_found += max(0, self._view.gold - before.gold)
        if self._view.pack is not before.pack:
            self._charges_found += max(0, wand_charges(self._view) - wand_charges(before))

    def progress(self) -> object:
        return self._view.place, self._view.character.xp, np.count_nonzero(self._view.surveyed)

    def verdict(self, idle: int) -> Verdict | None:
        view = self._view
        if idle > _STALL or view.turn > _LONGEST_GAME:
            return "stall", f"Stalled at {tuple(view.hero.at)}"
        return (view.ending, fate(view)) if view.ending else None

    def result(self, outcome: Outcome, fate: str) -> Result:
        view, setup, chronicle = self._view, self._game.setup, self._game.chronicle
        blame, route = view.killer, route_in(self._game.world)
        portals = {key for key, branch in view.content.branches.items() if branch.portal}
        return Result(
            seed=setup.seed,
            background=setup.background,
            outcome=outcome,
            turns=view.turn,
            place=view.place.title(view.content),
            level=view.character.level,
            fights_won=chronicle.fights_won,
            fate=fate,
            depth=max(route.below_surface(p) for p in view.visited if p.branch not in portals),
            killer=(blame.source.kind if blame.source else blame.cause) if blame else None,
            spell_damage=dict(self._spell_damage),
            fights=tuple(_fight(bout, outcome) for bout in chronicle.bouts),
            powers=saga.defence.powers if (saga := self._game.saga) else (),
            refinements=view.refinements.taken,
            branches=tuple(sorted(set(route.branches) - portals)),
            entered=tuple(sorted({place.branch for place in view.visited})),
            gold_found=self._gold_found,
            gold_left=view.gold,
            charges_found=self._charges_found,
            charges_left=wand_charges(view),
            god=view.faith.god if view.faith else None,
        )


def _fight(bout: Bout, outcome: Outcome) -> Fight:
    harm, died = sum(bout.harm.values()), outcome == "died" and not bout.outcome
    return Fight(bout.fight, bout.won, harm, bout.casts, bout.turns, bout.hp_lost, died)


def _is_by_own_spell(view: View, wound: Damaged) -> bool:
    return wound.cause in view.content.spells and bool(wound.source and wound.source.is_hero)


def result_line(result: Result) -> str:
    who = f"seed {result.seed}, {result.background}, XL {result.level}"
    return f"{result.outcome:<5} {who}, {result.turns} turns: {result.fate}"
