"""The words for the Hellspider: her comings and goings, and what she has learned."""

from collections.abc import Mapping

from crawl_py.chronicle.grammar import Narrator
from crawl_py.chronicle.log import Message
from crawl_py.engine.events import Event
from crawl_py.hellspider import events as ev
from crawl_py.hellspider.defence import Power
from crawl_py.hellspider.forms import Gift

CAUSES = {
    "fire": "your fire",
    "cold": "your cold",
    "electricity": "your lightning",
    "poison": "your poison",
    "negative": "your draining",
    "allies": "your allies",
    "hexes": "your hexes",
    "plain": "plain force",
    "stab": "your stab",
    "toll": "the strain of resisting lightning",
}
GIFTS: Mapping[Gift, str] = {
    "spawn": "spiderlings that drop when she recoils",
    "web-traps": "webs flung when she recoils",
    "aura": "an aura that cancels poison resistance",
    "constrict": "a crushing grip",
    "jump": "a jump that ends in a blow",
    "berserk": "a berserk rage when nearly down",
    "brand": "claws of {}",
}
_POWERS: Mapping[Power, str] = {
    "retribution": "spines that wound melee attackers",
    "carry-on": "blows that carry on to another foe",
    "warding": "a ward against allies",
    "vigilance": "eyes for the invisible",
}
_STEPS: Mapping[Power, int] = {"mr": 30, "ac": 10, "ev": 10, "hp": 10}
_WINDUPS = {"lunge": "crouches to lunge", "whirl": "rears up to whirl", "pounce": "coils to pounce"}


def power_name(power: Power, count: int) -> str:
    """A power that she has gained `count` times."""
    if power in _STEPS:
        return f"+{_STEPS[power] * count} {power.upper()}"
    if power in _POWERS:
        return _POWERS[power]
    left = "1/3" if power == "electricity" else ("2/3", "1/2", "1/3")[count - 1]
    return f"resistance to {'draining' if power == 'negative' else power} (takes {left})"


def gift_name(gift: Gift, brand: str | None) -> str:
    return GIFTS[gift].format(brand)


def tell_omen(voice: Narrator, event: Event) -> Message | None:
    match event:
        case ev.HellspiderArrived():
            entrance = "The rune unfolds eight legs" if event.as_rune else "The webbed stairs bulge"
            count = f"Fight {event.fight} of {event.fights}."
            return Message(f"{entrance}: the Transdimensional Hellspider is here! {count}", "omen")
        case ev.HellspiderWithdrew():
            return Message("Far off, the Hellspider slips away to mend her wounds.", "omen")
        case ev.FightEnded(final=True):
            return Message("Her husk folds in on itself, and leaves the true rune.", "omen")
        case ev.FightEnded():
            quake = "A quake tears the webs from the stairs."
            return Message(f"Broken, the Hellspider phases out of the world. {quake}", "omen")
        case ev.PowerGained():
            gained = power_name(event.gain.power, 1 if event.gain.power in _STEPS else event.count)
            return Message(f"From {CAUSES[event.gain.cause]} she gains {gained}.", "omen")
        case ev.GiftGained():
            return Message(f"She will return with {gift_name(event.gift, event.brand)}.", "omen")
        case ev.CellsMarked() if voice.sees(event.actor):
            windup = _WINDUPS[event.manner]
            return Message(f"The Hellspider {windup}. Step off the marked cells!", "danger")
        case ev.MarksStruck() if voice.sees(event.actor):
            if event.caught:
                return Message(f"Her {event.manner} falls with every limb!", "danger")
            return Message(f"Her {event.manner} finds nobody. Strike now!", "good")
        case ev.Spun() if voice.sees(event.actor):
            return Message(
                "She drops a spiderling." if event.what == "spawn" else "She flings webs."
            )
    return None
