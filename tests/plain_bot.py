"""A bot for tests that only need a game to be played."""

from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import POLICIES


def plain_bot():
    """It takes no refinement, since weighing one is slow and taking it passes no turn."""
    return Bot(POLICIES["unrefined"])
