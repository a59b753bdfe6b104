"""The messages of acquirement, prizes and the shopping list."""

from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.rules.items import events as ev
from crawl_py.crawl.rules.items.prizes import prize_names
from crawl_py.engine.events import Event
from crawl_py.engine.log import Message


def tell_loot(voice: Narrator, event: Event) -> Message | None:
    content = voice.content
    match event:
        case ev.AcquirementOffered() if voice.is_you(event.actor):
            return Message("You may acquire one thing. $ shows the choice.", "good")
        case ev.Acquired() if voice.is_you(event.actor):
            return Message(f"You acquire {content.item_name(event.item)}.", "good")
        case ev.PrizesFound() if event.side == voice.side:
            return Message(f"Only one can be yours: {prize_names(content, event.items)}.", "good")
        case ev.PrizesVanished() if voice.is_you(event.actor):
            return Message(f"No trace is left of {prize_names(content, event.items)}.")
        case ev.WareAffordable() if voice.is_you(event.actor):
            ware = f"{content.item_name(event.item)}, on {event.place.title(content)}"
            return Message(f"You can now afford {ware}. $ travels there.", "good")
    return None
