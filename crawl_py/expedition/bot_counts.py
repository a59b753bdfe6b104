"""What is counted as a bot plays: damage, abilities, losses and the truth of shown attacks."""

from collections import Counter
from collections.abc import Sequence

from attrs import field

from crawl_py.core.records import define
from crawl_py.engine.events import Damaged, Died, Event, Faded, StatusBegan
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.tactics.board import Board
from crawl_py.expedition.tactics.classes import classes
from crawl_py.expedition.tactics.components import FOES
from crawl_py.expedition.tactics.events import Acted, PhaseBegan, Walked
from crawl_py.expedition.tactics.intents import shown_attacks
from crawl_py.expedition.tactics.terms import FALL
from crawl_py.expedition.view import View


@define
class Counts:
    """`damage` is that done to foes, by its source. The last two go by floor."""

    damage: Counter[str] = field(factory=Counter)
    abilities: Counter[str] = field(factory=Counter)
    attacks: Counter[str] = field(factory=Counter)
    health_lost: Counter[int] = field(factory=Counter)
    heroes_lost: Counter[int] = field(factory=Counter)

    def add(self, before: View, events: Sequence[Event]) -> None:
        """The events of one command, and the view from which it was given."""
        for event in events:
            match event:
                case Damaged(target=target) if target.side == FOES:
                    self.damage[_source_of(event)] += event.amount
                case Damaged(target=target) if target.is_hero:
                    self.health_lost[before.depth] += event.amount
                case Died(target=target) if target.is_hero:
                    self.heroes_lost[before.depth] += 1
                case Acted(actor, ability) if actor.is_hero:
                    is_own = any(each.id == ability for each in classes()[actor.label].abilities)
                    self.abilities[ability] += is_own
        if any(isinstance(event, PhaseBegan) for event in events):
            self.attacks += fates_of_attacks(before.battle.board, events)


def _source_of(wound: Damaged) -> str:
    source = wound.source
    if wound.cause == FALL:
        return "chasms"
    if source and source.side == FOES:
        return "foes"
    return "modules" if source and source.kind in catalogue().modules else "party"


def fates_of_attacks(board: Board, events: Sequence[Event]) -> Counter[str]:
    """Compares the attacks shown as a phase was ended with those that the foes then made.

    Each is `kept`, cell for cell; or `changed` by what the party did unasked as the phase ended;
    or else `broken`, as is any attack that was not shown.
    """
    shown = {each.foe.id: (each.attack.name, each.cells) for each in shown_attacks(board)}
    made: dict[int, object] = {}
    touched: set[int] = set()
    for event in events:
        match event:
            case Acted(actor, name, cells=cells) if actor.side == FOES:
                made[actor.id] = name, cells
            case _ if made:
                continue
            case (
                Damaged(target=foe)
                | StatusBegan(target=foe)
                | Walked(actor=foe, gait="push" | "pull")
            ):
                touched.add(foe.id)
            case Faded(target=gone, at=at) | Died(target=gone, at=at):
                # A line goes farther once the ice or the wall that stopped it is gone.
                stopper = board.unit_at(at)
                ends = set(stopper.cells if stopper else ())
                touched |= {n for n, (_, line) in shown.items() if ends.intersection(line[-1:])}
                touched.add(gone.id)
    return Counter(
        "kept" if shown.get(foe) == made.get(foe) else "changed" if foe in touched else "broken"
        for foe in shown.keys() | made.keys()
    )
