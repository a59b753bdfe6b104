"""Messages about the Hellspider: her arrivals and exits, and what she has learned."""

from collections.abc import Mapping, Sequence

from crawl_py.content.catalogue import Content
from crawl_py.content.hellspider import Gift
from crawl_py.core.words import listed
from crawl_py.crawl.hellspider.fight_stats import SPEED_STEP, STEPS
from crawl_py.crawl.messages.grammar import Narrator
from crawl_py.crawl.messages.hellspider_answers import ANSWER_WORDS
from crawl_py.engine.events import Event
from crawl_py.engine.log import Message
from crawl_py.trackers import events as ev
from crawl_py.trackers.terms import LimbBrand, Power

CAUSES = {
    "fire": "your fire",
    "cold": "your cold",
    "electricity": "your lightning",
    "poison": "your poison",
    "negative": "your draining",
    "allies": "your allies",
    "hexes": "your hexes",
    "plain": "plain force",
    "fast": "quick weapons",
    "hard": "heavy weapons",
    "missile": "your missiles",
    "conjuration": "raw magic",
    "rays": "your rays",
    "ring": "your ring",
    "range": "long range",
    "toe-to-toe": "toe to toe",
    "conjurations": "conjurations",
    "wands": "your wands",
    "stride-left": "strides left",
    "stride-right": "strides right",
    "stride-away": "strides away",
    "guess": "guesswork",
    "stab": "your stab",
    "pacified": "being pacified",
    "banished": "being banished",
    "drowned": "nearly drowning",
    "toll": "the strain of resisting lightning",
}
_GIFTS: Mapping[Gift, str] = {
    "spawn": "spiderlings that drop when she recoils",
    "web-traps": "webs flung when she recoils",
    "aura": "an aura that cancels poison resistance",
    "constrict": "a crushing grip",
    "jump": "a jump that ends in a blow",
    "berserk": "a berserk rage when nearly down",
    "brand": "the {} brand on her blows",
    "speed": f"+{SPEED_STEP} speed",
    "trample": "a trample that drives you back",
    "web-spit": "a spit of webbing",
    "curare": "a bite that poisons and slows",
}
_POWERS: Mapping[Power, str] = {
    "retribution": "spines that wound melee attackers",
    "carry-on": "blows that carry on to another foe",
    "warding": "a ward against allies",
    "vigilance": "sleepless eyes that see the invisible",
    "implacable": "immunity to pacifying",
    "unbanishable": "immunity to banishment",
    "jumps-clear": "a jump clear of deep water",
    "brood": _GIFTS["spawn"],
    "fire-claws": "flaming claws",
    "cold-claws": "freezing claws",
    **{answer: words.name for answer, words in ANSWER_WORDS.items()},
}
_ENTRANCES: Mapping[ev.Entrance, str] = {
    "webs": "The webbed stairs bulge",
    "rune": "The rune unfolds eight legs",
    "post": "The way ahead shimmers",
    "ambush": "The air splits open",
    "chase": "The rune shrieks in your pack",
}
_EXITS: Mapping[ev.Outcome, str] = {
    "wounds": "Wounded, the Hellspider phases away into the Abyss.",
    "banished": "The Hellspider tumbles into the Abyss. She knows the way back.",
    "pacified": "Soothed for now, the Hellspider drifts out of the world.",
    "drowned": "The Hellspider sinks, and phases into the Abyss with her last breath.",
    "skipped": "You have slipped past the Hellspider. She will not forget it.",
}
_GIFT_CAUSES = {
    "depth": "Deeper down",
    "skipped": "Stung at being passed",
    "fled": "For your flight",
}
_FIRST_MEETING = (
    " She learns from every fight: E opens her ledger."
    " Her guard covers the cells marked ';', so stride round it."
)


def element_name(element: LimbBrand | Power) -> str:
    return {"negative": "draining", "antimagic": "anti-magic"}.get(element, element)


def fights_named(fights: Sequence[int]) -> str:
    return f"fight{'s' if len(fights) > 1 else ''} {listed([str(fight) for fight in fights])}"


def power_name(power: Power, count: int) -> str:
    """A power that she has gained `count` times."""
    if power in STEPS:
        number, step = STEPS[power]
        return f"+{step * count} {number}"
    if power in _POWERS:
        return _POWERS[power]
    left = "1/3" if power == "electricity" or count > 2 else ("2/3", "1/2")[count - 1]
    return f"resistance to {element_name(power)} (takes {left})"


def gained_name(power: Power, count: int) -> str:
    """What the gain of a power for the `count`th time adds."""
    return power_name(power, 1 if power in STEPS else count)


def gift_name(gift: Gift, brand: str | None) -> str:
    return _GIFTS[gift].format(brand)


def tell_hellspider(voice: Narrator, event: Event) -> Message | None:
    if isinstance(event, ev.Countered):
        return Message(f"She expected that, and {ANSWER_WORDS[event.answer].deed}!", "danger")
    return Message(text, "omen") if (text := _text(voice.content, event)) else None


def _text(content: Content, event: Event) -> str | None:
    match event:
        case ev.HellspiderArrived():
            roaming = event.entrance in ("ambush", "chase")
            count = "" if roaming else f" Fight {event.fight} of {event.fights}."
            arrival = f"{_ENTRANCES[event.entrance]}: the Transdimensional Hellspider is here!"
            return arrival + count + (_FIRST_MEETING if event.is_first else "")
        case ev.SubjectsScattered():
            return "Her sleeping subjects scuttle off to quieter corners."
        case ev.PatternShown() if pattern := content.patterns.get(event.pattern):
            return pattern.description
        case ev.HellspiderWithdrew():
            return "The Hellspider slips out of the world. She will be back, and whole."
        case ev.FightEnded(final=True):
            return "The Hellspider is dead, in this world and every other."
        case ev.FightEnded():
            return _EXITS[event.manner]
        case ev.Quaked():
            return "A quake tears the webs from the stairs, and opens shafts."
        case ev.RuneRevealed():
            return "Her husk folds in on itself, and leaves the true rune."
        case ev.ChaseBegan():
            return "You have her rune, and she lives. She will hound you all the way up."
        case ev.PowerGained(gain=gain):
            when = f" in {fights_named(event.fights)}" if event.fights else ""
            power = gained_name(gain.power, event.count)
            return f"From {CAUSES[gain.cause]}{when} she gains {power}."
        case ev.GiftGained():
            cause = _GIFT_CAUSES[event.cause]
            return f"{cause}, she will have {gift_name(event.gift, event.brand)}."
        case ev.HabitChanged():
            return _habit(event)
    return None


def _habit(event: ev.HabitChanged) -> str:
    element = element_name(event.element)
    return {
        "resisted": f"She sees you resist {element}, and will use it less.",
        "unresisted": f"She sees you do not resist {element}, and will use it more.",
        "weakness": f"She sees your weakness to {element}, and will press it hard.",
        "dodged": "You dodge well, so she favours her claws.",
        "soaked": "Your armour holds, so she favours her tail.",
    }[event.cause]
