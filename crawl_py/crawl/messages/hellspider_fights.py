"""The record of each fight with the Hellspider, for the morgue and the ledger."""

from attrs import field

from crawl_py.content.catalogue import Content
from crawl_py.content.guard import ANSWERS, HabitAnswer
from crawl_py.core.percentages import whole_percent
from crawl_py.core.records import define
from crawl_py.core.words import counted, listed
from crawl_py.crawl.events import ItemUsed, SpellCast
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.messages.hellspider import element_name, gained_name, gift_name
from crawl_py.engine.events import Damaged, Event
from crawl_py.engine.features import Place
from crawl_py.trackers import events as ev
from crawl_py.trackers.counters import added, ranked
from crawl_py.trackers.habits import habits_of
from crawl_py.trackers.terms import HELLSPIDER

_OUTCOMES = {"wounds": "driven off", "skipped": "slipped past"}
_NOT_WON = ("", "left alone", "slipped past")


@define
class Bout:
    """One fight. `outcome` is empty while it lasts. `harm` is the damage to her, by element.

    `habits` is the same by habit, and `answers` are the ones that she took from this fight.
    """

    fight: int
    place: Place
    began: int
    turns: int = 0
    casts: int = 0
    hp_lost: int = 0
    harm: dict[str, int] = field(factory=dict)
    outcome: str = ""
    lessons: list[str] = field(factory=list)
    habits: dict[str, int] = field(factory=dict)
    answers: list[HabitAnswer] = field(factory=list)

    @property
    def won(self) -> bool:
        return self.outcome not in _NOT_WON

    def line(self, content: Content) -> str:
        total = sum(self.harm.values())
        means = (f"{name} {whole_percent(amount, total)}%" for name, amount in ranked(self.harm))
        cost = counted(self.turns, "turn"), counted(self.casts, "cast"), f"{self.hp_lost} HP lost"
        parts = [
            f"{self.place.title(content)}: {self.outcome or 'unfinished'} ({', '.join(cost)})",
            ", ".join(means),
            f"she gained {listed(self.lessons)}" if self.lessons else "",
        ]
        return "; ".join(filter(None, parts))


def record_fight(bouts: list[Bout], voice: Narrator, event: Event, turn: int, place: Place) -> None:
    """Bring the list of fights up to date with one event."""
    if not bouts or bouts[-1].outcome:
        match event:
            case ev.HellspiderArrived():
                bouts.append(Bout(event.fight, place, turn))
            case ev.FightEnded():
                bouts.append(Bout(event.fight, Place(place.branch, event.fight), turn))
    if not bouts:
        return
    bout = bouts[-1]
    match event:
        case ev.PowerGained():
            bout.lessons.append(gained_name(event.gain.power, event.count))
            bout.answers += [answer for answer in ANSWERS if answer == event.gain.power]
        case ev.GiftGained():
            bout.lessons.append(gift_name(event.gift, event.brand))
        case _ if not bout.outcome:
            bout.turns = turn - bout.began
            _tally(bout, voice, event)


def _tally(bout: Bout, voice: Narrator, event: Event) -> None:
    match event:
        case SpellCast() if voice.is_you(event.actor):
            bout.casts += 1
        case ItemUsed() if voice.is_you(event.actor) and voice.content.items[event.item].charges:
            bout.casts += 1
        case Damaged() if voice.is_you(event.target):
            bout.hp_lost += event.amount
        case Damaged() if event.target_kind == HELLSPIDER:
            plain = event.amount - event.elemental
            for name, amount in ((element_name(event.element), event.elemental), ("force", plain)):
                if amount:
                    bout.harm[name] = bout.harm.get(name, 0) + amount
            bout.habits = added(bout.habits, dict.fromkeys(habits_of(event.style), event.amount))
        case ev.HellspiderWithdrew():
            bout.outcome = "left alone"
        case ev.FightEnded():
            bout.outcome = "killed" if event.final else _OUTCOMES.get(event.manner, event.manner)
