"""Gods in words: their events, their rules, and how a hero stands with them."""

from collections.abc import Mapping

from crawl_py.content.catalogue import Content
from crawl_py.content.gods import PUNISHMENTS, TOP_PIETY, Boon, God, Zeal
from crawl_py.content.magic import Pacify
from crawl_py.core.words import counted, listed, sentence
from crawl_py.crawl import events as ev
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.view import View
from crawl_py.engine.events import Event
from crawl_py.engine.log import Message

GRADES = "Grades: weak (half), plain, strong (half as much again). ` marks favoured floor."
_GROWTH = {
    "moving": "Each step or stride adds 1, up to {}. Standing, or a step back, loses it all.",
    "standing": "Each action that leaves you where you are adds 1, up to {}. A step loses it all.",
    "acting": "Each action adds 1, up to {}.",
}
_NEWS_OF_A_GOD: Mapping[type, str] = {
    ev.Converted: "{} welcomes you. ^ shows your piety.",
    ev.Renounced: "{} turns from you.",
    ev.GiftsOffered: "{} offers you a gift. Press a.",
    ev.WrathEnded: "{}'s wrath is spent.",
}


def tell_gods(voice: Narrator, event: Event) -> Message | None:
    def name(god: str) -> str:
        return sentence(voice.content.gods[god].name)

    match event:
        case ev.Converted() | ev.Renounced() | ev.GiftsOffered() | ev.WrathEnded():
            text = _NEWS_OF_A_GOD[type(event)].format(name(event.god))
            return Message(text, "omen") if voice.is_you(event.actor) else None
        case ev.GodAngered() if voice.is_you(event.actor):
            text = f"{name(event.god)} hates spells. You lose {event.piety_lost} piety."
            return Message(text, "warning")
        case ev.TollPaid() if voice.is_you(event.actor):
            return Message(f"{name(event.god)} takes {event.piety_lost} piety for that.")
        case ev.BoonGained() if voice.is_you(event.actor):
            return Message(f"{event.text}{' Press a.' if event.ability else ''}", "good")
        case ev.BoonSuspended() if voice.is_you(event.actor):
            text = f"{name(event.god)} withholds a boon until your piety is {event.piety} again."
            return Message(text, "warning")
        case ev.WrathMarked() if voice.is_you(event.actor):
            return Message(f"{event.text} Get off the marked cells!", "danger")
    return None


def likes(content: Content, god: God) -> str:
    if god.likes == "kills":
        return "Likes: kills."
    abilities = (content.spells[boon.ability] for boon in god.all_boons if boon.ability)
    pacifies = any(isinstance(effect, Pacify) for each in abilities for effect in each.effects)
    return f"Likes: new stairs found{', and foes sent away in peace' if pacifies else ''}."


def zeal_rule(zeal: Zeal) -> str:
    return f"{zeal.label}: {_GROWTH[zeal.grows_by].format(zeal.full)}"


def costs(god: God) -> str:
    parts = [f"{god.spell_penalty} piety for each level of a spell"] if god.spell_penalty else []
    if (zeal := god.zeal) and zeal.toll:
        parts.append(f"{zeal.toll} piety for losing full {zeal.label.lower()} in a fight")
    if any(boon.cost for boon in god.all_boons):
        parts.append("piety for abilities, which may suspend a boon or put off a gift")
    return f"Costs: {listed(parts) if parts else 'nothing'}."


def price_of_leaving(god: God) -> str:
    wrath = f" Wrath then marks your ground {PUNISHMENTS} times, in the fights that follow."
    return f"Leaving loses all piety and boons.{wrath if god.wrath else ''}"


def boon_text(content: Content, boon: Boon) -> str:
    price = f" ({content.spells[boon.ability].level} MP, {boon.cost} piety)" if boon.ability else ""
    return boon.text + price


def wrath_lines(view: View) -> list[str]:
    lines = []
    for wrath in view.wraths:
        wait = wrath.due_at - view.character.xp
        when = f"after {wait} more XP" if wait > 0 else "in your next fight"
        name, left = view.content.gods[wrath.god].name, counted(wrath.left, "punishment")
        lines.append(f"Wrath of {name}: {left} left, the next {when}")
    return lines


def standing_lines(view: View) -> list[str]:
    """The hero's god, and the gifts taken."""
    if not (faith := view.faith):
        return []
    god = view.content.gods[faith.god]
    gifts = (god.gifts[name].text for name in faith.gifts if name in god.gifts)
    return [f"{god.name}, with {faith.piety} of {TOP_PIETY} piety.", *gifts]
