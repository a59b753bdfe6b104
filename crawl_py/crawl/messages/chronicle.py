"""A game's message log, notes, kills and last wounds. They are saved, but no rule reads them."""

from collections.abc import Iterable
from copy import deepcopy

from attrs import field

from crawl_py.core.records import define, frozen
from crawl_py.core.words import bare
from crawl_py.crawl import events as ev
from crawl_py.crawl.messages.death_recap import Wound, note_wound
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.messages.hellspider_fights import Bout, record_fight
from crawl_py.crawl.messages.joining import Told, joined
from crawl_py.crawl.messages.narration import tell
from crawl_py.crawl.messages.refinements import subject_name
from crawl_py.crawl.messages.retelling import as_told
from crawl_py.engine.events import Died, Event
from crawl_py.engine.features import Place
from crawl_py.engine.log import Log, Message
from crawl_py.trackers.events import ChaseBegan, FightEnded, GiftGained, PowerGained


@frozen
class Note:
    turn: int
    place: Place
    text: str


@define
class Chronicle:
    log: Log = field(factory=Log)
    notes: list[Note] = field(factory=list)
    annotations: dict[str, str] = field(factory=dict)  # The player's, by a level's title.
    kills: dict[str, int] = field(factory=dict)
    fights_won: int = 0  # At most one for each level, though the hunter comes many times.
    bouts: list[Bout] = field(factory=list)
    wounds: list[Wound] = field(factory=list)
    noise: int = 0  # The loudest that the hero heard on the last turn.

    def copy(self) -> "Chronicle":
        return Chronicle(
            Log(list(self.log.messages), self.log.total),
            list(self.notes),
            dict(self.annotations),
            dict(self.kills),
            self.fights_won,
            deepcopy(self.bouts),
            list(self.wounds),
            self.noise,
        )

    def record(self, voice: Narrator, events: Iterable[Event], turn: int, place: Place) -> None:
        told = []
        for event in as_told(events):
            if isinstance(event, ev.Moved) and event.gait == "walk":  # Most events, and no news.
                if self.bouts:
                    record_fight(self.bouts, voice, event, turn, place)
                continue
            if message := tell(voice, event):
                told.append(Told(event, message))
            if type(event) not in ev.EVERYDAY and (text := _noteworthy(voice, event, message)):
                self.notes.append(Note(turn, place, text))
            if isinstance(event, Died) and _is_our_kill(voice, event):
                self.kills[event.target.name] = self.kills.get(event.target.name, 0) + 1
            if isinstance(event, FightEnded) and event.manner != "skipped":
                won_before = any(bout.won and bout.fight == event.fight for bout in self.bouts)
                self.fights_won += 0 if won_before else 1
            note_wound(self.wounds, voice, event, turn)
            record_fight(self.bouts, voice, event, turn, place)
        for message in joined(voice, told) if told else ():
            self.log.add(message, turn)


def _is_our_kill(voice: Narrator, death: Died) -> bool:
    return death.source is not None and death.source.side == voice.side != death.target.side


def _noteworthy(voice: Narrator, event: Event, message: Message | None) -> str | None:
    content = voice.content
    match event:
        case ev.LevelGained() if voice.is_you(event.actor):
            return f"Reached level {event.level}."
        case ev.Travelled(first_visit=True) if event.to.branch != event.origin.branch:
            return f"Entered {content.branches[event.to.branch].title}."
        case ev.SpellsChanged(manner="memorised"):
            return f"Memorised {content.spells[event.spells[0]].name}."
        case ev.Converted():
            return f"Began to follow {content.gods[event.god].name}."
        case ev.Renounced():
            return f"Left {content.gods[event.god].name}."
        case ev.Refined():
            refinement = content.refinements[event.refinement]
            return f"Refined {subject_name(content, refinement)} with {refinement.name}."
        case ev.ItemHandled(manner="picked-up") if (
            content.items[event.item.kind].category == "rune"
        ):
            return "Took the rune."
        case ev.ItemHandled(manner="picked-up") if content.items[event.item.kind].artefact:
            return f"Took the {bare(content.items[event.item.kind].name)}."
        case FightEnded(final=True):
            return "Killed the Hellspider."
        case ChaseBegan() | PowerGained() | GiftGained() if message:
            return message.text
    return None
