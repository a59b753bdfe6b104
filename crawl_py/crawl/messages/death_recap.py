"""Why a hero died: the last blows, and the ways out that went unused."""

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.content.ids import StatusId
from crawl_py.content.magic import Magic
from crawl_py.core.records import frozen
from crawl_py.core.words import a
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.view import View
from crawl_py.engine.events import Damaged, Event

KEPT = 10
_SAVING_STATUSES: tuple[StatusId, ...] = ("haste", "invisible", "teleporting", "afraid")


@frozen
class Wound:
    """Poison's ticks in a row are one wound, so that they do not crowd out the blows."""

    turn: int
    source: str
    means: str
    amount: int
    ticks: int = 1

    def __str__(self) -> str:
        means = f"{self.means}, over {self.ticks} turns" if self.ticks > 1 else self.means
        what = f"{self.source} ({means})" if self.source and means else self.source or means
        return f"Turn {self.turn}: {self.amount:>3} from {what}"


def note_wound(wounds: list[Wound], voice: Narrator, event: Event, turn: int) -> None:
    if not isinstance(event, Damaged) or not voice.is_you(event.target) or event.amount <= 0:
        return
    means = voice.content.cause_name(event.cause)
    if event.cause == "melee":
        means = "" if event.source and event.verb in ("", "hit") else event.verb
    wound = Wound(turn, _attacker_name(voice, event), means, event.amount)
    if event.cause == "poison" and wounds and wounds[-1].means == means:
        last = wounds.pop()
        wound = evolve(wound, amount=last.amount + wound.amount, ticks=last.ticks + 1)
    wounds.append(wound)
    del wounds[:-KEPT]


def _attacker_name(voice: Narrator, event: Damaged) -> str:
    if event.source is None:
        return ""
    if voice.is_you(event.source):
        return "yourself"
    return a(event.source.name) if voice.sees(event.source) else "something unseen"


def _is_an_escape(magic: Magic | None) -> bool:
    if magic is None:
        return False
    on_self = not magic.hostile
    return any(
        (on_self and isinstance(effect, kinds.Blink | kinds.Teleport))
        or (on_self and isinstance(effect, kinds.Restore) and effect.hp is not None)
        or (isinstance(effect, kinds.Inflict) and effect.status in _SAVING_STATUSES)
        for effect in magic.effects
    )


def escapes(view: View) -> list[str]:
    """What the hero knew would heal, hasten, hide or carry them off, and could have paid for."""
    content = view.content
    items = (i for i in view.pack.items.values() if _is_an_escape(content.items[i.kind].use))
    spells = (content.spells[spell] for spell in view.book.memorised.values())
    return [
        *map(content.item_name, items),
        *(f"the spell {s.name}" for s in spells if _is_an_escape(s) and view.can_pay_for(s)),
    ]
