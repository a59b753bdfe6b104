"""What the Hellspider has learned, and may learn next."""

from crawl_py.chronicle.omens import CAUSES, gift_name, power_name
from crawl_py.core.words import listed
from crawl_py.game import Game
from crawl_py.hellspider.defence import odds
from crawl_py.hellspider.forms import Saga
from crawl_py.ui.app import App
from crawl_py.ui.paint import Text
from crawl_py.ui.widgets import Page

_BAR = 30


def her_powers(saga: Saga) -> Text:
    powers = [power_name(power, saga.count(power)) for power in dict.fromkeys(saga.defence.powers)]
    powers += [gift_name(gift, saga.brand) for gift in saga.gifts]
    lines: Text = ["", (f"Fight {saga.fight} of {saga.fights}", "lightmagenta")]
    lines.append(f"She has {listed(powers)}." if powers else "She has learned nothing yet.")
    if not saga.is_last_fight:
        lines.append("When beaten she draws two new defences, by these odds, against:")
        for counter, chance in odds(saga.defence).items():
            lines.append(f"  {CAUSES[counter]:<15}{chance:>5.0%} {'#' * round(chance * _BAR)}")
    return lines


def show_ledger(app: App, game: Game) -> None:
    lines = her_powers(game.saga) if game.saga else ["She keeps no ledger here."]
    app.push(Page(app, "The Hellspider's ledger", lines))
