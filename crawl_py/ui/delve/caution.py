"""When the keys for the routine choice, which may be held down, leave it to the player."""

from crawl_py.core.words import counted
from crawl_py.modes.delve.view import View

_SAFE = ("leave", "part", "pass", "bribe")
_WEIGHTY = ("bribe", "champion", "part")


def danger(view: View) -> str:
    """Why neither Tab nor Enter will make the first choice, if a hero might not outlive it."""
    first, foe = view.menu[0], view.foe
    if view.stage == "town" or view.choices[0].verb in _SAFE:
        return ""
    damage = foe.damage * bool(foe.blows) if foe else 1
    for hero in view.heroes:
        blows = max(1, hero.blows)  # Breath, traps and the like reach those whom no blow does.
        if hero.fate == "alive" and not hero.retainer and hero.life <= blows * damage:
            wounds = counted(-(-hero.life // damage), "more wound")
            return (
                f"{wounds} would kill {hero.name}. Heal, get away, or press {first.key} to go on."
            )
    return ""


def decision(view: View) -> str:
    """Why Tab leaves the first choice to Enter: it spends something, or lets something go by."""
    if view.stage == "town" and view.dungeons:
        return "Tab stops in town, so that you can shop. Enter sets out again."
    is_offer = view.stage == "feature" or view.choices[0].verb in _WEIGHTY
    is_boss = view.stage == "meeting" and view.foe and view.foe.final
    if (is_offer and len(view.menu) > 1) or is_boss:
        return "Tab leaves this to you. Enter takes the first choice."
    return ""
